"""The topics of `/help`: one for each game, and those in `tables/help.json`."""

from collections.abc import Collection
from importlib.resources import files

from bot.engine.sheets.definition import Definition
from bot.engine.tables.model import Frozen
from bot.games.registry import GAMES


class HelpExample(Frozen):
    """A command that the reader can try."""

    command: str
    # What it does. `{games}` stands for the names of all the games.
    about: str
    # The game that the command belongs to, if it is in the menu only when that game is offered.
    needs: str | None = None


class HelpTopic(Frozen):
    """One page of help."""

    title: str
    # They are in an order that can be played through.
    examples: tuple[HelpExample, ...]

    def examples_for(self, systems: Collection[str]) -> dict[str, str]:
        """Return the commands that work where these games are offered, with what each does."""
        game_names = ", ".join(GAMES)
        return {
            example.command: example.about.replace("{games}", game_names)
            for example in self.examples
            if example.needs is None or example.needs in systems
        }


class Starter(Frozen):
    """What the examples of someone's first steps use in one game."""

    # Enough scores to fight with, as they are typed.
    stats: str = ""
    weapon: str = "Sword"
    # One of those scores, to test.
    test: str
    # One of the game's built-in foes.
    foe: str = ""
    # A distance for a fight to begin at.
    range: str = ""


class HelpFile(Frozen):
    """The contents of `tables/help.json`."""

    # What `/help` shows in a channel that has no characters.
    welcome: HelpTopic
    # The other topics, by the name that `/help topic:` takes.
    topics: dict[str, HelpTopic]
    # By the game's system.
    starters: dict[str, Starter]


def _topic_of(game: Definition) -> HelpTopic:
    examples = tuple(
        HelpExample(command=command, about=about) for command, about in game.examples.items()
    )
    return HelpTopic(title=game.title, examples=examples)


_ANY_SCORE = 5
_FILE = HelpFile.model_validate_json((files("bot.tables") / "help.json").read_bytes())

WELCOME = _FILE.welcome
TOPICS = {system: _topic_of(game) for system, game in GAMES.items()} | _FILE.topics


def starter_for(game: Definition) -> Starter:
    """Return a game's examples for first steps. A plugin's come from what it declares."""
    if game.system in _FILE.starters:
        return _FILE.starters[game.system]
    numbers = [key for key in game.tested if (stat := game.character.stat(key)) and stat.is_plain]
    test = next(iter(numbers or game.tested), "")
    stats = f"{test} {min(_ANY_SCORE, game.character.stats[test].high)}" if numbers else ""
    return Starter(stats=stats, test=test, foe=game.demo[-1] if game.demo else "")
