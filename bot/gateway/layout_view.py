"""Draws a layout with Discord's components. `redrawing` reads back what this draws."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.gateway import components, selects
from bot.gateway.layout import Layout
from bot.ui.reply import Button

# Discord refuses a text that is empty.
_BLANK = "\u200b"


def view_of(
    layout: Layout, files: Sequence[discord.File] = (), pictures: Sequence[discord.File] = ()
) -> ui.LayoutView:
    """Build the view. Such a message shows only the attachments that its components name."""
    attachments: list[ui.Item[Any]] = [ui.File(file.uri) for file in files]
    for picture in pictures:
        shown = discord.MediaGalleryItem(picture.uri, description=picture.description)
        attachments.insert(0, ui.MediaGallery(shown))

    view = ui.LayoutView(timeout=None)
    in_panel, below_panel = layout.split_buttons()
    view.add_item(_outcome_box(layout, attachments))
    if layout.has_panel:
        view.add_item(_panel_box(layout, in_panel))
    for row in _rows(below_panel):
        view.add_item(row)
    view.stop()
    return view


def _outcome_box(layout: Layout, attachments: list[ui.Item[Any]]) -> ui.Container[Any]:
    items: list[ui.Item[Any]] = [ui.TextDisplay(layout.outcome or _BLANK), *attachments]
    has_room_for_rules = layout.spare_components() >= len(attachments) + len(layout.questions)
    for question in layout.questions:
        if has_room_for_rules:
            items.append(ui.Separator())
        items.append(ui.TextDisplay(question.text))
        items += _rows(question.buttons)
    return ui.Container(*items, accent_colour=layout.colour)


def _panel_box(layout: Layout, moves: list[Button]) -> ui.Container[Any]:
    items: list[ui.Item[Any]] = []
    if layout.panel_text:
        items.append(ui.TextDisplay(layout.panel_text))
    for position, menu in enumerate(layout.menus):
        items.append(ui.ActionRow(selects.select(menu, position)))
    return ui.Container(*items, *_rows(moves))


def _rows(buttons: list[Button]) -> list[ui.ActionRow[Any]]:
    rows = []
    for start in range(0, len(buttons), components.BUTTONS_PER_ROW):
        in_row = buttons[start : start + components.BUTTONS_PER_ROW]
        rows.append(ui.ActionRow(*map(components.button, in_row)))
    return rows
