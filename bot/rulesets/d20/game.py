"""d20 Modern's profile, checks and basic attack."""

import re
from typing import ClassVar

from bot.engine.fight.ruleset import Ruleset
from bot.engine.resolving import harm, scores
from bot.engine.resolving.context import Context, Verdict
from bot.engine.sheets.definition import HAND
from bot.engine.sheets.events import Tested
from bot.engine.sheets.profile import Profile, Stat, word
from bot.engine.sheets.scope import Scope
from bot.engine.sheets.sheet import FROM_WOUNDS, Sheet, Weapon
from bot.engine.tables.model import Value
from bot.engine.tables.steps import DEAD, Damage, Step, Test, WeaponState
from bot.rulesets.d20 import fumbles
from bot.rulesets.d20.attack import D20Attack
from bot.text import signed


def _read_dex(text: str) -> tuple[Value, str]:
    number = int(re.sub("[ %]", "", text))
    if text[0] in "+-" or number == 0:
        return number, f"Dex {signed(number)} is a modifier"
    modifier = (number - 10) // 2
    return modifier, f"Dex {number} is a score, so its modifier is {signed(modifier)}"


def _read_threat(text: str) -> tuple[Value, str]:
    return int(re.split(r"\D", text)[0]), ""


def _bonus(key: str, label: str, *aliases: str) -> Stat:
    return Stat(key, label, aliases=aliases, low=-99, high=99, show=signed)


class D20(Ruleset):
    system = "d20"
    title = "d20 Modern"
    place = 3
    examples: ClassVar = {
        "/d20 fumble class:machine-gun concentration:4": "after a natural 1",
        "/d20 drop category:medium-moving": "does it break?",
        "/character create name:Ada system:d20 stats:attack +4, concentration +2 weapon:Rifle, damage 2d8": "a sheet",
        "/attack": "a natural 1 runs on into the table",
    }
    character = Profile(
        _bonus("concentration", "Concentration", "conc"),
        Stat("dex", "Dex", aliases=("dexterity",), low=-99, high=99, read=_read_dex, show=signed),
        _bonus("attack", "attack", "attack bonus", "atk", "bab"),
        Stat("defense", "Defense", aliases=("defence", "def", "ac")),
        Stat("hp", "HP", aliases=("hit points",), high=9_999),
    )
    weapon = Profile(
        word(
            "class",
            "class",
            *fumbles.CLASSES,
            also={"crossbow": "bow", "pistol": "firearm", "rifle": "firearm", "natural": "unarmed"},
        ),
        word(
            "category",
            "category",
            *fumbles.CATEGORIES,
            also={"small": "medium", "small-moving": "medium-moving", "throwing": "thrown"},
        ),
        Stat("damage", "damage", "dice", ("dmg",)),
        Stat(
            "threat",
            "threat range",
            aliases=("threat range", "crit", "critical"),
            low=2,
            high=20,
            pattern=r"\d\d?(?: ?- ?20|\+)?(?!\d)",
            read=_read_threat,
        ),
        Stat("hp", "HP", aliases=("hit points",), low=1),
        HAND,
    )
    tested = ("dex", "concentration", "attack")
    has_difficulty = True
    phases = D20Attack()
    wounds = "hp"
    least_wounds = None
    signed = ("concentration", "dex", "attack")
    stand_ins: ClassVar = {
        "melee": "Melee weapon",
        "bow": "Bow",
        "firearm": "Firearm",
        "machine-gun": "Machine gun",
        "rifle-grenade": "Rifle",
        "signal-pistol": "Signal pistol",
        "grenade": "Grenade",
        "unarmed": "Fists",
    }
    weapon_names: ClassVar[dict[str, dict[str, Value]]] = {
        "rifle grenade": {"class": "rifle-grenade"},
        "signal|flare": {"class": "signal-pistol"},
        "sub.?machine|smg": {"class": "firearm"},
        "machine.?gun": {"class": "machine-gun"},
        "grenade$": {"class": "grenade"},
        r"pistol|rifle|revolver|gun\b|carbine": {"class": "firearm"},
        r"bow\b": {"class": "bow"},
        r"\b(fists?|claws?|bite|kick|unarmed)\b": {"class": "unarmed"},
        r"sword|knife|axe\b|club|baton|bayonet|machete": {"class": "melee"},
    }

    def is_spare(self, class_: str) -> bool:
        return class_ in ("grenade", "unarmed")

    def needs_hands(self, weapon: Weapon) -> bool:
        return self.class_of(weapon) != "unarmed"

    def shoots(self, weapon: Weapon) -> bool:
        return self.class_of(weapon) not in ("melee", "unarmed")

    def weapon_for(self, sheet: Sheet | None, class_: str | None = None) -> Weapon:
        unarmed = sheet is not None and class_ is None and sheet.ready is None
        return super().weapon_for(sheet, "unarmed" if unarmed else class_)

    def after(self, ctx: Context, sheet: Sheet | None, scope: Scope, step: Step) -> None:
        if isinstance(step, WeaponState) and step.state == "dropped" and scope.weapon:
            fumbles.offer_break_roll(ctx, scope)

    def roll_initiative(self, ctx: Context, sheet: Sheet) -> int | None:
        return ctx.dice.roll(20, f"{sheet.name}'s initiative")

    def initiative(self, ctx: Context, sheet: Sheet, roll: int | None) -> int | None:
        return (roll or 0) + (scores.score(ctx, sheet, "dex", "order") or 0)

    def test(self, ctx: Context, sheet: Sheet, test: Test) -> Verdict | None:
        known = [
            (bonus, stat)
            for stat in (test.stat, test.alternative)
            if stat and (bonus := scores.score(ctx, sheet, stat)) is not None
        ]
        if not known:
            return None
        bonus, stat = max(known)
        terms = [scores.Term(self.label(stat), bonus), scores.Term("modifier", int(test.modifier))]
        terms += scores.shifts(ctx, sheet, stat)
        number = (
            ctx.catalogue.figure(self.system, "dc") if test.difficulty is None else test.difficulty
        )
        needed = number - scores.total(terms)
        face = ctx.dice.roll(20, f"{self.label(stat)} check", lambda face: face >= needed)
        total = face + scores.total(terms)
        ctx.emit(
            Tested(sheet, stat, test.difficulty, total, total >= number, len(ctx.dice.rolls) - 1)
        )
        return Verdict(
            total >= number, scores.sum_up(str(face), terms, total), total, rank=(total, bonus)
        )

    def soak(self, ctx: Context, sheet: Sheet, damage: Damage) -> list[tuple[str, int]]:
        return []

    def wound(self, ctx: Context, sheet: Sheet, scope: Scope, damage: Damage, amount: int) -> None:
        left = scores.score(ctx, sheet, "hp")
        if left is not None and left <= ctx.catalogue.figure(self.system, "dead-at"):
            ctx.then(scope.but(origin=FROM_WOUNDS), DEAD)
        else:
            self._follow(ctx, sheet, dying=True)

    def recovered(self, ctx: Context, sheet: Sheet) -> None:
        self._follow(ctx, sheet, dying=sheet.has("dying"))

    def _follow(self, ctx: Context, sheet: Sheet, *, dying: bool) -> None:
        left = scores.score(ctx, sheet, "hp")
        if left is not None:
            states = {"disabled": left == 0, "dying": dying and left < 0, "unconscious": left < 0}
            harm.follow_wounds(ctx, sheet, states)
