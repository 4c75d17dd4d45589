"""Counts the heads in a melee, for the games that reward outnumbering.

A game opts in by giving its rules file the rated situation `outnumbering`, and calling `counted_in`
as an attack is declared.
"""

from bot.engine.fight import engagement, mob_names
from bot.engine.fight.exchange import Attack, Exchange
from bot.engine.sheets.sheet import Sheet

_OUTNUMBERING = "outnumbering"
# Whoever names one of these situations has done the counting themselves.
_OVERRULING = (_OUTNUMBERING, "no-outnumbering")
# No game gives more for longer odds than this.
_LONGEST_ODDS = 3


def counted_in(exchange: Exchange, attack: Attack) -> Attack:
    """Return a melee attack with the odds of its melee as a situation, and say who was counted."""
    target = exchange.target
    if target is None or target.side == exchange.attacker.side:
        return attack
    is_overruled = any(key in attack.situations for key in _OVERRULING)
    if is_overruled or exchange.shooting or attack.sure:
        return attack
    if _OUTNUMBERING not in exchange.rules.situations:
        return attack

    attackers = _attackers(exchange, target)
    if len(attackers) == 1:
        return attack
    defenders = _defenders(exchange, target, attackers)
    odds = min(len(attackers) // len(defenders), _LONGEST_ODDS)
    heads = f"{mob_names.in_short(attackers)} against {mob_names.in_short(defenders)}"
    if odds < 2:
        exchange.ctx.aside(None, f"No outnumbering: {heads}")
        return attack
    exchange.ctx.aside(None, f"Outnumbering {odds} to 1: {heads}")
    return attack.but(situations=attack.situations | {_OUTNUMBERING: odds})


def _attackers(exchange: Exchange, target: Sheet) -> list[Sheet]:
    """Return the attacker, and those of their side who are engaged with the target."""
    attacker = exchange.attacker
    attackers = {attacker.id: attacker}
    for other in engagement.engaged_with(exchange.ctx, target):
        if other.side == attacker.side:
            attackers[other.id] = other
    return [attackers[id_] for id_ in sorted(attackers)]


def _defenders(exchange: Exchange, target: Sheet, attackers: list[Sheet]) -> list[Sheet]:
    """Return the target, and those of their side who are engaged with any of the attackers."""
    if engagement.is_charge(exchange.rules, exchange.attack.action):
        # Whoever charges leaves their old foes behind.
        attackers = [sheet for sheet in attackers if sheet.id != exchange.attacker.id]
    defenders = {target.id: target}
    for other in engagement.engaged_with_any(exchange.ctx, attackers):
        if other.side == target.side:
            defenders[other.id] = other
    return [defenders[id_] for id_ in sorted(defenders)]
