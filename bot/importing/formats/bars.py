"""Reads the rows of tables that are drawn with bars, in Markdown or in boxes."""

import re

from bot.importing.formats import inline

_UPRIGHTS = str.maketrans(dict.fromkeys("│┃║¦┆┊", "|"))
_BOX_DRAWING = re.compile(r"[\u2500-\u257f]")
# `-----`, `|:--|--:|` or `+====+====+`
_RULE = re.compile(r"[\s|:+]*[-=–—][-=–—\s|:+]*")
_BAR = re.compile(r"(?<!\\)\|")


def with_plain_bars(line: str) -> str:
    """Return a line of a drawn box in the characters that Markdown uses for a table."""
    if line.isascii():
        return line
    line = line.translate(_UPRIGHTS)
    dashed = _BOX_DRAWING.sub("-", line)
    return dashed if is_rule(dashed) else _BOX_DRAWING.sub(" ", line)


def is_rule(line: str) -> bool:
    """Say whether a line is only drawn across the page or the table."""
    return bool(_RULE.fullmatch(line))


def has_bar(line: str) -> bool:
    return "|" in line and bool(_BAR.search(line))


def split(line: str) -> list[str]:
    """Return a row's cells as they are written, leaving out the bars at either end."""
    cells = _BAR.split(line.strip())
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    if len(cells) > 1 and not cells[0]:
        cells.pop(0)
    return cells


def cells_of(line: str) -> list[str]:
    """Return a row's cells without their markup."""
    return [inline.plain(cell).strip() for cell in split(line)]
