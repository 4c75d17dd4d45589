"""Labelled text into a stat block. It keeps what it understands, and lists the rest."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import ClassVar

from bot import limits
from bot.blocks import arms, prose
from bot.blocks.entry import Doubt, Entry, Found, Piece, masked, split, without_brackets
from bot.engine.reading import stat_lines
from bot.engine.reading.outfitting import Outfitter
from bot.engine.reading.stat_lines import Reading
from bot.engine.sheets.definition import Definition
from bot.engine.sheets.profile import Profile, Stat
from bot.engine.sheets.sheet import StatBlock, Weapon
from bot.engine.tables.catalogue import Catalogue
from bot.engine.tables.model import Value
from bot.errors import Refusal
from bot.text import plain, shorten, slug, tidy

UNNAMED = "Unnamed"
_JOIN = re.compile(r"[ .:=]*")
_BLANK = re.compile(r"(?:-+|n/a|none|\?)(?![\w+-]| ?\d)")
_ASIDE = re.compile(r" ?\(([^()]*)\)")
# What makes a number only one of several: `8/12`, `3-5`, `2d6`, `4O`, `15 or more`.
_UNSURE = re.compile(r"(?:[a-z+]\w{0,9}|[.,]\d+| ?[/-] ?\d+| (?:or|to) [^\s,;]+| \?| \d+){1,9}")
_FIGURE = re.compile(r"\d[^\s;(]*")
_CAPITALISED = re.compile(r"(?<![\w/-])[A-Z]")
_SENTENCE = re.compile(r"(?<![\w'])(?:[a-z']{1,20},? ){4}")
_COUNTED = re.compile(r"(?i)^(?:(?:or|and|an?|\d\d?x?) )+(?=[^\W\d])| ?\(?x ?\d\d?\)?$")
_NO_WEAPON = re.compile(
    r"(?i)\b(?:includ\w+|arrows?|bolts|quarrels|rounds|clips|reloads|shells|ammo|ammunition)\b"
)
_NOTHING = re.compile(r"(?i)none|nil|n/a|-+")
_PLACE = r"(?:(?:left|right) )?(?:head|body|torso|chest|arms?|legs?)|all(?: locations| over)?"
_PLACES = rf"\b((?:{_PLACE})(?:(?:,? and |, | ?[&/] ?)(?:{_PLACE}))*)\b"
_PARTS = {"h": "head", "a": "arms", "b": "body", "l": "legs"}
_INITIALS = re.compile(r"\b[habl](?=[ :=]{0,3}\d)")
_POINTS = r"(\d{1,2})\b(?![/-]\d)"


def fitting(name: str) -> str:
    return shorten(tidy(name), limits.NAME)


class Builder:
    """Each game's own habits of print are a subclass."""

    # Rewritings of a feature's or a weapon's text, as patterns and their replacements.
    spellings: ClassVar[Mapping[str, str]] = {}
    # What stat blocks print and no rule here reads.
    idle: ClassVar[str] = "(?!)"
    most_weapons = limits.WEAPONS
    derived = False

    def __init__(self, game: Definition, catalogue: Catalogue) -> None:
        self.game, self.outfitter = game, Outfitter(game, catalogue)
        self.words, self.reading = self.outfitter.words, Reading()
        self.stats = self.reading.stats
        self.weapons: dict[str, Weapon] = {}
        self.unread: list[str] = []
        self.doubts: dict[str, Doubt] = {}
        self.remarks: list[str] = []
        # What stood in brackets after a score.
        self.asides: dict[str, str] = {}
        # The scores that have been met, and what stood among them and was not read at once.
        self._met: set[str] = set()
        self._strays: list[str] = []
        # What the weapons in hand are listed under.
        self._label = ""

    def number(self, key: str) -> int:
        value = self.stats.get(key)
        return value if isinstance(value, int) else 0

    def build(self, entry: Entry) -> Found:
        if sum(len(piece.text) + 1 for piece in entry.pieces) > limits.SHEET_BYTES:
            raise Refusal(
                "One character's text can be 64 KB at most. Leave out what is not theirs."
            )
        self.derived = entry.derived
        # Weapons come last, since their printed figures depend on the scores.
        for piece in sorted(entry.pieces, key=lambda each: each.section != "scores"):
            if piece.section != "weapons":
                self.piece(piece)
        self._glean()
        self.settle()
        for piece in entry.pieces:
            if piece.section == "weapons":
                self._label = plain(piece.label)
                self.arsenal(piece.text)
        gear = [each.text for each in entry.pieces if each.section == "gear"]
        carried = self._carried([*gear, *self._strays])
        for key in self.doubts:
            self.stats.pop(key, None)
        unread = [shorten(tidy(each), limits.PHRASE) for each in dict.fromkeys(self.unread)]
        blank = StatBlock(name=fitting(entry.name or "") or UNNAMED, system=self.game.system)
        block = self.outfitter.applied(blank, self.reading)
        weapons = tuple(self.weapons.values())
        return Found(
            block=block.but(weapons=weapons, notes=tuple(filter(None, unread))[: limits.NOTES]),
            carried=carried,
            named=bool(entry.name),
            unread=tuple(unread[: 5 * limits.NOTES]),
            doubts=tuple(self.doubts.values()),
            remarks=tuple(dict.fromkeys([*self.remarks, *self.outfitter.remarks])),
        )

    def piece(self, piece: Piece) -> None:
        text = piece.text[: limits.PASTED]
        if piece.section == "scores":
            for clause in split(self._relabelled(text), "[;|]"):
                self.clause(clause)
        elif piece.section == "armour":
            # A line may go on to other scores.
            end = next((at for label, at in prose.pairs(text) if at and label[3:]), len(text))
            self.armour(text[:end])
            self._strays += [text[end:]] * bool(text[end:])
        elif piece.section == "other":
            self.unread.append(f"{piece.label}: {text}")
        else:
            for each in split(text):
                self.feature(each)

    def settle(self) -> None:
        """Whatever can be told only once all the scores and talents are in."""

    def clause(self, clause: str) -> None:
        if not self.words.character.name_at(plain(clause), 0):
            self._strays.append(clause)
            return
        for part in split(clause, r",(?!\d)"):
            text, at = plain(part), 0
            while end := self._score(text, at):
                at = end + len(text[end:]) - len(text[end:].lstrip(" ./"))
            if rest := (part if len(part) == len(text) else text)[at:]:
                self._strays.append(rest)

    def _relabelled(self, text: str) -> str:
        wounds = self.game.label(self.game.wounds)
        return re.sub(r"(?i)(?<![\w-])(?:hp|hit points)(?=[ :=]+\d)", wounds, text)

    def _glean(self) -> None:
        """Scores that came after a label that is unknown. Only those still missing are taken."""
        for stray in self._strays:
            text, kept, at = plain(stray), "", 0
            listed = len(text) == len(stray) and not _SENTENCE.search(text)
            for word in _CAPITALISED.finditer(masked(stray)) if listed else ():
                name = self.words.character.name_at(text, word.start())
                if word.start() < at or not name or name[0].key in self._met:
                    continue
                if end := self._score(text, word.start()):
                    kept, at = f"{kept} {stray[at : word.start()]}", end
            rest = f"{kept} {stray[at:]}".strip(" ,./")
            if not at or re.search(r"\d", rest):
                self.feature(rest if at else stray)

    def _score(self, text: str, at: int) -> int | None:
        name = self.words.character.name_at(text, at)
        if not name or name[0].kind != "number":
            return None
        stat, join = name[0], _JOIN.match(text, name[1])
        assert join
        if blank := _BLANK.match(text, join.end()):
            self._met.add(stat.key)
            self.blank(stat)
            return blank.end()
        value = stat.value_pattern.match(text, join.end())
        unsure = _UNSURE.match(text, value.end()) if value else _FIGURE.match(text, join.end())
        if unsure:
            self.doubt(stat, text[join.end() : unsure.end()])
            return unsure.end()
        if not value or (stat.is_plain and value[0][0] in "+-" and not stat.default):
            return None
        self.score(stat, value[0])
        if aside := _ASIDE.match(text, value.end()):
            self.asides[stat.key] = aside[1]
        return (aside or value).end()

    def blank(self, stat: Stat) -> None:
        """A dash: the creature has no such score."""

    def score(self, stat: Stat, text: str) -> None:
        before = self.reading.typed.get(stat.key)
        self._met.add(stat.key)
        try:
            self.reading.add(stat, text)
        except Refusal:
            self.doubt(stat, f"{before} or {text}" if before else text)
        self.reading.remarks.clear()

    def doubt(self, stat: Stat, written: str) -> None:
        if whole := re.fullmatch(r"(\d+) ?/ ?\1", written):  # Unhurt, as 11/11.
            return self.score(stat, whole[1])
        self._met.add(stat.key)
        numbers = dict.fromkeys(int(each) for each in re.findall(r"\b\d{1,4}\b", written))
        likely = tuple(each for each in numbers if stat.low <= each <= stat.high)[:4]
        written = shorten(written.strip(" ?"), 40)
        self.doubts[stat.key] = Doubt(stat=stat.key, written=written, numbers=likely)
        return None

    def respelled(self, text: str) -> str:
        for pattern, replacement in self.spellings.items():
            text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
        return text.strip()

    def take(self, profile: Profile, into: Reading, text: str) -> bool:
        """Whether all of it was understood. Only then is it taken."""
        with suppress(Refusal):
            reading = stat_lines.read(profile, text)
            if reading.stats and not reading.notes:
                for key, value in reading.stats.items():
                    had = into.stats.setdefault(key, value)
                    if isinstance(had, int) and isinstance(value, int) and key not in into.typed:
                        into.stats[key] = max(had, value)
                return True
        return False

    def feature(self, written: str) -> None:
        text, profile = self.respelled(written), self.words.character
        if _NOTHING.fullmatch(text) or not text or re.match(self.idle, text, re.IGNORECASE):
            return
        name = profile.name_at(plain(text), 0)
        # `Haggle: Fel +10` and `Will to live` are about a score; they do not give one.
        fit = name and (name[0].kind != "number" or name[0].key not in self.stats)
        if not (fit and self.take(profile, self.reading, text)):
            if fit and "(" in text:
                self.take(profile, self.reading, without_brackets(text))
            self.unread.append(written)

    def armour(self, written: str) -> None:
        text = plain(written)
        if len(_INITIALS.findall(text)) > 2:
            text = _INITIALS.sub(lambda found: _PARTS[found[0]], text)
        after = re.findall(rf"{_PLACES}[ :=]*{_POINTS}", text)
        before = re.findall(rf"\b{_POINTS}\)? (?:ap |points? )?(?:on |to )?\(?{_PLACES}", text)
        points = after if len(after) >= len(before) else [pair[::-1] for pair in before]
        if not points and (alone := re.fullmatch(rf"[^\d]*?\(?{_POINTS}\)?(?: ?ap)?\.?", text)):
            points = [("all", alone[1])]
        if not points or "armour" not in self.words.character.stats:
            for each in split(written, "[,;+]| and "):
                self.feature(each)
            return
        for places, number in points:
            for place in re.findall(_PLACE, places):
                place = re.sub("torso|chest", "body", place).removesuffix("s")
                key = "armour" if place.startswith("all") else f"armour-{slug(place)}"
                self.stats[key] = max(self.number(key), int(number))

    def _is_known(self, name: str) -> bool:
        return bool(self.outfitter.listed(name) or self.game.implied(name))

    def _items(self, text: str) -> Iterator[str]:
        """`Sword & shield` is two things, and `Smith & Wesson` one."""
        for each in split(text[: limits.PASTED], r"[,;]|(?<=[)\]])\.? (?=[^\W\d])| or "):
            parts = split(each.removeprefix("& "), " & | and ")
            apart = all(self._is_known(part) or _NO_WEAPON.search(part) for part in parts)
            yield from parts if apart and not self.outfitter.listed(each) else [each]

    def _named(self, text: str) -> list[tuple[str, str]]:
        """Each thing's name, and what is said of it: in brackets, or in the items that follow."""
        found: list[tuple[str, str]] = []
        for item in self._items(text):
            figure = self.take(self.words.weapon, Reading(), self.respelled(item))
            quality = slug(item) in self.outfitter.rules.qualities
            if found and figure and (quality or not self._is_known(item)):
                found[-1] = found[-1][0], "; ".join(filter(None, [found[-1][1], item]))
                continue
            each = _COUNTED.sub("", item)
            split_ = re.fullmatch(r"([^\[\]]*?) ?\[(.*)\]|([^():]*?) ?(?:[(:]| - (?=\d))(.*)", each)
            name, about = each, ""
            if split_:
                name, about = split_[1] or split_[3] or "", split_[2] or split_[4] or ""
                about = about.removesuffix(")") if split_[4] else about
            if about and not re.search(r"\d", about) and not self.outfitter.listed(name):
                name, about = each, ""
            if not self.outfitter.listed(name) and self.outfitter.listed(name.removesuffix("s")):
                name = name.removesuffix("s")
            found.append((name, about))
        return found

    def arsenal(self, text: str) -> None:
        for name, about in self._named(text):
            if _NO_WEAPON.search(name) and not arms.has_figures(about):
                self.unread.append(name)
            elif not _NOTHING.fullmatch(name):
                self.weapon(name, about)

    def _carried(self, gear: list[str]) -> tuple[Weapon, ...]:
        """Weapons among the gear. If it gives figures for any, they are taken; else only offered."""
        if self.weapons:
            return ()
        named = [each for text in gear for each in self._named(text)]
        own = [
            (name, about)
            for name, about in named
            if len(name.split()) < 5
            and self._is_known(name)
            and not (_NO_WEAPON.search(name) or self.words.character.called(name))
        ]
        remarks = len(self.outfitter.remarks)
        for name, about in own:
            self.weapon(name, about)
        if any(arms.has_figures(about) for _, about in own):
            return ()
        offered, self.weapons = tuple(self.weapons.values()), {}
        del self.outfitter.remarks[remarks:]
        return offered

    def weapon(self, name: str, about: str) -> None:
        reading = Reading()
        for part in split(about, r";|,(?! ?[aA]\b)"):
            text = self.respelled(part)
            empty = not text or re.fullmatch(r"[a-zA-Z ]*:? ?-+", text)
            if not empty and not self.take(self.words.weapon, reading, text):
                reading.notes.append(shorten(tidy(part), limits.PHRASE))
        name, reading.notes = fitting(name), reading.notes[: limits.NOTES]
        if not name or slug(name) in self.weapons:
            return
        self.outfitter.keep_melee(name, reading)
        if self._label.startswith("melee") and not self._is_known(name):
            reading.stats.setdefault("class", "melee")
        self.printed(name, about, reading.stats)
        try:
            if len(self.weapons) >= self.most_weapons:
                raise Refusal("too many")
            self.weapons[slug(name)] = self.outfitter.weapon_from(name, reading)
        except Refusal:
            self.unread.append(f"{name} ({about})")

    def printed(self, name: str, about: str, stats: dict[str, Value | None]) -> None:
        """Mark a weapon whose figures already include its wielder's."""
