"""What follows from a weapon's name and stats: its class, its rates of fire and its reload."""

import math
import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from bot.interface import (
    BLADES,
    CLIP,
    NATURAL,
    TWO_HANDED,
    Exchange,
    Ruleset,
    Value,
    Weapon,
    counted,
    fold,
)

# The kinds of ranged weapon. The books print these as a weapon's class.
KINDS = ("pistol", "basic", "heavy", "thrown")
# The three parts of a rate of fire such as S/3/10.
FIRE_MODES = ("single", "semi", "full")
_BURST_ACTIONS = {"semi": "semi-auto", "full": "full-auto"}
# Each Weapon Training group, and the names that suggest it. The first match counts.
_GROUP_NAMES = {
    "exotic": r"\b(grav|needle|web)",
    "launcher": r"launcher",
    "plasma": r"plasma",
    "melta": r"melta|inferno pistol",
    "flame": r"flamer",
    "bolt": r"\bbolt(er|gun| pistol)",
    "las": r"\b(long)?las(?![ht])|hot.?shot|hell(gun|pistol)",
    "chain": r"\bchain ?(sword|axe|blade|knife)|eviscerator",
    "power": r"\bpower|omnissian",
    "shock": r"\bshock|\belectro",
    "solid-projectile": r"\bauto ?(gun|pistol|cannon)|\bstub|shotgun|revolver|hand cannon|(sniper|hunting) rifle",
    "none": r"grenade|improvised",
    "low-tech": rf"bow\b|bolas|shield|great weapon|{BLADES}",
}
# The last is for what needs no training, such as a grenade or a claw.
GROUPS = (*sorted(_GROUP_NAMES.keys() - {"none"}), "none")
# The qualities that give a weapon's group away, whatever it is called.
_GROUP_QUALITIES = {"power-field": "power", "melta": "melta", "maximal": "plasma", "las": "las"}
# An earlier release stored these weapons without their special qualities.
_QUALITIES_BY_NAME = {"double-strength": r"power[ -]?fist\b", "heavy-recoil": r"hand[ -]?cannon\b"}

_GUN_WORDS = r"pistol|gun\b|rifle|bolter|revolver|flamer|cannon|launcher|carbine|bow\b|shoota|slugga|\bsling\b"
# How a gun works, as in "stub automatic", "meltagun" or "long-las".
_GUN_FAMILIES = r"\b(las|stub|melta|plasma)|las\b"
STATS_BY_NAME: dict[str, dict[str, Value]] = {
    "grenades?$": {"class": "ranged", "grenade": True},
    r"^power ?fist": {"class": "melee", "powered": True, "double-strength": True},
    r"^(chain|power )": {"class": "melee", "powered": True},
    f"{_GUN_WORDS}|{_GUN_FAMILIES}": {"class": "ranged"},
    TWO_HANDED: {"class": "melee", "hand": "both"},
    NATURAL: {"class": "melee", "natural": True},
    BLADES: {"class": "melee"},
    "shield$": {"class": "melee"},
}
_RANGED_STATS = {"kind", "rof", "clip", "range", "grenade"}


def completed(stats: dict[str, Value]) -> dict[str, Value]:
    """Fill in a new weapon's class and the hands that it needs, where its other stats tell."""
    if stats.get("class") in KINDS:
        stats["kind"] = stats["class"]
        stats["class"] = "ranged"
    if stats.keys() & _RANGED_STATS and stats.get("grenade") is not False:
        stats.setdefault("class", "ranged")
    if stats.get("kind") in ("basic", "heavy"):
        stats.setdefault("hand", "both")
    return stats


def with_clip_refitted(
    figures: Mapping[str, int],
    before: Mapping[str, Value],
    after: dict[str, Value],
    typed: Collection[str],
) -> dict[str, Value]:
    """Return a weapon's stats with the clip that its upgrades give it. A typed clip is the total."""
    usual_clip = before.get("usual-clip", before.get("clip"))
    percentages = _clip_percentages(figures, after)
    is_unchanged = percentages == _clip_percentages(figures, before)
    if "clip" in typed:
        return {key: value for key, value in after.items() if key != "usual-clip"}
    if is_unchanged or not isinstance(usual_clip, int):
        return after

    if "usual-clip" not in before:
        # This clip already has in it whatever upgrades were there when it was typed.
        for percentage in filter(None, _clip_percentages(figures, before)):
            usual_clip = usual_clip * 100 // percentage
    clip = usual_clip
    for percentage in percentages:
        clip = math.ceil(clip * percentage / 100)
    refitted = after | {"clip": min(max(clip, 1), CLIP.high), "usual-clip": usual_clip}
    if not percentages:
        del refitted["usual-clip"]
    return refitted


