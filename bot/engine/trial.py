"""A test that a player asks for."""

from bot.engine import scores
from bot.engine.frame import Frame, Stage
from bot.engine.play import Play
from bot.engine.steps import Test
from bot.engine.wording import Words
from bot.text import capital, signed


class Trial(Stage, name="test"):
    test: Test

    def run(self, play: Play, frame: Frame) -> None:
        sheet = play.subject(frame)
        game = play.game(sheet)
        scores.need(play, sheet, game.rests_on(self.test.stat))
        verdict = game.test(play, sheet, self.test)
        assert verdict
        sheet.acted_in = play.board.round
        name = capital(Words(play, frame).test(self.test))
        if verdict.total is not None and self.test.difficulty is None:
            play.headline(f"{sheet.name} rolls {verdict.total}", name)
            play.say(sheet, f"Total {verdict.total}", verdict.detail)
        else:
            play.headline(f"{sheet.name} {'passes' if verdict.passed else 'fails'}", name)
            play.say(sheet, "Passed" if verdict.passed else "Failed", verdict.detail)
        for stat in ("arm", "mobility"):
            if terms := scores.shifts(play, sheet, stat):
                amount = signed(scores.total(terms))
                play.say(sheet, "Not counted", f"{amount} to {game.label(stat)}")
