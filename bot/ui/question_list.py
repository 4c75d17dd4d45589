"""The list of every open question, in pages, each of which has the buttons of a few."""

from bot.common.errors import Refusal
from bot.common.text import counted
from bot.engine.fight import like_questions
from bot.engine.resolving import rights
from bot.engine.resolving.context import Context
from bot.engine.sheets.questions import Question
from bot.ui import buttons, question_blocks, status
from bot.ui.reply import Line, Reply

# These keep a page within what Discord takes in one message.
_QUESTIONS_PER_PAGE = 4
_ANSWERS_PER_PAGE = 16


def page_of(ctx: Context, page: int) -> Reply:
    """Return one page of the caller's questions with their buttons, and the words of all the others."""
    waiting = status.open_questions(ctx)
    # `/question dismiss` takes these numbers.
    numbers = {question.key: number for number, question in enumerate(waiting, 1)}
    answerable = [question for question in waiting if rights.may_answer(ctx, question)]
    pages = _in_pages(ctx, answerable)
    if not 1 <= page <= len(pages):
        raise Refusal(
            f"The list has {counted(len(pages), 'page')}. /question list shows the first."
        )

    reply = Reply("Open questions")
    if len(pages) > 1:
        reply.context = f"Page {page} of {len(pages)}"
    on_page = pages[page - 1]
    # Discord draws the questions that have buttons last, so they need a heading of their own.
    elsewhere = [question for question in answerable if question not in on_page]
    for_others = [question for question in waiting if question not in answerable]
    reply.lines += _in_words(ctx, "Not on this page", elsewhere, numbers)
    reply.lines += _in_words(ctx, "For others to answer", for_others, numbers)
    if reply.lines and on_page:
        reply.lines.append(Line("To answer now", "head"))
    for question in on_page:
        block = question_blocks.of_question(ctx, question, numbers[question.key])
        reply.lines += block.lines
        reply.buttons += question_blocks.numbered(block.buttons, numbers[question.key])
    reply.buttons += buttons.paging("question list", page, more=page < len(pages))

    for question in answerable:
        answers = buttons.for_question(ctx, question)
        reply.spare_buttons += question_blocks.numbered(answers, numbers[question.key])
    if not waiting:
        reply.lines.append(Line("None.", "plain"))
    return reply


def _in_words(
    ctx: Context, heading: str, questions: list[Question], numbers: dict[str, int]
) -> list[Line]:
    """List questions that have no buttons here, under a heading that says why."""
    if not questions:
        return []
    lines = [Line(heading, "head")]
    for question in questions:
        text = f"{numbers[question.key]}. {question_blocks.words_of(ctx, question)}"
        lines.append(Line(text, "plain"))
    return lines


def _in_pages(ctx: Context, questions: list[Question]) -> list[list[Question]]:
    """Deal the questions into pages. A number that several of them ask for is asked once."""
    pages: list[list[Question]] = [[]]
    dealt = set()
    for question in questions:
        identity = like_questions.identity(ctx, question)
        if identity in dealt:
            continue
        dealt.add(identity)
        answers = sum(len(listed.answers) for listed in [*pages[-1], question])
        is_full = len(pages[-1]) == _QUESTIONS_PER_PAGE or answers > _ANSWERS_PER_PAGE
        if pages[-1] and is_full:
            pages.append([])
        pages[-1].append(question)
    return pages
