"""The commands for the foes and weapons that a server keeps for all of its channels."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.channel import foes, imports, sheet_files, table_drafts
from bot.channel.service import Invocation
from bot.channel.sheet_files import JSON
from bot.cogs import options
from bot.cogs.declare import Number, Suggested, Text, handled
from bot.cogs.options import Blocks, Character, Page, SheetFormat, System, Typed
from bot.common import limits
from bot.engine.resolving import rights
from bot.engine.resolving.context import Context
from bot.importing.tables import reader
from bot.ui import features, forms, table_forms
from bot.ui.reply import Reply


def _foe_names(ctx: Context, typed: Typed) -> list[str]:
    """Suggest the server's own foes and then the built-in ones, to a game master only."""
    systems = options.likely_systems(ctx, typed)
    if not ctx.caller.gm:
        return []
    names = list(ctx.foes)
    for system in systems:
        names += [foe.name for foe in foes.built_in_foes(system)]
    return list(dict.fromkeys(names))


def _system_with_gear(ctx: Context, name: str, system: str | None) -> str:
    """Return the game that is meant. The gear's name settles it if only one game has that gear."""
    candidates = options.likely_systems(ctx, {"system": system or ""})
    with_gear = [candidate for candidate in candidates if features.entries(ctx, candidate, name)]
    if len(with_gear) == 1:
        return with_gear[0]
    return options.only_system(ctx, system)


Foe = Annotated[str, Suggested("Which foe", _foe_names)]


class Bestiary(commands.Cog, name="Foes and weapons"):
    bestiary = app_commands.Group(name="bestiary", description="Game master: this server's foes")
    armoury = app_commands.Group(name="armoury", description="Weapons and armour known by name")

    @bestiary.command(name="spawn", description="Bring foes into this channel, and into its fight")
    @handled()
    async def spawn(
        self,
        invocation: Invocation,
        name: Foe,
        count: Annotated[int, Number("How many", 1, limits.CHARACTERS)] = 1,
        system: System = None,
        group: Annotated[
            int | None, Number("Henchmen: how many share each sheet", 1, limits.CHARACTERS)
        ] = None,
        side: options.FightingSide = None,
    ) -> Reply:
        return await foes.using(invocation, foes.spawned, name, system, count, group, side)

    @bestiary.command(name="save", description="Keep a character's stat block for later")
    @handled(private=True)
    async def save(
        self,
        invocation: Invocation,
        character: Character = None,
        name: Annotated[str | None, Text("What to call it; else its own name")] = None,
    ) -> Reply:
        return await foes.save(invocation, character, name)

    @bestiary.command(
        name="import", description="Read foes from a file, or from text that you paste"
    )
    @handled(private=True, pasted=True)
    async def import_(
        self, invocation: Invocation, file: Blocks = None, system: System = None
    ) -> Reply:
        await invocation.look(rights.must_be_gm, "use the bestiary")
        if not (invocation.request.upload or invocation.call.pasted):
            return forms.paste("bestiary import", "Stat blocks", system=system)
        import_options = imports.ImportOptions(into="bestiary", system=system)
        return await imports.import_(invocation, import_options)

    @bestiary.command(name="list", description="Your own foes, and the built-in ones")
    @handled(private=True)
    async def list_(self, invocation: Invocation, system: System = None) -> Reply:
        return await foes.using(invocation, foes.listing, system)

    @bestiary.command(name="show", description="A foe's stat block")
    @handled(private=True)
    async def show(self, invocation: Invocation, name: Foe, system: System = None) -> Reply:
        return await foes.using(invocation, foes.shown, name, system)

    @bestiary.command(name="remove", description="Take one of your own foes out")
    @handled(private=True)
    async def remove(self, invocation: Invocation, name: Foe, system: System = None) -> Reply:
        return await foes.remove(invocation, name, system)

    @bestiary.command(name="export", description="Your own foes, as a file")
    @handled(private=True)
    async def export(self, invocation: Invocation, format_: SheetFormat = JSON) -> Reply:
        if format_ == JSON:
            return await foes.using(invocation, foes.exported)
        return await sheet_files.bestiary(invocation, format_)

    @armoury.command(name="list", description="The weapons that need only their name")
    @handled(reads=True)
    def list_weapons(self, ctx: Context, system: System = None, page: Page = 1) -> Reply:
        return features.reply(ctx, options.only_system(ctx, system), "weapons", page)

    @armoury.command(name="show", description="The figures of a weapon or a piece of armour")
    @handled(reads=True)
    def show_gear(
        self,
        ctx: Context,
        name: Annotated[str, Suggested("Which; or armour, for all of it", options.gear)],
        system: System = None,
    ) -> Reply:
        return features.reply(ctx, _system_with_gear(ctx, name, system), name, 1)

    @armoury.command(name="import", description="Game master: read your own list of weapons")
    @handled(private=True, pasted=True)
    async def import_weapons(
        self,
        invocation: Invocation,
        file: Blocks = None,
        system: System = None,
        name: Annotated[str | None, Text("What to call the list")] = None,
    ) -> Reply:
        await invocation.look(rights.must_be_gm, "import weapons")
        table_options = reader.TableOptions(name=name or None, system=system)
        if not (invocation.request.upload or invocation.call.pasted):
            return Reply("", form=table_forms.for_weapons("", table_options))
        return await table_drafts.import_(invocation, "armoury", table_options)
