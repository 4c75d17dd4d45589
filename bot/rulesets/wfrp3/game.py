"""The third edition's profile, checks and basic attack."""

import re
from typing import ClassVar

from bot.engine.fight import attack
from bot.engine.fight.ruleset import Ruleset, Strike
from bot.engine.resolving import amounts, harm, scores
from bot.engine.resolving.context import Context, Stage, Verdict
from bot.engine.sheets.definition import HAND
from bot.engine.sheets.profile import Profile, Stat, flag, word
from bot.engine.sheets.scope import Scope
from bot.engine.sheets.sheet import Effect, Sheet, Weapon
from bot.engine.tables.model import Value
from bot.engine.tables.steps import Damage, Test
from bot.rulesets.wfrp3 import misfires, pool, repairs
from bot.text import capital

_STANCE = (
    r"neutral|(?:conservative|reckless|[cr]) ?\d(?!\d)|\d ?(?:conservative|reckless)|[+-]?\d(?!\d)"
)


def _read_stance(text: str) -> tuple[Value, str]:
    depth = int(re.sub(r"\D", "", text) or 0)
    stance = -depth if re.match(r"-|c|\d ?c", text) else depth
    return stance, f"stance {_show_stance(stance)}" if text.isdigit() and depth else ""


def _show_stance(stance: int) -> str:
    return f"{'reckless' if stance > 0 else 'conservative'} {abs(stance)}" if stance else "neutral"


def _small(key: str, label: str, *aliases: str) -> Stat:
    return Stat(key, label, aliases=aliases, high=20)


_UNRELIABLE = Stat("unreliable", "Unreliable rating", low=1, high=20)


