"""A plan as part of a button's id, so that choosing stores nothing and outlives a restart."""

import zlib
from collections.abc import Iterable

from bot.engine.fight import planning
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Plan, Sheet
from bot.errors import Closed

MOST_SITUATIONS = 4


def _mark(name: str | None) -> str:
    """Names are too long for an id, and their places in a list can change."""
    return f"{zlib.crc32(name.encode()) & 0xFFFFF:05x}" if name else ""


def packed(sheet: Sheet, plan: Plan) -> str:
    names = map(_mark, (plan.weapon, plan.action, plan.range))
    situations = [f"{_mark(key)}{x % 100}" for key, x in plan.situations.items()]
    return ".".join([str(sheet.id), str(plan.target or ""), *names, *situations[-MOST_SITUATIONS:]])


def unpacked(ctx: Context, text: str) -> tuple[Sheet, Plan]:
    def named(mark: str, known: Iterable[str]) -> str | None:
        name = next((each for each in known if _mark(each) == mark), None)
        if mark and name is None:
            raise Closed("That choice is no longer there. /turn gives a new panel.")
        return name

    own, target, weapon, action, range_, *situations = text.split(".")
    sheet = ctx.sheet(own)
    if sheet is None or (target and ctx.sheet(target) is None):
        raise Closed("That button is closed: its character is gone. /turn gives a new panel.")
    rules = ctx.rules(sheet)
    return sheet, Plan(
        target=int(target) if target else None,
        weapon=named(weapon, (each.name for each in planning.weapons(ctx, sheet))),
        action=named(action, rules.actions),
        range=named(range_, rules.ranges),
        situations={named(each[:5], rules.situations) or "": int(each[5:]) for each in situations},
    )
