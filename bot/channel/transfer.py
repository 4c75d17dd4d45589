"""Moving a channel in and out, and erasing."""

import asyncio
import gzip

from bot.channel import archive
from bot.channel.service import Invocation
from bot.engine import roster
from bot.engine.context import Context
from bot.engine.questions import Caller
from bot.engine.scene import SceneHazard
from bot.engine.sheet import Effect
from bot.errors import Refusal
from bot.store import house, journal, records
from bot.store.database import Sql
from bot.store.journal import Entry
from bot.text import counted, listed
from bot.ui.reply import Line, Reply


async def fitted(invocation: Invocation, name: str, data: bytes) -> tuple[str, bytes]:
    """A file, compressed if it must be to go as an attachment."""
    if len(data) > invocation.request.upload_limit:
        name, data = f"{name}.gz", await asyncio.to_thread(gzip.compress, data)
    if len(data) > invocation.request.upload_limit:
        raise Refusal("That file is too large to attach here. Ask the bot's host for a backup.")
    return name, data


def _game_master(ctx: Context, doing: str) -> Caller:
    ctx.must_be_gm(doing)
    return ctx.caller


async def export(invocation: Invocation) -> Reply:
    caller = await invocation.look(lambda ctx: _game_master(ctx, "export the channel"))
    await invocation.request.defer()
    snapshot, scan = invocation.snapshot, invocation.channels.database.scan
    entries = [Entry(*row) for row in await scan(*journal.visible(snapshot.channel, caller.user))]
    tables = [body for (body,) in await scan(*house.bodies(snapshot.server))]
    data = await invocation.work(archive.pack, caller.user, snapshot.records, entries, tables)
    text = "Sheets, fight, settings, open questions, log and house tables. /data import reads it."
    file = await fitted(invocation, "fumbler-channel.json", data)
    return Reply("This channel, whole", [Line(text, "plain")], file=file)


def _may_import(ctx: Context, replace: bool) -> Caller:
    ctx.must_be_gm("import a channel")
    if len(ctx.scene.sheets) and not replace:
        raise Refusal(
            f"This channel has {counted(len(ctx.scene.sheets), 'character')}, and an import "
            "replaces everything. Keep a copy with /data export, then add replace:true."
        )
    return ctx.caller


async def import_(invocation: Invocation, replace: bool) -> Reply:
    request = invocation.request
    caller = await invocation.look(lambda ctx: _may_import(ctx, replace))
    assert request.upload
    archive.check_size(request.upload.size)
    await request.defer()
    data = await request.upload.read()
    unpacked = await invocation.work(archive.unpack, data, caller, request.stamp, request.manager)
    async with invocation.writing() as sql:
        snapshot = invocation.snapshot
        _may_import(invocation.resolution().ctx, replace)
        await records.empty_channel(sql, snapshot.channel)
        await records.save(sql, snapshot.channel, unpacked.records)
        await journal.append_all(sql, snapshot.channel, unpacked.entries)
        added, kept = [], []
        for name, replaces, body in unpacked.tables:
            if name not in snapshot.house:
                await house.save(sql, snapshot.server, name, replaces, body)
                added.append(name)
            elif snapshot.house[name][1] != house.digest(body):
                kept.append(name)
        count = sum(record.kind == "sheet" for record in unpacked.records)
        lines = [Line(f"{counted(count, 'character')}; log entries: {len(unpacked.entries):,}")]
        lines += [Line(f"House tables added to the server: {listed(added)}")] if added else []
        lines += [Line(f"The server keeps its own version of: {listed(kept)}")] if kept else []
        reply = Reply("Channel imported", lines, status="stale")
        invocation.snapshot = await records.load(sql, snapshot.channel, snapshot.server)
        ctx = invocation.resolution().ctx
        await invocation.record(sql, ctx, reply)
    return reply


async def erase_channel(invocation: Invocation) -> Reply:
    async with invocation.writing() as sql:
        invocation.resolution().ctx.must_be_gm("erase the channel")
        await records.erase_channel(sql, invocation.snapshot.channel)
    await invocation.channels.database.checkpoint()
    return Reply("Erased", [Line("This channel's sheets, settings and log are gone.", "plain")])


def _forget(ctx: Context, user: str) -> None:
    roster.remove(ctx, [sheet for sheet in ctx.scene.sheets if sheet.owner == user])
    for question in ctx.scene.questions:
        if user in (question.owner, question.private_to, question.caller and question.caller.user):
            ctx.scene.questions.remove(question.key)
    ctx.board.active.pop(user, None)
    ctx.board.game_masters.pop(user, None)
    # What their private rolls did to others stays, for game masters alone.
    left: list[SceneHazard | Effect] = [
        *ctx.board.hazards,
        *(e for sheet in ctx.scene.sheets for e in sheet.effects),
    ]
    for each in left:
        each.private_to = "erased" if each.private_to == user else each.private_to


async def _erase_user_here(invocation: Invocation, sql: Sql) -> None:
    ctx, channel, user = (
        invocation.resolution().ctx,
        invocation.snapshot.channel,
        invocation.request.user,
    )
    _forget(ctx, user)
    await records.save(sql, channel, [after for _, after in ctx.scene.changes()])
    await journal.erase_user(sql, channel, user)
    await records.touch(sql, channel)
    await house.drop_drafts(sql, user)


async def erase_user(invocation: Invocation, *, everywhere: bool) -> Reply:
    database = invocation.channels.database
    await invocation.request.defer()
    elsewhere = (
        await database.scan(*journal.channels_of(invocation.request.user)) if everywhere else []
    )
    async with invocation.writing() as sql:
        await _erase_user_here(invocation, sql)
        for channel, server in elsewhere:
            invocation.snapshot = await records.load(sql, channel, server)
            await _erase_user_here(invocation, sql)
    await database.checkpoint()
    where = "every channel" if everywhere else "this channel"
    text = f"Your characters, and the log entries that involve you, are gone from {where}."
    return Reply("Erased", [Line(text, "plain")], status="stale")
