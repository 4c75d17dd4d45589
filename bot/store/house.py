"""A server's own tables."""

import hashlib
import json
import time
from functools import lru_cache

from bot import library, limits
from bot.engine.tables import Document
from bot.errors import Refusal
from bot.store.database import Sql


def digest(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()[:24]


@lru_cache(maxsize=16)
def parsed(body: str) -> Document:
    return library.parse_document(json.loads(body))


async def body_of(sql: Sql, server: str, name: str) -> str:
    rows = await sql.run(
        "SELECT body FROM house_tables WHERE server = ? AND name = ?", server, name
    )
    if not rows:
        raise Refusal(f"The house table {name} has just been removed. Try again.")
    return str(rows[0][0])


def bodies(server: str) -> tuple[str, str]:
    """The query for all of a server's tables, oldest first."""
    return "SELECT body FROM house_tables WHERE server = ? ORDER BY id", server


async def save(sql: Sql, server: str, name: str, replaces: str | None, body: str) -> None:
    await remove(sql, server, name)
    [(count,)] = await sql.run("SELECT count(*) FROM house_tables WHERE server = ?", server)
    if count >= limits.TABLES:
        raise Refusal(f"A server holds {limits.TABLES} tables. Make room with /table remove.")
    await sql.run(
        "INSERT INTO house_tables (server, name, replaces, digest, body) VALUES (?, ?, ?, ?, ?)",
        server,
        name,
        replaces,
        digest(body),
        body,
    )


async def remove(sql: Sql, server: str, name: str) -> None:
    await sql.run("DELETE FROM house_tables WHERE server = ? AND name = ?", server, name)


async def keep_draft(sql: Sql, server: str, author: str, body: str) -> None:
    await sql.run(
        "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)",
        server,
        author,
        int(time.time()),
        digest(body),
        body,
    )


async def drop_drafts(sql: Sql, author: str) -> None:
    await sql.run("DELETE FROM drafts WHERE author = ?", author)


async def take_draft(sql: Sql, server: str, draft: str) -> str:
    rows = await sql.run(
        "DELETE FROM drafts WHERE server = ? AND digest = ? RETURNING body", server, draft
    )
    if not rows:
        raise Refusal("That import is saved, cancelled or out of date. Use /table import again.")
    return str(rows[0][0])
