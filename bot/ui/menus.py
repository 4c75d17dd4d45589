"""The menus of one fighter's turn panel."""

from itertools import chain

from bot.engine.fight import act_plans, opponents
from bot.engine.fight.act_plans import ActPlan
from bot.ui import ticking
from bot.ui.menu_pages import Pager
from bot.ui.plan_choices import PlanChoices
from bot.ui.plans import button_id, with_rating
from bot.ui.reply import Menu


def of_one(choices: PlanChoices, page: str) -> list[Menu]:
    """Return the menus that change one fighter's plan. `page` marks a page that was asked for."""
    pager = Pager(button_id(choices.ctx, "more", choices.sheet, choices.plan), page)
    return worth_showing(
        _target_menu(pager, choices),
        pager.menu("Weapon", choices.weapons()),
        pager.menu("Action", chain(choices.actions(), choices.acts())),
        range_menu(pager, choices),
        situation_menu(pager, choices),
    )


def range_menu(pager: Pager, choices: PlanChoices) -> Menu:
    return pager.menu("Range", choices.ranges())


def situation_menu(pager: Pager, choices: PlanChoices) -> Menu:
    """Return the menu in which several situations can be ticked at once. See `ticking.py`."""
    menu = pager.menu("Situation", choices.situations(), finds_chosen=False)
    for choice in menu.choices:
        if not choice.value:
            # It leads to another page, whose mark ends its id.
            choice.value = ticking.PAGE_MARK + choice.id.rpartition(":")[2]
    on_this_page = {choice.value for choice in menu.choices}
    on_other_pages = {
        key: rating
        for key, rating in choices.plan.situations.items()
        if with_rating(key, rating) not in on_this_page
    }
    menu.id = choices.id_for(choices.base.but(situations=on_other_pages), "tick")
    return menu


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
    if menu.id:
        # A tick can be taken off.
        return bool(menu.choices)
    return any(not choice.chosen for choice in menu.choices)
