"""Taking an action that was held, and seeing to every hold as a command ends.

A held action is taken with its button, or by simply typing an attack or an act.
"""

from itertools import groupby

from bot.common.errors import Refusal
from bot.engine.fight import ability, holds, opponents, out_of_turn, planning, seats, turns, watches
from bot.engine.resolving import resolver
from bot.engine.resolving.context import Context
from bot.engine.sheets.events import TurnBegan
from bot.engine.sheets.scene import Fight
from bot.engine.sheets.sheet import Sheet
from bot.engine.tables.features import Holding


def open_now(ctx: Context) -> list[list[Sheet]]:
    """Return those who could take a held action in this turn. A mob's members come together."""
    fight = ctx.board.fight
    if fight is None:
        return []
    holders = seats.sheets_of(ctx, sorted(ctx.board.held))
    able = [sheet for sheet in holders if not _why_not_now(ctx, fight, sheet)]
    able.sort(key=lambda sheet: _group_key(ctx, fight, sheet))
    groups = groupby(able, lambda sheet: _group_key(ctx, fight, sheet))
    return [list(group) for _, group in groups]


def _group_key(ctx: Context, fight: Fight, sheet: Sheet) -> tuple[str, str, bool]:
    """Return what is alike for those who take their held actions with one press."""
    rule = holds.rule_of(ctx, sheet)
    effect = holds.effect_of(ctx, sheet)
    assert rule
    assert effect
    return seats.required(fight, sheet).mob or sheet.name, rule.kind, bool(effect.private_to)


def _why_not_now(ctx: Context, fight: Fight, sheet: Sheet) -> str | None:
    rule = holds.rule_of(ctx, sheet)
    if rule is None or not holds.effect_of(ctx, sheet) or not fight.seat(sheet.id):
        return f"{sheet.name} is no longer holding an action. /turn shows what they can do."
    if _is_in_a_turn(fight, sheet):
        return f"{sheet.name} is in the middle of a turn. Next goes on with the fight."
    if rule.kind == "watch":
        return watches.why_no_shot(ctx, sheet)
    return None


def _is_in_a_turn(fight: Fight, sheet: Sheet) -> bool:
    """Say whether the character is acting, or was until someone interrupted them."""
    ids = [*fight.order[fight.turn : fight.turn + 1], *fight.company]
    for interruption in fight.interruptions:
        ids += [*interruption.actors, *interruption.paused_company]
    return sheet.id in ids


def take(ctx: Context, sheet: Sheet) -> None:
    """Have a character take what they hold, along with any of their mob who hold the same."""
    fight = seats.current_fight(ctx)
    if reason := _why_not_now(ctx, fight, sheet):
        raise Refusal(reason)
    group = next(group for group in open_now(ctx) if sheet in group)
    rule = holds.rule_of(ctx, sheet)
    assert rule
    if rule.kind == "watch":
        watches.fire(ctx, group)
        return

    for member in group:
        holds.give_time_back(ctx, member)
        if rule.names_attack:
            _take_up_named_attack(ctx, member)
    paused_name = out_of_turn.name_of_turn(ctx)
    _step_in(ctx, fight, group, rule)
    what = "the turn that was put off" if rule.kind == "turn" else "the action that was held"
    ctx.say(None, f"This is {what}. {paused_name}'s turn goes on afterwards")
    ctx.emit(TurnBegan(group[0]))
    ability.offer_mends(ctx, group[0])


def _take_up_named_attack(ctx: Context, sheet: Sheet) -> None:
    """Put the held attack on the panel. With no target still up, it is at the foe who is acting."""
    plan = ctx.board.held[sheet.id].plan
    named = opponents.still_up(ctx, filter(None, [plan.target]))
    target = next(named, None) or next(iter(watches.foes_acting(ctx, sheet)), None)
    if target and target.id != plan.target:
        plan = planning.retargeted(plan, target.id)
    sheet.plan = plan


def _step_in(ctx: Context, fight: Fight, group: list[Sheet], rule: Holding) -> None:
    """Interrupt the turn under way for these holders, and give them their new place."""
    is_whole_turn = rule.kind == "turn"
    if rule.keeps_place:
        # One action comes before whatever set it off, but a turn cannot come before what is done.
        has_begun = any(holds.has_spent_time(ctx, sheet) for sheet in seats.all_acting(ctx))
        out_of_turn.keep_place_beside(ctx, fight, group, after=is_whole_turn and has_begun)
    for sheet in group:
        if is_whole_turn:
            holds.release(ctx, sheet)
        else:
            _mark_as_being_taken(ctx, sheet)
    out_of_turn.interrupt(ctx, fight, group, moves=is_whole_turn or rule.keeps_place)


