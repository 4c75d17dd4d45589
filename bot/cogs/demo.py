"""The `/demo` command, which sets up a small fight to press through."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.channel import demo
from bot.cogs.declare import OneOf, button, handled
from bot.cogs.turns import whole_panel
from bot.engine.fight import order
from bot.engine.resolving.context import Context
from bot.games import registry
from bot.games.registry import GAMES
from bot.ui import (
    buttons,
    status,
)
from bot.ui.narrate import narrate
from bot.ui.reply import Line, Reply

_ABOUT_DEMO = "Anyone may press for any side. Typed commands go to the channel's own sheets."


def _new_demo(ctx: Context, system: str | None) -> Reply:
    story = demo.set_up(ctx, system or registry.offered()[0])
    reply = narrate(ctx)
    reply.lines = [Line(_ABOUT_DEMO, "quiet"), status.order_line(ctx), *reply.lines]
    if story:
        reply.lines.insert(0, Line(story, "plain"))
    return reply


def _joined_demo(ctx: Context, system: str | None) -> Reply:
    """Show the demo that is under way, with a button that would replace it."""
    ctx.scene.discarded = True
    any_fighter = next(iter(ctx.scene.sheets))
    acting = order.acting(ctx)
    reply = whole_panel(ctx, acting) if acting else Reply("")
    reply.title = f"A {ctx.game(any_fighter).title} demo is under way"
    reply.lines = [
        Line("You can join in. A new demo would end this one for everyone.", "plain"),
        Line(_ABOUT_DEMO, "quiet"),
        status.order_line(ctx),
        *reply.lines,
    ]
    reply.buttons.append(buttons.new_demo(ctx.board.turn, system or any_fighter.system))
    return reply


class Demo(commands.Cog, name="Demo"):
    @app_commands.command(
        name="demo", description="A small fight to press through; it touches nothing"
    )
    @handled()
    def demo(
        self,
        ctx: Context,
        system: Annotated[str | None, OneOf("Which game", GAMES)] = None,
    ) -> Reply:
        if demo.is_someone_elses(ctx):
            return _joined_demo(ctx, system)
        return _new_demo(ctx, system)

    @button("demo afresh")
    def demo_afresh(self, ctx: Context, system: str) -> Reply:
        return _new_demo(ctx, system if system in GAMES else None)
