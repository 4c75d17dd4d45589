"""The third edition's profile, checks and basic attack."""

import re
from typing import ClassVar

from bot.engine.fight.ruleset import Ruleset
from bot.engine.resolving import harm, scores
from bot.engine.resolving.context import Context, Verdict
from bot.engine.sheets.definition import HAND
from bot.engine.sheets.events import Tested
from bot.engine.sheets.profile import Profile, Stat, flag, word
from bot.engine.sheets.scope import Scope
from bot.engine.sheets.sheet import Effect, Sheet, Weapon
from bot.engine.tables.model import Value
from bot.engine.tables.steps import Damage, Test
from bot.rulesets.wfrp3 import misfires, pool, repairs
from bot.rulesets.wfrp3.attack import Wfrp3Attack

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
    phases = Wfrp3Attack()
    wounds = "wounds"
    least_damage = 1
    signed = ("stance",)
    optional = ("soak", "defence", "stance", *pool.SKILLS)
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

    def rests_on(self, stat: str, sheet: Sheet | None = None) -> str:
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
            pool.for_check(ctx, sheet, stat, test.difficulty or 0, int(test.modifier))
            for stat in (test.stat, test.alternative)
            if stat and scores.score(ctx, sheet, self.rests_on(stat)) is not None
        ]
        if not pools:
            return None
        first = len(ctx.dice.rolls)
        result = pool.roll(ctx.dice, max(pools, key=lambda counts: sum(counts.values())))
        ctx.emit(Tested(sheet, test.stat, 1, result.successes, result.passed, first))
        return Verdict(result.passed, result.describe(), rank=(result.successes,) * result.passed)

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
