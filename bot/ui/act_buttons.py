"""How the turn panel words an act, and the button that does it."""

from bot.engine.fight import act_plans
from bot.engine.fight.act_plans import ActPlan
from bot.engine.fight.ruleset import ruleset
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Plan, Sheet
from bot.ui.plans import button_id
from bot.ui.reply import Button, Line


def _title(ctx: Context, sheet: Sheet, plan: ActPlan) -> str:
    return ctx.rules(sheet).acts[plan.act].named(plan.rating)


def _target_name(ctx: Context, sheet: Sheet, plan: ActPlan) -> str | None:
    """Return whom the act is done to, if it is done to anyone."""
    target = ctx.sheet(plan.target)
    if target and act_plans.involves_target(ctx.rules(sheet).acts[plan.act]):
        return target.name
    return None


def button(ctx: Context, sheet: Sheet, plan: ActPlan) -> Button:
    """Return the button that does the act: `Run`, or `Feint: Orc`."""
    label = _title(ctx, sheet, plan)
    if target_name := _target_name(ctx, sheet, plan):
        label += f": {target_name}"
    return Button(label, button_id(ctx, "act", sheet, plan, act_plans.acts_taken(ctx, sheet)))


def urged(ctx: Context, sheet: Sheet, plan: Plan) -> list[Button]:
    """Return a button for each act that the character's conditions put first."""
    return [button(ctx, sheet, act) for act in act_plans.urged(ctx, sheet, plan)]


def line(ctx: Context, sheet: Sheet, plan: ActPlan, obstacle: str | None) -> Line:
    """Return the planned act, with what it does or why it cannot be done."""
    rules = ctx.rules(sheet)
    parts = [_title(ctx, sheet, plan)]
    for key, rating in plan.situations.items():
        parts.append(rules.test_situations[key].named(rating))
    if plan.modifier:
        parts.append(ruleset(ctx, sheet).phases.modifier_in_words(plan.modifier))
    description = " · ".join(parts)
    if target_name := _target_name(ctx, sheet, plan):
        description += f" → {target_name}"
    if obstacle:
        return Line(description, "panel", detail=obstacle, secret=sheet.secret)
    return Line(rules.acts[plan.act].means, "panel", lead=description)
