"""Builds Discord's buttons and forms, within its limits.

Presses arrive through the bot's `on_interaction`, so each view and form is stopped as soon as it
is built. That keeps discord.py from holding it in memory.
"""

import math
from typing import Any

import discord

from bot.gateway import selects
from bot.gateway.measuring import clipped
from bot.ui import markdown
from bot.ui.reply import Button, Field, Form, Reply

BUTTONS_PER_ROW = 5
_ROWS_UNDER_EMBED = 5
_LABEL_LIMIT = 80
_BOX_LABEL_LIMIT = 45
_NOTE_LIMIT = 2_000
_BUTTON_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
}


def button(source: Button) -> discord.ui.Button[Any]:
    label = clipped(markdown.inert(source.label), _LABEL_LIMIT).strip() or "?"
    return discord.ui.Button(label=label, custom_id=source.id, style=_BUTTON_STYLES[source.style])


def read_back(sent: discord.Button) -> Button:
    """Return the button that was drawn as this one, on a message that was sent earlier."""
    is_main = sent.style == _BUTTON_STYLES["main"]
    return Button(sent.label or "", sent.custom_id or "", "main" if is_main else "plain")


def without_repeats(buttons: list[Button]) -> list[Button]:
    """Keep one button for each id, since Discord refuses a message that repeats one."""
    by_id = {source.id: source for source in buttons}
    return list(by_id.values())


def rows_for(buttons: list[Button]) -> int:
    return math.ceil(len(buttons) / BUTTONS_PER_ROW)


def fit_under_embed(reply: Reply) -> bool:
    """Say whether the few rows that an embed can have hold all the reply's buttons and menus."""
    return rows_for(reply.buttons) + len(reply.menus) <= _ROWS_UNDER_EMBED


def view_under_embed(reply: Reply) -> discord.ui.View:
    """Lay out the buttons first, and then a menu in each further row."""
    view = discord.ui.View(timeout=None)
    for source in without_repeats(reply.buttons):
        view.add_item(button(source))
    for position, menu in enumerate(reply.menus):
        view.add_item(selects.select(menu, position))
    view.stop()
    return view


def modal(form: Form) -> discord.ui.Modal:
    """Build the window in which a user fills in a form."""
    window = discord.ui.Modal(title=form.title, custom_id=form.id)
    if form.note:
        window.add_item(discord.ui.TextDisplay(clipped(markdown.escape(form.note), _NOTE_LIMIT)))
    for field in form.fields:
        label: discord.ui.Label[discord.ui.Modal] = discord.ui.Label(
            text=clipped(field.label, _BOX_LABEL_LIMIT),
            description=field.about or None,
            component=_box(form, field),
        )
        window.add_item(label)
    window.stop()
    return window


def _box(form: Form, field: Field) -> discord.ui.Item[discord.ui.Modal]:
    if field.file:
        return discord.ui.FileUpload(custom_id=field.option, required=False, max_values=1)
    file_will_do = any(other.file for other in form.fields)
    is_needed = field.long or len(form.fields) == 1
    return discord.ui.TextInput(
        custom_id=field.option,
        default=field.value or None,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        required=is_needed and not file_will_do,
    )
