"""Who is engaged in melee with whom, which the bot must tell without a map.

In a fight, two fighters are engaged once either has attacked the other in melee. That lasts until
one of them is down, gone or fleeing, or moves off, or until a whole round passes with no blow
between them. The pairs are kept on the board, so only the sheets of those in a melee are read.
"""

from bot.engine.fight import opponents
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Sheet


def are_engaged(ctx: Context, one: Sheet, other: Sheet) -> bool:
    """Say whether these two are in melee with each other, as far as everyone knows."""
    if _pair(one.id, other.id) not in ctx.board.engaged:
        return False
    return _holds_ground(ctx, one) and _holds_ground(ctx, other)


def engaged_with(ctx: Context, sheet: Sheet) -> list[Sheet]:
    """Return everyone who is in melee with this character, oldest sheet first."""
    ids = _paired_with(ctx, sheet)
    if not ids or not _holds_ground(ctx, sheet):
        return []
    others = filter(None, map(ctx.sheet, ids))
    return [other for other in others if _holds_ground(ctx, other)]


def engage(ctx: Context, one: Sheet, other: Sheet) -> None:
    """Note that these two have come to blows in this round. Outside a fight, nothing is noted."""
    if ctx.board.fight and one.id != other.id:
        ctx.board.engaged[_pair(one.id, other.id)] = ctx.board.round


def disengage(ctx: Context, sheet: Sheet) -> None:
    """Take a character out of their melee."""
    for other_id in _paired_with(ctx, sheet):
        del ctx.board.engaged[_pair(sheet.id, other_id)]


def round_ends(ctx: Context) -> None:
    """Part those who have not exchanged a blow in the round that is ending."""
    board = ctx.board
    board.engaged = {pair: last for pair, last in board.engaged.items() if last >= board.round}


def _pair(one_id: int, other_id: int) -> str:
    return f"{min(one_id, other_id)}-{max(one_id, other_id)}"


def _paired_with(ctx: Context, sheet: Sheet) -> list[int]:
    """Return the ids of those who have lately exchanged blows with this character."""
    own_id = str(sheet.id)
    others = []
    for pair in ctx.board.engaged:
        first, _, second = pair.partition("-")
        if first == own_id:
            others.append(int(second))
        elif second == own_id:
            others.append(int(first))
    return sorted(others)


def _holds_ground(ctx: Context, sheet: Sheet) -> bool:
    """Say whether a character is in the fight, and is neither down nor running away."""
    fight = ctx.board.fight
    if fight is None or fight.seat(sheet.id) is None:
        return False
    return opponents.is_up(ctx, sheet) and not opponents.flight(ctx, sheet.seen_by(None))
