"""The words that stat blocks are labelled with, in any game."""

import re
from functools import cache

from bot.blocks.entry import Section
from bot.engine.sheets.profile import squeezed
from bot.registry import GAMES

_SECTIONS: dict[Section, str] = {
    "features": "skills|talents|traits|feats|special rules|special abilities|special qualities"
    "|skills and talents|skills & talents|talents and traits|talents & traits|mutations",
    "armour": "armou?r|armou?r points|armou?r worn",
    "weapons": "weapons?|melee|ranged|melee weapons?|ranged weapons?|missile weapons?|armament"
    "|weapons and armou?r|weapons & armou?r|atk|full atk|full attack",
    "gear": "gear|trappings|possessions|equipment",
    "other": "threat(?: rating| level)?|advancement|notes?|description|tactics|spells|career|race"
    "|species|occupation|alignment|allegiances?|psychic powers|languages|background|role|actions",
}
_ANY = "|".join(_SECTIONS.values())
# `Skills:` anywhere in a line, or the word as a line of its own.
SECTION = re.compile(rf"(?i)(?<![\w-])(?<!natural )({_ANY})(?: ?\([^()]{{1,40}}\))? ?:|^({_ANY})$")
# The scores that make a profile, which no list of skills or weapons holds in numbers.
CORE = {
    "wfrp1": ("ws", "bs", "s", "t", "w", "i", "a", "dex", "ld", "int", "cl", "wp", "fel", "m"),
    "dh2": ("ws", "bs", "s", "t", "ag", "int", "per", "wp", "fel", "ifl", "wounds", "m"),
    "wfrp3": ("s", "t", "ag", "int", "wp", "fel", "wounds", "stance", "soak"),
    "d20": ("hp", "defense", "bab", "mas", "str", "dex", "con", "int", "wis", "cha", "init"),
}
# Columns of other editions, which must not break a header row.
_FOREIGN = ("sb", "tb", "mag", "ip", "fp", "a/c/e", "ace", "cr", "il")
_TITLES = re.compile(
    r"(?i)\b(?:(?:basic|main|secondary|current|starting|starter) )?"
    r"(?:profiles?|stats|statistics|stat ?block|characteristics|attributes)\b"
    r"|\((?:troop|elite|master)\)"
)
NAME = re.compile(r"(?i)(?:(?:character|npc|creature|monster)[ _]?)?name|character|npc|creature")


def section_of(label: str) -> Section | None:
    found = (name for name, words in _SECTIONS.items() if re.fullmatch(words, label, re.IGNORECASE))
    return next(found, None)


@cache
def _scores() -> dict[str, str]:
    names = {name: name for name in _FOREIGN}
    for system, keys in reversed(CORE.items()):
        known = GAMES[system].character.names.items() if system in GAMES else ()
        names |= {squeezed(name): stat.key for name, stat in known if stat.key in keys}
    return names


def score(label: str) -> str | None:
    """One key for all the spellings of a core score."""
    return _scores().get(squeezed(label.strip(" .:"))) if len(label) < 30 else None


def name_in(line: str) -> str | None:
    """`Tax Collector - Anna Roth Profile` names Anna Roth."""
    name = " ".join(_TITLES.sub(" ", line.lstrip("# ")).split()).strip(" :|,;-")
    name = name.rpartition(" - ")[2]
    plausible = name[:1].isalpha() or name[:1] in "\"'“‘"
    unfit = re.search(r"[:;|]", name) or name.count("(") != name.count(")") or section_of(name)
    return name if name and plausible and not unfit and len(name.split()) < 9 else None
