"""Damage past soak, and the two ways in which it reaches the Critical Effects tables."""

from bot.dice.formula import formula
from bot.engine.resolving import amounts, harm, resolver, scores
from bot.engine.resolving.context import Context, Stage
from bot.engine.sheets.scope import Scope
from bot.engine.tables.steps import Damage

TYPES = ("energy", "explosive", "impact", "rending")


def roll_damage(ctx: Context, amount: int | str, *, tearing: bool = False) -> tuple[int, bool]:
    """The total, and whether a die that counts showed a natural 10."""
    read = formula(amount)
    total, ten = read.flat, False
    for at, (sign, count, sides) in enumerate(read.dice):
        dropped = int(tearing and at == 0)
        rolled = []
        for _ in range(count + dropped):
            value = amounts.die(ctx, "dh2", sides, "damage", natural=True)
            last = ctx.dice.rolls[-1]
            rolled.append((value, last.sides == 10 and last.face == 10))
        kept = sorted(rolled)[dropped:]
        total += sign * sum(value for value, _ in kept)
        ten = ten or (sign > 0 and any(natural for _, natural in kept))
    return total, ten


class Critical(Stage, name="dh2.critical"):
    """With no `row`, the d5 of a critical roll."""

    type: str
    row: int | None = None

    def run(self, ctx: Context, scope: Scope) -> None:
        victim = ctx.sheet(scope.subject)
        if victim and ctx.is_dead(victim):
            return
        table = resolver.table_named(ctx, f"{scope.system}/{self.type}-{scope.location or 'body'}")
        row = self.row or resolver.roll_on(ctx, scope, table)
        resolver.read(ctx, scope, table, row, chosen=True)


class Wound(Stage, name="dh2.wound"):
    """Rolled damage on its way to the scope's opponent, or with none, to its subject."""

    damage: Damage
    working: str
    ten: bool = False

    def run(self, ctx: Context, scope: Scope) -> None:
        victim, damage = ctx.sheet(scope.opponent or scope.subject), self.damage
        if victim is None or ctx.is_dead(victim):
            return
        soak = [scores.Term(n, -value) for n, value in ctx.game(victim).soak(ctx, victim, damage)]
        amount = int(damage.amount) + scores.total(soak)
        harm.wound(ctx, victim, scope, damage, amount, scores.working(self.working, soak))
        if self.ten and amount > 0:
            ctx.say(victim, "A natural 10 that wounds: a critical roll")
            location = None if damage.location == "random" else damage.location
            ctx.then(
                harm.struck(scope, victim, location, damage.side),
                Critical(type=damage.type or "impact"),
            )
        elif self.ten:
            ctx.say(victim, "The natural 10 is soaked, so there is no critical roll")
