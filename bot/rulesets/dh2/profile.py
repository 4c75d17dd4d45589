"""What Dark Heresy's sheets and weapons can say, and what its attack reads and notes down."""

from bot.interface import (
    DEFEND,
    HUMAN,
    NO,
    YES,
    Profile,
    SheetLayout,
    Stat,
    Value,
    flag,
    signed,
)
from bot.rulesets.dh2.characteristics import SKILL_NAMES, SPECIALIST_SKILLS

# A skill's rank: "trained", "no" or "+20".
_RANK_IN_WORDS = r"(?:yes|no|true|false|untrained|trained|known)(?![a-z])"
_RANK_AS_BONUS = r"\+? ?[0-3]0?(?!\d)"
_RANK = f"{_RANK_IN_WORDS}|{_RANK_AS_BONUS}"


def _read_rank(text: str) -> tuple[Value, str]:
    """Read a rank as False for untrained, True for trained, or the bonus of a higher one."""
    if text[0].isalpha() or text in (*YES, *NO):
        return text not in (*NO, "untrained"), ""
    bonus = int(text.replace(" ", ""))
    if bonus % 10:
        raise ValueError("give yes, no, +10, +20 or +30")
    return bonus or True, ""


CHARACTER = Profile(
    Stat("ws", "WS", aliases=("weapon skill",)),
    Stat("bs", "BS", aliases=("ballistic skill",)),
    Stat("s", "Strength", aliases=("strength", "str", "st")),
    Stat("t", "Toughness", aliases=("toughness",)),
    Stat("ag", "Agility", aliases=("agility", "agi")),
    Stat("int", "Intelligence", aliases=("intelligence",)),
    Stat("per", "Perception", aliases=("perception",)),
    Stat("wp", "Willpower", aliases=("will power",)),
    Stat("fel", "Fellowship", aliases=("fellowship",)),
    Stat("ifl", "Influence", aliases=("influence", "inf")),
    Stat("m", "Movement", aliases=("movement", "move"), high=99),
    Stat("wounds", "Wounds", aliases=("w",)),
    Stat("fate", "Fate", aliases=("fate points", "fp", "fate threshold"), high=99),
    *HUMAN.armour_stats(),
    Stat("max-agility", "max Agility", aliases=("max ag", "top agility")),
    flag("helmet", "helmet"),
    Stat(
        "ammo",
        "ammunition",
        "flag",
        aliases=("ammunition",),
        hint="Rounds are counted on a weapon: /weapon set stats:clip 30",
    ),
    flag("grenades", "grenades", "grenade"),
    Stat("insanity", "Insanity", aliases=("insanity points",)),
    Stat("corruption", "Corruption", aliases=("corruption points",)),
    *(
        Stat(
            key,
            name,
            "rank",
            pattern=_RANK,
            read=_read_rank,
            show=signed,
            specialised=key in SPECIALIST_SKILLS,
        )
        for key, name in SKILL_NAMES.items()
    ),
    DEFEND,
)
_PRINTED_PROFILE = ("WS", "BS", "S", "T", "Ag", "Int", "Per", "WP", "Fel", "Ifl")
SHEET_LAYOUT = SheetLayout(
    columns={heading.lower(): heading for heading in _PRINTED_PROFILE},
    protection=("max-agility", "helmet"),
)
# The numbers that actions, qualities and talents can turn, in tables/dh2/rules.json.
DIALS = {
    "hits": "hits that a success scores",
    "range": "the weapon's range",
    "reload": "times the reload",
    "called": "1 to pick the location",
    "no-roll": "1 to hit without a roll",
    "rerolls": "misses rolled again each round",
    "jam": "the least roll that jams",
    "overheat": "the least roll that overheats",
    "misses-jam": "1 if any miss jams",
    "jam-die": "the damage die that jams",
    "scatter-dice": "d10s that a miss lands away",
    "reactions": "evasions in a round",
    "can-evade": "0 if it cannot be evaded",
    "can-parry": "0 if it cannot be parried",
    "dodge": "added to a dodge",
    "parry": "added to a parry",
    "evaded": "hits avoided by each degree",
    "dice": "more damage dice",
    "calm-dice": "more d10s, which cause no Fury",
    "dropped-dice": "more damage dice, with as many of the lowest dropped",
    "least-die": "the least that a damage die counts",
    "most-die": "the most that a damage die counts",
    "fury": "the least natural roll that is Righteous Fury",
    "fury-kills": "1 if Righteous Fury kills",
    "pen": "Penetration",
    "felling": "taken off Unnatural Toughness",
    "toughness": "added to the Toughness bonus",
    "armour": "added to armour",
    "cover": "armour from cover",
    "corrodes": "1 to eat d10 armour",
    "stuns": "1 to stun in place of damage",
    "test-degrees": "added to the degrees of a test that passes",
    "test-rerolls": "1 to roll a failed test again",
    "test-forgiven": "taken off the degrees of a test that fails; with none left, it passes",
    "test-nerves": "taken off a test in a fight, and at other times unless Willpower passes first",
    "rest-hours": "hours of rest that count as one against Fatigue",
    "least-fatigue": "the Fatigue that no rest takes off",
    "fate-fails": "the least d10 that wastes a spent Fate point",
    "grit": "taken off critical damage, to 1 at least",
    "shrugs": "1 to ignore criticals that cannot kill",
}
MARKS = {
    "fury": "on a hit, the natural roll that brings Righteous Fury; on an attack, 1 once it has struck",
    "replaced": "1 once the degrees of success have replaced a damage die",
    "cover_lost": "the points of cover that this attack has shot away",
    "secondary": "1 against every target but the first",
}
