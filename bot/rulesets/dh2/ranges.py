"""How a distance in metres becomes a range band, which makes a shot easier or harder."""

from bot.interface import Attack, Exchange, Refusal, amounts
from bot.rulesets.dh2.characteristics import bonus


def with_band(exchange: Exchange) -> Attack:
    """Return the attack with the band that its distance falls in, if it has a distance."""
    distance = exchange.attack.distance
    if distance is None:
        return exchange.attack
    reach = _reach(exchange)
    band = _band(exchange, distance, reach)
    reasons = exchange.why("range-divisor") or exchange.why("range")
    detail = f"{distance} m of {reach}{reasons}: {band}"
    exchange.ctx.work(exchange.attacker, "Range", detail)
    return exchange.attack.but(range=band)


def refuse_beyond_cone(exchange: Exchange) -> None:
    """A spray has no roll for range to make harder, so it ends at the weapon's range."""
    name = exchange.weapon.name
    distance = exchange.attack.distance
    if exchange.attack.range in ("long", "extreme"):
        raise Refusal(f"{name} sprays no further than normal range. Get closer.")
    if distance is not None and distance > _reach(exchange):
        raise Refusal(f"{name} sprays {_reach(exchange)} m at most. Get closer.")


def _reach(exchange: Exchange) -> int:
    """Return the weapon's range. A grenade without one goes further for a stronger thrower."""
    stats = exchange.weapon.stats
    if stats.get("grenade") and "range" not in stats:
        reach = exchange.figure("throw") * bonus(exchange.ctx, exchange.attacker, "s")
    else:
        reach = amounts.lookup(exchange.ctx, exchange.scope, "weapon.range")
    return exchange.value("range", reach) // max(1, exchange.value("range-divisor", 1))


def _band(exchange: Exchange, distance: int, reach: int) -> str:
    if distance <= exchange.figure("point-blank"):
        return "point-blank"
    if distance <= reach / 2:
        return "short"
    if distance > exchange.figure("extreme-past") * reach:
        return "extreme"
    if distance > exchange.figure("long-past") * reach:
        return "long"
    return "normal"
