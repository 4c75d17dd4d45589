"""How the Foundry VTT systems for Dark Heresy and its sister games store a character.

They keep much the same things under different names, so each value is looked for under several.
"""

import re
from collections.abc import Iterable, Iterator

from bot.interface import slug
from bot.interface.stat_blocks import Actor, ActorReader, Fields, Item, actors
from bot.rulesets.dh2.weapons import GROUPS

LOCATIONS = ("head", "body", "left arm", "right arm", "left leg", "right leg")
_SKILL_STEP = 10
_CHARACTERISTIC_STEP = 5
# Short names that a book would not use.
_CHARACTERISTICS = {"str": "s", "tg": "t", "tou": "t", "agi": "ag", "wil": "wp", "fs": "fel"}
# Where one system or another keeps the actor's wounds, fate and the like.
_GROUPS_OF_COUNTS = ("", "status.", "resources.", "injury.")
_COUNTS = ("wounds", "fate", "insanity", "corruption", "influence")
# These follow from other figures, or say how the actor is faring at the moment.
_NOT_WANTED = ("initiative", "fatigue.max", "movement", "backpack", "advancement")
_AVERAGE_SIZE = 4
_RANKS_OF_FOES = ("troop", "elite", "master")
# Among an actor's many items, those that bear on a roll, and those whose make matters.
_KIT = re.compile(
    r"(?i)field|medi.?kit|respirator|ch?ameleoline|recoil|subskin|cranial|bionic|synthmuscle"
    r"|autosanguine|auspex|combi.?tool|photo.?(visor|contact)|preysense goggles"
)
_GRADED_KIT = re.compile(r"(?i)field\b(?! suture)|synthmuscle|bionic arm")
_RANKS = {"known": 0, "knows": 0, "trained": 10, "experienced": 20, "expert": 20, "veteran": 30}
# The boxes that one system ticks beside a skill, and the bonus that each stands for.
_TICKS = {"trained": 0, "mastered": 10, "expert": 20}
# `Unnatural Strength`, `Unnatural Characteristic (Strength)`
_UNNATURAL = re.compile(r"(?i)unnatural (?:characteristic \()?(?P<characteristic>[a-z ]+)\)?")
_HAS_ARMOUR_RULE = re.compile(r"(?i)machine|natural armou?r")
_NAMES_STRENGTH = re.compile(r"(?i)sb|str")


class DarkHeresyFoundry(ActorReader):
    def recognises(self, actor: Actor) -> bool:
        characteristics = actor.fields["characteristics"]
        has_bases = any(score["base"].value is not None for score in characteristics.children)
        return has_bases or characteristics.first("per", "perception").is_object

    def recognises_weapon(self, weapon: Item) -> bool:
        # The systems share no field, so any weapon without another game's is taken.
        return not weapon.fields.first("damageRating", "purchaseDC")

    def scores(self, actor: Actor) -> Iterator[str]:
        step = _advance_size(actor)
        for characteristic in actor.fields["characteristics"].children:
            yield _characteristic(characteristic, step)
        for name in _COUNTS:
            paths = [f"{group}{name}{end}" for group in _GROUPS_OF_COUNTS for end in ("", "Points")]
            if count := actor.fields.pool(*paths):
                yield f"{name} {count}"
        yield from _armour(actor)
        actor.fields.ignore(*_NOT_WANTED)

    def features(self, actor: Actor) -> Iterator[str]:
        yield from _built_in_skills(actor)
        yield from kit(actor.items_of("forcefield", "cybernetic", "implant", "tool", "gear"))
        yield from filter(None, map(_listed_skill, actor.items_of("skill")))
        for characteristic in actor.fields["characteristics"].children:
            name = _name_of(characteristic)
            if unnatural := characteristic.amount("unnatural"):
                yield f"unnatural {name} {unnatural}"
            if (times := characteristic.amount("bonusMultiplier")) > 1:
                yield f"unnatural {name} (x{times})"
        if (size := actor.fields.amount("size")) not in (0, _AVERAGE_SIZE):
            yield f"size ({size})"
        yield from map(_trait, actor.items_of("talent", "trait"))
        kinds_listed = {item.kind for item in actor.items}
        yield from actors.features_in(actor.fields.first("details.notes", "notes"), kinds_listed)
        rank = actor.fields.text("details.role")
        if rank.lower() in _RANKS_OF_FOES:
            # This shows that its figures are a book's, with Strength in the damage.
            yield f"Rank ({rank})"

    def weapon_figures(self, weapon: Item) -> list[str]:
        fields = weapon.fields
        fields.ignore("vehicleMount")
        kind = fields.text("class", "weaponClass").lower()
        # Under these keys, a foe's damage may be a book's total, so the figures must tell.
        adds_strength = kind == "melee" and not fields.first("damage.formula", "dmg")
        figures = [kind, *damage_figures(fields, adds_strength=adds_strength)]
        if kind == "melee":
            fields.ignore("range", "rof", "rateOfFire")
        else:
            figures += gun_figures(fields)
        if (group := slug(fields.text("weaponGroup", "weaponType", "type"))) in GROUPS:
            figures.append(f"group {group}")
        figures += actors.all_qualities(fields)
        craftsmanship = fields.text("craftsmanship").lower()
        if craftsmanship != "common":
            figures.append(craftsmanship)
        return figures + _nested_qualities(weapon)

    def armour_includes_traits(self, actor: Actor) -> bool:
        return bool(actor.fields["armour.body"]) and _has_field(actor, "advances")


