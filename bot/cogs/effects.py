"""Effects, and what ends them."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.cogs import options
from bot.cogs.declare import About, command
from bot.cogs.options import AnyCharacter, Patient
from bot.engine import care, clock, effects, harm, hazards, roster
from bot.engine.context import Context
from bot.engine.scope import Scope
from bot.engine.shorthand import Shorthand
from bot.errors import Refusal, within
from bot.rulesets.locations import location_called
from bot.ui import sheets
from bot.ui.reply import Line, Reply

HazardName = Annotated[str, About("Which hazard", options.scene_hazards)]

effect = app_commands.Group(name="effect", description="Conditions and modifiers on a sheet")
hazard = app_commands.Group(name="hazard", description="What stays on the scene")


@command("add", "Put your own condition or modifier on a character", effect, rolls=True)
def add(
    ctx: Context,
    effect: Annotated[
        str, About("Such as: stunned 1d4 rounds; ws -10 until treated", options.conditions)
    ],
    target: AnyCharacter = None,
    location: Annotated[
        str | None, About("Which limb, where it matters", options.locations)
    ] = None,
) -> None:
    sheet = roster.alive(roster.required(ctx, target))
    shorthand = Shorthand(ctx.catalogue, ctx.games, sheet.system, own_conditions=True)
    steps = shorthand.read(effect)
    if not steps:
        raise Refusal("Say what the effect is, such as: stunned 1d4 rounds; ws -10 until treated.")
    part, side = location_called(location) if location else (None, None)
    scope = harm.struck(Scope(origin="By hand"), sheet, part, side)
    weapon = scope.weapon or ctx.game(sheet).weapon_for(sheet)
    ctx.headline(sheet.name, "Effect added")
    for remark in shorthand.remarks:
        ctx.aside(None, remark)
    ctx.then(scope.but(by_hand=True, weapon=weapon), *steps)


@command("end", "Take an effect off, with nothing to follow it", effect, may_be_private=True)
def end(
    ctx: Context,
    effect: Annotated[str, About("Its name or number, or all", options.effects)],
    target: AnyCharacter = None,
) -> None:
    sheet = roster.required(ctx, target)
    every = effect.lower() == "all"
    ended = care.known_effects(ctx, sheet) if every else care.effects_called(ctx, sheet, effect)
    ctx.headline(sheet.name, "Effect ended")
    effects.take_off(ctx, sheet, ended, "ended")


@command("reveal", "Make public what private rolls did to a character", effect)
def reveal(ctx: Context, target: AnyCharacter = None) -> Reply:
    sheet = roster.required(ctx, target)
    for each in care.known_effects(ctx, sheet):
        each.private_to = None
    if ctx.caller.gm:
        sheet.unseen_wounds = sheet.unseen_fatigue = 0
    return sheets.sheet_reply(ctx, sheet)


@command("list", "What is on a character, or on everyone", effect, reads=True, may_be_private=True)
def list_(
    ctx: Context,
    target: Annotated[str | None, About("Who; everyone if left out", options.everyone)] = None,
) -> Reply:
    lines = []
    for sheet in [roster.named(ctx, target)] if target else ctx.scene.sheets:
        ctx.shown.append(sheet)
        if own := sheets.effect_lines(ctx, sheets.seen(ctx, sheet)):
            lines += [Line(sheet.name, "head"), *own]
    return Reply("Effects", lines or [Line("None.", "plain")])


@command("treat", "Medical attention: end what it ends, and start what follows", rolls=True)
def treat(
    ctx: Context,
    target: Patient,
    effect: Annotated[str | None, About("One injury; all if left out", options.injuries)] = None,
) -> None:
    sheet = roster.named(ctx, target)
    ctx.needs_consent(sheet)
    care.treat(ctx, sheet, effect)


@command(
    "heal", "Give back wounds and Fatigue; all of both if no number is given", may_be_private=True
)
def heal(
    ctx: Context,
    target: Patient,
    wounds: Annotated[int | None, About("Wounds or hit points")] = None,
    fatigue: Annotated[int | None, About("Levels of Fatigue")] = None,
) -> None:
    within("wounds", wounds, 0, 9_999)
    within("fatigue", fatigue, 0, 9_999)
    sheet = roster.named(ctx, target)
    ctx.needs_consent(sheet)
    care.heal(ctx, sheet, wounds, fatigue)


@command("rest", "Let time pass for everyone", rolls=True)
def rest(
    ctx: Context, time: Annotated[str, About("Such as 30 minutes, 8 hours or 10 weeks")]
) -> None:
    ctx.must_keep_time("pass time")
    clock.rest(ctx, clock.read_minutes(time))


@command("list", "The hazards on the scene", hazard, reads=True, may_be_private=True)
def list_hazards(ctx: Context) -> Reply:
    lines = [Line(hazards.describe(ctx, left), lead=left.name) for left in hazards.visible(ctx)]
    return Reply("On the scene", lines or [Line("Nothing.", "plain")])


@command("trigger", "Set a hazard off, and pick who it catches", hazard)
def trigger(ctx: Context, hazard: HazardName) -> None:
    ctx.must_be_gm("set off a hazard")
    left = hazards.called(ctx, hazard)
    ctx.headline(left.hazard.name)
    hazards.trigger(ctx, left)


@command("clear", "Take a hazard off the scene", hazard)
def clear(ctx: Context, hazard: HazardName) -> None:
    ctx.must_be_gm("clear a hazard")
    ctx.headline("Dealt with")
    hazards.clear(ctx, hazards.called(ctx, hazard))


class Effects(commands.Cog, name="Effects"):
    effect = effect
    treat = treat
    heal = heal
    rest = rest
    hazard = hazard
