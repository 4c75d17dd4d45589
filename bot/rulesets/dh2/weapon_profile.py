"""What Dark Heresy's weapons can say, and the numbers that its gear can turn."""

import re

from bot.interface import (
    AMMO,
    CLIP,
    HAND,
    PRINTED,
    Profile,
    Stat,
    Value,
    flag,
    formula,
    listed,
    slug,
    word,
)
from bot.rulesets.dh2.criticals import TYPES
from bot.rulesets.dh2.weapons import GROUPS, KINDS

# Damage: "1d10+3", or "1d10+3+SB" to say that the Strength bonus is still to be added.
_PLUS_STRENGTH = re.compile(r" *\+ *sb\b")
_DAMAGE = rf"\d*d\d+(?: *[+-] *(?:\d*d\d+|\d+)|{_PLUS_STRENGTH.pattern})*|\d+"

# A range: "100" or "30 m", but not the start of "24/48/250".
_METRES = r"\d{1,4}(?: ?(?:metres|meters|m))?(?![\w/])"

# A rate of fire: "S/3/10" or "S/-/-", or just "single".
_SLASH = " ?/ ?"
_SINGLE_SHOT = r"(?:s|1|-+)"
_BURST = r"(?:\d\d?(?!\d)|-+)"
_SINGLE_SHOT_ONLY = r"(?:single|s)(?![\w/])"
_RATE_OF_FIRE = f"{_SINGLE_SHOT}{_SLASH}{_BURST}{_SLASH}{_BURST}|{_SINGLE_SHOT_ONLY}"

# A reload: "half", "1/2", "full", "2 full actions" or "2".
_HALF_ACTION = r"half|1[⁄/]2"
_FULL_ACTIONS = r"(?:\d ?)?full|\d(?!\d)"
_RELOAD = f"(?:{_HALF_ACTION}|{_FULL_ACTIONS})(?: actions?)?"

# A Weapon Training group, with a space or a hyphen between its words.
_GROUP = rf"(?:{'|'.join(GROUPS).replace('-', '[ -]')}|sp)(?![a-z])"


def _read_damage(text: str) -> tuple[Value, str]:
    remark = "the Strength bonus is added to each blow" if leaves_out_strength(text) else ""
    return str(formula(_PLUS_STRENGTH.sub("", text))), remark


def leaves_out_strength(typed_damage: str) -> bool:
    return bool(_PLUS_STRENGTH.search(typed_damage))


def _read_group(text: str) -> tuple[Value, str]:
    return "solid-projectile" if text == "sp" else slug(text), ""


def _read_rate(text: str) -> tuple[Value, str]:
    """Read a rate of fire into its three parts, with a dash for each mode that is missing."""
    parts = re.split(_SLASH, text)
    single, semi, full = [*parts, "-", "-"][:3]
    single = "-" if single.startswith("-") else "S"
    return f"{single}/{_burst_size(semi)}/{_burst_size(full)}", ""


def _burst_size(text: str) -> str:
    return str(int(text)) if text.isdigit() else "-"


def _read_reload(text: str) -> tuple[Value, str]:
    if text.startswith(("half", "1⁄2", "1/2")):
        return "half", ""
    actions = int(_digits(text) or 1)
    return "full" if actions < 2 else f"{actions} full", ""


def _read_metres(text: str) -> tuple[Value, str]:
    return int(_digits(text)), ""


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


WEAPON = Profile(
    word("class", "class", "melee", "ranged", *KINDS),
    word("kind", "kind", *KINDS),
    Stat("damage", "damage", "dice", aliases=("dmg", "dam"), pattern=_DAMAGE, read=_read_damage),
    word(
        "type",
        "type",
        *TYPES,
        also={"e": "energy", "x": "explosive", "i": "impact", "r": "rending"},
    ),
    Stat("pen", "Pen", aliases=("penetration",), high=99),
    Stat(
        "range",
        "range",
        aliases=("rng",),
        high=9_999,
        bare=True,
        read=_read_metres,
        pattern=_METRES,
        phrase="range {} m",
    ),
    Stat(
        "rof",
        "RoF",
        "text",
        aliases=("rate of fire", "rate"),
        bare=True,
        read=_read_rate,
        pattern=_RATE_OF_FIRE,
    ),
    CLIP,
    AMMO,
    Stat(
        "reload",
        "reload",
        "text",
        aliases=("rld",),
        read=_read_reload,
        pattern=_RELOAD,
    ),
    Stat(
        "group",
        "group",
        "text",
        aliases=("weapon group", "training group"),
        read=_read_group,
        pattern=_GROUP,
        hint=f"It is one of {listed(GROUPS, 'or')}",
    ),
    Stat("usual-clip", "clip before upgrades"),
    flag("grenade", "a grenade"),
    flag("powered", "powered"),
    flag("natural", "natural", "natural weapon"),
    flag("unarmed", "bare hands", "bare hands"),
    PRINTED,
    HAND,
)
# The numbers that gear turns, besides those in `profile.DIALS`.
DIALS = {
    "steadies": "taken off a net penalty to hit",
    "more-degrees": "added to the degrees of a hit",
    "range-divisor": "divides the weapon's range",
    "reload-halves": "half actions added to the reload",
    "quick-reload": "1 to halve the reload",
    "field": "the highest roll on which a force field stops an attack",
    "field-overload": "the highest roll that overloads it",
    "field-jumps": "1 if it throws its wearer clear",
    "untouched": "1 if a hit does nothing at all",
    "load-dice": "the d10s of damage that a launcher's load does",
    "bare-die": "the sides of one die that takes the place of the weapon's damage",
    "reroll-die": "the highest damage die that is rolled again",
    "strength": "times the Strength bonus that a blow adds",
    "energy": "1 to make the damage Energy",
    "explosive": "1 to make the damage Explosive",
    "fury-row": "added to Righteous Fury's d5",
    "armour-times": "times the target's armour",
    "no-armour": "1 if the target's armour does not count",
    "pulled": "1 to deal no wounds, and only learn whether it would hurt",
    "channels": "1 if a wound lets the attacker channel their will",
}
MARKS = {
    "would_hurt": "1 if a pulled blow got past soak",
    "stopped": "on a hit, 1 if a force field has stopped it",
    "absorbed": "1 once a force field has reacted to the damage that it stopped",
}
# What its rules may ask about a hit, besides what every game's can.
FACTS = ("armour", "would-hurt")
# What a drug can change that no sheet holds.
LABELS = {"ag-bonus": "Agility bonus", "per-bonus": "Perception bonus"}
