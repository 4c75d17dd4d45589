"""Tells scores by the order that a game prints them in, where their labels do not tell them."""

import operator
import re
from functools import cache
from typing import NamedTuple

from bot.games.registry import GAMES
from bot.importing.characters import styles
from bot.importing.characters.blocks import labels
from bot.importing.characters.blocks.grids import grid_words
from bot.importing.characters.brackets import masked
from bot.importing.formats.page import Grid, GridRow, Page, Part

# So many initials in a game's order are no accident.
_A_WHOLE_PROFILE = 9
_LONGEST_SHORT_FORM = 5
_BETWEEN_LABELS = r"[^a-zA-Z]{1,120}+"
# No page has these characters, so they can part its lines and cells while it is searched whole.
_END_OF_LINE = "\x1e"
_END_OF_CELL = "\x1f"
# `BS 25 30 35 Ag 40`, where the labels between two others were left out.
_UNLABELLED = re.compile(
    r"\b(?P<first>[A-Za-z]{1,3}) +(?P<values>(?:\d\d +){2,4})(?=(?P<next>[A-Za-z]{1,3}) +\d)"
)
_WORD = re.compile(r"[A-Za-z]+")
# Nine short words in a row, which may be a header in another language.
_SHORT_WORDS = re.compile(r"\b(?:[A-Z][A-Za-z]{0,2}[ |\x1f]{1,12}+){8}[A-Z][A-Za-z]{0,2}\b")
# So many of such a header's names must be known, and in their places, and so many unknown.
_LEAST_ALIKE = 3


class _Order(NamedTuple):
    """How one game prints a profile."""

    keys: tuple[str, ...]
    # Matches words with the keys' initials.
    initials: re.Pattern[str]
    # Every name that the game has for a stat.
    names: set[str]


def with_labels(page: Page) -> Page:
    """Return the page with `T A I P W F` spelled out, and any labels that were left out put in."""
    written = _END_OF_LINE.join(line for part in page.parts for line in _lines_of(part))
    mended = _UNLABELLED.sub(_labelled, _spelled_out(written))
    mended = _SHORT_WORDS.sub(_translated, mended)
    if mended == written:
        return page
    lines = iter(mended.split(_END_OF_LINE))
    parts: list[Part] = []
    for part in page.parts:
        if isinstance(part, Grid):
            rows = [GridRow(row.number, next(lines).split(_END_OF_CELL)) for row in part.rows]
            parts.append(Grid(rows))
        else:
            parts.append(part._replace(text=next(lines)))
    return page._replace(parts=parts)


def _lines_of(part: Part) -> list[str]:
    if isinstance(part, Grid):
        return [_END_OF_CELL.join(row.cells) for row in part.rows]
    return [part.text]


@cache
def _orders() -> list[_Order]:
    orders = []
    for system, style in styles.by_system().items():
        keys = style.core_scores[:_A_WHOLE_PROFILE]
        if len(keys) == _A_WHOLE_PROFILE:
            initials = re.compile(_initials_pattern(keys))
            orders.append(_Order(keys, initials, set(GAMES[system].character.names)))
    return orders


def _initials_pattern(keys: tuple[str, ...]) -> str:
    first, *others = (f"[{key[0]}{key[0].upper()}]" for key in keys)
    # A pattern that opens with its letter, and then looks back, is much the quicker to search for.
    initials = [rf"{first}(?<!\w.)", *others]
    return _BETWEEN_LABELS.join(f"({initial}[a-zA-Z]{{0,11}}+)" for initial in initials)


def _spelled_out(text: str) -> str:
    outside_brackets = masked(text)
    keys_by_span = {}
    for order in _orders():
        for profile in order.initials.finditer(outside_brackets):
            for group, key in enumerate(order.keys, 1):
                if _stands_for(profile[group], key, order):
                    keys_by_span[profile.span(group)] = key
    stretches = []
    done = 0
    for (start, end), key in sorted(keys_by_span.items()):
        stretches += [text[done:start], key.title()]
        done = end
    return "".join(stretches) + text[done:]


def _stands_for(word: str, key: str, order: _Order) -> bool:
    """Say whether a word in a score's place is an initial, or a short form such as `Will`."""
    if len(word) == 1:
        return len(key) > 1
    is_known = word.lower() in order.names or grid_words.is_pool(word)
    return len(word) <= _LONGEST_SHORT_FORM and not is_known


def _labelled(run: re.Match[str]) -> str:
    values = run["values"].split()
    first = labels.score(run["first"])
    following = labels.score(run["next"])
    for keys, _, _ in _orders():
        if first in keys and following in keys:
            between = keys[keys.index(first) : keys.index(following)]
            if len(between) == len(values):
                pairs = zip(between, values, strict=True)
                return "".join(f"{key.upper()} {value} " for key, value in pairs)
    return run[0]


def _translated(header: re.Match[str]) -> str:
    """Return a header such as `HA HP Fue Res Ag Int Per Vol Emp` with the game's own names."""
    given = [labels.score(word) for word in _WORD.findall(header[0])]
    if given.count(None) < _LEAST_ALIKE:
        return header[0]
    for order in _orders():
        if sum(map(operator.eq, given, order.keys)) >= _LEAST_ALIKE:
            gaps = _WORD.split(header[0])[1:]
            return "".join(key.title() + gap for key, gap in zip(order.keys, gaps, strict=True))
    return header[0]
