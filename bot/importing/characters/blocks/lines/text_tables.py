"""Reads the little tables in a text whose columns are parted by nothing but spaces."""

import re
from itertools import takewhile
from typing import NamedTuple

from bot.importing.characters.blocks import labels
from bot.importing.characters.blocks.block import LabelledLine
from bot.importing.characters.blocks.grids import grid_figures, grid_profiles, grid_words
from bot.importing.characters.blocks.grids.grid_figures import ScoreFigure
from bot.importing.characters.blocks.grids.grid_view import Cell
from bot.importing.characters.blocks.grids.grid_words import Role
from bot.importing.characters.blocks.memory import remembered

_LEAST_ROWS = 3
_MOST_SCORES = 16
_MOST_SKILLS = 120
_LONGEST_LINE = 160
# `WS 36 10 46`, perhaps with a remark in brackets.
_ROW = re.compile(
    r"(?P<label>[A-Za-z]{1,12}(?: [A-Za-z]{1,8})?):?(?P<figures>(?: [+-]?\d{1,5}){2,8})"
    r"(?: (?P<remark>\([^\d()][^()]*\)|\([^()]{12,}\)))?"
)
_NUMBER_FIRST = re.compile(
    r"(?P<value>\d{1,3})%? (?P<label>[A-Za-z]{1,12}(?: [A-Za-z]{1,8})?)(?P<remark> ?\(.*)?"
)
# `Wounds: Fate: Insanity:`
_BARE_LABELS = re.compile(r"(?:[^\W\d][^:\d]{0,24}: ?){2,12}")
# `12`, `8/12` or a dash.
_VALUE = re.compile(r"[+-]?\d{1,3}(?:/\d{1,3}){0,3}|-")
_RANK_HEADER = re.compile(
    r"(?i)(?:[a-z ]{0,12}skills? )?(?P<basic>basic )?(?:trained|known)(?: \+[123]0%?){2,3}"
)
# `Dodge (Ag) X X`
_TICKED_ROW = re.compile(r"(?P<name>[^\W\d][^\d:]{2,50}?)(?P<ticks>(?: [xX✓✔☑☒]){1,4})?")
_RANKS = ("", " +10", " +20", " +30")


class _Row(NamedTuple):
    """A score's name and several figures."""

    label: str
    cells: list[Cell]
    remark: str


def written_out(lines: list[LabelledLine]) -> list[LabelledLine]:
    """Return the lines, with each such table written as `WS: 46`, `BS: 31`."""
    written: list[LabelledLine] = []
    index = 0
    while index < len(lines):
        if not lines[index].text:
            written.append(lines[index])
            index += 1
            continue
        rows, end = _rows_from(lines, index)
        if len(rows) >= _LEAST_ROWS:
            roles = _take_header(written) or _evident_roles(rows)
            written += _in_columns(rows, roles) if roles else lines[index:end]
            index = end
        elif skills := _ticked_skills(lines, index):
            written += skills
            index += len(skills)
        elif turned := _numbers_first(lines, index):
            written += turned
            index += len(turned)
        elif stacked := _stacked(lines, index):
            written += stacked
            index += len(stacked)
        elif boxes := _boxes(lines[index : index + 2]):
            written += boxes
            index += 2
        else:
            written.append(lines[index])
            index += 1
    return written


def _boxes(pair: list[LabelledLine]) -> list[LabelledLine]:
    """Pair a line of labels with the line under it, if that has a number for each."""
    header = pair[0]
    row = pair[-1]
    if not header.text.endswith(":") or not _BARE_LABELS.fullmatch(header.text):
        return []
    names = header.text.removesuffix(":").split(":")
    values = row.text.replace(" / ", "/").split()
    if len(values) != len(names) or not all(map(_VALUE.fullmatch, values)):
        return []
    pairs = zip(names, values, strict=True)
    return [LabelledLine(row.place, f"{name.strip()}: {value}") for name, value in pairs]


def _numbers_first(lines: list[LabelledLine], start: int) -> list[LabelledLine]:
    """Turn round a run of lines such as `35 WS` and `40 BS (+10 with a sight)`."""
    turned = []
    for index in range(start, min(start + _MOST_SCORES, len(lines))):
        line = lines[index]
        row = _NUMBER_FIRST.fullmatch(line.text)
        if not row or not labels.score(row["label"]):
            break
        turned.append(line._replace(text=f"{row['label']}: {row['value']}{row['remark'] or ''}"))
    return turned if len(turned) > _LEAST_ROWS else []


