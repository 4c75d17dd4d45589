"""What being engaged means for a shot or a move. The bot only infers it, so it says and never refuses."""

from bot.interface import Exchange, Sheet, engagement, melee_shots, mob_names
from bot.rulesets.dh2 import to_hit


def cautions(exchange: Exchange) -> list[str]:
    """Return each rule about melees that bears on the attack, and that the bot does not apply."""
    if not exchange.shooting:
        return _about_charging_away(exchange)

    foes = _foes_at_hand(exchange)
    is_target_at_hand = any(foe is exchange.target for foe in foes)
    cautions = []
    if is_unsuited(exchange):
        cautions.append(
            f"In melee with {mob_names.in_short(foes)}, where the rules allow only a pistol, "
            f"and not {exchange.weapon.name}"
        )
    if is_target_at_hand and _is_at_point_blank(exchange):
        cautions.append("Point blank is counted as named, though the rules give none in melee")
    if not is_target_at_hand and not to_hit.is_spray(exchange):
        cautions += melee_shots.uncounted_penalty(exchange, melee_shots.in_the_way(exchange))
    return cautions


def is_unsuited(exchange: Exchange) -> bool:
    """Say whether this is a shot by someone who is engaged, with what is known to be no pistol."""
    stats = exchange.weapon.stats
    is_no_pistol = stats.get("kind") not in (None, "pistol") or bool(stats.get("grenade"))
    return exchange.shooting and is_no_pistol and bool(_foes_at_hand(exchange))


def mention_if_still_engaged(exchange: Exchange) -> None:
    """Say that an ordinary move has taken nobody out of their melee."""
    if foes := engagement.engaged_foes(exchange.ctx, exchange.attacker):
        text = f"Still in melee with {mob_names.in_short(foes)}. Disengage or Leave melee gets away"
        exchange.ctx.say(exchange.attacker, text)


def _foes_at_hand(exchange: Exchange) -> list[Sheet]:
    """Return the shooter's foes in melee, but for a target whom the shot's range puts further off."""
    foes = engagement.engaged_foes(exchange.ctx, exchange.attacker)
    has_range = exchange.attack.distance is not None or exchange.attack.range is not None
    if has_range and not _is_at_point_blank(exchange):
        return [foe for foe in foes if foe is not exchange.target]
    return foes


def _is_at_point_blank(exchange: Exchange) -> bool:
    distance = exchange.attack.distance
    if distance is None:
        return exchange.attack.range == "point-blank"
    return distance <= exchange.figure("point-blank")


def _about_charging_away(exchange: Exchange) -> list[str]:
    if not engagement.is_charge(exchange.rules, exchange.attack.action):
        return []
    foes = engagement.engaged_foes(exchange.ctx, exchange.attacker)
    left_behind = [foe for foe in foes if foe is not exchange.target]
    if not left_behind:
        return []
    names = mob_names.in_short(left_behind)
    return [f"Charging out of melee gives {names} a free attack, which the bot does not roll"]
