"""Arranges a reply into a layout that Discord will take, and says what had to be left out.

Room goes first to the next move, Next and Undo, then to the questions, the other buttons and the
menus. Menus that lack room are merged, and never dropped.
"""

import re
from dataclasses import replace

from bot.gateway import components, layout, mentions, selects
from bot.gateway.fitting import fitted
from bot.gateway.layout import Layout, QuestionBlock
from bot.gateway.measuring import length
from bot.ui import buttons, markdown
from bot.ui.reply import Button, Line, Reply

_QUESTION_LIMIT = 1_000
# This leaves room for the longest panel, the heading, the notices and some of the outcome.
_ROOM_FOR_QUESTIONS = 1_800
_MOST_BUTTONS_BY_A_QUESTION = 15
_MOST_MENTIONS_APART = 10
_SMALL_PRINT = ("working", "dice")
# The number that tells one question's buttons from another's in the terminal: `Parry (2)`.
_NUMBER = re.compile(r" \(\d+\)$")
_SEE_OTHER_QUESTIONS = "*More questions are waiting. Answer these, or see /question list.*"
_SEE_OTHER_BUTTONS = "*Some buttons do not fit here. /turn and /question list have them.*"


def has_blocks(reply: Reply) -> bool:
    """Say whether the reply has a turn panel, or a question with buttons to stand beside it."""
    if any(line.style == "panel" for line in reply.lines):
        return True
    has_panel_menu = any(buttons.is_of_panel(one) for menu in reply.menus for one in menu.choices)
    return has_panel_menu or bool(_answers_by_key(reply))


def arranged(reply: Reply, colour: int, attachments: int) -> tuple[Layout, bool]:
    """Return the reply's layout, and whether any text had to be left out of it.

    Each attachment takes a component, and one more is kept for the file with the whole text.
    """
    keep_free = attachments + 1
    answers = _answers_by_key(reply)
    answer_ids = {button.id for own_answers in answers.values() for button in own_answers}
    others = [button for button in reply.buttons if button.id not in answer_ids]
    others = components.without_repeats(others)

    result = Layout(colour)
    result.panel_text, panel_was_cut = layout.panel_text(
        reply, [mentions.tag(reply, reply.mention)]
    )
    result.menus = selects.squeezed(reply.menus, selects.FEWEST_MENUS)
    result.buttons = _always_kept(others)
    questions_were_cut = _add_questions(result, reply, answers, keep_free)
    _add_buttons(result, others, keep_free)
    result.set_menus(reply.menus, keep_free)

    notices = []
    if len(result.questions) < len(answers):
        notices.append(_SEE_OTHER_QUESTIONS)
    if len(result.buttons) < len(others):
        notices.append(_SEE_OTHER_BUTTONS)
    lines = [line for line in reply.lines if line.style != "panel" and line.question not in answers]
    outcome_was_cut = _add_outcome(result, reply, lines, notices)
    return result, outcome_was_cut or questions_were_cut or panel_was_cut


def _answers_by_key(reply: Reply) -> dict[str, list[Button]]:
    """Return the buttons of each question that has both a line and buttons, in the lines' order."""
    answers: dict[str, list[Button]] = {line.question: [] for line in reply.lines if line.question}
    if not answers:
        return {}
    for button in components.without_repeats(reply.buttons):
        own_answers = answers.get(buttons.question_key(button) or "")
        if own_answers is not None and len(own_answers) < _MOST_BUTTONS_BY_A_QUESTION:
            own_answers.append(button)
    return {key: own_answers for key, own_answers in answers.items() if own_answers}


def _always_kept(offered: list[Button]) -> list[Button]:
    """Return the first of the buttons, which is the likely move, and those that keep play going."""
    return offered[:1] + [button for button in offered[1:] if buttons.keeps_play_going(button)]


def _add_questions(
    result: Layout, reply: Reply, answers: dict[str, list[Button]], keep_free: int
) -> bool:
    """Add as many questions as fit, and say whether the text of any was cut short."""
    room = _ROOM_FOR_QUESTIONS
    was_cut = False
    for key, own_answers in answers.items():
        lines = [line for line in reply.lines if line.question == key]
        words = fitted(_small_print_last(lines), _QUESTION_LIMIT)
        text = _with_mention(words.text, mentions.tag(reply, reply.answerers.get(key)))
        # A number on the only button of the only question may be part of what it says.
        # It is not if the button is among the spare ones, all of which the bot numbered.
        is_lone_button = len(answers) == 1 and len(own_answers) == 1
        keeps_number = is_lone_button and own_answers[0] not in reply.spare_buttons
        shown = own_answers if keeps_number else _without_number(own_answers)
        result.questions.append(QuestionBlock(text, shown))
        room -= length(text)
        if room < 0 or result.spare_components() < keep_free:
            result.questions.pop()
            break
        was_cut = was_cut or words.was_cut
    return was_cut


def _with_mention(text: str, tag: str) -> str:
    """Put a mention at the end of the text's first line."""
    if not tag:
        return text
    first, line_break, rest = text.partition("\n")
    return f"{first} {tag}{line_break}{rest}"


def _without_number(answers: list[Button]) -> list[Button]:
    """Take off the number that a question's buttons share, since they stand beside it."""
    number = _NUMBER.search(answers[0].label)
    if not number or not all(button.label.endswith(number[0]) for button in answers):
        return answers
    return [replace(button, label=button.label.removesuffix(number[0])) for button in answers]


def _add_buttons(result: Layout, offered: list[Button], keep_free: int) -> None:
    """Add as many of the buttons as fit to those that are there, in the order they are offered."""
    kept_ids = {button.id for button in result.buttons}
    for candidate in offered:
        before = result.buttons
        kept_ids.add(candidate.id)
        result.buttons = [button for button in offered if button.id in kept_ids]
        if result.spare_components() < keep_free:
            result.buttons = before
            return


def _add_outcome(result: Layout, reply: Reply, lines: list[Line], notices: list[str]) -> bool:
    """Give the outcome the room that is left for text, and say whether it was cut short."""
    opening = layout.heading(markdown.escape(reply.title), reply.context)
    closing = list(notices)
    placed = "".join([result.panel_text, *(question.text for question in result.questions)])
    if unplaced := [tag for tag in mentions.tags(reply) if tag not in placed]:
        closing.append(_mentions_apart(reply, unplaced))
    taken = sum(length(text) + 1 for text in [*opening, *closing])
    body = fitted(_small_print_last(lines), result.spare_characters() - taken)
    parts = [*opening, body.text, *closing]
    result.outcome = "\n".join(filter(None, parts))
    return body.was_cut


def _mentions_apart(reply: Reply, tags: list[str]) -> str:
    """Mention those who have no block of their own, and say where their questions are."""
    text = " ".join(tags[:_MOST_MENTIONS_APART])
    asked = {mentions.tag(reply, user) for user in reply.answerers.values()}
    if asked.issuperset(tags) and any(map(buttons.is_question_list, reply.buttons)):
        return f"{text}: **Open questions** has yours."
    return text


def _small_print_last(lines: list[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: line.style in _SMALL_PRINT)
