"""Reads a block's scores, and asks about any that is not one plain and likely number."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple

from bot.common.errors import Refusal
from bot.common.text import plain, quoted
from bot.engine.sheets.profile import Stat
from bot.importing.characters import brackets, numbers
from bot.importing.characters.blocks.block import BlockPiece
from bot.importing.characters.claims import armour_points, workings
from bot.importing.characters.claims.draft import CharacterDraft
from bot.importing.characters.result import DoubtChoice

_JOIN = re.compile(r"[ .:=]*(?:- (?=\d))?")
_BETWEEN_SCORES = re.compile(r"[ ./]*")
_BLANK = re.compile(r"(?:-+|n/a|none)(?![\w+-]| ?\d)")
# What a spreadsheet shows where it has no number.
_NOT_A_NUMBER = re.compile(r"(?:nan|null|undefined|inf|#[a-z/0]{3,6}[!?]?|\?+)(?!\w)")
# What follows a score in brackets.
ASIDE = re.compile(r" ?(?:\(((?:[^()]|\([^()]*\))*)\)|\[([^\[\]]*)\])")
# The `(8)` of `S (8) 45`.
_ASIDE_FIRST = re.compile(r"\((\d\d?)\) ?(?=\d)")
# `30+5=35`, `30 + 5 + 5`, `30 -> 35`
_SUM = re.compile(
    r"(?P<parts>\d{1,3}(?: ?[+-] ?\d{1,3}){1,6})(?: ?= ?(?P<total>\d{1,3}))?(?![\w/])"
)
_RAISED = re.compile(r"(?:\d{1,3} ?(?:->|=>|→|>) ?){1,6}(?P<last>\d{1,3})(?![\w/])")
# `31 (advance +5) 36`
_WITH_WORKING = re.compile(
    r"\d{1,3}(?: ?\([^()]*[+-] ?\d[^()]*\)){1,6} ?=? ?(?P<last>\d{2,3})(?![\w/])"
)
_STARTS_A_SUM = re.compile(r"[ :=]*\d{1,3}(?: ?\([^()]*\))? ?[+-] ?\d")
_LABEL_THEN_NUMBER = re.compile(r"\b([a-z]{1,12})[ :=]{1,3}\d")
# What makes a number only one of several: `8/12`, `3-5`, `2d6`, `4O`, `15 or more`.
_MORE_OF_IT = re.compile(
    r"(?:[a-z+]\w{0,9}|[.,]\d+| ?[/-] ?\d+| (?:or|to|of|out of) [^\s,;]+| \?| \d+){1,9}"
)
_FIGURE = re.compile(r"\d[^\s;(]*")
_TWO_LEVELS = re.compile(r"(\d{1,4}) ?(?:/|of|out of) ?(\d{1,4})")
_NUMBER_FIRST = re.compile(r"(?P<number>\d{1,3}) (?P<name>[a-z ]{4,20}|hp)")
_ITS_BASE = re.compile(r"\d+ (?:base|rolled)|(?:base|rolled):? \d+")
_LEFT = re.compile(r" left[ :=]*(\d{1,4})\b")
_HIT_POINTS = re.compile(r"(?:hp|hit points)(?=[ :=]+\d| left)")
_CAPITALISED = re.compile(r"(?<![\w/-])[A-Z]")
# Four words in a row with no capital show that a text is prose.
SENTENCE = re.compile(r"(?<![\w'])(?:[a-z']{1,20},? ){4}")
# What follows the word in `Armour 4 (arms, body)`.
_LOCATIONS_FOLLOW = re.compile(
    r"[ :=]*\d\d? ?(?:\(|on |to )?(?:the )?(?:head|body|torso|arms?|legs?|all)\b"
    r"|[ :=]*\d\d?(?:/\d\d?){3}"
)
# What builds up is often written out of this: `Corruption 12/100`.
_FULL_TRACK = "100"
_MOST_CHOICES = 4


class Stray(NamedTuple):
    """Text that stood among the scores and does not begin with one."""

    piece: BlockPiece
    text: str


class ScoreReader:
    """Reads `WS 35, BS 30; Wounds: 12`. A game subclasses it for the habits of its own books."""

    # The values that each score is likely to have. Any other is kept, and asked about.
    usual: ClassVar[Mapping[str, range]] = {}
    # The scores that every whole block has. One that a block seems to have lost is asked for.
    expected: ClassVar[tuple[str, ...]] = ()

    def __init__(self, draft: CharacterDraft) -> None:
        self.draft = draft
        self.ledger = draft.ledger
        self.profile = draft.words.character
        # The keys of the scores that the block gives, if only as a dash.
        self.met: set[str] = set()
        self._strays: list[Stray] = []
        # What is left of a score that is spent in play, by its key.
        self._left: dict[str, str] = {}

    def read(self, text: str) -> None:
        for clause in brackets.split(text, "[;|]"):
            self.read_clause(clause)

    def read_clause(self, clause: str) -> None:
        """Read the scores between two semicolons."""
        whole = plain(clause)
        name = self._name_at(whole, 0)
        if name is None or _is_armour_by_location(whole, name):
            self._strays.append(Stray(self.ledger.piece, clause))
            return
        if self._read_working(whole, *name):
            return
        for part in brackets.split(clause, r",(?!\d)"):
            text = plain(part)
            position = 0
            while position < len(text) and (end := self._read_score(text, position)):
                position = _skip(_BETWEEN_SCORES, text, end)
            as_written = part if len(part) == len(text) else text
            if rest := as_written[position:]:
                self._strays.append(Stray(self.ledger.piece, rest))

    def _read_working(self, text: str, stat: Stat, name_end: int) -> bool:
        """Read a line that is one score and the sum that gives it, and say whether it was."""
        if not stat.is_plain or not _STARTS_A_SUM.match(text, name_end):
            return False
        working = text[name_end:]
        if self._gives_another_score(working):
            return False
        total = workings.total_of(working)
        if total is None:
            return False
        self.set_score(stat, str(total))
        self.ledger.claim(stat.key, text)
        return True

    def _gives_another_score(self, text: str) -> bool:
        for label in _LABEL_THEN_NUMBER.finditer(brackets.masked(text)):
            stat = self.profile.called(label[1])
            if stat and stat.kind == "number":
                return True
        return False

    def strays(self) -> list[Stray]:
        """Take any missing scores from the text that followed an unknown label. Return the rest."""
        others = []
        for stray in self._strays:
            self.ledger.turn_to(stray.piece)
            is_prose = SENTENCE.search(brackets.masked(stray.text))
            sentences = (
                [stray.text] if is_prose else brackets.split(stray.text, brackets.SENTENCE_END)
            )
            for sentence in sentences:
                others += [Stray(stray.piece, text) for text in self._without_scores(sentence)]
        for key, written in self._left.items():
            if key not in self.met:
                self._ask_for_the_whole(self.profile.stats[key], written)
        return others

    def _without_scores(self, written: str) -> list[str]:
        text = plain(written)
        if self._read_number_first(text):
            return []
        if len(text) != len(written) or SENTENCE.search(written) or self.is_armour(written):
            return [written]
        between = []
        position = 0
        for word in _CAPITALISED.finditer(brackets.masked(written)):
            name = self._name_at(text, word.start()) if word.start() >= position else None
            if name is None or name[0].key in self.met:
                continue
            if end := self._read_score(text, word.start()):
                between.append(written[position : word.start()])
                position = end
        between.append(written[position:])
        return [part for text in between if (part := text.strip(" ,./"))]

    def _read_number_first(self, text: str) -> bool:
        """Read `10 wounds`, and say whether that is what the text is."""
        given = _NUMBER_FIRST.fullmatch(text)
        stat = self.profile.called(given["name"]) if given else None
        if not given or not stat or stat.kind != "number" or stat.key in self.met:
            return False
        self.set_score(stat, given["number"])
        self.ledger.claim(stat.key, text)
        return True

    def is_armour(self, written: str) -> bool:
        """Say whether some text among the scores gives armour by location: `Head AP: 4`."""
        if "armour" not in self.profile.stats or not numbers.has_number(written):
            return False
        text = plain(written)
        is_one_location = armour_points.STARTS_WITH_A_LOCATION.match(text)
        if is_one_location or _is_armour_by_location(text, self._name_at(text, 0)):
            return True
        return armour_points.is_only_places(text) and bool(armour_points.locations_in(text))

    def _name_at(self, text: str, start: int) -> tuple[Stat, int] | None:
        if hit_points := _HIT_POINTS.match(text, start):
            return self.profile.stats[self.draft.game.wounds], hit_points.end()
        return self.profile.name_at(text, start)

    def _read_score(self, text: str, start: int) -> int | None:
        """Read one name and its value, and return where they end."""
        name = self._name_at(text, start)
        if name is None or name[0].kind != "number" or _is_armour_by_location(text, name):
            return None
        stat, name_end = name
        if left := _LEFT.match(text, name_end):
            self._left[stat.key] = left[1]
            self.ledger.set_aside(text[start : left.end()])
            return left.end()

        value_start = _skip(_JOIN, text, name_end)
        aside_first = _ASIDE_FIRST.match(text, value_start)
        end = self._read_value(stat, text, aside_first.end() if aside_first else value_start)
        if end is None:
            return None
        self.met.add(stat.key)
        used = text[aside_first.end() : end] if aside_first else None
        self.ledger.claim(stat.key, text[start:end], used)
        if aside_first:
            self._read_aside(stat, aside_first[1], text[start:end])
        while aside := ASIDE.match(text, end):
            end = aside.end()
            self._read_aside(stat, aside[1] or aside[2] or "", text[start:end])
        return end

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

    def _ask_for_the_whole(self, stat: Stat, left: str) -> None:
        question = f"What is {stat.label} in full? The block gives only what is left, {left}."
        self.ask(stat, left, [int(left)], assumed=int(left), question=question)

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


def _is_armour_by_location(text: str, name: tuple[Stat, int] | None) -> bool:
    if name is None or name[0].key != "armour":
        return False
    return bool(_LOCATIONS_FOLLOW.match(text, name[1]))


def _skip(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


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
