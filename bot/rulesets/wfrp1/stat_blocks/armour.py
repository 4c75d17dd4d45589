"""Reads the first edition's armour: pieces, suits, leather, a shield and printed totals."""

import re
from typing import ClassVar

from bot.interface import Rules, listed, quoted
from bot.interface.stat_blocks import (
    ArmourReader,
    CharacterDraft,
    FeatureReader,
    Stray,
    armour_points,
    plain,
    split,
)
from bot.rulesets.wfrp1.stat_blocks import (
    armour_names,
    armour_sums,
    protection,
    special_rules,
    weapon_figures,
)
from bot.rulesets.wfrp1.stat_blocks.armour_names import MAIL, PLATE
from bot.rulesets.wfrp1.stat_blocks.armour_sums import PARTS, SHIELD, ArmourSums, Points, WornPiece
from bot.rulesets.wfrp1.stat_blocks.features import Wfrp1Features, left_to_chance

_SEPARATOR = (
    r"[,;]| \+ (?!\d)| and | & | (?:worn )?(?:over|under) |(?<=\))\.? (?=[A-Z][a-z]{3})"
    r"| with (?=(?i:(?:\w+ ){0,2}(?:mail|chain|plate|breastplate|helm|coif|shield|leather)))"
)
# `R.Arm`
_SIDE_INITIAL = re.compile(r"\b([lr])\.? ?(?=arm|leg)")
# `Body: 2 (mail shirt, breastplate)` is a total, with its parts for a reminder.
_LOCATION_BOX = re.compile(r"(?:(?:left|right|[lr]) )?(?:head|body|torso|arms?|legs?)[ :=-]+\d")
# Leather is printed as `0/1`, and as `1/2` where a shield is counted with it.
_TWO_FIGURES = re.compile(r"(?<![\d/])(?:0 ?/ ?1|1 ?/ ?2|2 ?/ ?3)(?![\d/])")
# `Shield: none`, `Shield 0`, `no shield`
_NOT_WORN = re.compile(r"no [a-z ]+|[a-z ]{1,30}[ :-]{1,3}(?:none|no|0|-+)")
# With one of these, a name only mentions a piece: `a tattoo of a shield`, `leather gauntlets`.
_NOT_THE_PIECE = re.compile(r"\b(?:of|for|on|in|or|no|spare|broken|leather|cloth|silk|toy)\b")
_MOST_WORDS_IN_A_NAME = 5
_NUMBER_WORDS = {"one": "1", "two": "2"}
_OVER_MAIL = "Over mail, 2 points"


def _words_for_armour(rules: Rules) -> set[str]:
    """Return every word in the name of a piece. They are kept with the rules."""
    if __name__ not in rules.memo:
        names = " ".join(name for piece in rules.armour.values() for name in piece.names)
        singulars = {word.removesuffix("s") for word in plain(names).split()}
        rules.memo[__name__] = singulars.union(armour_names.OTHER_WORDS)
    words: set[str] = rules.memo[__name__]
    return words


