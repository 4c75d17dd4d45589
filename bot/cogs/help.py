"""The `/help` command, which teaches by example."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.cogs import help_steps
from bot.cogs.declare import OneOf, Suggested, handled
from bot.cogs.help_steps import Examples, Sections
from bot.cogs.help_topics import TOPICS, WELCOME
from bot.cogs.options import Page, Typed
from bot.common.errors import Refusal
from bot.common.text import listed, slug
from bot.engine.fight import roster
from bot.engine.resolving.context import Context
from bot.engine.sheets.definition import Definition
from bot.engine.sheets.profile import Stat
from bot.engine.sheets.sheet import Sheet
from bot.games import registry
from bot.ui import features, table_forms
from bot.ui.reply import Line, Reply

_LONGEST_ABBREVIATION = 3
_STATS = "stats"
_PRIVACY = {
    "Kept": "Your id and display name, your commands and their replies, and the characters, tables "
    "and settings that you make. The bot reads a message only when someone right-clicks it to "
    "import it, and keeps only that import.",
    "Why": "Only to run your game. Nothing is sold or passed on.",
    "Seen by": "The channel; its game masters, who can export it; and the bot's host.",
    "Until": "30 days after the bot leaves a server, or two years unused, unless the host has set "
    "another time. The bot's profile links to its host's policy.",
}


def channel_game(ctx: Context) -> Definition | None:
    """Return the caller's game, or else that of the channel's first character, if it has any."""
    sheet = roster.own(ctx, None) or next(iter(ctx.scene.sheets), None)
    return ctx.game(sheet) if sheet else None


def _system_asked_about(ctx: Context, topic: str | None) -> str:
    """Return the game that the topic names, or else the caller's game, or else the channel's."""
    if topic and topic in ctx.games:
        return topic
    game = channel_game(ctx)
    if game is None:
        raise Refusal(f"Which game? Add topic:, with {listed(ctx.games, 'or')}.")
    return game.system


def _subjects(ctx: Context, typed: Typed) -> list[str]:
    """Suggest a game's lists of features, and then every feature in them."""
    lists = features.lists(ctx, _system_asked_about(ctx, typed.get("topic")))
    keys = [key for entries in lists.values() for key in entries]
    aliases = [
        alias for entries in lists.values() for entry in entries.values() for alias in entry.aliases
    ]
    return list(dict.fromkeys([*lists, _STATS, *keys, *aliases]))


def _example_lines(examples: Examples) -> list[Line]:
    return [Line(command, "command", detail=about) for command, about in examples.items()]


def _played_by_caller(ctx: Context) -> Sheet | None:
    """Return the living character that the caller plays, or else any living one of theirs."""
    user = ctx.caller.user
    own = [sheet for sheet in ctx.scene.sheets if sheet.owner == user]
    living = [sheet for sheet in own if not sheet.seen_by(user).dead]
    active = [sheet for sheet in living if sheet.id == ctx.board.active.get(user)]
    return next(iter(active or living), None)


def _first_steps(ctx: Context) -> Reply:
    """Show what the caller can do next, in this channel's game."""
    played = _played_by_caller(ctx)
    sheet = played or next(iter(ctx.scene.sheets), None)
    if sheet is None:
        return Reply(WELCOME.title, _example_lines(WELCOME.examples_for(registry.offered())))

    game = ctx.game(sheet)
    sections: Sections = {}
    if played:
        sections |= help_steps.for_player(ctx, played)
    elif not ctx.caller.gm:
        sections |= help_steps.for_newcomer(ctx, game)
    if ctx.caller.gm:
        sections |= help_steps.for_game_master(ctx, game)
    sections["More"] = {
        f"/help topic:{game.system}": "this game's commands; also fight, tests, sheets, "
        "importing, dice, tables, effects, data and privacy"
    }
    lines = []
    for heading, examples in sections.items():
        lines += [Line(heading, "head"), *_example_lines(examples)]
    lines.append(Line("/undo takes your last command back.", "quiet"))
    return Reply(f"{game.title}: {_describe_role(ctx, played)}", lines)


def _describe_role(ctx: Context, played: Sheet | None) -> str:
    if played:
        return f"you play {played.name}"
    return "you run the game" if ctx.caller.gm else "you have no character yet"


def _topic_reply(ctx: Context, name: str) -> Reply:
    topic = TOPICS[name]
    lines: list[Line] = []
    if name == "effects":
        lines += table_forms.lesson(channel_game(ctx)).lines
    if name == "privacy":
        lines += [Line(text, "plain", lead) for lead, text in _PRIVACY.items()]
    lines += _example_lines(topic.examples_for(ctx.games))
    if name in ctx.games:
        lines += _game_reference(ctx, name)
    return Reply(topic.title, lines)


def _game_reference(ctx: Context, system: str) -> list[Line]:
    """Name the lists that `about:` can show."""
    lists = listed(features.lists(ctx, system), "or")
    return [
        Line(
            f"/help topic:{system} about:{_STATS}", detail="all that a sheet or a weapon can have"
        ),
        Line(f"about: also takes {lists}, or the name of one.", "quiet"),
    ]


def _stats_reply(game: Definition) -> Reply:
    """List what can be typed for a character and for a weapon."""
    lines = []
    for heading, profile in (("A character", game.character), ("A weapon", game.weapon)):
        stats = profile.stats.values()
        lines.append(Line(heading, "head"))
        numbers = [_typed_name(stat) for stat in stats if stat.kind == "number"]
        flags = [_typed_name(stat) for stat in stats if stat.kind in ("flag", "rated", "rank")]
        for lead, names in (("With a number", numbers), ("By name", flags)):
            if names:
                lines.append(Line(", ".join(names), lead=lead))
        others = [stat for stat in stats if stat.kind in ("word", "dice", "text")]
        lines += [Line(stat.hint or stat.wants(), lead=_typed_name(stat)) for stat in others]
    lines.append(Line("Talents, armour and qualities are typed by their names too.", "quiet"))
    return Reply("Stats", lines, game.title)


def _typed_name(stat: Stat) -> str:
    """Return the name to type for a stat, and what it stands for if that is not plain."""
    name = stat.key.replace("-", " ")
    meaning = max([stat.label, *stat.aliases[:1]], key=len).lower()
    is_short_for_it = len(name) <= _LONGEST_ABBREVIATION and len(meaning) > len(name)
    return f"{name} ({meaning})" if is_short_for_it else name


Subject = Annotated[
    str | None,
    Suggested("A game's actions, qualities, talents or sources; or one of them", _subjects),
]


class Help(commands.Cog, name="Help"):
    @app_commands.command(name="help", description="What Fumbler does, with examples")
    @handled(reads=True, private=True)
    def help_(
        self,
        ctx: Context,
        topic: Annotated[str | None, OneOf("A game, or a part of the bot", TOPICS)] = None,
        about: Subject = None,
        page: Page = 1,
    ) -> Reply:
        if about and slug(about) == _STATS:
            return _stats_reply(ctx.games[_system_asked_about(ctx, topic)])
        if about:
            return features.reply(ctx, _system_asked_about(ctx, topic), about, page)
        if topic:
            return _topic_reply(ctx, topic)
        return _first_steps(ctx)
