"""The first edition's attack: to hit, the defence, damage, and the second roll after a 6."""

from collections.abc import Hashable
from typing import Self

from bot import limits
from bot.dice.source import percentile
from bot.engine.fight import attack
from bot.engine.fight.ruleset import Strike
from bot.engine.resolving import harm, scores
from bot.engine.resolving.context import Context, Stage, answer
from bot.engine.sheets.scope import Scope
from bot.engine.sheets.sheet import Sheet, Weapon
from bot.engine.tables.model import Side
from bot.engine.tables.steps import Blow, Condition, Damage, Part
from bot.rulesets import locations
from bot.rulesets.wfrp1 import fumbles, minor
from bot.text import signed

_PARRY_COST = Condition(do="condition", name="no-attack", until="next-attack", stack=True)


def roll_to_hit(
    ctx: Context, scope: Scope, strike: Strike, attacker: Sheet, weapon: Weapon
) -> None:
    game, target = ctx.game(attacker), ctx.sheet(scope.opponent)
    shooting, class_ = game.shoots(weapon), game.class_of(weapon)
    # A shield swung at someone fumbles as any hand weapon does.
    class_ = "melee" if class_ == "parry" else class_
    context = f"{attacker.name} · {weapon.name}"
    hits = f"{attacker.name} hits {target.name}" if target else f"{attacker.name} hits"
    helpless = attack.is_helpless(ctx, target)
    if helpless or strike.hits:
        attack.use_up(ctx, attacker, shot=shooting)
        ctx.headline(hits, context, "hit")
        ctx.say(target, "Helpless: hit without a roll, for double damage" if helpless else "Hit")
        where = Hit(location=strike.location or "body", side=strike.side)
        ctx.then(scope, where.but(times=2 if helpless else 1))
        return
    stat = "bs" if shooting else "ws"
    value = scores.need(ctx, attacker, stat, weapon)
    terms = fumbles.roll_terms(ctx, attacker, class_, stat, weapon)
    terms += [
        *scores.against(ctx, target, shooting=shooting),
        scores.Term("modifier", strike.modifier),
    ]
    chance = value + scores.total(terms)

    def alike(face: int) -> Hashable:
        return (
            _aim(ctx, attacker, face)
            if face <= chance
            else fumbles.is_fumble(face, chance) and face
        )

    face = ctx.dice.roll(100, "to hit", alike)
    attack.use_up(ctx, attacker, shot=shooting)
    detail = (
        f"{percentile(face)} against {scores.sum_up(f'{game.label(stat)} {value}', terms, chance)}"
    )
    if face > chance:
        fumbled = fumbles.is_fumble(face, chance) and not strike.free
        fumbled_on_a_table = fumbled and class_ != "gunpowder"
        outcome = "fumble" if fumbled_on_a_table else "miss"
        ctx.headline(
            f"{attacker.name} {'fumbles' if fumbled_on_a_table else 'misses'}", context, outcome
        )
        ctx.say(attacker, "A miss, and a double" if fumbled else "A miss", detail)
        if fumbled:
            fumbles.read(ctx, scope, class_, face)
        return
    location, side = locations.of_attack(ctx, game.system, face)
    ctx.headline(hits, context, "hit")
    ctx.say(attacker, f"A hit to the {harm.place(location, side)}", detail)
    hit = Hit(first=face, chance=chance, location=location, side=side)
    if target is None or shooting:
        ctx.then(scope, hit)
    else:
        _defend(ctx, scope, target, hit)


def _aim(ctx: Context, attacker: Sheet, face: int) -> Hashable:
    return tuple(
        minor.swung(ctx, attacker.system, face)[: 3 if minor.strikes_to_injure(attacker) else 1]
    )


def _defend(ctx: Context, scope: Scope, target: Sheet, hit: "Hit") -> None:
    game = ctx.game(target)
    guard = game.weapon_for(target, "parry")
    defences: dict[str, Stage] = {}
    sensible = []
    if (
        not game.shoots(guard)
        and game.needs_hands(guard)
        and not attack.hindrances(ctx, target, "parry", guard)
    ):
        defences["Parry"] = Parry(hit=hit)
        given_up = sum(e.condition == "no-attack" and "attack" in e.end.on for e in target.effects)
        if "ws" in target.stats and given_up < (scores.score(ctx, target, "a") or 1):
            sensible.append("Parry")
    if target.stats.get("dodge") and attack.can_react(ctx, target, "dodge"):
        defences["Dodge"] = Dodge(hit=hit)
        sensible = ["Dodge", *sensible] if "i" in target.stats else sensible
    attack.defend(ctx, scope, target, defences | {"Take it": hit}, sensible)


