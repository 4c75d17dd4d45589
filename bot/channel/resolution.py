"""Runs one command or button against a snapshot. It does no I/O, so it can be run again.

A typed command goes to its handler. A button goes to `presses`, and may lead on to a command.
If the rules need a real die or a player's consent, `pauses` asks for it in place of a result.
"""

from functools import partial

from bot.channel import log_lines, outcome, pauses, presses, second_chances
from bot.channel.attempt import Attempt
from bot.channel.inputs import Inputs
from bot.channel.outcome import Outcome
from bot.channel.replaying import Play, chronicle_date
from bot.common.errors import Closed
from bot.dice.source import DieWanted, split_faces
from bot.engine.fight import answers, chronicle, fate_points, hold_upkeep, seats
from bot.engine.resolving import resolver, rights
from bot.engine.resolving.context import Context
from bot.engine.resolving.rights import NeedsConsent
from bot.engine.sheets.questions import PRESS, Call
from bot.ui import sequel
from bot.ui.narrate import narrate
from bot.ui.reply import Reply


class Handoff(Exception):
    """A button has led to a command whose handler is a coroutine, which cannot run here."""

    def __init__(self, call: Call) -> None:
        self.call = call


def resolve(inputs: Inputs, call: Call) -> Outcome | Call:
    """Return what a call comes to, or else the call of a coroutine that must run in its place."""
    ctx = inputs.context()
    attempt = Attempt(inputs, ctx, call, ctx.caller, log_line=log_lines.of_call(ctx, call))
    try:
        reply = _run(attempt, call)
    except Handoff as handoff:
        return handoff.call
    if attempt.private:
        reply.private = True
    return outcome.concluded(
        inputs, attempt.ctx, reply, attempt.log_line, attempt.offer_taken, attempt.replay
    )


def _run(attempt: Attempt, call: Call) -> Reply:
    """Run a call to its end, or as far as a die or a consent that it must wait for."""
    ctx = attempt.ctx
    try:
        reply = _dispatch(attempt, call)
        _settle_holds(ctx, reply)
        answers.conclude(ctx)
        chronicle.record(ctx, chronicle_date())
        if attempt.replay is None:
            attempt.replay = second_chances.offer(attempt)
        rights.check_fair_to_others(ctx)
    except DieWanted as wanted:
        return pauses.ask_for_die(attempt, wanted)
    except NeedsConsent as needed:
        return pauses.ask_for_consent(attempt, needed.sheet.id)
    return reply or narrate(ctx)


def _settle_holds(ctx: Context, reply: Reply | None) -> None:
    """See to the held actions. A reply that is written already is told what came of that."""
    resolver.finish(ctx)
    if ctx.scene.discarded:
        # A look must not tell of a turn's passing, which would never be saved.
        return
    first_event = len(ctx.events)
    first_roll = len(ctx.dice.rolls)
    hold_upkeep.settle(ctx)
    if reply and len(ctx.events) > first_event:
        sequel.add(ctx, reply, ctx.events[first_event:], ctx.dice.rolls[first_roll:])


def _dispatch(attempt: Attempt, call: Call) -> Reply | None:
    """Run a button or a command. None means that the reply is to be told from its events."""
    _must_be_current(attempt.ctx, call)
    _prepare_context(attempt, call)
    if call.command == PRESS:
        return _run_press(attempt, call)
    return _run_handler(attempt, call)


def _must_be_current(ctx: Context, call: Call) -> None:
    """Refuse a call from a button that was drawn for an earlier epoch or turn."""
    if call.epoch not in (None, ctx.scene.epoch):
        raise Closed(
            "That button has lapsed: the channel was imported or erased after it was drawn. "
            "/turn gives a new panel."
        )
    if call.turn is None or call.turn == ctx.board.turn:
        return
    if ctx.board.fight and ctx.board.fight.interruptions:
        raise Closed(
            f"{seats.name_of_turn(ctx)} is taking a held action. The turn that was interrupted goes "
            "on afterwards, and its buttons work again."
        )
    raise Closed("That turn is over. Use the newest Next button, or /next.")


def _prepare_context(attempt: Attempt, call: Call) -> None:
    """Give the context what the call brings: its characters, consents, privacy and typed dice."""
    ctx = attempt.ctx
    ctx.call = call
    ctx.pins |= call.pins
    ctx.approved.update(call.approved)
    if call.private:
        attempt.roll_privately(ctx.caller.user)
    if not ctx.dice.typed:
        ctx.dice.typed.extend(split_faces(call.dice))


def _run_press(attempt: Attempt, call: Call) -> Reply | None:
    question, answer = presses.find_pressed(attempt, call)
    if answer.use:
        attempt.log_line = log_lines.of_answer(attempt.ctx, question, answer)
        second_chances.take(attempt, question, answer.use, _player(attempt))
        return None
    result = presses.give_answer(attempt, call, question, answer)
    if isinstance(result, Call):
        return _dispatch(attempt, result)
    return result


def _run_handler(attempt: Attempt, call: Call) -> Reply | None:
    ctx = attempt.ctx
    handler = attempt.inputs.handlers()[call.command]
    if handler.waits:
        # A coroutine runs as whoever pressed, so it cannot go on with another user's command.
        if ctx.caller.user != attempt.inputs.request.user:
            raise Closed("That button is closed. Use the command instead.")
        raise Handoff(call)
    if handler.reads:
        ctx.scene.discarded = True
    if handler.private:
        attempt.reply_privately()
    # `/fate` raises the two exceptions below, because the rules cannot read the journal.
    try:
        reply: Reply | None = handler(ctx, call)
    except fate_points.SecondChance as wanted:
        return _dispatch(attempt, second_chances.press_for_last_roll(attempt, wanted))
    except fate_points.UsesWanted as wanted:
        can_change = partial(second_chances.can_change, attempt, _player(attempt))
        fate_points.offer_uses(ctx, wanted.sheet, can_change)
        return None
    return reply


def _player(attempt: Attempt) -> Play:
    """Return the function with which a second chance plays an earlier command again."""

    def play(ctx: Context, call: Call) -> None:
        _dispatch(Attempt(attempt.inputs, ctx, call, ctx.caller, replaying=True), call)

    return play