def damage_figures(fields: Fields, *, adds_strength: bool) -> list[str]:
    """Return a weapon's damage, its type and its penetration."""
    damage = fields.text("damage.formula", "damage", "dmg")
    if bonus := fields.amount("damage.bonus"):
        damage += f"{bonus:+}"
    if damage and adds_strength and not _NAMES_STRENGTH.search(damage):
        # It goes before the letter of `1d10+2 R`.
        damage = re.sub(r"(?<=\d)(?=\D*$)", "+SB", damage, count=1)
    kind = fields.text("damage.type", "damageType", "dmgType")
    if not kind and re.fullmatch(
        r"(?i)[eirx]|energy|impact|rending|explosive", fields.text("type")
    ):
        kind = fields.text("type")
    penetration = fields.text("penetration", "pen", "damage.penetration")
    return [damage, kind, f"pen {penetration}" if penetration else ""]


def gun_figures(fields: Fields) -> list[str]:
    """Return a ranged weapon's rate of fire, range, clip and reload time."""
    figures = [_rate_of_fire(fields)]
    reach = fields.text("range")
    if reach not in ("", "0", "-"):
        figures.append(f"range {reach}")
    if clip := fields.amount("maxClip", "clipMax", "magazineMax") or fields.pool(
        "clip", "magazine"
    ):
        fields.ignore("clip", "currentClip", "magazineCur")
        figures.append(f"clip {clip}")
    if reload := fields.text("reload"):
        figures.append(f"reload {re.sub(r'(?i)^1 ?(?=full)', '', reload)}")
    return figures


def kit(items: Iterable[Item]) -> Iterator[str]:
    """Yield the force fields, cybernetics and tools that have rules, by the names that they go by."""
    for item in items:
        if _KIT.search(item.name):
            craftsmanship = item.fields.text("craftsmanship").lower()
            is_graded = craftsmanship in ("poor", "good", "best") and _GRADED_KIT.search(item.name)
            yield f"{craftsmanship} {item.name}" if is_graded else item.name


def _rate_of_fire(fields: Fields) -> str:
    rate = fields.first("rof", "rateOfFire") or fields
    if not rate.is_object:
        return re.sub(r"\b0\b", "-", rate.text())
    single = rate.text("single", "rofSingle", "singleShotRateOfFire").lower()
    semi = rate.amount("semi", "burst", "rofSemi", "semiAutomaticRateOfFire")
    full = rate.amount("full", "rofFull", "fullAutomaticRateOfFire")
    fires_single = single not in ("", "0", "-", "false")
    if not (fires_single or semi > 0 or full > 0):
        return ""
    bursts = [str(shots) if shots > 0 else "-" for shots in (semi, full)]
    return "/".join(["S" if fires_single else "-", *bursts])


def _name_of(characteristic: Fields) -> str:
    return _CHARACTERISTICS.get(characteristic.words, characteristic.words)


def _has_field(actor: Actor, key: str) -> bool:
    return any(score[key] for score in actor.fields["characteristics"].children)


def _advance_size(actor: Actor) -> int:
    """Return 5 if the actor's advances are counted as so many bought, and 1 if as their points."""
    scores = actor.fields["characteristics"].children
    advances = [score.amount("advance", "advances") for score in scores]
    if any(advance > _CHARACTERISTIC_STEP for advance in advances):
        return 1
    has_few = any(0 < advance < _CHARACTERISTIC_STEP for advance in advances)
    is_counted = has_few or _has_field(actor, "advances") or _has_field(actor, "modifier")
    return _CHARACTERISTIC_STEP if is_counted else 1


def _characteristic(score: Fields, advance_size: int) -> str:
    name = _name_of(score)
    score.ignore("bonus", "advanceTaken")
    total = score.first("total", "value") if score.is_object else score
    if score["base"].value is None:
        return actors.score_text(name, total)
    bonus = score.amount("modifier") + advance_size * score.amount("advance", "advances")
    added_up = score.amount("base") + bonus
    if total.amount() not in (0, added_up):
        return f"{name}: {total.amount()} or {added_up} ?"
    return actors.score_text(name, score["base"], bonus)


