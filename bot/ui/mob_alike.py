"""Tells once, under all their names, what is the same for several of a mob."""

from collections.abc import Hashable
from dataclasses import replace
from itertools import groupby

from bot.engine.fight import mob_names, order
from bot.engine.resolving.context import Context
from bot.engine.resolving.effect_wording import effect_text
from bot.engine.resolving.wording import Words
from bot.engine.sheets import events as ev
from bot.engine.sheets.sheet import Sheet
from bot.ui import status
from bot.ui.reply import Line

# Fewer endings than this in a row are told one by one.
_FEWEST_ENDINGS_MERGED = 3

_AboutSomeone = ev.Said | ev.Landed | ev.Ended


def told_once(ctx: Context, events: list[ev.Event]) -> list[ev.Event]:
    """Return the events, with one for each set that differ only in whom they are about."""
    alike: dict[Hashable, list[ev.Event]] = {}
    for event in events:
        alike.setdefault(_likeness(ctx, event), []).append(event)
    return [_about_them_all(same) for same in alike.values()]


def with_endings_merged(ctx: Context, events: list[ev.Event]) -> list[ev.Event]:
    """Return the events, with one line for an effect that ends for many of a mob together."""
    merged = []
    for is_ending, group in groupby(events, lambda event: _is_members_ending(ctx, event)):
        run = list(group)
        is_long = is_ending and len(run) >= _FEWEST_ENDINGS_MERGED
        merged += told_once(ctx, run) if is_long else run
    return merged


def _is_members_ending(ctx: Context, event: ev.Event) -> bool:
    if not isinstance(event, ev.Ended):
        return False
    return bool(order.mob_of(event.who)) and not ctx.is_dead(event.who)


def _likeness(ctx: Context, event: ev.Event) -> Hashable:
    """Return something that two events share only if they would be told in the same words."""
    words: object
    match event:
        case ev.Said(who=Sheet()):
            words = event.text, event.detail, event.secret
        case ev.Landed(who=Sheet()):
            words = Words(ctx, event.scope).step(event.step), event.detail, event.secret
        case ev.Ended():
            words = event.how, event.effect.countdown, effect_text(ctx, event.who, event.effect)
        case _:
            return id(event)
    return event.private_to, repr(words)


def _about_them_all(same: list[ev.Event]) -> ev.Event:
    first = same[0]
    if len(same) == 1 or not isinstance(first, _AboutSomeone) or first.who is None:
        return first
    sheets = [event.who for event in same if isinstance(event, _AboutSomeone) and event.who]
    # A line takes its name from its sheet, so a copy under all their names stands for them.
    spokesman = first.who.model_copy(update={"name": mob_names.in_short(sheets)})
    return replace(first, who=spokesman)


def briefings(ctx: Context, sheets: list[Sheet]) -> list[Line]:
    """Say what each may do this turn, once for all who are under the same effects."""
    alike: dict[str, tuple[list[Line], list[Sheet]]] = {}
    for sheet in sheets:
        first, *effects = status.briefing(ctx, sheet)
        lines = [replace(first, lead=""), *effects]
        _, bearers = alike.setdefault(repr(lines), (lines, []))
        bearers.append(sheet)

    told = []
    for (first, *effects), bearers in alike.values():
        told += [replace(first, lead=mob_names.in_short(bearers)), *effects]
    return told
