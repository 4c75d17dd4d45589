"""The first edition's attack: to hit, damage, and the second roll after a 6."""

from collections.abc import Hashable

from bot import limits
from bot.dice.source import percentile
from bot.engine.fight import ability
from bot.engine.fight.exchange import Attack, Defence, Exchange, Hit, Phases
from bot.engine.fight.pipeline import at
from bot.engine.resolving import harm, scores
from bot.engine.resolving.context import answer
from bot.engine.resolving.scores import Term
from bot.engine.sheets.events import Tested
from bot.engine.sheets.sheet import Sheet
from bot.rulesets import locations
from bot.rulesets.wfrp1 import defence, fumbles, minor
from bot.text import signed


def _aim(x: Exchange, face: int) -> Hashable:
    if minor.strikes_to_injure(x.attacker):
        return tuple(minor.swung(x.ctx, x.attacker.system, face))
    return locations.of_attack(x.ctx, x.attacker.system, face)


class Wfrp1Attack(Phases):
    """A hit's marks: its `first` roll and that roll's `chance`, a `parry`'s d6, and its own d6."""

    def roll(self, x: Exchange) -> Attack:
        ctx, attacker, attack = x.ctx, x.attacker, x.attack
        helpless = ability.is_helpless(ctx, x.target)
        if helpless or attack.sure:
            x.tell("hit")
            if helpless:
                ctx.say(x.target, "Helpless: hit without a roll, for double damage")
            hit = Hit(location=attack.location or "body", side=attack.side, times=1 + helpless)
            return attack.but(outcome="hit", sure=True, hits=(hit,))
        stat, class_ = "bs" if x.shooting else "ws", x.game.class_of(x.weapon)
        value = scores.need(ctx, attacker, stat, x.weapon)
        terms = x.to_hit(stat, "attack", "arm")
        chance = value + scores.total(terms)

        def alike(face: int) -> Hashable:
            return _aim(x, face) if face <= chance else fumbles.is_fumble(face, chance) and face

        face = ctx.dice.roll(100, "to hit", alike)
        ctx.emit(Tested(attacker, stat, chance, face, face <= chance, len(ctx.dice.rolls) - 1))
        sum_ = scores.sum_up(f"{x.game.label(stat)} {value}", terms, chance)
        ctx.work(attacker, "To hit", f"{percentile(face)} against {sum_}")
        if face <= chance:
            x.tell("hit")
            location, side = locations.of_attack(ctx, attacker.system, face)
            hit = Hit(location=location, side=side, marks={"first": face, "chance": chance})
            return attack.but(outcome="hit", hits=(hit,))
        fumbled = fumbles.is_fumble(face, chance) and not attack.free
        outcome = "fumble" if fumbled and class_ != "gunpowder" else "miss"
        x.tell(outcome, f"{attacker.name} fumbles" * (outcome == "fumble"))
        if fumbled:
            # A shield swung at someone fumbles as any hand weapon does.
            fumbles.read(ctx, x.scope, "melee" if class_ == "parry" else class_, face)
        return attack.but(outcome=outcome)

    def defences(self, x: Exchange, target: Sheet) -> list[Defence]:
        return [] if x.shooting else defence.open_to(x, target)

    def react(self, x: Exchange, target: Sheet) -> Attack:
        return (defence.parry if x.attack.defence == "parry" else defence.dodge)(x, target)

    def damage(self, x: Exchange) -> Attack | None:
        ctx, attacker, hit = x.ctx, x.attacker, x.hit
        face = ctx.dice.roll(6, "damage")
        plain = x.attack.with_hit(amount=face)
        if face != 6:
            return plain
        second = None
        if "chance" in hit.marks:
            bonus = minor.strikes_to_injure(attacker) and ctx.setting(minor.VARIANT) == "carroll"
            chance = hit.mark("chance") + (minor.SWING if bonus else 0)
            second = ctx.dice.roll(100, "second roll to hit", lambda n: n <= chance and _aim(x, n))
            stat = "bs" if x.shooting else "ws"
            ctx.emit(
                Tested(attacker, stat, chance, second, second <= chance, len(ctx.dice.rolls) - 1)
            )
            ctx.say(
                attacker, f"A 6, and the second roll {'hits' if second <= chance else 'misses'}"
            )
            ctx.work(attacker, "Second roll", f"{percentile(second)} against {chance}")
            if second > chance:
                return plain
        extra = plain.with_hit(marks=hit.marks | {"extra": 1})
        if not minor.is_offered(ctx, attacker, x.target):
            return extra
        first = hit.marks.get("first")
        critical = minor.Minor(first=first, second=second, parry=hit.mark("parry"))
        if first is None or hit.least_armour:
            critical = critical.but(location=hit.location, side=hit.side)
        if ctx.unattended:
            ctx.then(x.scope, critical)
            return None
        answers = (
            answer("Minor critical", x.scope, [critical]),
            answer("Extra damage", x.scope, [at("soak", extra)]),
        )
        ctx.ask(attacker, "A minor critical, or extra damage?", wait=True, answers=answers)
        return None

    def _sum(self, x: Exchange, terms: list[Term]) -> Attack:
        hit, faces = x.hit, [x.hit.amount or 0]
        terms.append(Term("parried", -hit.mark("parry")))
        while hit.mark("extra") and faces[-1] == 6 and len(faces) <= limits.OPEN_ENDED:
            faces.append(x.ctx.dice.roll(6, "additional damage"))
        amount = max(0, sum(faces) + scores.total(terms)) * hit.times + hit.plus
        working = scores.working("+".join(map(str, faces)), terms)
        working += f", ×{hit.times}" * (hit.times != 1) + f", {signed(hit.plus)}" * bool(hit.plus)
        return x.attack.with_hit(amount=amount, working=working, marks={})

    def soak(self, x: Exchange, target: Sheet) -> Attack:
        armour = max(locations.worn(x.ctx, target, x.hit.damage()), x.hit.least_armour)
        terms = [Term("S", minor.strength(x.ctx, x.scope))]
        terms += [Term("T", -scores.need(x.ctx, target, "t")), Term("armour", -armour)]
        return self._sum(x, terms)

    def unopposed(self, x: Exchange) -> Attack:
        might = minor.known_strength(x.ctx, x.scope)
        attack = self._sum(x, [Term("S", might or 0)])
        hit, plus = attack.hits[0], " plus S," * (might is None)
        where = harm.place(hit.location, hit.side)
        x.ctx.say(
            x.attacker, f"A hit to the {where}: {hit.amount} damage{plus} before T and armour"
        )
        x.ctx.work(x.attacker, "Damage", hit.working)
        return attack
