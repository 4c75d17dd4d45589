"""Troops: lesser fighters who, where the channel has chosen so, are out at their first critical.

Each game says what a critical is, by calling `drop` as one lands.
"""

from bot.engine.fight import seats
from bot.engine.resolving.context import Context
from bot.engine.sheets.scope import Scope
from bot.engine.sheets.settings import TROOPS
from bot.engine.sheets.sheet import Sheet
from bot.engine.sheets.vocabulary import TROOP
from bot.engine.tables import steps

_DEADLY_SEVERITY = 4


def is_troop(sheet: Sheet) -> bool:
    """Say whether a character is marked as a troop, or is a numbered NPC and not marked as none."""
    return bool(sheet.stats.get(TROOP.key, seats.mob_of(sheet)))


def drops(ctx: Context, sheet: Sheet) -> bool:
    """Say whether a critical would put this character out."""
    return ctx.setting(TROOPS) == "drop" and is_troop(sheet)


def drop(ctx: Context, scope: Scope) -> None:
    """Kill the scope's subject if they are a troop who drops, and say why.

    Call it after reading the critical's row. The death then comes first, so the row's injuries are
    passed over, while whatever it does to bystanders still happens.
    """
    victim = ctx.sheet(scope.subject)
    if victim is None or not drops(ctx, victim) or ctx.is_dead(victim):
        return
    ctx.say(victim, "A troop is out at their first critical", severity=_DEADLY_SEVERITY)
    ctx.then(scope, steps.DEAD)
