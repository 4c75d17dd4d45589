"""The one way into a channel, for Discord and the terminal alike.

A front end gives each command to `Channels.run`, and an `Invocation` takes it through these steps:

1. Take the channel's lock, and load all that the command could need (`loading`).
2. Run the rules on what was loaded, with no I/O (`resolution`).
3. Write what changed in one commit. If another process wrote first, start again on the same dice.
4. Only then return the reply.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.channel import loading, resolution
from bot.channel.inputs import viewed
from bot.channel.outcome import Outcome
from bot.channel.request import Handler, Request
from bot.channel.resources import Resources
from bot.channel.visitor import Visitor
from bot.common.errors import Closed, Refusal
from bot.engine.sheets.questions import Call
from bot.store import journal, records
from bot.store.database import Sql
from bot.store.records import Moved, Place, Snapshot
from bot.ui import buttons
from bot.ui.reply import Reply, refusal

log = logging.getLogger(__name__)

# Something more to write, in the same commit as an outcome.
ExtraWrite = Callable[[Sql], object]

_MOST_TRIES = 8
_FAULT = (
    "Something went wrong in the bot, and nothing was changed. Try again; if it keeps "
    "happening, tell the bot's host, whose log has the details."
)


class Channels(Resources):
    """Runs the commands of every channel. Each front end has one of these."""

    async def run(self, request: Request, call: Call) -> Reply:
        """Run a command and return its reply, even if it fails. What the reply shows is on disk."""
        try:
            if call.demo or call.command == "demo":
                return await self._run_in_demo(request, call)
            return await Invocation(self, request, call).run()
        except Refusal as refused:
            reply = refusal(str(refused))
            reply.closed = isinstance(refused, Closed)
            return reply
        except Exception:
            log.exception("/%s failed", call.command)
            return refusal(_FAULT)

    async def _run_in_demo(self, request: Request, call: Call) -> Reply:
        """Run a command on the demo's own records, where everyone is a game master."""
        in_demo = replace(request, place=request.place.demo(), manager=True, over_server=False)
        try:
            reply = await Invocation(self, in_demo, call).run()
        except Closed as closed:
            # The usual advice is to type a command, which would not reach the demo.
            reason = str(closed).partition(". ")[0].rstrip(".")
            raise Closed(f"{reason}. Use the buttons of the demo's newest message.") from None
        _mark_as_demo(reply)
        return reply


def _mark_as_demo(reply: Reply) -> None:
    """Label a reply as the demo's, lead its buttons back there, and let it disturb nobody."""
    reply.context = f"Demo · {reply.context}" if reply.context else "Demo"
    reply.status = None
    reply.mention = None
    reply.answerers = {}
    reply.aside = None
    for button in reply.with_ids():
        button.id = buttons.DEMO + button.id


@dataclass
class Invocation(Visitor):
    """One command on its way. A handler that is a coroutine gets this, to reach the database."""

    call: Call

    async def run(self) -> Reply:
        """Run the command, and start again whenever another process has written first."""
        # A press has no handler of its own.
        handler = self.channels.handlers().get(self.call.command)
        if handler and handler.on_parent:
            self._move_to_parent()
        for _ in range(_MOST_TRIES):
            try:
                if handler and handler.waits:
                    reply = await self._run_coroutine(handler)
                else:
                    reply = await self._run_rules()
            except Moved:
                continue
            reply.channel = self.snapshot.channel
            return reply
        raise Refusal(
            "Another program keeps changing this channel. Nothing was changed; try again."
        )

    def _move_to_parent(self) -> None:
        """Aim a command that was typed in a thread at its parent, with the thread as an option."""
        place = self.request.place
        if place.parent:
            self.call = self.call.but(options=self.call.options | {"thread": place.channel})
            self.request = replace(self.request, place=Place(place.parent, place.server))

    async def _run_coroutine(self, handler: Handler) -> Reply:
        """Run a handler that loads and commits for itself."""
        reply: Reply = await handler(self, self.call)
        if handler.private or self.call.private:
            reply.private = True
        return reply

    async def _run_rules(self) -> Reply:
        """Load, resolve and commit an ordinary command or a button."""
        async with self.locked():
            self.must_be_new()
            result = await self.compute(resolution.resolve, self.call)
            if isinstance(result, Outcome):
                reply = await self.commit(result)
        if isinstance(result, Call):
            # The button stands for a coroutine, which will take the lock itself.
            self.call = result
            return await self.run()
        if reply.job:
            return await self._finish_in_worker(reply)
        return reply

    async def _finish_in_worker(self, placeholder: Reply) -> Reply:
        """Run the slow job that makes the real reply, while the channel goes on without it."""
        async with self.worker() as job:
            reply: Reply = await job(viewed, placeholder.job)
        reply.private = placeholder.private
        reply.round = placeholder.round
        return reply

    def _read(self, sql: Sql, channel: str) -> Snapshot:
        server = self.request.place.server
        return loading.read_for_call(sql, channel, server, stamp=self.request.stamp, call=self.call)

    def must_be_new(self) -> None:
        """Refuse a command that is in the journal already, as when Discord delivers it twice."""
        if self.snapshot.handled:
            raise Refusal("That command has been handled already. Its result is in /log show.")

    async def commit(self, outcome: Outcome, first: ExtraWrite | None = None) -> Reply:
        """Write whatever `first` writes and then the outcome, in one commit, and return the reply.

        It raises `Moved` if the channel has changed since it was loaded.
        """
        has_writes = outcome.entry or outcome.records or first
        if has_writes:
            self.must_be_new()
            await self.database.write(partial(self._write, outcome, first))
        return outcome.reply

    def _write(self, outcome: Outcome, first: ExtraWrite | None, sql: Sql) -> None:
        snapshot = self.snapshot
        records.check_unmoved(sql, snapshot)
        if first:
            first(sql)
        records.save(sql, snapshot.channel, outcome.records)
        if outcome.entry:
            records.register(sql, snapshot, manager=self.request.manager)
            journal.append(sql, snapshot.channel, outcome.entry)
