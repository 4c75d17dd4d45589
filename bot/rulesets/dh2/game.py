"""Dark Heresy's profile, tests, soak and Fatigue."""

from typing import ClassVar

from bot.engine.fight.ruleset import Ruleset
from bot.engine.resolving import effects, harm, scores
from bot.engine.resolving.context import Context, Verdict
from bot.engine.resolving.dials import Dials
from bot.engine.sheets.definition import DEFEND, HAND
from bot.engine.sheets.profile import NO, YES, Profile, Stat, flag, word
from bot.engine.sheets.scope import Scope
from bot.engine.sheets.sheet import FROM_FATIGUE, Sheet
from bot.engine.tables.model import Value
from bot.engine.tables.steps import DEAD, Condition, Damage, Fact, Fatigue, Modifier, Step, Test
from bot.rulesets import locations
from bot.rulesets.dh2 import attack, criticals, evasion, format_1, tests  # noqa: F401
from bot.rulesets.dh2.damage import roll_dice, soak_terms
from bot.rulesets.dh2.tests import CHARACTERISTICS
from bot.text import signed

_RANK = r"(?:yes|no|true|false|untrained|trained|known)(?![a-z])|\+?[0-3]0?(?!\d)"


def _read_rank(text: str) -> tuple[Value, str]:
    if text[0].isalpha() or text in (*YES, *NO):
        return text not in (*NO, "untrained"), ""
    if int(text) % 10:
        raise ValueError("give yes, no, +10, +20 or +30")
    return int(text) or True, ""


