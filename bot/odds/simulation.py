"""Runs a piece of play on a copy of the scene, and notes what mattered in the end."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.dice import outcomes
from bot.dice.source import Dice, lowest
from bot.engine.resolving import resolver
from bot.engine.resolving.context import Context
from bot.engine.sheets import events as ev
from bot.engine.sheets.questions import Caller
from bot.engine.sheets.scene import Record, Scene
from bot.engine.tables.budget import Budget
from bot.engine.tables.catalogue import Catalogue
from bot.engine.tables.steps import Condition, WeaponState
from bot.odds.report import Report
from bot.registry import GAMES

UNSETTLED = "needs an answer"
_MATTERS = {
    "dead": ("dead",),
    "out of the fight": ("unconscious", "helpless"),
    "stunned": ("stunned",),
    "prone": ("prone",),
    "bleeding": ("bleeding", "blood-loss"),
    "on fire": ("on-fire",),
    "a limb lost": ("lost-hand", "lost-arm", "lost-foot", "lost-leg"),
    "a limb useless": ("useless-hand", "useless-arm", "useless-leg"),
    "an eye lost": ("lost-eye",),
    "weapon dropped": ("dropped",),
    "weapon disabled": ("jammed", "unusable"),
    "weapon destroyed": ("destroyed",),
}
_LABELS = {name: label for label, names in _MATTERS.items() for name in names}
_ORDER = [*_MATTERS, "wounded", UNSETTLED]
_MOST_ROWS = 40
# Chart, a key to sort by, and the bar's label.
Finding = tuple[str, tuple[str, int], str]


def _findings(ctx: Context) -> frozenset[Finding]:
    found: set[Finding] = set()

    def befell(name: str, label: str) -> None:
        found.add((f"In the end: {name}", ("", _ORDER.index(label)), label))

    outcome = ""
    for event in ctx.events:
        match event:
            case ev.Headline(outcome=named) if named:
                outcome = named
            case ev.RowRead() if table := ctx.catalogue.table(event.table):
                row = next((row for row in table.rows if row.name == event.row), None)
                row = row or table.row(100 if event.row == "00" else int(event.row))
                label = f"{table.label(row)} {row.title or row.text}"
                found.add((f"Rows: {table.heading}", (table.name, row.low), label))
            case ev.Wounded(amount=amount) if amount:
                befell(event.who.name, "wounded")
            case ev.Landed(who=who, step=Condition(name=name) | WeaponState(state=name)) if who:
                held = event.scope.weapon or isinstance(event.step, Condition)
                if name in _LABELS and held:
                    befell(who.name, _LABELS[name])
            case ev.Asked(who=who) if who and not who.dead:
                if event.question.key in ctx.scene.questions.names:
                    befell(who.name, UNSETTLED)
    return frozenset(found | ({("Outcome", ("", 0), outcome)} if outcome else set()))


@dataclass(frozen=True)
class Simulation:
    catalogue: Catalogue
    records: Sequence[Record]

    def ctx(self, dice: Dice | None = None) -> Context:
        caller = Caller(user="odds", gm=True)
        scene, self.catalogue.budget = Scene(self.records), Budget()
        return Context(
            scene, self.catalogue, GAMES, dice or Dice(lowest), caller, "odds", unattended=True
        )

    def odds(self, act: Callable[[Context], object]) -> tuple[dict[Finding, Fraction], int]:
        def trial(dice: Dice) -> frozenset[Finding]:
            ctx = self.ctx(dice)
            act(ctx)
            resolver.finish(ctx)
            return _findings(ctx)

        odds = outcomes.odds(trial)
        chances: dict[Finding, Fraction] = defaultdict(Fraction)
        for findings, chance in odds.chances.items():
            for finding in findings:
                chances[finding] += chance
        return dict(sorted(chances.items())), odds.samples

    def report(self, title: str, act: Callable[[Context], object], *notes: str) -> Report:
        chances, samples = self.odds(act)
        report = Report(title, {"Outcome": []}, list(notes), samples)
        for (chart, _, label), chance in chances.items():
            report.charts.setdefault(chart, []).append((label, chance))
        for chart, bars in report.charts.items():
            if len(bars) > _MOST_ROWS:
                report.notes.append(f"{chart}: the likeliest {_MOST_ROWS} of {len(bars)}.")
                bars[:] = sorted(bars, key=lambda bar: -bar[1])[:_MOST_ROWS]
        note_unsettled(report, [label for _, _, label in chances])
        return report


def note_unsettled(report: Report, labels: list[str]) -> None:
    if UNSETTLED in labels:
        report.notes.append(
            "Some results hang on a choice, or on a score or fact that is not on the sheet. "
            "What would follow from those is not counted."
        )
