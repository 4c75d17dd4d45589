"""Asks what it is that catches someone, where one command left several things that could."""

from bot.common.text import capital
from bot.engine.resolving.context import Context
from bot.engine.resolving.wording import Words
from bot.engine.sheets.questions import Question
from bot.engine.sheets.scope import Saved
from bot.ui import buttons
from bot.ui.reply import Line, Reply

# A message has room for no more buttons than this.
_MOST_CAUSES = 25


def is_catching(offer: Question) -> bool:
    """Say whether the offer lets a game master name someone whom a blast or the like reaches."""
    return offer.kind in ("caught", "bystanders")


def which(ctx: Context, offers: list[Question]) -> Reply:
    """Return a numbered list of what could catch someone, with a button for each."""
    reply = Reply("What catches them?")
    for number, offer in enumerate(offers[:_MOST_CAUSES], 1):
        cause = f"{number}. {_cause(ctx, offer)}"
        reply.lines.append(Line(_what_it_does(ctx, offer), "plain", cause))
        reply.buttons.append(buttons.pick_someone(offer, cause))
    return reply


def _cause(ctx: Context, offer: Question) -> str:
    """Name what reaches the bystander: an attacker's weapon, or what befell someone else."""
    scope = offer.answers[0].tasks[0].frame
    if offer.kind == "caught":
        source = ctx.sheet(scope.subject)
        cause = scope.weapon.name if scope.weapon else "blast"
    else:
        source = ctx.sheet(scope.source)
        cause = scope.origin or "blast"
    return f"{source.name}, {cause}" if source else capital(cause)


def _what_it_does(ctx: Context, offer: Question) -> str:
    tasks = offer.answers[0].tasks
    works = [task.work() for task in tasks]
    steps = tuple(work for work in works if not isinstance(work, Saved))
    if not steps:
        return "The same damage as the others took"
    return capital(Words(ctx, tasks[0].frame).steps(steps))
