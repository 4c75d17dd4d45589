"""Fear: a Willpower test against something dreadful, and the Shock that follows a failure."""

import re

from bot.interface import (
    Context,
    Fright,
    Refusal,
    Scope,
    Sheet,
    Stage,
    answer,
    effects,
    scores,
    skill_tests,
    steps,
)
from bot.rulesets.dh2 import madness, skill_rolls

_FEAR_AS_A_NOTE = re.compile(r"(?i)fear\W*\d?\W*")
_RATINGS = range(1, 5)
# A creature with one of these traits is a thing of the warp, and so no mundane horror.
_WARP_TRAITS = ("daemonic", "warp-instability")
# The test situations that say so outright, or say the opposite.
_NATURES = ("warp", "mundane")


def face(ctx: Context, scope: Scope, fright: Fright) -> None:
    """Queue one character's Fear test, or refuse if it cannot be taken as it was asked for."""
    if fright.terror:
        raise Refusal("Dark Heresy has no Terror, only Fear from 1 to 4. Leave terror: out.")
    sheet = ctx.subject(scope)
    source = ctx.sheet(scope.opponent)
    situations = _situations(fright, source)
    rating = _rating(fright, source)
    fear_test = FearTest(rating=rating, modifier=fright.modifier, situations=situations)
    skill_tests.check_allowed(ctx, sheet, fear_test.test(scope), as_gm=ctx.caller.gm)
    ctx.then(scope, fear_test)
    is_baneful = source and source.stats.get("baneful-presence") and not ctx.is_dead(source)
    if is_baneful and "distant" not in situations:
        ctx.then(scope, steps.Condition(do="condition", name="in-baneful-presence"))


def _situations(fright: Fright, source: Sheet | None) -> dict[str, int]:
    """Return the situations that were named, with the horror's nature if its sheet tells that."""
    situations = dict(fright.situations)
    if "fear" in situations:
        raise Refusal("Give the Fear's number as rating:, and leave it out of situation:.")
    if all(nature in situations for nature in _NATURES):
        raise Refusal("A horror is either of the warp or mundane. Name only one of those.")
    if source and not any(nature in situations for nature in _NATURES):
        is_of_the_warp = any(source.stats.get(trait) for trait in _WARP_TRAITS)
        situations["warp" if is_of_the_warp else "mundane"] = 0
    return situations


def _rating(fright: Fright, source: Sheet | None) -> int:
    rating = fright.rating
    if rating is None and source:
        rating = _fear_of(source) or None
    if rating is None and source and any(map(_FEAR_AS_A_NOTE.fullmatch, source.notes)):
        raise Refusal(
            f"{source.name} has Fear only as a note, which does not count yet. Give rating:, or "
            "make the notes count in /character show."
        )
    if rating is None:
        lacking = f"{source.name} has no Fear trait" if source else "No Fear rating was given"
        raise Refusal(f"{lacking}. Give rating: from 1 to 4, or a source: that has the trait.")
    if rating not in _RATINGS:
        raise Refusal(f"Fear runs from 1 to 4, not {rating}. Give one of those as rating:.")
    return rating


