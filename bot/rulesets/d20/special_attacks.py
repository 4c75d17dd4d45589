"""The trip, the bull rush, the run, and the Frightful Presence feat."""

from bot.interface import (
    Attack,
    Context,
    Exchange,
    Scope,
    Sheet,
    Stage,
    answer,
    at_phase,
    skill_tests,
    steps,
)
from bot.rulesets.d20 import abilities, checks, manoeuvre, opportunity
from bot.rulesets.d20.manoeuvre import Manoeuvre

_FEET_IN_A_SQUARE = 5
_POINTS_FOR_ANOTHER_SQUARE = 5
_USUAL_SPEED = 30
_RUN_MULTIPLE = 4
_FRIGHT_BASE_DC = 10
_RENOWN_BONUS = 5
# The modifier of an Intelligence of 3, which is too low to be frightened by a presence.
_WITLESS = -4
_PRONE = steps.Condition(do="condition", name="prone")


def begin_trip(exchange: Exchange) -> None:
    """An unarmed trip provokes an attack, unless the tripper has been trained for it."""
    ctx = exchange.ctx
    actor = exchange.attacker
    reach = TripTouch.of(exchange)
    if exchange.weapon.stats.get("entwining"):
        ctx.then(exchange.scope, reach)
        return
    scope = exchange.scope.but(weapon=manoeuvre.fists(ctx, actor))
    ctx.then(scope, reach)
    if not (actor.stats.get("improved-trip") or actor.stats.get("combat-martial-arts")):
        ctx.then(scope, opportunity.Provoke())


class TripTouch(Manoeuvre, name="d20.trip-touch"):
    """A trip begins with a touch attack."""

    def attempt(self, ctx: Context, scope: Scope, actor: Sheet, foe: Sheet) -> None:
        if manoeuvre.touches(ctx, scope):
            ctx.then(scope, self.leading_to(Trip))
        else:
            ctx.say(actor, f"Fails to touch {foe.name}")


class Trip(Manoeuvre, name="d20.trip"):
    """Strength is rolled against the better of Strength and Dexterity. A winner may try back."""

    is_reply: bool = False

    def attempt(self, ctx: Context, scope: Scope, actor: Sheet, foe: Sheet) -> None:
        test = self.test("trip", "str")
        if manoeuvre.winning_margin(ctx, actor, foe, test, "str", "dex") is not None:
            ctx.say(actor, f"Trips {foe.name}")
            _follow_up_trip(ctx, scope, actor)
            ctx.then(manoeuvre.turned_round(scope), _PRONE)
            return
        ctx.say(actor, f"Fails to trip {foe.name}")
        if not self.is_reply and manoeuvre.can_reply(ctx, foe) and not actor.has("prone"):
            ctx.say(foe, "Tries to trip them back")
            ctx.then(manoeuvre.turned_round(scope), Trip(act=self.act, is_reply=True))
            if scope.weapon and scope.weapon.stats.get("entwining"):
                ctx.aside(None, f"{actor.name} may drop {scope.weapon.name} instead of falling")


def _follow_up_trip(ctx: Context, scope: Scope, actor: Sheet) -> None:
    if actor.stats.get("improved-trip"):
        weapon = opportunity.melee_weapon(ctx, actor) or manoeuvre.fists(ctx, actor)
        blow = at_phase("declare", Attack(free=True, marks={"incidental": 1}))
        ctx.say(actor, f"Improved Trip: attacks at once with {weapon.name}")
        ctx.then(scope.but(weapon=weapon), blow)


def begin_bull_rush(exchange: Exchange) -> None:
    """A rush provokes an attack, which meets the lower Defense of a charge if it is one."""
    ctx = exchange.ctx
    # Each step goes ahead of those already queued, so the last is queued first.
    ctx.then(exchange.scope, BullRush.of(exchange))
    if not exchange.attacker.stats.get("improved-bull-rush"):
        ctx.then(exchange.scope, opportunity.Provoke())
    if exchange.fact("time") == "full":
        ctx.then(exchange.scope, steps.Condition(do="condition", name="charging"))


