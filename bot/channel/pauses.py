"""Pausing a command to ask for a real die, or for a player's consent.

Nothing half done is kept. The question stores the command itself, and its answer runs it afresh.
"""

from bot.channel import log_lines
from bot.channel.attempt import Attempt
from bot.channel.request import as_typed
from bot.common.text import capital
from bot.dice.source import DieWanted
from bot.engine.sheets.questions import PRESS, Answer, Call
from bot.ui.narrate import narrate
from bot.ui.reply import Reply

# A die with more sides than this has its face typed in.
_MOST_FACE_BUTTONS = 10


def ask_for_die(attempt: Attempt, wanted: DieWanted) -> Reply:
    """Ask the caller to roll a real die and give its face."""
    call = _start_again(attempt)
    ctx = attempt.ctx
    title = f"Roll a d{wanted.sides}"
    # In a channel, several players may be asked for the same roll at once.
    if not attempt.inputs.request.terminal:
        title = f"{attempt.caller.name}, roll a d{wanted.sides}"
    ctx.headline(title, capital(wanted.why))
    if call.dice:
        ctx.aside(None, f"So far: {call.dice}")
    face_buttons = [
        Answer(label=label, call=call, takes="faces", value=str(face))
        for label, face in _faces_by_label(wanted).items()
    ]
    ctx.offer(
        None,
        *face_buttons,
        Answer(label="Type several…" if face_buttons else "Enter it…", call=call, takes="faces"),
        Answer(label="Roll for me", call=call, rolls_itself=True),
        kind="die",
        caller=attempt.caller,
        owner=attempt.caller.user,
        turn=ctx.board.turn,
    )
    return narrate(ctx)


def _faces_by_label(wanted: DieWanted) -> dict[str, int]:
    """Return the faces that get a button. Those that show the same symbols share one."""
    if wanted.sides > _MOST_FACE_BUTTONS:
        return {}
    faces = range(1, wanted.sides + 1)
    if wanted.symbols:
        return {capital(wanted.symbols.reads(face)): face for face in faces}
    return {str(face): face for face in faces}


def ask_for_consent(attempt: Attempt, sheet_id: int) -> Reply:
    """Ask a character's player, or a game master for an NPC, to allow a change to the sheet."""
    call = _start_again(attempt)
    ctx = attempt.ctx
    sheet = ctx.sheet(sheet_id)
    assert sheet
    ctx.headline("Waiting for a game master" if sheet.npc else f"Waiting for {sheet.name} to agree")
    request = f"typed {as_typed(call)}"
    if call.command == PRESS:
        request = "picked a result that was rolled before"
    elif call.command in log_lines.BUTTONS:
        request = log_lines.of_call(ctx, call)
    ctx.ask(
        sheet,
        f"{attempt.caller.name} {request}. That would change {sheet.name}'s sheet. Allow it?",
        answers=(Answer(label="Allow", call=call), Answer(label="Refuse")),
        kind="approval",
        caller=attempt.caller,
    )
    return narrate(ctx)


def _start_again(attempt: Attempt) -> Call:
    """Give the attempt a fresh context, and return the call that will do its work afresh.

    That call keeps the faces and the consents that have been given so far.
    """
    dropped = attempt.ctx
    fresh = attempt.inputs.context()
    fresh.dice.private_to = dropped.private_to
    fresh.acting_for = dropped.acting_for
    attempt.ctx = fresh
    attempt.replay = None
    # The die or the consent that this press gave is used up, though the rest is dropped.
    attempt.offer_taken = attempt.die_key
    fresh.scene.questions.remove(attempt.consent_key)
    faces = " ".join([*dropped.dice.used, *dropped.dice.typed])
    return attempt.call.but(dice=faces, pins=dropped.pins, approved=tuple(dropped.approved))
