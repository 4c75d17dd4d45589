"""Puts the questions that wait for an answer into a reply."""

from bot.engine.resolving.context import Context
from bot.ui import buttons, status
from bot.ui.reply import Line, Reply

_MOST_WAITING_LINES = 5


def add_open_questions(ctx: Context, reply: Reply) -> None:
    """Add the open questions that the reply does not show, so that no blow is forgotten."""
    shown_keys = {buttons.question_key(button) for button in reply.buttons}
    unshown = [
        question for question in status.open_questions(ctx) if question.key not in shown_keys
    ]
    if not unshown:
        return
    for question in unshown[:_MOST_WAITING_LINES]:
        subject = ctx.sheet(question.subject)
        lead = f"Waiting for {subject.name}" if subject else "Waiting"
        reply.lines.append(Line(question.prompt, "plain", lead, only=question.private_to))
    if len(unshown) > _MOST_WAITING_LINES:
        reply.lines.append(Line(f"And {len(unshown) - _MOST_WAITING_LINES} more.", "plain"))
    reply.buttons.append(buttons.open_questions())
