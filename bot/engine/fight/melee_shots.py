"""Notices a shot into a melee, whose penalty the table must choose to count.

Who is engaged is only inferred from blows, and a game master may see a clear line of fire. A game
opts in by giving its rules file the situation `into-melee`, and calling this from `Phases.cautions`.
"""

from bot.common.text import signed
from bot.engine.fight import engagement, mob_names
from bot.engine.fight.exchange import Exchange
from bot.engine.resolving.dials import Dials
from bot.engine.sheets.sheet import Sheet

_INTO_MELEE = "into-melee"


def in_the_way(exchange: Exchange) -> list[Sheet]:
    """Return the others who are in melee with a shot's target, unless the shot allows for them."""
    target = exchange.target
    is_allowed_for = _INTO_MELEE in exchange.attack.situations
    if target is None or not exchange.shooting or is_allowed_for:
        return []
    if _INTO_MELEE not in exchange.rules.situations:
        return []
    engaged = engagement.engaged_with(exchange.ctx, target)
    return [sheet for sheet in engaged if sheet.id != exchange.attacker.id]


def uncounted_penalty(exchange: Exchange, fighters: list[Sheet]) -> list[str]:
    """Return a caution that these fighters are in the way, if that would make the shot harder."""
    target = exchange.target
    if target is None or not fighters:
        return []
    penalty = _to_hit(exchange, target, into_melee=True)
    penalty -= _to_hit(exchange, target, into_melee=False)
    if not penalty:
        return []
    title = exchange.rules.situations[_INTO_MELEE].title
    return [
        f"{target.name} is in melee with {mob_names.in_short(fighters)}. "
        f"{title} ({signed(penalty)}) is not counted unless ticked or typed"
    ]


def _to_hit(exchange: Exchange, target: Sheet, *, into_melee: bool) -> int:
    """Return what the features add to the shot, going by what everyone knows of the target."""
    chosen = [("situations", key, rating) for key, rating in exchange.attack.situations.items()]
    if into_melee:
        chosen.append(("situations", _INTO_MELEE, 0))
    seen = target.seen_by(None)
    dials = Dials(exchange.ctx, exchange.attacker, seen, exchange.weapon, chosen, {"ranged": True})
    return dials.value("hit")
