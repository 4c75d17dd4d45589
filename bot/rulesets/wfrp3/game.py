"""WFRP's third edition: what its sheets hold, and where each of its rules is."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar

from bot.interface import (
    BLADES,
    NATURAL,
    PARTY,
    TWO_HANDED,
    Context,
    Effect,
    Exchange,
    Fright,
    Pool,
    Refusal,
    Ruleset,
    Scope,
    Sheet,
    StatBlock,
    Table,
    Tested,
    Use,
    Value,
    Verdict,
    Weapon,
    counted,
    engagement,
    open_blows,
    scores,
    steps,
)
from bot.rulesets.wfrp3 import (
    acts,
    checks,
    criticals,
    defences,
    fear,
    henchmen,
    house_tables,
    misfires,
    profile,
    recharge,
    repairs,
    stance,
    strain,
)
from bot.rulesets.wfrp3.attack import Wfrp3Attack
from bot.rulesets.wfrp3.healing import FirstAid
from bot.rulesets.wfrp3.skills import MENTAL, PHYSICAL, SKILLS, characteristic_for
from bot.rulesets.wfrp3.symbols import DICE

_SHIELD = re.compile("shield|buckler", re.IGNORECASE)
_RANGED_WEAPON_STATS = frozenset({"unreliable", "range", "reload"})


class Wfrp3(Ruleset):
    system = "wfrp3"
    title = "WFRP 3e"
    place = 2
    demo = "Highwayman", "Watchman", "Goblin"
    table_example = house_tables.EXAMPLE
    examples: ClassVar = {
        "/pool characteristic:3 expertise:1 challenge:2": "any pool",
        "/misfire unreliable:2 poor:true stars:1": "checks the stars first",
        "/character create name:Klaus system:wfrp3 stats:ag 4, s 3, wp 3 "
        "weapon:Pistol, unreliable 2, dr 6": "a gunner",
        "/misfire dice:X": "faces go by symbol too",
        "/test stat:athletics situation:hard, assisted": "a check, with a helper",
        "/fear rating:2": "a Discipline check against Fear",
        "/odds misfire challenge:3": "how risky the next shot is",
    }
    settings = (misfires.WOUNDS_SETTING, strain.NPC_SETTING)
    table_dice: ClassVar = {"challenge": DICE["challenge"]}

    character = profile.CHARACTER
    sheet_layout = profile.SHEET_LAYOUT
    tested = (*PHYSICAL, *MENTAL, *SKILLS)
    signed = ("stance",)
    optional = ("soak", "defence", "stance", *SKILLS)
    labels: ClassVar = {"challenge": "challenge dice"}
    skill_bases = (*PHYSICAL, *MENTAL)
    has_difficulty = True
    difficulty_dice = "challenge dice"
    opposed_in_one_roll = True
    wounds = "wounds"
    least_damage = 1

    weapon = profile.WEAPON
    damage_stat = "dr"
    repair_skills = repairs.REPAIR_SKILLS
    stand_ins: ClassVar = {"melee": "Hand weapon", "ranged": "Gun"}
    weapon_names: ClassVar[dict[str, dict[str, Value]]] = {
        r"pistol|gun\b|blunderbuss|musket|rifle|bow\b|sling": {"class": "ranged"},
        TWO_HANDED: {"class": "melee", "hand": "both"},
        f"{BLADES}|{NATURAL}": {"class": "melee"},
    }

    phases = Wfrp3Attack()
    dials = profile.DIALS
    marks = profile.MARKS
    facts = ("successes", "boons", "banes", "exertion", "mental")
    does = acts.DOES
    medicine = FirstAid()
    shares_places = True

    pools = (
        Pool("stress", "stress"),
        Pool("fortune", "fortune", spends=True),
        *(Pool(budget, budget.capitalize(), spends=True) for budget in profile.BUDGETS),
    )
    points = "fortune"
    uses: ClassVar = {
        "die": Use("a fortune die is added", "Add a fortune die", ("add", "fortune")),
        "bonus": Use("a fortune die for the next check", aliases=("before",)),
        "recharge": Use("a recharge token comes off", aliases=("token",)),
    }

    # Characters

    def how_table_is_read(self, table: Table) -> str | None:
        return house_tables.how_read(table) or super().how_table_is_read(table)

    def rests_on(self, stat: str, sheet: Sheet | None = None) -> str:
        return characteristic_for(stat)

    def base(self, sheet: Sheet, stat: str) -> int | None:
        if stat == "wounds" and henchmen.is_henchman(sheet):
            return henchmen.pooled_wounds(sheet)
        return super().base(sheet, stat)

    def follows_from(
        self, typed: Mapping[str, str], stats: Mapping[str, Value]
    ) -> dict[str, Value]:
        derived = profile.fortune_dice(typed)
        if "henchmen" in typed:
            derived["henchman"] = bool(stats.get("henchmen"))
        return derived

    def remarks_on(self, given: Collection[str], stats: Mapping[str, Value]) -> list[str]:
        if not stats.get("henchman"):
            return []
        if "henchman" in given and "henchmen" not in stats:
            return ["a henchman has wounds equal to Toughness; henchmen 4 makes a group of four"]
        if "henchmen" in given or "wounds" in given:
            return ["each henchman has wounds equal to Toughness"]
        return []

    def as_group(self, block: StatBlock, size: int) -> StatBlock:
        if size > henchmen.LARGEST_GROUP:
            raise Refusal(f"A group has {henchmen.LARGEST_GROUP} at most. Add count: for several.")
        if block.stats.get("nemesis"):
            raise Refusal(f"{block.name} is a nemesis, and so no henchman. Leave group: out.")
        return block.but(stats=block.stats | {"henchman": True, "henchmen": size})

    def headcount(self, ctx: Context, sheet: Sheet) -> tuple[int, int] | None:
        return henchmen.headcount(sheet)

    def about(self, ctx: Context, sheet: Sheet, name: str) -> Value | None:
        match name:
            case "armed":
                return self._holds_melee_weapon(sheet)
            case "shielded":
                return _carries_shield(sheet)
            case "defensive":
                return any(weapon.stats.get("defensive") for weapon in sheet.held())
            case "fatigue":
                return sheet.fatigue
            case "stress":
                return sheet.pool("stress")
            case "recharging":
                return bool(recharge.tokens_by_card(sheet))
            case "engaged":
                return bool(engagement.engaged_with(ctx, sheet))
            case "npc":
                return sheet.npc
        return None

    def _holds_melee_weapon(self, sheet: Sheet) -> bool:
        held = sheet.held() if sheet.weapons else [self.weapon_for(sheet)]
        names = [weapon.name for weapon in held if not self.shoots(weapon)]
        return any(not _SHIELD.search(name) and not self.is_bare_hands(name) for name in names)

    def tokens(self, ctx: Context, sheet: Sheet) -> list[str]:
        tokens = []
        standing, size = henchmen.headcount(sheet) or (1, 1)
        if standing < size and size > 1:
            tokens.append(f"{standing} of {size} standing")
        if henchmen.is_overdue(ctx, sheet):
            tokens.append("fallen: a henchman's wounds equal Toughness")
        if critical_wounds := criticals.suffered_by(sheet):
            tokens.append(counted(len(critical_wounds), "critical wound"))
        for card, count in recharge.tokens_by_card(sheet).items():
            tokens.append(f"{card} recharging {count}")
        return tokens

    def stats_given(self, ctx: Context, sheet: Sheet, keys: Collection[str]) -> None:
        if "stance" in keys:
            stance.drop_shift(sheet)

    # Weapons

    def is_classed(self, weapon: Weapon) -> bool:
        return "class" in weapon.stats or self.shoots(weapon)

    def class_of(self, weapon: Weapon) -> str:
        stats = weapon.stats
        if stated := stats.get("class"):
            return str(stated)
        if stats.get("blackpowder") or stats.keys() & _RANGED_WEAPON_STATS:
            return "ranged"
        return "melee"

    def weapon_for(self, sheet: Sheet | None, class_: str | None = None) -> Weapon:
        """Among ranged weapons, one that can misfire comes first."""
        if sheet is None:
            return super().weapon_for(sheet, class_)
        has_unlisted_gun = not sheet.weapons and "unreliable" in sheet.stats
        if class_ is None and has_unlisted_gun:
            class_ = "ranged"
        if class_ == "ranged":
            for weapon in sheet.ready_first():
                if weapon.stats.get("blackpowder") or "unreliable" in weapon.stats:
                    return weapon
        return super().weapon_for(sheet, class_)

    def bare_hands(self, ctx: Context, sheet: Sheet) -> Weapon | None:
        stats: dict[str, Value] = {
            "class": "melee",
            "dr": ctx.figure(sheet, "unarmed-dr"),
            "cr": ctx.figure(sheet, "unarmed-cr"),
        }
        return sheet.weapon("Unarmed") or Weapon(name="Unarmed", stats=stats, stand_in=True)

    def repair(
        self, ctx: Context, scope: Scope, faults: list[Effect], smith: Sheet, skill: str | None
    ) -> bool:
        if not faults:
            return False
        check = repairs.Repair(skill=skill or repairs.best_skill(ctx, smith))
        ctx.then(scope.but(opponent=smith.id), check)
        return True

    # Rolls and fortune points

    def check_test(self, ctx: Context, sheet: Sheet, test: steps.Test) -> None:
        checks.refuse_if_illegal(test)

    def test(self, ctx: Context, sheet: Sheet, test: steps.Test) -> Verdict | None:
        return checks.take(ctx, sheet, test)

    def surprise(self, ctx: Context, sheet: Sheet) -> str:
        """Nobody loses a turn. It is `roll_initiative` that adds the dice."""
        return "a challenge die on initiative, and a fortune die for their enemies"

    def roll_initiative(self, ctx: Context, sheet: Sheet) -> int | None:
        return checks.roll_initiative(ctx, sheet)

    def initiative(self, ctx: Context, sheet: Sheet, roll: int | None) -> int | None:
        """Most successes go first, and on a tie the party does."""
        if roll is None:
            return None
        return 2 * roll + 1 if sheet.side == PARTY else 2 * roll

    def fright_of(self, ctx: Context, creature: Sheet) -> Fright | None:
        return fear.caused_by(creature)

    def fear(self, ctx: Context, scope: Scope, fright: Fright) -> None:
        fear.face(ctx, scope, fright)

    def second_chances(self, ctx: Context, tested: Tested) -> dict[str, bool]:
        # A roll that had its successes and still failed was a misfire, which no die can mend.
        return {"die": tested.roll < 1}

    def spend(self, ctx: Context, sheet: Sheet, use: str) -> None:
        """A fortune point buys a die for the next check, or takes a recharge token off a card."""
        if use == "bonus":
            if sheet.has("fortunate"):
                raise Refusal(f"{sheet.name} has that die waiting already, so the point is kept.")
            scope = Scope(system=sheet.system, subject=sheet.id, origin="Fortune point")
            ctx.then(scope, steps.Condition(do="condition", name="fortunate"))
        elif not recharge.shed_one(ctx, sheet):
            raise Refusal(f"{sheet.name} has no card recharging, so the point is kept.")

    # Actions that are not attacks

    def begin_act(self, exchange: Exchange) -> None:
        if reason := recharge.why_not_ready(exchange.attacker, exchange.attack.action):
            raise Refusal(f"{reason}. Pick another.")

    def roll_act(self, exchange: Exchange, test: steps.Test) -> Verdict | None:
        return checks.take_for_act(exchange, test)

    def do(self, exchange: Exchange, what: str | None) -> None:
        acts.carry_out(exchange, what)

    def reload_time(self, exchange: Exchange) -> tuple[int, str]:
        """Reloading is a manoeuvre, so it takes no turn, but it may cost fatigue."""
        acts.make_manoeuvre(exchange.ctx, exchange.attacker)
        return 0, ""

    # Harm

    def soak(self, ctx: Context, sheet: Sheet, damage: steps.Damage) -> list[tuple[str, int]]:
        """Toughness and armour's soak value both come off damage. Pierce lessens only the soak."""
        terms = []
        if damage.soak in ("all", "toughness"):
            terms.append(("Toughness", scores.need(ctx, sheet, "t")))
        if damage.soak in ("all", "armour"):
            soak = scores.score(ctx, sheet, "soak") or 0
            label = f"soak ({soak}, Pierce {damage.pen})" if damage.pen else "soak"
            terms.append((label, max(0, soak - damage.pen)))
        return terms

    def wound(
        self, ctx: Context, sheet: Sheet, scope: Scope, damage: steps.Damage, amount: int
    ) -> None:
        henchmen.tell_losses(ctx, sheet, amount)
        criticals.draw_if_knocked_out(ctx, sheet, scope, amount)
        self.recovered(ctx, sheet)

    def recovered(self, ctx: Context, sheet: Sheet) -> None:
        criticals.update_consciousness(ctx, sheet)
        strain.update_consciousness(ctx, sheet)

    def in_place_of(
        self, ctx: Context, sheet: Sheet, step: steps.Step
    ) -> Sequence[steps.Step] | None:
        return strain.as_wounds(ctx, sheet, step)

    def after(self, ctx: Context, sheet: Sheet | None, scope: Scope, step: steps.Step) -> None:
        if sheet is None or sheet.dead:
            return
        strain.after_step(ctx, sheet, step)
        if isinstance(step, steps.Condition) and step.name in ("unconscious", criticals.CRITICAL):
            criticals.check_death(ctx, sheet, scope)

    # The passing of time

    def fight_begins(self, ctx: Context, sheet: Sheet) -> None:
        stance.end_shift(ctx, sheet)
        henchmen.fall_if_overdue(ctx, sheet)

    def turn_ended(self, ctx: Context, sheet: Sheet) -> None:
        recharge.shed_one_from_each(sheet)
        open_blows.count_on_defences(ctx, sheet, defences.TURNS_WAITED)
        henchmen.fall_if_overdue(ctx, sheet)

    def fight_ended(self, ctx: Context, sheet: Sheet) -> None:
        """Fatigue eases by Toughness and stress by Willpower, and first aid may be tried again."""
        toughness = scores.score(ctx, sheet, "t") or 0
        willpower = scores.score(ctx, sheet, "wp") or 0
        strain.ease(ctx, sheet, fatigue=toughness, stress=willpower)
        sheet.cared.pop("first-aid", None)

    def left_rounds(self, ctx: Context, sheet: Sheet) -> None:
        recharge.clear(sheet)
        for budget in profile.BUDGETS:
            sheet.set_pool(budget, 0)

    def rested(self, ctx: Context, sheet: Sheet, hours: int) -> None:
        """A night's sleep takes away all fatigue and stress."""
        if hours >= ctx.figure(sheet, "night-hours"):
            strain.ease(ctx, sheet, fatigue=sheet.fatigue, stress=sheet.pool("stress"))
        else:
            super().rested(ctx, sheet, hours)
            strain.update_consciousness(ctx, sheet)


def _carries_shield(sheet: Sheet) -> bool:
    """A shield may be written among a sheet's stats, or as one of its weapons."""
    # A specialisation, such as parrying with a shield, is no shield.
    names = [key for key, value in sheet.stats.items() if value and ":" not in key]
    names += [weapon.name for weapon in sheet.weapons]
    return any(_SHIELD.search(name) for name in names)
