"""Giving a mob orders that depend on what its members can do."""

from bot.common.errors import Refusal
from bot.common.text import lowered
from bot.engine.fight import mob_intents, mob_orders, mob_tasks, plan_advice, planning
from bot.engine.fight.group_attacks import Attacker
from bot.engine.fight.ruleset import ruleset
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Orders, Plan, Range, Sheet

_NOBODY_CAN = "None of them can do that."


def _as_ordered(ctx: Context, sheet: Sheet) -> Plan:
    return mob_intents.as_ordered(
        ctx, sheet, plan_advice.intended(ctx, sheet), mob_orders.of(sheet)
    )


def pick_weapon(ctx: Context, sheet: Sheet, name: str) -> None:
    """Order a weapon. It is the newer order, so an action that it cannot make is forgotten."""
    mob_orders.give_weapon(ctx, sheet, name)
    plan = _as_ordered(ctx, sheet)
    if plan.weapon != name or not plan.action:
        return
    if mob_intents.why_never(ctx, sheet, _bare(plan)):
        mob_orders.drop_action(sheet)


def pick_action(ctx: Context, sheet: Sheet, chosen: Plan) -> None:
    """Order an action. It is the newer order, so an ordered weapon gives way to one that can make it."""
    mob_orders.give_action(sheet, chosen)
    plan = _bare(_as_ordered(ctx, sheet))
    rearmed = mob_intents.suitably_armed(ctx, sheet, plan)
    if rearmed and rearmed.weapon and rearmed.weapon != plan.weapon:
        mob_orders.give_weapon(ctx, sheet, rearmed.weapon)


def _bare(plan: Plan) -> Plan:
    """Return the plan without whatever might stop it besides its weapon and its action."""
    return plan.but(situations={})


def set_range(ctx: Context, members: list[Sheet], range_: Range, thrown: str | None) -> None:
    """Set the members' range. Those whose weapon is the `thrown` one throw it, if it can be thrown."""
    for intent in mob_intents.of_all(ctx, members):
        throws = thrown is not None and intent.plan.weapon == thrown
        mob_orders.give_range(ctx, intent.sheet, intent.plan, range_, throws=throws)


def order_mend(ctx: Context, members: list[Sheet], condition: str) -> None:
    """Tell those who have need of it to take a condition's mend, or refuse if nobody has."""
    label = mob_tasks.title(ctx, members[0], Orders(mend=condition))
    in_need = [
        sheet
        for sheet in members
        if any(remedy.mend.label == label for remedy in mob_tasks.remedies(ctx, sheet))
    ]
    if not in_need:
        raise Refusal(
            f"None of them needs to {lowered(label)}, or is free to. Pick another action."
        )
    for sheet in in_need:
        mob_orders.give_mend(sheet, condition)


# Refusing orders that nobody could follow.


def must_suit_someone(ctx: Context, attackers: list[Attacker], target: Sheet | None) -> None:
    """Refuse orders to attack if the rules forbid them to all, however well and well loaded."""
    reasons = []
    for sheet, orders, range_ in attackers:
        usual = plan_advice.intended(ctx, sheet)
        if target and target.id != usual.target:
            usual = planning.retargeted(usual, target.id)
        plan = mob_intents.as_ordered(ctx, sheet, usual, orders, range_)
        if orders.weapon not in (None, plan.weapon):
            continue
        candidates = _ways_to_obey(ctx, sheet, plan, orders)
        reasons_by_weapon = {
            candidate.weapon or "": mob_intents.why_never(ctx, sheet, candidate)
            for candidate in candidates
        }
        if not all(reasons_by_weapon.values()):
            return
        # That a gun is no sword says less than why the sword will not do either.
        reasons += sorted(reasons_by_weapon.items(), key=lambda pair: pair[0] in str(pair[1]))
    if reasons:
        _, reason = reasons[0]
        raise Refusal(f"{_NOBODY_CAN} {reason}")


def _ways_to_obey(ctx: Context, sheet: Sheet, plan: Plan, orders: Orders) -> list[Plan]:
    """Return the plan with each weapon, or with the action, that the orders leave open."""
    if not orders.action:
        weapon = planning.planned_weapon(ctx, sheet, plan)
        plan = plan.but(action=ruleset(ctx, sheet).only_action(weapon))
        return [plan_advice.with_open_action(ctx, sheet, plan)]
    if orders.weapon:
        return [plan]
    return [plan, *(planning.with_weapon(ctx, sheet, plan, weapon) for weapon in sheet.weapons)]


def must_suit_someone_to_act(ctx: Context, members: list[Sheet]) -> None:
    """Refuse the act in these members' orders if none of them can do it."""
    reasons = []
    for intent in mob_intents.of_all(ctx, members):
        try:
            mob_tasks.ordered(ctx, intent.sheet, intent.plan, mob_orders.of(intent.sheet))
        except Refusal as refusal:
            reasons.append(str(refusal))
        else:
            return
    raise Refusal(f"{_NOBODY_CAN} {reasons[0]}")
