"""The one answer to a blow: a parry or a dodge."""

from bot.dice.source import percentile
from bot.engine.fight import ability
from bot.engine.fight.exchange import Attack, Defence, Exchange
from bot.engine.resolving import scores
from bot.engine.sheets.events import Tested
from bot.engine.sheets.scope import Scope
from bot.engine.sheets.sheet import Sheet
from bot.engine.tables.steps import Condition, Test
from bot.rulesets.wfrp1 import fumbles

_LOST_ATTACK = Condition(do="condition", name="no-attack", until="next-attack", stack=True)


def _may_dodge(x: Exchange, target: Sheet) -> bool:
    return not (ability.reactions_used(x.ctx, target) or ability.hindrances(x.ctx, target, "dodge"))


def open_to(x: Exchange, target: Sheet) -> list[Defence]:
    ctx, game = x.ctx, x.ctx.game(target)
    guard, found = game.weapon_for(target, "parry"), []
    usable = not game.shoots(guard) and game.needs_hands(guard)
    if usable and not ability.hindrances(ctx, target, "parry", guard):
        given_up = sum(e.condition == "no-attack" and "attack" in e.end.on for e in target.effects)
        sensible = "ws" in target.stats and given_up < (scores.score(ctx, target, "a") or 1)
        found.append(Defence("parry", "Parry", 1 if sensible else None))
    if target.stats.get("dodge") and _may_dodge(x, target):
        found.append(Defence("dodge", "Dodge", 2 if "i" in target.stats else None))
    return found


def dodge(x: Exchange, target: Sheet) -> Attack:
    ctx = x.ctx
    if not _may_dodge(x, target):
        ctx.say(target, "No longer able to dodge")
        return x.attack
    scores.need(ctx, target, "i")
    verdict = ctx.game(target).test(ctx, target, Test(do="test", stat="dodge"))
    assert verdict
    ability.use_reaction(ctx, target)
    ctx.say(target, f"The dodge {'succeeds' if verdict.passed else 'fails'}")
    ctx.work(target, "Dodge", verdict.detail)
    if verdict.passed:
        ctx.headline(f"{target.name} dodges", outcome="avoided")
    return x.attack.but(hits=()) if verdict.passed else x.attack


def parry(x: Exchange, target: Sheet) -> Attack:
    ctx, guard = x.ctx, x.ctx.game(target).weapon_for(target, "parry")
    if ability.hindrances(ctx, target, "parry", guard):
        ctx.say(target, "No longer able to parry")
        return x.attack
    value = scores.need(ctx, target, "ws", guard)
    terms = fumbles.roll_terms(ctx, target, "parry", "ws", guard)
    chance = value + scores.total(terms)
    face = ctx.dice.roll(100, "parry", lambda n: (n <= chance, fumbles.is_fumble(n, chance) and n))
    ctx.emit(Tested(target, "parry", chance, face, face <= chance, len(ctx.dice.rolls) - 1))
    stopped = ctx.dice.roll(6, "damage parried") if face <= chance else 0
    fumbled = fumbles.is_fumble(face, chance)
    result = f"The parry stops {stopped}" if stopped else "The parry fails"
    ctx.say(target, "The parry is fumbled" if fumbled else result)
    ctx.work(
        target, "Parry", f"{percentile(face)} against {scores.sum_up(f'WS {value}', terms, chance)}"
    )
    parrying = Scope(system=target.system, subject=target.id, opponent=x.attacker.id, weapon=guard)
    if fumbled:
        fumbles.read(ctx, parrying, "parry", face)
    target.acted_in = ctx.board.round
    ctx.then(parrying.but(origin="Parry"), _LOST_ATTACK)
    return x.attack.with_hit(marks=x.hit.marks | {"parry": stopped}).but(guard_side=guard.sides[-1])
