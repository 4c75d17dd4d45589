"""A stat block as it will be used in play, in words and for scripts."""

import logging
from typing import Any, NamedTuple

from bot.common.errors import Refusal
from bot.common.text import capital, listed
from bot.dice.formula import Formula
from bot.engine.fight import trials
from bot.engine.fight.trials import TriedArmour, TriedAttack, TriedDamage
from bot.engine.resolving.context import Context, Unknown
from bot.engine.sheets.definition import covering
from bot.engine.sheets.settings import Setting
from bot.engine.sheets.sheet import Sheet, StatBlock, Weapon
from bot.engine.sheets.working import Working
from bot.engine.tables.budget import Cost, TooSlow
from bot.ui import sheet_scores, weapon_wording
from bot.ui.reply import Line
from bot.ui.working import in_words

log = logging.getLogger(__name__)

_NOT_WORKED_OUT = "I could not work out its attack"
# What trying one weapon may spend, so that a heavy house rule cannot stop the whole preview.
_ALLOWANCE = Cost(steps=500, dice=1_000, text=50_000, rules=200_000)
# These stats of a weapon are in its attack's own words already.
_SAID_BY_THE_ATTACK = ("type", "pen", "printed")


class InPlay(NamedTuple):
    # A throwaway context, and the block's sheet in it.
    ctx: Context
    sheet: Sheet
    attacks: list[TriedAttack]
    armour: list[TriedArmour]


def tried(ctx: Context, block: StatBlock) -> InPlay:
    """Try a stat block under the channel's rules. One with no weapons has the game's stand-in."""
    trial, sheet = trials.alone_on_scene(ctx, block)
    weapons = sheet.weapons or [trial.game(sheet).weapon_for(sheet)]
    attacks = [_attack(trial, sheet, weapon) for weapon in weapons]
    try:
        armour = trials.armour(trial, sheet)
    except (Unknown, Refusal):
        armour = []
    return InPlay(trial, sheet, attacks, armour)


def _attack(ctx: Context, sheet: Sheet, weapon: Weapon) -> TriedAttack:
    """Try one weapon. No fault in a game's rules may keep the rest of the block from being shown."""
    try:
        with ctx.budget.allowance(_ALLOWANCE):
            return trials.attack(ctx, sheet, weapon)
    except TooSlow:
        raise
    except Unknown as unknown:
        return TriedAttack(weapon, obstacle=unknown.prompt)
    except Refusal as refusal:
        return TriedAttack(weapon, obstacle=str(refusal))
    except Exception:
        log.exception("An attack in %s could not be tried", sheet.system)
        return TriedAttack(weapon, obstacle=_NOT_WORKED_OUT)


def lines(play: InPlay) -> list[Line]:
    """Return the scores, skills and talents, then the armour, and then each weapon's attack."""
    return [*sheet_scores.brief_lines(play.ctx, _without_what_follows(play)), *fighting_lines(play)]


def fighting_lines(play: InPlay) -> list[Line]:
    """Return the armour, and then each weapon's attack."""
    shown = []
    if play.armour:
        points = {place.location: _points_text(place) for place in play.armour}
        shown.append(Line(sheet_scores.by_location(points), "plain", lead=sheet_scores.ARMOUR))
    for attack in play.attacks:
        shown += _attack_lines(play, attack)
    return shown + _lines_on_settings(play)


def _switched_off(play: InPlay) -> dict[str, Setting]:
    """Return the weapons' stats that do not count in this channel, each with its setting."""
    optional = play.ctx.game(play.sheet).optional_weapon_stats
    return {key: setting for key, setting in optional.items() if play.ctx.setting(setting) != "on"}


def _lines_on_settings(play: InPlay) -> list[Line]:
    """Say which weapons have figures that are not shown, because they will not be rolled."""
    names: dict[str, dict[str, None]] = {}
    for key, setting in _switched_off(play).items():
        holders = [weapon.name for weapon in play.sheet.weapons if weapon.stats.get(key)]
        names.setdefault(setting.name, {}).update(dict.fromkeys(holders))
    return [
        Line(f"The modifiers of {listed(holders)} do not count while {setting} is off", "quiet")
        for setting, holders in names.items()
        if holders
    ]


