"""The third edition's attack."""

from bot.engine.fight.exchange import Attack, Exchange, Hit, Phases
from bot.engine.fight.pipeline import at
from bot.engine.resolving import amounts, scores
from bot.engine.resolving.scores import Term
from bot.engine.sheets.events import Tested
from bot.engine.sheets.scope import Saved
from bot.engine.sheets.sheet import Sheet
from bot.rulesets.wfrp3 import misfires, pool


class Wfrp3Attack(Phases):
    defends_first = True

    def roll(self, x: Exchange) -> Attack:
        ctx, attacker, target = x.ctx, x.attacker, x.target
        if x.attack.sure:
            x.tell("hit")
            return x.attack.but(outcome="hit", hits=(Hit(),))
        rating = misfires.rating(x.scope, attacker)
        if rating is None and x.weapon.stats.get("blackpowder"):
            rating = amounts.lookup(ctx, x.scope, misfires.RATING)
        nerves = scores.total(scores.shifts(ctx, attacker, "challenge")) if x.shooting else 0
        skill = "ballistic-skill" if x.shooting else "weapon-skill"
        challenge = max(0, x.figure("attack-challenge") + nerves)
        counts = pool.for_check(ctx, attacker, skill, challenge, scores.total(x.to_hit("attack")))
        counts["misfortune"] += (scores.score(ctx, target, "defence") or 0) if target else 0
        first, result = len(ctx.dice.rolls), pool.roll(ctx.dice, counts)
        failed = bool(
            rating and misfires.fails(result.stars, rating, poor=misfires.is_poor(x.scope))
        )
        ctx.emit(Tested(attacker, skill, 1, result.successes, result.passed and not failed, first))
        ctx.say(attacker, result.describe(stars_used=failed))
        ctx.work(attacker, "Pool", pool.spelled(counts), also=target)
        if failed and rating:
            x.tell("misfire", f"{attacker.name}'s {x.weapon.name} misfires")
            misfires.resolve(ctx, x.scope.knowing(misfires.RATING, rating))
            return x.attack.but(outcome="misfire")
        x.tell(outcome := "hit" if result.passed else "miss")
        return x.attack.but(outcome=outcome, hits=(Hit(),) * result.passed)

    def damage(self, x: Exchange) -> Attack | None:
        stat = "ag" if x.shooting else "s"
        might = scores.need(x.ctx, x.attacker, stat)
        rating = amounts.lookup(x.ctx, x.scope, "weapon.dr") if x.target else x.weapon.number("dr")
        terms = [Term("DR", rating or 0)]
        working = scores.working(f"{x.game.label(stat)} {might}", terms)
        return x.attack.with_hit(amount=might + scores.total(terms), working=working)

    def wound(self, x: Exchange, target: Sheet) -> Attack:
        return self.inflict(x, target, max(x.game.least_damage, x.hit.amount or 0))[0]

    def unopposed(self, x: Exchange) -> Attack:
        plus = " + DR" * ("dr" not in x.weapon.stats)
        x.ctx.say(x.attacker, f"{x.hit.amount}{plus} damage, before Toughness and soak")
        x.ctx.work(x.attacker, "Damage", x.hit.working)
        return x.attack


class _OldHit(Saved, name="wfrp3.hit"):
    """As format 1 stored it."""

    def current(self) -> Saved:
        return at("damage", Attack(outcome="hit", hits=(Hit(),)))
