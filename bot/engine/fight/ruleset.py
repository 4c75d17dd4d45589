"""What a fight asks of a game."""

from abc import abstractmethod

from bot.engine.resolving.context import Context, Game, Stage
from bot.engine.sheets.scope import Scope
from bot.engine.sheets.sheet import Sheet, Weapon
from bot.engine.tables.model import Side
from bot.engine.tables.steps import Part


class Strike(Stage, name="strike"):
    """An attack about to be rolled. A `free` one comes from a table, not from an action."""

    modifier: int = 0
    hits: bool = False
    free: bool = False
    location: Part | None = None
    side: Side | None = None

    def run(self, ctx: Context, scope: Scope) -> None:
        attacker = ctx.subject(scope)
        weapon = scope.weapon or ctx.game(attacker).weapon_for(attacker)
        game = ctx.game(attacker)
        assert isinstance(game, Ruleset)
        game.strike(ctx, scope.but(weapon=weapon), self, attacker, weapon)


class Ruleset(Game):
    def free_attack(self, modifier: int, *, hits: bool) -> Stage:
        return Strike(modifier=modifier, hits=hits, free=True)

    @abstractmethod
    def strike(
        self, ctx: Context, scope: Scope, strike: Strike, attacker: Sheet, weapon: Weapon
    ) -> None:
        """Roll an attack on the scope's opponent, if any."""
