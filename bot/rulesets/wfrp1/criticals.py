"""The critical chart, its 64 effects, and sudden death."""

from bot.dice.source import percentile
from bot.engine import resolver
from bot.engine.frame import Frame, Stage
from bot.engine.play import Play
from bot.engine.sheet import Sheet
from bot.engine.steps import SubRoll

HIGHEST = 6


def has_no_body(sheet: Sheet | None) -> bool:
    return sheet is not None and sheet.stats.get("kind") in ("ethereal", "elemental")


class Critical(Stage, name="wfrp1.critical"):
    """`percent` is the d100 for the chart, where it has been rolled already."""

    value: int
    sudden: bool = False
    percent: int | None = None

    def run(self, play: Play, frame: Frame) -> None:
        victim, value = play.sheet(frame.subject), min(self.value, HIGHEST)
        if victim and victim.dead:
            return
        if self.sudden or has_no_body(victim) or (victim and victim.has("sudden-death")):
            self._sudden_death(play, frame, value)
            return
        chart = resolver.table_named(play, f"wfrp1/chart-{value}")
        percent = self.percent or play.dice.roll(100, "critical chart", resolver.by_row(chart))
        cell = chart.row(percent)
        frame = frame.but(location=frame.location or "body", origin="Critical chart")
        play.then(frame, *cell.steps)
        effects = resolver.table_named(play, f"wfrp1/critical-{frame.location}")
        resolver.read(play, frame, effects, int(cell.gives or 1))
        play.aside(victim, f"{percentile(percent)} on the +{value} column", secret=False)

    def _sudden_death(self, play: Play, frame: Frame, value: int) -> None:
        resolver.read(play, frame, resolver.table_named(play, "wfrp1/sudden-death"), value)
        # The row's own d100 gives way to a percentage that is rolled and adjusted already.
        roll = play.queue[0][0] if play.queue else None
        if self.percent and isinstance(roll, SubRoll) and roll.dice == "1d100":
            play.queue[0] = roll.model_copy(update={"dice": self.percent}), play.queue[0][1]
