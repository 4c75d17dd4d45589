"""Reads `stats` as people write a profile."""

import re
from dataclasses import dataclass, field

from bot import limits
from bot.engine.sheets.profile import NO, YES, Profile, Stat, squeezed
from bot.engine.tables.model import Value
from bot.errors import Refusal
from bot.text import plain, printable, quoted, suggestion

_GAP = re.compile(r"""[\s,;|/"'“”‘’*`()\[\]{}]*""")
_JOIN = re.compile(r"""[ \t"'*.]*[:=]?[ \t"'*(]*""")
_BLANK = re.compile(r"(?:-+|\?|unknown)(?![ \t]*\d)(?!\w)")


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


def accepts(profile: Profile, key: str, value: Value) -> bool:
    """Whether a value from a file is one that `read` could have given."""
    stat = profile.stats.get(key)
    try:
        return stat is not None and read(profile, f"{key} {stat.shown(value)}").stats == {
            key: value
        }
    except Refusal:
        return False


def read(profile: Profile, typed: str) -> Reading:
    if len(typed) > limits.OPTION:
        raise Refusal(f"Stats can have {limits.OPTION:,} characters at most.")
    text = plain(printable(typed))
    # The rule under a Markdown header is not a row of blanks.
    text = re.sub(r"(?m)^[ |:]*(?:-{2,}[ |:]*)+$", "", text)
    reading, at = Reading(), _skip(text, 0)
    while at < len(text):
        at = _skip(text, _columns(profile, text, at, reading) or _pair(profile, text, at, reading))
        at = len(text) if text[at:] == "." else at
    return reading


def _columns(profile: Profile, text: str, at: int, reading: Reading) -> int | None:
    """A row of names over a row of numbers, on two lines or pasted into one."""
    names = []
    while name := profile.name_pattern.match(text, at):
        names.append(profile.by_name[squeezed(name[0])])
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


def _pair(profile: Profile, text: str, at: int, reading: Reading) -> int:
    denied = re.compile(r"(?:no|not) +").match(text, at)
    name = profile.name_pattern.match(text, denied.end() if denied else at)
    if not name:
        return _bare_word(profile, text, at, reading)
    stat = profile.by_name[squeezed(name[0])]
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


def _bare_word(profile: Profile, text: str, at: int, reading: Reading) -> int:
    """`rending` or `1d10+3` alone, where only one stat could be meant."""
    for stat in profile.stats.values():
        value = stat.value_pattern.match(text, at) if stat.kind in ("word", "dice") else None
        if value and value[0] not in (*YES, *NO) and not value[0].isdigit():
            reading.add(stat, value[0])
            return value.end()
    stray = re.compile(r"[^\s,;:=]*").match(text, at)
    unread = (stray and stray[0]) or text[at:]
    raise Refusal(
        f"I do not know the stat {quoted(unread)}.{suggestion(unread, profile.names)} "
        f"Write a name and then its value. The names are: {', '.join(profile.stats)}."
    )


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at
