"""Moving a channel in and out, and erasing."""

import asyncio
import gzip

from bot.channel import archive
from bot.channel.service import Errand
from bot.engine import roster
from bot.engine.play import Play
from bot.engine.questions import Caller
from bot.engine.scene import SceneHazard
from bot.engine.sheet import Effect
from bot.errors import Refusal
from bot.store import house, journal, records
from bot.store.database import Sql
from bot.store.journal import Entry
from bot.text import counted, listed
from bot.ui.reply import Line, Reply


async def fitted(errand: Errand, name: str, data: bytes) -> tuple[str, bytes]:
    """A file, compressed if it must be to go as an attachment."""
    if len(data) > errand.visit.upload_limit:
        name, data = f"{name}.gz", await asyncio.to_thread(gzip.compress, data)
    if len(data) > errand.visit.upload_limit:
        raise Refusal("That file is too large to attach here. Ask the bot's host for a backup.")
    return name, data


def _game_master(play: Play, doing: str) -> Caller:
    play.must_be_gm(doing)
    return play.caller


async def export(errand: Errand) -> Reply:
    caller = await errand.look(lambda play: _game_master(play, "export the channel"))
    await errand.visit.defer()
    snapshot, scan = errand.snapshot, errand.channels.database.scan
    entries = [Entry(*row) for row in await scan(*journal.visible(snapshot.channel, caller.user))]
    tables = [body for (body,) in await scan(*house.bodies(snapshot.server))]
    data = await errand.work(archive.pack, caller.user, snapshot.records, entries, tables)
    text = "Sheets, fight, settings, open questions, log and house tables. /data import reads it."
    file = await fitted(errand, "fumbler-channel.json", data)
    return Reply("This channel, whole", [Line(text, "plain")], file=file)


def _may_import(play: Play, replace: bool) -> Caller:
    play.must_be_gm("import a channel")
    if len(play.scene.sheets) and not replace:
        raise Refusal(
            f"This channel has {counted(len(play.scene.sheets), 'character')}, and an import "
            "replaces everything. Keep a copy with /data export, then add replace:true."
        )
    return play.caller


async def import_(errand: Errand, replace: bool) -> Reply:
    visit = errand.visit
    caller = await errand.look(lambda play: _may_import(play, replace))
    assert visit.upload
    archive.check_size(visit.upload.size)
    await visit.defer()
    data = await visit.upload.read()
    unpacked = await errand.work(archive.unpack, data, caller, visit.stamp, visit.manager)
    async with errand.writing() as sql:
        snapshot = errand.snapshot
        _may_import(errand.attempt().play, replace)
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
        errand.snapshot = await records.load(sql, snapshot.channel, snapshot.server)
        play = errand.attempt().play
        await errand.record(sql, play, reply)
    return reply


async def erase_channel(errand: Errand) -> Reply:
    async with errand.writing() as sql:
        errand.attempt().play.must_be_gm("erase the channel")
        await records.erase_channel(sql, errand.snapshot.channel)
    await errand.channels.database.checkpoint()
    return Reply("Erased", [Line("This channel's sheets, settings and log are gone.", "plain")])


def _forget(play: Play, user: str) -> None:
    roster.remove(play, [sheet for sheet in play.scene.sheets if sheet.owner == user])
    for question in play.scene.questions:
        if user in (question.owner, question.private_to, question.caller and question.caller.user):
            play.scene.questions.remove(question.key)
    play.board.active.pop(user, None)
    play.board.game_masters.pop(user, None)
    # What their private rolls did to others stays, for game masters alone.
    left: list[SceneHazard | Effect] = [
        *play.board.hazards,
        *(e for sheet in play.scene.sheets for e in sheet.effects),
    ]
    for each in left:
        each.private_to = "erased" if each.private_to == user else each.private_to


async def _erase_user_here(errand: Errand, sql: Sql) -> None:
    play, channel, user = errand.attempt().play, errand.snapshot.channel, errand.visit.user
    _forget(play, user)
    await records.save(sql, channel, [after for _, after in play.scene.changes()])
    await journal.erase_user(sql, channel, user)
    await records.touch(sql, channel)
    await house.drop_drafts(sql, user)


async def erase_user(errand: Errand, *, everywhere: bool) -> Reply:
    database = errand.channels.database
    await errand.visit.defer()
    elsewhere = await database.scan(*journal.channels_of(errand.visit.user)) if everywhere else []
    async with errand.writing() as sql:
        await _erase_user_here(errand, sql)
        for channel, server in elsewhere:
            errand.snapshot = await records.load(sql, channel, server)
            await _erase_user_here(errand, sql)
    await database.checkpoint()
    where = "every channel" if everywhere else "this channel"
    text = f"Your characters, and the log entries that involve you, are gone from {where}."
    return Reply("Erased", [Line(text, "plain")], status="stale")
