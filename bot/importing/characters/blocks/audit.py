"""Compares a page with the blocks that were cut from it, so that no number is lost on the way."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from bot.importing.characters import numbers
from bot.importing.characters.blocks.block import Block, BlockPiece, LabelledLine, LineSpan
from bot.importing.characters.blocks.memory import remembered
from bot.importing.formats.page import Grid, Page


@remembered
def _values_in(text: str) -> list[str]:
    return numbers.values_in(text) if numbers.has_number(text) else []


class _PageNumbers:
    """The numbers of a page that no piece has yet been seen to hold."""

    def __init__(self, page: Page) -> None:
        # For each value, the lines that it is on, in order.
        self._lines_of: dict[str, list[int]] = defaultdict(list)
        self._texts: dict[int, list[str]] = defaultdict(list)
        for line, text in _texts_of(page):
            self._texts[line].append(text)
            for value in _values_in(text):
                self._lines_of[value].append(line)

    def tick_off(self, text: str, place: LineSpan) -> None:
        for value in _values_in(text):
            lines = self._lines_of[value]
            index = bisect_right(lines, place.last) - 1
            if index >= 0 and lines[index] >= place.first:
                del lines[index]

    def tick_off_near(self, text: str, line: int) -> None:
        """Tick off the numbers in a name, which stands a little above its block or within it."""
        for value in _values_in(text):
            lines = self._lines_of[value]
            index = bisect_left(lines, line)
            nearby = range(max(index - 1, 0), min(index + 1, len(lines)))
            if nearby:
                del lines[min(nearby, key=lambda position: abs(lines[position] - line))]

    def missing(self) -> Iterator[tuple[int, str]]:
        """Yield each line that has lost a number, with its text or the cells that held one."""
        lost: dict[int, Counter[str]] = defaultdict(Counter)
        for value, lines in self._lines_of.items():
            for line in lines:
                lost[line][value] += 1
        for line in sorted(lost):
            kept = []
            for text in self._texts[line]:
                values = numbers.counted_in(text)
                if not values or values & lost[line]:
                    kept.append(text)
                    lost[line] -= values
            yield line, " ".join(kept)


def _texts_of(page: Page) -> Iterator[tuple[int, str]]:
    for part in page.parts:
        if isinstance(part, Grid):
            for row in part.rows:
                yield from ((row.number, cell) for cell in row.cells if cell)
        elif part.text:
            yield part.number, part.text


def with_missing_numbers(
    page: Page, blocks: list[Block], outside: Iterable[LabelledLine]
) -> list[Block]:
    """Return the blocks, each with an `other` piece for any of its lines that has lost a number.

    `outside` are the lines that belong to no block, and those that gave a block its name.
    """
    placed = [block for block in blocks if block.pieces]
    if not placed:
        return blocks
    on_page = _PageNumbers(page)
    held = [(line.place, line.text) for line in outside]
    for block in placed:
        held += [(piece.place, f"{piece.label} {piece.text}".lstrip()) for piece in block.pieces]
    # A piece of one line has no choice of where its numbers came from, so it goes first.
    for place, text in sorted(held, key=lambda pair: pair[0].last - pair[0].first):
        on_page.tick_off(text, place)
    for block in placed:
        on_page.tick_off_near(block.name or "", _first_line(block))

    placed.sort(key=_first_line)
    starts = [_first_line(block) for block in placed]
    for line, text in on_page.missing():
        nearest_above = placed[max(bisect_right(starts, line) - 1, 0)]
        nearest_above.pieces.append(BlockPiece("other", text, place=LineSpan(line, line)))
    return blocks


def _first_line(block: Block) -> int:
    return min(piece.place.first for piece in block.pieces)
