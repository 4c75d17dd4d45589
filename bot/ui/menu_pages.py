"""Cuts a menu of the turn panel into pages, so that Discord's limit hides no choice.

A page's last choice leads to the next, going round. Its id holds the panel's own plan and a mark
such as `s1`, for the second page of situations, so picking it changes nothing else.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from bot.ui.reply import MOST_CHOICES, Menu, MenuChoice

Item = TypeVar("Item")


class _Kind(NamedTuple):
    # Old messages hold the letter in their ids, so it must not change.
    letter: str
    plural: str


_KINDS = {
    "Who": _Kind("m", "of the mob"),
    "Target": _Kind("t", "targets"),
    "Weapon": _Kind("w", "weapons"),
    "Action": _Kind("a", "actions"),
    "Range": _Kind("r", "ranges"),
    "Situation": _Kind("s", "situations"),
}


class MenuPage(NamedTuple, Generic[Item]):
    items: list[Item]
    # The first page is 0.
    number: int
    is_last: bool


class Pager:
    """Makes the menus of one panel.

    `panel_id` is the id that draws that panel again, once a page's mark is added to it. `asked` is
    the mark of the page that was asked for, if any was.
    """

    def __init__(self, panel_id: str, asked: str) -> None:
        self._panel_id = panel_id
        self._asked = asked

    def menu(self, label: str, choices: Iterable[MenuChoice], *, finds_chosen: bool = True) -> Menu:
        """Return the page that was asked for, or else the one with the chosen choice."""
        return self.menu_of(
            label,
            choices,
            as_choice=lambda choice: choice,
            is_chosen=(lambda choice: choice.chosen) if finds_chosen else None,
        )

    def menu_of(
        self,
        label: str,
        items: Iterable[Item],
        as_choice: Callable[[Item], MenuChoice],
        is_chosen: Callable[[Item], bool] | None,
        on_every_page: Sequence[MenuChoice] = (),
    ) -> Menu:
        """Do as `menu` does, but make choices only of the items that are on the page."""
        asked_number = self._number_asked_for(label)
        size = MOST_CHOICES - len(on_every_page) - 1

        def is_wanted(page: MenuPage[Item]) -> bool:
            if asked_number is not None:
                return page.number == asked_number
            return is_chosen is None or any(map(is_chosen, page.items))

        page = _find_page(items, size, is_wanted)
        choices = [*map(as_choice, page.items), *on_every_page]
        if not page.is_last:
            choices.append(self._more(label, page.number + 1, f"page {page.number + 2}"))
        elif page.number:
            choices.append(self._more(label, 0, "back to the first page"))
        opener = self._more(label, page.number, "")
        return Menu(label, choices, opener, opened=asked_number is not None)

    def _number_asked_for(self, label: str) -> int | None:
        letter = self._asked[:1]
        digits = self._asked[1:]
        if letter == _KINDS[label].letter and digits.isdecimal():
            return int(digits)
        return None

    def _more(self, label: str, number: int, about: str) -> MenuChoice:
        kind = _KINDS[label]
        id_ = f"{self._panel_id}:{kind.letter}{number}"
        return MenuChoice(f"More {kind.plural}…", id_, about=about)


def _find_page(
    items: Iterable[Item], size: int, is_wanted: Callable[[MenuPage[Item]], bool]
) -> MenuPage[Item]:
    """Return the first page that is wanted, or else the very first. Later items are not made."""
    remaining = iter(items)
    pages: list[MenuPage[Item]] = []
    # One item is read ahead, to learn whether another page follows.
    ahead: list[Item] = []
    while not pages or ahead:
        read = [*ahead, *islice(remaining, size + 1 - len(ahead))]
        ahead = read[size:]
        page = MenuPage(read[:size], number=len(pages), is_last=not ahead)
        if is_wanted(page):
            return page
        pages.append(page)
    return pages[0]
