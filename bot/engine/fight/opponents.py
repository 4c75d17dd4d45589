"""Who is still in the fight, and who is on which side.

Every side is against every other. Where there is only one side, each fighter is alone.
The functions that yield read each sheet only as it is asked for, as a channel may have many.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from bot.engine.fight import ability
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Effect, Sheet


def by_side(ctx: Context) -> dict[str, list[int]]:
    """Return the ids of everyone in the fight, or outside a fight in the channel, by their side."""
    side_by_id = ctx.scene.sides()
    fight = ctx.board.fight
    everyone = [seat.sheet for seat in fight.seats] if fight else list(side_by_id)
    sides: dict[str, list[int]] = {}
    for id_ in everyone:
        if id_ in side_by_id:
            sides.setdefault(side_by_id[id_], []).append(id_)
    return sides


def _beside_and_against(ctx: Context, sheet: Sheet) -> tuple[list[int], list[int]]:
    """Return the ids of those on the character's side, and of those on any other."""
    sides = by_side(ctx)
    beside = sides.pop(sheet.side, [])
    return beside, list(chain.from_iterable(sides.values()))


def flight(ctx: Context, sheet: Sheet) -> list[Effect]:
    """Return the effects that make a character run away."""
    return [effect for effect, rule in ctx.conditions(sheet) if rule.flees]


def is_up(ctx: Context, sheet: Sheet) -> bool:
    """Say whether a character is neither down nor running away for good, as far as everyone knows."""
    seen = sheet.seen_by(None)
    if ability.is_down(ctx, seen):
        return False
    return all(effect.end.round for effect in flight(ctx, seen))


def still_up(ctx: Context, ids: Iterable[int]) -> Iterator[Sheet]:
    """Yield those of these characters who are still in the fight."""
    for id_ in ids:
        sheet = ctx.sheet(id_)
        if sheet and is_up(ctx, sheet):
            yield sheet


def is_decided(ctx: Context) -> bool:
    """Say whether one side at most is still up, or where each is alone, whether nobody has a foe."""
    # The sheets that have been read already usually settle it, so look at those first.
    already_read = set(map(int, ctx.scene.sheets.used))
    sides = [sorted(ids, key=lambda id_: id_ not in already_read) for ids in by_side(ctx).values()]
    if len(sides) > 1:
        sides_up = [ids for ids in sides if any(still_up(ctx, ids))]
        return len(sides_up) < 2

    everyone = sides[0] if sides else []
    # It takes two to fight, but someone who is here alone may go on until they are down.
    needed = min(2, len(everyone))
    standing = list(islice(still_up(ctx, everyone), needed))
    return len(standing) < needed


def foes(ctx: Context, sheet: Sheet) -> Iterator[Sheet]:
    """Yield the character's foes who are still up, and who play the same game."""
    beside, against = _beside_and_against(ctx, sheet)
    for other in still_up(ctx, against or beside):
        if other is not sheet and other.system == sheet.system:
            yield other


def targets(ctx: Context, sheet: Sheet) -> Iterator[Sheet]:
    """Yield everyone alive whom the character could attack: standing foes, fallen ones, then friends."""
    beside, against = _beside_and_against(ctx, sheet)
    everyone = filter(None, map(ctx.sheet, against + beside))
    listed = {sheet.id}
    for other in chain(foes(ctx, sheet), everyone):
        if other.id in listed or other.system != sheet.system:
            continue
        if not other.seen_by(None).dead:
            listed.add(other.id)
            yield other
