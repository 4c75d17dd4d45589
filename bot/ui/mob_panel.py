"""The turn panel of a mob: its orders, and the button that carries them out."""

from bot.common.text import names_or_count
from bot.engine.fight import (
    act_plans,
    mobs,
    order,
    planning,
)
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Plan, Sheet
from bot.ui import act_buttons, mob_menus, status
from bot.ui.looking import looks
from bot.ui.panel import Panel
from bot.ui.plans import button_id, mark_of_orders
from bot.ui.reply import Button, Line, Reply

_MOST_ORDER_LINES = 6


@looks
def of_mob(
    ctx: Context, picked: Sheet | None = None, page: str = "", *, whole: bool = True
) -> Panel:
    """Return the acting mob's panel. Its menus give orders to `picked`, or else to them all."""
    mob = mobs.plans(ctx)
    reply = Reply(status.turn_name(ctx))
    if not mob:
        return Panel(reply, leads=False)
    has_move = any(mobs.has_move(ctx, sheet, plan) for sheet, plan in mob)
    if whole or has_move:
        reply.lines = _order_lines(ctx, mob)
    if whole:
        reply.menus = mob_menus.of_mob(ctx, mob, picked, page)
    if has_move:
        reply.buttons = [_all_attack_button(ctx, mob)]
    reply.buttons += _urged_on_members(ctx, mob)
    return Panel(reply, leads=bool(reply.buttons))


def _urged_on_members(ctx: Context, mob: list[tuple[Sheet, Plan]]) -> list[Button]:
    """Return the buttons of the first member whose condition calls for an act, such as breaking free."""
    for sheet, plan in mob:
        if act_plans.has_time(ctx, sheet) and (urged := act_buttons.urged(ctx, sheet, plan)):
            return [Button(f"{sheet.name} · {button.label}", button.id) for button in urged]
    return []


def _order_lines(ctx: Context, mob: list[tuple[Sheet, Plan]]) -> list[Line]:
    """Return a line for each target, which names those who will attack it."""
    attackers_by_target: dict[int | None, list[str]] = {}
    for sheet, plan in mob:
        attackers_by_target.setdefault(plan.target, []).append(sheet.name)
    lines = []
    for target_id, names in list(attackers_by_target.items())[:_MOST_ORDER_LINES]:
        if target := ctx.sheet(target_id):
            lines.append(Line(f"{names_or_count(names, 'of them')} → {target.name}", "panel"))
    return lines


def _all_attack_button(ctx: Context, mob: list[tuple[Sheet, Plan]]) -> Button:
    first_member, _ = mob[0]
    attacks_made = planning.attacks_made(ctx, *order.all_acting(ctx))
    id_ = button_id(ctx, "swarm", first_member, Plan(), attacks_made, mark_of_orders(mob))
    return Button("All attack", id_)
