"""Buttons for taking a turn, where a place in the order belongs to a side."""

from bot.engine.fight import mob_names, order, places, sides
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Sheet
from bot.ui import buttons
from bot.ui.panel import Panel
from bot.ui.reply import Button, Line, Reply

_MOST_TAKERS = 5


def choice(ctx: Context, holder: Sheet) -> Panel:
    """Return a panel that only asks who takes the turn. Its first button keeps the holder."""
    question = f"This place belongs to {sides.in_words(holder.side)}. Who takes it?"
    keep = _take_button(ctx, order.all_acting(ctx))
    panel = Panel(Reply("", [Line(question, "plain")], buttons=[keep]), leads=True)
    add_takers(ctx, panel.reply, holder)
    return panel


def add_takers(ctx: Context, reply: Reply, sheet: Sheet) -> None:
    """Offer the turn to the others on its holder's side. Anyone else's panel offers it to them."""
    takers = places.other_takers(ctx)
    if sheet not in order.all_acting(ctx):
        takers = [group for group in takers if sheet in group]
    reply.buttons += [_take_button(ctx, group) for group in takers[:_MOST_TAKERS]]
    if len(takers) > _MOST_TAKERS:
        reply.lines.append(Line("Others may take this turn too, with /next instead:", "quiet"))


def _take_button(ctx: Context, group: list[Sheet]) -> Button:
    verb = "takes" if len(group) == 1 else "take"
    label = f"{mob_names.in_short(group)} {verb} this turn"
    return buttons.take_turn(label, ctx.board.turn, group[0])