def _listed_skill(skill: Item) -> str:
    """Write out a skill that is an item. It is known unless it says that it is not."""
    fields = skill.fields
    training = fields.first("trained", "isTrained")
    if training.value is False:
        return ""
    ticks = ("advance10", "advance20", "hasPlus10Upgrade", "hasPlus20Upgrade")
    # The first rank is knowing the skill, and adds nothing.
    further_ranks = max(0, fields.amount("advancement") - 1) + sum(map(fields.is_ticked, ticks))
    bonus = fields.amount("advances") or _SKILL_STEP * further_ranks
    return f"{actors.full_name(skill)} +{bonus}"


def _built_in_skills(actor: Actor) -> Iterator[str]:
    """Yield the known skills that are fields of the actor, and not items."""
    in_ranks = _has_field(actor, "modifier")
    for skill in actor.fields["skills"].children + actor.fields["groupSkills"].children:
        specialities = skill.children if skill.is_list else skill["specialities"].children
        titles = {
            f"{skill.words} ({fields.words or fields.text('specialty', 'name')})": fields
            for fields in specialities
        }
        if specialities:
            skill.ignore("advance")
        for title, fields in (titles or {skill.words: skill}).items():
            bonus = _skill_bonus(fields, in_ranks=in_ranks)
            if bonus is not None and bonus >= 0:
                yield f"{title} +{bonus}"


def _skill_bonus(skill: Fields, *, in_ranks: bool) -> int | None:
    rank = skill.text("rank", "level", "training").lower()
    if rank.isalpha():
        skill.ignore()
        return _RANKS.get(rank)
    advance = skill.whole_number("advance")
    if advance is None:
        return max((bonus for tick, bonus in _TICKS.items() if skill.is_ticked(tick)), default=None)
    return _SKILL_STEP * (advance - 1) if in_ranks else advance


def _modifiers(item: Item, effect: str) -> list[str]:
    """Return the figures of an item's own modifiers of one sort, which one system lists."""
    return [
        modifier.text("modifier")
        for modifier in item.fields["modifiers"].children
        if modifier.text("effectType") == effect and modifier["enabled"].value is not False
    ]


def _trait(item: Item) -> str:
    """Write out a talent or a trait. An Unnatural one may have its figure among its modifiers."""
    unnatural = _UNNATURAL.fullmatch(item.name)
    figures = _modifiers(item, "characteristic-bonus") if unnatural else []
    if unnatural and figures:
        return f"unnatural {unnatural['characteristic']} ({figures[0]})"
    return actors.rated_name(item)


def _armour_from_traits(actor: Actor) -> int:
    """Return what is added everywhere by traits that have no rule here, such as Armour Plating."""
    traits = [item for item in actor.items_of("trait") if not _HAS_ARMOUR_RULE.match(item.name)]
    figures = [figure for trait in traits for figure in _modifiers(trait, "armor")]
    return sum(int(figure) for figure in figures if re.fullmatch(r"\+?\d\d?", figure))


def _points(piece: Fields, location: str) -> int:
    pair = f"{location.split()[-1]}s"  # One system has `arms` and `legs`.
    groups = ("part.", "armourPoints.", "ap.", "locations.", "effects.ap", "")
    own = piece.amount(*(f"{group}{part}" for group in groups for part in (location, pair)))
    return own or piece.amount("effects.armourAll")


def _armour(actor: Actor) -> Iterator[str]:
    """Yield each location's armour: the best piece worn there, plus any that add to it."""
    layers = []
    additions = []
    for item in actor.items_of("armour", "armor", "cybernetic", "implant"):
        equipped = item.fields["equipped"].value
        if equipped is False:
            item.fields.ignore()
        elif item.fields.is_ticked("isAdditive", "stacks") or (
            item.kind == "cybernetic" and equipped
        ):
            additions.append(item.fields)
        else:
            layers.append(item.fields)
    from_traits = _armour_from_traits(actor)
    for location in LOCATIONS:
        stored = actor.fields.amount(f"armour.{location}.armourPoints", f"armour.{location}")
        actor.fields.ignore(f"armour.{location}")
        best = max([stored, *(_points(layer, location) for layer in layers)])
        added = from_traits + sum(_points(addition, location) for addition in additions)
        if total := best + added:
            yield f"armour {location} {total}"
    limits = [limit for layer in layers + additions if (limit := layer.amount("maxAgility")) > 0]
    if limits:
        yield f"max agility {min(limits)}"


def _nested_qualities(weapon: Item) -> list[str]:
    """Return the qualities, upgrades and ammunition that one system keeps inside the weapon."""
    qualities = []
    for item in weapon.document["flags.dark-heresy-2nd.nested"].children:
        level = item.amount("system.level", "system.rating")
        qualities.append(f"{item.text('name')} {level or ''}".strip())
    return qualities
