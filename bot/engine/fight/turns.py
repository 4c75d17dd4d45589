"""Passing the turn from one fighter or mob to the next."""

from bot.engine.fight import ability, clock, isolation, seats, sorting
from bot.engine.resolving.context import Context
from bot.engine.sheets.events import TurnBegan
from bot.engine.sheets.scene import Fight, Seat
from bot.engine.sheets.sheet import Sheet

# As a mob's turn starts, only so many of its members get buttons such as Stand up.
_MOST_OFFERED_MENDS = 5


def advance(ctx: Context, *, whole_round: bool = False) -> None:
    """End this turn, or all that are left in the round, and start the next that can be taken."""
    fight = seats.current_fight(ctx)
    for sheet in seats.all_acting(ctx):
        clock.end_turn(ctx, sheet)
    if start_next(ctx, fight, skip_all=whole_round):
        return
    clock.next_round(ctx)
    sorting.sort_for_new_round(ctx, fight)
    if not start_next(ctx, fight):
        ctx.say(None, "Nobody is left to act. /combat end closes the fight")


def end_round(ctx: Context) -> None:
    """Go on to the next round, with a turn order or without one."""
    if ctx.board.fight:
        advance(ctx, whole_round=True)
    else:
        clock.next_round(ctx)


def start_next(ctx: Context, fight: Fight, *, skip_all: bool = False) -> bool:
    """Start the next turn of this round that someone can take, and say whether there was one.

    A turn that is skipped still starts and ends, so that its effects run.
    """
    seat_of = {seat.sheet: seat for seat in fight.seats}
    while fight.turn < len(fight.order):
        fight.turn += 1
        fight.company = []
        if fight.acting is None or fight.acting not in seat_of:
            continue

        members = _gather_mob(ctx, fight, seat_of[fight.acting])
        for sheet in members:
            clock.start_turn(ctx, sheet)
        if skip_all:
            for sheet in members:
                clock.end_turn(ctx, sheet)
            continue

        able = [sheet for sheet in members if not _is_passed_over(ctx, sheet)]
        if able:
            _give_turn(ctx, fight, members, able)
            return True
        for sheet in members:
            _pass_over(ctx, sheet)
    return False


def _gather_mob(ctx: Context, fight: Fight, seat: Seat) -> list[Sheet]:
    """Return the living who share this seat's turn, and move any mob's waiting members up to it."""
    ids = [seat.sheet]
    if seat.mob:
        mob = {other.sheet for other in fight.seats if other.mob == seat.mob}
        later = fight.order[fight.turn + 1 :]
        waiting_mates = [id_ for id_ in later if id_ in mob]
        others = [id_ for id_ in later if id_ not in mob]
        fight.order[fight.turn + 1 :] = waiting_mates + others
        fight.turn += len(waiting_mates)
        ids += waiting_mates
    return [sheet for sheet in seats.sheets_of(ctx, ids) if not ctx.is_dead(sheet)]


def _is_passed_over(ctx: Context, sheet: Sheet) -> bool:
    seen = sheet.seen_by(ctx.private_to)
    if ability.is_down(ctx, seen):
        return True
    # Only a numbered NPC is skipped for a lost action. Anyone else's player may want a word.
    return bool(seats.mob_of(sheet) and ability.hindrances(ctx, seen, "act"))


def _give_turn(ctx: Context, fight: Fight, members: list[Sheet], able: list[Sheet]) -> None:
    """Announce the turn of `members`, of whom those in `able` can act."""
    # Whoever stands at the turn's place speaks for the mob, so swap in one who can act.
    speaker = able[0]
    speakers_index = fight.order.index(speaker.id)
    fight.order[speakers_index] = fight.order[fight.turn]
    fight.order[fight.turn] = speaker.id
    if len(members) > 1:
        fight.company = [sheet.id for sheet in members]
    ctx.emit(TurnBegan(speaker))
    for sheet in able[:_MOST_OFFERED_MENDS]:
        _offer_mends(ctx, sheet)


def _pass_over(ctx: Context, sheet: Sheet) -> None:
    if not ctx.is_dead(sheet):
        ctx.say(sheet, "Can do nothing, and is passed over")
        _offer_mends(ctx, sheet)
    clock.end_turn(ctx, sheet)


def _offer_mends(ctx: Context, sheet: Sheet) -> None:
    """Offer buttons for the actions, such as standing up, that would end the sheet's conditions."""
    if sheet.effects:
        with isolation.on_its_own(ctx, sheet, "list of buttons"):
            ability.offer_mends(ctx, sheet)
