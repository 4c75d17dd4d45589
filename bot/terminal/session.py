"""Runs typed lines in one channel. The terminal has one user, who is the game master."""

import asyncio
import re
import secrets
import time
from collections.abc import Awaitable
from pathlib import Path

from bot.channel.request import Request, Upload, call_of
from bot.channel.service import Channels
from bot.cogs import handlers
from bot.common.errors import Refusal
from bot.common.text import fold, quoted, tidy, unquote
from bot.dice import source
from bot.engine.tables.model import Value
from bot.store import retention
from bot.store.database import Database
from bot.store.records import Place
from bot.terminal import lines, pressing
from bot.ui import buttons, forms
from bot.ui.reply import Button, Form, Reply, refusal

# A line presses a button if it begins with "/press" or "press", or with a number.
_PRESS_PREFIX = re.compile(r"\s*(?:/?press\b|(?=\d))", re.IGNORECASE)


class Session:
    def __init__(self, database: Database, channel: str, chance: source.Chance) -> None:
        self.channels = Channels(database, handlers, chance)
        self.place = Place(f"{retention.TERMINAL}:{fold(tidy(channel))}", retention.TERMINAL)
        # The buttons and menu choices of the last reply that had any, as they were numbered.
        self.buttons: list[Button] = []
        self.spare_buttons: list[Button] = []

    def request(self) -> Request:
        """Return a new request from the terminal's user."""
        stamp = f"{time.time_ns()}{secrets.token_hex(2)}"
        return Request(self.place, retention.TERMINAL, "You", stamp, manager=True, terminal=True)

    async def run(self, line: str) -> Reply:
        """Run a command or press a button. A line that cannot be read gets a refusal as its reply."""
        return await self._noting_buttons(self._reply_to(line))

    async def submit(self, form: Form, values: dict[str, str]) -> Reply:
        """Send a form back, with the values of its boxes by their options."""
        return await self._noting_buttons(self._reply_to_form(form, values))

    async def _noting_buttons(self, answering: Awaitable[Reply]) -> Reply:
        try:
            reply = await answering
        except Refusal as refused:
            return refusal(str(refused))
        if reply.edits:
            # As in Discord, a redrawn panel keeps the other buttons of its message.
            reply.buttons += [button for button in self.buttons if not buttons.is_of_panel(button)]
        if pressable := reply.pressable():
            self.buttons = pressable
            self.spare_buttons = reply.spare_buttons
        return reply

    async def run_command(self, name: str, options: dict[str, Value]) -> Reply:
        request = self.request()
        if "file" in options:
            request.upload = _upload_of(str(options["file"]))
        return await self.channels.run(request, call_of(name, options))

    async def _reply_to(self, line: str) -> Reply:
        if prefix := _PRESS_PREFIX.match(line):
            return await self._press(line[prefix.end() :])
        command, rest = lines.command_in(line)
        return await self.run_command(command.qualified_name, lines.options_of(command, rest))

    async def _reply_to_form(self, form: Form, values: dict[str, str]) -> Reply:
        given = {option: value for option, value in values.items() if value.strip()}
        has_text = form.fields[0].option in given
        if any(field.file for field in form.fields):
            forms.check_one_source(has_text=has_text, has_file="file" in given)
        elif not any(field.long and field.option in given for field in form.fields):
            raise Refusal("Nothing was pasted, so nothing is changed.")
        if form.id.startswith(forms.COMMAND_PREFIX):
            return await self.run_command(form.id.removeprefix(forms.COMMAND_PREFIX), dict(given))
        return await self.channels.run(self.request(), buttons.call(form.id, given["value"]))

    async def _press(self, text: str) -> Reply:
        """Press the newest button of that name that is still open, and fill in any form of its."""
        name, options = lines.split(text, ["dice", "value", "text"])
        for press in await self._presses_named(name):
            value = options.get("value") or options.get("text") or unquote(press.value)
            call = buttons.call(press.button.id, value).but(dice=options.get("dice", ""))
            reply = await self.channels.run(self.request(), call)
            if not reply.closed:
                break
        if reply.form and value:
            values = {field.option: field.value for field in reply.form.fields}
            values[reply.form.fields[0].option] = value
            return await self._reply_to_form(reply.form, values)
        return reply

    async def _presses_named(self, name: str) -> list[pressing.Press]:
        """Return the one or more presses that a number or a label could mean, newest first."""
        first_word, _, value = name.partition(" ")
        if first_word.isascii() and first_word.isdigit():
            button = pressing.by_number(first_word, await self._latest_buttons())
            return [pressing.Press(button, value)]
        known = [*self.buttons, *self.spare_buttons, *await self._on_other_pages(name)]
        for reply in await pressing.earlier_replies(self.channels.database, self.place):
            if not reply.undone:
                known += [*reply.buttons, *reply.spare_buttons]
        return pressing.by_label(name, known)

    async def _on_other_pages(self, name: str) -> list[Button]:
        """Return the choices behind each "More…", unless a button in sight has just this label."""
        if pressing.is_labelled(name, self.buttons):
            return []
        choices: list[Button] = []
        unopened = list(filter(buttons.is_more, self.buttons))
        opened_ids = set()
        while unopened:
            more = unopened.pop()
            opened_ids.add(more.id)
            page = await self.channels.run(self.request(), buttons.call(more.id))
            for choice in (choice for menu in page.menus if menu.opened for choice in menu.choices):
                if not buttons.is_more(choice):
                    choices.append(choice)
                elif choice.id not in opened_ids:
                    unopened.append(choice)
        return choices

    async def _latest_buttons(self) -> list[Button]:
        """Return the buttons that were shown last, even if an earlier session showed them."""
        if self.buttons:
            return self.buttons
        earlier = await pressing.earlier_replies(self.channels.database, self.place)
        return earlier[0].buttons if earlier else []


def _upload_of(typed_path: str) -> Upload:
    try:
        path = Path(typed_path).expanduser()
        if not path.is_file():
            raise Refusal(f"There is no file {quoted(typed_path)}. Check the path.")
        size = path.stat().st_size
    except (OSError, RuntimeError):  # `expanduser` raises RuntimeError for an unknown user.
        raise Refusal(f"{quoted(typed_path)} cannot be read. Check the path.") from None

    async def read() -> bytes:
        try:
            return await asyncio.to_thread(path.read_bytes)
        except OSError as error:
            raise Refusal(f"{quoted(typed_path)} cannot be read: {error.strerror}.") from None

    return Upload(path.name, size, read)