class Wfrp1Armour(ArmourReader):
    spellings: ClassVar = armour_names.SPELLINGS

    def __init__(self, draft: CharacterDraft, features: FeatureReader) -> None:
        super().__init__(draft, features)
        self.sums = ArmourSums(draft)
        # What was listed with the armour and is none, such as the sword of `sword and shield`.
        self.other_items: list[Stray] = []
        self._armour_words = _words_for_armour(draft.rules)
        # By the keys of each, or else by its name, since a block may list a piece twice.
        self._worn: dict[tuple[str, ...], WornPiece] = {}
        self._printed_totals: Points = {}
        self._bare_run: list[str] = []
        self._plate_suit = ""
        # Whether the printed totals say that they have the shield in them. None is neither.
        self._totals_have_shield: bool | None = None

    def listed(self, written: str) -> str | None:
        """Return the piece that an item names, whatever words such as `rusty` come before it."""
        name = armour_names.name_in(plain(written))
        words = name.split()
        could_be_armour = any(word.removesuffix("s") in self._armour_words for word in words)
        if not could_be_armour or len(words) > _MOST_WORDS_IN_A_NAME or left_to_chance(written):
            return None
        for start in range(len(words)):
            if _NOT_THE_PIECE.search(" ".join(words[:start])):
                break
            ending = " ".join(words[start:])
            is_only_material = ending == "chain" or (ending == "leather" and start > 0)
            if not is_only_material and (key := super().listed(ending)):
                return key
        return None

    def claims(self, written: str) -> bool:
        return any(map(self._is_piece, split(written, " and | & ")))

    def _is_piece(self, written: str) -> bool:
        name = armour_names.name_in(plain(written))
        is_suit = armour_names.PLATE_SUIT.search(name)
        return bool(armour_names.leather_on(name) or is_suit) or super().claims(written)

    def read(self, text: str) -> None:
        if label := protection.LABEL.match(text):
            self._read_protection(label, text)
            return
        if self.ledger.piece.label == special_rules.NATURAL_ARMOUR:
            self._read_natural(text)
            return
        self._bare_run = []
        items: list[str] = []
        for part in split(text, _SEPARATOR):
            goes_on = (
                items and not items[-1].endswith((")", "]")) and armour_points.is_only_places(part)
            )
            if goes_on and not _is_shield_box(items[-1]):
                items[-1] += f", {part}"
            else:
                items.append(part)
        if any(map(_is_shield_box, items)) and any(map(armour_points.is_only_places, items)):
            self._totals_have_shield = False
        for item in items:
            self._read_in_list(item)

    def _read_in_list(self, item: str) -> None:
        name = armour_names.name_in(plain(item))
        may_be_other = self.ledger.piece.section == "gear" or self.draft.outfitter.listed(name)
        if may_be_other and not self.claims(item):
            self.other_items.append(Stray(self.ledger.piece, item))
        else:
            self.read_item(item)

    def _read_protection(self, label: re.Match[str], text: str) -> None:
        points = protection.read(self.draft, label, text)
        if not points:
            self.ledger.leave(text, matters=True)
            return
        has_shield = plain(label["shield"] or "") == "with"
        if has_shield:
            self._worn.setdefault((SHIELD,), WornPiece((SHIELD,)))
        if has_shield or not self._totals_have_shield:
            self._printed_totals |= points
        if label["shield"]:
            self._totals_have_shield = has_shield or bool(self._totals_have_shield)

    def _read_natural(self, clause: str) -> None:
        """Read a sentence such as `Its scales give 1 AP all over`."""
        text = re.sub(r"\b(?:one|two)\b", lambda word: _NUMBER_WORDS[word[0]], plain(clause))
        if printed := self._printed_points(clause, text, PARTS):
            self._worn.setdefault(("natural",), WornPiece((), printed))
            self.draft.remarks.append(f"Armour is taken from {quoted(clause)}")
        else:
            self.ledger.leave(clause, matters=True)

    def read_item(self, written: str) -> None:
        text = _SIDE_INITIAL.sub(r"\1 ", plain(written))
        if name := left_to_chance(written):
            self._read_chance(written, name)
        elif _NOT_WORN.fullmatch(text) and not armour_points.is_only_places(text):
            self.ledger.set_aside(written)
        elif armour_points.is_only_places(text) or _LOCATION_BOX.match(text):
            self._printed_totals |= self._printed_points(written, text, PARTS) or {}
        else:
            self._read_piece(written, text)

    def _read_chance(self, written: str, name: str) -> None:
        assert isinstance(self.features, Wfrp1Features)
        if not self.features.ask_if_held(written, self.listed(name)):
            self.ledger.leave(written, matters=True)

    def _read_piece(self, written: str, text: str) -> None:
        without_place = armour_names.WORN_ON.sub("", text)
        name = armour_names.name_in(without_place)
        piece = WornPiece(self._keys_of(name), follows=self._bare_run)
        if piece.keys:
            text = without_place
        if magic := armour_names.MAGIC_BONUS.search(text):
            text = armour_names.MAGIC_BONUS.sub("", text)
            self._read_bonus(piece, written, int(magic[1] or magic[2]))
        if SHIELD in piece.keys:
            text = self._without_weapon_figures(text)
        parts = tuple(self.sums.given_by(piece.keys)) or armour_names.covered_by(name)
        piece.printed = self._printed_points(written, text, parts or PARTS)

        if piece.printed is None:
            self._bare_run = list(dict.fromkeys([*self._bare_run, *piece.keys]))
            self._read_bare_name(written, name, piece)
        else:
            self._bare_run = []
        identity = piece.keys or (name, *(piece.printed or ()))
        if piece.printed is not None or identity not in self._worn:
            self._worn[identity] = piece

    def _keys_of(self, name: str) -> tuple[str, ...]:
        if armour_names.PLATE_SUIT.search(name):
            return PLATE
        if armour_names.MAIL_SUIT.search(name):
            return MAIL
        key = self.listed(name)
        return (key,) if key else ()

    def _read_bonus(self, piece: WornPiece, written: str, bonus: int) -> None:
        self.ledger.claim("armour", written, str(bonus))
        if SHIELD in piece.keys and bonus == 1 and "magic" not in plain(written):
            return  # That is what any shield adds.
        piece.bonus = bonus
        self.draft.remarks.append(f"{quoted(written)} is taken to be {bonus} better than usual")

    def _without_weapon_figures(self, text: str) -> str:
        figures = weapon_figures.read(text.partition(SHIELD)[2].strip(" :()[]"))
        for written in figures.claimed:
            self.ledger.set_aside(written)
            text = text.replace(written, "", 1)
        if figures.claimed:
            self.draft.remarks.append("A shield parries by the rules, whatever figures it is given")
        return text

    def _read_bare_name(self, written: str, name: str, piece: WornPiece) -> None:
        """Deal with a piece that has no figures, and say what a vague name is taken for."""
        if piece.keys == PLATE:
            self._plate_suit = written
        elif piece.keys == MAIL or (piece.keys and armour_names.VAGUE.fullmatch(name)):
            titles = listed(self.draft.rules.armour[key].title for key in piece.keys)
            self.draft.remarks.append(f"{quoted(written)} is taken for {titles}")
        elif piece.keys:
            self.ledger.claim(piece.keys[0], written, used="")
        elif parts := armour_names.leather_on(name):
            self.draft.stats |= {f"leather-{part}": True for part in parts}
        else:
            super().read_item(written)

    def _printed_points(self, written: str, text: str, parts: tuple[str, ...]) -> Points | None:
        """Claim an item's points, and note its leather. A lone number is for these parts."""
        least = armour_points.read(_TWO_FIGURES.sub(lambda both: both[0][0], text))
        most = armour_points.read(_TWO_FIGURES.sub(lambda both: both[0][-1], text))
        if not least.points and least.alone is None:
            return None
        points = armour_sums.spread(least.points or dict.fromkeys(parts, least.alone or 0))
        with_leather = armour_sums.spread(most.points or dict.fromkeys(parts, most.alone or 0))
        for location, figure in with_leather.items():
            if figure > points.get(location, 0):
                self.draft.stats[f"leather-{location.rpartition('-')[2]}"] = True
        second_figures = [both[-1] for both in _TWO_FIGURES.findall(text)]
        self.ledger.claim("armour", written, " ".join([*least.used, *second_figures]))
        return points

    def is_given_in_figures(self) -> bool:
        return bool(self._printed_totals)

    def finish(self) -> None:
        stats = self.draft.stats
        among_scores = armour_sums.points_among(stats)
        self._printed_totals = armour_sums.spread(among_scores) | self._printed_totals
        super().finish()
        for key in self.draft.rules.armour:
            if stats.get(key):  # It was listed among the skills.
                self._worn.setdefault((key,), WornPiece((key,)))
        is_suit_in_doubt = self._complete_plate_suit()

        pieces = list(self._worn.values())
        keys = [key for piece in pieces for key in piece.keys]
        total = self.sums.total(pieces, self._printed_totals, self._totals_have_shield)
        total = self.sums.checked(total)
        stats |= dict.fromkeys(keys, True)
        if total != self.sums.given_by(keys) and total != armour_sums.spread(among_scores):
            for key in self.draft.game.body.armour_keys():
                stats.pop(key, None)
            stats |= armour_sums.as_stats(total)
        if is_suit_in_doubt:
            self._ask_about_plate(total)

    def _complete_plate_suit(self) -> bool:
        """Put mail under a suit of plate if the block does not say what is there, and say if so."""
        is_settled = self._printed_totals or any("mail" in " ".join(keys) for keys in self._worn)
        has_figures = any(
            piece.printed and PLATE[-1] in (*piece.keys, *piece.follows)
            for piece in self._worn.values()
        )
        if not self._plate_suit or is_settled or has_figures:
            return False
        self._worn[MAIL] = WornPiece(MAIL)
        return True

    def _ask_about_plate(self, total: Points) -> None:
        plate_alone = {location: points - 1 for location, points in total.items()}
        without_mail = ", ".join(f"no {key}" for key in MAIL)
        alone = armour_sums.choice_of("Plate alone, 1 point", plate_alone)
        choices = [
            armour_sums.choice_of(_OVER_MAIL, total),
            alone.but(stats=f"{without_mail}, {alone.stats}"),
        ]
        question = f"Is {quoted(self._plate_suit)} worn over mail?"
        self.draft.ask("plate", self._plate_suit, question, choices, assumed=_OVER_MAIL)


def _is_shield_box(item: str) -> bool:
    """Say whether an item is the sheet's box for a shield, which other boxes may follow."""
    return bool(re.fullmatch(r"(?i)shield[ :]*\d", item))
