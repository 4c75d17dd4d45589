"""A mob's turn. A mob is several NPCs who share a turn, and each of them does the obvious thing.

A member's `place` is their position in the mob. Those with no orders spread over the foes by it.
"""

from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.text import lowered
from bot.engine.fight import ability, acts, mending, opponents, order, planning, supplies
from bot.engine.resolving import resolver
from bot.engine.resolving.context import Context
from bot.engine.sheets.events import Asked, CrowdActs, Headline
from bot.engine.sheets.sheet import Effect, Plan, Sheet
from bot.engine.tables.documents import Mend

# A member may reload or mend a weapon, and then attack with it.
_MOST_MOVES = 2
# The reply tells of fewer than this one by one.
_SMALLEST_CROWD = 3


class _Remedy(NamedTuple):
    """An effect that stops an attack, and the action that would end it."""

    effect: Effect
    mend: Mend


def members(ctx: Context) -> list[Sheet]:
    """Return those whose turn it is and who can take orders, if only for a later turn."""
    return [
        sheet for sheet in order.all_acting(ctx) if not ability.is_down(ctx, sheet.seen_by(None))
    ]


def _can_act(ctx: Context, sheet: Sheet) -> bool:
    return not ability.hindrances(ctx, sheet.seen_by(None), "act")


def _able_members(ctx: Context) -> list[Sheet]:
    return [sheet for sheet in order.all_acting(ctx) if _can_act(ctx, sheet)]


def plans(ctx: Context) -> list[tuple[Sheet, Plan]]:
    """Return each member who can act now, with the attack that they would make."""
    mob = _able_members(ctx)
    return [(sheet, planning.suggested(ctx, sheet, place)) for place, sheet in enumerate(mob)]


def ordered_target(ctx: Context, sheet: Sheet) -> int | None:
    """Return whom a member has been told to attack. None leaves it to the mob's spread."""
    target = ctx.sheet(sheet.plan.target)
    return target.id if target and opponents.is_up(ctx, target) else None


def give_target(ctx: Context, sheet: Sheet, target: int | None) -> None:
    """Tell a member whom to attack. Their range and situations stay, unless their last target fell."""
    last_target_fell = sheet.plan.target and not ordered_target(ctx, sheet)
    if last_target_fell:
        sheet.plan = planning.retargeted(sheet.plan, target)
    else:
        sheet.plan = sheet.plan.but(target=target)


def has_move(ctx: Context, sheet: Sheet, plan: Plan) -> bool:
    """Say whether a member could still attack, reload or mend something this turn."""
    return bool(planning.next_move(ctx, sheet, plan) or _remedy(ctx, sheet, plan))


def _remedy(ctx: Context, sheet: Sheet, plan: Plan) -> _Remedy | None:
    """Return what would free the plan's attack, such as clearing a jam, if there is time for it."""
    if sheet.acted_in == ctx.board.round:
        return None
    hindrances = ability.known_hindrances(ctx, sheet, plan.weapon)
    for effect, mend in mending.mendable(ctx, sheet):
        if effect in hindrances and not supplies.lacks_clip_for(ctx, sheet, effect):
            return _Remedy(effect, mend)
    return None


def take_turn(ctx: Context) -> None:
    """Let each member attack, after any reload or mend. One whose target has fallen picks another."""
    mob = _able_members(ctx)
    # Targets are settled first, as the panel showed them. One fall must not move the others.
    for place, sheet in enumerate(mob):
        if _pin_name(sheet) not in ctx.pins:
            _plan_and_pin(ctx, sheet, place)
    for place, sheet in enumerate(mob):
        _take_member_turn(ctx, sheet, place)
    if not ctx.events:
        raise Refusal("They have all had their turn. Next ends it; /attack makes one more.")
    if len(mob) >= _SMALLEST_CROWD:
        ctx.emit(CrowdActs())
    _headline_if_nobody_rolled(ctx)


def _pin_name(sheet: Sheet) -> str:
    return f"the target of {sheet.id}"


def _plan_and_pin(ctx: Context, sheet: Sheet, place: int) -> Plan:
    """Return a member's plan, and pin its target, so that a second chance changes nobody's aim."""
    pin_name = _pin_name(sheet)
    pinned = ctx.pins.get(pin_name)
    plan = planning.suggested(ctx, sheet, place, named=pinned[0] if pinned else None)
    ctx.pins[pin_name] = (plan.target,) if plan.target else ()
    return plan


def _take_member_turn(ctx: Context, sheet: Sheet, place: int) -> None:
    for _ in range(_MOST_MOVES):
        # They may have been felled since the turn began, as by a friend's grenade.
        if not _can_act(ctx, sheet):
            return
        plan = _plan_and_pin(ctx, sheet, place)
        move = planning.next_move(ctx, sheet, plan)
        if move == "attack":
            _attack(ctx, sheet, plan)
        elif move == "reload":
            acts.act(ctx, sheet, "reload", None, plan.weapon)
        else:
            _try_remedy(ctx, sheet, plan)
        resolver.finish(ctx)
        if move == "attack":
            return


def _attack(ctx: Context, sheet: Sheet, plan: Plan) -> None:
    # The move was chosen by what everyone knows, so whatever stops it now is private.
    if planning.what_stops(ctx, sheet, planning.exchange(ctx, sheet, plan)):
        ctx.say(sheet, "Held back by a private result")
        ability.use_turn(ctx, sheet)
    else:
        planning.carry_out(ctx, sheet, plan, None)


def _try_remedy(ctx: Context, sheet: Sheet, plan: Plan) -> None:
    remedy = _remedy(ctx, sheet, plan)
    if remedy is None:
        return
    text = f"Tries to {lowered(remedy.mend.label)}"
    if remedy.effect.weapon:
        text += f" {remedy.effect.weapon}"
    ctx.say(sheet, text)
    mending.take_mend(ctx, sheet, remedy.effect, remedy.mend)


def _headline_if_nobody_rolled(ctx: Context) -> None:
    if any(isinstance(event, Headline) and event.attacker for event in ctx.events):
        return
    is_waiting = any(isinstance(event, Asked) and event.question.prompt for event in ctx.events)
    ctx.headline("The mob attacks" if is_waiting else "The mob makes no attack")
