"""Turns a reply into a Discord message, measuring as it goes so that Discord never refuses it."""

import io
from typing import Any, NamedTuple

import discord

from bot.gateway import components, diagram
from bot.gateway.measuring import clipped, length
from bot.ui import buttons, markdown
from bot.ui.body import alt_text
from bot.ui.reply import Button, Line, Reply

# A reply's severity picks its colour, from no harm to death.
_SEVERITY_COLOURS = (0x5C6B7A, 0xD9A521, 0xE0701A, 0xC62828, 0x4A0E14)
_REFUSAL_COLOUR = 0x7A7F87

# Together these stay under the 6,000 characters that Discord allows in an embed.
_TITLE_LIMIT = 256
_AUTHOR_LIMIT = 256
_DESCRIPTION_LIMIT = 4_000
_PANEL_LIMIT = 400
_FOOTER_LIMIT = 1_000

# These apply only when a reply is too long to show whole.
_LINE_LIMIT = 500
_MOST_QUESTIONS_KEPT = 5
_SEE_FILE = "*…the rest is in the attached file.*"
_SEE_PRIVATE_STATUS = "*…and more: /combat status private:true*"
_SEE_OTHER_BUTTONS = "*/question list has the other buttons.*"

_MENTION_NOBODY = discord.AllowedMentions.none()
_DIAGRAM_FILE = "body.png"


class _Fitted(NamedTuple):
    text: str
    was_cut: bool


def message(reply: Reply, *, attach: bool = True) -> dict[str, Any]:
    """Return the keyword arguments that send the reply.

    A reply that does not fit is cut short. With `attach`, its whole text comes as a file too.
    """
    embed, was_cut = _embed(reply, cut_notice=_SEE_FILE if attach else _SEE_PRIVATE_STATUS)
    keywords: dict[str, Any] = {"embed": embed, "allowed_mentions": _MENTION_NOBODY}
    if reply.buttons or reply.menus:
        keywords["view"] = components.view_of(reply.buttons, reply.menus)
    if user_ids := _users_to_mention(reply):
        keywords["content"] = " ".join(f"<@{user_id}>" for user_id in user_ids)
        keywords["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(user_id) for user_id in user_ids]
        )
    if files := _files(reply, with_whole_text=was_cut and attach):
        keywords["files"] = files
    return keywords


def replacement(reply: Reply) -> dict[str, Any]:
    """Return the keyword arguments that edit a message into the reply, leaving nothing of the old."""
    keywords = message(reply)
    keywords["attachments"] = keywords.pop("files", [])
    return {"content": None, "view": None} | keywords


def with_new_panel(old: discord.Message, reply: Reply) -> dict[str, Any]:
    """Return the keyword arguments that give a message the reply's turn panel in place of its own.

    The rest of the message's text, and its other buttons, stay as they are.
    """
    if old.embeds:
        embed = old.embeds[0].copy().clear_fields()
    else:  # A moderator has removed it.
        embed = discord.Embed(title="Turn panel", colour=_SEVERITY_COLOURS[0])
    _add_panel(embed, reply)
    new_buttons = _swap_panel_buttons(components.buttons_on(old), reply.buttons)
    view = components.view_of(new_buttons, reply.menus)
    return {"embed": embed, "view": view, "allowed_mentions": _MENTION_NOBODY}


def _swap_panel_buttons(old: list[Button], panel: list[Button]) -> list[Button]:
    """Put the new panel's buttons where the old panel's began, or first if there were none."""
    others = [button for button in old if not buttons.is_of_panel(button)]
    start = next((index for index, button in enumerate(old) if buttons.is_of_panel(button)), 0)
    return [*others[:start], *panel, *others[start:]]


