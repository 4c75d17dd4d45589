"""A grid's cells as its readers see them: tidied, either way up, and each read only once."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.common import limits
from bot.common.errors import Refusal
from bot.importing.characters.blocks.block import LabelledLine, LineSpan
from bot.importing.characters.blocks.grids import grid_words
from bot.importing.characters.blocks.grids.grid_words import Kind
from bot.importing.characters.blocks.memory import remembered
from bot.importing.formats.page import Grid

# A merged cell leaves empty ones after it. This many are looked past.
WIDEST_GAP = 3
# The search for layouts is bounded, so that no grid is slow. No sheet of characters comes near.
_MOST_CELLS = limits.FOES * limits.COLUMNS * 2
_LEAST_LOOKS = 5_000
_LOOKS_FOR_A_CHARACTER = 15
_MOST_LOOKS = 750_000
_TOO_MUCH = "That table has too many cells and labels to read at once. Split it."
_SIGNS = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | {"×": "x", "\ufe0f": ""})
# A whole number as a spreadsheet may save it: `32.0`, `32,00` or `4.1E+01`.
_SAVED_NUMBER = re.compile(r"(?i)-?\d{1,4}[.,]0{1,2}|-?\d\.\d{1,16}e\+?0?\d|-?\d{1,4}\.0+")
# `10` over `50` in one cell: a raised bonus, and its score.
_BONUS_OVER_SCORE = re.compile(r"\(?(1?\d)\)? ([2-9]\d)")
# A printed sheet draws its sums, as in `Total = Base + Misc`.
_OPERATORS = ("=", "+")

Position = tuple[int, int]


class Cell(NamedTuple):
    """One cell. Its row and column are those of the view that it came from."""

    row: int
    column: int
    text: str
    # Its line in the file.
    number: int

    @property
    def kind(self) -> Kind:
        return grid_words.kind_of(self.text)

    @property
    def label(self) -> str:
        return self.text.rstrip(": ")


NO_CELL = Cell(0, 0, "", 0)


class Passage(NamedTuple):
    """The lines that one part of a grid became, and the row and column where that part starts."""

    position: Position
    lines: list[LabelledLine]


@dataclass
class _Cells:
    """What a view and its turned twin share."""

    line_numbers: list[int]
    unread: dict[Position, str] = field(default_factory=dict)
    taken: set[Position] = field(default_factory=set)
    positions_of_words: dict[str, set[Position]] = field(default_factory=lambda: defaultdict(set))
    width: int = 0
    looks_left: int = 0


class GridView:
    """The cells that no reader has taken yet. In a turned view, the grid's columns are rows."""

    def __init__(self, cells: _Cells, *, is_turned: bool = False) -> None:
        self._cells = cells
        self.is_turned = is_turned
        self.height, self.width = self._oriented((len(cells.line_numbers), cells.width))

    @classmethod
    def of(cls, grid: Grid) -> GridView:
        size = sum(len(text) + 1 for row in grid.rows for text in row.cells)
        if sum(len(row.cells) - row.cells.count("") for row in grid.rows) > _MOST_CELLS:
            raise Refusal(_TOO_MUCH)
        cells = _Cells([row.number for row in grid.rows])
        cells.looks_left = min(_LEAST_LOOKS + _LOOKS_FOR_A_CHARACTER * size, _MOST_LOOKS)
        for row_index, row in enumerate(grid.rows):
            for column, written in enumerate(row.cells[: limits.COLUMNS]):
                if not written or not (text := _tidied(written)):
                    continue
                cells.unread[row_index, column] = text
                cells.width = max(cells.width, column + 1)
                if len(text) <= grid_words.LONGEST_LABEL and not text[0].isdigit():
                    cells.positions_of_words[text].add((row_index, column))
        return cls(cells)

    def turned(self) -> GridView:
        return GridView(self._cells, is_turned=not self.is_turned)

    def _oriented(self, position: Position) -> Position:
        return (position[1], position[0]) if self.is_turned else position

    def cell(self, row: int, column: int) -> Cell:
        """Return a cell, which is empty if it has been taken or is outside the grid."""
        self._cells.looks_left -= 1
        if self._cells.looks_left < 0:
            raise Refusal(_TOO_MUCH)
        position = (column, row) if self.is_turned else (row, column)
        text = self._cells.unread.get(position, "")
        return Cell(row, column, text, self._cells.line_numbers[position[0]] if text else 0)

    def is_taken(self, row: int, column: int) -> bool:
        return self._oriented((row, column)) in self._cells.taken

    def filled(self, row: int, columns: Iterable[int]) -> list[Cell]:
        cells = (self.cell(row, column) for column in columns)
        return [cell for cell in cells if cell.text]

    def neighbour(self, cell: Cell, down: int, right: int, gap: int = WIDEST_GAP) -> Cell:
        """Return the next filled cell in a direction, or an empty one if there is none near."""
        row = cell.row
        column = cell.column
        for _ in range(gap + 1):
            row += down
            column += right
            position = (column, row) if self.is_turned else (row, column)
            if position in self._cells.unread or position in self._cells.taken:
                break
        return self.cell(row, column)

    def after(self, cell: Cell, gap: int = WIDEST_GAP) -> Cell:
        return self.neighbour(cell, 0, 1, gap)

    def before(self, cell: Cell, gap: int = WIDEST_GAP) -> Cell:
        return self.neighbour(cell, 0, -1, gap)

    def under(self, cell: Cell, gap: int = 0) -> Cell:
        return self.neighbour(cell, 1, 0, gap)

    def above(self, cell: Cell, gap: int = 0) -> Cell:
        return self.neighbour(cell, -1, 0, gap)

    def onward(self, cell: Cell, gap: int = WIDEST_GAP) -> Iterator[Cell]:
        """Yield the filled cells to the right of one, as far as a wider gap or a taken cell."""
        cell = self.after(cell, gap)
        while cell.text:
            yield cell
            cell = self.after(cell, gap)

    def find(self, is_wanted: Callable[[str], object]) -> Iterator[Cell]:
        """Yield the wanted words in reading order, passing over any that are taken meanwhile."""
        positions = [
            self._oriented(position)
            for text, places in self._cells.positions_of_words.items()
            if is_wanted(text)
            for position in places
        ]
        for row, column in sorted(positions):
            cell = self.cell(row, column)
            if cell.text:
                yield cell

    def find_kinds(self, *kinds: Kind) -> Iterator[Cell]:
        return self.find(lambda text: grid_words.kind_of(text) in kinds)

    def remaining(self) -> list[Cell]:
        return [self.cell(*self._oriented(position)) for position in self._cells.unread]

    def take(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            position = self._oriented((cell.row, cell.column))
            if cell.text and (text := self._cells.unread.pop(position, "")):
                self._cells.taken.add(position)
                self._forget(text, position)

    def _forget(self, text: str, position: Position) -> None:
        """Take a word off the index once it is read, so that no later reader looks at it."""
        places = self._cells.positions_of_words.get(text)
        if places is None:
            return
        places.discard(position)
        if not places:
            del self._cells.positions_of_words[text]

    def passage(self, start: Cell, lines: list[LabelledLine]) -> Passage:
        return Passage(self._oriented((start.row, start.column)), lines)


@remembered
def _tidied(written: str) -> str:
    lines = [" ".join(line.split()) for line in written.translate(_SIGNS).splitlines()]
    text = grid_words.unmarked(_on_one_line([line for line in lines if line]))
    if _SAVED_NUMBER.fullmatch(text):
        return f"{float(text.replace(',', '.')):g}"
    return "" if text in _OPERATORS else text


def _on_one_line(lines: list[str]) -> str:
    """Join a cell's lines, which may be one wrapped label, a label over its value, or a list."""
    wrapped = " ".join(lines)
    if len(lines) > 1 and (raised := _BONUS_OVER_SCORE.fullmatch(wrapped)):
        return f"{raised[2]} ({raised[1]})"
    if len(lines) <= 1 or grid_words.kind_of(wrapped) is not Kind.TEXT:
        return wrapped
    items = [line.removeprefix("- ").strip("•, ") for line in lines]
    if grid_words.kind_of(lines[0]) in grid_words.LABELS:
        return f"{items[0].rstrip(':')}: {', '.join(items[1:])}"
    return ", ".join(items)


def place_of(cells: Iterable[Cell]) -> LineSpan:
    numbers = [cell.number for cell in cells if cell.text]
    return LineSpan(min(numbers), max(numbers)) if numbers else LineSpan()


def section(text: str, cells: Iterable[Cell]) -> list[LabelledLine]:
    """Return a line that was written from some cells, and the empty line that ends it."""
    return ended([LabelledLine(place_of(cells), text)])


def ended(lines: list[LabelledLine]) -> list[LabelledLine]:
    """Return some lines with the empty line that ends a section, if there are any."""
    return [*lines, LabelledLine(lines[-1].place, "")] if lines else []


def aside(reason: str, cells: Sequence[Cell]) -> list[LabelledLine]:
    """Return a line that accounts for the numbers in cells that are left out, if they have any."""
    numbered = [cell for cell in cells if grid_words.has_digit(cell.text)]
    if not numbered:
        return []
    text = ", ".join(cell.text for cell in numbered)
    return [LabelledLine(place_of(numbered), f"{reason}: {text}", "aside")]
