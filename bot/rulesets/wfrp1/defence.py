"""The one answer to a blow. A dodge avoids it; a parry takes a d6 off it, and costs an attack."""

from bot.interface import (
    Attack,
    Context,
    Defence,
    Exchange,
    Scope,
    Sheet,
    Weapon,
    ability,
    d100,
    open_blows,
    scores,
    steps,
)
from bot.rulesets.wfrp1 import fumbles, shields

_LOST_ATTACK = steps.Condition(do="condition", name="no-attack", until="next-attack", stack=True)
_MOST_ATTACKS_LOST = 20
# A sheet that defends itself would rather dodge, which costs it nothing.
_PARRY_WORTH = 1
_DODGE_WORTH = 2
# The key of a parry with the ready weapon, by someone who would otherwise use a shield.
_WEAPON_PARRY = "weapon-parry"


def open_to(exchange: Exchange, target: Sheet) -> list[Defence]:
    """Return the defences that the target can try. A dodge costs nothing, so it comes first."""
    ctx = exchange.ctx
    defences = []
    if _can_dodge(exchange, target):
        defences.append(Defence("dodge", "Dodge", _DODGE_WORTH if "i" in target.stats else None))
    guards = _guards(exchange, target)
    if guards:
        is_sensible = "ws" in target.stats and _attacks_to_spare(ctx, target) > 0
        defences.append(Defence("parry", "Parry", _PARRY_WORTH if is_sensible else None))
    # A shield costs every attack that follows, so someone with several may prefer their weapon.
    has_a_choice = len(guards) > 1 and shields.is_shield(guards[0])
    if has_a_choice and _attacks_to_spare(ctx, target) > 1:
        defences.append(Defence(_WEAPON_PARRY, f"Use {guards[1].name} to parry", None))
    return defences


def why_spent(ctx: Context, target: Sheet, key: str) -> str | None:
    """Return a sentence that says so if the round's parries, or its one dodge, are used up."""
    if key != "dodge" and not _has_parry_left(ctx, target):
        return f"{target.name} has no parry left for that round."
    if key == "dodge" and ability.reactions_used(ctx, target):
        return f"{target.name} has dodged once in that round."
    return None


def _can_dodge(exchange: Exchange, target: Sheet) -> bool:
    """Say whether the target has the Dodge Blow skill, and can use it against this blow."""
    if not target.stats.get("dodge") or not _is_free_to_dodge(exchange.ctx, target):
        return False
    return bool(exchange.value("can-dodge", 1))


def _is_free_to_dodge(ctx: Context, target: Sheet) -> bool:
    return not (ability.reactions_used(ctx, target) or ability.hindrances(ctx, target, "dodge"))


def dodge(exchange: Exchange, target: Sheet) -> Attack:
    """Test Initiative to avoid the blow altogether."""
    ctx = exchange.ctx
    if not _is_free_to_dodge(ctx, target):
        ctx.say(target, "No longer able to dodge")
        return exchange.attack
    scores.need(ctx, target, "i")
    verdict = ctx.game(target).test(ctx, target, steps.Test(do="test", stat="dodge"))
    assert verdict
    ability.use_reaction(ctx, target)
    ctx.say(target, "The dodge succeeds" if verdict.passed else "The dodge fails")
    ctx.work(target, "Dodge", verdict.detail)
    if not verdict.passed:
        return exchange.attack
    ctx.headline(f"{target.name} dodges", outcome="avoided")
    return exchange.attack.but(hits=())


def _guards(exchange: Exchange, target: Sheet) -> list[Weapon]:
    """Return what the target could parry this blow with: any shield or the like, then their weapon."""
    if not _has_parry_left(exchange.ctx, target):
        return []
    game = exchange.ctx.game(target)
    guards = [game.weapon_for(target, "parry")]
    ready = game.weapon_for(target)
    if ready.name != guards[0].name:
        guards.append(ready)
    return [guard for guard in guards if _can_parry_with(exchange, target, guard)]


def _can_parry_with(exchange: Exchange, target: Sheet, guard: Weapon) -> bool:
    game = exchange.ctx.game(target)
    if game.shoots(guard) or not game.needs_hands(guard):
        return False
    # Any good arm will do for a weapon that is only assumed, but a shield is on the left.
    in_hand = guard.model_copy(update={"stand_in": False}) if shields.is_shield(guard) else guard
    if ability.hindrances(exchange.ctx, target, "parry", in_hand):
        return False
    return bool(exchange.but(guard=guard).value("can-parry", 1))


def _has_parry_left(ctx: Context, target: Sheet) -> bool:
    """Say whether the target has made fewer parries this round than their A (Attacks) score."""
    if not ctx.board.fight:  # Nobody need end the round, so they are not counted.
        return True
    allowed = scores.score(ctx, target, "a")
    return allowed is None or target.tally("parries", ctx.board.round) < allowed


