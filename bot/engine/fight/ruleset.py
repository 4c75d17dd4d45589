"""What a fight asks of a game, beyond the arithmetic of its attack."""

from bot.engine.fight.exchange import Attack, Fighting
from bot.engine.fight.pipeline import at
from bot.engine.resolving.context import Context, Stage
from bot.engine.sheets.scope import Saved
from bot.engine.sheets.sheet import Sheet
from bot.engine.tables.model import Side
from bot.engine.tables.steps import Part


class Ruleset(Fighting):
    def free_attack(self, modifier: int, *, hits: bool) -> Stage:
        return at("declare", Attack(modifier=modifier, sure=hits, free=True))


def ruleset(ctx: Context, of: Sheet) -> Ruleset:
    game = ctx.game(of)
    assert isinstance(game, Ruleset)
    return game


class Strike(Saved, name="strike"):
    """An attack that format 1 stored before its roll."""

    modifier: int = 0
    hits: bool = False
    free: bool = False
    location: Part | None = None
    side: Side | None = None

    def current(self) -> Saved:
        kept = self.model_dump(exclude={"hits"})
        return at("declare", Attack(sure=self.hits, **kept))
