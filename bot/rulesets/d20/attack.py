"""d20 Modern's attack."""

from bot.engine.fight.exchange import Attack, Exchange, Hit, Phases
from bot.engine.fight.pipeline import at
from bot.engine.resolving import amounts, scores
from bot.engine.resolving.context import Unknown
from bot.engine.resolving.scores import Term
from bot.engine.sheets.events import Tested
from bot.engine.sheets.scope import Saved
from bot.rulesets.d20 import fumbles


class D20Attack(Phases):
    def roll(self, x: Exchange) -> Attack:
        ctx, attacker, target = x.ctx, x.attacker, x.target
        if x.attack.sure:
            return x.attack.but(outcome="hit", hits=(Hit(),))
        bonus = (scores.need if target else scores.score)(ctx, attacker, "attack", weapon=x.weapon)
        defense = scores.need(ctx, target, "defense") if target else None
        terms = [Term("attack", bonus or 0), *x.to_hit("attack")]
        added, threat = scores.total(terms), x.weapon.number("threat") or 20

        def hits(face: int) -> bool:
            return face == 20 or (face > 1 and (defense is None or face + added >= defense))

        def show(what: str, face: int) -> None:
            sum_ = scores.sum_up(str(face), terms, face + added)
            sum_ += f" against Defense {defense}" if target else ""
            ctx.work(
                attacker,
                what,
                sum_ + "; no attack bonus on the sheet" * (bonus is None),
                also=target,
            )
            ctx.emit(
                Tested(
                    attacker, "attack", defense, face + added, hits(face), len(ctx.dice.rolls) - 1
                )
            )

        face = ctx.dice.roll(20, "attack", lambda face: (face == 1, hits(face), face >= threat))
        show("To hit", face)
        if face == 1:
            x.tell("fumble", f"{attacker.name} fumbles")
            ctx.say(attacker, "A natural 1")
            ctx.then(x.scope, fumbles.Fumble(weapon_class=x.game.class_of(x.weapon)))
            return x.attack.but(outcome="fumble")
        if not hits(face):
            x.tell("miss")
            return x.attack.but(outcome="miss")
        x.tell("hit", "" if target else f"{attacker.name} rolls {face + added}")
        if not target:
            ctx.say(attacker, f"A hit on Defense {face + added} or less")
        critical = False
        if face >= threat:
            again = ctx.dice.roll(20, "threat", hits)
            critical = hits(again)
            said = "A critical hit" if critical else "The threat is not confirmed"
            ctx.say(
                attacker, said + f" on Defense {again + added} or less" * (critical and not target)
            )
            show("To confirm", again)
        return x.attack.but(outcome="hit", hits=(Hit(times=1 + critical),))

    def damage(self, x: Exchange) -> Attack | None:
        ctx = x.ctx
        try:
            dice = amounts.weapon_damage(ctx, x.scope)
        except Unknown:
            if x.weapon.stats.get("class") == "unarmed":
                dice = f"1d{x.figure('unarmed-die')}"
            elif x.target:
                raise
            else:
                ctx.say(x.attacker, "The weapon has no damage on the sheet to roll")
                return None
        rolls = [int(amounts.rolled(ctx, x.scope, dice, "damage")) for _ in range(x.hit.times)]
        working = f"{'+'.join(map(str, rolls))} ({dice}{', twice' * (len(rolls) > 1)})"
        return x.attack.with_hit(
            amount=max(1, sum(rolls)), working=working, marks={"plain": rolls[0]}
        )

    def unopposed(self, x: Exchange) -> Attack:
        plain = f"; {max(1, x.hit.mark('plain'))} if the threat misses" * (x.hit.times > 1)
        x.ctx.say(x.attacker, f"{x.hit.amount} damage{plain}")
        x.ctx.work(x.attacker, "Damage", x.hit.working)
        return x.attack


class _OldHit(Saved, name="d20.hit"):
    """As format 1 stored it."""

    critical: bool = False

    def current(self) -> Saved:
        return at("damage", Attack(outcome="hit", hits=(Hit(times=1 + self.critical),)))
