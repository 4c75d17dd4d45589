"""The slash commands, which take options and return a reply.

Discord and the terminal both work from these declarations.
"""

import inspect
from collections.abc import Collection
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from discord.ext import commands

from bot.channel.request import Handler
from bot.cogs.attacks import Attacks
from bot.cogs.bestiary import Bestiary
from bot.cogs.characters import CharacterCommands
from bot.cogs.combat import Combat
from bot.cogs.data import Data
from bot.cogs.declare import handlers_of
from bot.cogs.demo import Demo
from bot.cogs.effects import Effects
from bot.cogs.fear import Fear
from bot.cogs.held import HeldActions
from bot.cogs.help import Help
from bot.cogs.house_rules import HouseRules
from bot.cogs.import_previews import ImportPreviews
from bot.cogs.mob_turns import MobTurns
from bot.cogs.odds import OddsCommands
from bot.cogs.rolls import Rolls
from bot.cogs.settings import Settings
from bot.cogs.turns import Turns
from bot.cogs.weapons import Weapons
from bot.games.registry import GAMES

_SHARED_COGS = (
    Turns,
    MobTurns,
    HeldActions,
    Demo,
    Attacks,
    Rolls,
    Fear,
    CharacterCommands,
    Weapons,
    Bestiary,
    ImportPreviews,
    Effects,
    Combat,
    HouseRules,
    Settings,
    Data,
    Help,
)


def _cogs_of(system: str) -> list[type[commands.Cog]]:
    """Find a game's cogs, which are in `bot/cogs/NAME.py` or in `cog.py` in its own folder."""
    cogs = []
    for module in (f"bot.cogs.{system}", f"bot.rulesets.{system}.cog"):
        if find_spec(module):
            cogs += _cogs_defined_in(module)
    return cogs


def _cogs_defined_in(module: str) -> list[type[commands.Cog]]:
    classes = inspect.getmembers(import_module(module), inspect.isclass)
    return [cls for _, cls in classes if issubclass(cls, commands.Cog) and cls.__module__ == module]


def offered(systems: Collection[str] = GAMES.keys()) -> list[commands.Cog]:
    """Return the cogs for a host who offers only these games."""
    game_cogs = []
    for system in GAMES:
        if system in systems:
            game_cogs += [cog() for cog in _cogs_of(system)]
    shared_cogs = [cog() for cog in _SHARED_COGS]
    return [*game_cogs, *shared_cogs, OddsCommands(game_cogs)]


@cache
def handlers() -> dict[str, Handler]:
    """Return the handler of every command and button, by its name."""
    return handlers_of(offered())
