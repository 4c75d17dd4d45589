"""The turn order, and the surprise round, and being flat-footed before one's first turn."""

from bot.interface import Context, Dials, Mend, Sheet, Working, scores
from bot.rulesets.d20 import abilities

# Initiative is scaled by this, which leaves room below it for the bonus to break a tie.
_SCALE = 1_000
_MOVE_ACTION = "a move action"


def roll(ctx: Context, sheet: Sheet) -> int:
    """Roll the d20. Conditions count now, and do not change the order later."""
    face = ctx.dice.roll(20, f"{sheet.name}'s initiative")
    terms = [abilities.change(ctx, sheet, "dex"), *Dials(ctx, sheet, None).terms("initiative")]
    rolled = face + scores.total(terms)
    if rolled != face:
        ctx.work(sheet, "Initiative die", Working.number(face).plus(terms).total(rolled))
    return rolled


def place(ctx: Context, sheet: Sheet, rolled: int) -> int:
    """The higher total acts first, and the higher bonus wins a tie."""
    if "init" in sheet.stats:
        # This is a total, which has Improved Initiative in it already.
        bonus = scores.score(ctx, sheet, "init", "order") or 0
    else:
        bonus = sheet.number("dex") or 0
        if sheet.stats.get("improved-initiative"):
            bonus += ctx.figure(sheet, "improved-initiative")
    return (rolled + bonus) * _SCALE + bonus


def has_yet_to_act(ctx: Context, sheet: Sheet) -> bool:
    """Say whether a fight has begun and this character's first turn in it has not come."""
    fight = ctx.board.fight
    if fight is None or ctx.board.shown() > 1 or not fight.seat(sheet.id):
        return False
    is_waiting = fight.waiting(sheet.id) and sheet.acted_in != ctx.board.round
    acts_in_surprise_round = sheet.id in fight.aware
    if ctx.board.is_surprise_round:
        return is_waiting or not acts_in_surprise_round
    return is_waiting and not acts_in_surprise_round


def takes_whole_turn(ctx: Context, cost: str) -> bool:
    """Say whether a cost, in words, is a move action in the surprise round, which allows no more."""
    return ctx.board.is_surprise_round and cost.startswith(_MOVE_ACTION)


def mend_in_time(ctx: Context, mend: Mend) -> Mend:
    """Return a mend, such as standing up, with the time that it takes in this round."""
    return mend.but(time="action") if takes_whole_turn(ctx, mend.costs) else mend
