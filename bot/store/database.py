"""One connection, one lock, and one transaction at a time."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import aiosqlite

from bot.errors import Refusal
from bot.store import files

log = logging.getLogger(__name__)

BUSY_SECONDS = 1.0
RESTARTING = "The bot is restarting, and nothing was changed. Try again shortly."
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "The database is locked by another program. Try again in a moment",
    sqlite3.SQLITE_FULL: "The bot's disk is full. Ask its host to free some space",
    sqlite3.SQLITE_IOERR: "The bot's disk is full or failing. Ask its host to check it",
    sqlite3.SQLITE_READONLY: "The database is read-only. Ask the bot's host to check permissions",
    sqlite3.SQLITE_CANTOPEN: "The database cannot be opened. Ask the bot's host to check the file",
    sqlite3.SQLITE_CORRUPT: "The database is damaged. Ask the bot's host to restore a backup",
    sqlite3.SQLITE_NOTADB: "The database is damaged. Ask the bot's host to restore a backup",
}


class Sql:
    """Each call is one trip to the connection's thread, which is most of what a command costs."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, *parameters: object) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        await self._connection.executemany(sql, rows)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: aiosqlite.Connection | None = None
        self._lock = asyncio.Lock()
        self._closed = True

    async def open(self) -> None:
        await asyncio.to_thread(files.prepare, self.path)
        self._closed = False

    async def close(self) -> None:
        async with self._lock:
            self._closed = True
            await self._disconnect()

    async def _connect(self) -> aiosqlite.Connection:
        if self._connection is None:
            self._connection = await aiosqlite.connect(
                files.uri(self.path, "rw"), uri=True, isolation_level=None, timeout=BUSY_SECONDS
            )
            await self._connection.execute_fetchall("PRAGMA synchronous = FULL")
            await self._connection.execute_fetchall("PRAGMA secure_delete = ON")
        return self._connection

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(sqlite3.Error):
                await connection.close()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Sql]:
        async with self._lock:
            if self._closed:  # Connecting again would leave a thread that keeps the process alive.
                raise Refusal(RESTARTING)
            try:
                yield Sql(self._connection or await self._connect())
            except sqlite3.Error as error:
                trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
                if trouble is None:
                    raise
                log.error("Database trouble: %s", error)
                # A fresh connection sees mended permissions, so no restart is needed.
                await self._disconnect()
                raise Refusal(f"{trouble}. Nothing was changed.") from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Sql]:
        async with self.reading() as sql:
            try:
                await sql.run("BEGIN IMMEDIATE")
                yield sql
                await sql.run("COMMIT")
            except BaseException:
                with suppress(sqlite3.Error):  # SQLite may have rolled back already.
                    await sql.run("ROLLBACK")
                raise

    async def checkpoint(self) -> None:
        """Empty the write-ahead log, which still holds the old pages of whatever was erased."""
        with suppress(Refusal):
            async with self.reading() as sql:
                await sql.run("PRAGMA wal_checkpoint(TRUNCATE)")

    async def scan(self, sql: str, *parameters: object) -> list[Any]:
        """A long read, on a connection of its own so that no command waits for it."""

        def read() -> list[Any]:
            with files.connect(self.path, "ro") as db:
                return db.execute(sql, parameters).fetchall()

        return await asyncio.to_thread(read)
