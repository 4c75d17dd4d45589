"""Reads all that a command could need, in one trip, before any rule runs."""

import asyncio
import re
from collections.abc import Callable
from functools import partial

from bot import library, limits
from bot.cache import Cache
from bot.engine.sheets.questions import Call
from bot.engine.tables.house import House
from bot.store import house, journal, records
from bot.store.database import Database, Sql
from bot.store.records import Snapshot

# A stored press, in a question or an offer: asking for a die, or for consent, keeps one.
_PRESSES = re.compile(r'"command":"press","options":\{"key":"([^"]+)"')
_AGAIN = re.compile(r'"replay"|"command":"fate"')
_LONGEST_CHAIN = 4
_LATEST = 10


def _reach(sql: Sql, snapshot: Snapshot, key: str) -> None:
    """Load the offers behind a button, and behind any press that it would repeat."""
    waiting = {each.key: each.data for each in snapshot.records if each.kind == "question"}
    keys = [key]
    for _ in range(_LONGEST_CHAIN):
        found = []
        for key in keys:
            stamp = key.partition(".")[0]
            if key in waiting:
                found += _PRESSES.findall(waiting[key] or "")
            elif stamp not in snapshot.offers:
                snapshot.offers[stamp] = journal.offers(sql, snapshot.channel, stamp) or "[]"
                snapshot.answered |= journal.answers(sql, snapshot.channel, stamp)
                found += _PRESSES.findall(snapshot.offers[stamp])
        keys = list(dict.fromkeys(found))


def whole(sql: Sql, channel: str, server: str, *, stamp: str, call: Call) -> Snapshot:
    snapshot = records.load(sql, channel, server, stamp)
    if call.command == "press":
        _reach(sql, snapshot, str(call.options["key"]))
    if call.command == "fate" or any(_AGAIN.search(each) for each in snapshot.offers.values()):
        _second_chances(sql, snapshot)
    return snapshot


def _second_chances(sql: Sql, snapshot: Snapshot) -> None:
    """The latest commands, as far back as the first that changed anything."""
    for step in journal.undoable(sql, snapshot.channel)[:_LATEST]:
        entry = journal.find(sql, snapshot.channel, step.stamp)
        if entry and entry.before and '"replay"' in (entry.offers or ""):
            snapshot.before[step.stamp] = entry.before
            _reach(sql, snapshot, step.stamp)
        if step.changed:
            return


class Loader:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._houses: Cache[House] = Cache(3 * limits.HOUSE_BYTES)

    async def load(self, read: Callable[[Sql], Snapshot]) -> Snapshot:
        snapshot = await self._database.read(read)
        if snapshot.house_key is None:
            return snapshot
        if (cached := self._houses.get(snapshot.house_key)) is None:
            snapshot = await self._database.read(partial(self._with_house, read))
            size = sum(200 + len(each.body or "") for each in snapshot.house.all)
            self._houses.put(snapshot.house_key, snapshot.house, size)
        else:
            snapshot.house = cached
        await _prepare(snapshot.house)
        return snapshot

    def _with_house(self, read: Callable[[Sql], Snapshot], sql: Sql) -> Snapshot:
        snapshot = read(sql)
        fetch = partial(house.body_of, self._database.path, snapshot.server)
        snapshot.house = House(house.seen_from(sql, snapshot.server, snapshot.channel), fetch)
        return snapshot


async def _prepare(own: House) -> None:
    """Rules files serve every command, so they are parsed now, giving way between each."""
    catalogue = library.catalogue(own)
    for name, rules in catalogue.rules.items():
        if unready := own.unready(name):
            for each in unready:
                catalogue.document(each)
                await asyncio.sleep(0)
            catalogue.rules_of(rules.system)