def _without_what_follows(play: InPlay) -> Sheet:
    """Return the sheet without its notes, or the armour points that get a line of their own."""
    sheet = play.sheet
    talents = play.ctx.rules(sheet).talents

    def is_armour_points(key: str) -> bool:
        return bool(play.armour) and "armour" in covering(key) and key not in talents

    stats = {key: value for key, value in sheet.stats.items() if not is_armour_points(key)}
    return sheet.model_copy(update={"stats": stats, "notes": ()})


def _points_text(armour: TriedArmour) -> str:
    if armour.against_light_blow == armour.points:
        return str(armour.points)
    return f"{armour.points} ({armour.against_light_blow} against a light blow)"


def _attack_lines(play: InPlay, attack: TriedAttack) -> list[Line]:
    weapon = attack.weapon
    parts = []
    if attack.needs:
        parts.append(_to_hit_text(attack))
    if attack.damage:
        parts.append(_damage_text(play, attack.damage))
    elif not attack.obstacle:
        parts.append("no damage")
    text = ", ".join(parts)
    if attack.obstacle:
        text = f"{text}. {_obstacle_text(attack.obstacle)}".removeprefix(". ")

    if weapon.stand_in and attack.obstacle:
        return [Line("No weapon listed", "plain")]
    shown = [Line(text, lead="No weapon listed" if weapon.stand_in else weapon.name)]
    if others := _other_figures(play, attack):
        shown.append(Line(capital(", ".join(others)), "quiet"))
    return shown


def _obstacle_text(obstacle: str) -> str:
    if obstacle.endswith("?"):
        return f"⚠ Its first attack will ask: {obstacle}"
    return f"⚠ {obstacle}"


def _to_hit_text(attack: TriedAttack) -> str:
    text = attack.needs if "to hit" in attack.needs else f"{attack.needs} to hit"
    if attack.action:
        text = f"{attack.action}, {text}"
    if parts := in_words(_without_total(attack.needs_working)).strip():
        text += f" ({parts})"
    return text


def _without_total(working: Working) -> Working:
    return Working(tuple(piece for piece in working.pieces if piece.kind != "total"))


def _damage_text(play: InPlay, damage: TriedDamage) -> str:
    """Return `2d10+4 Rending (2d10 +4 Strength bonus), Pen 0`."""
    text = f"{damage.total} {capital(damage.type) if damage.type else 'damage'}"
    if parts := _parts_of(damage):
        text += f" ({parts})"
    has_penetration = "pen" in play.ctx.game(play.sheet).weapon.stats
    if has_penetration or damage.pen:
        text += f", Pen {damage.pen}"
    return text


def _parts_of(damage: TriedDamage) -> str:
    if not damage.added:
        return ""
    if damage.fixed:
        return in_words(damage.fixed)
    own_bonus = damage.total.flat - sum(term.amount for term in damage.added)
    own = Formula(damage.total.dice, own_bonus, names=())
    return in_words(Working((*Working.text(str(own)).pieces, *damage.added)))


def _other_figures(play: InPlay, attack: TriedAttack) -> list[str]:
    """Return the rest of a weapon's stats, such as its range and its qualities."""
    weapon = attack.weapon
    if weapon.stand_in:
        return []
    profile = play.ctx.vocabulary(play.sheet.system).weapon
    left_out = {"class", "kind", "group", "powered", *_switched_off(play)}
    if attack.damage:
        left_out |= {*_SAID_BY_THE_ATTACK, play.ctx.game(play.sheet).damage_stat}
    figures = weapon_wording.figures(play.sheet.system, profile, weapon, left_out)
    if attack.damage and weapon.stats.get("printed"):
        figures.append("its damage has its bonuses in it already")
    return figures + [f"{note} (no rule)" for note in weapon.notes]


def as_json(play: InPlay) -> dict[str, Any]:
    """Return each weapon's first attack, and the armour on each location."""
    return {
        "attacks": {attack.weapon.name: _attack_as_json(attack) for attack in play.attacks},
        "armour": {place.location.key: place.points for place in play.armour},
    }


def _attack_as_json(attack: TriedAttack) -> dict[str, Any]:
    damage = attack.damage
    return {
        "to_hit": attack.needs or None,
        "damage": str(damage.total) if damage else None,
        "type": damage.type if damage else None,
        "pen": damage.pen if damage else None,
        "obstacle": attack.obstacle or None,
    }
