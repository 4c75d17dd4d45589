"""Dark Heresy, second edition."""

from typing import Annotated, get_args

from discord import app_commands
from discord.ext import commands

from bot.cogs.declare import About, command
from bot.cogs.options import Target
from bot.engine import harm, roster
from bot.engine.context import Context
from bot.engine.model import Side
from bot.engine.scope import Scope
from bot.engine.steps import Part
from bot.errors import within
from bot.rulesets.dh2.criticals import TYPES, Critical

crit = app_commands.Group(name="crit", description="Dark Heresy: a critical effect")


def _declare(group: app_commands.Group, type_: str, part: Part) -> None:
    @command(part, f"{type_.title()} damage to the {part}", group, rolls=True)
    def critical(
        ctx: Context,
        target: Target = None,
        row: Annotated[int | None, About("Row 1 to 10, instead of the d5")] = None,
        side: Annotated[Side | None, About("Which limb; right if left out")] = None,
    ) -> None:
        within("row", row, 1, 999)
        scope = Scope(system="dh2", location=part, side=side if part in ("arm", "leg") else None)
        if victim := roster.target(ctx, target, "dh2"):
            if row is not None:
                ctx.needs_consent(victim, unless_npc=True)
            scope = harm.struck(scope, victim, part, side)
        ctx.then(scope, Critical(type=type_, row=row))


for _type in TYPES:
    _group = app_commands.Group(name=_type, description=f"{_type.title()} damage", parent=crit)
    for _part in sorted(get_args(Part)):
        _declare(_group, _type, _part)


class DarkHeresy(commands.Cog, name="Dark Heresy"):
    crit = crit
