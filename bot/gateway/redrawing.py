"""Gives a message that was sent earlier a new turn panel, and keeps the rest of it.

Nothing is stored for this. The message is read back from the copy that comes with the press.
"""

from collections.abc import Iterable
from dataclasses import replace

import discord

from bot.gateway import components, layout, mentions
from bot.gateway.layout import Layout, QuestionBlock
from bot.ui import buttons, markdown
from bot.ui.reply import Button, Reply


def with_new_panel(old: discord.Message, reply: Reply) -> Layout | None:
    """Return the message's layout with the reply's panel, or None if the message cannot take it."""
    result = _read_layout(old) if old.flags.components_v2 else _read_embed(old)
    if result is None:
        return None
    result.panel_text = layout.panel_text(reply, mentions.tags_in(result.panel_text)).text
    result.buttons = _swap_panel_buttons(result, reply.buttons)
    result.set_menus(reply.menus)
    fits = result.spare_components() >= 0 and result.spare_characters() >= 0
    return result if fits else None


def panel_alone(old: discord.Message, reply: Reply) -> Reply:
    """Return the panel as a reply of its own, for a message that cannot take it."""
    ends_turn = [
        button
        for button in _buttons_in(old.components)
        if buttons.is_move(button) and not buttons.is_of_panel(button)
    ]
    return replace(reply, buttons=[*reply.buttons, *ends_turn], private=old.flags.ephemeral)


def _swap_panel_buttons(old: Layout, panel: list[Button]) -> list[Button]:
    """Put the new panel's buttons where the old panel's began, or first if there were none."""
    positions = [index for index, button in enumerate(old.buttons) if buttons.is_of_panel(button)]
    start = positions[0] if positions else 0
    # The new panel says which move is the likely one now.
    others = [
        replace(button, style="plain") for button in old.buttons if not buttons.is_of_panel(button)
    ]
    taken = {button.id for question in old.questions for button in question.buttons}
    swapped = components.without_repeats([*others[:start], *panel, *others[start:]])
    return [button for button in swapped if button.id not in taken]


def _read_layout(message: discord.Message) -> Layout | None:
    outcome_box, *rest = message.components
    assert isinstance(outcome_box, discord.Container)
    outcome, *after_outcome = outcome_box.children
    assert isinstance(outcome, discord.TextDisplay)
    colour = outcome_box.accent_colour or discord.Colour.default()
    result = Layout(colour.value, outcome.content, buttons=_buttons_in(rest))

    for part in after_outcome:
        if isinstance(part, discord.TextDisplay):
            result.questions.append(QuestionBlock(part.content, []))
        elif isinstance(part, discord.ActionRow):
            result.questions[-1].buttons.extend(_buttons_in([part]))
        elif not isinstance(part, discord.SeparatorComponent):
            # It is an attachment, which an edit would have to send again.
            return None

    if rest and isinstance(rest[0], discord.Container):
        first = rest[0].children[0]
        if isinstance(first, discord.TextDisplay):
            result.panel_text = first.content
    return result


def _read_embed(message: discord.Message) -> Layout | None:
    """Read a panel from before there were layouts. Its field is the old panel, and is dropped."""
    if not message.embeds:  # A moderator has removed it.
        return None
    embed = message.embeds[0]
    if message.attachments or embed.image.url:
        return None
    lines = layout.heading(embed.title or "", embed.author.name or "")
    if embed.description:
        lines.append(embed.description)
    if embed.footer.text:
        lines.append(markdown.small_print(embed.footer.text))
    colour = embed.colour or discord.Colour.default()
    result = Layout(colour.value, "\n".join(lines), buttons=_buttons_in(message.components))
    result.panel_text = message.content
    return result


def _buttons_in(parts: Iterable[discord.Component]) -> list[Button]:
    read = []
    for part in parts:
        if isinstance(part, discord.Container | discord.ActionRow):
            read += _buttons_in(part.children)
        elif isinstance(part, discord.Button):
            read.append(components.read_back(part))
    return read
