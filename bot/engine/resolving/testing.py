"""A test that a player asks for."""

from bot.engine.resolving import scores
from bot.engine.resolving.context import Context, Stage
from bot.engine.resolving.wording import Words
from bot.engine.sheets.scope import Scope
from bot.engine.tables.steps import Test
from bot.text import capital, signed


class SkillTest(Stage, name="test"):
    test: Test

    def run(self, ctx: Context, scope: Scope) -> None:
        sheet = ctx.subject(scope)
        game = ctx.game(sheet)
        scores.need(ctx, sheet, game.rests_on(self.test.stat))
        verdict = game.test(ctx, sheet, self.test)
        assert verdict
        sheet.acted_in = ctx.board.round
        name = capital(Words(ctx, scope).test(self.test))
        if verdict.total is not None and self.test.difficulty is None:
            ctx.headline(f"{sheet.name} rolls {verdict.total}", name)
        else:
            ctx.headline(f"{sheet.name} {'passes' if verdict.passed else 'fails'}", name)
        ctx.work(sheet, name, verdict.detail)
        for stat in ("arm", "mobility"):
            if terms := scores.shifts(ctx, sheet, stat):
                amount = signed(scores.total(terms))
                ctx.say(sheet, "Not counted", f"{amount} to {game.label(stat)}")
