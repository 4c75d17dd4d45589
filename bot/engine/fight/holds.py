"""What is known of an action that is held for later, and how one is given up.

The board has a `HeldAction` for each, so that no sheet need be read to find them. The holder also has a
condition, which shows the hold and says when it ends. A hold whose condition has gone is over.
"""

from typing import NamedTuple

from bot.engine.fight import ability
from bot.engine.resolving import effects
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Effect, Sheet, Weapon
from bot.engine.tables.features import Holding

# The tally that marks a turn which has started once, and was then put off.
PUT_OFF = "turns-put-off"
# A sheet adds to one of these tallies when its character takes an action.
_ACTION_TALLIES = ("swings", "halves")
# The turn panel counts its buttons' presses in these.
_PANEL_TALLIES = ("acts", "aims")


class HoldTerms(NamedTuple):
    rule: Holding
    effect: Effect


def rule_of(ctx: Context, sheet: Sheet) -> Holding | None:
    """Return the rule for what the character holds, or None if they hold nothing."""
    hold = ctx.board.held.get(sheet.id)
    act = ctx.rules(sheet).acts.get(hold.act) if hold else None
    return act.holds if act else None


def effect_of(ctx: Context, sheet: Sheet) -> Effect | None:
    """Return the condition that shows what the character holds, if it is still on them."""
    rule = rule_of(ctx, sheet)
    if rule is None:
        return None
    return next((effect for effect in sheet.effects if effect.condition == rule.condition), None)


def of(ctx: Context, sheet: Sheet) -> HoldTerms:
    """Return the rule and the condition of someone who is known to hold an action."""
    rule = rule_of(ctx, sheet)
    effect = effect_of(ctx, sheet)
    assert rule
    assert effect
    return HoldTerms(rule, effect)


def began_this_turn(ctx: Context, sheet: Sheet) -> bool:
    """Say whether the character has put off an action in this very turn."""
    hold = ctx.board.held.get(sheet.id)
    return hold is not None and hold.turn == ctx.board.turn and not hold.used_in


def is_being_taken(ctx: Context, sheet: Sheet) -> bool:
    """Say whether the character has broken into a turn for one held action, and has yet to take it."""
    rule = rule_of(ctx, sheet)
    return rule is not None and rule.kind == "action" and bool(ctx.board.held[sheet.id].used_in)


def release(ctx: Context, sheet: Sheet, how: str = "") -> None:
    """End a hold. `how` is the word that the reply gives for it, and with none nothing is said."""
    effect = effect_of(ctx, sheet)
    ctx.board.held.pop(sheet.id, None)
    if effect and how:
        effects.take_off(ctx, sheet, [effect], how)
    elif effect:
        sheet.effects = [other for other in sheet.effects if other is not effect]


def end_watch_unless_kept(ctx: Context, sheet: Sheet, weapon: Weapon | None, action: str) -> None:
    """End a watch as its keeper makes any attack but the one that they named."""
    rule = rule_of(ctx, sheet)
    if rule is None or rule.kind != "watch":
        return
    plan = ctx.board.held[sheet.id].plan
    if weapon is None or (weapon.name, action) != (plan.weapon, plan.action):
        release(ctx, sheet, "lost")


# The holder's time.


def has_spent_time(ctx: Context, sheet: Sheet) -> bool:
    """Say whether the character has taken an action this round."""
    return any(sheet.tally(name, ctx.board.round) for name in _ACTION_TALLIES)


def spend_on_deed(ctx: Context, sheet: Sheet) -> None:
    """Count a deed such as a treatment as a holder's action. Nobody else's time is counted for it."""
    if sheet.id in ctx.board.held:
        ability.distract(ctx, sheet)
        ability.spend_time(ctx, sheet, "half")


def note_tallies(ctx: Context, sheet: Sheet) -> None:
    """Remember what a holder has done so far, so that their next action is noticed."""
    if hold := ctx.board.held.get(sheet.id):
        hold.tallies = _action_tallies(sheet)


def has_acted_since(ctx: Context, sheet: Sheet) -> bool:
    """Say whether a holder has taken an action since their tallies were noted."""
    noted = ctx.board.held[sheet.id].tallies
    return any(tally != noted.get(name) for name, tally in _action_tallies(sheet).items())


def _action_tallies(sheet: Sheet) -> dict[str, tuple[int, int]]:
    return {name: sheet.tallies[name] for name in _ACTION_TALLIES if name in sheet.tallies}


def give_time_back(ctx: Context, sheet: Sheet) -> None:
    """Forget the actions that a character has taken this round, so that their panel offers more."""
    for name in (*_ACTION_TALLIES, *_PANEL_TALLIES):
        sheet.tallies.pop(name, None)
    sheet.acted_in = min(sheet.acted_in, ctx.board.round - 1)
    note_tallies(ctx, sheet)
