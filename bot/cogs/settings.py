"""The commands for a channel's settings and its game masters."""

from typing import Annotated, Literal

from discord import app_commands
from discord.ext import commands

from bot.cogs.declare import Flag, OneOf, Person, Suggested, handled, with_options
from bot.cogs.options import Typed
from bot.common import limits
from bot.common.errors import Refusal
from bot.common.text import find, listed, slug
from bot.engine.resolving import rights
from bot.engine.resolving.context import Context
from bot.engine.sheets import settings as shared
from bot.games.registry import GAMES
from bot.ui.reply import Line, Reply

_SHARED_SETTINGS = (shared.DICE, shared.UNDO, shared.TROOPS)
_GAME_SETTINGS = [setting for game in GAMES.values() for setting in game.settings]
# Every setting, by its name.
ALL = {setting.name: setting for setting in (*_SHARED_SETTINGS, *_GAME_SETTINGS)}
# These settings have an option of their own in `/settings set`. Any can be set with `setting:`.
_SETTING_OPTIONS = {
    name: OneOf(setting.option, setting.values) for name, setting in ALL.items() if setting.option
}
# In `Board.threads`, this key holds the choice for threads that have made none of their own.
_EVERY_THREAD = "all"

Who = Annotated[str, Person("Who")]


def _setting_names(_ctx: Context, _typed: Typed) -> list[str]:
    return list(ALL)


def _setting_values(_ctx: Context, typed: Typed) -> list[str]:
    setting = ALL.get(typed.get("setting", ""))
    return list(setting.values) if setting else []


def _read_change(name: str, typed_value: str) -> dict[str, str]:
    """Return the change that `setting:` and `value:` ask for, or refuse it."""
    setting = find(name, ALL, "setting", "/settings show lists them.")
    value = slug(typed_value)
    if value not in setting.values:
        raise Refusal(f"{setting.name} is {listed(setting.values, 'or')}. Give one as value:.")
    return {setting.name: value}


def _setting_line(ctx: Context, name: str) -> Line:
    setting = ALL[name]
    detail = f"{setting.about}: {', '.join(setting.values)}"
    return Line(ctx.setting(setting), lead=setting.name, detail=detail)


def _overview(ctx: Context) -> Reply:
    lines = [_setting_line(ctx, name) for name in ALL]
    threads = ctx.board.threads.get(_EVERY_THREAD, "shared")
    lines.append(Line(threads, lead="threads", detail="Public threads' sheets: shared, own"))
    return Reply("Settings", lines)


def _appoint(ctx: Context, user: str) -> Reply:
    game_masters = ctx.board.game_masters
    if len(game_masters) >= limits.GAME_MASTERS and user not in game_masters:
        raise Refusal(f"A channel has {limits.GAME_MASTERS} game masters at most. Use /gm remove.")
    name = ctx.caller.name if user == ctx.caller.user else ctx.names.get(user, user)
    game_masters[user] = name
    return Reply(f"{name} is a game master here")


def _set_server_right(ctx: Context, user: str, *, granted: bool) -> None:
    """Give or take away a game master's right to change the whole server's tables."""
    ctx.board.granted = [other for other in ctx.board.granted if other != user]
    if granted:
        ctx.board.granted.append(user)


def _has_game_master(ctx: Context) -> bool:
    """Say whether anyone runs this channel, by appointment or because they manage it."""
    return bool(ctx.board.game_masters) or ctx.managed or ctx.caller.gm


class Settings(commands.Cog, name="Settings"):
    settings = app_commands.Group(name="settings", description="How this channel plays")
    gm = app_commands.Group(name="gm", description="This channel's game masters")

    @settings.command(name="show", description="This channel's settings")
    @handled(reads=True)
    def show(self, ctx: Context) -> Reply:
        return _overview(ctx)

    @settings.command(name="set", description="Change this channel's settings")
    @handled()
    @with_options(_SETTING_OPTIONS)
    def set_(
        self,
        ctx: Context,
        setting: Annotated[str | None, Suggested("Any setting, by name", _setting_names)] = None,
        value: Annotated[str | None, Suggested("Its new value", _setting_values)] = None,
        **_setting_options: str,
    ) -> Reply:
        rights.must_be_gm(ctx, "change the settings")
        changes = {name: str(chosen) for name, chosen in ctx.call.options.items() if name in ALL}
        if setting or value:
            changes |= _read_change(setting or "", value or "")
        if not changes:
            return _overview(ctx)
        ctx.board.settings |= changes
        return Reply("Settings changed", [_setting_line(ctx, name) for name in changes])

    @settings.command(
        name="threads", description="Whether public threads share this channel's sheets"
    )
    @handled(on_parent=True)
    def threads(
        self,
        ctx: Context,
        sheets: Annotated[
            Literal["shared", "own"],
            OneOf("Typed in a thread, it is for that thread alone", ("shared", "own")),
        ],
    ) -> Reply:
        rights.must_be_gm(ctx, "decide which sheets a thread uses")
        # This is not an option that users type. It is added when the command comes from a thread.
        thread = str(ctx.call.options.get("thread", _EVERY_THREAD))
        ctx.board.threads[thread] = sheets
        who_uses = "Public threads here use" if thread == _EVERY_THREAD else "This thread uses"
        which_sheets = "separate sheets" if sheets == "own" else "the channel’s sheets"
        return Reply(f"{who_uses} {which_sheets}")

    @gm.command(name="claim", description="Become game master of a channel that has none")
    @handled()
    def claim(self, ctx: Context) -> Reply:
        if _has_game_master(ctx) and not ctx.caller.gm:
            raise Refusal("This channel has a game master already. Ask them for /gm add.")
        return _appoint(ctx, ctx.caller.user)

    @gm.command(name="add", description="Make someone a game master here")
    @handled()
    def add(
        self,
        ctx: Context,
        user: Who,
        server: Annotated[
            bool, Flag("If you manage the server: let them change its tables")
        ] = True,
    ) -> Reply:
        rights.must_be_gm(ctx, "name a game master")
        reply = _appoint(ctx, user)
        if ctx.over_server:
            _set_server_right(ctx, user, granted=server)
        if user in ctx.board.granted:
            text = (
                "From here they may change the whole server's tables. server:false withholds that."
            )
            reply.lines.append(Line(text, "quiet"))
        return reply

    @gm.command(name="remove", description="Take someone off the game masters")
    @handled()
    def remove(self, ctx: Context, user: Who) -> Reply:
        rights.must_be_gm(ctx, "remove a game master")
        if user not in ctx.board.game_masters:
            raise Refusal("They are not a named game master here. /gm list shows who is.")
        _set_server_right(ctx, user, granted=False)
        name = ctx.board.game_masters.pop(user)
        return Reply(f"{name} is no longer a game master here")

    @gm.command(name="list", description="Who the game masters are")
    @handled(reads=True)
    def list_(self, ctx: Context) -> Reply:
        lines = []
        for user, name in ctx.board.game_masters.items():
            detail = "and for the server's tables" if user in ctx.board.granted else ""
            lines.append(Line(name, detail=detail))
        lines.append(Line("Anyone who can manage this channel"))
        if not _has_game_master(ctx):
            lines.append(Line("Nobody runs this channel yet: /gm claim takes it.", "quiet"))
        return Reply("Game masters", lines)
