"""Draws a plain reply as an embed, which has more room for text than a layout."""

import discord

from bot.gateway.fitting import fitted
from bot.gateway.measuring import clipped, length
from bot.ui import markdown
from bot.ui.reply import Line, Reply

# Together these stay under the 6,000 characters that Discord allows in an embed.
_TITLE_LIMIT = 256
_AUTHOR_LIMIT = 256
_DESCRIPTION_LIMIT = 4_000
_FOOTER_LIMIT = 1_000


def embed_of(reply: Reply, colour: int, cut_notice: str) -> tuple[discord.Embed, bool]:
    """Return the reply's embed, and whether any text had to be left out of it."""
    # The dice go in the footer's small print. So does the arithmetic, if it fits there.
    footer_styles: tuple[str, ...] = ("working", "dice")
    footer = _footer(reply, footer_styles)
    if length(footer) > _FOOTER_LIMIT:
        footer_styles = ("dice",)
        footer = _footer(reply, footer_styles)

    main_lines = [line for line in reply.lines if line.style not in footer_styles]
    description, was_cut = fitted(main_lines, _DESCRIPTION_LIMIT, cut_notice)
    embed = discord.Embed(
        title=clipped(markdown.escape(reply.title), _TITLE_LIMIT) or None,
        description=description or None,
        colour=colour,
    )
    if reply.context:
        embed.set_author(name=clipped(markdown.inert(reply.context), _AUTHOR_LIMIT))
    if footer:
        embed.set_footer(text=clipped(footer, _FOOTER_LIMIT))
    return embed, was_cut or length(footer) > _FOOTER_LIMIT


def _footer(reply: Reply, styles: tuple[str, ...]) -> str:
    return "\n".join(_footer_line(line) for line in reply.lines if line.style in styles)


def _footer_line(line: Line) -> str:
    """Return the line's text. Arithmetic gets a full stop, unless it ends as a sentence already."""
    text = markdown.inert(line.plain())
    if line.style == "working" and not text.endswith((".", "?", "!")):
        return f"{text}."
    return text