class Wfrp3(Ruleset):
    system = "wfrp3"
    title = "WFRP 3e"
    place = 2
    examples: ClassVar = {
        "/pool characteristic:3 expertise:1 challenge:2": "any pool",
        "/misfire unreliable:2 poor:true stars:1": "checks the stars first",
        "/character create name:Klaus system:wfrp3 stats:ag 4, s 3, wp 3 weapon:Pistol, unreliable 2, dr 6": "a gunner",
        "/misfire dice:X": "faces go by symbol too",
        "/odds misfire challenge:3": "how risky the next shot is",
    }
    character = Profile(
        _small("s", "Strength", "strength", "st", "str"),
        _small("t", "Toughness", "toughness", "to"),
        _small("ag", "Agility", "agility", "agi"),
        _small("int", "Intelligence", "intelligence"),
        _small("wp", "Willpower", "will power"),
        _small("fel", "Fellowship", "fellowship"),
        Stat("wounds", "Wounds", aliases=("w", "wound threshold", "threshold")),
        Stat(
            "stance",
            "stance",
            low=-9,
            high=9,
            pattern=_STANCE,
            read=_read_stance,
            show=_show_stance,
        ),
        _small("soak", "soak"),
        _small("defence", "defence", "defense", "def"),
        _small("discipline", "Discipline"),
        _small("intuition", "Intuition"),
        _small("weapon-skill", "Weapon Skill", "ws"),
        _small("ballistic-skill", "Ballistic Skill", "bs"),
        _small("engineering", "Engineering"),
        _small("tradecraft", "Tradecraft"),
        _UNRELIABLE,
    )
    weapon = Profile(
        word("class", "class", "melee", "ranged"),
        flag("blackpowder", "blackpowder", "black powder"),
        _UNRELIABLE,
        flag("poor", "poor quality", "poor quality"),
        Stat("dr", "DR", aliases=("damage rating", "damage"), high=99),
        HAND,
    )
    tested = ("s", "t", "ag", "int", "wp", "fel", *pool.SKILLS)
    has_difficulty = True
    wounds = "wounds"
    least_damage = 1
    signed = ("stance",)
    labels: ClassVar = {"challenge": "challenge dice"}
    settings = (misfires.WOUNDS,)
    stand_ins: ClassVar = {"melee": "Hand weapon", "ranged": "Gun"}
    weapon_names: ClassVar[dict[str, dict[str, Value]]] = {
        r"pistol|gun\b|blunderbuss|musket|rifle|bow\b|sling": {"class": "ranged"},
        r"sword|axe\b|mace|club|hammer|dagger|spear|flail|halberd": {"class": "melee"},
    }

    def class_of(self, weapon: Weapon) -> str:
        gun = weapon.stats.get("blackpowder") or "unreliable" in weapon.stats
        return str(weapon.stats.get("class") or ("ranged" if gun else "melee"))

    def weapon_for(self, sheet: Sheet | None, class_: str | None = None) -> Weapon:
        if sheet and class_ is None and not sheet.weapons and "unreliable" in sheet.stats:
            class_ = "ranged"
        if sheet and class_ == "ranged":
            weapons = sheet.ready_first()
            for weapon in weapons:
                if weapon.stats.get("blackpowder") or "unreliable" in weapon.stats:
                    return weapon
        return super().weapon_for(sheet, class_)

    def rests_on(self, stat: str) -> str:
        return pool.SKILLS.get(stat, stat)

    def roll_initiative(self, ctx: Context, sheet: Sheet) -> int | None:
        if "ag" not in sheet.stats:
            return None
        counts = pool.for_check(ctx, sheet, "ag", 0, 0)
        return pool.roll(ctx.dice, counts).successes

    def initiative(self, ctx: Context, sheet: Sheet, roll: int | None) -> int | None:
        return roll

    def test(self, ctx: Context, sheet: Sheet, test: Test) -> Verdict | None:
        pools = [
            pool.for_check(ctx, sheet, stat, test.difficulty or 0, test.modifier)
            for stat in (test.stat, test.alternative)
            if stat and scores.score(ctx, sheet, self.rests_on(stat)) is not None
        ]
        if not pools:
            return None
        result = pool.roll(ctx.dice, max(pools, key=lambda counts: sum(counts.values())))
        return Verdict(result.passed, result.describe())

    def soak(self, ctx: Context, sheet: Sheet, damage: Damage) -> list[tuple[str, int]]:
        tough = damage.soak in ("all", "toughness")
        terms = [("Toughness", scores.need(ctx, sheet, "t"))] if tough else []
        if damage.soak in ("all", "armour"):
            terms.append(("soak", max(0, (scores.score(ctx, sheet, "soak") or 0) - damage.pen)))
        return terms

    def wound(self, ctx: Context, sheet: Sheet, scope: Scope, damage: Damage, amount: int) -> None:
        self.recovered(ctx, sheet)

    def recovered(self, ctx: Context, sheet: Sheet) -> None:
        threshold = scores.score(ctx, sheet, "wounds", "unhurt")
        out = threshold is not None and sheet.wounds_lost > threshold
        harm.follow_wounds(ctx, sheet, {"unconscious": out})

    def repair(
        self, ctx: Context, scope: Scope, faults: list[Effect], smith: Sheet, skill: str | None
    ) -> bool:
        def size(skill: str) -> int:
            known = scores.score(ctx, smith, pool.SKILLS[skill])
            return -1 if known is None else known + (scores.score(ctx, smith, skill) or 0)

        if faults:
            check = repairs.Repair(skill=skill or max(repairs.SKILLS, key=size))
            ctx.then(scope.but(opponent=smith.id), check)
        return bool(faults)

    def strike(
        self, ctx: Context, scope: Scope, strike: Strike, attacker: Sheet, weapon: Weapon
    ) -> None:
        target, shooting = ctx.sheet(scope.opponent), self.shoots(weapon)
        context = f"{attacker.name} · {weapon.name}"
        hits = f"{attacker.name} hits {target.name}" if target else f"{attacker.name} hits"
        if strike.hits:
            ctx.headline(hits, context, "hit")
            return ctx.then(scope, Hit())
        rating = misfires.rating(scope, attacker)
        if rating is None and weapon.stats.get("blackpowder"):
            rating = amounts.lookup(ctx, scope, misfires.RATING)
        terms = scores.shifts(ctx, attacker, "attack", weapon=weapon)
        terms += scores.against(ctx, target, shooting=shooting)
        nerves = scores.total(scores.shifts(ctx, attacker, "challenge")) if shooting else 0
        skill = "ballistic-skill" if shooting else "weapon-skill"
        challenge = max(0, ctx.catalogue.figure(self.system, "attack-challenge") + nerves)
        counts = pool.for_check(
            ctx, attacker, skill, challenge, strike.modifier + scores.total(terms)
        )
        counts["misfortune"] += (scores.score(ctx, target, "defence") or 0) if target else 0
        result = pool.roll(ctx.dice, counts)
        attack.use_up(ctx, attacker, shot=shooting)
        failed = bool(rating and misfires.fails(result.stars, rating, poor=misfires.is_poor(scope)))
        ctx.say(
            attacker, capital(result.describe(stars_used=failed)), pool.spelled(counts), also=target
        )
        if failed and rating:
            ctx.headline(f"{attacker.name}'s {weapon.name} misfires", context, "misfire")
            return misfires.resolve(ctx, scope.knowing(misfires.RATING, rating))
        if not result.passed:
            return ctx.headline(f"{attacker.name} misses", context, "miss")
        ctx.headline(hits, context, "hit")
        return ctx.then(scope, Hit())


class Hit(Stage, name="wfrp3.hit"):
    def run(self, ctx: Context, scope: Scope) -> None:
        attacker, target = ctx.subject(scope), ctx.sheet(scope.opponent)
        game = ctx.game(attacker)
        stat = "ag" if scope.weapon and game.shoots(scope.weapon) else "s"
        might = scores.need(ctx, attacker, stat)
        first = f"{game.label(stat)} {might}"
        if target is None:
            rating = scope.weapon.number("dr") if scope.weapon else None
            amount = f"{might} + DR" if rating is None else might + rating
            detail = scores.working(first, [scores.Term("DR", rating or 0)])
            ctx.say(attacker, f"{amount} damage, before Toughness and soak", detail)
            return
        damage = Damage(do="damage", amount=0, soak="all")
        terms = [scores.Term("DR", amounts.lookup(ctx, scope, "weapon.dr"))]
        terms += [scores.Term(name, -value) for name, value in game.soak(ctx, target, damage)]
        amount = max(game.least_damage, might + scores.total(terms))
        harm.wound(ctx, target, scope, damage, amount, scores.working(first, terms))
