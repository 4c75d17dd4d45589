"""The first edition's table of contents: what it declares, and where each of its rules is."""

from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar

from bot.interface import (
    HUMAN,
    Context,
    Exchange,
    Fright,
    Location,
    Pool,
    Ruleset,
    Scope,
    Sheet,
    Stage,
    Table,
    Term,
    Value,
    Verdict,
    Weapon,
    Working,
    counted,
    d100,
    engagement,
    mob_names,
    scores,
    steps,
)
from bot.rulesets.wfrp1 import (
    bases,
    criticals,
    fumbles,
    grappling,
    healing,
    house_tables,
    insanity,
    minor_criticals,
    profile,
    psychology,
    shields,
    skill_rolls,
    soak,
    standard_tests,
    weapons,
    winning,
)
from bot.rulesets.wfrp1.attack import Wfrp1Attack
from bot.rulesets.wfrp1.skill_rolls import PERCENTAGES


class Wfrp1(Ruleset):
    system = "wfrp1"
    title = "WFRP 1e"
    place = 1
    table_example = house_tables.EXAMPLE
    examples: ClassVar = {
        "/fumble melee roll:66 ws:45": "the double that you rolled",
        "/minor-crit s:4 location:head": "after a 6 and a second hit",
        "/critical value:2 location:left-arm": "damage beyond the last W",
        "/sudden-death value:1": "lives or dies",
        "/settings set minor-crits:carroll": "or gupta, editor, off",
    }
    demo = "Highwayman", "Watchman", "Goblin"
    settings = (
        minor_criticals.VARIANT,
        minor_criticals.DEALT_BY,
        minor_criticals.SAVE,
        weapons.MODIFIERS,
        fumbles.MISFIRE_CHART,
    )

    # Sheets.
    character = profile.CHARACTER
    sheet_layout = profile.SHEET_LAYOUT
    body = HUMAN
    wounds = "w"
    cheats_death = "fate"
    pools = (Pool("insanity", "Insanity"),)
    tested = (*PERCENTAGES, "s", "t", "dodge", *bases.STANDARD_TESTS)
    groups: ClassVar = {"percentages": PERCENTAGES}
    labels: ClassVar = {
        "percentages": "all percentages",
        "break-free": "Break free",
        "heal-wounds": "Heal Wounds",
        **{key: test.title for key, test in bases.STANDARD_TESTS.items()},
    }
    medicine = healing.HealWounds()

    # Weapons and attacks.
    weapon = profile.WEAPON
    weapon_names = weapons.STATS_BY_NAME
    stand_ins = weapons.STAND_INS
    damage_stat = "s"
    hit_stat = "bonus"
    optional_weapon_stats: ClassVar = dict.fromkeys(
        ("i", "hit", "damage", "parrying"), weapons.MODIFIERS
    )
    unit = "yd"
    phases = Wfrp1Attack()
    dials = profile.DIALS
    marks = profile.MARKS
    facts = ("apt",)

    # Sheets

    def how_table_is_read(self, table: Table) -> str | None:
        return house_tables.how_read(table) or super().how_table_is_read(table)

    def ignores(self, sheet: Sheet, cause: str) -> bool:
        """Only the living bleed, or can be dazed."""
        return sheet.stats.get("kind", "living") != "living" and cause in ("bleed", "daze")

    def about(self, ctx: Context, sheet: Sheet, name: str) -> Value | None:
        if name == "shield-arm":
            return shields.adds_to_armour(ctx, sheet)
        if name == "shield-lost":
            return shields.is_lost(sheet)
        return None

    def tokens(self, ctx: Context, sheet: Sheet) -> list[str]:
        return shields.corrections(ctx, sheet)

    def stats_given(self, ctx: Context, sheet: Sheet, keys: Collection[str]) -> None:
        if "shield" in keys and sheet.stats.get("shield"):
            shields.replace_destroyed(ctx, sheet)

    def after(self, ctx: Context, sheet: Sheet | None, scope: Scope, step: steps.Step) -> None:
        if sheet is None:
            return
        if isinstance(step, steps.PoolChange) and step.name == "insanity":
            insanity.check_for_disorder(ctx, sheet, scope, step)
        if isinstance(step, steps.Lift) and step.name == "bleeding":
            healing.await_surgery(ctx, scope)
        grappling.follow_step(ctx, sheet, scope, step)

    def meant(
        self, given: dict[str, Value | None], before: Mapping[str, Value]
    ) -> dict[str, Value | None]:
        return profile.with_helmet_worn(given, before)

    # Weapons

    def completed(self, stats: dict[str, Value]) -> dict[str, Value]:
        return weapons.completed(stats)

    def meant_for_weapon(
        self, given: dict[str, Value | None], typed: Mapping[str, str]
    ) -> dict[str, Value | None]:
        return weapons.with_plain_bonus(given)

    def is_spare(self, class_: str) -> bool:
        return class_ in ("natural", "thrown", "parry")

    def needs_hands(self, weapon: Weapon) -> bool:
        return self.class_of(weapon) != "natural"

    def shoots(self, weapon: Weapon) -> bool:
        return self.class_of(weapon) in weapons.SHOOTING_CLASSES

    def weapon_for(self, sheet: Sheet | None, class_: str | None = None) -> Weapon:
        """Return the sheet's weapon of a class, or the ready one if that will do in its place."""
        if sheet and class_ == "parry":
            return self._parrying_weapon(sheet) or super().weapon_for(sheet)
        weapon = super().weapon_for(sheet, class_)
        if sheet and weapon.stand_in:
            ready = sheet.weapon(sheet.ready)
            if ready and weapons.serves_as(ready, class_):
                return ready
        return weapon

    def _parrying_weapon(self, sheet: Sheet) -> Weapon | None:
        """Return a shield or the like that is in hand and fit for use."""
        for weapon in sheet.held():
            if self.class_of(weapon) == "parry" and not sheet.has("unusable", weapon.name):
                return weapon
        return shields.from_armour(sheet)

    def about_weapon(self, weapon: Weapon, name: str) -> Value:
        if name == "unarmed":
            return weapons.is_unarmed(weapon)
        if name == "polearm":
            return weapons.is_polearm(weapon)
        return super().about_weapon(weapon, name)

    def reload_time(self, exchange: Exchange) -> tuple[int, str]:
        rounds = exchange.weapon.number("load") or 0
        return rounds, counted(rounds, "round") if rounds else ""

    # Tests and initiative

    def rests_on(self, stat: str, sheet: Sheet | None = None) -> str:
        return bases.rests_on(stat)

    def test(self, ctx: Context, sheet: Sheet, test: steps.Test) -> Verdict | None:
        if test.stat == grappling.BREAK_FREE:
            return grappling.struggle(ctx, sheet, test)
        return skill_rolls.take(ctx, sheet, test)

    def own_test(
        self, ctx: Context, sheet: Sheet, test: steps.Test, using: str | None, *, alone: bool
    ) -> Stage | None:
        return standard_tests.stage_for(ctx, sheet, test, using, alone=alone)

    def do(self, exchange: Exchange, what: str | None) -> None:
        if exchange.attack.action != "flee":
            return
        if foes := engagement.engaged_foes(exchange.ctx, exchange.attacker):
            text = f"Open to a free blow from {mob_names.in_short(foes)}, who may attack them now"
            exchange.ctx.say(exchange.attacker, text)

    def fear(self, ctx: Context, scope: Scope, fright: Fright) -> None:
        psychology.frighten(ctx, scope, fright)

    def fright_of(self, ctx: Context, creature: Sheet) -> Fright | None:
        return psychology.caused_by(creature)

    def fight_begins(self, ctx: Context, sheet: Sheet) -> None:
        psychology.begin_encounter(ctx, sheet)

    def turn_ended(self, ctx: Context, sheet: Sheet) -> None:
        grappling.end_turn(ctx, sheet)

    def initiative(self, ctx: Context, sheet: Sheet, roll: int | None) -> int | None:
        """Order fighters by their I score. It is doubled, so that winning can add 1 to settle a tie."""
        score = scores.score(ctx, sheet, "i", "order")
        if score is None:
            return None
        is_winning = winning.is_beating_anyone(ctx, sheet)
        score += weapons.initiative_from(ctx, sheet.weapon(sheet.ready), is_winning=is_winning)
        return 2 * score + (1 if is_winning else 0)

    # Damage

    def locate_at_random(self, ctx: Context) -> Location:
        return d100.random_location(ctx, self.system)

    def soak(self, ctx: Context, sheet: Sheet, damage: steps.Damage) -> list[Term]:
        return soak.protection(ctx, sheet, damage)

    def lessened(
        self, ctx: Context, sheet: Sheet, amount: int, critical: Sequence[Term]
    ) -> tuple[int, Working]:
        return criticals.adjusted(ctx, sheet, amount, critical)

    def wound(
        self, ctx: Context, sheet: Sheet, scope: Scope, damage: steps.Damage, amount: int
    ) -> None:
        is_bleeding = damage.cause == "bleed"
        if not is_bleeding:
            healing.hurt_again(sheet)
        criticals.suffer_excess(ctx, sheet, scope, amount, sudden=is_bleeding)
