"""One character's text, cut out of its page and sorted into pieces."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# `other` has no bearing on the rules. `aside` was left out for the reason in its label.
Section = Literal["scores", "features", "armour", "weapons", "gear", "other", "aside"]


class LineSpan(NamedTuple):
    """The first and last lines of the page from which some text came."""

    first: int = 0
    last: int = 0


class LabelledLine(NamedTuple):
    """A line of text, or a grid's cells written out as one: `WS: 35`."""

    place: LineSpan
    text: str
    kind: Literal["plain", "heading", "bullet", "aside"] = "plain"
    # How deep a heading or a bullet is, counted from 1.
    level: int = 0

    def with_text(self, text: str) -> "LabelledLine":
        # Most steps leave most lines as they are, and a copy is slow to make.
        return self if text == self.text else LabelledLine(self.place, text, self.kind, self.level)


class BlockPiece(NamedTuple):
    """One part of a stat block, such as its scores or its list of weapons."""

    section: Section
    text: str
    # The heading that it stood under, as written.
    label: str = ""
    place: LineSpan = LineSpan()


@dataclass
class Block:
    """One character's text, sorted into pieces but not yet read."""

    name: str | None = None
    pieces: list[BlockPiece] = field(default_factory=list)
    # The game, where the file's own shape tells it.
    system: str | None = None
    # Its armour was added up here from items, so it includes no trait.
    armour_from_items: bool = False
    # Its name came from a plain line far above its scores, which may say something else.
    name_is_guessed: bool = False
