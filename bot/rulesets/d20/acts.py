"""Sends each act that needs code to the module that has it."""

from bot.interface import Exchange, Refusal
from bot.rulesets.d20 import aid, disarm, grapple, manoeuvre, opportunity, special_attacks

OF_A_GRAPPLE = ("grapple", "pin", "escape", "release")
_ON_A_FOE = ("trip", "disarm", "bull-rush")
DOES = (*OF_A_GRAPPLE, *aid.HELP, *_ON_A_FOE, "run", "frighten")


def check(exchange: Exchange) -> None:
    """Refuse an act that cannot be done now."""
    act = exchange.rules.acts[exchange.attack.action]
    what = act.does
    if what in (*_ON_A_FOE, "frighten") and exchange.target is None:
        raise Refusal(f"{act.title} is against someone. Name them with target:.")
    if what in OF_A_GRAPPLE:
        grapple.check(exchange, what)
    elif what in aid.HELP:
        aid.check(exchange)
    elif what in _ON_A_FOE:
        manoeuvre.refuse_if_unable(exchange)
    if what == "disarm":
        disarm.check(exchange)


def do(exchange: Exchange, what: str | None) -> None:
    # Withdrawing also leaves a melee, but provokes nobody.
    if what in ("run", "bull-rush") and exchange.rules.acts[exchange.attack.action].disengages:
        opportunity.mention_if_leaving(exchange)
    if what in OF_A_GRAPPLE:
        grapple.begin(exchange, what)
    elif what in aid.HELP:
        aid.begin(exchange, what)
    elif what == "run":
        special_attacks.run(exchange)
    elif what == "trip":
        special_attacks.begin_trip(exchange)
    elif what == "bull-rush":
        special_attacks.begin_bull_rush(exchange)
    elif what == "disarm" and exchange.target:
        disarm.begin(exchange)
    elif what == "frighten":
        special_attacks.frighten(exchange)
