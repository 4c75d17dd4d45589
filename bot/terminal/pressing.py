"""Finds the button that `/press 2` or `/press Dodge` means."""

import heapq
import re
from dataclasses import replace
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.text import fold, quoted, suggestion
from bot.store import journal, retention
from bot.store.database import Database
from bot.store.records import Place
from bot.ui import buttons
from bot.ui.reply import TOLD, Button

_REPLIES_SEARCHED = 200
_MOST_DIGITS = 9
# A label with this mark asks for a value, which may be typed after the label.
_ASKS_FOR_VALUE = "…"
# Someone who copies a label may bring along its quotes, its ellipsis or its tick.
_IGNORED_MARKS = re.compile(r'["“”…✓]|\.\.\.')
_IN_BRACKETS = re.compile(r" \([^()]*\)$")

# Labels that have been reworded, with what an earlier release called each. Both can be typed.
_RELEASED_LABELS = {"burn a fate point": "spend a fate point"}


class Press(NamedTuple):
    button: Button
    # What was typed after the button's number or label.
    value: str


class EarlierReply(NamedTuple):
    # In the terminal a stamp begins with the time, so stamps sort in order.
    stamp: str
    buttons: list[Button]
    spare_buttons: list[Button]
    undone: bool


async def earlier_replies(database: Database, place: Place) -> list[EarlierReply]:
    """Return the recent replies that had buttons, in this channel and its demo, newest first."""
    in_channel = await _replies_in(database, place.channel, id_prefix="")
    in_demo = await _replies_in(database, place.demo().channel, id_prefix=buttons.DEMO)
    return list(heapq.merge(in_channel, in_demo, key=lambda reply: reply.stamp, reverse=True))


async def _replies_in(database: Database, channel: str, id_prefix: str) -> list[EarlierReply]:
    query = journal.visible(channel, retention.TERMINAL, gm=True, limit=_REPLIES_SEARCHED)
    replies = []
    for row in await database.scan(*query):
        entry = journal.Entry(*row)
        told = TOLD.validate_json(entry.reply)
        if told.buttons:
            shown = _with_prefix(told.buttons, id_prefix)
            spare = _with_prefix(told.spare_buttons, id_prefix)
            replies.append(EarlierReply(entry.stamp, shown, spare, entry.undone))
    return replies


def _with_prefix(stored: list[Button], id_prefix: str) -> list[Button]:
    return [replace(button, id=id_prefix + button.id) for button in stored]


def by_number(digits: str, latest: list[Button]) -> Button:
    """Return the button with this number, counting from 1."""
    if len(digits) > _MOST_DIGITS or not 1 <= int(digits) <= len(latest):
        shown = digits[:_MOST_DIGITS]
        raise Refusal(f"There is no button {shown}. The last reply that had any had {len(latest)}.")
    return latest[int(digits) - 1]


def by_label(typed: str, known: list[Button]) -> list[Press]:
    """Return a press for each known button that the words name, in the order given.

    As many words as possible are taken for the label. Any that are left over are its value.
    """
    words = _words_of(typed)
    distinct = list({(button.id, button.label): button for button in known}.values())
    asking = [button for button in distinct if _ASKS_FOR_VALUE in button.label]
    for label_words in range(len(words), 0, -1):
        label = " ".join(words[:label_words])
        value = " ".join(words[label_words:])
        if matches := _labelled(label, asking if value else distinct):
            return [Press(button, value) for button in matches]
    hint = suggestion(typed, {button.label for button in distinct})
    raise Refusal(f"No button is labelled {quoted(typed)}.{hint} Try /press 1.")


def is_labelled(typed: str, known: list[Button]) -> bool:
    """Say whether the words are the whole label of one of these buttons."""
    wanted = fold(" ".join(_words_of(typed)))
    return any(_bare_label(button) == wanted for button in known)


def _words_of(typed: str) -> list[str]:
    return _IGNORED_MARKS.sub(" ", typed).split()


def _labelled(label: str, candidates: list[Button]) -> list[Button]:
    """Return the buttons with just this label, or else those whose label begins with it."""
    wanted = fold(label)
    if exact := [button for button in candidates if _is_called(button, wanted)]:
        return exact
    beginning = re.compile(rf"{re.escape(wanted)}\b")
    return [button for button in candidates if any(map(beginning.match, _names_of(button)))]


def _is_called(button: Button, wanted: str) -> bool:
    """Say whether this is the button's label, with or without the number or the names after it."""
    label = _bare_label(button)
    return wanted in (label, _IN_BRACKETS.sub("", label))


def _names_of(button: Button) -> list[str]:
    """Return a button's label, and then any that it had in an earlier release."""
    label = _bare_label(button)
    reworded = [new for new in _RELEASED_LABELS if label.startswith(new)]
    return [label, *(label.replace(new, _RELEASED_LABELS[new]) for new in reworded)]


def _bare_label(button: Button) -> str:
    label, _, _ = button.label.partition(_ASKS_FOR_VALUE)
    return fold(label.removeprefix("✓ "))