class BullRush(Manoeuvre, name="d20.bull-rush"):
    """An opposed Strength check pushes a foe back, and further for a wide margin."""

    def attempt(self, ctx: Context, scope: Scope, actor: Sheet, foe: Sheet) -> None:
        margin = manoeuvre.winning_margin(ctx, actor, foe, self.test("bull-rush", "str"), "str")
        if margin is None:
            ctx.say(actor, f"Fails to move {foe.name}, and steps back {_FEET_IN_A_SQUARE} ft")
            return
        text = f"Pushes {foe.name} back {_FEET_IN_A_SQUARE} ft"
        if further := margin // _POINTS_FOR_ANOTHER_SQUARE:
            text += f", or up to {_FEET_IN_A_SQUARE * (1 + further)} ft by moving with them"
        ctx.say(actor, text)


def run(exchange: Exchange) -> None:
    """Say how far a run goes: four times the speed, less in heavy armour, more with the feat."""
    runner = exchange.attacker
    speed = runner.number("speed")
    if speed is None:
        speed = runner.number("armor-speed") or _USUAL_SPEED
        exchange.ctx.aside(runner, f"With no speed on the sheet, it is taken as {speed} ft")
    multiple = _RUN_MULTIPLE
    if runner.stats.get("armor-type") == "heavy":
        multiple -= 1
    if runner.stats.get("run"):
        multiple += 1
    exchange.ctx.say(runner, "Runs", f"up to {speed * multiple} ft, {multiple} times their speed")


def frighten(exchange: Exchange) -> None:
    """Each target of a lower level passes a Will save, or is shaken."""
    ctx = exchange.ctx
    actor = exchange.attacker
    level = actor.number("level") or 1
    if "level" not in actor.stats:
        ctx.aside(None, f"{actor.name} has no level on the sheet, so it is taken as 1")
    charisma = abilities.modifier(ctx, actor, "cha")
    difficulty = _FRIGHT_BASE_DC + level // 2 + charisma
    if actor.stats.get("renown"):
        difficulty += _RENOWN_BONUS
    shaken = steps.Condition(do="condition", name="shaken", rounds=f"1d6{charisma:+}")
    difficulty = checks.bounded(difficulty)
    save = steps.Test(do="test", stat="will", difficulty=difficulty, cause="fear", failed=(shaken,))

    saves: list[tuple[Stage | steps.Step, Scope]] = []
    for target in filter(None, map(ctx.sheet, (exchange.scope.opponent, *exchange.attack.others))):
        is_lesser = (target.number("level") or 0) < level
        if is_lesser and (target.number("int") or 0) > _WITLESS:
            scope = Scope(
                system=target.system,
                subject=target.id,
                opponent=actor.id,
                origin="Frightful Presence",
            )
            saves.append((SecretSave(save=save) if actor.secret else save, scope))
        else:
            ctx.say(target, "Is not impressed")
    ctx.first(saves)


class SecretSave(Stage, name="d20.secret-save"):
    """A Will save whose difficulty only game masters see, since it comes from an NPC's scores."""

    save: steps.Test

    def run(self, ctx: Context, scope: Scope) -> None:
        sheet = ctx.subject(scope)
        source = ctx.sheet(scope.opponent)
        verdict = skill_tests.roll_one(ctx, sheet, self.save)
        if verdict is None:
            ctx.aside(source, f"The difficulty is {self.save.difficulty}")
            answers = (answer("Pass", scope), answer("Fail", scope, self.save.failed))
            ctx.ask(sheet, "Did the Will test pass?", answers=answers)
            return
        ctx.say(sheet, f"Will test {'passed' if verdict.passed else 'failed'}")
        ctx.work(sheet, "Will test", verdict.detail, also=source)
        if not verdict.passed:
            ctx.then(scope, *self.save.failed)
