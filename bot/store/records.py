"""Loading and saving a channel's records."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.engine.scene import Record
from bot.store.database import Sql

_LOAD = """
SELECT kind, key, name, data, 0 FROM records WHERE channel = ?1
UNION ALL SELECT 'house', name, replaces, digest, id FROM house_tables WHERE server = ?2
UNION ALL SELECT 'channel', status_channel, status_message, '', managed FROM channels WHERE id = ?1
UNION ALL SELECT 'handled', '', '', '', 0 FROM journal WHERE stamp = ?3 AND channel = ?1
"""


@dataclass(frozen=True)
class Place:
    """Where a command was typed. `parent` is set for a thread that may share its sheets."""

    channel: str
    server: str
    parent: str | None = None


@dataclass
class Snapshot:
    channel: str
    server: str
    records: list[Record] = field(default_factory=list)
    # Each house table's name, oldest first, with what it replaces and its digest.
    house: dict[str, tuple[str | None, str]] = field(default_factory=dict)
    known: bool = False
    managed: bool = False
    status: tuple[str, str] | None = None
    handled: bool = False


async def load(sql: Sql, channel: str, server: str, stamp: str = "") -> Snapshot:
    snapshot, house = Snapshot(channel, server), []
    for kind, key, name, data, number in await sql.run(_LOAD, channel, server, stamp):
        if kind == "house":
            house.append((number, key, name, data))
        elif kind == "channel":
            snapshot.known, snapshot.managed = True, bool(number)
            snapshot.status = (key, name) if name else None
        elif kind == "handled":
            snapshot.handled = True
        else:
            snapshot.records.append(Record(kind, key, name, data))
    snapshot.house = {name: (replaces, digest) for _, name, replaces, digest in sorted(house)}
    return snapshot


async def load_place(sql: Sql, place: Place, stamp: str = "") -> Snapshot:
    """A thread gets its parent's records, unless the parent says that it keeps its own."""
    if place.parent:
        parent = await load(sql, place.parent, place.server, stamp)
        stored = next((each.data for each in parent.records if each.kind == "board"), None)
        threads = json.loads(stored or "{}").get("threads", {})
        if threads.get(place.channel, threads.get("all")) != "own":
            return parent
    return await load(sql, place.channel, place.server, stamp)


async def register(sql: Sql, snapshot: Snapshot, *, manager: bool) -> None:
    if not snapshot.known or (manager and not snapshot.managed):
        await sql.run(
            "INSERT INTO channels (id, server, managed, touched) VALUES (?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET managed = excluded.managed",
            snapshot.channel,
            snapshot.server,
            manager,
            int(time.time()),
        )


async def touch(sql: Sql, channel: str) -> None:
    await sql.run("UPDATE channels SET touched = ? WHERE id = ?", int(time.time()), channel)


async def save(sql: Sql, channel: str, records: Sequence[Record]) -> None:
    if kept := [(channel, *record) for record in records if record.data is not None]:
        await sql.many(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET name = excluded.name, data = excluded.data",
            kept,
        )
    if gone := [(channel, record.kind, record.key) for record in records if record.data is None]:
        await sql.many("DELETE FROM records WHERE channel = ? AND kind = ? AND key = ?", gone)


async def keep_status(sql: Sql, channel: str, status: tuple[str, str] | None) -> None:
    where, message = status or (None, None)
    await sql.run(
        "UPDATE channels SET status_channel = ?, status_message = ? WHERE id = ?",
        where,
        message,
        channel,
    )


async def empty_channel(sql: Sql, channel: str) -> None:
    await sql.run("DELETE FROM records WHERE channel = ?", channel)
    await sql.run("DELETE FROM journal WHERE channel = ?", channel)


async def erase_channel(sql: Sql, channel: str) -> None:
    await empty_channel(sql, channel)
    await sql.run("DELETE FROM channels WHERE id = ?", channel)
