"""The two choices of the turn panel that are typed: a modifier and a distance."""

import re

from bot.common.errors import Refusal
from bot.common.text import plain, quoted
from bot.engine.fight import act_plans, planning, ranges
from bot.engine.fight.act_plans import ActPlan
from bot.engine.fight.ruleset import ruleset
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Plan, Sheet
from bot.ui import ticking
from bot.ui.plan_choices import PlanChoices
from bot.ui.reply import Button

_MODIFIER = re.compile(r"[+-]?\d{1,3}")


def buttons(choices: PlanChoices) -> list[Button]:
    """Return a button for each of the two that would bear on the plan."""
    ctx = choices.ctx
    sheet = choices.sheet
    plan = choices.plan
    offered = []
    if not isinstance(plan, ActPlan) or act_plans.takes_modifier(ctx, sheet, plan):
        offered.append(Button("Modifier…", choices.id_for(choices.base, "modifier")))
    if choices.takes_range and ruleset(ctx, sheet).phases.has_distances:
        offered.append(Button("Distance…", choices.id_for(choices.base, "distance")))
    return offered


def with_modifier(ctx: Context, sheet: Sheet, plan: Plan, typed: str) -> Plan:
    """Return the plan with the modifier that was typed, in place of any that it had."""
    digits = plain(typed).replace(" ", "")
    largest = ruleset(ctx, sheet).phases.largest_modifier
    if not _MODIFIER.fullmatch(digits) or abs(int(digits)) > largest:
        raise Refusal(
            f"A modifier is a whole number from -{largest} to {largest}, not {quoted(typed)}. "
            "0 takes it off."
        )
    modifier = int(digits)
    if not planning.fits_a_button(plan.situations, modifier):
        raise Refusal(ticking.TOO_MANY)
    return plan.but(modifier=modifier)


def with_distance(ctx: Context, sheet: Sheet, plan: Plan, typed: str) -> Plan:
    """Return the plan at the distance that was typed. A band's name does as well."""
    if not typed.strip():
        raise Refusal(f"Type a distance, such as 30 {ctx.game(sheet).unit}.")
    range_ = ranges.read(ctx, sheet, typed)
    return plan.but(range=range_.band, distance=range_.distance)
