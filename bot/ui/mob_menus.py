"""The menus that give a mob its orders."""

from itertools import islice

from bot.engine.fight import mobs, opponents
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Plan, Sheet
from bot.ui.menu_pages import Pager
from bot.ui.menus import worth_showing
from bot.ui.plan_choices import PlanChoices
from bot.ui.plans import button_id
from bot.ui.reply import Menu, MenuChoice


def of_mob(
    ctx: Context, mob: list[tuple[Sheet, Plan]], picked: Sheet | None, page: str
) -> list[Menu]:
    """Return the menus that give orders to the `picked` member of a mob, or else to them all."""
    sheet, plan = next(((member, plan) for member, plan in mob if member is picked), mob[0])
    pager = Pager(button_id(ctx, "more-one" if picked else "more-all", sheet, Plan()), page)
    # An order carries only what it changes, since each member has a plan of their own.
    choices = PlanChoices(
        ctx,
        sheet,
        plan,
        verb="deal" if picked else "deal-all",
        base=Plan(),
        in_force=_shared_orders(ctx, mob, picked),
    )

    def member_choice(member: Sheet | None) -> MenuChoice:
        if member is None:
            id_ = button_id(ctx, "mob", sheet, Plan())
            return MenuChoice("Orders for them all", id_, chosen=not picked)
        id_ = button_id(ctx, "pick", member, Plan())
        return MenuChoice(f"Orders for {member.name}", id_, chosen=member is picked)

    members = [None, *(member for member, _ in mob)]
    menus = [pager.menu_of("Who", members, member_choice, lambda member: member is picked)]

    has_several_foes = len(list(islice(opponents.foes(ctx, sheet), 2))) > 1
    spread = choices.choice("Spread over their foes", "")
    targets = pager.menu_of(
        "Target",
        opponents.foes(ctx, sheet),
        choices.target,
        is_chosen=lambda target: target.id == plan.target,
        on_every_page=[spread] if has_several_foes else [],
    )
    menus.append(targets)

    weapons = pager.menu("Weapon", choices.weapons())
    if len(weapons.choices) > 1:
        menus.append(weapons)
    if picked:
        menus.append(pager.menu("Action", choices.acts(), finds_chosen=False))
    return worth_showing(*menus)


def _shared_orders(ctx: Context, mob: list[tuple[Sheet, Plan]], picked: Sheet | None) -> list[Plan]:
    """Return the orders, for a weapon and for a target, that hold for all who are addressed."""
    weapons = {plan.weapon for member, plan in mob if picked in (None, member)}
    addressed = [picked] if picked else mobs.members(ctx)
    targets = {mobs.ordered_target(ctx, member) for member in addressed}
    shared = []
    if len(weapons) == 1:
        shared.append(Plan(weapon=weapons.pop()))
    if len(targets) == 1:
        shared.append(Plan(target=targets.pop()))
    return shared
