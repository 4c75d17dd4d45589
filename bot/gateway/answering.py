"""Gets the answer to one interaction to Discord in time.

Discord allows three seconds for a first response. If a command is slow, the bot defers, which
shows "Thinking…" for a slash command and nothing for a button, and the answer follows later.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Any

import discord

from bot.gateway import components, mentions, redrawing, render
from bot.gateway.failures import REQUEST_ERRORS, describe
from bot.ui import forms
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

DEFER_SECONDS = 1.5
_NOT_SHOWN = "That is done, but I could not show it. /log show has the result; do not roll again."
_NOT_REDRAWN = "I could not redraw that panel. /turn brings a new one."
_FORM_TOO_LATE = "Too slow to open the form. Give the command again."


class Answering:
    """The answer to one interaction. It defers by itself unless `send` is called soon."""

    def __init__(self, interaction: discord.Interaction, *, private: bool) -> None:
        self.interaction = interaction
        # Who may see "Thinking…" must be chosen before the reply is known.
        self._defers_privately = private
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_SECONDS, self._start_deferring)

    async def defer(self) -> None:
        """Defer now, without waiting for the timer."""
        await self._start_deferring()

    async def send(self, reply: Reply) -> bool:
        """Send the reply, and say whether Discord took it. The journal has the result either way."""
        self._timer.cancel()
        try:
            if self._deferring:
                await self._deferring
            await self._deliver(reply)
            if reply.aside:
                await self.interaction.followup.send(ephemeral=True, **render.message(reply.aside))
        except Exception as error:
            log.warning("Could not answer interaction %s: %s", self.interaction.id, describe(error))
            has_expired = isinstance(error, discord.NotFound)
            if not has_expired:
                with suppress(*REQUEST_ERRORS):
                    await self._deliver(_fallback_for(reply))
            return False
        return True

    @property
    def _is_press(self) -> bool:
        """Say whether it is a press, or a button's own form, which is answered as one.

        A command's form is answered as the command is, even if a button opened it.
        """
        data: Any = self.interaction.data
        has_message = self.interaction.message is not None
        return has_message and not data["custom_id"].startswith(forms.COMMAND_PREFIX)

    def _start_deferring(self) -> asyncio.Task[None]:
        self._timer.cancel()
        if self._deferring is None:
            self._deferring = asyncio.create_task(self._send_deferral())
        return self._deferring

    async def _send_deferral(self) -> None:
        try:
            await self.interaction.response.defer(
                ephemeral=self._defers_privately, thinking=not self._is_press
            )
        except REQUEST_ERRORS as error:
            log.warning("Could not defer: %s", describe(error))

    async def _deliver(self, reply: Reply) -> None:
        interaction = self.interaction
        if reply.edits and interaction.message:
            await self._redraw_panel(reply, interaction.message)
        elif reply.redraws and self._is_press and interaction.message:
            await self._replace_pressed(render.replacement(reply, interaction.message))
        else:
            await self._send_anew(reply)

    async def _send_anew(self, reply: Reply) -> None:
        interaction = self.interaction
        if interaction.response.is_done():
            await self._follow_up(reply)
        elif reply.form:
            await interaction.response.send_modal(components.modal(reply.form))
        else:
            message = render.message(reply)
            await interaction.response.send_message(ephemeral=reply.private, **message)

    async def _follow_up(self, reply: Reply) -> None:
        """Deliver a reply once the first response has been used."""
        if reply.form:  # Only a first response can open a form.
            reply = Reply(_FORM_TOO_LATE, private=self._defers_privately)
        message = render.message(reply)
        if self._is_press:  # It has no "Thinking…" to replace.
            await self.interaction.followup.send(ephemeral=reply.private, **message)
        elif reply.private == self._defers_privately:
            await self._replace_thinking(reply, message)
        else:
            # An edit cannot change who sees "Thinking…", so the reply needs a new message.
            note = "Answered privately." if reply.private else "Done."
            await self.interaction.edit_original_response(content=note)
            await self.interaction.followup.send(ephemeral=reply.private, **message)

    async def _replace_thinking(self, reply: Reply, message: dict[str, Any]) -> None:
        message.pop("content", None)
        files = message.pop("files", [])
        await self.interaction.edit_original_response(attachments=files, **message)
        tags = mentions.tags(reply)
        if not tags:
            return
        # An edit notifies nobody, so the mentions follow in a message of their own.
        try:
            await self.interaction.followup.send(
                " ".join(tags), allowed_mentions=mentions.allowed(reply)
            )
        except REQUEST_ERRORS as error:  # The answer itself has been shown.
            log.warning("Could not mention a player: %s", describe(error))

    async def _replace_pressed(self, message: dict[str, Any]) -> None:
        if self.interaction.response.is_done():
            await self.interaction.edit_original_response(**message)
        else:
            await self.interaction.response.edit_message(**message)

    async def _redraw_panel(self, reply: Reply, pressed: discord.Message) -> None:
        if layout := redrawing.with_new_panel(pressed, reply):
            await self._replace_pressed(render.redrawn(layout))
        else:
            await self._send_anew(redrawing.panel_alone(pressed, reply))


def _fallback_for(reply: Reply) -> Reply:
    """Return what to say when Discord would not take this reply."""
    if not reply.ok:
        return reply
    return Reply(_NOT_REDRAWN if reply.edits else _NOT_SHOWN, private=True)
