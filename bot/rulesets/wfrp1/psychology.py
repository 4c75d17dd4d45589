"""Fear, Terror, Frenzy and Hatred: tests of Cool whose results last for the encounter."""

from bot.interface import (
    Attack,
    Context,
    Effect,
    Exchange,
    Fright,
    Scope,
    Sheet,
    Stage,
    ability,
    effects,
    order,
    skill_tests,
    steps,
)
from bot.rulesets.wfrp1 import shields
from bot.rulesets.wfrp1.bases import STANDARD_TESTS

# Each test, and the condition that a failure brings.
TESTS = {"fear": "afraid", "terror": "terrified", "frenzy": "raging", "hatred": "hating"}
# The condition that records a pass. Its note is the test's title.
_STEADY = "steady"


def frighten(ctx: Context, scope: Scope, fright: Fright) -> None:
    """Queue the test that `/fear` asks for."""
    test = steps.Test(
        do="test",
        stat="terror" if fright.terror else "fear",
        modifier=fright.modifier,
        situations=dict(fright.situations),
        opponent=scope.opponent,
    )
    ctx.then(scope, Nerve(test=test))
    source = ctx.sheet(scope.opponent)
    if fright.rating is not None:
        ctx.aside(None, "Fear and Terror have no ratings here; modifier: makes a test harder")
    if source and source.stats.get("causes-terror") and not fright.terror:
        ctx.aside(None, f"This is a Fear test. For {source.name}'s Terror, add terror:true")


def caused_by(creature: Sheet) -> Fright | None:
    """Return the Terror that a creature causes, or else its Fear. Neither has a rating."""
    if creature.stats.get("causes-terror"):
        return Fright(terror=True)
    return Fright() if creature.stats.get("causes-fear") else None


def begin_encounter(ctx: Context, sheet: Sheet) -> None:
    """Queue the Frenzy test of someone who is subject to it, and remind those who hate."""
    if sheet.dead:
        return
    if sheet.stats.get("subject-to-frenzy") and not sheet.has("raging"):
        test = steps.Test(do="test", stat="frenzy")
        scope = Scope(system=sheet.system, subject=sheet.id)
        ctx.then(scope, Nerve(test=test, alone=False))
    if sheet.specialities("hatred"):
        ctx.aside(
            sheet, f"If {sheet.name} hates this foe, name it: /test stat:hatred against:Goblin"
        )


class Nerve(Stage, name="wfrp1.nerve"):
    """Rolls one of the four tests for the scope's subject. Its opponent is the cause, if named."""

    test: steps.Test
    # Whether the result is the command's headline.
    alone: bool = True

    def run(self, ctx: Context, scope: Scope) -> None:
        sheet = ctx.subject(scope)
        stat = self.test.stat
        title = STANDARD_TESTS[stat].title
        if reason := _why_no_test(ctx, sheet, stat, ctx.sheet(scope.opponent)):
            ctx.say(sheet, f"No {title} test: {reason}")
            self._headline(ctx, f"{sheet.name} takes no test", title)
            return

        if stat == "terror":
            shields.write_down(ctx, sheet)
        passed = _on_a_pass(ctx, sheet, stat, ctx.sheet(scope.opponent))
        test = self.test.but(cause=stat, passed=passed, failed=_failure(ctx, sheet, stat))
        scope = scope.but(origin=title)
        verdict = skill_tests.roll_one(ctx, sheet, test)
        if verdict is None:
            # As a step, it asks the player whether it passed.
            self._headline(ctx, f"{sheet.name} tests Cool", title)
            ctx.then(scope, test)
            return
        ctx.say(sheet, f"{title} test {'passed' if verdict.passed else 'failed'}")
        ctx.work(sheet, f"{title} test", verdict.detail)
        self._headline(ctx, f"{sheet.name} {'passes' if verdict.passed else 'fails'}", title)
        ctx.then(scope, *(test.passed if verdict.passed else test.failed))
        if stat == "hatred" and not verdict.passed and scope.opponent is None:
            ctx.aside(None, "Taken as against every foe; against: names one")

    def _headline(self, ctx: Context, text: str, title: str) -> None:
        if self.alone:
            ctx.headline(text, f"{title} test")


def _why_no_test(ctx: Context, sheet: Sheet, stat: str, cause: Sheet | None) -> str | None:
    if reason := ability.why_unaware(ctx, sheet):
        return reason
    if immunity := effects.immunity(ctx, sheet, stat):
        return immunity.lower()
    for effect in sheet.seen_by(ctx.private_to).effects:
        is_earlier_pass = effect.condition == _STEADY and effect.note == STANDARD_TESTS[stat].title
        # A pass against something unnamed says nothing of a creature that is named now.
        is_newly_named = cause is not None and effect.opponent is None
        if is_earlier_pass and not is_newly_named and _is_about(ctx, effect, cause):
            return "one pass lasts the encounter"
        is_earlier_failure = effect.condition == TESTS[stat] and stat in ("frenzy", "hatred")
        if is_earlier_failure and _is_about(ctx, effect, cause):
            return "it has been failed already"
    return None


def _on_a_pass(ctx: Context, sheet: Sheet, stat: str, cause: Sheet | None) -> steps.Steps:
    if stat == "terror":
        return ()
    steady = steps.Condition(do="condition", name=_STEADY, note=STANDARD_TESTS[stat].title)
    fears = [effect for effect in sheet.effects if effect.condition == "afraid"]
    fears_another = any(fear.opponent and not _is_about(ctx, fear, cause) for fear in fears)
    if stat == "fear" and not fears_another:
        return steps.Lift(do="end", name="afraid"), steady
    return (steady,)


def _failure(ctx: Context, sheet: Sheet, stat: str) -> steps.Steps:
    condition = steps.Condition(do="condition", name=TESTS[stat])
    if stat != "terror":
        return (condition,)
    drop = steps.WeaponState(do="weapon", state="dropped", which="held")
    if sheet.npc:
        return drop, condition
    points = f"1d{ctx.figure(sheet, 'terror-die')}"
    return drop, condition, steps.PoolChange(do="pool", name="insanity", amount=points)


def _is_about(ctx: Context, effect: Effect, foe: Sheet | None) -> bool:
    """Say whether a test's result holds for this foe. One for Goblin 1 holds for Goblin 2 as well."""
    tested = ctx.sheet(effect.opponent)
    if tested is None or foe is None:
        return effect.opponent is None or foe is None
    return _kind_of(tested) == _kind_of(foe)


def _kind_of(sheet: Sheet) -> str:
    return order.mob_of(sheet) or sheet.name


def with_hatred(exchange: Exchange, attack: Attack) -> Attack:
    """Return the attack with the situation "hated foe", if a failed test says that it is one."""
    for effect in exchange.attacker.effects_about(("hating",)):
        if effect.condition == "hating" and _is_about(exchange.ctx, effect, exchange.target):
            return attack.but(situations=attack.situations | {"hated-foe": 0})
    return attack
