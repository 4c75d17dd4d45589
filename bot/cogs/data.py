"""Taking data out, bringing it in, and erasing it."""

from typing import Annotated, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.channel import transfer
from bot.channel.service import Errand
from bot.cogs.declare import About, behind_a_button, command
from bot.engine.play import Play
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
async def export(errand: Errand) -> Reply:
    return await transfer.export(errand)


@command("import", "Put an exported channel in place of this one", data)
async def import_(
    errand: Errand,
    file: Annotated[None, discord.Attachment, About("A file from /data export")],
    replace: Annotated[bool, About("Go ahead even though characters are here")] = False,
) -> Reply:
    return await transfer.import_(errand, replace)


@command("delete", "Erase this channel, or your own data", data, private=True)
def delete(
    play: Play, what: Annotated[Scope, About("The whole channel, or what is yours")]
) -> None:
    if what == "channel":
        play.must_be_gm("erase the channel")
    play.headline("Erase for good?")
    play.say(None, f"This erases {_ERASES[what]}. It cannot be undone", severity=3)
    erase = Answer(label="Erase", call=Call(command="data erase", options={"what": what}))
    play.offer(None, erase, Answer(label="Keep it"), turn=play.board.turn)


@behind_a_button("data erase", private=True)
async def erase(errand: Errand, what: str) -> Reply:
    if what == "channel":
        return await transfer.erase_channel(errand)
    return await transfer.erase_user(errand, everywhere=what == "mine-everywhere")


class Data(commands.Cog, name="Data"):
    data = data
