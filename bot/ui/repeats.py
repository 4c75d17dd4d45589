"""Replies that ask first, where a press may be only a second tap on the same button."""

from bot.engine.resolving.context import Context
from bot.ui import buttons
from bot.ui.reply import Button, Line, Reply


def is_repeat(made: str | None, by_now: int) -> bool:
    """Say whether the thing that a button does has been done since the button was drawn.

    `made` is the count in the button's id, and `by_now` is the same count as it stands now.
    """
    if made is None or not made.isdecimal():
        # A button of an earlier release has no count.
        return False
    return by_now > int(made)


def once_more(ctx: Context, done: str, label: str, id_: str) -> Reply:
    """Change nothing, say what has been `done` already, and offer a button to do it again."""
    ctx.scene.discarded = True
    lines = [Line(f"{done} since that button was drawn. Nothing more has been rolled.", "plain")]
    return Reply("Once more?", lines, buttons=[Button(label, id_)], private=True, guided=True)


def confirm_mob_orders(ctx: Context, redrawn: Reply, *, repeat: bool) -> Reply:
    """Show the orders as they are now, in place of carrying out those of an older panel."""
    ctx.scene.discarded = True
    if repeat:
        redrawn.title = "Once more?"
        reason = "They have acted since that button was drawn. Nothing more has been rolled."
    else:
        reason = "Their orders have changed since that button was drawn. Nothing has been rolled."
    redrawn.lines.insert(0, Line(reason, "plain"))
    redrawn.buttons.append(buttons.next_turn(ctx.board.turn))
    redrawn.private = True
    redrawn.guided = True
    return redrawn