class FearTest(Stage, name="dh2.fear"):
    """Tests the scope's subject against Fear, and queues what a failure leads to."""

    rating: int
    modifier: int = 0
    situations: dict[str, int] = {}  # noqa: RUF012

    def test(self, scope: Scope) -> steps.Test:
        test = steps.Test(do="test", stat="wp", cause="fear", modifier=self.modifier)
        return test.but(situations={"fear": self.rating} | self.situations, opponent=scope.opponent)

    def run(self, ctx: Context, scope: Scope) -> None:
        sheet = ctx.subject(scope)
        name = f"Fear {self.rating}"
        if reason := self._reason_to_feel_none(ctx, sheet):
            ctx.headline(f"{sheet.name} is unmoved", name)
            ctx.say(sheet, f"No test: {reason}")
            return
        is_nature_known = any(nature in self.situations for nature in _NATURES)
        if not is_nature_known and (jaded := effects.immunity(ctx, sheet, "mundane-fear")):
            self._ask_nature(ctx, sheet, scope, jaded)
            return

        verdict = skill_rolls.resist(ctx, sheet, self.test(scope), "Fear test")
        if verdict.passed:
            ctx.headline(f"{sheet.name} stands firm", name)
            return
        ctx.headline(f"{sheet.name} gives way to Fear", name)
        if not is_nature_known:
            ctx.aside(None, "Taken as mundane. With situation:warp, a failure brings Corruption")
        self._suffer(ctx, sheet, scope, verdict.degrees or 1)

    def _reason_to_feel_none(self, ctx: Context, sheet: Sheet) -> str | None:
        if protection := effects.immunity(ctx, sheet, "fear"):
            return protection
        if "mundane" in self.situations and (jaded := effects.immunity(ctx, sheet, "mundane-fear")):
            return f"{jaded}, and this horror is mundane"
        if scores.level(ctx, sheet, "insanity") // 10 >= 2 * self.rating:
            return "their Insanity has shown them worse"
        return None

    def _ask_nature(self, ctx: Context, sheet: Sheet, scope: Scope, talent: str) -> None:
        answers = (
            answer("Mundane", scope, [self.but(situations=self.situations | {"mundane": 0})]),
            answer("Of the warp", scope, [self.but(situations=self.situations | {"warp": 0})]),
        )
        prompt = f"{talent} ignores a mundane horror. Is this one mundane, or of the warp?"
        ctx.ask(sheet, prompt, answers=answers)

    def _suffer(self, ctx: Context, sheet: Sheet, scope: Scope, degrees: int) -> None:
        """Queue Shock in a fight or unease outside one, and then any Insanity and Corruption."""
        results: list[Stage | steps.Step] = []
        if self._is_in_combat(ctx):
            results.append(Shock(bonus=(degrees - 1) * ctx.figure(sheet, "shock-per-degree")))
        else:
            results.append(steps.Condition(do="condition", name="unnerved-by-fear"))
        if degrees >= ctx.figure(sheet, "fear-maddens-at"):
            dice = f"1d{ctx.figure(sheet, 'fear-insanity-die')}"
            results.append(steps.PoolChange(do="pool", name="insanity", amount=dice))
            _steady_in_the_world(ctx, ctx.sheet(scope.opponent))
        if "warp" in self.situations:
            results.append(steps.PoolChange(do="pool", name="corruption", amount=self.rating))
        # Traits such as Bestial have their say once the Fear itself has done its work.
        effects.set_off_talents(ctx, sheet, scope, "frightened")
        ctx.then(scope, *results)

    def _is_in_combat(self, ctx: Context) -> bool:
        if "out-of-combat" in self.situations:
            return False
        if ctx.board.fight or "in-combat" in self.situations:
            return True
        ctx.aside(None, "No fight is under way, so there is no Shock. In one, add situation:combat")
        return False


def _steady_in_the_world(ctx: Context, source: Sheet | None) -> None:
    """Spare a daemon its test for Warp Instability, now that it has caused Insanity."""
    if source:
        unstable = [effect for effect in source.effects if effect.condition == "unstable"]
        effects.take_off(ctx, source, unstable, "ended")


class Shock(Stage, name="dh2.shock"):
    """Reads the Shock table onto the scope's subject."""

    bonus: int = 0

    def run(self, ctx: Context, scope: Scope) -> None:
        madness.read_with_bonus(ctx, scope, "shock", self.bonus)


def caused_by(creature: Sheet) -> Fright | None:
    rating = _fear_of(creature)
    return Fright(rating) if rating else None


def _fear_of(creature: Sheet) -> int:
    return int(creature.stats.get("fear", 0))


def after(ctx: Context, sheet: Sheet, scope: Scope, step: steps.Step) -> None:
    """Follow up a step that bears on someone's mind."""
    match step:
        case steps.PoolChange():
            madness.points_gained(ctx, sheet, scope, step)
        case steps.Condition(name="dead") if sheet.dead:
            _lift_presence(ctx, sheet)
        case steps.Condition(name="cornered-in-panic") if sheet.has("bolting-in-panic"):
            ctx.then(scope, steps.Lift(do="end", name="bolting-in-panic"))
        case steps.Condition(name="unconscious") if sheet.has("raving-with-fear"):
            ctx.then(scope, steps.Lift(do="end", name="raving-with-fear"))


def _lift_presence(ctx: Context, creature: Sheet) -> None:
    """End the Baneful Presence of a creature that has died."""
    if not creature.stats.get("baneful-presence"):
        return
    for sheet in ctx.scene.sheets:
        weighing = [
            effect
            for effect in sheet.effects
            if effect.condition == "in-baneful-presence" and effect.opponent == creature.id
        ]
        effects.take_off(ctx, sheet, weighing, "ended")
