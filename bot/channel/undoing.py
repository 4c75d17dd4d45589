"""Undo: putting back the records that a journal entry kept."""

import json

from bot.channel.resolution import Closed
from bot.channel.service import Invocation
from bot.engine import settings
from bot.engine.context import Context
from bot.engine.scene import Record
from bot.errors import Refusal
from bot.store import journal, records
from bot.store.database import Sql
from bot.ui import buttons, sheets
from bot.ui.reply import TOLD, Line, Reply


async def _target(sql: Sql, channel: str, ctx: Context, stamp: str | None) -> journal.Entry:
    caller = ctx.caller
    if ctx.setting(settings.UNDO) == "gm":
        ctx.must_be_gm("undo in this channel")
    stack = await journal.undoable(sql, channel)
    if stamp is None:
        stamp = next((step.stamp for step in stack if caller.gm or step.actor == caller.user), None)
        if stamp is None:
            others = "of yours to undo. A game master can undo anyone's command"
            raise Refusal(f"There is nothing {'left to undo' if caller.gm else others}.")
    entry = await journal.find(sql, channel, stamp)
    if entry and entry.undone:
        raise Closed("That is undone already.")
    if entry is None or entry.before is None:
        raise Closed(
            "That is too far back to undo, or an import, erasure or upgrade came after it. "
            "/effect end and /heal correct a sheet by hand."
        )
    if not caller.gm and entry.actor != caller.user:
        raise Refusal(
            f"That was {entry.actor_name}'s command. Only they or a game master may undo it."
        )
    later = stack[: [step.stamp for step in stack].index(stamp)]
    # A roll that changed nothing has built on nothing.
    if changes := sum(step.changed for step in later):
        raise Refusal(
            f"That result has been built on since ({changes} later), so it stays. "
            "A game master can step back to it with /undo, newest first."
        )
    return entry


async def undo(invocation: Invocation, stamp: str | None = None) -> Reply:
    request = invocation.request
    async with invocation.writing() as sql:
        channel, ctx = invocation.snapshot.channel, invocation.resolution().ctx
        entry = await _target(sql, channel, ctx, stamp)
        restored = [Record(*record) for record in json.loads(entry.before or "")]
        await records.save(sql, channel, restored)
        await journal.mark_undone(sql, channel, entry.stamp)
        invocation.snapshot = await records.load(sql, channel, invocation.snapshot.server)
        ctx, reply = await invocation.resolve(
            sql, lambda resolution: _told(resolution.ctx, entry, restored, request.terminal)
        )
        reply.status = "stale" if ctx.board.fight or invocation.snapshot.status else None
        # Whoever the undone entry named, this one names too.
        request.names = dict.fromkeys([entry.actor, *entry.owners.split()], "")
        await invocation.record(sql, ctx, reply, line="/undo")
    return reply


def _told(
    ctx: Context, entry: journal.Entry, restored: list[Record], data: bool
) -> tuple[Context, Reply]:
    own = entry.private_to in (None, ctx.caller.user)
    title = TOLD.validate_json(entry.reply).title if own else "a private result"
    reply = Reply(f"Undone: {title}", private=entry.private_to is not None)
    reply.lines.append(Line(f"{entry.actor_name}: {entry.command if own else 'private'}", "quiet"))
    found = (ctx.sheet(int(record.key)) for record in restored if record.kind == "sheet")
    back = [sheet for sheet in found if sheet]
    reply.lines += [Line("as before", lead=sheet.name) for sheet in back]
    for record in restored:
        question = ctx.scene.questions.get(record.key) if record.kind == "question" else None
        if question and (reply.private or not question.private_to):
            reply.lines.append(Line(f"❓ {question.prompt}", "plain"))
            reply.buttons += buttons.for_question(ctx, question)
    if ctx.board.fight and any(record.kind == "board" for record in restored):
        acting = ctx.sheet(ctx.board.fight.acting)
        reply.context = f"Round {ctx.board.shown()}" + (
            f" · {acting.name}'s turn" if acting else ""
        )
        reply.buttons.append(buttons.next_turn(ctx.board.turn))
    reply.characters = {sheet.name: sheets.as_json(ctx, sheet) for sheet in back} if data else {}
    return ctx, reply
