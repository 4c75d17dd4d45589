"""Critical hits, which come from damage beyond a character's last wound (W).

The excess is the critical's value. It picks a column of the chart, where a d100 picks one of the 16
effects for the part that was hit. Sudden death is the short way: the victim just lives or dies.
"""

from collections.abc import Sequence

from bot.interface import (
    Context,
    Scope,
    Sheet,
    Stage,
    Term,
    Working,
    harm,
    percentile,
    resolver,
    scores,
    steps,
    troops,
)
from bot.rulesets.wfrp1 import healing, insanity, shields

_LAST_COLUMN = 6


def has_no_body(sheet: Sheet | None) -> bool:
    return sheet is not None and sheet.stats.get("kind") in ("ethereal", "elemental")


def adjusted(
    ctx: Context, sheet: Sheet, amount: int, additions: Sequence[Term]
) -> tuple[int, Working]:
    """Return damage with the additions that count only if it is critical, and their working."""
    wounds_left = scores.score(ctx, sheet, "w")
    if wounds_left is None or amount <= wounds_left:
        return amount, Working()
    return amount + scores.total(list(additions)), Working().plus(additions)


def suffer_excess(ctx: Context, sheet: Sheet, scope: Scope, amount: int, *, sudden: bool) -> None:
    """Turn whatever this damage took past the last W into a critical. W itself stops at 0."""
    full_wounds = scores.score(ctx, sheet, "w", "unhurt")
    if full_wounds is None or sheet.wounds_lost <= full_wounds:
        return
    excess = sheet.wounds_lost - full_wounds
    harm.restore(sheet, wounds=excess)
    ctx.then(scope, CriticalHit(value=min(excess, amount), sudden=sudden))


class CriticalHit(Stage, name="wfrp1.critical"):
    """Rolls a critical hit on the scope's subject."""

    value: int
    # Whether to use sudden death in place of the chart.
    sudden: bool = False
    # The d100, if it has been rolled already.
    percent: int | None = None

    def run(self, ctx: Context, scope: Scope) -> None:
        victim = ctx.sheet(scope.subject)
        if victim and ctx.is_dead(victim):
            return
        column = min(self.value, _LAST_COLUMN)
        if self.sudden or _skips_the_chart(victim):
            if not self.sudden:
                insanity.gain_for_critical(ctx, victim, scope)
            self._sudden_death(ctx, scope, column)
        else:
            self._read_chart(ctx, scope, victim, column)
        troops.drop(ctx, scope.but(origin="Critical hit"))

    def _read_chart(self, ctx: Context, scope: Scope, victim: Sheet | None, column: int) -> None:
        chart = resolver.table_named(ctx, f"{scope.system}/chart-{column}")
        percent = self.percent or ctx.dice.roll(100, "critical chart", resolver.by_row(chart))
        cell = chart.row(percent)
        scope = scope.but(location=scope.location or "body", origin="Critical chart")
        if victim:
            healing.hurt_again(victim)
            shields.write_down(ctx, victim)
        if victim and scope.location == "arm" and scope.weapon is None:
            scope = scope.but(weapon=victim.held_in(scope.side))
        effects = resolver.table_named(ctx, f"{scope.system}/critical-{scope.location}")
        # Work that is queued later runs sooner: the effect, then insanity, then the cell's steps.
        ctx.then(scope, *cell.steps)
        insanity.gain_for_critical(ctx, victim, scope)
        resolver.read(ctx, scope, effects, int(cell.gives or 1))
        ctx.work(None, "Critical chart", f"{percentile(percent)} on the +{column} column")

    def _sudden_death(self, ctx: Context, scope: Scope, column: int) -> None:
        table = resolver.table_named(ctx, f"{scope.system}/sudden-death")
        row = resolver.read(ctx, scope, table, column)
        if not self.percent or not row.steps:
            return
        # The row's own d100 gives way to a percentage that is rolled and adjusted already.
        roll = row.steps[0]
        if isinstance(roll, steps.SubRoll) and roll.dice == "1d100":
            already_rolled = roll.but(dice=self.percent)
            ctx.change_waiting(lambda work: already_rolled if work is roll else None)


def _skips_the_chart(victim: Sheet | None) -> bool:
    """Say whether every critical on this victim is a matter of sudden death."""
    if victim is None:
        return False
    return has_no_body(victim) or bool(victim.has("sudden-death"))
