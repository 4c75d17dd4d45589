"""Turns a reply into a Discord message, of the kind that suits it and with its attachments."""

import io
from typing import Any

import discord

from bot.gateway import arranging, components, diagram, embeds, layout_view, mentions
from bot.gateway.fitting import SEE_FILE
from bot.gateway.layout import Layout
from bot.ui.body import alt_text
from bot.ui.reply import Reply

# A reply's severity picks its colour, from no harm to death.
_SEVERITY_COLOURS = (0x5C6B7A, 0xD9A521, 0xE0701A, 0xC62828, 0x4A0E14)
_REFUSAL_COLOUR = 0x7A7F87
_SEE_PRIVATE_STATUS = "*…and more: /combat status private:true*"
# Discord takes a layout only in a message that has neither of these.
_CLEARED: dict[str, Any] = {"content": None, "embed": None}


def message(reply: Reply) -> dict[str, Any]:
    """Return the keyword arguments that send the reply.

    A reply that does not fit is cut short, and its whole text comes as a file too.
    """
    return _as_layout(reply) if _needs_layout(reply) else _as_embed(reply)


def status_message(reply: Reply) -> dict[str, Any]:
    """Return the keyword arguments that send a status. It is edited often, so it has no file."""
    embed, _ = embeds.embed_of(reply, _colour(reply), _SEE_PRIVATE_STATUS)
    return _embed_keywords(reply, embed)


def replacement(reply: Reply, old: discord.Message) -> dict[str, Any]:
    """Return the keyword arguments that edit a message into the reply, leaving nothing of the old."""
    # Discord never lets a layout become an embed again.
    keywords = _as_layout(reply) if old.flags.components_v2 else message(reply)
    keywords["attachments"] = keywords.pop("files", [])
    return _CLEARED | {"view": None} | keywords


def redrawn(layout: Layout) -> dict[str, Any]:
    """Return the keyword arguments that edit a message of either kind into this layout."""
    return _CLEARED | {"view": layout_view.view_of(layout), "allowed_mentions": mentions.NOBODY}


def _needs_layout(reply: Reply) -> bool:
    if reply.status == "is":  # It will be edited as an embed.
        return False
    return arranging.has_blocks(reply) or not components.fit_under_embed(reply)


def _as_layout(reply: Reply) -> dict[str, Any]:
    files = _own_files(reply)
    pictures = _pictures(reply)
    layout, was_cut = arranging.arranged(reply, _colour(reply), len(files) + len(pictures))
    if was_cut:
        files.append(_whole_text(reply))
    view = layout_view.view_of(layout, files, pictures)
    keywords: dict[str, Any] = {"view": view, "allowed_mentions": mentions.allowed(reply)}
    if files or pictures:
        keywords["files"] = files + pictures
    return keywords


def _as_embed(reply: Reply) -> dict[str, Any]:
    embed, was_cut = embeds.embed_of(reply, _colour(reply), SEE_FILE)
    files = _own_files(reply)
    if was_cut:
        files.append(_whole_text(reply))
    for picture in _pictures(reply):
        embed.set_image(url=picture.uri)
        files.append(picture)
    keywords = _embed_keywords(reply, embed)
    if files:
        keywords["files"] = files
    return keywords


def _embed_keywords(reply: Reply, embed: discord.Embed) -> dict[str, Any]:
    keywords: dict[str, Any] = {"embed": embed, "allowed_mentions": mentions.allowed(reply)}
    if reply.buttons or reply.menus:
        keywords["view"] = components.view_under_embed(reply)
    if tags := mentions.tags(reply):
        keywords["content"] = " ".join(tags)
    return keywords


def _colour(reply: Reply) -> int:
    return _SEVERITY_COLOURS[reply.severity] if reply.ok else _REFUSAL_COLOUR


def _own_files(reply: Reply) -> list[discord.File]:
    if not reply.file:
        return []
    name, content = reply.file
    return [discord.File(io.BytesIO(content), name)]


def _whole_text(reply: Reply) -> discord.File:
    return discord.File(io.BytesIO(reply.text().encode()), "reply.txt")


def _pictures(reply: Reply) -> list[discord.File]:
    if not reply.body:
        return []
    picture = io.BytesIO(diagram.png(reply.body))
    return [discord.File(picture, "body.png", description=alt_text(reply.body))]
