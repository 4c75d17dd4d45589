"""Reads the stats of a character or a weapon as people type them: `WS 45, BS 40, helmet`."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from bot.common import limits
from bot.common.errors import Refusal
from bot.common.text import plain, printable, quoted, shorten
from bot.dice.formula import formula
from bot.engine.reading import loose_gear, slips, specialities
from bot.engine.reading.readings import Reading
from bot.engine.reading.specialities import Named
from bot.engine.sheets.profile import NO, YES, Profile, Stat
from bot.engine.sheets.sheet import split_speciality
from bot.engine.tables.model import Value

Stats = Mapping[str, Value]

# The line under a Markdown table's header: `|---|---|`.
# No run is ever given back, or a long row of dashes before a word would take for ever.
_MARKDOWN_RULE = re.compile(r"^[ |:]*+(?:-{2,}+[ |:]*+)++$", re.MULTILINE)
# What may lie between two stats: spaces, punctuation, and a full stop that ends a sentence.
_BETWEEN_STATS = re.compile(r"""(?:[\s,;|/"'“”‘’*`()\[\]{}]|\.(?=\s|$))*""")
# What may lie between a name and its value: the `": ` of `"ws": 45`.
_BEFORE_VALUE = re.compile(r"""[ \t"'*.]*[:=]?[ \t"'*(]*""")
# `-`, `?` or `unknown` in the place of a value. The dash of `- 10` is a sign.
_NO_VALUE = re.compile(r"(?:-+|\?|unknown)(?![ \t]*\d)(?!\w)")
_EMPTY_CELL = re.compile(r"(?:-+|\?)(?!\w)")
_LONE_NUMBER = re.compile(r"[+-]?\d+(?![\w/])")
# `+3`, `-2`, `+1d5+1`
_GAIN = re.compile(r"[+-] ?(?:\d*d\d+|\d+)(?: ?[+-] ?(?:\d*d\d+|\d+))*(?!\w)")
_DENIAL = re.compile(r"(?:no|not) +")

# A last word that adds nothing to a name: `Enforcer Light Carapace Armour`, `dumdum rounds`.
_IDLE_LAST_WORD = re.compile(
    r" (armou?r|ammo|ammunition|rounds|bullets|shells)(?= *(?:[,;|)\n]|\.?$))"
)

_LETTER = r"[^\W\d]"
# The brackets in `Common Lore (Imperium)`.
_SPECIALITY = re.compile(rf" *\(({_LETTER}[^()]{{0,80}})\)")
_ANOTHER_WORD = re.compile(rf"[ -]{_LETTER}")
# Everything up to the next comma or the like, unless that is in brackets.
_CLAUSE = re.compile(r"(?:\([^()]*\)|[^,;|\n()])+")
_SPACE_OUTSIDE_BRACKETS = re.compile(r" (?![^()]*\))")
_NUMBER_AFTER_NAME = re.compile(r"[ :=]*\d")
_NOTE_MARKER = re.compile(r"note: *(?=\S)")

_KINDS_WITH_SPECIALITIES = ("flag", "rank", "rated")
_LINES_REMEMBERED = 256


def read(
    profile: Profile,
    typed: str,
    before: Stats | None = None,
    pools: Collection[str] = (),
    *,
    refuse_slips: bool = True,
) -> Reading:
    """Read a line of stats.

    `before` has the old scores, for changes such as `ws +10`. A change to one of the `pools`,
    which may be dice, is left in `Reading.gains` for the caller to make. Without `refuse_slips`,
    a name that looks mistyped is a note like any other.
    """
    if len(typed) > limits.OPTION:
        raise Refusal(f"Stats can have {limits.OPTION:,} characters at most.")
    # The rule under a Markdown header would be taken for a row of empty cells.
    typed = _MARKDOWN_RULE.sub("", printable(typed))
    reading = Reading(before=before or {}, pools=pools)
    return _StatLineReader(profile, typed, reading, refuse_slips=refuse_slips).read_all()


@lru_cache(_LINES_REMEMBERED)
def read_once(profile: Profile, typed: str) -> Reading:
    """Read a line that comes up often, such as an armoury's. The reading must not be changed."""
    return read(profile, typed)


def as_typed(stat: Stat, value: Value) -> str:
    """Return a stat and its value as they would be typed: `knowledge (history) +5`."""
    key, speciality = split_speciality(stat.key)
    if speciality:
        key += f" ({speciality.replace('-', ' ')})"
    return f"{key} {stat.shown(value)}"


def accepts(profile: Profile, key: str, value: Value) -> bool:
    """Say whether a value, such as one from a file, is one that could have been typed."""
    stat = profile.stat(key)
    if stat is None:
        return False
    try:
        reading = read(profile, as_typed(stat, value))
    except Refusal:
        return False
    # A speciality that shares its skill's value brings the skill with it.
    base, _ = split_speciality(key)
    return reading.stats.keys() <= {key, base} and reading.stats.get(key) == value


class _StatLineReader:
    """Works through one line. Each `_read` method takes a position and returns where it stopped."""

    def __init__(
        self, profile: Profile, typed: str, reading: Reading, *, refuse_slips: bool
    ) -> None:
        self.profile = profile
        self.refuse_slips = refuse_slips
        self.text = plain(typed)
        # Notes keep their capitals, unless making the text plain has moved its letters.
        self.text_for_notes = typed if len(typed) == len(self.text) else self.text
        self.reading = reading
        self.specialities = specialities.Recorder(profile, reading)

    def read_all(self) -> Reading:
        position = self._skip(_BETWEEN_STATS, 0)
        while position < len(self.text):
            end = self._read_columns(position) or self._read_stat(position)
            position = self._skip(_BETWEEN_STATS, end)
        self.specialities.settle()
        return self.reading

    def _skip(self, pattern: re.Pattern[str], position: int) -> int:
        match = pattern.match(self.text, position)
        return match.end() if match else position

    def _read_columns(self, position: int) -> int | None:
        """Read a row of names and then a row of numbers, if that is what comes: `WS BS 45 40`."""
        header = []
        while name := self.profile.name_at(self.text, position):
            stat, name_end = name
            if stat.kind != "number" or self._specialities_after(stat, name_end)[0]:
                return None
            header.append(stat)
            position = self._skip(_BETWEEN_STATS, name_end)
        # A name that has a default is complete without a number, so it begins no header.
        if len(header) < 2 or header[0].default is not None:
            return None

        for cells_read, stat in enumerate(header):
            if cell := _EMPTY_CELL.match(self.text, position):
                self.reading.add(stat, None)
            elif cell := stat.value_pattern.match(self.text, position):
                self.reading.add(stat, cell[0])
            else:
                raise Refusal(
                    f"There are {len(header)} names in a row and {cells_read} numbers after them. "
                    "Give each name a number, or - where there is none."
                )
            position = self._skip(_BETWEEN_STATS, cell.end())
        return position

    def _read_stat(self, start: int) -> int:
        """Read one stat, which is usually a name and then a value."""
        denial = _DENIAL.match(self.text, start)
        name_start = denial.end() if denial else start
        name = self.profile.name_at(self.text, name_start)
        if not name and (leading := specialities.before_name(self.profile, self.text, name_start)):
            stat, first, end = leading
            return self._read_specialities(stat, [first], end, denied=bool(denial))
        if not name:
            return self._read_bare_value(start) or self._read_unknown(start)
        stat, name_end = name
        if stat.kind == "flag":
            name_end = self._after_idle_word(name_end)

        named, name_end = self._specialities_after(stat, name_end)
        if named:
            return self._read_specialities(stat, named, name_end, denied=bool(denial))

        if denial:
            nothing = "0" if stat.kind == "number" else "no"
            if stat.value_pattern.match(nothing):
                self.reading.add(stat, nothing)
                return name_end

        # A skill whose specialities the game does not keep apart may be listed once for each.
        speciality = self._speciality(stat, name_end)
        may_repeat = speciality is not None
        if speciality and not stat.value_pattern.fullmatch(speciality[1]):
            name_end = speciality.end()
            if self._lacks_its_rating(stat, name_end):
                self._keep_as_note(start, name_end)
                self.reading.remarks.append(f"{stat.label} takes a number")
                return name_end
            if not self.profile.called(speciality[1]):
                self._keep_as_note(start, name_end)
                if not denial:
                    self.reading.remarks.append(f"{stat.label} is taken without its brackets")

        if value_end := self._read_value(stat, name_end, may_repeat=may_repeat):
            return value_end
        return self._read_name_alone(stat, start, name_end, may_repeat=may_repeat)

    def _after_idle_word(self, name_end: int) -> int:
        """Pass over a name's last word if it adds nothing, and is not a whole stat by itself."""
        word = _IDLE_LAST_WORD.match(self.text, name_end)
        if word is None:
            return name_end
        other = self.profile.called(word[1])
        return name_end if other and other.kind == "flag" else word.end()

    def _specialities_after(self, stat: Stat, name_end: int) -> tuple[list[Named], int]:
        if not stat.takes_speciality:
            return [], name_end
        named, end = specialities.after_name(self.profile, stat, self.text, name_end)
        if named:
            return named, end
        # They may also follow the value: `Common Lore +10 (War)`.
        value = stat.value_pattern.match(self.text, self._skip(_BEFORE_VALUE, end))
        if value:
            named, last = specialities.in_brackets(self.profile, stat, self.text, value.end())
            if named:
                return [Named(one.name, one.value or value[0]) for one in named], last
        return [], end

    def _read_specialities(self, stat: Stat, named: list[Named], end: int, *, denied: bool) -> int:
        """Read `Common Lore (War, Tech) +10`, whose brackets stop at `end`."""
        value_start = self._skip(_BEFORE_VALUE, end)
        value = stat.value_pattern.match(self.text, value_start)
        blank = None if value else _NO_VALUE.match(self.text, value_start)
        if not value and not blank:
            self._refuse_number_for(stat, value_start)
        for name, own_value in named:
            text = own_value or (value[0] if value else None)
            self.specialities.record(stat, name, text, taken_off=denied or bool(blank))
        last = value or blank
        return last.end() if last else end

    def _lacks_its_rating(self, stat: Stat, name_end: int) -> bool:
        value_start = self._skip(_BEFORE_VALUE, name_end)
        needs_one = stat.kind == "rated" and stat.default is None
        return needs_one and not stat.value_pattern.match(self.text, value_start)

    def _speciality(self, stat: Stat, name_end: int) -> re.Match[str] | None:
        if stat.kind not in _KINDS_WITH_SPECIALITIES:
            return None
        return _SPECIALITY.match(self.text, name_end)

    def _read_value(self, stat: Stat, name_end: int, *, may_repeat: bool) -> int | None:
        """Read the value after a stat's name, if it has one."""
        start = self._skip(_BEFORE_VALUE, name_end)
        if stat.key in self.reading.pools and (gain := _GAIN.match(self.text, start)):
            self.reading.gains[stat.key] = _checked_gain(stat, gain[0])
            return gain.end()
        if value := stat.value_pattern.match(self.text, start):
            if stat.signed_as and value[0].startswith(("+", "-")):
                stat = self.profile.stats[stat.signed_as]
            self.reading.add(stat, value[0], again=may_repeat)
            return value.end()
        if blank := _NO_VALUE.match(self.text, start):
            self.reading.add(stat, None)
            return blank.end()
        self._refuse_number_for(stat, start)
        return None

    def _refuse_number_for(self, stat: Stat, start: int) -> None:
        """Refuse a number that follows a stat which takes no such number."""
        number = _LONE_NUMBER.match(self.text, start)
        if number and stat.kind in ("flag", "rank"):
            raise Refusal(
                f"{stat.label} is {stat.wants()}, not {number[0]}. {stat.hint or 'Change that'}."
            )

    def _read_name_alone(self, stat: Stat, start: int, name_end: int, *, may_repeat: bool) -> int:
        """Read a name that has no value after it, such as `helmet`."""
        implied = "yes" if stat.value_pattern.match("yes") else stat.default
        if self._name_goes_on(name_end):
            # A score and one more word is more likely a bad value than a note: `ws high`.
            is_one_more_word = (
                self.text[name_end] == " " and len(self._clause_at(start).split()) <= 2
            )
            is_bad_value = implied is None and is_one_more_word
            if not is_bad_value:
                return self._read_unknown(start)
        if implied is None:
            rest = quoted(self.text[start:])
            hint = f" {stat.hint}." if stat.hint else ""
            raise Refusal(f"{stat.label} needs {stat.wants()} after it, at {rest}.{hint}")
        self.reading.add(stat, str(implied), again=may_repeat)
        return name_end

    def _name_goes_on(self, name_end: int) -> bool:
        """Say whether a known name is only the start of a longer, unknown one."""
        if not _ANOTHER_WORD.match(self.text, name_end):
            return False
        next_word = name_end + 1
        another_stat_follows = (
            _DENIAL.match(self.text, next_word)
            or self.profile.name_at(self.text, next_word)
            or self._bare_value_at(next_word)
        )
        return not another_stat_follows

    def _bare_value_at(self, position: int) -> tuple[Stat, re.Match[str]] | None:
        """Find a value that needs no name, such as `rending` or `1d10+3`, and its stat."""
        for stat in self.profile.nameless:
            value = stat.value_pattern.match(self.text, position)
            if value and not _could_be_any_stat(value[0]):
                return stat, value
        return None

    def _read_bare_value(self, position: int) -> int | None:
        bare_value = self._bare_value_at(position)
        if not bare_value:
            return None
        stat, value = bare_value
        self.reading.add(stat, value[0])
        return value.end()

    def _clause_at(self, start: int) -> str:
        """Return the text from here to the next comma, or to the next score."""
        match = _CLAUSE.match(self.text, start)
        clause = match[0] if match else self.text[start:]
        for space in _SPACE_OUTSIDE_BRACKETS.finditer(clause):
            if self._is_score_at(start + space.end()):
                return clause[: space.start()]
        return clause.rstrip(" .")

    def _is_score_at(self, position: int) -> bool:
        name = self.profile.name_at(self.text, position)
        if not name:
            return False
        stat, name_end = name
        return stat.kind == "number" and bool(_NUMBER_AFTER_NAME.match(self.text, name_end))

    def _read_unknown(self, start: int) -> int:
        """Keep an unknown clause as a note, unless it looks like a typing mistake."""
        clause = self._clause_at(start) or self.text[start:]
        end = start + len(clause)
        if marker := _NOTE_MARKER.match(clause):
            start += marker.end()
        elif loose_gear.read(self.profile, clause, self.reading):
            return end
        elif self.refuse_slips:
            slips.refuse_if_mistyped(self.profile, clause)
        self._keep_as_note(start, end)
        return end

    def _keep_as_note(self, start: int, end: int) -> None:
        words = self.text_for_notes[start:end].split()
        self.reading.notes.append(shorten(" ".join(words), limits.PHRASE))


def _checked_gain(stat: Stat, text: str) -> str:
    try:
        gain = formula(text.removeprefix("+"))
    except ValueError as error:
        raise Refusal(f"{stat.label}: {error}.") from None
    if abs(gain.high) > stat.high:
        raise Refusal(f"{stat.label} can change by {stat.high} at most. Give a smaller amount.")
    return str(gain)


def _could_be_any_stat(value: str) -> bool:
    return value in YES or value in NO or value.isdigit()
