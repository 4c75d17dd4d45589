"""Builds Discord's select menus, and merges menus where a message has no room for them all."""

from dataclasses import replace
from typing import Any

import discord

from bot.common.text import listed
from bot.gateway.measuring import clipped
from bot.ui import markdown
from bot.ui.reply import MOST_CHOICES, Menu, MenuChoice

# The id of a menu that takes one choice starts with this. Old messages hold such ids.
SINGLE_MENU = "menu:"
# With room for this many, a menu that was asked for has one, and all the others share one.
FEWEST_MENUS = 2
_CHOICE_LIMIT = 100
_PLACEHOLDER_LIMIT = 150


def select(menu: Menu, position: int) -> discord.ui.Select[Any]:
    """Build a menu. Its position in the message keeps its id apart from the others'."""
    takes_several = bool(menu.id)
    options = {}
    for choice in menu.choices[:MOST_CHOICES]:
        # Discord refuses a menu that repeats a value.
        value = choice.value if takes_several else choice.id
        options[value] = discord.SelectOption(
            label=_shown(choice.label, _CHOICE_LIMIT) or "?",
            value=value,
            description=_shown(choice.about, _CHOICE_LIMIT) or None,
            default=choice.chosen,
        )
    return discord.ui.Select(
        custom_id=menu.id or f"{SINGLE_MENU}{position}",
        placeholder=_shown(menu.label, _PLACEHOLDER_LIMIT),
        options=list(options.values()),
        min_values=0 if takes_several else 1,
        max_values=len(options) if takes_several else 1,
    )


def _shown(text: str, limit: int) -> str:
    return clipped(markdown.inert(text), limit).strip()


def squeezed(menus: list[Menu], most: int) -> list[Menu]:
    """Return no more than this many menus, merging the last ones if there are too many."""
    if len(menus) <= most:
        return menus
    # A menu that was asked for stays apart, even the last one.
    by_need = sorted(menus, key=lambda menu: not menu.opened)
    separate = [menu for menu in menus if menu in by_need[: most - 1]]
    return [*separate, _merged(by_need[most - 1 :])]


def _merged(menus: list[Menu]) -> Menu:
    """Return one menu for several. Each that has to be cut short ends with a way to the rest."""
    changes = [_changes_offered(menu) for menu in menus]
    all_fit = sum(map(len, changes)) <= MOST_CHOICES
    share = MOST_CHOICES // len(menus)
    choices: list[MenuChoice] = []
    for menu, own_changes in zip(menus, changes, strict=True):
        if all_fit or len(own_changes) <= share or menu.opener is None:
            choices += own_changes
        else:
            choices += [*own_changes[: share - 1], menu.opener]
    return Menu(listed((menu.label for menu in menus), "or"), choices)


def _changes_offered(menu: Menu) -> list[MenuChoice]:
    """Return the choices that change something, since a merged menu can show none as chosen."""
    changes = []
    for choice in menu.choices:
        if not choice.chosen:
            changes.append(choice)
        elif menu.id:
            changes.append(replace(choice, about="Chosen. Pick it to take it off.", chosen=False))
    return changes
