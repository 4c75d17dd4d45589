"""Dark Heresy's table of contents: what the game declares, and where each of its rules is."""

from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar

from bot.interface import (
    HUMAN,
    Context,
    Dials,
    Exchange,
    Fright,
    Location,
    Mend,
    Pool,
    Rules,
    Ruleset,
    Scope,
    Sheet,
    Table,
    Term,
    Tested,
    Value,
    Verdict,
    Weapon,
    Working,
    d100,
    scores,
    steps,
)
from bot.rulesets.dh2 import (
    acts,
    carried,
    characteristics,
    criticals,
    evasion,
    fate,
    fatigue,
    fear,
    free_attacks,
    gear_acts,
    grapple,
    house_tables,
    madness,
    profile,
    skill_rolls,
    soak,
    talent_dials,
    training,
    traits,
    typed_damage,
    unarmed,
    upgrades,
    weapon_profile,
    weapons,
)
from bot.rulesets.dh2.attack import Dh2Attack
from bot.rulesets.dh2.characteristics import CHARACTERISTICS, SKILLS
from bot.rulesets.dh2.damage import DEGREES_FOR_DAMAGE
from bot.rulesets.dh2.healing import Medicae


class DarkHeresy(Ruleset):
    system = "dh2"
    title = "Dark Heresy"
    place = 4
    table_example = house_tables.EXAMPLE
    examples: ClassVar = {
        "/character create name:Voss system:dh2 stats:t 35, wp 30, ag 32, wounds 12, helmet yes": "a sheet",
        "/crit impact arm target:Voss side:left": "rolls the d5",
        "/crit energy body row:7": "a row, for critical damage",
        "/weapon add name:Autogun stats:basic, damage 1d10+3, rof S/3/10, clip 30, range 100": "as printed",
        "/act action:aim": "remembered until it is used",
        "/attack action:full-auto range:40 situation:cover 4": "a burst, with its jam and its clip",
        "/test stat:awareness": "with degrees; against: makes it opposed",
        "/fear rating:2": "the party's Fear test, with Shock and Insanity",
        "/damage target:Voss amount:1d10 type:rending": "soak, tens and criticals",
    }
    demo = "Enforcer", "Deserter", "Cultist"
    settings = (DEGREES_FOR_DAMAGE,)

    # Sheets.
    character = profile.CHARACTER
    sheet_layout = profile.SHEET_LAYOUT
    body = HUMAN
    wounds = "wounds"
    tested = (*CHARACTERISTICS, "ifl", *SKILLS)
    skill_bases = (*CHARACTERISTICS, "ifl")
    tests_bare_numbers = True
    groups: ClassVar = {
        "all-but-toughness": tuple(stat for stat in CHARACTERISTICS if stat != "t"),
        "characteristics": CHARACTERISTICS,
    }
    labels: ClassVar = {
        "all-but-toughness": "all but Toughness",
        "characteristics": "all characteristics",
    } | weapon_profile.LABELS
    medicine = Medicae()

    # Weapons and attacks.
    weapon = weapon_profile.WEAPON
    weapon_names = weapons.STATS_BY_NAME
    stand_ins: ClassVar = {"melee": "Weapon", "ranged": "Gun"}
    phases = Dh2Attack()
    dials = profile.DIALS | weapon_profile.DIALS | talent_dials.DIALS
    marks = profile.MARKS | weapon_profile.MARKS | talent_dials.MARKS
    facts = (*weapon_profile.FACTS, *talent_dials.FACTS)
    does = (*gear_acts.DOES, *talent_dials.DOES)
    damage_types = criticals.TYPES

    # Fate points.
    pools = (
        Pool("fate", "Fate", spends=True),
        Pool("insanity", "Insanity"),
        Pool("corruption", "Corruption"),
    )
    points = "fate"
    cheats_death = "fate"
    gives_up_fate = "Burn"
    uses = fate.USES

    # Dice and rounding.
    scatter = (8, 1, 2, 7, 3, 6, 6, 5, 4, 4)
    halves_up = True
    d5_is_d10 = True

    # Sheets

    def how_table_is_read(self, table: Table) -> str | None:
        return house_tables.how_read(table) or super().how_table_is_read(table)

    def upgrade(self, sheet: Sheet) -> None:
        upgrades.upgrade_sheet(sheet)

    def follows_from(
        self, typed: Mapping[str, str], stats: Mapping[str, Value]
    ) -> dict[str, Value]:
        return traits.fate_of(typed, stats)

    def layered(self, stat: str, under: int, over: int) -> int:
        """Armour does not add up: the best piece protects, and the most awkward limits Agility."""
        return min(under, over) if stat == "max-agility" else max(under, over)

    def about(self, ctx: Context, sheet: Sheet, name: str) -> Value | None:
        """Let a rule ask for a characteristic's bonus, as in `s-bonus`."""
        stat = name.removesuffix("-bonus")
        if name.endswith("-bonus") and stat in CHARACTERISTICS:
            return characteristics.bonus(ctx, sheet, stat)
        if name in acts.ASKED_ABOUT:
            return acts.about(ctx, sheet, name)
        return None

    def fact(self, ctx: Context, sheet: Sheet, scope: Scope, fact: steps.Fact) -> bool | None:
        """Answer what the critical tables ask about a victim's armour and weapons."""
        if fact.about == "armour":
            points = scores.armour(ctx, sheet, scope.location, scope.side)
            return None if points is None else points > fact.above
        return carried.fact(ctx, sheet, scope, fact.about)

    # Weapons

    def meant_for_weapon(
        self, given: dict[str, Value | None], typed: Mapping[str, str]
    ) -> dict[str, Value | None]:
        if weapon_profile.leaves_out_strength(typed.get("damage", "")):
            return given | {"printed": None}
        return given

    def completed(self, stats: dict[str, Value]) -> dict[str, Value]:
        return weapons.completed(stats)

    def refitted(
        self,
        rules: Rules,
        before: Mapping[str, Value],
        after: dict[str, Value],
        typed: Collection[str],
    ) -> dict[str, Value]:
        return weapons.with_clip_refitted(rules.figures, before, after, typed)

    def needs_hands(self, weapon: Weapon) -> bool:
        return not weapon.stats.get("natural")

    def about_weapon(self, weapon: Weapon, name: str) -> Value:
        value = weapons.about(weapon, name)
        return super().about_weapon(weapon, name) if value is None else value

    def bare_hands(self, ctx: Context, sheet: Sheet) -> Weapon:
        return unarmed.bare_hands(sheet)

    def reload_time(self, exchange: Exchange) -> tuple[int, str]:
        return weapons.reload_time(exchange)

    # Acts

    def begin_act(self, exchange: Exchange) -> None:
        acts.check(exchange)
        gear_acts.check(exchange)
        grapple.check_target(exchange)

    def act_target(self, ctx: Context, sheet: Sheet, act: str) -> int | None:
        return grapple.partner_for(ctx, sheet, act) or free_attacks.first_foe_left(ctx, sheet, act)

    def do(self, exchange: Exchange, what: str | None) -> None:
        gear_acts.do(exchange, what)
        acts.do(exchange, what)

    def mend_for(self, ctx: Context, sheet: Sheet, condition: str, mend: Mend) -> Mend:
        return acts.mend_for(sheet, condition, mend)

    # Turns and fights

    def only_action(self, weapon: Weapon) -> str | None:
        return weapons.only_burst(weapon)

    def turn_started(self, ctx: Context, sheet: Sheet) -> None:
        traits.turn_started(ctx, sheet)

    def fight_ended(self, ctx: Context, sheet: Sheet) -> None:
        traits.fight_ended(ctx, sheet)

    def left_rounds(self, ctx: Context, sheet: Sheet) -> None:
        traits.left_rounds(ctx, sheet)

    # Tests and initiative

    def rests_on(self, stat: str, sheet: Sheet | None = None) -> str:
        return characteristics.rests_on(stat)

    def test(self, ctx: Context, sheet: Sheet, test: steps.Test) -> Verdict | None:
        if test.stat in evasion.EVASIONS:
            return evasion.take_test(ctx, sheet, test)
        return skill_rolls.take(ctx, sheet, test, graded=skill_rolls.is_open_ended(test))

    def check_test(self, ctx: Context, sheet: Sheet, test: steps.Test) -> None:
        training.check_test(ctx, sheet, test)

    def roll_initiative(self, ctx: Context, sheet: Sheet) -> int | None:
        return ctx.dice.roll(10, f"{sheet.name}'s initiative")

    def initiative(self, ctx: Context, sheet: Sheet, roll: int | None) -> int | None:
        """Add the Agility bonus to the d10."""
        agility = scores.score(ctx, sheet, "ag", "order") or 0
        agility = skill_rolls.agility_in_armour(sheet, agility)
        return (roll or 0) + characteristics.bonus_from(sheet, "ag", agility)

    # Damage

    def locate_at_random(self, ctx: Context) -> Location:
        return d100.random_location(ctx, self.system)

    def deal(self, ctx: Context, scope: Scope, damage: steps.Damage) -> None:
        typed_damage.deal(ctx, self.system, scope, damage)

    def soak(self, ctx: Context, sheet: Sheet, damage: steps.Damage) -> list[Term]:
        return soak.protection(Dials(ctx, None, sheet), sheet, damage)

    def lessened(
        self, ctx: Context, sheet: Sheet, amount: int, critical: Sequence[Term]
    ) -> tuple[int, Working]:
        return criticals.adjusted(ctx, sheet, amount, critical)

    def critical_damage(self, ctx: Context, sheet: Sheet) -> int:
        return criticals.damage_taken(ctx, sheet)

    def wound(
        self, ctx: Context, sheet: Sheet, scope: Scope, damage: steps.Damage, amount: int
    ) -> None:
        if critical_damage := self.critical_damage(ctx, sheet):
            criticals.suffer(ctx, sheet, scope, damage, critical_damage)

    def after(self, ctx: Context, sheet: Sheet | None, scope: Scope, step: steps.Step) -> None:
        """Follow up a strain on the mind, a Toughness that is gone, and too much Fatigue."""
        if sheet is None:
            return
        fear.after(ctx, sheet, scope, step)
        traits.after(ctx, sheet, scope, step)
        if sheet.dead:
            return
        if isinstance(step, steps.Modifier):
            toughness = scores.score(ctx, sheet, "t", "rested")
            if "t" in step.stats and toughness == 0:
                ctx.say(sheet, "Toughness has fallen to 0")
                ctx.then(scope, steps.DEAD)
        elif isinstance(step, steps.Fatigue) and step.op == "add":
            fatigue.check_collapse(ctx, sheet, scope)

    # Fear, Insanity and Corruption

    def fear(self, ctx: Context, scope: Scope, fright: Fright) -> None:
        fear.face(ctx, scope, fright)

    def fright_of(self, ctx: Context, creature: Sheet) -> Fright | None:
        return fear.caused_by(creature)

    # Fatigue

    def is_halved(self, sheet: Sheet, stat: str, value: int) -> bool:
        return fatigue.halves(sheet, stat, value)

    def rested(self, ctx: Context, sheet: Sheet, hours: int) -> None:
        """Take off a level of Fatigue for each hour, or all of it after a full rest."""
        if eased := madness.fatigue_eased(ctx, sheet, hours):
            super().rested(ctx, sheet, eased)

    def recovered(self, ctx: Context, sheet: Sheet) -> None:
        fatigue.wake_if_recovered(ctx, sheet)

    def spared(self, ctx: Context, sheet: Sheet) -> None:
        fatigue.ease_after_cheating_death(ctx, sheet)

    # Fate points

    def second_chances(self, ctx: Context, tested: Tested) -> dict[str, bool]:
        return fate.second_chances(tested)

    def wastes_point(self, ctx: Context, sheet: Sheet) -> bool:
        return madness.wastes_fate(ctx, sheet)

    def spend(self, ctx: Context, sheet: Sheet, use: str) -> None:
        fate.spend(ctx, sheet, use)
