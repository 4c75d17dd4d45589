"""A channel's settings and its game masters."""

from typing import Annotated, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot import limits
from bot.cogs.declare import About, command
from bot.engine import settings as engine
from bot.engine.context import Context
from bot.errors import Refusal
from bot.rulesets import GAMES
from bot.ui.reply import Line, Reply

ALL = (engine.DICE, engine.UNDO, *(each for game in GAMES.values() for each in game.settings))
Person = Annotated[str, discord.User, About("Who")]

settings = app_commands.Group(name="settings", description="How this channel plays")
gm = app_commands.Group(name="gm", description="This channel's game masters")


def _overview(ctx: Context, title: str) -> Reply:
    lines = [
        Line(ctx.setting(each), lead=each.name, detail=f"{each.about}: {', '.join(each.values)}")
        for each in ALL
    ]
    threads = ctx.board.threads.get("all", "shared")
    return Reply(
        title, [*lines, Line(threads, lead="threads", detail="Public threads' sheets: shared, own")]
    )


@command("show", "This channel's settings", settings, reads=True)
def show(ctx: Context) -> Reply:
    return _overview(ctx, "Settings")


@command("set", "Change this channel's settings", settings)
def set_(
    ctx: Context,
    dice: Annotated[
        Literal["roll", "ask"] | None, About("Roll the dice, or ask for each face")
    ] = None,
    undo: Annotated[Literal["players", "gm"] | None, About("Who may undo")] = None,
    minor_crits: Annotated[
        Literal["gupta", "editor", "carroll", "off"] | None, About("WFRP 1e: which minor criticals")
    ] = None,
    minor_crits_for: Annotated[
        Literal["players", "all"] | None, About("WFRP 1e: who deals them")
    ] = None,
    minor_crit_save: Annotated[
        Literal["none", "toughness", "wounds"] | None, About("WFRP 1e: the save against one")
    ] = None,
    misfire_wounds: Annotated[
        Literal["chart", "always"] | None,
        About("WFRP 3e: when a misfire costs the rating in wounds"),
    ] = None,
) -> Reply:
    ctx.must_be_gm("change the settings")
    values = dice, undo, minor_crits, minor_crits_for, minor_crit_save, misfire_wounds
    ctx.board.settings |= {
        each.name: value for each, value in zip(ALL, values, strict=True) if value
    }
    return _overview(ctx, "Settings changed" if any(values) else "Settings")


@command("threads", "Whether public threads share this channel's sheets", settings, on_parent=True)
def threads(
    ctx: Context,
    sheets: Annotated[
        Literal["shared", "own"], About("Typed in a thread, it is for that thread alone")
    ],
    thread: str = "all",
) -> Reply:
    ctx.must_be_gm("decide which sheets a thread uses")
    ctx.board.threads[thread] = sheets
    which = "Public threads here use" if thread == "all" else "This thread uses"
    return Reply(f"{which} {'separate sheets' if sheets == 'own' else 'the channel’s sheets'}")


def _appoint(ctx: Context, user: str) -> Reply:
    masters = ctx.board.game_masters
    if len(masters) >= limits.GAME_MASTERS and user not in masters:
        raise Refusal(f"A channel has {limits.GAME_MASTERS} game masters at most. Use /gm remove.")
    masters[user] = ctx.caller.name if user == ctx.caller.user else ctx.names.get(user, user)
    return Reply(f"{masters[user]} is a game master here")


@command("claim", "Become game master of a channel that has none", gm)
def claim(ctx: Context) -> Reply:
    if not ctx.caller.gm and (ctx.board.game_masters or ctx.managed):
        raise Refusal("This channel has a game master already. Ask them for /gm add.")
    return _appoint(ctx, ctx.caller.user)


@command("add", "Make someone a game master here", gm)
def add(ctx: Context, user: Person) -> Reply:
    ctx.must_be_gm("name a game master")
    return _appoint(ctx, user)


@command("remove", "Take someone off the game masters", gm)
def remove(ctx: Context, user: Person) -> Reply:
    ctx.must_be_gm("remove a game master")
    if user not in ctx.board.game_masters:
        raise Refusal("They are not a named game master here. /gm list shows who is.")
    return Reply(f"{ctx.board.game_masters.pop(user)} is no longer a game master here")


@command("list", "Who the game masters are", gm, reads=True)
def list_(ctx: Context) -> Reply:
    lines = [Line(name) for name in ctx.board.game_masters.values()]
    lines.append(Line("Anyone who can manage this channel"))
    if not (ctx.board.game_masters or ctx.managed or ctx.caller.gm):
        lines.append(Line("Nobody runs this channel yet: /gm claim takes it.", "quiet"))
    return Reply("Game masters", lines)


class Settings(commands.Cog, name="Settings"):
    settings = settings
    gm = gm
