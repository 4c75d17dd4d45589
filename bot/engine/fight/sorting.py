"""Sorting the fighters into the order of a round."""

import math
from typing import NamedTuple

from bot.engine.fight import places, seats
from bot.engine.fight.ruleset import ruleset
from bot.engine.resolving.context import Context
from bot.engine.sheets.scene import Fight, Seat
from bot.engine.sheets.sheet import Sheet

_BEFORE_FIRST_TURN = -1


class _Ranked(NamedTuple):
    seat: Seat
    sheet: Sheet
    # It is minus infinity for someone who lacks the score.
    initiative: float


class _Shift(NamedTuple):
    """A condition's demand that its bearer act "first", "last", or "after" an opponent."""

    where: str
    bearer: int
    opponent: int | None


def sort_for_new_round(ctx: Context, fight: Fight) -> None:
    """Fix the order of a round in which no turn has begun."""
    fight.order = sorted_order(ctx, fight)
    fight.turn = _BEFORE_FIRST_TURN
    fight.renumbered = 0
    for seat in fight.seats:
        seat.in_place_of = None
    places.fill_for_the_fallen(ctx, fight)


def sorted_order(ctx: Context, fight: Fight) -> list[int]:
    """Return the sheets' ids in order of acting. Each step here overrules those before it."""
    ranking = _rank_by_initiative(ctx, fight)
    order = [ranked.sheet.id for ranked in ranking if ranked.seat.place is None]
    _insert_pinned(order, fight)
    _apply_shifts(order, _shifts_from_conditions(ctx, ranking))
    return _with_mobs_together(ctx, order, fight)


def _rank_by_initiative(ctx: Context, fight: Fight) -> list[_Ranked]:
    """Return the fighters, highest first. A tie goes to whoever joined first."""
    ranking = []
    for seat in fight.seats:
        if sheet := ctx.sheet(seat.sheet):
            initiative = ruleset(ctx, sheet).initiative(ctx, sheet, seat.roll)
            if seat.count is not None:
                initiative = seat.count
            ranking.append(_Ranked(seat, sheet, -math.inf if initiative is None else initiative))
    return sorted(ranking, key=lambda ranked: ranked.initiative, reverse=True)


def _insert_pinned(order: list[int], fight: Fight) -> None:
    """Put in those who have been given a fixed place."""
    places = {seat.sheet: seat.place for seat in fight.seats if seat.place}
    for id_ in sorted(places, key=lambda id_: places[id_]):
        order.insert(places[id_] - 1, id_)


def _shifts_from_conditions(ctx: Context, ranking: list[_Ranked]) -> list[_Shift]:
    shifts = []
    for ranked in ranking:
        for effect, rule in ctx.conditions(ranked.sheet):
            if rule.order:
                shifts.append(_Shift(rule.order, ranked.sheet.id, effect.opponent))
    return shifts


def _apply_shifts(order: list[int], shifts: list[_Shift]) -> None:
    # Those who act first keep their order among themselves, so they move in reverse.
    for shift in reversed(shifts):
        if shift.where == "first":
            order.remove(shift.bearer)
            order.insert(0, shift.bearer)
    for shift in shifts:
        if shift.where == "last":
            _move_to_end(order, shift.bearer)
    # These come last, since the opponent may have been moved too.
    for shift in shifts:
        if shift.where == "after":
            _move_behind(order, shift.bearer, shift.opponent)


def _move_to_end(order: list[int], mover: int) -> None:
    order.remove(mover)
    order.append(mover)


def _move_behind(order: list[int], mover: int, opponent: int | None) -> None:
    """Have someone act later than their opponent, or last of all if the opponent is not here."""
    if opponent is None or opponent not in order:
        _move_to_end(order, mover)
    elif order.index(mover) < order.index(opponent):
        order.remove(mover)
        order.insert(order.index(opponent) + 1, mover)


def _with_mobs_together(ctx: Context, order: list[int], fight: Fight) -> list[int]:
    """Return the order with each mob's members brought up to the earliest of them."""
    mob_of = seats.mobs_by_id(ctx, fight)
    # Someone who is in no mob makes a group of one, under their own id.
    group_of = {id_: mob_of.get(id_, id_) for id_ in order}
    earliest: dict[object, int] = {}
    for index, id_ in enumerate(order):
        earliest.setdefault(group_of[id_], index)
    return sorted(order, key=lambda id_: earliest[group_of[id_]])
