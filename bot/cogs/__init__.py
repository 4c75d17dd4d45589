"""The slash commands: options in, a reply out. The terminal walks these same declarations."""

from functools import cache

from discord.ext import commands

from bot.channel.request import Handler
from bot.cogs.attacks import Attacks
from bot.cogs.characters import Characters
from bot.cogs.combat import Combat
from bot.cogs.d20 import D20
from bot.cogs.data import Data
from bot.cogs.declare import handlers_of
from bot.cogs.dh2 import DarkHeresy
from bot.cogs.effects import Effects
from bot.cogs.help import Help
from bot.cogs.house_rules import HouseRules
from bot.cogs.odds import Odds
from bot.cogs.settings import Settings
from bot.cogs.wfrp1 import Wfrp1
from bot.cogs.wfrp3 import Wfrp3

COGS: tuple[type[commands.Cog], ...] = (
    Wfrp1,
    Wfrp3,
    D20,
    DarkHeresy,
    Attacks,
    Characters,
    Effects,
    Combat,
    HouseRules,
    Odds,
    Settings,
    Data,
    Help,
)


@cache
def handlers() -> dict[str, Handler]:
    """Every command and button, by name."""
    return handlers_of(cog() for cog in COGS)
