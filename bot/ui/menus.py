"""The menus of one fighter's turn panel."""

from itertools import chain

from bot.engine.fight import act_plans, opponents
from bot.engine.fight.act_plans import ActPlan
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Plan, Sheet
from bot.ui.menu_pages import Pager
from bot.ui.plan_choices import PlanChoices
from bot.ui.plans import button_id
from bot.ui.reply import Menu


def of_one(ctx: Context, sheet: Sheet, plan: Plan, page: str) -> list[Menu]:
    """Return the menus that change one fighter's plan. `page` marks a page that was asked for."""
    pager = Pager(button_id(ctx, "more", sheet, plan), page)
    choices = PlanChoices(ctx, sheet, plan, verb="choose", base=plan, in_force=[plan])
    return worth_showing(
        _target_menu(pager, choices),
        pager.menu("Weapon", choices.weapons()),
        pager.menu("Action", chain(choices.actions(), choices.acts())),
        pager.menu("Situation", choices.situations(), finds_chosen=False),
    )


def _target_menu(pager: Pager, choices: PlanChoices) -> Menu:
    """Return the menu of targets. An act for a friend has only friends, and perhaps nobody."""
    ctx = choices.ctx
    sheet = choices.sheet
    plan = choices.plan
    candidates = opponents.targets(ctx, sheet)
    nobody = []
    if isinstance(plan, ActPlan) and act_plans.is_for_ally(ctx, sheet, plan):
        candidates = act_plans.allies(ctx, sheet)
        if not act_plans.obstacle(ctx, sheet, plan.but(target=None)):
            nobody.append(choices.choice("Nobody else", "", target=None))
    return pager.menu_of(
        "Target", candidates, choices.target, lambda target: target.id == plan.target, nobody
    )


def worth_showing(*menus: Menu) -> list[Menu]:
    """Return the menus that offer something besides what is chosen already."""
    return [menu for menu in menus if _offers_a_change(menu)]


def _offers_a_change(menu: Menu) -> bool:
    return any(not choice.chosen for choice in menu.choices)
