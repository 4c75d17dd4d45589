"""The character in hand: all that has been read of a block so far, and what is in doubt."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from bot.common.errors import Refusal
from bot.common.text import shorten
from bot.engine.reading import stat_lines
from bot.engine.reading.readings import Reading
from bot.engine.reading.typed_gear import Outfitter
from bot.engine.sheets.definition import Definition
from bot.engine.sheets.profile import Profile
from bot.engine.sheets.sheet import Weapon
from bot.engine.tables.catalogue import Catalogue
from bot.importing.characters.blocks.block import Block
from bot.importing.characters.claims.ledger import Ledger
from bot.importing.characters.result import Doubt, DoubtChoice

# What a block says where it has nothing to list.
NOTHING = re.compile(r"(?i)none|nil|n/a|no|-+|")
# `Wt 3kg`, `Cost: 15`
NO_PART_IN_A_FIGHT = re.compile(
    r"(?i)\b(?:wt|wght|weight|enc|encumbrance|cost|price|avl|availability|rarity|purchase dc)\b[ .:=]*"
    r"[\w./]*(?: (?:kg|lbs?|rare|thrones|gc))?\.?|\b[\d.]+ ?(?:kg|lbs?)\b\.?|^kg [\d.]+$"
)
_LONGEST_QUOTE = 80
TEXTS_REMEMBERED = 2_048

# Patterns, each with its replacement.
Spellings = tuple[tuple[str, str], ...]


def respelled(text: str, spellings: Mapping[str, str]) -> str:
    """Rewrite the text by each pattern in turn, ignoring case."""
    for pattern, replacement in _compiled(tuple(spellings.items())):
        if pattern.search(text):
            text = pattern.sub(replacement, text)
    return text.strip()


@cache
def _compiled(spellings: Spellings) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, re.IGNORECASE), meant) for pattern, meant in spellings]


@lru_cache(TEXTS_REMEMBERED)
def as_if_typed(profile: Profile, text: str) -> Reading | None:
    """Return what the text would give if it were typed, or None if it would be refused.

    The same skills and figures come up in block after block, so the reading is shared.
    """
    try:
        return stat_lines.read(profile, text, refuse_slips=False)
    except Refusal:
        return None


def understood(profile: Profile, text: str) -> Reading | None:
    """Return the stats in the text, if all of it can be read as it would be typed."""
    reading = as_if_typed(profile, text)
    return reading if reading and reading.stats and not reading.notes else None


class CharacterDraft:
    """What the readers of one block share."""

    def __init__(self, game: Definition, catalogue: Catalogue, block: Block) -> None:
        self.game = game
        self.block = block
        self.outfitter = Outfitter(game, catalogue, terse=True)
        self.rules = self.outfitter.rules
        # The stats that the game's characters and weapons can have.
        self.words = self.outfitter.words
        self.ledger = Ledger(block.pieces)
        self.reading = Reading()
        self.stats = self.reading.stats
        # By the slug of each one's name.
        self.weapons: dict[str, Weapon] = {}
        self.doubts: dict[str, Doubt] = {}
        # What was assumed, to be shown in the preview.
        self.remarks = self.outfitter.remarks

    def number(self, key: str) -> int:
        """Return a score that has been read, or 0 if it is missing or not a number."""
        value = self.stats.get(key)
        return value if isinstance(value, int) else 0

    def has(self, name: str) -> bool:
        """Say whether a talent of this name has been read."""
        stat = self.words.character.called(name.partition("(")[0])
        return bool(stat and stat.is_talent and stat.key in self.stats)

    def shows(self, pattern: re.Pattern[str]) -> bool:
        """Say whether the pattern is anywhere in the block."""
        return any(pattern.search(f"{piece.label}: {piece.text}") for piece in self.block.pieces)

    def take(self, written: str, typed: str | None = None) -> bool:
        """Add the stats in some text and claim it, if all of it is understood.

        `typed` is the same text in the words that `/character set` would take.
        """
        typed = written if typed is None else typed
        reading = understood(self.words.character, typed)
        if reading is None or None in reading.stats.values():
            return False
        if not reading.stats.keys().isdisjoint(self.reading.typed):  # It is about a score.
            return False
        self.add(reading)
        self.ledger.claim(next(iter(reading.stats)), written, typed)
        return True

    def add(self, reading: Reading) -> None:
        """Add stats that were listed. Of two ratings the higher stays, and a score is not changed."""
        for key, value in reading.stats.items():
            earlier = self.stats.setdefault(key, value)
            if key in self.reading.typed:
                continue
            if isinstance(earlier, int) and isinstance(value, int):
                self.stats[key] = max(earlier, value)

    def ask(
        self,
        about: str,
        written: str,
        question: str = "",
        choices: Iterable[DoubtChoice] = (),
        assumed: str = "",
    ) -> None:
        """Raise a doubt about some text of the current piece. `Doubt` says what each part is."""
        self.doubts[about] = Doubt(
            stat=about,
            written=shorten(written.strip(" ?"), _LONGEST_QUOTE),
            question=question,
            choices=tuple(choices),
            assumed=assumed,
            line=self.ledger.piece.place.first,
        )
