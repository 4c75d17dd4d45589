"""Reads `stats` as people write a profile."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from bot import limits
from bot.dice.formula import formula
from bot.engine.tables.model import Value
from bot.errors import Refusal
from bot.text import listed, plain, printable, quoted, suggestion

YES = ("yes", "true", "on", "y", "1")
NO = ("no", "false", "off", "none", "n", "0")
_GAP = re.compile(r"""[\s,;|/"'“”‘’*`()\[\]{}]*""")
_JOIN = re.compile(r"""[ \t"'*.]*[:=]?[ \t"'*(]*""")
_BLANK = re.compile(r"(?:-+|\?|unknown)(?![ \t]*\d)(?!\w)")
_END = r"(?!\d|\.\d|,\d{3}\b)"
_NUMBER = rf"(?:[+-] ?)?\d{{1,9}}{_END}(?: ?%)?"
_DICE = r"\d*d\d+(?: *[+-] *(?:\d*d\d+|\d+))*|\d+"


def _phrase(words: Iterable[str]) -> str:
    spelled = (re.sub(r"\\?[ -]", "[ _-]?", re.escape(word)) for word in words)
    return f"(?:{'|'.join(sorted(spelled, key=len, reverse=True))})(?![a-z])"


def squeezed(name: str) -> str:
    return re.sub(r"[ _-]", "", plain(name))


@dataclass(frozen=True)
class Stat:
    """One key of a sheet or a weapon. `read` gives a value, and how it was read if unclear."""

    key: str
    label: str
    kind: Literal["number", "flag", "word", "dice"] = "number"
    aliases: tuple[str, ...] = ()
    low: int = 0
    high: int = 999
    words: dict[str, str] = field(default_factory=dict)
    pattern: str | None = None
    read: Callable[[str], tuple[Value, str]] | None = None
    show: Callable[[int], str] = str

    @cached_property
    def value_pattern(self) -> re.Pattern[str]:
        flag = _phrase([*YES, *NO]) + _END
        kinds = {"number": _NUMBER, "flag": flag, "word": _phrase(self.words), "dice": _DICE}
        return re.compile(self.pattern or kinds[self.kind])

    def value(self, text: str) -> tuple[Value, str]:
        if self.kind == "flag" and not self.read:
            return text in YES, ""
        if self.kind == "word":
            return next(v for w, v in self.words.items() if squeezed(w) == squeezed(text)), ""
        try:
            if self.kind == "dice":
                return str(formula(text)), ""
            value, remark = self.read(text) if self.read else (int(re.sub("[ %]", "", text)), "")
        except ValueError as error:
            raise Refusal(f"{self.label}: {error}.") from None
        if isinstance(value, int) and not self.low <= value <= self.high:
            raise Refusal(f"{self.label} must be from {self.low} to {self.high}, not {value}.")
        return value, remark

    def wants(self) -> str:
        if self.kind == "word":
            return listed(dict.fromkeys(self.words.values()), "or")
        return {"flag": "yes or no", "dice": "dice such as 1d10+3"}.get(self.kind, "a whole number")

    def shown(self, value: Value) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return self.show(value) if isinstance(value, int) else value


def flag(key: str, label: str, *aliases: str) -> Stat:
    return Stat(key, label, "flag", aliases)


def word(key: str, label: str, *words: str, also: dict[str, str] | None = None) -> Stat:
    return Stat(key, label, "word", words={each: each for each in words} | (also or {}))


@dataclass
class Reading:
    """A value of None takes the stat off the sheet."""

    stats: dict[str, Value | None] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def add(self, stat: Stat, text: str | None) -> None:
        value, remark = (None, "") if text is None else stat.value(text)
        if self.stats.setdefault(stat.key, value) != value:
            raise Refusal(f"{stat.label} is given twice, with different values. Keep one.")
        self.remarks += [remark] if remark else []

    def onto(self, stats: dict[str, Value]) -> dict[str, Value]:
        return {key: value for key, value in (stats | self.stats).items() if value is not None}