def _clip_percentages(figures: Mapping[str, int], stats: Mapping[str, Value]) -> list[int]:
    names = (f"{key}-clip-percent" for key, value in stats.items() if value)
    return [figures[name] for name in names if name in figures]


def about(weapon: Weapon, name: str) -> Value | None:
    """Return what a rule means by `weapon.NAME`, or None if that is just one of its stats."""
    if name in FIRE_MODES:
        return rate_of_fire(weapon, name)
    if name == "las":
        return is_las(weapon)
    if name == "group":
        return group_of(weapon)
    if name == "unarmed":
        return weapon.stats.get("unarmed", Ruleset.is_bare_hands(weapon.name))
    return None


def with_rule_of_its_name(exchange: Exchange) -> Exchange:
    """Return the exchange with the weapon's special quality, if it was stored without that."""
    weapon = exchange.weapon
    quality = _quality_by_name(weapon.name)
    if quality is None or quality in weapon.stats:
        return exchange
    weapon = weapon.model_copy(update={"stats": weapon.stats | {quality: True}})
    return Exchange(exchange.ctx, exchange.scope.but(weapon=weapon), exchange.attack)


@lru_cache(maxsize=1_024)
def _quality_by_name(name: str) -> str | None:
    for quality, pattern in _QUALITIES_BY_NAME.items():
        if re.match(pattern, fold(name)):
            return quality
    return None


def group_of(weapon: Weapon) -> str:
    """Return its Weapon Training group, or nothing if neither its stats nor its name tell."""
    stats = weapon.stats
    if "group" in stats:
        return str(stats["group"])
    if stats.get("natural"):
        return "none"
    named_group = _group_by_name(weapon.name)
    if named_group == "launcher":
        return named_group
    if stats.get("grenade"):
        return "none"
    for quality, group in _GROUP_QUALITIES.items():
        if stats.get(quality):
            return group
    if named_group != "low-tech":
        return named_group
    if stats.get("shocking"):
        return "shock"
    # A gun may be named after a blade, but no bow holds more than one arrow.
    is_gun = (weapon.number("clip") or 0) > 1
    return "" if is_gun else named_group


@lru_cache(maxsize=1_024)
def _group_by_name(name: str) -> str:
    for group, pattern in _GROUP_NAMES.items():
        if re.search(pattern, fold(name)):
            return group
    return ""


def rate_of_fire(weapon: Weapon, mode: str) -> Value:
    """Return the shots in a burst of this mode, True for single shots, or False if it lacks the mode."""
    rates = str(weapon.stats.get("rof", "S/-/-")).split("/")
    rate = rates[FIRE_MODES.index(mode)]
    return int(rate) if rate.isdigit() else rate == "S"


def only_burst(weapon: Weapon) -> str | None:
    """Return the action for a weapon's burst, if it has no other way to fire."""
    modes = [mode for mode in FIRE_MODES if rate_of_fire(weapon, mode)]
    return _BURST_ACTIONS.get(modes[0]) if len(modes) == 1 else None


def is_hurled(weapon: Weapon) -> bool:
    """Say whether it hurts by the force of the throw, as a knife does and a grenade does not."""
    stats = weapon.stats
    if stats.get("class") == "melee":
        return True
    goes_off = stats.get("grenade") or stats.get("blast") or stats.get("type") == "explosive"
    return stats.get("kind") == "thrown" and not goes_off


def is_las(weapon: Weapon) -> bool:
    """Say whether it is a laser weapon, going by its name unless its stats say."""
    if "las" in weapon.stats:
        return bool(weapon.stats["las"])
    # A plasma gun or a blaster has those letters too.
    return "las" in fold(weapon.name).replace("plas", "").replace("blas", "")


def reload_time(exchange: Exchange) -> tuple[int, str]:
    """Return the whole turns that a reload takes, and the time in words if the weapon gives one."""
    printed = str(exchange.weapon.stats.get("reload", ""))
    half_actions = _half_actions(printed) * exchange.value("reload", 1)
    half_actions += exchange.value("reload-halves")
    if exchange.value("quick-reload"):
        half_actions //= 2
    turns, odd_half = divmod(max(1, half_actions), 2)
    if not printed:
        return turns, ""

    parts = []
    if turns:
        parts.append(counted(turns, "full action"))
    if odd_half:
        parts.append("a half action")
    reasons = "".join(map(exchange.why, ("reload", "reload-halves", "quick-reload")))
    return turns, " and ".join(parts) + reasons


def _half_actions(reload: str) -> int:
    """Count the half actions in "half", "full" or "2 full"."""
    if reload == "half":
        return 1
    full_actions = int(reload[0]) if reload[:1].isdigit() else 1
    return 2 * full_actions
