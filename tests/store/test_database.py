"""The writer's shared commits."""

import asyncio
import sqlite3
import time
from contextlib import closing

import pytest

from bot.errors import Refusal
from bot.store.database import Database


@pytest.fixture
async def database(tmp_path):
    opened = Database(tmp_path / "f.db")
    await opened.open()
    yield opened
    await opened.close()


def add(name, then=lambda _sql: None):
    def work(sql):
        sql.execute("INSERT INTO servers (id) VALUES (?)", (name,))
        then(sql)

    return work


async def outcomes(database, *works):
    results = await asyncio.gather(*map(database.write, works), return_exceptions=True)
    saved = [name for (name,) in await database.scan("SELECT id FROM servers ORDER BY id")]
    return [result and type(result) for result in results], saved


async def test_all_that_waits_shares_one_commit(database):
    statements = []
    await database.write(lambda sql: sql.set_trace_callback(statements.append))
    statements.clear()
    _, saved = await outcomes(database, *map(add, "abcdef"))
    assert saved == list("abcdef")
    assert statements.count("COMMIT") == 1


async def test_a_failure_half_way_takes_back_only_its_own_writes(database):
    results, saved = await outcomes(database, add("a"), add("b", lambda _: 1 / 0), add("c"))
    assert (results, saved) == ([None, ZeroDivisionError, None], ["a", "c"])


async def test_a_write_that_fills_the_disk_loses_no_other(database):
    await database.write(lambda sql: sql.execute("PRAGMA max_page_count = 60").fetchall())
    results, saved = await outcomes(database, add("a"), add("b" * 1_000_000), add("c"))
    assert (results, saved) == ([None, Refusal, None], ["a", "c"])


async def test_erased_pages_leave_the_log_once_a_reader_lets_go(database):
    def on_disk():
        return b"".join(each.read_bytes() for each in database.path.parent.iterdir())

    await database.write(add("Zebedee"))
    with closing(sqlite3.connect(database.path, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM servers").fetchall()
        await database.write(lambda sql: sql.execute("DELETE FROM servers").rowcount)
        await database.scrub()
        log = database.path.with_name("f.db-wal")
        assert b"Zebedee" in log.read_bytes()
    given_up = time.monotonic() + 30
    while log.stat().st_size and time.monotonic() < given_up:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    assert b"Zebedee" not in on_disk()
