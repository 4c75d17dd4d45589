"""Reads a score's value, and asks about any that is not one plain and likely number."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar

from bot.common.errors import Refusal
from bot.common.text import quoted
from bot.engine.sheets.profile import Stat
from bot.importing.characters import brackets, numbers
from bot.importing.characters.claims.draft import CharacterDraft
from bot.importing.characters.result import DoubtChoice

_BLANK = re.compile(r"(?:-+|n/a|none)(?![\w+-]| ?\d)")
# What a spreadsheet shows where it has no number.
_NOT_A_NUMBER = re.compile(r"(?:nan|null|undefined|inf|#[a-z/0]{3,6}[!?]?|\?+)(?!\w)")
# `30+5=35`, `30 + 5 + 5`, `30 -> 35`
_SUM = re.compile(
    r"(?P<parts>\d{1,3}(?: ?[+-] ?\d{1,3}){1,6})(?: ?= ?(?P<total>\d{1,3}))?(?![\w/])"
)
_RAISED = re.compile(r"(?:\d{1,3} ?(?:->|=>|→|>) ?){1,6}(?P<last>\d{1,3})(?![\w/])")
# `31 (advance +5) 36`
_WITH_WORKING = re.compile(
    r"\d{1,3}(?: ?\([^()]*[+-] ?\d[^()]*\)){1,6} ?=? ?(?P<last>\d{2,3})(?![\w/])"
)
_LABEL_THEN_NUMBER = re.compile(r"\b([a-z]{1,12})[ :=]{1,3}\d")
# What makes a number only one of several: `8/12`, `3-5`, `2d6`, `4O`, `15 or more`.
_MORE_OF_IT = re.compile(
    r"(?:[a-z+]\w{0,9}|[.,]\d+| ?[/-] ?\d+| (?:or|to|of|out of) [^\s,;]+| \?| \d+){1,9}"
)
_FIGURE = re.compile(r"\d[^\s;(]*")
_TWO_LEVELS = re.compile(r"(\d{1,4}) ?(?:/|of|out of) ?(\d{1,4})")
_ITS_BASE = re.compile(r"\d+ (?:base|rolled)|(?:base|rolled):? \d+")
# What builds up is often written out of this: `Corruption 12/100`.
_FULL_TRACK = "100"
_MOST_CHOICES = 4


class ScoreValueReader:
    """The part of a `ScoreReader` that deals with what follows a score's name."""

    # The values that each score is likely to have. Any other is kept, and asked about.
    usual: ClassVar[Mapping[str, range]] = {}

    def __init__(self, draft: CharacterDraft) -> None:
        self.draft = draft
        self.ledger = draft.ledger
        self.profile = draft.words.character
        # The keys of the scores that the block gives, if only as a dash.
        self.met: set[str] = set()

    def _read_value(self, stat: Stat, text: str, start: int) -> int | None:
        if blank := _BLANK.match(text, start):
            self.read_blank(stat)
            return blank.end()
        raised = _RAISED.match(text, start) or _WITH_WORKING.match(text, start)
        if stat.is_plain and raised:
            self.set_score(stat, raised["last"])
            return raised.end()
        if stat.is_plain and (sum_ := _SUM.match(text, start)) and "+" in sum_[0]:
            self._read_sum(stat, sum_)
            return sum_.end()

        value = stat.value_pattern.match(text, start)
        if value:
            unsure = _MORE_OF_IT.match(text, value.end())
        else:
            unsure = _FIGURE.match(text, start) or _NOT_A_NUMBER.match(text, start)
        if unsure:
            self.read_odd_value(stat, text[start : unsure.end()])
            return unsure.end()
        # `Fel +10` is about a score, and does not give one.
        is_a_change = value and stat.is_plain and value[0][0] in "+-" and not stat.default
        if not value or is_a_change:
            return None
        self.set_score(stat, value[0])
        return value.end()

    def _read_sum(self, stat: Stat, written: re.Match[str]) -> None:
        total = _added_up(written["parts"])
        if written["total"] and int(written["total"]) != total:
            self.ask(stat, written[0], [int(written["total"]), total])
        elif not written["total"] and (others := self._numbers_after(stat, total, written)):
            self.ask(stat, written.string[written.start() :], [total, *others], assumed=total)
        else:
            self.set_score(stat, str(total))

    def _numbers_after(self, stat: Stat, total: int, sum_: re.Match[str]) -> list[int]:
        """Return the numbers after a sum that could be its total, unless other scores follow."""
        rest = sum_.string[sum_.end() :]
        if self._gives_another_score(rest):
            return []
        return [number for number in _whole_numbers(rest) if self._could_be(stat, total, number)]

    def _gives_another_score(self, text: str) -> bool:
        for label in _LABEL_THEN_NUMBER.finditer(brackets.masked(text)):
            stat = self.profile.called(label[1])
            if stat and stat.kind == "number":
                return True
        return False

    def read_blank(self, stat: Stat) -> None:
        """Deal with a score that is printed as a dash. By default it is left off the sheet."""

    def read_odd_value(self, stat: Stat, written: str) -> None:
        """Deal with a value that is not one plain number, such as `8/12` or `2d6`."""
        levels = _TWO_LEVELS.fullmatch(written)
        if levels and int(levels[1]) == int(levels[2]):
            self.set_score(stat, levels[1])
            return
        pool = self.draft.game.pool(stat.key)
        if levels and pool and not pool.spends and levels[2] == _FULL_TRACK:
            self.set_score(stat, levels[1])
        elif levels and stat.key == self.draft.game.wounds and int(levels[1]) == 0:
            self.set_score(stat, levels[2])  # None has been taken.
        elif levels and pool and pool.spends:
            self.set_score(stat, max(levels.groups(), key=int))
            self.draft.remarks.append(f"{stat.label} {written} is taken at its full figure")
        elif levels and stat.key == self.draft.game.wounds:
            most_first = sorted(map(int, levels.groups()), reverse=True)
            question = f"What is {stat.label} when unhurt? The block has {quoted(written)}."
            self.ask(stat, written, most_first, assumed=most_first[0], question=question)
        else:
            self.ask(stat, written, _whole_numbers(written))

    def set_score(self, stat: Stat, text: str) -> None:
        """Set a score, or ask about it if it cannot be so or was already given differently."""
        reading = self.draft.reading
        earlier = reading.typed.get(stat.key)
        self.met.add(stat.key)
        try:
            reading.add(stat, text)
        except Refusal:
            written = f"{earlier} or {text}" if earlier else text
            self.ask(stat, written, _whole_numbers(written))
        else:
            if not self.is_likely(stat, text):
                question = f"Is {stat.label} really {text}?"
                choice = DoubtChoice(label=text, stats=f"{stat.key} {text}")
                self.draft.ask(stat.key, text, question, [choice], assumed=text)
        reading.remarks.clear()

    def is_likely(self, stat: Stat, text: str) -> bool:
        return stat.key not in self.usual or self.draft.number(stat.key) in self.usual[stat.key]

    def _read_aside(self, stat: Stat, aside: str, written: str) -> None:
        if not numbers.has_number(aside):
            return
        if self.read_aside(stat, aside):
            self.ledger.claim(stat.key, written, aside)
            return
        score = self.draft.number(stat.key)
        others = [n for n in self._other_readings(score, aside) if self._could_be(stat, score, n)]
        if stat.key == self.draft.game.wounds and _is_working(aside):
            others = []
        if others and stat.key not in self.draft.doubts:
            self.ask(stat, f"{score} ({aside})", [score, *others], assumed=score)
            self.ledger.claim(stat.key, written, aside)
        else:
            # A signed number is a bonus that applies at times, unless it is part of a sum.
            is_a_bonus = bool(re.search(r"[+-]\d", aside)) and not _is_working(aside)
            self.ledger.leave(aside, matters=is_a_bonus, shown=f"{stat.label} ({aside})")

    def read_aside(self, stat: Stat, aside: str) -> bool:
        """Read what is in brackets after a score, and say whether it was understood.

        By default that is so if it gives the score again, or its parts, or what is left of it.
        """
        score = self.draft.number(stat.key)
        if _SUM.fullmatch(aside):
            return _added_up(aside.partition("=")[0]) == score
        given = _whole_numbers(aside)
        is_what_is_left = re.search(r"\b(?:current|left|now|remaining)", aside)
        if is_what_is_left or _ITS_BASE.fullmatch(aside):
            return all(number <= score for number in given)
        return _added_up(aside) == score

    def _other_readings(self, score: int, aside: str) -> list[int]:
        """Return what else a score might be, to judge by `(34 with advance)` or `(+5)`."""
        if change := re.fullmatch(r"[+-] ?\d{1,3}", aside):
            return [score + int(change[0].replace(" ", ""))]
        return _whole_numbers(aside)

    def _could_be(self, stat: Stat, score: int, other: int) -> bool:
        """Say whether a number is near enough to a score to be another figure for it."""
        return stat.is_plain and other != score and score / 2 <= other <= score * 2

    def ask(
        self,
        stat: Stat,
        written: str,
        candidates: Iterable[int],
        assumed: int | None = None,
        question: str = "",
    ) -> None:
        """Ask which number a score is. Meanwhile it is `assumed`, or else left off the sheet."""
        self.met.add(stat.key)
        possible = [number for number in dict.fromkeys(candidates) if _takes(stat, number)]
        choices = [
            DoubtChoice(label=str(n), stats=f"{stat.key} {n}") for n in possible[:_MOST_CHOICES]
        ]
        self.draft.stats.pop(stat.key, None)
        if assumed in possible:
            self.draft.reading.add(stat, str(assumed))
        label = str(assumed) if assumed in possible else ""
        self.draft.ask(stat.key, written, question, choices, label)


def _whole_numbers(text: str) -> list[int]:
    if numbers.has_dice(text):
        return []
    return [int(number) for number in re.findall(r"\b\d{1,9}\b", text)]


def _is_working(aside: str) -> bool:
    """Say whether a bracket shows how a score came about, as `(8 + 1d5 + 1 home world)` does."""
    return bool(re.search(r"\d.* ?\+ ?\d", aside))


def _added_up(parts: str) -> int:
    return sum(map(int, re.findall(r"[+-]?\d{1,9}", re.sub(r"(?<=[+-]) ", "", parts))))


def _takes(stat: Stat, number: int) -> bool:
    try:
        stat.value(str(number))
    except Refusal:
        return False
    return True
