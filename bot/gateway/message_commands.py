"""The commands in a message's right-click menu, which import the stat block in that message.

Discord sends the one message along with the command, so this needs no intent to read messages.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple, Protocol, cast

import discord
from discord import app_commands

from bot.channel import shown_sheets
from bot.common.errors import Refusal
from bot.common.text import printable, quoted
from bot.engine.sheets.questions import Call

# Each entry of the menu, and the command that it stands for.
_CALLS = {
    "Import character": Call(command="character import"),
    "Import NPC": Call(command="character import", options={"npc": True}),
    "Import foe": Call(command="bestiary import"),
}
_READABLE_SUFFIXES = (".txt", ".md", ".csv", ".tsv", ".xlsx", ".json", ".db", ".html", ".htm")
# A block of code, with any name of a language: ```yaml. A chat lets its fences stand in mid-line.
_CODE_BLOCK = re.compile(r"\n?```(?:[\w+-]*\n)?(.*?)\n?```\n?", re.DOTALL)
# A mention, a server's emoji or a time, whose digits are no score: `<@1234>`, `<:skull:1234>`.
_DISCORD_TAG = re.compile(r"<(?:@[!&]?|#|a?:\w{1,32}:|t:)\d{1,20}(?::\w)?>")
# `||a spoiler||`. A block of code and a table's row are matched whole, so as to keep their bars.
_SPOILER = re.compile(
    r"(?P<kept>```.*?```|^ *\|(?!\|)[^\n]*)|(?<![|\d])\|\|(?P<hidden>[^|]+)\|\|(?!\|)",
    re.DOTALL | re.MULTILINE,
)
# One of the bot's own replies, as `layout.heading` begins it.
_HEADED_BLOCK = re.compile(r"-# (?P<context>.+)\n### (?P<title>.+)\n(?P<rest>(?s:.*))")


class MessageHost(Protocol):
    """What these commands need of the bot that they are running in."""

    async def on_message_command(
        self, interaction: discord.Interaction, message: discord.Message
    ) -> None: ...


class Posted(NamedTuple):
    """What a message has that could hold a stat block."""

    text: str
    files: list[discord.Attachment]

    @property
    def file(self) -> discord.Attachment | None:
        """Return the file that is read in place of the text, if there is one."""
        return next(filter(_is_readable, self.files), None)

    def call(self, menu_entry: str) -> Call:
        """Return the import that an entry of the menu runs on this message."""
        call = _CALLS[menu_entry]
        if self.file:
            return call
        if self.text:
            return call.but(options=call.options | {"text": self.text})
        if self.files:
            raise Refusal(
                f"I cannot read {quoted(self.files[0].filename)}. Post the stat block as text, "
                "or as a text, CSV, .xlsx or JSON file."
            )
        raise Refusal("That message has no text and no file. Pick the one with the stat block.")

    def left_out(self) -> str:
        """Say so if there was more that could have held a stat block than was read."""
        has_more_files = sum(map(_is_readable, self.files)) > 1
        has_numbers = any(map(str.isdigit, self.text))
        if self.file and (has_more_files or has_numbers):
            name = quoted(self.file.filename)
            return f"I read only the file {name}. /character import takes the rest of the message."
        return ""


def commands() -> list[app_commands.ContextMenu]:
    async def hand_to_bot(interaction: discord.Interaction, message: discord.Message) -> None:
        await cast(MessageHost, interaction.client).on_message_command(interaction, message)

    return [app_commands.ContextMenu(name=name, callback=hand_to_bot) for name in _CALLS]


def posted_in(message: discord.Message) -> Posted:
    """Return the text and the files of a message, and of any that it forwards."""
    texts = []
    files = []
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    for part in parts:
        texts.append(part.content)
        # Any other embed is Discord's own preview of a link or a picture.
        texts += [_text_of(embed) for embed in part.embeds if embed.type == "rich"]
        # discord.py leaves the attribute unset where Discord has left the field out.
        texts += map(_text_of_block, _blocks_in(getattr(part, "components", ())))
        files += part.attachments
    return Posted(_without_chat_marks("\n\n".join(filter(None, texts))), files)


def _text_of(embed: discord.Embed) -> str:
    sheet = shown_sheets.as_sheet(
        embed.title or "", embed.author.name or "", embed.description or ""
    )
    return sheet or "\n".join(_embed_lines(embed))


def _blocks_in(components: Iterable[discord.Component]) -> Iterator[str]:
    """Yield the blocks of text in a message that is laid out with components."""
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        elif isinstance(component, discord.Container | discord.SectionComponent):
            yield from _blocks_in(component.children)


def _text_of_block(block: str) -> str:
    headed = _HEADED_BLOCK.fullmatch(block)
    sheet = headed and shown_sheets.as_sheet(headed["title"], headed["context"], headed["rest"])
    return sheet or block


def _embed_lines(embed: discord.Embed) -> Iterator[str]:
    if title := embed.title or embed.author.name:
        yield f"# {title}"
    if embed.description:
        yield embed.description
    for field in embed.fields:
        # Bots give a field an invisible name where they want it to have none.
        label = printable(field.name or "").strip().removesuffix(":")
        yield f"{label}: {field.value}" if label else str(field.value)
    if embed.footer.text:
        yield embed.footer.text


def _without_chat_marks(text: str) -> str:
    """Return a message's Markdown without the marks that only Discord knows."""
    text = _DISCORD_TAG.sub("", printable(text))
    text = _SPOILER.sub(r"\g<kept>\g<hidden>", text)
    return _CODE_BLOCK.sub(r"\n```\n\1\n```\n", text).strip()


def _is_readable(file: discord.Attachment) -> bool:
    return PurePosixPath(file.filename).suffix.lower() in _READABLE_SUFFIXES
