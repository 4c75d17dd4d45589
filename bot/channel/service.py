"""The one way into a channel, for Discord and the terminal alike."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json

from bot import library, worker
from bot.channel.request import Handler, Request, as_typed
from bot.channel.resolution import Closed, Fetched, Handoff, Resolution
from bot.dice.source import Chance, Remembered, fair
from bot.engine.catalogue import NotLoaded
from bot.engine.context import Context
from bot.engine.questions import Call, Question
from bot.engine.scene import Record, Scene
from bot.errors import Refusal
from bot.store import house, journal, records
from bot.store.database import Database, Sql
from bot.store.records import Place, Snapshot
from bot.ui import buttons, sheets
from bot.ui.reply import Reply, refusal

log = logging.getLogger(__name__)
T = TypeVar("T")

OFFERS = TypeAdapter(list[Question])
_MOST_JOBS_WAITING = 8
_FAULT = (
    "Something went wrong in the bot, and nothing was changed. Try again; if it keeps "
    "happening, tell the bot's host, whose log has the details."
)


class Channels:
    def __init__(
        self, database: Database, handlers: Mapping[str, Handler], chance: Chance | None = None
    ) -> None:
        library.catalogue()  # A fault in a built-in table stops the start, not a command.
        self.database, self.handlers, self.chance = database, handlers, chance or fair()
        self.worker = asyncio.Semaphore(1)
        self.jobs = 0

    async def run(self, request: Request, call: Call) -> Reply:
        """Always an answer. What it shows is on disk."""
        try:
            return await Invocation(self, request, call).run()
        except Refusal as refused:
            reply = refusal(str(refused))
            reply.closed = isinstance(refused, Closed)
            return reply
        except Exception:
            log.exception("/%s failed", call.command)
            return refusal(_FAULT)

    async def look(self, request: Request, view: Callable[[Context], T]) -> T:
        """Read the channel as this user, changing nothing."""
        return await Invocation(self, request, Call(command="")).look(view)


@dataclass
class Invocation:
    """One command on its way. Coroutine handlers get this to reach the database and the worker."""

    channels: Channels
    request: Request
    call: Call
    fetched: Fetched = field(default_factory=Fetched)
    snapshot: Snapshot = field(init=False)

    async def run(self) -> Reply:
        handler = self.channels.handlers.get(self.call.command)
        if handler and handler.on_parent and (parent := self.request.place.parent):
            thread = {"thread": self.request.place.channel}
            self.call = self.call.model_copy(update={"options": self.call.options | thread})
            self.request = replace(self.request, place=Place(parent, self.request.place.server))
        if handler and handler.waits:
            reply: Reply = await handler(self, self.call)
            reply.private = reply.private or handler.private or self.call.private
            reply.channel = self.snapshot.channel
            reply.round = Scene(self.snapshot.records).board.shown()
            return reply
        try:
            return await (self._read() if handler and handler.reads else self._write())
        except Handoff as handoff:
            return await Invocation(self.channels, self.request, handoff.call).run()

    def resolution(self, chance: Chance | None = None) -> Resolution:
        channels = self.channels
        return Resolution(
            channels.handlers, self.request, self.snapshot, self.fetched, chance or channels.chance
        )

    async def _fetch(self, sql: Sql, missing: NotLoaded) -> None:
        channel, key = self.snapshot.channel, missing.key
        if missing.kind == "table":
            body = await house.body_of(sql, self.snapshot.server, key)
            self.fetched.tables[key] = house.parsed(body)
        elif missing.kind == "answer":
            self.fetched.answered[key] = await journal.is_answered(sql, channel, key)
        else:
            entry = await journal.find(sql, channel, key.partition(".")[0])
            offers = (
                OFFERS.validate_json(entry.offers)
                if entry and entry.offers and not entry.undone
                else []
            )
            self.fetched.offers[key] = next((offer for offer in offers if offer.key == key), None)

    async def resolve(self, sql: Sql, use: Callable[[Resolution], T]) -> T:
        """Run pure code, fetching whatever it turns out to need, with the same dice each time."""
        chance = Remembered(self.channels.chance)
        while True:
            try:
                return use(self.resolution(chance))
            except NotLoaded as missing:
                await self._fetch(sql, missing)
                chance.rewind()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Sql]:
        async with self.channels.database.reading() as sql:
            self.snapshot = await records.load_place(sql, self.request.place)
            yield sql

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Sql]:
        async with self.channels.database.transaction() as sql:
            self.snapshot = await records.load_place(sql, self.request.place, self.request.stamp)
            if self.snapshot.handled:
                raise Refusal("That command has been handled already. Its result is in /log show.")
            yield sql

    async def look(self, view: Callable[[Context], T]) -> T:
        async with self.reading() as sql:
            return await self.resolve(sql, lambda resolution: view(resolution.ctx))

    def _answer(
        self, resolution: Resolution
    ) -> tuple[Resolution, Reply, list[tuple[Record, Record]]]:
        reply, ctx = resolution.run(self.call), resolution.ctx
        changes = ctx.scene.changes()
        reply.private = reply.private or resolution.private
        reply.rolls, reply.round = ctx.dice.rolls, ctx.board.shown()
        reply.channel = self.snapshot.channel
        if changes:
            reply.buttons.append(buttons.undo(self.request.stamp))
            if ctx.board.fight or self.snapshot.status:
                reply.status = reply.status or "stale"
        if self.request.terminal:
            changed = [ctx.sheet(int(after.key)) for _, after in changes if after.kind == "sheet"]
            named = [who for event in ctx.events if (who := getattr(event, "who", None))]
            shown = {sheet.id: sheet for sheet in [*changed, *ctx.shown, *named] if sheet}
            reply.characters = {
                s.name: sheets.as_json(ctx, s) for s in shown.values() if ctx.sheet(s.id)
            }
        return resolution, reply, changes

    async def _read(self) -> Reply:
        async with self.reading() as sql:
            resolution, reply, _ = await self.resolve(sql, self._answer)
        return self.shown(resolution.ctx, reply)

    async def _write(self) -> Reply:
        async with self.writing() as sql:
            resolution, reply, changes = await self.resolve(sql, self._answer)
            ctx, before = resolution.ctx, None
            if changes or reply.rolls or reply.rows:
                before = to_json([old for old, _ in changes]).decode()
            if before or ctx.offers or resolution.answers:
                await records.save(sql, self.snapshot.channel, [new for _, new in changes])
                await self.record(
                    sql, ctx, reply, before=before, answers=resolution.answers, line=resolution.line
                )
        return self.shown(ctx, reply)

    async def record(
        self,
        sql: Sql,
        ctx: Context,
        reply: Reply,
        *,
        before: str | None = None,
        answers: str | None = None,
        line: str = "",
    ) -> None:
        """Write this command's one journal entry."""
        request, line = self.request, line or as_typed(self.call)
        owners = {sheet.owner for sheet in ctx.scene.sheets.used.values() if sheet.owner}
        entry = journal.Entry(
            stamp=request.stamp,
            at=int(time.time()),
            actor=request.user,
            actor_name=request.name,
            owners=f" {' '.join(owners.union(request.names, [ctx.caller.user]))} ",
            private_to=request.user if reply.private else None,
            round=ctx.board.shown(),
            undone=False,
            answers=answers,
            command=_command_in(line),
            line=line,
            reply=reply.stored(),
            offers=OFFERS.dump_json(ctx.offers, exclude_defaults=True).decode()
            if ctx.offers
            else None,
            before=before,
        )
        await records.register(sql, self.snapshot, manager=request.manager)
        await journal.append(sql, self.snapshot.channel, entry)

    def shown(self, ctx: Context, reply: Reply) -> Reply:
        """The reply as its readers may see it."""
        user = self.request.user
        gm = self.request.manager or user in ctx.board.game_masters
        if self.request.terminal or reply.private:
            return reply.seen_by(ctx.private_to or user, gm=gm)
        public = reply.seen_by(None, gm=False)
        if lines := [line for line in reply.lines if line.only and (gm or line.only == user)]:
            own = [b for b in reply.buttons if b.only and (gm or b.only == user)]
            public.aside = Reply("For your eyes only", lines, buttons=own, private=True).seen_by(
                user, gm=gm
            )
        return public

    async def work(self, job: Callable[..., T], *arguments: object) -> T:
        """Run `job(book, *arguments)` in the worker process. Call `look` first."""
        channels = self.channels
        if channels.jobs >= _MOST_JOBS_WAITING:
            raise Refusal("The bot is busy with other odds and imports. Try again in a minute.")
        channels.jobs += 1
        try:
            await self.request.defer()
            async with channels.worker:
                return await self._until_loaded(job, arguments)
        finally:
            channels.jobs -= 1

    async def _until_loaded(self, job: Callable[..., T], arguments: tuple[object, ...]) -> T:
        catalogue = self.resolution().ctx.catalogue
        while True:
            try:
                result: T = await asyncio.to_thread(worker.run, job, catalogue, *arguments)
            except NotLoaded as missing:
                async with self.channels.database.reading() as sql:
                    await self._fetch(sql, missing)
            else:
                return result


def _command_in(line: str) -> str:
    """The line without its options, which may hold an NPC's scores."""
    if not line.startswith("/"):
        return "pressed a button"
    return line.partition(":")[0].rpartition(" ")[0] if ":" in line else line