def _mark_as_being_taken(ctx: Context, sheet: Sheet) -> None:
    """Keep the condition, whose rules limit the action, even if a turn of theirs starts with it."""
    ctx.board.held[sheet.id].used_in = ctx.board.turn
    if effect := holds.effect_of(ctx, sheet):
        effect.end = effect.end.but(round=ctx.board.round, moment="turn-end")


# As each command ends.


def settle(ctx: Context) -> None:
    """End the holds that are over or have been used, and pass on a turn that is all held."""
    resolver.finish(ctx)
    if not ctx.board.held:
        return
    was_interrupted_for_action = any(
        holds.is_being_taken(ctx, sheet) for sheet in _interrupting(ctx)
    )
    _review_holds(ctx)

    fight = ctx.board.fight
    if fight is None:
        return
    if was_interrupted_for_action:
        _resume_if_done(ctx, fight)
    if _is_turn_all_held(ctx):
        turns.advance(ctx)
        _review_holds(ctx)
    _give_last_call(ctx, fight)


def _interrupting(ctx: Context) -> list[Sheet]:
    fight = ctx.board.fight
    return seats.all_acting(ctx) if fight and fight.interruptions else []


def _review_holds(ctx: Context) -> None:
    for id_ in list(ctx.board.held):
        sheet = ctx.sheet(id_)
        if sheet is None or holds.effect_of(ctx, sheet) is None:
            # Whatever took the condition off has said so.
            ctx.board.held.pop(id_, None)
        elif _cannot_go_on_holding(ctx, sheet):
            holds.release(ctx, sheet, "lost")
        elif holds.has_acted_since(ctx, sheet):
            _count_as_taken(ctx, sheet)


def _cannot_go_on_holding(ctx: Context, sheet: Sheet) -> bool:
    fight = ctx.board.fight
    has_left = fight is not None and fight.seat(sheet.id) is None
    seen = sheet.seen_by(None)
    return has_left or seen.dead or bool(ability.hindrances(ctx, seen, "act"))


def _count_as_taken(ctx: Context, sheet: Sheet) -> None:
    """Treat what a holder has just done as the action that they held."""
    fight = ctx.board.fight
    rule = holds.rule_of(ctx, sheet)
    assert rule
    if rule.kind == "watch":
        watches.after_shot(ctx, sheet)
    elif holds.is_being_taken(ctx, sheet):
        holds.release(ctx, sheet)
        ability.use_turn(ctx, sheet)
    elif fight is None or _is_in_a_turn(fight, sheet):
        holds.release(ctx, sheet, "spent")
    elif rule.kind == "turn":
        ctx.say(sheet, "Takes the turn that was put off. Next ends it")
        _step_in(ctx, fight, [sheet], rule)
    else:
        _step_in(ctx, fight, [sheet], rule)
        out_of_turn.resume(ctx, fight)


def _resume_if_done(ctx: Context, fight: Fight) -> None:
    """Go back to the interrupted turn, once all who broke into it for one action have taken it."""
    if any(holds.is_being_taken(ctx, sheet) for sheet in _interrupting(ctx)):
        return
    if out_of_turn.resume(ctx, fight):
        ctx.say(None, f"{out_of_turn.name_of_turn(ctx)}'s turn goes on")
    else:
        turns.advance(ctx)


def _is_turn_all_held(ctx: Context) -> bool:
    """Say whether all who could act in this turn have put off their action, for everyone to see."""
    fight = seats.current_fight(ctx)
    if not any(fight.is_turn_of(id_) for id_ in ctx.board.held):
        return False
    able = [sheet for sheet in seats.all_acting(ctx) if not _cannot_go_on_holding(ctx, sheet)]
    return bool(able) and all(_is_openly_held(ctx, sheet) for sheet in able)


def _is_openly_held(ctx: Context, sheet: Sheet) -> bool:
    effect = holds.effect_of(ctx, sheet)
    return holds.began_this_turn(ctx, sheet) and effect is not None and not effect.private_to


def _give_last_call(ctx: Context, fight: Fight) -> None:
    """End the wait of those whose turn has come up again at the end of the round."""
    if fight.interruptions:
        return
    arrived = []
    keeps_place = False
    for sheet in seats.all_acting(ctx):
        rule = holds.rule_of(ctx, sheet)
        if rule and rule.kind == "turn" and not holds.began_this_turn(ctx, sheet):
            holds.release(ctx, sheet)
            arrived.append(sheet)
            keeps_place = rule.keeps_place
    if not arrived:
        return
    name = out_of_turn.name_of(arrived)
    ctx.say(None, f"{name} has waited to the end of the round, and acts now")
    if keeps_place:
        out_of_turn.keep_last_place(ctx, fight, arrived)
