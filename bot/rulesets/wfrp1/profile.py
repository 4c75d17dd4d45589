"""What the first edition's sheets and weapons can say, and what its attack reads and notes down."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.interface import (
    AMMO,
    CLIP,
    DEFEND,
    HAND,
    HUMAN,
    PRINTED,
    Profile,
    SheetLayout,
    Stat,
    Value,
    flag,
    signed,
    word,
)

# A weapon's three ranges in yards: "24/48/250", or "4/-/10" for one that has no long range.
_SHORT = r"\d{1,3}"
_LONG = r"(?:\d{1,3}|-)"
_EXTREME = r"\d{1,4}(?!\d)"
_RANGES = f"{_SHORT} ?/ ?{_LONG} ?/ ?{_EXTREME}"
_HELMETS = ("helm", "closed-helm", "pot-helmet")


def _read_ranges(text: str) -> tuple[Value, str]:
    return re.sub(r"[^\d/-]", "", text), ""


def _modifier(key: str, label: str, *aliases: str) -> Stat:
    """Return a stat that is added to something, and so is shown with its sign."""
    return Stat(key, label, aliases=aliases, low=-99, high=99, show=signed)


CHARACTER = Profile(
    Stat("m", "M", aliases=("movement", "move"), high=99),
    Stat("ws", "WS", aliases=("weapon skill",)),
    Stat("bs", "BS", aliases=("ballistic skill",)),
    Stat("s", "S", aliases=("strength", "str"), high=99),
    Stat("t", "T", aliases=("toughness",), high=99),
    Stat("w", "W", aliases=("wounds",)),
    Stat("i", "I", aliases=("initiative", "init")),
    Stat("a", "A", aliases=("attacks",), high=99),
    Stat("dex", "Dex", aliases=("dexterity",)),
    Stat("ld", "Ld", aliases=("leadership",)),
    Stat("int", "Int", aliases=("intelligence",)),
    Stat("cl", "Cl", aliases=("cool",)),
    Stat("wp", "WP", aliases=("will power",)),
    Stat("fel", "Fel", aliases=("fellowship",)),
    Stat("fate", "Fate", aliases=("fate points", "fp"), high=99),
    *HUMAN.armour_stats(),
    word(
        "helmet",
        "helmet",
        "no",
        "yes",
        "closed",
        also={"true": "yes", "open": "yes", "false": "no", "none": "no"},
    ),
    Stat("insanity", "Insanity", aliases=("insanity points", "ip"), high=99),
    *(flag(f"leather-{part}", f"leather on the {part}") for part in HUMAN),
    flag("dodge", "Dodge Blow", "dodge blow"),
    word("kind", "kind", "living", "non-living", "ethereal", "elemental"),
    flag("large", "large"),
    DEFEND,
)
_PRINTED_PROFILE = (
    *("M", "WS", "BS", "S", "T", "W", "I"),
    *("A", "Dex", "Ld", "Int", "Cl", "WP", "Fel"),
)
SHEET_LAYOUT = SheetLayout(
    columns={heading.lower(): heading for heading in _PRINTED_PROFILE},
    points=("fate",),
    skills=("dodge",),
    protection=("helmet", *(f"leather-{part}" for part in HUMAN)),
)
WEAPON = Profile(
    word("class", "class", "melee", "natural", "missile", "thrown", "parry", "gunpowder"),
    Stat("s", "S", aliases=("strength", "es", "effective strength"), high=99, signed_as="s-bonus"),
    replace(_modifier("s-bonus", "S bonus"), phrase="{} to Strength"),
    word("kind", "kind", "bow", "crossbow", "sling", "shield"),
    Stat(
        "range",
        "range",
        "text",
        pattern=_RANGES,
        read=_read_ranges,
        bare=True,
        hint="Give short, long and extreme in yards, such as 24/48/250",
    ),
    Stat("load", "load", aliases=("reload",), high=20, phrase="{} round{s} to reload"),
    Stat("shots", "shots a round", low=1, high=9, phrase="{} shot{s} a round"),
    CLIP,
    AMMO,
    _modifier("i", "I", "initiative"),
    replace(_modifier("hit", "to hit", "to hit"), phrase="{} to hit"),
    _modifier("bonus", "bonus to hit", "bonus to hit"),
    _modifier("damage", "damage", "dmg"),
    replace(
        _modifier("parrying", "parry modifier", "parry modifier", "to parry"), phrase="{} to parry"
    ),
    PRINTED,
    HAND,
)
# The numbers that actions, weapons and skills can turn, in tables/wfrp1/rules.json.
DIALS = {
    "score": "the WS or BS that is used",
    "parry": "added to a parry",
    "can-parry": "0 if it cannot be parried",
    "can-dodge": "0 if it cannot be dodged",
    "armour": "added to armour",
    "metal": "times the metal armour",
    "leather": "what leather stops",
    "parry-score": "the WS that a parry uses",
    "short-range": "the yards at which short range ends",
    "long-range": "the yards at which long range ends",
    "extreme-range": "the yards at which extreme range ends",
    "stray": "1 if a hit strikes one of those named, at random",
    "base": "the base of a Risk or Listen test",
    "stuns": "1 to stun in place of wounding",
    "swing": "how far the location roll may move",
}
# All of these are kept on a hit.
MARKS = {
    "first": "the face of the roll to hit",
    "chance": "the number that the roll to hit was made against",
    "weak": "1 if a misfire halved the shot's Strength",
    "parry": "the damage that a parry stopped",
    "parry_put_off": "1 if the odds have yet to roll a parry's d6",
    "added": "the damage that was added by hand",
    "extra": "1 if a 6 has earned extra damage",
}


def with_helmet_worn(
    given: dict[str, Value | None], before: Mapping[str, Value]
) -> dict[str, Value | None]:
    """Take a typed `helmet` as that piece of armour, unless the armour is given in figures."""
    if "helmet" not in given:
        return given
    stats = {**before, **given}
    if given["helmet"] in (None, "no"):
        return {piece: False for piece in _HELMETS if stats.get(piece)} | given
    if any(piece in given for piece in _HELMETS) or stats.get("pot-helmet"):
        return given
    # A figure for the head is a total, unless pieces of armour gave it.
    has_pieces = any(before.get(piece) for piece in (*_HELMETS, "mail-coif", "shield"))
    figures = given if has_pieces else stats
    if "armour" in figures or "armour-head" in figures:
        return given
    is_closed = given["helmet"] == "closed"
    worn, other = ("closed-helm", "helm") if is_closed else ("helm", "closed-helm")
    return given | {worn: True} | ({other: False} if stats.get(other) else {})