class DarkHeresy(Ruleset):
    system = "dh2"
    title = "Dark Heresy"
    place = 4
    examples: ClassVar = {
        "/character create name:Voss system:dh2 stats:t 35, wp 30, ag 32, wounds 12, helmet yes": "a sheet",
        "/crit impact arm target:Voss side:left": "rolls the d5",
        "/crit energy body row:7": "a row, for critical damage",
        "/damage target:Voss amount:1d10 type:rending": "soak, tens and criticals",
    }
    character = Profile(
        Stat("ws", "WS", aliases=("weapon skill",)),
        Stat("bs", "BS", aliases=("ballistic skill",)),
        Stat("s", "Strength", aliases=("strength", "str")),
        Stat("t", "Toughness", aliases=("toughness",)),
        Stat("ag", "Agility", aliases=("agility", "agi")),
        Stat("int", "Intelligence", aliases=("intelligence",)),
        Stat("per", "Perception", aliases=("perception",)),
        Stat("wp", "Willpower", aliases=("will power",)),
        Stat("fel", "Fellowship", aliases=("fellowship",)),
        Stat("ifl", "Influence", aliases=("influence", "inf")),
        Stat("m", "Movement", aliases=("movement", "move"), high=99),
        Stat("wounds", "Wounds", aliases=("w",)),
        Stat("fate", "Fate", aliases=("fate points", "fp"), high=99),
        *locations.ARMOUR,
        flag("helmet", "helmet"),
        flag("ammo", "ammunition", "ammunition"),
        flag("grenades", "grenades", "grenade"),
        Stat("dodge", "Dodge", "flag", pattern=_RANK, read=_read_rank, show=signed),
        DEFEND,
    )
    weapon = Profile(
        word(
            "class",
            "class",
            "melee",
            "ranged",
            also=dict.fromkeys(("pistol", "basic", "heavy"), "ranged"),
        ),
        Stat("damage", "damage", "dice", ("dmg", "dam")),
        word(
            "type",
            "type",
            *criticals.TYPES,
            also={"e": "energy", "x": "explosive", "i": "impact", "r": "rending"},
        ),
        Stat("pen", "Pen", aliases=("penetration",), high=99),
        flag("tearing", "Tearing"),
        flag("grenade", "a grenade"),
        flag("powered", "powered"),
        HAND,
    )
    tested = (*CHARACTERISTICS, "ifl", "dodge", "parry")
    phases = attack.Dh2Attack()
    wounds = "wounds"
    cheats_death = "fate"
    body = locations.BODY
    halves_up = True
    d5_is_d10 = True
    groups: ClassVar = {"all-but-toughness": tuple(c for c in CHARACTERISTICS if c != "t")}
    labels: ClassVar = {
        "all-but-toughness": "all but Toughness",
        "parry": "parry",
        "medicae": "Medicae",
    }
    stand_ins: ClassVar = {"melee": "Weapon", "ranged": "Gun"}
    weapon_names: ClassVar[dict[str, dict[str, Value]]] = {
        "grenade$": {"class": "ranged", "grenade": True},
        r"^(chain|power )": {"class": "melee", "powered": True},
        r"pistol|gun\b|rifle|bolter|revolver|stubber|flamer": {"class": "ranged"},
        r"sword|knife|axe\b|club|maul|staff|hammer": {"class": "melee"},
    }

    def is_halved(self, sheet: Sheet, stat: str, value: int) -> bool:
        return stat in CHARACTERISTICS and value // 10 < sheet.fatigue

    def rests_on(self, stat: str) -> str:
        return {"dodge": "ag", "parry": "ws"}.get(stat, stat)

    def locate_at_random(self, ctx: Context) -> locations.Location:
        return locations.at_random(ctx, self.system)

    def fact(self, ctx: Context, sheet: Sheet, scope: Scope, fact: Fact) -> bool | None:
        if fact.about == "armour":
            points = scores.armour(ctx, sheet, scope.location, scope.side)
            return None if points is None else points > fact.above
        if not fact.about.startswith("weapon.") or all(w.stand_in for w in sheet.weapons):
            return None
        if fact.about == "weapon.grenade":
            if scope.weapon:
                return bool(scope.weapon.stats.get("grenade"))
            return False if sheet.stats.get("grenades") is False else None
        return None if scope.weapon else False

    def after(self, ctx: Context, sheet: Sheet | None, scope: Scope, step: Step) -> None:
        if sheet is None or sheet.dead or not isinstance(step, Modifier | Fatigue):
            return
        toughness = scores.score(ctx, sheet, "t", "rested")
        if isinstance(step, Modifier) and "t" in step.stats and toughness == 0:
            ctx.say(sheet, "Toughness has fallen to 0")
            ctx.then(scope, DEAD)
        elif isinstance(step, Fatigue) and step.op == "add":
            self._collapse(ctx, sheet, scope.but(origin=FROM_FATIGUE), toughness)

    def _collapse(self, ctx: Context, sheet: Sheet, scope: Scope, toughness: int | None) -> None:
        willpower = scores.score(ctx, sheet, "wp", "rested")
        if toughness is None or willpower is None:
            # Neither bonus can be below 0, so the one that is known may rule a collapse out.
            if sheet.fatigue > (toughness or willpower or 0) // 10:
                ctx.aside(
                    None, "Collapse from Fatigue is not checked without Toughness and Willpower"
                )
            return
        bonus = toughness // 10
        threshold = bonus + willpower // 10
        if sheet.fatigue > 2 * threshold:
            ctx.say(sheet, "Fatigue is past twice what the body can bear", f"threshold {threshold}")
            ctx.then(scope, DEAD)
        elif sheet.fatigue > threshold and not any(
            e.condition == "unconscious" and e.origin == scope.origin for e in sheet.effects
        ):
            waking = Fatigue(do="fatigue", op="set", amount=bonus)
            minutes = max(1, ctx.catalogue.figure(self.system, "collapse-minutes") - bonus)
            ctx.then(
                scope,
                Condition(do="condition", name="unconscious", minutes=minutes, then=(waking,)),
            )

    def recovered(self, ctx: Context, sheet: Sheet) -> None:
        """Someone whose Fatigue is healed comes round at once."""
        bonuses = ((scores.score(ctx, sheet, stat, "rested") or 0) // 10 for stat in ("t", "wp"))
        if sheet.fatigue <= sum(bonuses):
            out = [
                e for e in sheet.effects if (e.condition, e.origin) == ("unconscious", FROM_FATIGUE)
            ]
            effects.take_off(ctx, sheet, out, "ended")

    def spared(self, ctx: Context, sheet: Sheet) -> None:
        toughness = scores.score(ctx, sheet, "t", "rested")
        if toughness is not None:
            harm.restore(sheet, fatigue=max(0, sheet.fatigue - toughness // 10))

    def roll_initiative(self, ctx: Context, sheet: Sheet) -> int | None:
        return ctx.dice.roll(10, f"{sheet.name}'s initiative")

    def initiative(self, ctx: Context, sheet: Sheet, roll: int | None) -> int | None:
        return (roll or 0) + (scores.score(ctx, sheet, "ag", "order") or 0) // 10

    def test(self, ctx: Context, sheet: Sheet, test: Test) -> Verdict | None:
        if test.stat not in ("dodge", "parry"):
            return tests.take(ctx, sheet, test)
        guard = evasion.guard_of(ctx, sheet) if test.stat == "parry" else None
        return tests.take(
            ctx, sheet, test, Dials(ctx, None, sheet, guard=guard).terms(test.stat), guard
        )

    def soak(self, ctx: Context, sheet: Sheet, damage: Damage) -> list[tuple[str, int]]:
        return soak_terms(Dials(ctx, None, sheet), sheet, damage)

    def wound(self, ctx: Context, sheet: Sheet, scope: Scope, damage: Damage, amount: int) -> None:
        wounds = scores.score(ctx, sheet, "wounds", "unhurt")
        if wounds is not None and (critical := sheet.wounds_lost - wounds) > 0:
            ctx.say(sheet, f"Critical damage now stands at {critical}", severity=3)
            type_ = damage.type if damage.type in criticals.TYPES else "impact"
            ctx.then(scope, criticals.Critical(type=type_, row=critical))

    def deal(self, ctx: Context, scope: Scope, damage: Damage) -> None:
        dice, flat = roll_dice(ctx, self.system, damage.amount)
        amount, ten = flat + sum(die.value for die in dice), any(die.natural == 10 for die in dice)
        damage = damage.but(amount=amount, location=damage.location or "body")
        ctx.then(scope, criticals.Wound(damage=damage, working=str(amount), ten=ten))
