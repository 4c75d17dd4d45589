"""Reads text whose cells are parted by commas, semicolons or tabs."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from bot.common.errors import Refusal
from bot.importing.formats.page import GridRow

# Where two of these read the text equally well, the earlier is taken.
_DELIMITERS = ("\t", ";", ",")
# Excel's way to name the delimiter, in the first line: `sep=;`
_DECLARATION = re.compile(r'\s*"?sep=(.)"?[ ,;\t]*(?:\n|\Z)')
# A cell that holds nothing but a number or dice: `35`, `-1`, `3.5e1`, `2d6`.
_FIGURE = re.compile(r"[+-]?\d[\d.,deE+%-]{0,24}")
# How a line of prose starts: `WS 35`, or `Gear: rope`.
_OPENING_OF_PROSE = re.compile(r"[^\W\d][^\d:]{0,30}(?: \d{1,4}%?|: ?\S.*)")
# What a header's cell does not have: a digit, or a colon with words after it.
_STATEMENT = re.compile(r"\d|: ?\w")
_ROWS_SAMPLED = 200
_SHARE_WITH_FIGURES = 0.25
# One line by itself is a table only if it has this many cells.
_FEWEST_CELLS_ALONE = 5
# A spreadsheet puts tabs in every row that it copies, though someone may type a title above.
_SHARE_WITH_TABS = 0.9


def declared(text: str) -> str | None:
    """Return the delimiter that the text's first line names, if it names one."""
    declaration = _DECLARATION.match(text)
    return declaration[1] if declaration else None


def best(text: str, score: Callable[[list[GridRow], str], float]) -> tuple[str, float]:
    """Return the delimiter whose rows score highest, with their score."""
    named = declared(text)
    candidates = (named,) if named else _DELIMITERS
    scores = {delimiter: score(split(text, delimiter), delimiter) for delimiter in candidates}
    winner = max(scores, key=lambda delimiter: scores[delimiter])
    return winner, scores[winner]


def guess(text: str) -> str | None:
    """Return the text's delimiter, or None if it is prose, however many commas it has."""
    if named := declared(text):
        return named
    scores = {
        delimiter: _table_likeness(_sample(text, delimiter), delimiter) for delimiter in _DELIMITERS
    }
    winner = max(scores, key=lambda delimiter: scores[delimiter])
    return winner if scores[winner] else None


def rows_of(text: str, delimiter: str) -> list[GridRow]:
    """Return every row, or refuse text in which an open quote would swallow the later rows."""
    check_quotes(text, delimiter)
    return split(text, delimiter)


def split(text: str, delimiter: str) -> list[GridRow]:
    """Return every row, empty ones too, or nothing if the text cannot be read in this way."""
    try:
        return list(_rows(text, delimiter))
    except csv.Error:
        return []


def check_quotes(text: str, delimiter: str) -> None:
    """Refuse an open quote, which shows by swallowing a line that is added at the end."""
    rows = split(f"{text}\nend", delimiter)
    if not rows:
        raise Refusal("A cell in that is far too long. Look for a quote that never closes.")
    if rows[-1].cells != ["end"]:
        raise Refusal(
            f"line {rows[-1].number} opens a quote that never closes. Close or remove it."
        )


def _rows(text: str, delimiter: str) -> Iterator[GridRow]:
    first_line = 1
    if declaration := _DECLARATION.match(text):
        first_line += declaration[0].count("\n")
        text = text[declaration.end() :]
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    number = first_line
    for cells in reader:
        yield GridRow(number, cells)
        number = first_line + reader.line_num  # A quoted cell may have run over several lines.


def _sample(text: str, delimiter: str) -> list[list[str]]:
    """Return the cells of the first rows that have any, without reading the rest."""
    filled = (row.cells for row in _rows(text, delimiter) if any(row.cells))
    try:
        return list(islice(filled, _ROWS_SAMPLED))
    except csv.Error:
        return []


def _table_likeness(sample: list[list[str]], delimiter: str) -> float:
    """Score rows by how many of their cells are bare figures, or 0 if they are no table."""
    divided = [cells for cells in sample if len(cells) > 1]
    if len(divided) <= len(sample) / 2:
        return 0
    if len(sample) == 1 and len(sample[0]) < _FEWEST_CELLS_ALONE:
        return 0
    figures = sum(_figures_in(cells) for cells in divided)
    if delimiter == "\t":
        has_columns = any(sum(map(bool, cells)) > 1 for cells in divided)
        is_table = has_columns and len(divided) >= _SHARE_WITH_TABS * len(sample)
    else:
        is_table = _is_rectangular_table(divided) or _has_figures_throughout(divided)
    return 1 + figures if is_table else 0


def _is_rectangular_table(rows: list[list[str]]) -> bool:
    """Say whether the rows are equally wide, and have empty cells or a header over figures."""
    if len(rows) < 2 or len({len(cells) for cells in rows}) > 1:
        return False
    has_empty_cells = any("" in cells[:-1] for cells in rows)
    has_header = not any(_STATEMENT.search(cell) for cell in rows[0])
    has_figures = any(cell[:1].isdigit() for cells in rows[1:] for cell in cells)
    return has_empty_cells or (has_header and has_figures)


def _has_figures_throughout(rows: list[list[str]]) -> bool:
    """Say whether rows with a bare figure are common, and outnumber those that start like prose."""
    unlike_prose = [cells for cells in rows if not _OPENING_OF_PROSE.fullmatch(cells[0].strip())]
    with_figures = sum(1 for cells in unlike_prose if _figures_in(cells))
    like_prose = len(rows) - len(unlike_prose)
    return with_figures >= _SHARE_WITH_FIGURES * len(rows) and with_figures > like_prose


def _figures_in(cells: list[str]) -> int:
    return sum(1 for cell in cells if _FIGURE.fullmatch(cell.strip()))
