"""What d20 Modern's sheets and weapons can say, and the numbers that its attack reads."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bot.interface import (
    AMMO,
    CLIP,
    HAND,
    PRINTED,
    Profile,
    SheetLayout,
    Stat,
    Value,
    capital,
    flag,
    signed,
    slug,
    word,
)
from bot.rulesets.d20 import sizes, weapons

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
# Each saving throw, and the ability behind it.
SAVES = {"fort": "con", "ref": "dex", "will": "wis"}
_SKILLS_BY_ABILITY = {
    "str": "Climb, Jump, Swim",
    "con": "Concentration",
    "dex": "Balance, Drive, Escape Artist, Hide, Move Silently, Pilot, Ride, "
    "Sleight of Hand, Tumble",
    "int": "Computer Use, Craft, Decipher Script, Demolitions, Disable Device, Forgery, "
    "Investigate, Knowledge, Navigate, Repair, Research, Search",
    "wis": "Gamble, Listen, Profession, Sense Motive, Spot, Survival, Treat Injury",
    "cha": "Bluff, Diplomacy, Disguise, Gather Information, Handle Animal, Intimidate, Perform",
}


def _abilities_by_skill_name() -> dict[str, str]:
    abilities = {}
    for ability, names in _SKILLS_BY_ABILITY.items():
        for name in names.split(", "):
            abilities[name] = ability
    return abilities


_ABILITIES_BY_SKILL_NAME = _abilities_by_skill_name()
# Each skill's key, and the ability behind it.
SKILLS = {slug(name): ability for name, ability in _ABILITIES_BY_SKILL_NAME.items()}
ABILITY_BEHIND = SAVES | SKILLS | {"init": "dex", "grapple": "str"}
# These cannot be tried, or only for the simplest tasks, without ranks in them.
TRAINED_ONLY = (
    *("decipher-script", "demolitions", "disable-device", "handle-animal", "investigate"),
    *("knowledge", "pilot", "repair", "sleight-of-hand", "tumble"),
    *("craft:chemical", "craft:electronic", "craft:mechanical", "craft:pharmaceutical"),
)
_SPECIALISED = ("Craft", "Knowledge", "Perform")
# The groups of weapons that the proficiency feats cover. One that is `free` needs no feat.
_PROFICIENCIES = (
    *("free", "simple", "archaic", "exotic", "personal"),
    *("heavy machine guns", "grenade launchers", "rocket launchers", "cannons"),
)

AVERAGE_SCORE = 10
# For example "19", "19-20" or "19+".
_THREAT_RANGE = r"\d\d?(?: ?- ?20|\+)?(?!\d)"
# For example "30" or "30 ft", but not the start of "30/60".
_FEET = r"\d{1,4}(?: ?(?:feet|ft))?(?![\w/])"
# For example "S, A", "semiautomatic" or "A".
_BOTH_RATES = "s ?[,/] ?a"
_RATE_IN_WORDS = "single|semi-?automatic|semi|automatic|auto"
_RATE_OF_FIRE = rf"(?:{_BOTH_RATES}|{_RATE_IN_WORDS}|s|a|1)(?![\w])"
_NUMBER = Stat("number", "number").value_pattern.pattern
# For example "16" or "16 (+3)".
_ABILITY = rf"\d\d? ?\( ?[+-]? ?\d\d? ?\)|{_NUMBER}"
# For example "+6/+1". Only a step of 5 is taken, since "+6/+8" may be BAB and grapple.
_FIRST_TWO_ATTACKS = "|".join(rf"\+?{first} ?/ ?\+?{first - 5}" for first in range(6, 41))
_BASE_ATTACK = rf"(?:{_FIRST_TWO_ATTACKS})(?: ?/ ?\+?\d\d?){{0,2}}(?!\d)|{_NUMBER}"
# For example "15/+1", "10/slashing" or "2/-".
_REDUCTION = r"\d\d?(?!\d)(?: ?/ ?(?:\+\d|-+|[a-z]{1,16}))?"
_WEAPON_NAME = r"[^\W\d][\w' -]{0,39}"

# Each reader returns the value to store, and a remark on how it was understood.


def _read_ability(label: str, text: str) -> tuple[Value, str]:
    """Read an ability as its modifier. A number with no sign is a score, and is converted."""
    figure, _, in_brackets = re.sub("[ %)]", "", text).partition("(")
    number = int(figure)
    if text[0] in "+-" or number == 0:
        return number, f"{label} {signed(number)} is a modifier"
    modifier = (number - AVERAGE_SCORE) // 2
    if in_brackets and int(in_brackets) != modifier:
        raise ValueError(
            f"a score of {number} gives {signed(modifier)}, not {in_brackets}. Give only one of them"
        )
    return modifier, f"{label} {number} is a score, so its modifier is {signed(modifier)}"


def _read_base_attack(text: str) -> tuple[Value, str]:
    """The later attacks of `+6/+1` follow from the first."""
    first, _, _ = re.sub("[ %]", "", text).partition("/")
    return int(first), ""


def _read_as_written(text: str) -> tuple[Value, str]:
    return text.strip(), ""


def _read_threat(text: str) -> tuple[Value, str]:
    lowest_face = re.split(r"\D", text)[0]
    return int(lowest_face), ""


def _read_feet(text: str) -> tuple[Value, str]:
    return int(re.sub(r"\D", "", text)), ""


def _read_words(text: str) -> tuple[Value, str]:
    return slug(text), ""


def _read_rate(text: str) -> tuple[Value, str]:
    if text in ("single", "1"):
        return "single", ""
    if re.search("[,/]", text):
        return "S/A", ""
    return text[0].upper(), ""


def _bonus(key: str, label: str, *aliases: str) -> Stat:
    return Stat(key, label, aliases=aliases, low=-99, high=99, show=signed)


def _ability(key: str, name: str) -> Stat:
    label = capital(key)
    read = partial(_read_ability, label)
    return Stat(
        key, label, aliases=(name,), low=-99, high=99, pattern=_ABILITY, read=read, show=signed
    )


def _skill(name: str) -> Stat:
    aliases = ["conc"] if name == "Concentration" else []
    return replace(_bonus(slug(name), name, *aliases), specialised=name in _SPECIALISED)


def _one_of(key: str, label: str, words: Iterable[str], *aliases: str) -> Stat:
    """Return a stat that is one of these words. They are too common to be read without its name."""
    pattern = "|".join(word.replace(" ", "[ -]") for word in words)
    return Stat(key, label, "text", aliases, pattern=rf"(?:{pattern})\b", read=_read_words)


def _distance(key: str, label: str, *aliases: str) -> Stat:
    return Stat(
        key, label, aliases=aliases, read=_read_feet, pattern=_FEET, phrase=f"{label} {{}} ft"
    )


CHARACTER = Profile(
    Stat("hp", "HP", aliases=("hit points",), high=9_999),
    Stat("defense", "Defense", aliases=("defence", "def", "ac")),
    Stat("touch", "touch Defense", aliases=("touch defense",)),
    Stat("flat-footed", "flat-footed Defense", aliases=("flat-footed defense",)),
    Stat("equipment", "equipment bonus", aliases=("equipment bonus",), high=99),
    Stat("nonproficient-bonus", "bonus without the feat", high=99),
    Stat("max-dex", "max Dex", aliases=("maximum dex", "max dex bonus"), high=99),
    _bonus("armor-penalty", "armour penalty", "armour penalty"),
    _one_of("armor-type", "armour type", ("light", "medium", "heavy"), "armour type"),
    _distance("armor-speed", "speed in armour", "armour speed"),
    _distance("speed", "speed", "spd"),
    _bonus("class-bonus", "class bonus to Defense", "class defense"),
    _bonus("attack", "attack", "attack bonus", "atk"),
    _bonus("grapple", "grapple", "grap", "grp"),
    replace(
        _bonus("bab", "BAB", "base attack", "base attack bonus"),
        pattern=_BASE_ATTACK,
        read=_read_base_attack,
    ),
    *(_ability(key, name) for key, name in ABILITIES.items()),
    _bonus("fort", "Fortitude", "fortitude"),
    _bonus("ref", "Reflex", "reflex"),
    _bonus("will", "Will"),
    _bonus("init", "initiative", "initiative"),
    Stat(
        "mas",
        "massive damage threshold",
        aliases=("massive damage threshold", "massive damage", "mdt"),
    ),
    Stat(
        "damage-reduction",
        "damage reduction",
        "text",
        ("dr",),
        pattern=_REDUCTION,
        read=_read_as_written,
    ),
    Stat("level", "level", aliases=("lvl", "hit dice"), low=1, high=99),
    Stat("action-points", "action points", aliases=("ap",)),
    word("size", "size", *sizes.MODIFIERS, also={"medium-size": "medium"}),
    flag("kit", "medical kit", "medical kit", "first aid kit", "surgery kit"),
    *(_skill(name) for name in _ABILITIES_BY_SKILL_NAME),
)
SHEET_LAYOUT = SheetLayout(
    columns={key: capital(key) for key in (*ABILITIES, *SAVES, "init")}
    | {"bab": "BAB", "defense": "Def"},
    skills=tuple(SKILLS),
    protection=(
        *("touch", "flat-footed", "equipment", "nonproficient-bonus", "max-dex"),
        *("armor-penalty", "armor-type", "armor-speed", "damage-reduction"),
    ),
)
WEAPON = Profile(
    word(
        "class",
        "class",
        *weapons.CLASSES,
        also={"crossbow": "bow", "pistol": "firearm", "rifle": "firearm", "natural": "unarmed"},
    ),
    word(
        "category",
        "category",
        *weapons.CATEGORIES,
        also={"small": "medium", "small-moving": "medium-moving", "throwing": "thrown"},
    ),
    Stat("damage", "damage", "dice", ("dmg",), phrase="{} damage"),
    Stat(
        "threat",
        "threat range",
        aliases=("threat range", "crit", "critical"),
        low=2,
        high=20,
        pattern=_THREAT_RANGE,
        read=_read_threat,
        phrase="threatens on {}+",
    ),
    Stat("hp", "HP", aliases=("hit points",), low=1),
    _bonus("attack", "attack bonus", "attack bonus", "to hit"),
    _bonus("total", "total attack", "total attack"),
    Stat("attacks", "attacks", low=1, high=9),
    Stat("strikes", "strikes", low=1, high=12),
    Stat("followed-by", "followed by", "text", pattern=_WEAPON_NAME, read=_read_as_written),
    PRINTED,
    Stat(
        "range",
        "range increment",
        aliases=("range increment", "increment"),
        low=1,
        high=9_999,
        read=_read_feet,
        pattern=_FEET,
        phrase="range increment {} ft",
    ),
    Stat(
        "rof",
        "rate",
        "text",
        ("rate", "rate of fire"),
        read=_read_rate,
        pattern=_RATE_OF_FIRE,
    ),
    CLIP,
    AMMO,
    word(
        "feed",
        "feed",
        "box",
        "cylinder",
        "internal",
        "belt",
        also={"cyl": "cylinder", "int": "internal", "linked": "belt"},
    ),
    _distance("burst", "burst radius", "burst radius"),
    _distance("min-range", "minimum range", "minimum range"),
    _distance("max-range", "maximum range", "maximum range"),
    Stat("reflex", "Reflex DC", aliases=("reflex dc", "dc"), high=99),
    _one_of("size", "size", sizes.MODIFIERS),
    _one_of("proficiency", "proficiency", _PROFICIENCIES),
    flag("light", "light"),
    flag("ranged-only", "ranged only"),
    flag("adds-strength", "adds Strength"),
    flag("speed-loader", "speed loader"),
    flag("longarm", "a longarm"),
    flag("burst-setting", "burst setting"),
    HAND,
)
DIALS = {
    "defense": "added to the target's Defense",
    "dodge": "added to the target's Defense, unless they have lost their Dex bonus",
    "no-dex": "1 if the target loses their Dex and dodge bonuses",
    "touch": "1 if the target's armour does not count",
    "cover": "the Defense that cover gives; only the best that is added counts",
    "cover-reflex": "the Reflex bonus that cover gives; only the best that is added counts",
    "past-cover": "1 if cover does not count",
    "concealment": "the percentage of hits that miss; only the best that is added counts",
    "second-look": "1 if a miss from concealment is rolled again",
    "no-roll": "1 if an attack on an area takes no roll",
    "threat": "the lowest roll that threatens, if it is below the weapon's",
    "multiplier": "how many times a critical hit's damage is rolled",
    "sure-critical": "1 if any hit is a critical hit",
    "no-critical": "1 if no hit is a critical hit",
    "round-die": "the sides of a die that is added to one hit in a round",
    "cleave": "how many extra attacks a round come from dropping foes",
    "disarm": "added to either side's roll in a disarm",
    "destroyed": "1 if the target is destroyed at 0 hit points",
    "initiative": "added to an initiative roll",
    "dc": "a check's named difficulty",
    "face": "what a check's die counts as, with no roll",
    "impossible": "1 if the check cannot be made",
    "square": "1 if it is aimed at a square, whose Defense is 10",
    "reach": "the range increment, in hundredths",
    "miss-chance": "the percentage of hits that miss",
    "dice": "more damage dice, which a critical does not double, or fewer",
    "die": "the die of an unarmed blow",
    "nonlethal": "1 if it costs no hit points",
    "reflex": "added to a Reflex save",
    "save-negates": "1 if a Reflex save avoids all of the damage",
    "coup": "1 for a sure critical, and a Fortitude save or death",
    "threshold": "added to the massive damage threshold",
}
MARKS = {
    "increments": "how many whole range increments lie between the attacker and the target",
    "close": "1 if the target is within 30 feet",
    "near": "1 if the target is within one range increment",
    "far": "1 if the target is beyond three range increments",
    "off_hand": "1 if the blow is struck with the second of two weapons",
    "light_off_hand": "1 if the second of two weapons is light",
    "mixed": "1 if one of two weapons is ranged and the other is not",
    "incidental": "1 if the attack is part of a grapple, a trip or the like",
    "barely": "1 if the roll was exactly the target's Defense",
    "cleaving": "1 if it is the extra attack of Cleave",
    "saved": "on a hit: 1 if a Reflex save or cover halves its damage",
    "plain": "on a hit with no target: its damage if it turns out not to be a critical hit",
}
# What a rules file can ask about an attack, and then about a check.
FACTS = (
    *("increments", "close", "thrown", "light-off-hand", "mixed", "incidental", "barely"),
    *("finesse", "focus"),
    *("roll", "ability", "listed"),
)
