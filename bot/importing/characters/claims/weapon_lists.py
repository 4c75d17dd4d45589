"""Splits a written list of weapons, and finds where each one's name stops and its figures start."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from bot.common.text import slug
from bot.importing.characters import brackets, numbers
from bot.importing.characters.claims.draft import CharacterDraft

# These may follow a weapon's brackets, and still be about that weapon.
_MORE_OF_THE_SAME = (
    r"with |w/|and |& |x ?\d|(?i:(?:poor|good|best) (?:quality|craftsmanship))(?: ?[(,.]|$)"
)
# A new item starts after a comma, an `or`, or a bracket that closes one weapon's figures.
_SEPARATOR = rf"[,;|]|(?<=[)\]])\.? (?!{_MORE_OF_THE_SAME})(?=[^\W\d])| or (?![+-]?\d|d\d)"
_LEADING_WORDS = re.compile(r"(?i)^(?:(?:either|or|and|&|plus|an?|one|inbuilt|integral) )+")
# `Weapon Name: Sword`, `Weapon 2: Sword`, `Damage dealt by mace: D6+5`
_NAME_LABEL = re.compile(
    r"(?i)^(?:(?:weapon )?name|weapon(?: #?\d)?|primary|secondary|sidearm|main hand|off hand|others?) ?: ?"
    r"|^damage (?:dealt |done )?(?:by|with) "
)
# The 3 of `3 frag grenades` or `Frag grenade x3`.
_COUNT_FIRST = re.compile(r"(?i)(?P<count>\d\d?|\dd\d\d?)(?: ?x)? (?P<name>[^\W\d].*)")
_A_PAIR = re.compile(r"(?i)^(?:two|pair of|brace of) (?=.*s$)(?!handed)")
_COUNT_ALONE = re.compile(r"(?i)\(x ?\d\d?\)")
_COUNT_LAST = re.compile(r"(?i)(?P<name>.*?) ?\(?\bx ?(?P<count>\d\d?)\)?")
# A figure that needs no label: dice, a distance, a rate of fire, three ranges or a bonus.
_BARE_FIGURE = (
    r"\d*d\d+\b|\d*d\d+[eirx]\b|\d+ ?(?:m|ft|yds?)\b|[s-] ?/ ?[\d-]+ ?/|\d+/\d+/\d|[+-]\d"
)
_START_OF_FIGURES = re.compile(rf"(?i)[(\[:=]| - |(?<= )(?:{_BARE_FIGURE})|(?<= )(?=[a-z]{{2}})")
_STARTS_WITH_A_FIGURE = re.compile(rf"(?i){_BARE_FIGURE}|[\d/ .-]+$")
_LABEL_THEN_NUMBER = re.compile(r"[ :=]*(?:[+-]?\d|d\d|[s-]/)")
BOTH_HANDS = re.compile(r"(?i)(?:two|2)[ -]?hand(?:ed|s)?|2h")
_LABELLED = re.compile(r"[a-zA-Z][a-zA-Z. ]{0,20}:")
_BRACKETED = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]")
_SORT_THEN_BRACKET = re.compile(r"([a-zA-Z]+) (?=[(\[])")
# `, mono knife (1d5+3`
_NAME_THEN_DICE = re.compile(r"(?:^|, )[\w -]{3,40} \((?=[^()]{0,40}\dd\d)")
_AMMUNITION = re.compile(
    r"(?i)\b(?:includ\w+|arrows?|bolts|quarrels|rounds|clips?|reloads?|shells|ammo|ammunition"
    r"|magazines?|charge ?packs?|bullets|stones|powder|quiver|scabbard|holster)\b"
)
_SIZE = re.compile(r"(?i)\d+ (?:ga\b|gauge|cal|mm\b|inch|foot|ft\b)")
_LONGEST_NAME = 120


@dataclass
class WrittenWeapon:
    """One item of a list of weapons, as the block has it."""

    name: str
    # Each holds one figure or several, parted by commas or semicolons.
    figures: list[str] = field(default_factory=list)
    # The 3 of `3 frag grenades`, and the name with that number.
    count: str = ""
    counted_name: str = ""
    # Its figures were in brackets, so that whatever comes next is another item.
    is_closed: bool = False

    @property
    def about(self) -> str:
        return "; ".join(self.figures)

    @property
    def text(self) -> str:
        name = self.counted_name or self.name
        return f"{name} ({self.about})" if self.figures else name


def _closed(text: str) -> str:
    """Close a bracket that was left open before the next weapon, which would else be swallowed."""
    if text.count("(") != text.count(")") + 1:
        return text
    weapons = list(_NAME_THEN_DICE.finditer(text))
    for earlier, later in pairwise(weapons):
        figures = text[earlier.start() : later.start()]
        if figures.count("(") > figures.count(")"):
            return f"{text[: later.start()]}){text[later.start() :]}"
    return text


class WeaponList:
    """Splits lists for one character. `is_figure` says whether a text can be read as a weapon's."""

    def __init__(self, draft: CharacterDraft, is_figure: Callable[[str], bool]) -> None:
        self.draft = draft
        self.outfitter = draft.outfitter
        self.is_figure = is_figure

    def is_known(self, name: str) -> bool:
        """Say whether the armoury has a weapon of this name, or the name tells its sort."""
        return bool(self.outfitter.listed(name) or self.draft.game.implied(name))

    def is_ammunition(self, name: str) -> bool:
        """Say whether an item only goes with a weapon. `Autogun with dumdum rounds` is a weapon."""
        return bool(_AMMUNITION.search(name)) and not self.outfitter.listed(name)

    def split(self, text: str) -> Iterator[WrittenWeapon]:
        last: WrittenWeapon | None = None
        for clause in self._clauses(text):
            if last and self._belongs_to(last, clause):
                last.figures.append(clause)
                continue
            if last:
                yield last
            item = self.item(clause)
            if last and not item.name and clause.startswith("("):
                item.name = last.name  # It is another way to use the same weapon.
            last = item
        if last:
            yield last

    def _clauses(self, text: str) -> Iterator[str]:
        """Yield the text between separators. `Sword & shield` is two, and `Smith & Wesson` is one."""
        for clause in brackets.split(_closed(text), _SEPARATOR):
            clause = _LEADING_WORDS.sub("", clause)
            parts = brackets.split(clause, r" & | and | \+ (?=\d+ [a-zA-Z]{3})")
            if len(parts) > 1 and self._are_separate(parts) and not self._is_one_weapon(clause):
                yield from parts
            else:
                yield clause

    def _are_separate(self, parts: list[str]) -> bool:
        first, *_, last = items = [self.item(part) for part in parts]
        if first.is_closed:
            return True
        # `Tusks and claws (1d10)` has one set of figures for the whole name.
        if last.figures and not first.figures:
            has_fittings = re.search(r" with | w/", first.name)
            return bool(self.outfitter.listed(first.name)) and not has_fittings
        return all(self.is_known(item.name) or self.is_ammunition(item.name) for item in items)

    def _is_one_weapon(self, clause: str) -> bool:
        """Say whether a clause is a listed weapon with its fittings, and no second weapon."""
        named = self.outfitter.armoury.read(clause)
        is_fitted = bool(named.gear) and " with " in clause
        return is_fitted and not any(map(self.is_known, named.unknown))

    def _belongs_to(self, weapon: WrittenWeapon, clause: str) -> bool:
        """Say whether a clause is one more figure of the weapon before it, and no new weapon."""
        if _NAME_LABEL.match(clause) or self._is_a_counted_weapon(clause):
            return False
        if weapon.is_closed and clause.startswith("(") and numbers.has_dice(clause):
            return False
        if self.is_figure(clause):
            is_quality = slug(clause) in self.draft.rules.qualities
            return is_quality or numbers.has_number(clause) or not self._names_a_weapon(clause)
        if _STARTS_WITH_A_FIGURE.match(clause) or self._has_label_at(clause, 0):
            return True
        if weapon.is_closed or not weapon.figures:
            return False
        # After figures that no bracket closes, only a known name or new dice start a weapon.
        item = self.item(clause)
        starts_another = self.is_known(item.name) or numbers.has_dice(item.about)
        return not starts_another or bool(_LABELLED.match(clause) and not item.about)

    def _is_a_counted_weapon(self, clause: str) -> bool:
        """Say whether a clause that starts with a number is a weapon: `1d5 frag grenades`."""
        counted = _COUNT_FIRST.fullmatch(brackets.without_brackets(clause))
        if counted is None or counted["name"].lower().startswith("hand"):
            return False
        return self.is_known(counted["name"]) and not self.is_ammunition(counted["name"])

    def _names_a_weapon(self, clause: str) -> bool:
        """Say whether a clause that could be a figure is a weapon, as `shield` is and `group las` is not."""
        label = self.draft.words.weapon.name_at(clause.lower(), 0)
        is_labelled = label and label[0].kind in ("word", "text") and label[1] < len(clause)
        return self.is_known(clause) and not is_labelled and not BOTH_HANDS.fullmatch(clause)

    def _has_label_at(self, text: str, start: int) -> bool:
        """Say whether a figure's label is here, with its number: `Pen 2`, `Damage: 2d6`."""
        lower = text.lower()
        name = self.draft.words.weapon.name_at(lower, start) if len(lower) == len(text) else None
        if name is None or name[0].is_talent:
            return False
        end = name[1]
        return bool(_LABEL_THEN_NUMBER.match(lower, end) or lower.startswith(":", end))

    def item(self, clause: str) -> WrittenWeapon:
        """Take one item apart: `Sword (1d10 R)`, `Sword: 1d10 R` or `Sword 1d10 R`."""
        clause = _NAME_LABEL.sub("", clause)
        start = self._start_of_figures(clause)
        start -= self._figure_at_end(clause[:start]) if start < len(clause) else 0
        weapon = self._without_count(clause[:start].strip(" -"))
        rest = clause[start:].strip(" :=").removeprefix("- ")
        if sort := _SORT_THEN_BRACKET.match(rest):
            rest = f"({sort[1]}) {rest[sort.end() :]}"
        if rest and rest[0] in "([":
            weapon.figures = [group[1:-1] for group in _BRACKETED.findall(rest)]
            rest = _BRACKETED.sub("", rest).strip(" :-([")
            weapon.is_closed = not rest and any(map(numbers.has_number, weapon.figures))
        if rest:
            weapon.figures.append(rest)
        return weapon

    def _figure_at_end(self, name: str) -> int:
        """Return the length of a name's last word if that is a figure: `Autopistol Pistol`."""
        first_words, _, last_word = name.rstrip(" -").rpartition(" ")
        if not first_words or self.outfitter.armoury.entry(name.strip(" -")):
            return 0
        is_figure = self.outfitter.armoury.entry(first_words) and self.is_figure(last_word)
        return len(name) - len(first_words) - 1 if is_figure else 0

    def _start_of_figures(self, clause: str) -> int:
        position = 0
        while mark := _START_OF_FIGURES.search(clause, position):
            start = mark.start()
            position = start + 1
            if remark := self._remark_in_name(clause, start):
                position = remark.end()
            elif mark[0] or self._has_label_at(clause, start):
                return start
        return len(clause)

    def _remark_in_name(self, clause: str, start: int) -> re.Match[str] | None:
        """Match brackets that are part of a name, as in `Bastard sword (two handed) [S 8]`."""
        group = _BRACKETED.match(clause, start)
        if group is None or clause[start] == "[" or start > _LONGEST_NAME:
            return None
        if _COUNT_ALONE.fullmatch(group[0]) or self.outfitter.armoury.entry(clause[: group.end()]):
            return group
        figures_follow = numbers.has_number(clause[group.end() :])
        if numbers.has_number(group[0]):
            # `Glock 17 (9mm) (2d6)`
            is_figures = numbers.has_dice(group[0]) or self.is_figure(group[0][1:-1])
            return group if figures_follow and not is_figures else None
        if figures_follow:
            return group
        return (
            None
            if self.outfitter.listed(clause[:start]) or self.is_figure(group[0][1:-1])
            else group
        )

    def _without_count(self, name: str) -> WrittenWeapon:
        weapon = WrittenWeapon(name)
        in_figures = _A_PAIR.sub("2 ", name)
        counted = _COUNT_FIRST.fullmatch(in_figures) or _COUNT_LAST.fullmatch(name)
        # With a gauge or a calibre, the number is part of the name: `12 gauge shotgun`.
        is_a_size = _SIZE.match(name)
        if counted and not is_a_size and not self.outfitter.armoury.entry(name):
            weapon = WrittenWeapon(counted["name"], count=counted["count"], counted_name=name)
        if not weapon.name.endswith("s"):
            return weapon
        singular = re.sub("s$", "", re.sub("ives$", "ife", weapon.name))
        may_be_plural = weapon.count or not self.outfitter.listed(weapon.name)
        if may_be_plural and self.outfitter.listed(singular):
            weapon.name = singular
        return weapon
