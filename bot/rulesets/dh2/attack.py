"""Dark Heresy's standard attack."""

from collections.abc import Hashable

from bot.dice.source import percentile
from bot.engine.fight import attack
from bot.engine.fight.ruleset import Strike
from bot.engine.resolving import amounts, harm, scores
from bot.engine.resolving.context import Context, Stage, Unknown
from bot.engine.sheets.questions import Answer, Call
from bot.engine.sheets.scope import Scope
from bot.engine.sheets.sheet import Sheet, Weapon
from bot.engine.tables.model import Side
from bot.engine.tables.steps import Damage, Part, WeaponState
from bot.rulesets import locations
from bot.rulesets.dh2 import criticals

SYSTEM = "dh2"


def target_number(
    ctx: Context, label: str, value: int, terms: list[scores.Term]
) -> tuple[int, str]:
    """A score with its modifiers held within the cap, and the working."""
    cap, added = ctx.catalogue.figure(SYSTEM, "modifier-cap"), scores.total(terms)
    number = value + max(-cap, min(cap, added))
    held = f" (modifiers held to {cap})" if abs(added) > cap else ""
    return number, scores.sum_up(f"{label} {value}", terms, number) + held


def passes(face: int, number: int) -> bool:
    return face == 1 or (face <= number and face != 100)


def roll_to_hit(
    ctx: Context, scope: Scope, strike: Strike, attacker: Sheet, weapon: Weapon
) -> None:
    game, target = ctx.game(attacker), ctx.sheet(scope.opponent)
    shooting = game.shoots(weapon)
    context = f"{attacker.name} · {weapon.name}"
    hits = f"{attacker.name} hits {target.name}" if target else f"{attacker.name} hits"
    if strike.hits or (not shooting and attack.is_helpless(ctx, target)):
        attack.use_up(ctx, attacker, shot=shooting)
        ctx.headline(hits, context, "hit")
        if strike.hits:
            # Only a gun goes off by itself.
            scope = scope.but(weapon=game.stand_in("ranged")) if weapon.stand_in else scope
            location, side = game.locate_at_random(ctx)
            return ctx.then(scope, Hit(location=location, side=side))
        ctx.say(target, "Helpless: hit without a roll, and damage is rolled twice")
        return ctx.then(
            scope, Hit(location=strike.location or "body", side=strike.side, twice=True)
        )
    stat = "bs" if shooting else "ws"
    terms = [scores.Term("standard attack", ctx.catalogue.figure(game.system, "standard-attack"))]
    terms += scores.shifts(ctx, attacker, stat, "attack", "arm", weapon=weapon)
    terms += [
        *scores.against(ctx, target, shooting=shooting),
        scores.Term("modifier", strike.modifier),
    ]
    number, working = target_number(
        ctx, game.label(stat), scores.need(ctx, attacker, stat, weapon), terms
    )
    blind = shooting and any(e.condition == "blinded" for e, _ in ctx.conditions(attacker))
    jams_on = ctx.catalogue.figure(SYSTEM, "jam") if shooting else 101

    def outcome(face: int) -> Hashable:
        if face >= jams_on:
            return "jam"
        return (
            locations.of_attack(ctx, SYSTEM, face) if passes(face, number) and not blind else "miss"
        )

    face = ctx.dice.roll(100, "to hit", outcome)
    attack.use_up(ctx, attacker, shot=shooting)
    detail = f"{percentile(face)} against {working}"
    if outcome(face) == "jam":
        ctx.headline(f"{attacker.name}'s {weapon.name} jams", context, "jam")
        ctx.say(attacker, f"A shot of {jams_on} or more jams", detail)
        return ctx.then(scope.but(origin="Jam"), WeaponState(do="weapon", state="jammed"))
    if outcome(face) == "miss":
        ctx.headline(f"{attacker.name} misses", context, "miss")
        return ctx.say(attacker, "Blinded, so the shot fails" if blind else "A miss", detail)
    location, side = locations.of_attack(ctx, SYSTEM, face)
    ctx.headline(hits, context, "hit")
    ctx.say(attacker, f"A hit to the {harm.place(location, side)}", detail)
    hit = Hit(location=location, side=side)
    return _defend(ctx, scope, target, hit, shooting) if target else ctx.then(scope, hit)


