"""Fear and Terror. What they do is in the test situations of those names."""

from bot.interface import Context, Fright, Refusal, Scope, Sheet, Stage, effects, skill_tests, steps
from bot.rulesets.wfrp3 import specialisations

_KINDS = ("terror", "fear")


def face(ctx: Context, scope: Scope, fright: Fright) -> None:
    """Queue the Discipline check of someone who first faces a frightening thing."""
    kind, rating = _kind_and_rating(ctx, scope, fright)
    test = steps.Test(
        do="test",
        stat=specialisations.resisting(ctx.subject(scope), "discipline", kind),
        modifier=fright.modifier,
        cause=kind,
        situations={kind: rating, **fright.situations},
    )
    ctx.then(scope, FearCheck(test=test))


def caused_by(creature: Sheet) -> Fright | None:
    """Return the Terror on a creature's sheet, or else its Fear."""
    for kind in _KINDS:
        if rating := creature.number(kind):
            return Fright(rating, terror=kind == "terror")
    return None


def _kind_and_rating(ctx: Context, scope: Scope, fright: Fright) -> tuple[str, int]:
    """Return "fear" or "terror" and its rating, as typed or else from the source's sheet."""
    if fright.rating is not None:
        return "terror" if fright.terror else "fear", fright.rating
    source = ctx.sheet(scope.opponent)
    kinds = ("terror",) if fright.terror else _KINDS
    for kind in kinds:
        if source and (rating := source.number(kind)):
            return kind, rating
    raise Refusal(
        "That needs a rating. Add rating:2, say, or a source: with fear 2 or terror 2 on its sheet."
    )


class FearCheck(Stage, name="wfrp3.fear"):
    test: steps.Test

    def run(self, ctx: Context, scope: Scope) -> None:
        sheet = ctx.subject(scope)
        kind = self.test.cause or "fear"
        faced = f"{kind.capitalize()} {self.test.situations.get(kind, 0)}"
        if immunity := effects.immunity(ctx, sheet, kind):
            ctx.headline(f"{sheet.name} is unmoved", faced)
            ctx.say(sheet, f"{immunity}: no check against {kind.capitalize()}")
            return
        [verdict] = skill_tests.roll_tests(ctx, skill_tests.Contestant(sheet, self.test))
        if verdict.passed:
            ctx.headline(f"{sheet.name} stands firm", faced)
            ctx.say(sheet, f"Passes against {faced}")
        else:
            ctx.headline(f"{sheet.name} is shaken", faced)
            ctx.say(sheet, f"Fails against {faced}", severity=1)
