"""Picks the panel for a turn, which is one fighter's or a mob's."""

from bot.engine.fight import (
    act_plans,
    planning,
)
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Sheet
from bot.ui import act_buttons
from bot.ui.looking import looks
from bot.ui.mob_panel import of_mob
from bot.ui.panel import Panel, can_act, next_move_only, of_one
from bot.ui.reply import Reply


@looks
def of_turn(ctx: Context, sheet: Sheet, *, whole: bool = True) -> Panel:
    """Return the panel for this character's turn, which is their mob's if they act with one."""
    fight = ctx.board.fight
    if fight and sheet.id in fight.company:
        return of_mob(ctx, whole=whole)
    if whole:
        return of_one(ctx, sheet, planning.suggested(ctx, sheet))
    if not planning.has_time(ctx, sheet, sheet.plan) or not can_act(ctx, sheet):
        return Panel(Reply(""), leads=False)
    plan = planning.suggested(ctx, sheet)
    moves = act_buttons.urged(ctx, sheet, plan) if act_plans.has_time(ctx, sheet) else []
    moves += next_move_only(ctx, sheet, plan)
    return Panel(Reply("", buttons=moves), leads=bool(moves))
