"""Decides whom a reply notifies: the player whose turn it is, and those whom it asks something."""

import re

import discord

from bot.ui.reply import Reply

NOBODY = discord.AllowedMentions.none()
# Text that a user wrote cannot match this, since `markdown` breaks up any mention in it.
_TAG = re.compile(r"<@\d+>")


def tag(reply: Reply, user: str | None) -> str:
    """Return the text that mentions the user, or nothing if the reply cannot notify them."""
    # An owner who is not a Discord user, such as the terminal's, has no number for an id.
    if reply.private or not user or not user.isdecimal():
        return ""
    return f"<@{user}>"


def tags(reply: Reply) -> list[str]:
    """Return a mention of each user whom the reply notifies."""
    return [tag(reply, user) for user in _users(reply)]


def tags_in(text: str) -> list[str]:
    """Return the mentions in the text of a message that was sent earlier."""
    return _TAG.findall(text)


def allowed(reply: Reply) -> discord.AllowedMentions:
    """Return the setting that lets a message notify these users, and nobody else."""
    users = [discord.Object(user) for user in _users(reply)]
    if not users:
        return NOBODY
    return discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)


def _users(reply: Reply) -> list[str]:
    users = dict.fromkeys([reply.mention, *reply.answerers.values()])
    return [user for user in users if user and tag(reply, user)]
