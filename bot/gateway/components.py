"""Builds Discord's buttons, menus and forms, within its limits.

Presses arrive through the bot's `on_interaction`, so each view and form is stopped as soon as it
is built. That keeps discord.py from holding it in memory.
"""

import math
from typing import TypeVar

import discord

from bot.common.text import listed
from bot.gateway.measuring import clipped
from bot.ui import markdown
from bot.ui.reply import MOST_CHOICES, Button, Field, Form, Menu, MenuChoice

# The id of a menu that takes one choice starts with this.
SINGLE_MENU = "menu:"
_ROWS_PER_MESSAGE = 5
_BUTTONS_PER_ROW = 5
MOST_BUTTONS = _ROWS_PER_MESSAGE * _BUTTONS_PER_ROW
_LABEL_LIMIT = 80
_CHOICE_LIMIT = 100
_BOX_LABEL_LIMIT = 45
_NOTE_LIMIT = 2_000
# Next and Undo come last, and must not be the buttons that are left out.
_LAST_BUTTONS_KEPT = 2
_BUTTON_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
}

ButtonT = TypeVar("ButtonT", bound=Button)


def view_of(buttons: list[Button], menus: list[Menu]) -> discord.ui.View:
    """Lay out the buttons first, and then a menu in each row that is left."""
    view = discord.ui.View(timeout=None)
    for button in _without_repeats(_buttons_that_fit(buttons)):
        label = clipped(markdown.inert(button.label), _LABEL_LIMIT).strip() or "?"
        style = _BUTTON_STYLES[button.style]
        view.add_item(discord.ui.Button(label=label, custom_id=button.id, style=style))
    button_rows = math.ceil(len(view.children) / _BUTTONS_PER_ROW)
    rows_left = _ROWS_PER_MESSAGE - button_rows
    for row, menu in enumerate(_menus_that_fit(menus, rows_left), start=button_rows):
        view.add_item(_select(menu, row))
    view.stop()
    return view


def buttons_on(message: discord.Message) -> list[Button]:
    """Read back the labels and ids of the buttons on a message that was sent earlier."""
    buttons = []
    for row in message.components:
        if not isinstance(row, discord.ActionRow):
            continue
        for component in row.children:
            if isinstance(component, discord.Button):
                buttons.append(Button(component.label or "", component.custom_id or ""))
    return buttons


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


def _buttons_that_fit(buttons: list[Button]) -> list[Button]:
    if len(buttons) <= MOST_BUTTONS:
        return buttons
    return buttons[: MOST_BUTTONS - _LAST_BUTTONS_KEPT] + buttons[-_LAST_BUTTONS_KEPT:]


def _menus_that_fit(menus: list[Menu], rows: int) -> list[Menu]:
    """Return at most one menu for each row, merging the last ones if there are too many."""
    if not rows:
        return []
    if len(menus) <= rows:
        return menus
    # A menu that was asked for gets a row of its own, even the last one.
    by_need = sorted(menus, key=lambda menu: not menu.opened)
    if rows == 1 and by_need[0].opened:
        return by_need[:1]
    separate = [menu for menu in menus if menu in by_need[: rows - 1]]
    return [*separate, _merged(by_need[rows - 1 :])]


def _merged(menus: list[Menu]) -> Menu:
    """Return one menu for several. Each that has to be cut short ends with a way to the rest."""
    # A menu can show only one choice as chosen, so the merged one offers only the changes.
    changes = [[choice for choice in menu.choices if not choice.chosen] for menu in menus]
    all_fit = sum(map(len, changes)) <= MOST_CHOICES
    share = MOST_CHOICES // len(menus)
    choices: list[MenuChoice] = []
    for menu, own_changes in zip(menus, changes, strict=True):
        if all_fit or len(own_changes) <= share or menu.opener is None:
            choices += own_changes
        else:
            choices += [*own_changes[: share - 1], menu.opener]
    return Menu(listed((menu.label for menu in menus), "or"), choices)


def _select(menu: Menu, row: int) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(
            label=clipped(markdown.inert(choice.label), _CHOICE_LIMIT),
            value=choice.value if menu.id else choice.id,
            description=clipped(markdown.inert(choice.about), _CHOICE_LIMIT) or None,
            default=choice.chosen,
        )
        for choice in _without_repeats(menu.choices[:MOST_CHOICES])
    ]
    return discord.ui.Select(
        custom_id=menu.id or f"{SINGLE_MENU}{menu.label.lower()}",
        placeholder=menu.label,
        options=options,
        min_values=0 if menu.id else 1,
        max_values=len(options) if menu.id else 1,
        row=row,
    )


def _without_repeats(buttons: list[ButtonT]) -> list[ButtonT]:
    """Keep one button for each id, since Discord refuses a message that repeats one."""
    by_id = {button.id: button for button in buttons}
    return list(by_id.values())
