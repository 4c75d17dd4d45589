"""The four games: what triggers each table, and each game's basic attack."""

from bot.engine.resolving.context import Game
from bot.rulesets.d20.game import D20
from bot.rulesets.dh2.game import DarkHeresy
from bot.rulesets.wfrp1.game import Wfrp1
from bot.rulesets.wfrp3.game import Wfrp3

GAMES: dict[str, Game] = {game.system: game for game in (Wfrp1(), Wfrp3(), D20(), DarkHeresy())}