def parrying_weapon(ctx: Context, sheet: Sheet) -> Weapon | None:
    game = ctx.game(sheet)
    held = sheet.held() if sheet.weapons else [game.stand_in()]
    usable = (
        w for w in held if not game.shoots(w) and not attack.hindrances(ctx, sheet, "parry", w)
    )
    return next(usable, None)


def dodge_terms(ctx: Context, sheet: Sheet) -> list[scores.Term]:
    """`dodge` on a sheet is yes, no, or the bonus of a higher rank."""
    rank = sheet.stats.get("dodge", False)
    training = scores.Term("untrained", ctx.catalogue.figure(SYSTEM, "untrained"))
    if rank is not False:
        training = scores.Term("Dodge", 0 if rank is True else int(rank))
    return [training, *scores.shifts(ctx, sheet, "dodging", "mobility")]


def _defend(ctx: Context, scope: Scope, target: Sheet, hit: "Hit", shooting: bool) -> None:
    defences: dict[str, Stage] = {}
    chances = {}
    if not shooting and parrying_weapon(ctx, target) and attack.can_react(ctx, target, "parry"):
        defences["Parry"] = React(parry=True, hit=hit)
        if (skill := scores.score(ctx, target, "ws", "sheet")) is not None:
            chances["Parry"] = skill
    if attack.can_react(ctx, target, "dodge"):
        defences["Dodge"] = React(parry=False, hit=hit)
        if (agility := scores.score(ctx, target, "ag", "sheet")) is not None:
            chances["Dodge"] = agility + scores.total(dodge_terms(ctx, target))
    sensible = sorted(chances, key=lambda label: -chances[label])
    attack.defend(ctx, scope, target, defences | {"Take it": hit}, sensible)


class Hit(Stage, name="dh2.hit"):
    location: Part
    side: Side | None = None
    twice: bool = False

    def run(self, ctx: Context, scope: Scope) -> None:
        attacker, weapon = ctx.subject(scope), scope.weapon
        assert weapon
        alone = scope.opponent is None
        try:
            dice = amounts.weapon_damage(ctx, scope)
        except Unknown:
            if alone:
                return ctx.say(attacker, "The weapon has no damage on the sheet to roll")
            raise
        melee = not ctx.game(attacker).shoots(weapon)
        strength = (scores.score if alone else scores.need)(ctx, attacker, "s") if melee else 0
        tearing = bool(weapon.stats.get("tearing"))
        rolls = [criticals.roll_damage(ctx, dice, tearing=tearing) for _ in range(1 + self.twice)]
        bonus = [scores.Term("Strength bonus", (strength or 0) // 10)]
        amount = sum(total for total, _ in rolls) + scores.total(bonus)
        working = scores.working("+".join(str(total) for total, _ in rolls), bonus)
        type_, ten = str(weapon.stats.get("type", "impact")), any(ten for _, ten in rolls)
        if not alone:
            damage = Damage(
                do="damage",
                amount=amount,
                soak="all",
                location=self.location,
                side=self.side,
                type=type_,
                pen=weapon.number("pen") or 0,
            )
            return ctx.then(scope, criticals.Wound(damage=damage, working=working, ten=ten))
        plus = " plus Strength bonus," if strength is None else ""
        ctx.say(attacker, f"{amount} {type_} damage{plus} before soak", working)
        if ten:
            ctx.say(attacker, "A natural 10: a critical roll, if any damage gets past soak")
            options = {"side": self.side} if self.side else {}
            call = Call(command=f"crit {type_} {self.location}", options=options)
            ctx.offer(attacker, Answer(label="Roll the critical", call=call))
        return None


class React(Stage, name="dh2.react"):
    parry: bool
    hit: Hit

    def run(self, ctx: Context, scope: Scope) -> None:
        attack.evade(ctx, scope, "parry" if self.parry else "dodge", self.hit)