def _embed(reply: Reply, cut_notice: str) -> tuple[discord.Embed, bool]:
    """Return the reply's embed, and whether any text had to be left out of it."""
    # The dice go in the footer's small print. So does the arithmetic, if it fits there.
    footer_styles: tuple[str, ...] = ("working", "dice")
    footer = _footer(reply, footer_styles)
    if length(footer) > _FOOTER_LIMIT:
        footer_styles = ("dice",)
        footer = _footer(reply, footer_styles)

    shown_elsewhere = (*footer_styles, "panel")
    main_lines = [line for line in reply.lines if line.style not in shown_elsewhere]
    description, was_cut = _description(main_lines, cut_notice)
    if len(reply.buttons) > components.MOST_BUTTONS:
        description += f"\n{_SEE_OTHER_BUTTONS}"

    embed = discord.Embed(
        title=clipped(markdown.escape(reply.title), _TITLE_LIMIT) or None,
        description=description or None,
        colour=_SEVERITY_COLOURS[reply.severity] if reply.ok else _REFUSAL_COLOUR,
    )
    if reply.context:
        embed.set_author(name=clipped(markdown.inert(reply.context), _AUTHOR_LIMIT))
    if footer:
        embed.set_footer(text=clipped(footer, _FOOTER_LIMIT))
    if reply.body:
        embed.set_image(url=f"attachment://{_DIAGRAM_FILE}")
    _add_panel(embed, reply)
    return embed, was_cut or length(footer) > _FOOTER_LIMIT


def _description(lines: list[Line], cut_notice: str) -> _Fitted:
    # This sum is cheap, and saves formatting the whole of a reply that cannot fit.
    rough_length = sum(len(line.text) + len(line.detail) + 1 for line in lines)
    if rough_length <= _DESCRIPTION_LIMIT:
        whole = "\n".join(map(markdown.line, lines)).lstrip("\n")
        if length(whole) <= _DESCRIPTION_LIMIT:
            return _Fitted(whole, was_cut=False)
    kept = _lines_that_fit(lines, room=_DESCRIPTION_LIMIT - len(cut_notice) - 1)
    return _Fitted("\n".join([*kept, cut_notice]), was_cut=True)


def _lines_that_fit(lines: list[Line], room: int) -> list[str]:
    """Format as many lines as fit, in their order. Questions get their room before the rest."""
    questions = [index for index, line in enumerate(lines) if line.asks][:_MOST_QUESTIONS_KEPT]
    others = [index for index in range(len(lines)) if index not in questions]
    kept = {}
    for index in questions + others:
        line = lines[index]
        text = markdown.line(line)
        if line.style != "code":  # Clipping would cut off a code block's closing fence.
            text = clipped(text, _LINE_LIMIT)
        room -= length(text) + 1
        if room < 0:
            break
        kept[index] = text
    return [kept[index] for index in sorted(kept)]


def _footer(reply: Reply, styles: tuple[str, ...]) -> str:
    return "\n".join(_footer_line(line) for line in reply.lines if line.style in styles)


def _footer_line(line: Line) -> str:
    """Return the line's text. Arithmetic gets a full stop, unless it ends as a sentence already."""
    text = markdown.inert(line.plain())
    if line.style == "working" and not text.endswith((".", "?", "!")):
        return f"{text}."
    return text


def _add_panel(embed: discord.Embed, reply: Reply) -> None:
    lines = [markdown.line(line) for line in reply.lines if line.style == "panel"]
    if lines:
        text = clipped("\n".join(lines), _PANEL_LIMIT)
        embed.add_field(name=reply.panel_title, value=text, inline=False)


def _users_to_mention(reply: Reply) -> list[str]:
    if reply.private:
        return []
    users = dict.fromkeys([reply.mention, *reply.answerers.values()])
    # An owner who is not a Discord user, such as the terminal's, has no number for an id.
    return [user for user in users if user and user.isdecimal()]


def _files(reply: Reply, *, with_whole_text: bool) -> list[discord.File]:
    files = []
    if reply.file:
        name, content = reply.file
        files.append(discord.File(io.BytesIO(content), name))
    if with_whole_text:
        files.append(discord.File(io.BytesIO(reply.text().encode()), "reply.txt"))
    if reply.body:
        picture = io.BytesIO(diagram.png(reply.body))
        files.append(discord.File(picture, _DIAGRAM_FILE, description=alt_text(reply.body)))
    return files
