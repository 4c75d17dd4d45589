"""What the third edition's sheets and weapons can say, and the numbers that its attack reads."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.interface import AMMO, CLIP, HAND, Profile, SheetLayout, Stat, Value, flag, word
from bot.rulesets.wfrp3.henchmen import LARGEST_GROUP
from bot.rulesets.wfrp3.skills import SKILL_NAMES, fortune_dice_key

# From the nearest to the furthest.
RANGES = ("close", "medium", "long", "extreme")
DEEPEST_STANCE = 9
# What a creature can spend on dice in each encounter.
BUDGETS = ("aggression", "cunning", "expertise")

# The books print a square after a characteristic for each of its fortune dice.
_SQUARES = "■□▪◻◼⬜"
_SCORE_AND_SQUARES = rf"(?:[+-] ?)?\d{{1,9}}(?!\d|\.\d|,\d{{3}}\b)(?: ?%| ?[{_SQUARES}]{{1,9}})?"

_SKILL_ALIASES = {"weapon-skill": ("ws",), "ballistic-skill": ("bs",)}

# For example "reckless 2" or "C1".
_SIDE_THEN_DEPTH = r"(?:conservative|reckless|[cr]) ?\d(?!\d)"
# For example "2 reckless".
_DEPTH_THEN_SIDE = r"\d ?(?:conservative|reckless)"
# For example "-1", which is conservative.
_SIGNED_DEPTH = r"[+-]?\d(?!\d)"
_STANCE = f"neutral|{_SIDE_THEN_DEPTH}|{_DEPTH_THEN_SIDE}|{_SIGNED_DEPTH}"
_CONSERVATIVE = re.compile(r"-|c|\d ?c")


def _read_stance(text: str) -> tuple[Value, str]:
    """Return the stance, with a remark if a bare number had to be taken as reckless."""
    depth = int(re.sub(r"\D", "", text) or 0)
    stance = -depth if _CONSERVATIVE.match(text) else depth
    if text.isdigit() and depth:
        return stance, f"stance {_show_stance(stance)}"
    return stance, ""


def _show_stance(stance: int) -> str:
    if stance > 0:
        return f"reckless {stance}"
    if stance < 0:
        return f"conservative {-stance}"
    return "neutral"


def _rating(key: str, label: str, *aliases: str) -> Stat:
    return Stat(key, label, aliases=aliases, high=20)


class _Characteristic(Stat):
    """A score that may have squares after it. `fortune_dice` counts those."""

    def value(self, text: str) -> tuple[Value, str]:
        return super().value(text.rstrip(f" {_SQUARES}"))


def _characteristic(key: str, label: str, *aliases: str) -> Stat:
    return _Characteristic(key, label, aliases=aliases, high=20, pattern=_SCORE_AND_SQUARES)


def _fortune_dice_of(characteristic: Stat) -> Stat:
    names = (characteristic.key, characteristic.label, *characteristic.aliases)
    aliases = [f"{name.lower()} fortune {word}" for name in names for word in ("dice", "die")]
    label = f"{characteristic.label} fortune dice"
    return Stat(fortune_dice_key(characteristic.key), label, aliases=tuple(aliases), high=9)


def fortune_dice(typed: Mapping[str, str]) -> dict[str, Value]:
    """Return the fortune dice of each characteristic that was typed with squares, such as `St 5■`."""
    dice: dict[str, Value] = {}
    for stat in _CHARACTERISTICS:
        if squares := len(re.findall(f"[{_SQUARES}]", typed.get(stat.key, ""))):
            dice[fortune_dice_key(stat.key)] = squares
    return dice


def _skill(key: str, name: str) -> Stat:
    """A skill's number is its ranks of training. One that is only named has a single rank."""
    return Stat(
        key,
        name,
        aliases=_SKILL_ALIASES.get(key, ()),
        high=20,
        default=1,
        specialised=True,
        shares_value=True,
    )


_UNRELIABLE = Stat("unreliable", "Unreliable rating", low=1, high=20, phrase="Unreliable {}")

_CHARACTERISTICS = (
    _characteristic("s", "Strength", "strength", "st", "str"),
    _characteristic("t", "Toughness", "toughness", "to"),
    _characteristic("ag", "Agility", "agility", "agi"),
    _characteristic("int", "Intelligence", "intelligence"),
    _characteristic("wp", "Willpower", "will power"),
    _characteristic("fel", "Fellowship", "fellowship"),
)

CHARACTER = Profile(
    *_CHARACTERISTICS,
    Stat("wounds", "Wounds", aliases=("w", "wound threshold", "threshold")),
    Stat(
        "stance",
        "stance",
        low=-DEEPEST_STANCE,
        high=DEEPEST_STANCE,
        pattern=_STANCE,
        read=_read_stance,
        show=_show_stance,
    ),
    _rating("soak", "soak"),
    _rating("defence", "defence", "defense", "def"),
    *(_skill(key, name) for key, name in SKILL_NAMES.items()),
    _rating("fortune", "fortune", "fortune points"),
    *(_fortune_dice_of(characteristic) for characteristic in _CHARACTERISTICS),
    *(_rating(budget, budget.capitalize()) for budget in BUDGETS),
    Stat("henchmen", "henchmen", aliases=("group of",), high=LARGEST_GROUP, default=1),
    word("defend", "defend", "ask", "auto", "parry", "dodge", "block", "never"),
    _UNRELIABLE,
)
SHEET_LAYOUT = SheetLayout(
    columns={"s": "St", "t": "To", "ag": "Ag", "int": "Int", "wp": "WP", "fel": "Fel"},
    skills=tuple(SKILL_NAMES),
    protection=("soak", "defence"),
)
WEAPON = Profile(
    word("class", "class", "melee", "ranged"),
    flag("blackpowder", "blackpowder", "black powder"),
    _UNRELIABLE,
    flag("poor", "poor quality", "poor quality"),
    Stat("dr", "DR", aliases=("damage rating", "damage"), high=99),
    _rating("cr", "CR", "critical rating"),
    replace(word("range", "range", *RANGES), phrase="{} range"),
    CLIP,
    AMMO,
    HAND,
)
DIALS = {
    "expertise": "more expertise dice",
    "fortune": "more fortune dice",
    "challenge": "more challenge dice",
    "misfortune": "more misfortune dice",
    "pen": "taken off soak",
    "criticals": "wounds that turn critical",
    "vicious": "1 to draw two criticals and keep the worse",
    "recharge": "tokens that the card takes if it succeeds",
    "strain": "fatigue, or for a mental check stress",
    "shed": "recharge tokens that come off",
    "guard": "misfortune dice for attacks on an act's user and targets, until the user's next turn",
    "manoeuvres": "more free manoeuvres this turn",
}
# An attack also carries a `Held.receipt` for each line of its card that its symbols bought.
MARKS = {
    "successes": "the successes that were left after cancelling",
    "criticals": "how many of the hit's wounds turn critical",
    "secondary": "1 if this target was only caught in a blast that was aimed at another",
    "turns_waited": "how many turns the target ended while the attack waited for their defence",
}
