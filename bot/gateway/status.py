"""Keeps each channel's status message, which shows the state of its fight, up to date.

The message is edited in place, and posted again if it has gone or grown old.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from enum import Enum, auto
from typing import Any, NamedTuple

import discord

from bot.channel.request import Request
from bot.channel.service import Channels
from bot.channel.visitor import Visitor
from bot.common.errors import Refusal
from bot.gateway import render
from bot.gateway.failures import REQUEST_ERRORS, describe
from bot.gateway.interactions import server_of
from bot.store import records
from bot.store.database import Sql
from bot.ui.status import public_view

log = logging.getLogger(__name__)

_MOST_WEBHOOKS = 1_000
# Discord rations edits to a message over an hour old. discord.py would try a refused one five
# times, and each refusal counts towards a ban, so such a message is replaced without asking.
_OLDEST_EDITED = timedelta(minutes=59)

# These are Discord's error codes.
_TOO_MANY_OLD_EDITS = 30046
_THREAD_ARCHIVED = 50083
_THREAD_LOCKED = 160005


class _MessageAddress(NamedTuple):
    channel_id: int
    message_id: int


class _EditResult(Enum):
    DONE = auto()
    # The message has gone, or the bot may no longer touch it.
    OUT_OF_REACH = auto()
    # The message is still there, but a new one must take its place.
    MUST_REPLACE = auto()


class StatusMessages:
    """The status messages of all channels. A failure here is logged, and never raised."""

    def __init__(self, client: discord.Client, channels: Channels) -> None:
        self._client = client
        self._channels = channels
        # The channels being refreshed, each with the latest command that has made it stale again.
        self._refreshing: dict[str, tuple[discord.Interaction, Request] | None] = {}
        # Where the bot may not post, an interaction's webhook can edit its message for 15 minutes.
        # They are kept by message id, oldest first.
        self._webhooks: dict[int, discord.Webhook] = {}

    async def refresh(
        self, interaction: discord.Interaction, request: Request, channel: str
    ) -> None:
        """Bring the message up to date. Commands that come during an edit share the next one."""
        is_under_way = channel in self._refreshing
        self._refreshing[channel] = (interaction, request)
        if is_under_way:
            return
        try:
            with _logging_failure("refresh"):
                while latest := self._refreshing[channel]:
                    self._refreshing[channel] = None
                    await self._refresh_once(*latest)
        finally:
            del self._refreshing[channel]

    async def adopt(self, interaction: discord.Interaction, request: Request) -> None:
        """Make this interaction's answer the status message, in place of the old one."""
        with _logging_failure("keep"):
            visitor = Visitor(self._channels, request)
            await visitor.load()
            answer = await interaction.original_response()
            self._remember_webhook(answer.id, interaction)
            await self._record_and_pin(visitor, interaction, answer.id)
            if old := _stored_address(visitor):
                await self._delete(old)

    async def retire(self, interaction: discord.Interaction, request: Request) -> None:
        """Show how the fight ended, and stop keeping the message up to date."""
        with _logging_failure("retire"):
            visitor = Visitor(self._channels, request)
            reply, is_fighting = await visitor.look(public_view)
            address = _stored_address(visitor)
            if is_fighting or not address:
                return
            channel = visitor.snapshot.channel
            await self._channels.database.write(lambda sql: records.keep_status(sql, channel, None))
            reply.title = "The fight is over"
            content = render.status_message(reply)
            result = await self._edit(interaction, address, content)
            if result is _EditResult.MUST_REPLACE:
                await self._post(interaction, content)
                await self._delete(address)
            elif result is _EditResult.DONE:
                self._webhooks.pop(address.message_id, None)
                if interaction.app_permissions.pin_messages:
                    await self._message_at(address).unpin()

    async def _refresh_once(self, interaction: discord.Interaction, request: Request) -> None:
        visitor = Visitor(self._channels, replace(request, manager=False))
        reply, is_fighting = await visitor.look(public_view)
        address = _stored_address(visitor)
        if not address and not is_fighting:
            return
        content = render.status_message(reply)
        result = await self._edit(interaction, address, content) if address else None
        if result is _EditResult.DONE:
            return
        message_id = await self._post(interaction, content)
        await self._record_and_pin(visitor, interaction, message_id)
        if address and result is _EditResult.MUST_REPLACE:
            await self._delete(address)

    async def _post(self, interaction: discord.Interaction, content: dict[str, Any]) -> int:
        """Post a new message, as the bot itself if it may, and return the message's id."""
        if _may_post(interaction):
            with suppress(discord.Forbidden):
                channel = self._client.get_partial_messageable(interaction.channel_id or 0)
                message = await channel.send(**content)
                return message.id
        follow_up: discord.WebhookMessage = await interaction.followup.send(wait=True, **content)
        self._remember_webhook(follow_up.id, interaction)
        return follow_up.id

    async def _edit(
        self, interaction: discord.Interaction, address: _MessageAddress, content: dict[str, Any]
    ) -> _EditResult:
        message = self._message_at(address)
        if interaction.created_at - message.created_at > _OLDEST_EDITED:
            return _EditResult.MUST_REPLACE
        changes = {"embed": content["embed"], "view": content.get("view")}
        try:
            edited = await self._edit_by_webhook(message.id, changes)
            if edited is None:
                edited = await message.edit(**changes)
        except discord.HTTPException as error:
            if error.code == _TOO_MANY_OLD_EDITS:
                return _EditResult.MUST_REPLACE
            if _is_out_of_reach(error):
                return _EditResult.OUT_OF_REACH
            raise
        # Once a moderator has removed a message's embed, Discord hides those of later edits too.
        return _EditResult.MUST_REPLACE if edited.flags.suppress_embeds else _EditResult.DONE

    async def _edit_by_webhook(
        self, message_id: int, changes: dict[str, Any]
    ) -> discord.Message | None:
        """Return the edited message, or None if it has no webhook that still works."""
        webhook = self._webhooks.get(message_id)
        if webhook is None:
            return None
        try:
            return await webhook.edit_message(message_id, **changes)
        except discord.HTTPException:
            del self._webhooks[message_id]
            return None

    async def _delete(self, address: _MessageAddress) -> None:
        if webhook := self._webhooks.pop(address.message_id, None):
            with suppress(discord.HTTPException):  # Its token may have run out.
                await webhook.delete_message(address.message_id)
                return
        with suppress(discord.HTTPException):
            await self._message_at(address).delete()

    async def _record_and_pin(
        self, visitor: Visitor, interaction: discord.Interaction, message_id: int
    ) -> None:
        address = _MessageAddress(interaction.channel_id or 0, message_id)

        def record(sql: Sql) -> None:
            records.register(sql, visitor.snapshot, manager=False)
            stored = (str(address.channel_id), str(address.message_id))
            records.keep_status(sql, visitor.snapshot.channel, stored)

        await self._channels.database.write(record)
        # Refused requests count towards a ban, so ask only with the permission.
        if interaction.app_permissions.pin_messages:
            with suppress(discord.HTTPException):
                await self._message_at(address).pin()

    def _remember_webhook(self, message_id: int, interaction: discord.Interaction) -> None:
        if len(self._webhooks) >= _MOST_WEBHOOKS:
            oldest = next(iter(self._webhooks))
            del self._webhooks[oldest]
        self._webhooks[message_id] = interaction.followup

    def _message_at(self, address: _MessageAddress) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(address.channel_id)
        return channel.get_partial_message(address.message_id)


@contextmanager
def _logging_failure(verb: str) -> Iterator[None]:
    try:
        yield
    except (*REQUEST_ERRORS, Refusal) as error:
        log.warning("Could not %s a status message: %s", verb, describe(error))


def _stored_address(visitor: Visitor) -> _MessageAddress | None:
    """Return where the status message was when the visitor loaded the channel."""
    if not visitor.snapshot.status:
        return None
    channel_id, message_id = visitor.snapshot.status
    return _MessageAddress(int(channel_id), int(message_id))


def _may_post(interaction: discord.Interaction) -> bool:
    """Say whether the bot may post an embed of its own in the interaction's channel."""
    if server_of(interaction) is None:
        return False
    permissions = interaction.app_permissions
    if not permissions.view_channel or not permissions.embed_links:
        return False
    if isinstance(interaction.channel, discord.Thread):
        return permissions.send_messages_in_threads
    return permissions.send_messages


def _is_out_of_reach(error: discord.HTTPException) -> bool:
    if isinstance(error, discord.NotFound | discord.Forbidden):
        return True
    return error.code in (_THREAD_ARCHIVED, _THREAD_LOCKED)
