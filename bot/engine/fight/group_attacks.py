"""An attack that is typed for several characters at once, in a fight or out of one.

As with any typed attack, nobody counts what they have already done this round.
"""

from functools import partial
from typing import NamedTuple

from bot.engine.fight import ability, mob_intents, mob_moves, plan_advice, plan_attacks, planning
from bot.engine.fight.mob_intents import Intent
from bot.engine.resolving import resolver
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Orders, Range, Sheet
from bot.engine.tables.model import Amount


class Attacker(NamedTuple):
    sheet: Sheet
    # Their standing orders, with whatever was typed in place of those. They are for this attack only.
    orders: Orders
    range: Range | None


def make(
    ctx: Context, attackers: list[Attacker], targets: list[Sheet], extra: Amount, *, override: bool
) -> None:
    """Have each attack one of the targets in turn, or with none named, their own."""
    # Targets are settled first, so that one fall does not move the others.
    settled = [
        _first_target(ctx, attacker.sheet, place, targets)
        for place, attacker in enumerate(attackers)
    ]
    for place, attacker in enumerate(attackers):
        sheet = attacker.sheet
        intend = partial(_intent, ctx, attacker, place, targets, settled[place])
        if ctx.is_dead(sheet):
            continue
        if override:
            _attack_anyway(ctx, intend(as_typed=True), extra)
        elif ability.can_act(ctx, sheet):
            mob_moves.play(ctx, intend, extra, is_typed=True)
        else:
            ctx.say(sheet, "No attack (can take no action)")
    mob_moves.sum_up(ctx, [attacker.sheet for attacker in attackers], "Nobody attacks")


def _first_target(ctx: Context, sheet: Sheet, place: int, targets: list[Sheet]) -> Sheet | None:
    if not targets:
        return ctx.sheet(plan_advice.intended(ctx, sheet, place).target)
    return _in_turn(sheet, place, targets)


def _in_turn(sheet: Sheet, place: int, targets: list[Sheet]) -> Sheet | None:
    others = [target for target in targets if target is not sheet]
    return others[place % len(others)] if others else None


def _target_now(
    ctx: Context, sheet: Sheet, place: int, targets: list[Sheet], first: Sheet | None
) -> Sheet | None:
    """Return the target that was settled, or if they have died, another of those who were named."""
    if first and not ctx.is_dead(first):
        return first
    return _in_turn(sheet, place, [target for target in targets if not ctx.is_dead(target)])


def _intent(
    ctx: Context,
    attacker: Attacker,
    place: int,
    targets: list[Sheet],
    first: Sheet | None,
    *,
    as_typed: bool = False,
) -> Intent:
    sheet = attacker.sheet
    usual = plan_advice.intended(ctx, sheet, place, named=first.id if first else None)
    if targets:
        target = _target_now(ctx, sheet, place, targets, first)
        target_id = target.id if target else None
        if target_id != usual.target:
            usual = planning.retargeted(usual, target_id)
    if as_typed:
        return Intent(
            sheet, mob_intents.as_ordered(ctx, sheet, usual, attacker.orders, attacker.range)
        )
    return mob_intents.of_member(ctx, sheet, usual, attacker.orders, attacker.range)


def _attack_anyway(ctx: Context, intent: Intent, extra: Amount) -> None:
    if intent.plan.target is None:
        ctx.say(intent.sheet, f"No attack ({mob_moves.why_no_attack(ctx, intent)})")
        return
    plan_attacks.carry_out(ctx, intent.sheet, intent.plan, None, extra=extra)
    resolver.finish(ctx)
