"""Reads the lines of one character's sheet.

What is written as a command would take it is read exactly. The rest is kept for `by_hand`.
"""

from collections.abc import Callable, Sized
from functools import partial

from bot.common import limits
from bot.common.errors import Refusal
from bot.common.text import checked_name, plain
from bot.engine.reading import stat_lines
from bot.engine.reading.readings import Reading
from bot.engine.reading.typed_gear import Outfitter
from bot.engine.sheets.definition import Definition
from bot.engine.sheets.profile import Stat, squeezed
from bot.engine.sheets.sheet import Weapon, split_speciality
from bot.engine.tables.catalogue import Catalogue
from bot.importing.characters.blocks.block import Section
from bot.importing.characters.plain_sheet import counted, layout, weapons
from bot.importing.characters.plain_sheet.by_hand import HandLine
from bot.importing.characters.plain_sheet.files import SheetLine
from bot.importing.characters.plain_sheet.layout import label_and_value
from bot.importing.characters.plain_sheet.written_sheet import WrittenSheet

# What people write in a field that they have nothing for.
_EMPTY_VALUES = ("", "none", "n/a", layout.NOTHING)
_SECTIONS_OF_LISTS: dict[str, Section] = {
    **dict.fromkeys((layout.SKILLS, layout.TALENTS, "Traits", "Feats", "Abilities"), "features"),
    **dict.fromkeys(("Gear", "Other"), "gear"),
    layout.WEARING: "armour",
}
# There is room for a label and a name before the longest stats that can be typed.
_LONGEST_LINE = limits.OPTION + 200


