"""Range bands. A weapon gives the yards at which each ends, as in 24/48/250."""

from bot.interface import Attack, Exchange, Refusal

_BANDS = ("short", "long", "extreme")


def _limits(exchange: Exchange) -> list[str]:
    """Return the yards at which each band ends, as the weapon has them or a feature sets them."""
    limits = str(exchange.weapon.stats["range"]).split("/")
    return [
        str(exchange.value(f"{band}-range") or limit)
        for band, limit in zip(_BANDS, limits, strict=True)
    ]


def _band(exchange: Exchange, distance: int) -> str:
    """Return the band that a distance falls in, or refuse the shot."""
    weapon = exchange.weapon
    if "range" not in weapon.stats:
        raise Refusal(
            f"{weapon.name} has no ranges on the sheet. Give a band, such as range:long, or "
            "/weapon set stats:range 24/48/250."
        )
    limits = _limits(exchange)
    for band, limit in zip(_BANDS, limits, strict=True):
        # A weapon that lacks a band has a dash in its place.
        if limit.isdigit() and distance <= int(limit):
            return band
    raise Refusal(f"{weapon.name} carries {limits[-1]} yards at most. Get closer.")


def refuse_if_too_far(exchange: Exchange) -> None:
    if exchange.attack.distance is not None:
        _band(exchange, exchange.attack.distance)
    band = exchange.attack.range
    if band in _BANDS and "range" in exchange.weapon.stats:
        limit = _limits(exchange)[_BANDS.index(band)]
        if not limit.isdigit():
            raise Refusal(
                f"{exchange.weapon.name} has no {band} range. Give another, or a distance."
            )


def with_band(exchange: Exchange) -> Attack:
    """Return the attack with the band that its distance falls in, if it has a distance."""
    attack = exchange.attack
    if attack.distance is None:
        return attack
    band = _band(exchange, attack.distance)
    detail = f"{attack.distance} yards of {'/'.join(_limits(exchange))}: {band}"
    exchange.ctx.work(exchange.attacker, "Range", detail)
    return attack.but(range=band)


def is_past_half_range(exchange: Exchange) -> bool:
    """Say whether the target is beyond half the weapon's longest range, rounded up."""
    longest = str(exchange.weapon.stats.get("range", "")).rpartition("/")[-1]
    if not longest:
        return False
    return (exchange.attack.distance or 0) > (int(longest) + 1) // 2
