"""The words of a text, among which runs of scores are looked for and then written over."""

import re
from typing import NamedTuple

from bot.importing.characters.blocks import score_names, sentences
from bot.importing.characters.blocks.block import LabelledLine
from bot.importing.characters.blocks.grids import grid_words
from bot.importing.characters.blocks.grids.grid_view import NO_CELL, Cell
from bot.importing.characters.blocks.grids.grid_words import Kind
from bot.importing.characters.blocks.memory import remembered
from bot.importing.characters.blocks.score_rows import BRACKETED

# A line with more words than this is no single cell of a table, and no caption with a few figures.
_FEW_WORDS = 6
# `41 32 43`, with any dashes, marks or bonuses among them.
_THREE_VALUES = re.compile(r"(?<![^\s,|])(?:[dD]?[\d(+-][^\s,|]{0,7}[\s,|]{1,40}){2}[dD]?[\d(+-]")
_PROSE = "…"
# A number in brackets, a spreadsheet's error, or any other word.
_WORD = re.compile(rf"{BRACKETED.pattern}|#[A-Z/0]{{2,8}}[!?]?|[^\s,()#|]+|[()]")
# A sign that belongs to the number before it, as in `6 ∆`.
_MARK = re.compile(r"[^\w\s()?/:;.&+-]{1,4}")


class Pairing(NamedTuple):
    """The lines that stand in for some words."""

    start: int
    end: int
    lines: list[LabelledLine]


@remembered
def _is_value(word: str) -> bool:
    return grid_words.kind_of(word) is Kind.VALUE


@remembered
def _may_be_in_a_table(text: str) -> bool:
    """Say whether a line could hold some of a run's names or numbers. Most lines cannot."""
    words = text.replace(",", " ").replace("|", " ").split()
    if len(words) == 2 and words[0].endswith(":") and score_names.names_in(words[0]):
        return not words[1][0].isdigit()  # `WS: 35` is paired already.
    if len(words) <= _FEW_WORDS or not words[0][0].isalpha() or _THREE_VALUES.search(text):
        return True
    return not sentences.is_prose(text) and sum(map(bool, map(score_names.names_in, words))) > 1


class TextWords:
    """The words of some lines. Each is a cell, whose row is its line and column its offset."""

    def __init__(self, lines: list[LabelledLine]) -> None:
        self.lines = lines
        self.cells: list[Cell] = []
        for row, line in enumerate(lines):
            if line.kind == "aside":
                continue
            if not _may_be_in_a_table(line.text):
                # One cell for the whole line ends any run, and saves looking at each word.
                self.cells.append(Cell(row, 0, _PROSE, line.place.first))
                continue
            for word in _WORD.finditer(line.text):
                self.cells.append(Cell(row, word.start(), word[0], line.place.first))
        self.texts = [cell.text for cell in self.cells]

    def starts_line(self, index: int) -> bool:
        is_edge = index == 0 or index >= len(self.cells)
        return is_edge or self.cells[index].row != self.cells[index - 1].row

    def is_value_at(self, index: int) -> bool:
        return index < len(self.texts) and _is_value(grid_words.unmarked(self.texts[index]))

    def values_from(self, start: int) -> tuple[list[Cell], int]:
        """Return the numbers from a word to the end of its line at most, each with its marks."""
        values: list[Cell] = []
        index = start
        while index == start or not self.starts_line(index):
            cell = self.cells[index]
            text = grid_words.unmarked(cell.text.rstrip(".;"))
            follows_number = bool(values) and not BRACKETED.fullmatch(values[-1].text)
            if follows_number and BRACKETED.fullmatch(text):
                values[-1] = values[-1]._replace(text=f"{values[-1].text} {text}")
            elif values and (not text or _MARK.fullmatch(text)):
                values[-1] = values[-1]._replace(text=grid_words.unmarked(values[-1].text + text))
            elif _is_value(text):
                values.append(cell._replace(text=text))
            else:
                break
            index += 1
        return values, index

    def rewritten(self, pairings: list[Pairing]) -> list[LabelledLine]:
        """Return the lines with the pairings put in, keeping what shared a line with one."""
        lines: list[LabelledLine] = []
        done = NO_CELL
        for pairing in pairings:
            first = self.cells[pairing.start]
            last = self.cells[pairing.end - 1]
            lines += self._between(done, first)
            lines += pairing.lines
            done = last._replace(column=last.column + len(last.text))
        return lines + self._between(done, Cell(len(self.lines), 0, "", 0))

    def _between(self, start: Cell, end: Cell) -> list[LabelledLine]:
        lines = []
        for row in range(start.row, min(end.row + 1, len(self.lines))):
            line = self.lines[row]
            left = start.column if row == start.row else 0
            right = end.column if row == end.row else len(line.text)
            if not left and row != end.row:
                lines.append(line)
            elif text := line.text[left:right].strip(" ,|\t#"):
                lines.append(line._replace(text=text))
        return lines
