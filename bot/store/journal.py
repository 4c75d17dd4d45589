"""The journal: the log, the undo stack, and the offers that results made."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.store.database import Sql

UNCHANGED = "[]"


class Entry(NamedTuple):
    stamp: str
    at: int
    actor: str
    actor_name: str
    owners: str
    private_to: str | None
    round: int
    undone: bool
    answers: str | None
    command: str
    line: str
    reply: str
    offers: str | None = None
    before: str | None = None


class Undoable(NamedTuple):
    stamp: str
    actor: str
    changed: bool


_COLUMNS = ", ".join(Entry._fields)
_TOLD = ", ".join(Entry._fields[:-2])
_APPEND = f"""
INSERT INTO journal (channel, seq, {_COLUMNS})
VALUES (?1, coalesce((SELECT max(seq) FROM journal WHERE channel = ?1), 0) + 1,
        {", ".join(f"?{at}" for at in range(2, len(Entry._fields) + 2))})
"""
_VISIBLE = "channel = ? AND (private_to IS NULL OR private_to = ?)"


async def append(sql: Sql, channel: str, entry: Entry) -> None:
    await sql.run(_APPEND, channel, *entry)


async def append_all(sql: Sql, channel: str, entries: Sequence[Entry]) -> None:
    await sql.many(_APPEND, [(channel, *entry) for entry in entries])


async def find(sql: Sql, channel: str, stamp: str) -> Entry | None:
    rows = await sql.run(
        f"SELECT {_COLUMNS} FROM journal WHERE stamp = ? AND channel = ?", stamp, channel
    )
    return Entry(*rows[0]) if rows else None


async def is_answered(sql: Sql, channel: str, key: str) -> bool:
    query = "SELECT 1 FROM journal WHERE answers = ? AND channel = ? AND NOT undone"
    return bool(await sql.run(query, key, channel))


async def undoable(sql: Sql, channel: str) -> list[Undoable]:
    """Newest first."""
    rows = await sql.run(
        "SELECT stamp, actor, before != ? FROM journal INDEXED BY journal_undoable"
        " WHERE channel = ? AND before IS NOT NULL ORDER BY seq DESC",
        UNCHANGED,
        channel,
    )
    return [Undoable(*row) for row in rows]


async def mark_undone(sql: Sql, channel: str, stamp: str) -> None:
    await sql.run(
        "UPDATE journal SET undone = 1, before = NULL WHERE stamp = ? AND channel = ?",
        stamp,
        channel,
    )


async def bar_undo(sql: Sql, channel: str) -> None:
    await sql.run(
        "UPDATE journal SET before = NULL WHERE channel = ? AND before IS NOT NULL", channel
    )


def visible(channel: str, user: str, limit: int = -1, offset: int = 0) -> tuple[Any, ...]:
    """The query for what this user may read, newest first, with its parameters."""
    query = f"SELECT {_TOLD} FROM journal WHERE {_VISIBLE} ORDER BY seq DESC LIMIT ? OFFSET ?"
    return query, channel, user, limit, offset


async def erase_user(sql: Sql, channel: str, user: str) -> None:
    # An erased answer must not reopen the offer that it took up.
    await sql.run("UPDATE journal SET offers = NULL WHERE channel = ? AND offers NOT NULL", channel)
    await sql.run(
        "DELETE FROM journal WHERE channel = ?1"
        " AND (actor = ?2 OR private_to = ?2 OR instr(owners, ' ' || ?2 || ' '))",
        channel,
        user,
    )
    await bar_undo(sql, channel)


def channels_of(user: str) -> tuple[Any, ...]:
    """The query for every channel that holds something of this user's."""
    query = """
        SELECT id, server FROM channels WHERE id IN (
            SELECT channel FROM journal WHERE actor = ?1 OR instr(owners, ' ' || ?1 || ' ')
            UNION SELECT channel FROM records WHERE instr(data, '"' || ?1 || '"'))
    """
    return query, user
