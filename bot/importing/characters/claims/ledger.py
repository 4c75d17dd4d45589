"""Keeps the account of a block's text: which field took each number, and what nothing took."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.importing.characters import brackets, numbers
from bot.importing.characters.blocks.block import BlockPiece, Section
from bot.importing.characters.result import Claim

# The field of whatever is understood and has no part in a fight, such as a weight.
SET_ASIDE = "set aside"
_CLAUSE_END = re.compile(r"[,;|]")


class Unread(NamedTuple):
    text: str
    section: Section
    # Whether it bears on a fight, if its reader knows.
    matters: bool | None = None


class _Account:
    """One piece of the block, and those of its numbers that nothing has taken yet."""

    def __init__(self, piece: BlockPiece) -> None:
        self.piece = piece
        self.open = numbers.found_in(piece.text)
        self._text = _comparable(piece.text)
        # A text that comes twice is looked for from the place where it was last found.
        self._searched_to: dict[str, int] = {}

    def close(self, written: str, used: str | None) -> None:
        """Take off the account the numbers in `written`, or those of them that `used` has too."""
        indexes = self._open_in(written)
        if indexes and used is None:
            del self.open[indexes.start : indexes.stop]
            return
        # A game may have respelled the text, and then only its numbers can be found.
        indexes = indexes or range(len(self.open))
        wanted = numbers.values_in(written if used is None else used)
        taken = []
        for index in indexes:
            value = numbers.value_of(self.open[index])
            if value in wanted:
                wanted.remove(value)
                taken.append(index)
            if not wanted:
                break
        for index in reversed(taken):
            del self.open[index]

    def _open_in(self, written: str) -> range | None:
        """Return the indexes of the open numbers in the first such text that still has any."""
        wanted = _comparable(written)
        start = self._text.find(wanted, self._searched_to.get(wanted, 0))
        while start >= 0:
            first = bisect_left(self.open, start, key=re.Match.start)
            stop = bisect_right(self.open, start + len(wanted), key=re.Match.end)
            if first < stop:
                self._searched_to[wanted] = start
                return range(first, stop)
            start = self._text.find(wanted, start + 1)
        self._searched_to[wanted] = len(self._text)
        return None

    def open_clauses(self) -> Iterator[str]:
        """Yield each clause that still has an open number in it."""
        text = self.piece.text
        ends = [mark.start() for mark in _CLAUSE_END.finditer(brackets.masked(text))]
        bounds = [-1, *ends, len(text)]
        for index in dict.fromkeys(bisect_left(bounds, number.start()) for number in self.open):
            yield text[bounds[index - 1] + 1 : bounds[index]].strip(" .")


def _comparable(text: str) -> str:
    """Return the text in lower case, unless that would move its letters."""
    lower = text.lower()
    return lower if len(lower) == len(text) else text


class Ledger:
    """A number leaves the ledger only when a field has used it, or it is listed as not understood."""

    def __init__(self, pieces: Iterable[BlockPiece]) -> None:
        self._accounts = {piece: _Account(piece) for piece in pieces}
        self._current = _Account(BlockPiece("other", ""))
        self.pieces = list(self._accounts)
        self.claims: list[Claim] = []
        self._unread: list[Unread] = []

    @property
    def piece(self) -> BlockPiece:
        """Return the piece that is being read."""
        return self._current.piece

    def turn_to(self, piece: BlockPiece) -> None:
        """Say which piece the next claims are made on."""
        self._current = self._accounts[piece]

    def claim(self, field: str, written: str, used: str | None = None) -> None:
        """Record that a field took this text of the current piece.

        If the field took it in other words, `used` has them. A number that they lack stays open.
        """
        self.claims.append(Claim(field, written, self.piece.place.first))
        self._close(written, None if used == written else used)

    def set_aside(self, written: str) -> None:
        self.claim(SET_ASIDE, written)

    def leave(self, written: str, *, matters: bool | None = None, shown: str = "") -> None:
        """List this text as not understood, as it is written or else as `shown`."""
        self._unread.append(Unread(shown or written, self.piece.section, matters))
        self._close(written)

    def close_as_note(self, written: str) -> None:
        """Record text that is shown elsewhere as not understood, such as a weapon's note."""
        self._close(written)

    def _close(self, written: str, used: str | None = None) -> None:
        if self._current.open and numbers.has_number(written):
            self._current.close(written, used)

    def unread(self) -> list[Unread]:
        """Return what was left, then each clause that has a number which nothing has taken."""
        unclaimed = [
            Unread(clause, account.piece.section)
            for account in self._accounts.values()
            if account.open
            for clause in account.open_clauses()
        ]
        return self._unread + unclaimed