def parry(exchange: Exchange, target: Sheet) -> Attack:
    """Test Weapon Skill to take a d6 off the blow. Like an attack, a parry can be fumbled."""
    ctx = exchange.ctx
    guards = _guards(exchange, target)
    if not guards:
        ctx.say(target, "No longer able to parry")
        return exchange.attack

    guard = guards[-1] if exchange.attack.defence == _WEAPON_PARRY else guards[0]
    to_parry = _parry_target(exchange, target, guard)

    def alike(face: int) -> tuple[bool, int | None]:
        fumble_row = face if fumbles.is_fumble(face, to_parry.number) else None
        return to_parry.passes(face), fumble_row

    rolled = d100.roll(ctx, target, "parry", to_parry, "parry", alike=alike)
    is_put_off = rolled.passed and _puts_off_the_d6(exchange)
    stopped = _roll_damage_parried(ctx) if rolled.passed and not is_put_off else 0
    is_fumbled = fumbles.is_fumble(rolled.face, to_parry.number)
    if stopped:
        ctx.say(target, f"The parry stops {stopped}")
    else:
        ctx.say(target, "The parry is fumbled" if is_fumbled else "The parry fails")
    ctx.work(target, "Parry", rolled.working)

    scope = Scope(
        system=target.system, subject=target.id, opponent=exchange.attacker.id, weapon=guard
    )
    if is_fumbled:
        fumbles.read(ctx, scope, "parry", rolled.face)
    _pay_for_parry(ctx, scope, target, guard)
    marks = {"parry_put_off": 1} if is_put_off else {"parry": stopped}
    attack = exchange.attack.with_hit(marks=exchange.hit.marks | marks)
    return attack.but(guard_side=guard.sides[-1])


def _puts_off_the_d6(exchange: Exchange) -> bool:
    """Say whether a parry's d6 waits until it is needed, so that its faces share one damage roll.

    Only the odds do that, and not for a variant, whose own code might look for the d6 sooner.
    """
    return exchange.ctx.unattended and exchange.game.system == fumbles.SYSTEM


def _roll_damage_parried(ctx: Context) -> int:
    return ctx.dice.roll(6, "damage parried")


def damage_parried(exchange: Exchange) -> int:
    """Return the damage that a parry stops of the next hit. Ask only once, as it may be rolled."""
    if exchange.hit.mark("parry_put_off"):
        return _roll_damage_parried(exchange.ctx)
    return exchange.hit.mark("parry")


def _parry_target(exchange: Exchange, target: Sheet, guard: Weapon) -> d100.Target:
    score = scores.need(exchange.ctx, target, "ws", guard)
    terms = fumbles.roll_terms(exchange.ctx, target, "parry", "ws", guard)
    parrying = exchange.but(guard=guard)
    terms += parrying.terms("parry")
    score = parrying.value("parry-score", score)
    return d100.target(score, terms, label="WS", note=parrying.reasons("parry-score"))


def _pay_for_parry(ctx: Context, scope: Scope, target: Sheet, guard: Weapon) -> None:
    """Take away the parrier's next attack or, if they used a shield, all that they have to spare."""
    target.acted_in = ctx.board.round
    target.count("parries", ctx.board.round)
    cost = 1
    if shields.is_shield(guard):
        cost = min(max(_attacks_to_spare(ctx, target), 1), _MOST_ATTACKS_LOST)
    if ctx.late_round is not None:
        cost = _pay_late(ctx, target, cost, ctx.late_round)
    lost_attacks = [_LOST_ATTACK]
    if cost != 1:
        lost_attacks = [_LOST_ATTACK.but(note=f"{n} of {cost}") for n in range(1, cost + 1)]
    ctx.then(scope.but(origin="Parry"), *lost_attacks)


def _attacks_per_round(ctx: Context, sheet: Sheet) -> int:
    return scores.score(ctx, sheet, "a") or 1


def _attacks_to_spare(ctx: Context, sheet: Sheet) -> int:
    """Return how many of a round's attacks the character has not given up already."""
    given_up = [
        effect
        for effect in sheet.effects
        if effect.condition == "no-attack" and "attack" in effect.end.on
    ]
    return _attacks_per_round(ctx, sheet) - len(given_up)


def _pay_late(ctx: Context, target: Sheet, cost: int, blows_round: int) -> int:
    """Pay for a parry with the attacks that its own round left unmade, and return what is owed.

    The rest falls on the round after, so nothing is owed once that one is over too.
    """
    now = ctx.board.round
    unmade = _attacks_per_round(ctx, target) - target.tally("attacks", now)
    paid = min(cost, max(unmade, 0))
    target.count("attacks", now, paid)
    if open_blows.is_from_before_the_fight(ctx) or now > blows_round + 1:
        return 0
    return cost - paid
