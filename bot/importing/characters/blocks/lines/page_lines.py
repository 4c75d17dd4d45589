"""Turns a page into whole lines, in which every score stands after its name."""

import re

from bot.importing.characters.blocks import score_runs, spellings, weapon_lines
from bot.importing.characters.blocks.block import LabelledLine
from bot.importing.characters.blocks.grids import grid_lines
from bot.importing.characters.blocks.lines import (
    ornaments,
    score_order,
    side_by_side,
    signs,
    text_tables,
    text_weapons,
    unwrapping,
    workings,
)
from bot.importing.characters.blocks.lines.openings import Openings
from bot.importing.characters.blocks.memory import remembered
from bot.importing.formats.page import Grid, Page

# `Defense | 18 | = | 10 | + | 8`, in a table too ragged to be a grid.
_BARRED_SUM = re.compile(r"[^|\d]{2,40} \| [+-]?\d[\d/+-]{0,14} \| = \|")
# `Sabre | 1d6+1 | 19-20`, in such a table.
_BARRED_WEAPON = re.compile(r"(?i)(?P<name>[^\W\d][^|:]{1,40}) \| (?P<figures>\d{0,2}d\d.*)")


def _plain(line: LabelledLine) -> LabelledLine:
    if line.kind == "aside":
        return line
    return line.with_text(_plain_text(line.text))


@remembered
def _plain_text(text: str) -> str:
    return ornaments.without(signs.normalised(text))


def _respelled(line: LabelledLine) -> LabelledLine:
    if not line.text or line.kind == "aside":
        return line
    if line.kind == "heading" and not any(map(str.isdigit, line.text)):
        return line
    return line.with_text(spellings.respelled(line.text))


def _tidied(line: LabelledLine) -> LabelledLine:
    """Return a line with single spaces, and without the bars of a ragged table's edge."""
    text = line.text
    if "|" in text and _BARRED_SUM.match(text):
        text = text.replace(" |", ":", 1).replace("|", " ")
    if "|" in text:
        text = text.strip("| ")
        if weapon := _BARRED_WEAPON.fullmatch(text):
            cells = [cell.strip() for cell in weapon["figures"].split("|")]
            figures = "; ".join(cell for cell in cells if cell.lower() not in ("", "-", "n/a"))
            text = f"{weapon['name']} [Damage {figures}]"
    return line.with_text(" ".join(text.split()))


def lines_of(page: Page) -> list[LabelledLine]:
    lines: list[LabelledLine] = []
    openings = Openings(page)
    for part in score_order.with_labels(page).parts:
        if isinstance(part, Grid):
            lines += grid_lines.lines_of(part, title=page.title)
        else:
            lines += openings.parted(part)
    lines = side_by_side.in_turn([_plain(line) for line in lines])
    lines = [_tidied(line) for line in score_runs.paired(lines)]
    lines = text_weapons.written_out(text_tables.written_out(lines))
    lines = [part for line in lines for part in workings.totalled(line)]
    lines = [_respelled(line) for line in unwrapping.unwrapped(lines)]
    return weapon_lines.folded(lines)
