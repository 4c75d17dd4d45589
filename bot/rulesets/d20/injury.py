"""Hit points running out, massive damage, and nonlethal damage."""

from bot.engine.resolving import effects, harm, scores
from bot.engine.resolving.context import Context
from bot.engine.resolving.dials import Dials
from bot.engine.sheets.events import Wounded
from bot.engine.sheets.scope import Scope
from bot.engine.sheets.sheet import FROM_WOUNDS, Sheet
from bot.engine.tables.steps import DEAD, Condition, Damage, Test

_USUAL_CON = 10


def threshold(ctx: Context, sheet: Sheet) -> int | None:
    printed, modifier = scores.score(ctx, sheet, "mas"), scores.score(ctx, sheet, "con")
    if printed is None and modifier is None:
        return None
    score = _USUAL_CON + 2 * (modifier or 0) if printed is None else printed
    return score + Dials(ctx, None, sheet).value("threshold")


def follow(ctx: Context, sheet: Sheet, *, dying: bool) -> None:
    """Someone who has come round below 0 is disabled, not unconscious."""
    left = scores.score(ctx, sheet, "hp")
    if left is None:
        return
    awake = "woke" in sheet.cared and left < 0
    if left >= 0:
        for mark in ("woke", "mending"):
            sheet.cared.pop(mark, None)
    if left >= 0 or dying:
        effects.take_off(ctx, sheet, [e for e in sheet.effects if e.condition == "stable"], "ended")
    states = {
        "disabled": left == 0 or awake,
        "dying": dying and left < 0,
        "unconscious": left < 0 and not awake,
    }
    harm.follow_wounds(ctx, sheet, states)


def wounded(ctx: Context, sheet: Sheet, scope: Scope, amount: int) -> None:
    left = scores.score(ctx, sheet, "hp")
    if left is not None and left <= ctx.figure(sheet, "dead-at"):
        return ctx.then(scope.but(origin=FROM_WOUNDS), DEAD)
    for mark in ("woke", "mending"):
        sheet.cared.pop(mark, None)
    follow(ctx, sheet, dying=True)
    if left is None or left <= 0:
        return None
    limit = threshold(ctx, sheet)
    if limit is None and amount > _USUAL_CON:
        ctx.aside(None, "Massive damage is not checked without Con on the sheet")
    elif limit is not None and amount > limit:
        ctx.say(sheet, "Massive damage", f"above {limit}", severity=3)
        fall = Damage(do="damage", amount=left + 1)
        save = Test(
            do="test", stat="fort", difficulty=ctx.figure(sheet, "massive-dc"), failed=(fall,)
        )
        ctx.then(scope.but(origin="Massive damage"), save)
    return None


def nonlethal(ctx: Context, sheet: Sheet, scope: Scope, amount: int, by: Sheet) -> None:
    if (limit := threshold(ctx, sheet)) is None:
        ctx.aside(None, f"With no Con on the sheet, the threshold is taken as {_USUAL_CON}")
    telling = amount >= (_USUAL_CON if limit is None else limit)
    ctx.emit(Wounded(sheet, 0, by=by, nonlethal=amount))
    if telling:
        dazed = Condition(do="condition", name="dazed", rounds=1)
        out = Condition(do="condition", name="unconscious", rounds="1d4+1")
        dc = ctx.figure(sheet, "massive-dc")
        ctx.then(
            scope.but(origin="Nonlethal damage"),
            Test(do="test", stat="fort", difficulty=dc, passed=(dazed,), failed=(out,)),
        )
