"""Pressing the button of a question or an offer.

A question is a record of the channel, and work waits for its answer. An offer has the same shape,
but nothing waits for it, and it is kept in the journal entry of the command that made it.
"""

from bot.channel import log_lines, upgrades
from bot.channel.attempt import Attempt
from bot.channel.offers import stamp_in, taken_note
from bot.common.errors import Closed, Refusal
from bot.common.text import listed
from bot.dice.source import split_faces
from bot.engine.fight import answers, roster
from bot.engine.resolving import rights
from bot.engine.resolving.context import Context
from bot.engine.sheets.questions import GAME_MASTERS, PRESS, Answer, Call, Question
from bot.engine.sheets.sheet import Sheet
from bot.ui import buttons, catches
from bot.ui.reply import Line, Reply

# A message has room for 25 buttons, and one is kept for typing a name.
_MOST_CHARACTER_BUTTONS = 24


def find_pressed(attempt: Attempt, press: Call) -> tuple[Question, Answer]:
    """Return the question and the answer behind a button, if the caller may press it."""
    question = find_open_question(attempt, str(press.options["key"]))
    index = int(press.options["answer"])
    if not 0 <= index < len(question.answers):
        raise Closed("That button is closed. Use the command instead.")
    answer = question.answers[index]
    rights.must_answer(attempt.ctx, question, answer)
    return question, answer


def find_open_question(attempt: Attempt, key: str) -> Question:
    """Return the question or offer with this key, or refuse if it is closed or has lapsed."""
    board = attempt.ctx.board
    question = _load_question(attempt, key)
    if question is None:
        raise Closed(
            "That button is closed: it was answered or undone, or its character is gone. "
            "/question list has whatever still waits."
        )
    if question.turn not in (None, board.turn):
        raise Closed("That roll lapsed when the turn ended. Give the command again.")
    if question.made and board.is_past(question.made):
        raise Closed(
            "That button has lapsed: its fight is over, or time has passed. /damage and "
            "/effect add change a sheet by hand."
        )
    return question


def _load_question(attempt: Attempt, key: str) -> Question | None:
    if question := attempt.ctx.scene.questions.get(key):
        return upgrades.upgrade_question(question)
    # A press that is being played again was made while its offer still held.
    if attempt.replaying or not attempt.offers.is_withdrawn(key):
        return attempt.offers.find(key)
    return None


def give_answer(
    attempt: Attempt, press: Call, question: Question, answer: Answer
) -> Reply | Call | None:
    """Close the question with this answer, and return the call that it leads to, if any.

    If the answer needs a character and none was named, return a reply that asks for one instead.
    """
    ctx = attempt.ctx
    value = answer.value or str(press.options.get("value", "")).strip()
    picked: list[Sheet] = []
    if press.options.get("which") and not value:
        return _ask_what_catches(attempt, question)
    if answer.takes == "character":
        picked = _picked_characters(ctx, press, value)
        if not picked:
            return _ask_for_character(attempt, question)
        if len(picked) > 1 and question.kind == "apply":
            raise Refusal("That result is for one character. Press again, and name one.")
        value = listed(sheet.name for sheet in picked)
    elif answer.takes and not value:
        raise Refusal("That button needs a value. Press it again and type one.")

    _use_up(attempt, question, picked)
    attempt.log_line = log_lines.of_answer(ctx, question, answer, value)
    is_for_all = "all" in press.options
    if is_for_all:
        attempt.log_line += ", for all"
    _keep_private(attempt, question, answer)
    if answer.call is None:
        answers.take(ctx, question, answer, picked or value, for_all=is_for_all)
        return None

    rights.act_for(ctx, question)
    call = answer.call
    if question.kind == "approval":
        attempt.consent_key = question.key
        attempt.resume(call)
    elif question.kind == "die":
        call = _add_faces(ctx, call, value, roll_the_rest=answer.rolls_itself)
        attempt.die_key = question.key
        attempt.resume(call)
    # A command that waited for a die or for consent is logged now, as it has only now been run.
    if question.kind in ("approval", "die") and call.command != PRESS:
        attempt.log_line = log_lines.of_call(ctx, call)
    return call


def _keep_private(attempt: Attempt, question: Question, answer: Answer) -> None:
    """Make the answer to a private question private too.

    What follows from a question for game masters alone is public, if anything does.
    """
    if question.private_to == GAME_MASTERS:
        if not answer.tasks:
            attempt.reply_privately()
    elif question.private_to:
        attempt.roll_privately(question.private_to)


def _ask_what_catches(attempt: Attempt, first: Question) -> Reply:
    """Privately list the things that could catch someone, of the command that offered this one."""
    attempt.private = True
    offers = [
        offer
        for offer in attempt.offers.made_by(stamp_in(first.key))
        if catches.is_catching(offer) and not attempt.offers.is_withdrawn(offer.key)
    ]
    return catches.which(attempt.ctx, offers)


def _picked_characters(ctx: Context, press: Call, typed_names: str) -> list[Sheet]:
    """Return the characters whom the presser named, by typing or with a character's button."""
    if typed_names:
        return roster.several(ctx, typed_names)
    sheet = ctx.sheet(str(press.options.get("sheet")))
    return [sheet] if sheet else []


def _ask_for_character(attempt: Attempt, question: Question) -> Reply:
    sheets = answers.candidates(attempt.ctx, question)
    if not sheets:
        raise Refusal("Nobody here plays that game. Use /character create, then press again.")
    attempt.private = True
    choices = [buttons.pick(question, sheet) for sheet in sheets[:_MOST_CHARACTER_BUTTONS]]
    may_name_several = question.kind != "apply" and len(sheets) > 1
    if may_name_several or len(sheets) > _MOST_CHARACTER_BUTTONS:
        choices.append(buttons.type_a_name(question))
    return Reply("Who?", [Line("Pick a character.", "plain")], buttons=choices)


def _use_up(attempt: Attempt, question: Question, picked: list[Sheet]) -> None:
    """Remove a question, or note an offer as taken up.

    An offer is taken up once. One that catches people, such as a blast, is taken up once for each.
    """
    ctx = attempt.ctx
    if question.key in ctx.scene.questions.names:
        ctx.scene.questions.remove(question.key)
        return
    if attempt.replaying:
        return
    caught = [] if question.kind == "apply" else [sheet.id for sheet in picked]
    if attempt.offers.is_taken_for(question.key, caught):
        raise Closed("That button has been used already. /undo takes its result back.")
    if question.subject is not None and ctx.sheet(question.subject) is None:
        raise Closed("That button is closed: its character is gone.")
    attempt.offer_taken = taken_note(question.key, caught)


def _add_faces(ctx: Context, waiting: Call, faces: str, *, roll_the_rest: bool) -> Call:
    """Return the call that waited for a real die, with these faces after those given so far."""
    call = waiting.but(dice=f"{waiting.dice} {faces}".strip())
    ctx.dice.ask = not roll_the_rest
    ctx.dice.typed.extendleft(reversed(split_faces(call.dice)))
    return call