class CharacterReader:
    """Takes a sheet's lines one by one. A line that cannot be read becomes a question."""

    def __init__(self, game: Definition, catalogue: Catalogue) -> None:
        self.game = game
        self.outfitter = Outfitter(game, catalogue, terse=True)
        self.profile = self.outfitter.words.character
        self.sheet = WrittenSheet(game, catalogue, self.outfitter)
        self._line = SheetLine(0, "")
        # It is None after a weapon's line that could not be read.
        self._last_weapon: Weapon | None = None
        self._scores = {squeezed(stat.label): stat for stat in game.character.stats.values()}
        readers: dict[str, Callable[[str], None]] = {
            layout.NAME: self._read_name,
            layout.COUNTED: self._read_counted,
            layout.NOTE: self._read_note,
            layout.WEAPON: self._read_weapon,
            layout.WEAPON_COUNTED: self._read_weapon_counted,
            layout.WEAPON_NOTE: self._read_weapon_note,
        }
        for label, section in _SECTIONS_OF_LISTS.items():
            readers[label] = partial(self._read_list, section=section)
        self._readers = {_singular(label): reader for label, reader in readers.items()}

    def read(self, line: SheetLine) -> None:
        """Read one line, which is a label and its value, or else a part of a stat block."""
        self._line = line
        label, value = label_and_value(line.text)
        reader = self._readers.get(_singular(label))
        score = None if reader else self._score_called(label)
        is_field = ":" in line.text and bool(reader or score)
        if is_field and not value:
            return
        try:
            _check_length(line)
            if is_field and reader:
                reader(value)
            elif is_field and score:
                self._read_score(score, value)
            else:
                self._read_list(line.text, section=None)
        except Refusal as refused:
            self.sheet.leave_out(line, str(refused), score)

    def _score_called(self, label: str) -> Stat | None:
        return self._scores.get(squeezed(label)) or self.profile.called(label)

    # Each kind of line.

    def _read_name(self, value: str) -> None:
        self.sheet.name = checked_name(layout.unguarded(value), "character")

    def _read_score(self, score: Stat, value: str) -> None:
        if score.kind == "number" and value.lower() in _EMPTY_VALUES:
            return
        is_about_armour = score.key.startswith("armour")
        if is_about_armour and self._starts_with_armour(value):
            self._read_list(value, "armour")
        elif score.value_pattern.fullmatch(plain(value)) or self._goes_on(score, value):
            self._read_plain_score(score, value)
        elif score.key == "armour":
            self.sheet.by_hand.append(HandLine(self._line, "armour", value))
        else:
            refusal = f"{score.label} takes {score.wants()}, and nothing more."
            if score.key in self.sheet.reading.stats:
                raise Refusal(refusal)
            section: Section = "scores" if score.kind == "number" else "features"
            text = f"{score.label} {value}"
            self.sheet.by_hand.append(HandLine(self._line, section, text, refusal, score))

    def _read_plain_score(self, score: Stat, value: str) -> None:
        reading = stat_lines.read(self.profile, f"{score.key} {value}")
        self.sheet.take(reading)
        held = reading.stats.get(score.key)
        if held is not None and score.shown(held) != value:
            self.outfitter.remarks += reading.remarks

    def _goes_on(self, score: Stat, value: str) -> bool:
        """Say whether a field has only more stats after its value, as in `WS: 35, BS 40`, or `-`."""
        try:
            return not stat_lines.read(self.profile, f"{score.key} {value}").notes
        except Refusal:
            return False

    def _starts_with_armour(self, value: str) -> bool:
        """Say whether a piece is named where a figure was asked for: `Armour: flak coat`."""
        name = self.profile.name_at(plain(value), 0)
        return name is not None and name[0].is_armour

    def _read_list(self, value: str, section: Section | None) -> None:
        if _is_empty(value):
            return
        hand = HandLine(self._line, section, value)
        try:
            reading = stat_lines.read(self.profile, value, self._trained_skills())
        except Refusal as refused:
            self.sheet.by_hand.append(hand._replace(refusal=str(refused)))
            return
        if reading.notes:
            self.sheet.by_hand.append(hand)
            return
        self._keep_written_ranks(reading)
        self.sheet.take(reading)
        self.outfitter.remarks += layout.remarks_on(self.profile, reading, value)

    def _keep_written_ranks(self, reading: Reading) -> None:
        """Let no speciality raise its skill from a rank of 0 that a line above has given."""
        for key in list(reading.stats):
            skill, speciality = split_speciality(key)
            if speciality and self.sheet.reading.stats.get(skill) == 0:
                reading.stats.pop(skill, None)

    def _trained_skills(self) -> dict[str, bool]:
        """Return the skills so far, so that a speciality on a later line implies no new training."""
        stats = (self.profile.stat(key) for key, value in self.sheet.reading.stats.items() if value)
        return {stat.key: True for stat in stats if stat and stat.shares_value}

    def _read_counted(self, value: str) -> None:
        if self.sheet.counted:
            raise Refusal("A sheet has one such line. Put ; between its items.")
        self.sheet.counted = counted.read(self.profile, value)

    def _read_note(self, value: str) -> None:
        _check_room(self.sheet.notes)
        self.sheet.notes.append(_checked_note(value))

    def _read_weapon(self, value: str) -> None:
        self._last_weapon = None
        if _is_empty(value):
            return
        weapon = weapons.read(self.outfitter, value)
        if weapon:
            self.sheet.add_weapon(weapon, self._line)
        else:
            weapon = self.sheet.add_weapon_by_hand(HandLine(self._line, "weapons", value))
        self._last_weapon = weapon

    def _read_weapon_counted(self, value: str) -> None:
        self._weapon_above().included |= counted.read(self.outfitter.words.weapon, value).included

    def _read_weapon_note(self, value: str) -> None:
        weapon = self._weapon_above()
        _check_room(weapon.notes)
        weapon.notes = (*weapon.notes, _checked_note(value))

    def _weapon_above(self) -> Weapon:
        if self._last_weapon is None:
            raise Refusal("It needs a weapon on the line above it.")
        return self._last_weapon


def _check_room(notes: Sized) -> None:
    if len(notes) >= limits.NOTES:
        raise Refusal(f"That makes more than {limits.NOTES} notes. Leave some out.")


def _singular(label: str) -> str:
    return squeezed(label).removesuffix("s")


def _check_length(line: SheetLine) -> None:
    if len(line.text) > _LONGEST_LINE:
        raise Refusal(f"A line can have {_LONGEST_LINE:,} characters at most. Split it.")


def _is_empty(value: str) -> bool:
    return value.lower().strip(layout.TAKEN_OFF) in _EMPTY_VALUES


def _checked_note(value: str) -> str:
    note = layout.unguarded(value)
    if len(note) > limits.PHRASE:
        raise Refusal(f"A note can have {limits.PHRASE} characters at most. Split it.")
    return note
