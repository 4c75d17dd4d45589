"""Reads all that a command could need, in one trip to the database, before any rule runs."""

import asyncio
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from cachetools import LRUCache
from pydantic_core import from_json

from bot.channel import upgrades
from bot.channel.offers import NO_OFFERS, SECOND_CHANCE_SUFFIX, stamp_in
from bot.common import limits
from bot.engine.sheets.questions import PRESS, Call
from bot.engine.tables.house import House
from bot.games import built_in
from bot.store import house, journal, records
from bot.store.database import Database, Sql
from bot.store.records import Snapshot

# A stored model as plain JSON. Checking it is left to the rules, which have a budget for that.
Fields = dict[str, Any]

# How many times one button is followed to another.
_LONGEST_CHAIN = 8
# This command spends a point, perhaps on an earlier roll.
_FATE = "fate"

_HOUSE_CACHE_BYTES = 3 * limits.HOUSE_BYTES
# About what a house document takes up in memory, apart from its text.
_DOCUMENT_OVERHEAD_BYTES = 200


def read_for_call(sql: Sql, channel: str, server: str, *, stamp: str, call: Call) -> Snapshot:
    """Read a channel's records, and whatever this call could need from its journal."""
    snapshot = records.load(sql, channel, server, stamp)
    trail = _ButtonTrail(sql, snapshot)
    if call.command == PRESS:
        trail.follow([str(call.options["key"])])
    may_spend_a_point = call.command == _FATE or _FATE in trail.commands
    if may_spend_a_point or snapshot.replays:
        snapshot.recent = journal.recent(sql, channel, limits.SECOND_CHANCE_COMMANDS)
    if may_spend_a_point:
        trail.follow([entry.stamp for entry in snapshot.recent if entry.replay])
    upgrades.upgrade_second_chances(snapshot)
    return snapshot


class _ButtonTrail:
    """Loads into a snapshot the offers that a button could lead to.

    One button can lead to another: a request for a die or for consent stores the call that waits,
    and that call may itself be a press.
    """

    def __init__(self, sql: Sql, snapshot: Snapshot) -> None:
        self._sql = sql
        self._snapshot = snapshot
        # The commands that the buttons met so far would run.
        self.commands: set[str] = set()

    def follow(self, keys: list[str]) -> None:
        """Load the offers behind these keys or stamps, and behind whatever they lead to."""
        snapshot = self._snapshot
        questions = {
            record.key: record.data for record in snapshot.records if record.kind == "question"
        }
        for _ in range(_LONGEST_CHAIN):
            next_keys = []
            for key in keys:
                if key in questions:
                    next_keys += self._follow_answers(from_json(questions[key] or "{}"))
                elif stamp_in(key) not in snapshot.offers:
                    next_keys += self._load_offers(stamp_in(key))
            keys = list(dict.fromkeys(next_keys))

    def _load_offers(self, stamp: str) -> list[str]:
        """Load one command's offers, and return the keys and stamps of whatever they lead to."""
        snapshot = self._snapshot
        offers, replay = journal.offers(self._sql, snapshot.channel, stamp)
        snapshot.offers[stamp] = offers or NO_OFFERS
        snapshot.answered |= journal.answers(self._sql, snapshot.channel, stamp)
        linked = []
        for offer in from_json(snapshot.offers[stamp]):
            linked += self._follow_answers(offer)
        if replay:
            snapshot.replays[stamp] = replay
            linked += _linked_from_replay(from_json(replay))
        if changed_by := snapshot.answered.get(stamp + SECOND_CHANCE_SUFFIX):
            linked.append(changed_by)
        return linked

    def _follow_answers(self, question: Fields) -> list[str]:
        """Note the commands that a question's answers run, and return the keys that they press."""
        calls = [answer["call"] for answer in question.get("answers", ()) if answer.get("call")]
        self.commands.update(call["command"] for call in calls)
        return _keys_pressed_by(calls)


def _linked_from_replay(replay: Fields) -> list[str]:
    """Return the key that a replay presses, those of its open buttons, and its first stamp."""
    linked = [*_keys_pressed_by([replay["call"]]), *replay.get("parts", ())]
    if "of" in replay:
        linked.append(replay["of"])
    return linked


def _keys_pressed_by(calls: list[Fields]) -> list[str]:
    return [str(call["options"]["key"]) for call in calls if call["command"] == PRESS]


class Loader:
    """Reads snapshots, and gives each its server's house documents, from a cache if it can."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._houses: LRUCache[Hashable, House] = LRUCache(
            _HOUSE_CACHE_BYTES, getsizeof=_size_in_cache
        )

    async def load(self, read: Callable[[Sql], Snapshot]) -> Snapshot:
        snapshot = await self._database.read(read)
        if snapshot.house_key is None:
            return snapshot
        cached = self._houses.get(snapshot.house_key)
        if cached is None:
            # Read the channel again, so that it and its documents are of the same moment.
            snapshot = await self._database.read(partial(self._read_with_house, read))
            if snapshot.house_key is not None:
                self._houses[snapshot.house_key] = snapshot.house
        else:
            snapshot.house = cached
        await _parse_rules_files(snapshot.house)
        return snapshot

    def _read_with_house(self, read: Callable[[Sql], Snapshot], sql: Sql) -> Snapshot:
        snapshot = read(sql)
        documents = house.seen_from(sql, snapshot.server, snapshot.channel)
        fetch_body = partial(house.body_of, self._database.path, snapshot.server)
        snapshot.house = House(documents, fetch_body)
        return snapshot


def _size_in_cache(documents: House) -> int:
    """Return the bytes that these take up, but no more than fit, so that the newest always stay."""
    size = sum(_DOCUMENT_OVERHEAD_BYTES + len(stored.body or "") for stored in documents.all)
    return min(size, _HOUSE_CACHE_BYTES)


async def _parse_rules_files(documents: House) -> None:
    """Parse the rules files, which every command needs, and let other channels run between them."""
    catalogue = built_in.catalogue(documents)
    for name, rules in catalogue.rules.items():
        unparsed = documents.unready(name)
        if not unparsed:
            continue
        for stored in unparsed:
            catalogue.document(stored)
            await asyncio.sleep(0)
        catalogue.rules_of(rules.system)
