"""Taking data out, bringing it in, and erasing it."""

from typing import Annotated, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.channel import transfer
from bot.channel.service import Invocation
from bot.cogs.declare import About, behind_a_button, command
from bot.engine.context import Context
from bot.engine.questions import Answer, Call
from bot.ui.reply import Reply

Scope = Literal["channel", "mine", "mine-everywhere"]
_ERASES = {
    "channel": "every sheet, setting and log entry of this channel",
    "mine": "your characters in this channel, and every log entry here that involves you or them",
    "mine-everywhere": "your characters in every channel, and every log entry that involves you or them",
}

data = app_commands.Group(name="data", description="Export, import or erase what the bot stores")


@command("export", "Save this channel, whole, as a file", data, private=True)
async def export(invocation: Invocation) -> Reply:
    return await transfer.export(invocation)


@command("import", "Put an exported channel in place of this one", data)
async def import_(
    invocation: Invocation,
    file: Annotated[None, discord.Attachment, About("A file from /data export")],
    replace: Annotated[bool, About("Go ahead even though characters are here")] = False,
) -> Reply:
    return await transfer.import_(invocation, replace)


@command("delete", "Erase this channel, or your own data", data, private=True)
def delete(
    ctx: Context, what: Annotated[Scope, About("The whole channel, or what is yours")]
) -> None:
    if what == "channel":
        ctx.must_be_gm("erase the channel")
    ctx.headline("Erase for good?")
    ctx.say(None, f"This erases {_ERASES[what]}. It cannot be undone", severity=3)
    erase = Answer(label="Erase", call=Call(command="data erase", options={"what": what}))
    ctx.offer(None, erase, Answer(label="Keep it"), turn=ctx.board.turn)


@behind_a_button("data erase", private=True)
async def erase(invocation: Invocation, what: str) -> Reply:
    if what == "channel":
        return await transfer.erase_channel(invocation)
    return await transfer.erase_user(invocation, everywhere=what == "mine-everywhere")


class Data(commands.Cog, name="Data"):
    data = data