class Hit(Stage, name="wfrp1.hit"):
    """A blow that has not landed. With no `chance`, it needed no roll to hit."""

    first: int | None = None
    chance: int | None = None
    location: Part
    side: Side | None = None
    parry: int = 0
    times: int = 1
    plus: int = 0
    least_armour: int = 0

    def altered(self, blow: Blow) -> Self:
        hit = self.but(times=self.times * blow.times, plus=self.plus + blow.plus)
        if blow.location:
            hit = hit.but(location=blow.location, side=None)
        return hit.but(least_armour=max(self.least_armour, blow.least_armour))

    def run(self, ctx: Context, scope: Scope) -> None:
        attacker, target = ctx.subject(scope), ctx.sheet(scope.opponent)
        if target and ctx.is_dead(target):
            return None
        face = ctx.dice.roll(6, "damage")
        plain = Wound(hit=self, rolled=face)
        if face != 6:
            return ctx.then(scope, plain)
        second = None
        if self.chance is not None:
            bonus = minor.strikes_to_injure(attacker) and ctx.setting(minor.VARIANT) == "carroll"
            chance = self.chance + (minor.SWING if bonus else 0)
            second = ctx.dice.roll(
                100, "second roll to hit", lambda n: n <= chance and _aim(ctx, attacker, n)
            )
            result = "hits" if second <= chance else "misses"
            ctx.say(
                attacker,
                f"A 6, and the second roll {result}",
                f"{percentile(second)} against {chance}",
            )
            if second > chance:
                return ctx.then(scope, plain)
        extra = plain.but(extra=True)
        if not minor.is_offered(ctx, attacker, target):
            return ctx.then(scope, extra)
        critical = minor.Minor(first=self.first, second=second, parry=self.parry)
        if self.first is None or self.least_armour:
            critical = critical.but(location=self.location, side=self.side)
        if ctx.unattended:
            return ctx.then(scope, critical)
        answers = (
            answer("Minor critical", scope, [critical]),
            answer("Extra damage", scope, [extra]),
        )
        return ctx.ask(attacker, "A minor critical, or extra damage?", wait=True, answers=answers)


class Wound(Stage, name="wfrp1.wound"):
    hit: Hit
    rolled: int
    extra: bool = False

    def run(self, ctx: Context, scope: Scope) -> None:
        hit, target = self.hit, ctx.sheet(scope.opponent)
        might = minor.known_strength(ctx, scope)
        damage = Damage(do="damage", amount=0, location=hit.location, side=hit.side)
        terms = [scores.Term("S", might or 0)]
        if target:
            armour = max(locations.worn(ctx, target, damage), hit.least_armour)
            terms += [
                scores.Term("T", -scores.need(ctx, target, "t")),
                scores.Term("armour", -armour),
            ]
        terms.append(scores.Term("parried", -hit.parry))
        faces = [self.rolled]
        while self.extra and faces[-1] == 6 and len(faces) <= limits.OPEN_ENDED:
            faces.append(ctx.dice.roll(6, "additional damage"))
        amount = max(0, sum(faces) + scores.total(terms)) * hit.times + hit.plus
        detail = scores.working("+".join(map(str, faces)), terms)
        detail += f", ×{hit.times}" if hit.times != 1 else ""
        detail += f", {signed(hit.plus)}" if hit.plus else ""
        if target:
            harm.wound(ctx, target, scope, damage, amount, detail)
        else:
            plus = "" if might is not None else " plus S,"
            ctx.say(ctx.sheet(scope.subject), f"{amount} damage{plus} before T and armour", detail)


class Parry(Stage, name="wfrp1.parry"):
    hit: Hit

    def run(self, ctx: Context, scope: Scope) -> None:
        defender = ctx.sheet(scope.opponent)
        if defender is None:
            return None
        guard = ctx.game(defender).weapon_for(defender, "parry")
        if attack.hindrances(ctx, defender, "parry", guard):
            ctx.say(defender, "No longer able to parry")
            return ctx.then(scope, self.hit)
        value = scores.need(ctx, defender, "ws", guard)
        terms = fumbles.roll_terms(ctx, defender, "parry", "ws", guard)
        chance = value + scores.total(terms)
        face = ctx.dice.roll(
            100, "parry", lambda n: (n <= chance, fumbles.is_fumble(n, chance) and n)
        )
        detail = f"{percentile(face)} against {scores.sum_up(f'WS {value}', terms, chance)}"
        hit, fumbled = self.hit, fumbles.is_fumble(face, chance)
        if face <= chance:
            hit = hit.but(parry=ctx.dice.roll(6, "damage parried"))
        result = f"The parry stops {hit.parry}" if hit.parry else "The parry fails"
        ctx.say(defender, "The parry is fumbled" if fumbled else result, detail)
        ctx.then(scope, Landing(hit=hit, arm=guard.sides[-1]))
        parrying = Scope(
            system=defender.system, subject=defender.id, opponent=scope.subject, weapon=guard
        )
        if fumbled:
            fumbles.read(ctx, parrying, "parry", face)
        defender.acted_in = ctx.board.round
        return ctx.then(parrying.but(origin="Parry"), _PARRY_COST)


class Landing(Stage, name="wfrp1.after-parry"):
    """A blow past a parry. If a fumble turns it onto an arm, that is the parrying one."""

    hit: Hit
    arm: Side

    def altered(self, blow: Blow) -> Self:
        hit = self.hit.altered(blow)
        return self.but(hit=hit.but(side=self.arm) if blow.location in ("arm", "leg") else hit)

    def run(self, ctx: Context, scope: Scope) -> None:
        ctx.then(scope, self.hit)


class Dodge(Stage, name="wfrp1.dodge"):
    hit: Hit

    def run(self, ctx: Context, scope: Scope) -> None:
        attack.evade(ctx, scope, "dodge", self.hit)
