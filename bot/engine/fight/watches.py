"""A watch: a named attack that is made whenever a foe enters the zone that it covers.

There is no map, so a press says that whoever is acting has entered the zone.
"""

from bot.common.errors import Refusal
from bot.engine.fight import (
    holds,
    mob_orders,
    opponents,
    plan_advice,
    plan_attacks,
    planning,
    seats,
)
from bot.engine.resolving import resolver
from bot.engine.resolving.context import Context
from bot.engine.sheets.events import CrowdActs
from bot.engine.sheets.sheet import Plan, Sheet


def foes_acting(ctx: Context, sheet: Sheet) -> list[Sheet]:
    """Return those whose turn it is, if they are this character's foes and are still up."""
    is_each_alone = len(opponents.by_side(ctx)) == 1
    foes = []
    for other in seats.all_acting(ctx):
        is_foe = is_each_alone or other.side != sheet.side
        if is_foe and other.system == sheet.system and opponents.is_up(ctx, other):
            foes.append(other)
    return foes


def _shot(ctx: Context, sheet: Sheet, target: Sheet) -> Plan:
    named = ctx.board.held[sheet.id].plan
    plan = plan_advice.intended(ctx, sheet, named=target.id)
    plan = mob_orders.laid_over(plan, mob_orders.of(sheet))
    plan = planning.with_weapon(ctx, sheet, plan, planning.planned_weapon(ctx, sheet, named))
    return plan.but(action=named.action, location=None, side=None)


def why_no_shot(ctx: Context, sheet: Sheet) -> str | None:
    """Return why a watcher cannot fire at whoever is acting, or None if they can."""
    if ctx.board.held[sheet.id].used_in == ctx.board.turn:
        return f"{sheet.name} has fired in this turn already. /attack makes one more shot."
    foes = foes_acting(ctx, sheet)
    if not foes:
        return f"No foe of {sheet.name}'s is acting. /attack fires at anyone."
    if reason := _what_stops_the_weapon(ctx, sheet):
        return reason
    return planning.obstacle(ctx, sheet, _shot(ctx, sheet, foes[0]))


def _what_stops_the_weapon(ctx: Context, sheet: Sheet) -> str | None:
    named = ctx.board.held[sheet.id].plan
    if planning.planned_weapon(ctx, sheet, named).name != named.weapon:
        return f"{sheet.name} no longer has {named.weapon}."
    return planning.obstacle(ctx, sheet, named)


def fire(ctx: Context, watchers: list[Sheet]) -> None:
    """Have each watcher fire at whoever is acting, for as long as any of those is still up."""
    for place, sheet in enumerate(watchers):
        foes = foes_acting(ctx, sheet)
        if foes and holds.effect_of(ctx, sheet):
            _fire_one(ctx, sheet, foes, place)
            resolver.finish(ctx)
    if len(watchers) > 1:
        ctx.emit(CrowdActs())


def _fire_one(ctx: Context, sheet: Sheet, foes: list[Sheet], place: int) -> None:
    """Fire at a foe, or at a mob. Several watchers spread over it by their `place`."""
    target = foes[place % len(foes)]
    shot = planning.exchange(ctx, sheet, _shot(ctx, sheet, target))
    if planning.what_stops(ctx, sheet, shot):
        raise Refusal(f"{sheet.name} is held back by a private result. Ask the game master.")

    attack = shot.attack
    others = tuple(foe.id for foe in foes if foe is not target)
    if others and (shot.value("spread") or shot.value("area")):
        attack = attack.but(others=others)
        assumed = "The whole mob is taken to have entered the zone"
    else:
        assumed = f"{target.name} is taken to have entered the zone"
    if place == 0:
        ctx.aside(None, assumed)
    plan_attacks.attempt(ctx, shot.scope, attack, None)
    mob_orders.use_up_situations(ctx, sheet)


def after_shot(ctx: Context, sheet: Sheet) -> None:
    """Go on watching, unless the weapon can fire no more. A shot costs nothing of the next turn."""
    fight = ctx.board.fight
    if fight is None or fight.waiting(sheet.id):
        holds.give_time_back(ctx, sheet)
    holds.note_tallies(ctx, sheet)
    ctx.board.held[sheet.id].used_in = ctx.board.turn
    if _what_stops_the_weapon(ctx, sheet):
        holds.release(ctx, sheet, "over")
