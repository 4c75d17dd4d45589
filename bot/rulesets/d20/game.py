"""d20 Modern: what its sheets hold, and where each of its rules is."""

from collections.abc import Collection, Mapping
from typing import ClassVar

from bot.interface import (
    Context,
    Exchange,
    Fright,
    Mend,
    Pool,
    Refusal,
    Ruleset,
    Scope,
    Sheet,
    Table,
    Tested,
    Use,
    Value,
    Verdict,
    Weapon,
    effects,
    split_speciality,
    steps,
)
from bot.rulesets.d20 import (
    abilities,
    acts,
    armour,
    checks,
    conditions,
    defense,
    figures,
    fumbles,
    grapple,
    house_tables,
    initiative,
    injury,
    profile,
    sizes,
    upgrades,
    weapons,
)
from bot.rulesets.d20.attack import D20Attack
from bot.rulesets.d20.healing import TreatInjury, try_to_come_round


class D20(Ruleset):
    system = "d20"
    title = "d20 Modern"
    place = 3
    demo = "Police officer", "Soldier", "Thug"
    table_example = house_tables.EXAMPLE
    examples: ClassVar = {
        "/d20 fumble class:machine-gun concentration:4": "after a natural 1",
        "/d20 drop category:medium-moving": "does it break?",
        "/character create name:Ada system:d20 stats:attack +4, concentration +2 "
        "weapon:Rifle, damage 2d8": "a sheet",
        "/attack": "a natural 1 runs on into the table",
    }

    character = profile.CHARACTER
    sheet_layout = profile.SHEET_LAYOUT
    tested = (*profile.ABILITIES, *profile.SAVES, *profile.SKILLS, "attack", "grapple", "init")
    signed = (*tested, "bab", "armor-penalty", "class-bonus")
    skill_bases = tuple(profile.ABILITIES)
    has_difficulty = True
    has_surprise_round = True
    tie_die = 20
    wounds = "hp"
    least_wounds = None

    weapon = profile.WEAPON
    stand_ins: ClassVar = weapons.STAND_INS
    weapon_names: ClassVar = weapons.NAMES
    sort_stats = weapons.OF_ITS_KIND
    unit = "ft"

    phases = D20Attack()
    dials = profile.DIALS
    marks = profile.MARKS
    facts = profile.FACTS
    does = acts.DOES
    medicine = TreatInjury()

    pools = (Pool("action-points", "action points", spends=True),)
    points = "action-points"
    uses: ClassVar = {
        "roll": Use(
            "a die is added to the roll", "Action point", ("add", "die", "d6", "action point")
        )
    }

    # Characters

    def how_table_is_read(self, table: Table) -> str | None:
        return house_tables.how_read(table) or super().how_table_is_read(table)

    def base(self, sheet: Sheet, stat: str) -> int | None:
        """Work out a total that the sheet lacks from its parts, if it has them.

        A sheet with no attack bonus uses its base attack bonus, or leaves it to its weapons.
        """
        if stat in sheet.stats:
            return sheet.number(stat)
        if stat == "defense":
            return defense.worked_out(sheet)
        if stat == "grapple":
            return grapple.usual_bonus(sheet)
        if stat != "attack":
            return super().base(sheet, stat)
        if "bab" in sheet.stats:
            return sheet.number("bab")
        if any(weapon.stats.keys() & {"attack", "total"} for weapon in sheet.weapons):
            return 0
        return None

    def derived(self, sheet: Sheet) -> dict[str, Value]:
        totals = {"attack": sheet.number("bab"), "defense": defense.worked_out(sheet)}
        return {stat: total for stat, total in totals.items() if total is not None}

    def tokens(self, ctx: Context, sheet: Sheet) -> list[str]:
        return figures.in_play(ctx, sheet)

    def layered(self, stat: str, under: int, over: int) -> int:
        return armour.layered(stat, under, over)

    def remarks_on(self, given: Collection[str], stats: Mapping[str, Value]) -> list[str]:
        return [*armour.remarks(given, stats), *figures.remarks(given, stats)]

    def follows_from(
        self, typed: Mapping[str, str], stats: Mapping[str, Value]
    ) -> dict[str, Value]:
        """Keep a typed Constitution score as the massive damage threshold.

        The sheet stores only the modifier, which cannot say whether the score was odd or even.
        """
        constitution = typed.get("con", "").partition("(")[0].strip()
        is_score = constitution.isdecimal() and int(constitution) > 0
        if is_score and "mas" not in typed:
            return {"mas": int(constitution)}
        return {}

    def rests_on(self, stat: str, sheet: Sheet | None = None) -> str:
        """A save or a skill uses its own total. A sheet that lacks one uses the ability."""
        if sheet is None or stat in sheet.stats:
            return stat
        if stat == "grapple":
            return stat
        skill, _ = split_speciality(stat)
        if skill in sheet.stats:
            # A skill that is listed with no subject serves for them all.
            return skill
        ability = profile.ABILITY_BEHIND.get(skill)
        return ability if ability and ability in sheet.stats else stat

    def about(self, ctx: Context, sheet: Sheet, name: str) -> Value | None:
        if name == "light-off-hand":
            off_hand = (weapon for weapon in sheet.held() if weapon.name != sheet.ready)
            return any(self.about_weapon(weapon, "light") for weapon in off_hand)
        if name == "focused":
            return any(weapon.stats.get("focus") for weapon in sheet.weapons)
        if name == "unready":
            return initiative.has_yet_to_act(ctx, sheet)
        if name == "in-surprise-round":
            return ctx.board.is_surprise_round
        if name == "pinning":
            return grapple.is_pinning(ctx, sheet)
        if name == "size-step":
            return sizes.step(sheet)
        if name == "immune-to-criticals":
            return bool(effects.immunity(ctx, sheet, "critical-hits"))
        if name == "secret":
            return sheet.secret
        if name == "id":
            return sheet.id
        if name.endswith("-foe"):
            return conditions.foe_of(sheet, name.removesuffix("-foe"))
        return None

    # Weapons

    def completed(self, stats: dict[str, Value]) -> dict[str, Value]:
        """A weapon with a rate of fire or a feed is a firearm, unless it says otherwise."""
        if stats.keys() & {"rof", "feed"}:
            stats.setdefault("class", "firearm")
        return stats

    def is_spare(self, class_: str) -> bool:
        return class_ in ("grenade", "unarmed")

    def needs_hands(self, weapon: Weapon) -> bool:
        return self.class_of(weapon) != "unarmed"

    def shoots(self, weapon: Weapon) -> bool:
        is_for_melee = self.class_of(weapon) in ("melee", "unarmed")
        return not is_for_melee or bool(weapon.stats.get("ranged-only"))

    def weapon_for(self, sheet: Sheet | None, class_: str | None = None) -> Weapon:
        """A character with no weapon ready fights unarmed."""
        is_empty_handed = sheet is not None and sheet.ready is None
        if class_ is None and is_empty_handed:
            class_ = "unarmed"
        return super().weapon_for(sheet, class_)

    def about_weapon(self, weapon: Weapon, name: str) -> Value:
        if name == "unarmed":
            return weapons.is_unarmed_strike(weapon, self.class_of(weapon))
        if name == "semi":
            return weapons.SEMIAUTOMATIC in weapons.rates_of_fire(weapon, self.class_of(weapon))
        if name == "automatic":
            return weapons.AUTOMATIC in weapons.rates_of_fire(weapon, self.class_of(weapon))
        if name == "light":
            return weapons.is_light(weapon)
        if name == "burst-setting":
            return upgrades.stat_of(weapon, name) or False
        if name == "needs-standing":
            return weapons.needs_standing(weapon, self.class_of(weapon))
        return super().about_weapon(weapon, name)

    def reload_time(self, exchange: Exchange) -> tuple[int, str]:
        turns, cost = weapons.reload_time(exchange.attacker, exchange.weapon)
        return (1 if initiative.takes_whole_turn(exchange.ctx, cost) else turns), cost

    def mend_for(self, ctx: Context, sheet: Sheet, condition: str, mend: Mend) -> Mend:
        return initiative.mend_in_time(ctx, mend)

    # Acts

    def act_target(self, ctx: Context, sheet: Sheet, act: str) -> int | None:
        if ctx.rules(sheet).acts[act].does not in acts.OF_A_GRAPPLE:
            return None
        held = grapple.partner(ctx, sheet)
        return held.id if held else None

    def begin_act(self, exchange: Exchange) -> None:
        acts.check(exchange)

    def do(self, exchange: Exchange, what: str | None) -> None:
        acts.do(exchange, what)

    def fear(self, ctx: Context, scope: Scope, fright: Fright) -> None:
        raise Refusal(
            "d20 Modern has no Fear test. Call for a Will save, as in /test stat:will "
            "difficulty:15, and on a failure use /effect add with shaken, panicked or cowering."
        )

    # Rolls

    def test(self, ctx: Context, sheet: Sheet, test: steps.Test) -> Verdict | None:
        return checks.take(ctx, sheet, test)

    def check_test(self, ctx: Context, sheet: Sheet, test: steps.Test) -> None:
        checks.refuse_if_impossible(ctx, sheet, test)

    def second_chances(self, ctx: Context, tested: Tested) -> dict[str, bool]:
        """An action point adds to a roll's total. In a fight, only one may be spent each round."""
        spent_this_round = ctx.board.fight and tested.whose.tally("points", ctx.board.round)
        if spent_this_round or not tested.graded:
            return {}
        return {"roll": not tested.passed or tested.target is None}

    def surprise(self, ctx: Context, sheet: Sheet) -> str:
        super().surprise(ctx, sheet)
        return "flat-footed, while the others get one attack or move action before round 1"

    def roll_initiative(self, ctx: Context, sheet: Sheet) -> int | None:
        return initiative.roll(ctx, sheet)

    def initiative(self, ctx: Context, sheet: Sheet, roll: int | None) -> int | None:
        return initiative.place(ctx, sheet, roll or 0)

    # Harm

    def soak(self, ctx: Context, sheet: Sheet, damage: steps.Damage) -> list[tuple[str, int]]:
        """Nothing soaks damage. A table marks what a Reflex save has halved by its type."""
        if damage.type != "halved":
            return []
        amount = int(damage.amount)
        return [("Reflex save", amount - amount // 2)]

    def wound(
        self, ctx: Context, sheet: Sheet, scope: Scope, damage: steps.Damage, amount: int
    ) -> None:
        injury.after_damage(ctx, sheet, scope, amount)

    def recovered(self, ctx: Context, sheet: Sheet) -> None:
        injury.update_conditions(ctx, sheet, dying=sheet.has("dying"))

    def rested(self, ctx: Context, sheet: Sheet, hours: int) -> None:
        super().rested(ctx, sheet, hours)
        conditions.rest(ctx, sheet, hours)
        try_to_come_round(ctx, sheet, hours)

    def after(self, ctx: Context, sheet: Sheet | None, scope: Scope, step: steps.Step) -> None:
        """A dropped weapon may break, and a condition or a lowered ability may lead to more."""
        if isinstance(step, steps.WeaponState) and step.state == "dropped" and scope.weapon:
            fumbles.offer_break_roll(ctx, scope)
        if sheet is None:
            return
        if isinstance(step, steps.Condition) and sheet.has(step.name):
            conditions.after_landing(ctx, sheet, scope, step.name)
        abilities.after_change(ctx, sheet, scope, step)
