"""Adds to a reply that a command wrote for itself whatever happened after it was written."""

from bot.dice.source import Roll
from bot.engine.resolving.context import Context
from bot.engine.sheets.events import Event, TurnBegan
from bot.ui.dice_lines import dice_lines
from bot.ui.narrate import narrate
from bot.ui.reply import Line, Reply


def add(ctx: Context, reply: Reply, events: list[Event], rolls: list[Roll]) -> None:
    """Tell these events and dice at the end of the reply. A new turn gets a heading."""
    look = ctx.look()
    look.events = events
    narration = narrate(look)
    if any(isinstance(event, TurnBegan) for event in events):
        reply.lines.append(Line(narration.title, "head"))
        reply.mention = narration.mention
    reply.lines += [*narration.lines, *dice_lines(rolls)]
    reply.buttons += narration.buttons
    reply.answerers |= narration.answerers
