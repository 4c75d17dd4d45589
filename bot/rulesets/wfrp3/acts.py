"""The parts of the basic cards and manoeuvres that need code."""

from bot.interface import (
    Context,
    Exchange,
    Scope,
    Sheet,
    order,
    steps,
)
from bot.rulesets.wfrp3 import recharge, stance, strain, stunts

# What an act in the rules file can name as `does`.
DOES = ("rally", "reckless", "conservative", "manoeuvre", "stunt")
_MOST_TOKENS_SHED = 9
# A round's tallies: the manoeuvres that were made, and those that boons or fatigue have bought.
_MADE = "manoeuvres"
_BOUGHT = "free-manoeuvres"


def carry_out(exchange: Exchange, what: str | None) -> None:
    """Do what an act `does`, and then what its dials say."""
    ctx = exchange.ctx
    sheet = exchange.attacker
    match what:
        case "rally":
            strain.ease(ctx, sheet, fatigue=1, stress=1)
            recharge.shed_one_from_each(sheet)
        case "reckless":
            stance.shift(ctx, sheet, by=1)
        case "conservative":
            stance.shift(ctx, sheet, by=-1)
        case "manoeuvre":
            make_manoeuvre(ctx, sheet)
        case "stunt":
            stunts.begin(exchange)

    allies = _allies_named(exchange)
    _guard(exchange, [sheet, *allies])
    for _ in range(min(exchange.value("shed"), _MOST_TOKENS_SHED)):
        # An ally's card comes first, and the actor's own if no ally has one recharging.
        waiting = [other for other in (*allies, sheet) if recharge.tokens_by_card(other)]
        if waiting:
            recharge.shed_one(ctx, waiting[0])
    if exchange.facts.get("passed"):
        recharge.add_tokens(sheet, exchange.attack.action, exchange.value("recharge"))


def _allies_named(exchange: Exchange) -> list[Sheet]:
    """Return the act's targets who are friends. The turn panel gives a foe to any act."""
    sheet = exchange.attacker
    is_for_allies = exchange.rules.acts[exchange.attack.action].whom == "ally"
    allies = []
    for other in map(exchange.ctx.sheet, (exchange.scope.opponent, *exchange.attack.others)):
        if other is None or other is sheet:
            continue
        if is_for_allies or other.side == sheet.side:
            allies.append(other)
    return allies


def _guard(exchange: Exchange, guarded: list[Sheet]) -> None:
    """Everyone who is guarded stays so until the next turn of whoever guards them.

    The dice of several guardians add up, and each guardian's end by themselves.
    """
    dice = exchange.value("guard")
    if dice < 1:
        return
    guardian = exchange.attacker
    title = exchange.rules.acts[exchange.attack.action].title
    jobs = []
    for sheet in guarded:
        _drop_earlier_guard(sheet, guardian, title)
        whose = None if sheet is guardian else guardian.name
        step = steps.Condition(do="condition", name="guarded", each=dice, whose=whose)
        jobs.append((step, Scope(system=sheet.system, subject=sheet.id, origin=title)))
    exchange.ctx.first(jobs)


def _drop_earlier_guard(sheet: Sheet, guardian: Sheet, title: str) -> None:
    """A guardian who plays the same card again replaces their own dice."""
    for effect in list(sheet.effects):
        is_theirs = (effect.end.whose or sheet.id) == guardian.id
        if effect.condition == "guarded" and effect.origin == title and is_theirs:
            sheet.effects.remove(effect)


# Manoeuvres.


def make_manoeuvre(ctx: Context, sheet: Sheet) -> None:
    """A turn's first manoeuvre is free, and each further one costs a point of fatigue."""
    # Out of turn, a manoeuvre is one that a foe's banes have given.
    if not any(acting is sheet for acting in order.all_acting(ctx)):
        return
    this_round = ctx.board.round
    sheet.count(_MADE, this_round)
    if sheet.tally(_MADE, this_round) > 1 + sheet.tally(_BOUGHT, this_round):
        sheet.count(_BOUGHT, this_round)
        ctx.say(sheet, "That is a further manoeuvre this turn")
        strain.suffer(ctx, sheet, physical=True, amount=1)


def grant_manoeuvres(ctx: Context, sheet: Sheet, count: int) -> None:
    """Let a character make this many more free manoeuvres this turn."""
    if count > 0 and ctx.board.fight:
        sheet.count(_BOUGHT, ctx.board.round, count)
