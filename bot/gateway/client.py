"""The bot itself. It receives interactions, runs their commands, and sends the replies."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.channel.request import Request, call_of
from bot.channel.service import Channels
from bot.channel.suggestions import Completer, suggest
from bot.channel.throttle import Throttle
from bot.channel.visitor import Visitor
from bot.cogs import handlers
from bot.cogs.options import matching
from bot.common import limits
from bot.common.errors import Refusal
from bot.common.text import suggestion
from bot.dice import notation
from bot.engine.sheets.questions import Call
from bot.gateway import application, message_commands, selects, threads
from bot.gateway.answering import Answering
from bot.gateway.interactions import (
    check_server_arrived,
    form_upload,
    form_values,
    read_options,
    request_of,
    upload_of,
)
from bot.gateway.status import StatusMessages
from bot.gateway.syncing import add_commands, sync_if_changed
from bot.process import memory
from bot.store import retention
from bot.store.database import RESTARTING, Database
from bot.ui import buttons, forms
from bot.ui.reply import Line, Reply, refusal

log = logging.getLogger(__name__)

# The ids of the forms that run a command. Any other form has the id of the button that opened it.
_IMPORT_FORMS = (
    "form:table import",
    "form:character import",
    "form:bestiary import",
    "form:armoury import",
)
_COMMAND_FORMS = ("form:character set", *_IMPORT_FORMS)
# Discord picks a server's shard by the time in its id, which is above this many bits.
_ID_TIME_SHIFT = 22


class Fumbler(commands.AutoShardedBot):
    def __init__(
        self, database: Path, *, shard_count: int | None = None, shard_ids: list[int] | None = None
    ) -> None:
        # discord.py takes None for these, though its type hints do not.
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            **shards,
        )
        self.database = Database(database)
        self.channels = Channels(self.database, handlers)
        # It has been connected and ready at least once.
        self.has_served = False
        self._status_messages = StatusMessages(self, self.channels)
        self._command_throttle = Throttle()
        self._suggestion_throttle = Throttle(limits.SUGGESTIONS_BURST)
        self._commands_under_way: set[asyncio.Task[Any]] = set()
        self._stopping = False
        self.tree.error(self._on_tree_error)

    # Starting and stopping

    async def setup_hook(self) -> None:
        await self.database.open()
        await add_commands(self)
        _warm_up()
        # Commands are global, so only the process with the first shard syncs them.
        if self._runs_shard(0) and await sync_if_changed(self):
            log.info("The commands had changed, and are synced")

    async def on_ready(self) -> None:
        assert self.application_id
        self.has_served = True
        links = application.install_links(self.application_id, self.tree.allowed_installs)
        print(f"Connected as {self.user}.", *links, sep="\n", flush=True)
        current_servers = {str(guild.id) for guild in self.guilds}
        await retention.reconcile(self.database, current_servers, self._is_our_server, time.time())
        await threads.link_earlier_demos(self, self.database)

    async def close(self) -> None:
        """Finish the commands that are under way, and then disconnect."""
        self._stopping = True
        if unfinished := self._commands_under_way - {asyncio.current_task()}:
            await asyncio.wait(unfinished)
        try:
            await super().close()
        finally:
            await self.database.close()
            self.channels.close()

    # Servers

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.joined(self.database, [str(guild.id)])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await retention.removed(self.database, [str(guild.id)], time.time())

    def _runs_shard(self, shard: int) -> bool:
        return self.shard_ids is None or shard in self.shard_ids

    def _is_our_server(self, server: str) -> bool:
        """Say whether the server belongs to one of this process's shards."""
        if self.shard_ids is None:
            return True
        shard = (int(server) >> _ID_TIME_SHIFT) % (self.shard_count or 1)
        return shard in self.shard_ids

    # Interactions

    async def on_slash(self, interaction: discord.Interaction) -> None:
        """Answer a slash command. Every cog's command hands its interaction to this method."""
        assert interaction.command
        name = interaction.command.qualified_name
        request = request_of(interaction)
        options = read_options(interaction, request)
        private = bool(options.get("private")) or handlers()[name].private
        await self._answer(interaction, request, partial(call_of, name, options), private=private)

    async def on_message_command(
        self, interaction: discord.Interaction, message: discord.Message
    ) -> None:
        """Import the stat block in a message that was right-clicked."""
        assert interaction.command
        posted = message_commands.posted_in(message)
        request = request_of(interaction)
        request.from_message = True
        if posted.file:
            request.upload = upload_of(posted.file)
        read_call = partial(posted.call, interaction.command.name)
        await self._answer(interaction, request, read_call, private=True, remark=posted.left_out())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Answer a button, menu or form. Its id holds all that it needs, so it outlives a restart."""
        if interaction.type is discord.InteractionType.component:
            await self._answer_press(interaction)
        elif interaction.type is discord.InteractionType.modal_submit:
            await self._answer_form(interaction)

    async def suggest(
        self, interaction: discord.Interaction, completer: Completer, typed: str
    ) -> list[str]:
        """Return the values to offer for an option that the user is typing."""
        options = {name: str(value) for name, value in interaction.namespace if value}
        request = request_of(interaction)
        try:
            check_server_arrived(interaction)
            self._suggestion_throttle.admit(request.user)
        except Refusal:
            return []
        candidates = await suggest(Visitor(self.channels, request), completer, options)
        return matching(candidates, typed)

    async def _answer_press(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        button_id = data["custom_id"]
        picked = data.get("values", [])
        typed = ""
        if button_id.startswith(selects.SINGLE_MENU):
            # Picking one choice is the same as pressing a button whose id is the picked value.
            button_id = picked[0]
        else:
            typed = " ".join(picked)
        if form := buttons.prompt_for(button_id):
            await Answering(interaction, private=True).send(Reply("", form=form))
        else:
            read_call = partial(buttons.call, button_id, typed)
            await self._answer(interaction, request_of(interaction), read_call)

    async def _answer_form(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        form_id = data["custom_id"]
        values = dict(form_values(data["components"]))
        request = request_of(interaction)
        request.upload = form_upload(interaction)
        read_call = partial(_call_of_form, form_id, values, has_file=bool(request.upload))
        private = form_id in _IMPORT_FORMS or buttons.is_of_draft(form_id)
        await self._answer(interaction, request, read_call, private=private)

    async def _answer(
        self,
        interaction: discord.Interaction,
        request: Request,
        read_call: Callable[[], Call],
        *,
        private: bool = False,
        remark: str = "",
    ) -> None:
        """Run a command and send its reply, with any `remark` as its first line.

        If `read_call` refuses, that refusal is the reply.
        """
        answering = Answering(interaction, private=private)
        request.defer = answering.defer
        task = asyncio.current_task()
        assert task
        self._commands_under_way.add(task)
        try:
            reply = await self._run_command(interaction, request, read_call)
            if remark:
                reply.lines.insert(0, Line(remark, "plain"))
            place = request.place
            if place.parent and reply.channel == place.demo().channel:
                await threads.link_demo(self.database, place, place.parent)
            was_sent = await answering.send(reply)
            if reply.status == "is" and was_sent:
                await self._status_messages.adopt(interaction, request)
            elif reply.status == "last":
                await self._status_messages.retire(interaction, request)
            elif reply.status == "stale":
                await self._status_messages.refresh(interaction, request, reply.channel)
        finally:
            self._commands_under_way.discard(task)

    async def _run_command(
        self, interaction: discord.Interaction, request: Request, read_call: Callable[[], Call]
    ) -> Reply:
        if self._stopping:
            return refusal(RESTARTING)
        try:
            check_server_arrived(interaction)
            self._command_throttle.admit(request.user)
            return await self.channels.run(request, read_call())
        except Refusal as refused:
            return refusal(str(refused))

    async def _on_tree_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        log.error("A command failed outside its handler", exc_info=error)
        text = "I could not finish that. /log show says whether it took effect; if not, try again."
        await Answering(interaction, private=True).send(refusal(text))


def _call_of_form(form_id: str, values: dict[str, str], *, has_file: bool) -> Call:
    if form_id not in _COMMAND_FORMS:
        return buttons.call(form_id, values.get("value", ""))
    if form_id in _IMPORT_FORMS:
        forms.check_one_source(has_text=bool(values.get("text", "").strip()), has_file=has_file)
    return call_of(form_id.removeprefix(forms.COMMAND_PREFIX), values)


@cache
def _warm_up() -> None:
    """Load, once for the process, what would otherwise count against the first command's time."""
    notation.expression("1d6")
    suggestion("", ())
    memory.settle()