class Profile:
    """The stats that a game's characters, or its weapons, can have."""

    def __init__(self, *stats: Stat) -> None:
        self.stats = {stat.key: stat for stat in stats}
        names = {name: stat for stat in stats for name in (stat.key, *stat.aliases)}
        self._by_name = {squeezed(name): stat for name, stat in names.items()}
        self._names = list(names)

    @cached_property
    def _name(self) -> re.Pattern[str]:
        return re.compile(_phrase(self._names))

    def called(self, name: str) -> Stat | None:
        return self._by_name.get(squeezed(name))

    def accepts(self, key: str, value: Value) -> bool:
        """Whether a value from a file is one that `read` could have given."""
        stat = self.stats.get(key)
        try:
            return stat is not None and self.read(f"{key} {stat.shown(value)}").stats == {
                key: value
            }
        except Refusal:
            return False

    def read(self, typed: str) -> Reading:
        if len(typed) > limits.OPTION:
            raise Refusal(f"Stats can have {limits.OPTION:,} characters at most.")
        text = plain(printable(typed))
        # The rule under a Markdown header is not a row of blanks.
        text = re.sub(r"(?m)^[ |:]*(?:-{2,}[ |:]*)+$", "", text)
        reading, at = Reading(), _skip(text, 0)
        while at < len(text):
            at = _skip(text, self._columns(text, at, reading) or self._pair(text, at, reading))
            at = len(text) if text[at:] == "." else at
        return reading

    def _columns(self, text: str, at: int, reading: Reading) -> int | None:
        """A row of names over a row of numbers, on two lines or pasted into one."""
        names = []
        while name := self._name.match(text, at):
            names.append(self._by_name[squeezed(name[0])])
            at = _skip(text, name.end())
        if len(names) < 2 or any(stat.kind != "number" for stat in names):
            return None
        for count, stat in enumerate(names):
            blank = re.compile(r"(?:-+|\?)(?![\w])").match(text, at)
            cell = blank or stat.value_pattern.match(text, at)
            if not cell:
                raise Refusal(
                    f"There are {len(names)} names in a row and {count} numbers after them. "
                    "Give each name a number, or - where there is none."
                )
            reading.add(stat, None if blank else cell[0])
            at = _skip(text, cell.end())
        return at

    def _pair(self, text: str, at: int, reading: Reading) -> int:
        denied = re.compile(r"(?:no|not) +").match(text, at)
        name = self._name.match(text, denied.end() if denied else at)
        if not name:
            return self._bare_word(text, at, reading)
        stat = self._by_name[squeezed(name[0])]
        join = _JOIN.match(text, name.end())
        assert join
        if denied and stat.value_pattern.match(nothing := "0" if stat.kind == "number" else "no"):
            reading.add(stat, nothing)
            return name.end()
        if blank := _BLANK.match(text, join.end()):
            reading.add(stat, None)
            return blank.end()
        if value := stat.value_pattern.match(text, join.end()):
            reading.add(stat, value[0])
            return value.end()
        if stat.value_pattern.match("yes"):
            reading.add(stat, "yes")
            return name.end()
        raise Refusal(f"{stat.label} needs {stat.wants()} after it, at {quoted(text[at:])}.")

    def _bare_word(self, text: str, at: int, reading: Reading) -> int:
        """`rending` or `1d10+3` alone, where only one stat could be meant."""
        for stat in self.stats.values():
            value = stat.value_pattern.match(text, at) if stat.kind in ("word", "dice") else None
            if value and value[0] not in (*YES, *NO) and not value[0].isdigit():
                reading.add(stat, value[0])
                return value.end()
        stray = re.compile(r"[^\s,;:=]*").match(text, at)
        unread = (stray and stray[0]) or text[at:]
        raise Refusal(
            f"I do not know the stat {quoted(unread)}.{suggestion(unread, self._names)} "
            f"Write a name and then its value. The names are: {', '.join(self.stats)}."
        )


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at
