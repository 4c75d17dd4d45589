"""Reads a block's skills, talents, traits and kit, and lists those that have no rule."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar

from bot.common import limits
from bot.common.text import listed, plain, quoted
from bot.engine.reading import slips
from bot.engine.reading.specialities import before_name
from bot.engine.sheets.profile import Stat, squeezed
from bot.engine.sheets.sheet import split_speciality
from bot.importing.characters import brackets, numbers
from bot.importing.characters.claims.draft import (
    NOTHING,
    TEXTS_REMEMBERED,
    CharacterDraft,
    as_if_typed,
    respelled,
    understood,
)
from bot.importing.characters.result import DoubtChoice

# `Iron Jaw: may shrug off being stunned`, `Iron Jaw - may shrug off...`
_EXPLAINED = re.compile(r"(?P<feature>.+?)(?::| -) (?P<explanation>\S+ \S+ .*)")
_LABELLED_LIST = re.compile(r"(?P<label>[^:,;]{1,30}): ?(?P<items>[^\W\d].*)")
_RATED_THEN_WORDS = re.compile(r"(?P<feature>[^\d(+]{3,40}(?:\(\+?\d\d?\)|\+?\d\d?)) [^\W\d]")
_LIST_OF_TALENTS = re.compile(r"(?i)\b(?:talents|traits|feats):")
# Any other label says what its list is of.
_ANY_TEXT = re.compile(r"(?i)notes?|description|")
# A list under one of these is of what the character might have, and has not.
NOT_HELD = re.compile(
    r"(?i)untrained|advance|aptitude|wish|plan|next|prerequisite|choose|choice|immun"
)
_SQUARE_RATING = re.compile(r"\[([+x]?\d\d?)\]")
# The last bracket of `Hatred (Orks) (+10 to hit them)`.
_SECOND_REMARK = re.compile(r"\) ?\([^()]*\d[^()]* [a-z]+ [^()]*\)$")
_LIST_WORD = re.compile(r"(?i)^(?:and|&|plus|an?) ")
_AND = re.compile(r" (?:and|&) ")
_NAME = re.compile(r"[^\d(:+]+")
# A longer text is a sentence, and no feature.
_LONGEST_FEATURE = 200
_FEWEST_LETTERS_FOR_A_SLIP = 8
_ONLY_A_NOTE = "Only a note"


class FeatureReader:
    """Reads `Dodge +10, Iron Jaw`. A game subclasses it for the habits of its own books."""

    # Rewritings of a feature into what `/character set` takes, as patterns and replacements.
    spellings: ClassVar[Mapping[str, str]] = {}
    # A pattern for the start of the features that are dropped without a note.
    ignored: ClassVar[str] = "(?!)"

    def __init__(self, draft: CharacterDraft) -> None:
        self.draft = draft
        self.ledger = draft.ledger
        self.profile = draft.words.character

    def read(self, text: str) -> None:
        if self.take_list(text):
            return
        if ending := self.ending_for(self.ledger.piece.label):
            self._read_each(text, ending)
            return
        for written in brackets.split_list(text):
            if ":" not in written or not self.take_list(written):
                self.read_feature(written)

    def _take_all_specialities(self, text: str) -> bool:
        """Take `Weapon Training: Las, Chain`, where the commas part specialities and not talents."""
        label, _, rest = text.partition(":")
        stat = self.profile.called(label) if len(text) <= _LONGEST_FEATURE else None
        items = brackets.split(rest)
        if stat is None or not stat.specialities or not items:
            return False
        if not stat.listed_speciality(items[-1]):
            return False
        return self._take_specialities(text, self.respelled(f"{label} ({rest.strip(' .')})"))

    def take_list(self, text: str) -> bool:
        """Take a list that has a label of its own, or none, if most of it is known.

        The label may say something of every item, as in `+10: Dodge, Parry`.
        """
        if self._take_all_specialities(text):
            return True
        labelled = _LABELLED_LIST.fullmatch(text)
        ending = self.ending_for(labelled["label"]) if labelled else None
        if labelled and ending is not None:
            self.ledger.claim("rank", labelled["label"])
            self._read_each(labelled["items"], ending)
            return True
        if self.ledger.piece.section != "scores":
            return False
        items = brackets.split(text)
        known = [item for item in items if self._names_a_feature(item)]
        if len(items) < 2 or 2 * len(known) < len(items):
            return False
        for written in items:
            self.read_feature(written)
        return True

    def _read_each(self, items: str, ending: str) -> None:
        for written in brackets.split_list(items):
            if not ending or not self.take(f"{written} {ending}"):
                self.read_feature(written)

    def ending_for(self, label: str) -> str | None:
        """Return what a label adds to each item of its list, or None if it is no such label."""
        return None

    def _names_a_feature(self, written: str) -> bool:
        stat = self.profile.called(_name_in(written))
        return bool(stat and stat.kind != "number")

    def read_feature(self, written: str) -> None:
        """Read one skill, talent or trait, or list it as not understood."""
        if NOTHING.fullmatch(written) or re.match(self.ignored, written, re.IGNORECASE):
            return
        if not self.take(written) and not self._take_in_part(written):
            self._leave(written)

    def respelled(self, written: str) -> str:
        """Return a feature in the words that `/character set` would take."""
        return self._by_spellings(written)

    @classmethod
    @lru_cache(TEXTS_REMEMBERED)
    def _by_spellings(cls, written: str) -> str:
        text = _SQUARE_RATING.sub(r"(\1)", _LIST_WORD.sub("", written))
        return respelled(_SECOND_REMARK.sub(")", text), cls.spellings)

    def take(self, written: str) -> bool:
        """Take a feature if all of it is understood, and say whether it was."""
        if len(written) > _LONGEST_FEATURE:
            return False
        text = self.respelled(written)
        name = self.profile.name_at(plain(text), 0)
        if name is None:
            # `Pistol Training`, or gear with a number or a grade before it.
            if before_name(self.profile, plain(text), 0):
                return self._take_specialities(written, text)
            return self.draft.take(written, text) or self._take_singular(written, text)
        stat = name[0]
        if self._is_a_trinket(stat, written):
            return False
        if stat.takes_speciality and self._take_specialities(written, text):
            return True
        # `Haggle: Fel +10` and `Will to live` are about a score; they do not give one.
        if stat.kind == "number" and (
            stat.key in self.draft.stats or stat.key in self.draft.doubts
        ):
            return False
        return self.draft.take(written, text)

    def _is_a_trinket(self, stat: Stat, written: str) -> bool:
        """Say whether an item of gear only shares a skill's name, as `Charm (corpse hair)` does."""
        is_gear = self.ledger.piece.section == "gear" and "+" not in written
        return is_gear and stat.kind == "rank" and not stat.takes_speciality and "(" in written

    def _take_singular(self, written: str, text: str) -> bool:
        stat = self.profile.called(text.removesuffix("s")) or self.profile.called(f"{text}s")
        return bool(stat and stat.kind != "number" and self.draft.take(written, stat.key))

    def _take_specialities(self, written: str, text: str) -> bool:
        """Take the specialities that are known from a list of them, and leave the others."""
        reading = as_if_typed(self.profile, text)
        if reading is None:
            return False
        keys = [key for key in reading.stats if split_speciality(key)[1]]
        if not keys:
            return False
        self.draft.add(reading)
        self.ledger.claim(keys[0], written, text)
        if remark := _SECOND_REMARK.search(written):
            self.ledger.leave(remark[0], matters=False, shown=written)
        for note in reading.notes:
            self.ledger.leave(note, matters=True)
        return True

    def _take_in_part(self, written: str) -> bool:
        """Take a feature that is followed by its explanation, a remark or another feature."""
        if (explained := _EXPLAINED.fullmatch(written)) and self.take(explained["feature"]):
            explanation = explained["explanation"]
            self.ledger.leave(explanation, matters=numbers.has_dice(explanation), shown=written)
            return True
        name = self.profile.name_at(plain(self.respelled(written)), 0)
        has_remark = name and "(" in written and not name[0].takes_speciality
        is_gear = name and self._is_a_trinket(name[0], written)
        if has_remark and not is_gear and self.take(brackets.without_brackets(written)):
            self.ledger.leave(written, matters=numbers.has_dice(written))
            return True
        first, slash, _ = written.partition(" / ")
        if slash and not written.isascii() and self.take(first):  # It is named in two languages.
            self.ledger.set_aside(written)
            return True
        return self._take_either_of_two(written) or self._take_first_words(written)

    def _take_either_of_two(self, written: str) -> bool:
        parts = brackets.split(written, _AND.pattern)
        if len(parts) != 2 or self.ledger.piece.section == "scores":
            return False
        unknown = [part for part in parts if not self.take(part)]
        if len(unknown) == 1:
            self._leave(unknown[0])
        return len(unknown) < len(parts)

    def _take_first_words(self, written: str) -> bool:
        """Take a feature with its rating, though other words follow: `Psy Rating 3 sanctioned`."""
        rated = _RATED_THEN_WORDS.match(written)
        if rated is None or not self._names_a_feature(rated["feature"]):
            return False
        if not self.take(rated["feature"]):
            return False
        self.ledger.leave(written[rated.end("feature") :], shown=written)
        return True

    def _is_a_long_name(self, text: str) -> bool:
        """Say whether a text is a talent's name of several words, which no heading is by chance."""
        stat = self.profile.called(text)
        return bool(stat and stat.kind == "flag" and not stat.is_armour and " " in text)

    def look_through(self, text: str) -> None:
        """Find talents in text that was taken for prose, and ask whether the character has them."""
        piece = self.ledger.piece
        if len(text) > limits.PASTED or NOT_HELD.search(f"{piece.label} {text[:_LONGEST_FEATURE]}"):
            return
        explained = _EXPLAINED.fullmatch(f"{piece.label}: {text}" if piece.label else text)
        if explained and self._is_a_long_name(explained["feature"]):
            self.take(explained["feature"])
        found = {}
        for item in brackets.split(text, f"[,;:]| - |{brackets.SENTENCE_END}"):
            if not item[0].isupper() or not self._names_a_feature(item):
                continue
            typed = self.respelled(item)
            reading = understood(self.profile, typed)
            stat = self.profile.called(_name_in(item))
            if (
                reading
                and stat
                and stat.is_talent
                and reading.stats.keys() - self.draft.stats.keys()
            ):
                found[item] = typed
        if found and _LIST_OF_TALENTS.search(f"{piece.label}: {text}"):
            for item in found:
                self.take(item)
        elif len(found) > 1 and _ANY_TEXT.fullmatch(piece.label):
            choices = [
                DoubtChoice(label="Add them", stats=", ".join(found.values())),
                DoubtChoice(label=_ONLY_A_NOTE),
            ]
            question = f"Does the character have {listed(found)}? They stand among other text."
            self.draft.ask("talents", ", ".join(found), question, choices, assumed=_ONLY_A_NOTE)

    def _leave(self, written: str) -> None:
        typed = _name_in(self.respelled(written[:_LONGEST_FEATURE]))
        stat = self.profile.called(typed)
        may_be_misspelt = self.ledger.piece.section == "features" and not stat and typed == written
        if may_be_misspelt and self._take_misspelt(written):
            return
        # A talent or a skill that has a rule, with a rating that could not be read.
        matters = bool(stat and stat.kind != "number" and stat.key not in self.draft.stats)
        self.ledger.leave(written, matters=matters or None)

    def _take_misspelt(self, written: str) -> bool:
        """Take a long name that is one letter from a known one. Ask about one that is two."""
        from rapidfuzz.distance import OSA

        meant = slips.name_meant(self.profile, written, fewest_letters=_FEWEST_LETTERS_FOR_A_SLIP)
        stat = self.profile.called(meant) if meant else None
        if not meant or not stat or stat.key in self.draft.stats:
            return False
        if OSA.distance(squeezed(written), squeezed(meant)) == 1 and self.draft.take(
            written, meant
        ):
            self.draft.remarks.append(f"{quoted(written)} is taken for {stat.label}")
            return True
        if stat.value_pattern.match("yes"):
            choices = [
                DoubtChoice(label=stat.label, stats=stat.key),
                DoubtChoice(label=_ONLY_A_NOTE),
            ]
            question = f"Is {quoted(written)} a slip for {stat.label}?"
            self.draft.ask(stat.label, written, question, choices, assumed=_ONLY_A_NOTE)
        return False


def _name_in(text: str) -> str:
    """Return a feature's name, without its rating or its brackets."""
    name = _NAME.match(text[:_LONGEST_FEATURE])
    return name[0].strip(" -") if name else ""
