"""How far away the target is, counted in the weapon's range increments.

A range increment is a distance in feet. Each whole one makes the attack harder.
"""

from bot.interface import Attack, Exchange, Refusal, Working, amounts

_GRENADE_INCREMENT_FEET = 10
_CLOSE_FEET = 30
ADJACENT_FEET = 5
_INCREMENTS_OF_A_NEAR_MISS = 3


def refuse_if_out_of_range(exchange: Exchange) -> None:
    """A weapon carries only so many increments, and fewer if it is thrown."""
    weapon = exchange.weapon
    distance = exchange.attack.distance
    if distance is None and exchange.attack.range is None:
        return
    nearest = weapon.number("min-range") or 0
    if (_CLOSE_FEET if distance is None else distance) < nearest:
        raise Refusal(f"{weapon.name} does not arm within {nearest} ft. Aim further off.")
    furthest = _furthest(exchange)
    if distance and furthest and distance > furthest:
        raise Refusal(f"{weapon.name} carries {furthest} ft at most. Get closer.")


def _furthest(exchange: Exchange) -> int | None:
    if stated := exchange.weapon.number("max-range"):
        return stated
    increment = _increment(exchange)
    if not increment:
        return None
    limit = "thrown-increments" if _is_thrown(exchange) else "most-increments"
    return exchange.figure(limit) * increment


def measure(exchange: Exchange) -> Attack:
    """Return the attack, marked with what its distance means."""
    attack = exchange.attack
    distance = attack.distance
    if distance is None:
        # The only range that goes by a name is point blank.
        if attack.range:
            return attack.marked(close=1, near=1)
        if attack.situations.get("increments", 0) >= _INCREMENTS_OF_A_NEAR_MISS:
            return attack.marked(far=1)
        return attack
    if distance <= ADJACENT_FEET and not exchange.value("area"):
        attack = attack.but(situations={"adjacent": 0} | attack.situations)
    if "max-range" in exchange.weapon.stats and "range" not in exchange.weapon.stats:
        # A whip or a jet of flame is as good at its end as at its start.
        return attack.marked(close=distance <= _CLOSE_FEET)

    increment = _increment(exchange) or amounts.lookup(exchange.ctx, exchange.scope, "weapon.range")
    increments = Working.number(increment, "in increments of").note(exchange.reasons("reach"))
    exchange.ctx.work(exchange.attacker, "Range", Working.count(distance, "ft").remark(increments))
    return attack.marked(
        increments=distance // max(increment, 1),
        close=distance <= _CLOSE_FEET,
        near=distance <= increment,
        far=distance > _INCREMENTS_OF_A_NEAR_MISS * increment,
    )


def _is_thrown(exchange: Exchange) -> bool:
    return exchange.shooting and exchange.game.class_of(exchange.weapon) in ("grenade", "melee")


def _increment(exchange: Exchange) -> int | None:
    """Return the range increment in feet, with whatever lengthens it, if the weapon has one."""
    # The rules that lengthen an increment ask for this fact.
    exchange.facts["thrown"] = _is_thrown(exchange)
    feet = exchange.weapon.number("range")
    if not feet and exchange.game.class_of(exchange.weapon) == "grenade":
        feet = _GRENADE_INCREMENT_FEET
    if not feet:
        return None
    percent = exchange.value("reach", 100)
    return max(1, feet * percent // 100)