def _stacked(lines: list[LabelledLine], start: int) -> list[LabelledLine]:
    """Pair labels that each have a line with as many numbers after them, keeping the line count."""
    if not _is_number_label(lines[start].text):
        return []
    near = lines[start : start + 4 * _MOST_SCORES]
    filled = [(offset, line) for offset, line in enumerate(near) if line.text]
    names = list(takewhile(_is_number_label, (line.text for _, line in filled)))
    values = list(takewhile(lambda pair: _VALUE.fullmatch(pair[1].text), filled[len(names) :]))
    if len(names) == 1 or len(values) != len(names):
        return []
    pairs = zip(names, values, strict=True)
    written = [line._replace(text=f"{name.rstrip(':')}: {line.text}") for name, (_, line) in pairs]
    last_offset, last = values[-1]
    return written + [last._replace(text="")] * (last_offset + 1 - len(written))


@remembered
def _is_number_label(text: str) -> bool:
    if not text or len(text) > grid_words.LONGEST_LABEL or text[-1].isdigit():
        return False
    return grid_words.kind_of(text) in grid_words.NUMBER_LABELS or text in ("Melee", "Ranged")


def _ticked_skills(lines: list[LabelledLine], start: int) -> list[LabelledLine]:
    """Return a line for a header such as `Skill Trained +10 +20`, and one for each row under it."""
    header = _RANK_HEADER.fullmatch(lines[start].text)
    if not header:
        return []
    reason = "each skill's first tick, which is taken to be under Basic" if header["basic"] else ""
    skills = [LabelledLine(lines[start].place, f"{reason}: {header[0]}", "aside")]
    for line in lines[start + 1 : start + _MOST_SKILLS]:
        row = _TICKED_ROW.fullmatch(line.text)
        if not row or labels.topic_of(line.text):
            break
        ticks = len((row["ticks"] or "").split())
        if header["basic"]:
            ticks -= 1
        text = f"Skills: {row['name']}{_RANKS[ticks - 1]}" if ticks > 0 else ""
        skills.append(LabelledLine(line.place, text))
    return skills if any(line.text for line in skills[1:]) else []


def _rows_from(lines: list[LabelledLine], start: int) -> tuple[list[_Row], int]:
    """Return the rows from a line on, past any empty lines, and the index after the last."""
    rows: list[_Row] = []
    end = start
    for index in range(start, len(lines)):
        line = lines[index]
        if rows and not line.text:
            continue
        row = _ROW.fullmatch(line.text) if line.kind != "aside" else None
        if not row or not labels.score(row["label"]):
            break
        cells = [Cell(0, 0, figure, line.place.first) for figure in row["figures"].split()]
        rows.append(_Row(row["label"], cells, row["remark"] or ""))
        end = index + 1
    return rows, end


def _take_header(above: list[LabelledLine]) -> list[Role]:
    """Remove a last line such as `Base Advances Total`, and return its roles."""
    index = len(above) - 1
    if index > 0 and not above[index].text:
        index -= 1
    if index < 0 or len(above[index].text) > _LONGEST_LINE:
        return []
    words = above[index].text.replace("#", " ").split()
    if words and grid_profiles.is_corner(words[0]):
        del words[0]
    roles = [role for word in words if (role := grid_words.role_of(word))]
    is_header = len(roles) > 1 and len(roles) * 2 >= len(words)
    if not is_header or grid_words.has_digit(above[index].text):
        return []
    del above[index]
    return roles


def _evident_roles(rows: list[_Row]) -> list[Role]:
    """Return the roles of rows such as `Agility 4 46`, or `Agility 46 46`, from their numbers."""
    pairs = [[cell.text for cell in row.cells] for row in rows if len(row.cells) == 2]
    fitting = sum(
        len(score) > 1 and grid_figures.is_bonus_of(bonus, score) for bonus, score in pairs
    )
    if fitting * 2 > len(rows):
        return [Role.BONUS, Role.SCORE]
    unchanged = sum(first == second for first, second in pairs)
    has_fallen = any(int(second) < int(first) for first, second in pairs)
    return [Role.BASE, Role.CURRENT] if unchanged * 2 > len(rows) and not has_fallen else []


def _in_columns(rows: list[_Row], roles: list[Role]) -> list[LabelledLine]:
    lines = []
    for row in rows:
        figures = _figures(row.cells, roles)
        if row.remark:
            figures.append(ScoreFigure(row.cells[0]._replace(text=row.remark), Role.COST))
        lines += grid_figures.lines_for(row.label, figures)
    return lines


def _figures(cells: list[Cell], roles: list[Role]) -> list[ScoreFigure]:
    """Give each figure its role. One that adds nothing to the score is treated as a cost is."""
    if len(cells) >= len(roles):
        surplus = [ScoreFigure(cell, Role.COST) for cell in cells[len(roles) :]]
        return [*map(ScoreFigure, cells, roles), *surplus]
    # The empty cells of a short row left no trace, but its first and last are seldom among them.
    if roles[-1] not in (Role.TOTAL, Role.CURRENT):
        return [ScoreFigure(cell) for cell in cells]
    between = [ScoreFigure(cell) for cell in cells[1:-1]]
    return [ScoreFigure(cells[0], roles[0]), *between, ScoreFigure(cells[-1], roles[-1])]
