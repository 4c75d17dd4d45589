"""The buttons with which held actions are taken, in someone else's turn."""

from bot.engine.fight import held_actions, holds, planning, seats
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Sheet
from bot.ui.reply import Button

# Anyone past these can still type their attack or act, which counts as the held action.
_MOST_BUTTONS = 8


def for_turn(ctx: Context, *, whole: bool) -> list[Button]:
    """Return a button for each holder who could act now.

    A whole panel always has them. Other replies have them until the turn's attack is made, since
    it is a move that most often sets a held action off.
    """
    if not ctx.board.held:
        return []
    if not whole and planning.attacks_made(ctx, *seats.all_acting(ctx)):
        return []
    return [_button(ctx, group) for group in held_actions.open_now(ctx)[:_MOST_BUTTONS]]


def _button(ctx: Context, group: list[Sheet]) -> Button:
    """Return a button such as `Voss acts now`, or `Ganger mob fires`."""
    first = group[0]
    rule, effect = holds.of(ctx, first)
    name = seats.name_of(ctx, group)
    label = f"{name} fires" if rule.kind == "watch" else f"{name} acts now"
    return Button(label, f"held:{ctx.board.turn}:{first.id}", only=effect.private_to)
