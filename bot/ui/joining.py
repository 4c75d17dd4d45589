"""Puts a cause and what came of it on one line."""

from bot.engine.sheets import events as ev
from bot.engine.sheets.sheet import Sheet

_LEADS_TO = " → "


def continued(
    line: str, previous: ev.Event, event: ev.Event, who: Sheet | None, text: str
) -> str | None:
    """Return the line of the previous event with this one's text added, if it belongs there."""
    if isinstance(previous, ev.Headline) and isinstance(event, ev.Wounded):
        is_its_damage = event.who is previous.target and event.by is previous.attacker
        is_one_hit = line == f"{event.by and event.by.name} hits {event.who.name}"
        return f"{line}: {text}" if is_its_damage and is_one_hit else None

    has_same_cause = bool(event.recurrence) and event.recurrence == previous.recurrence
    if not has_same_cause or who is not getattr(previous, "who", None):
        return None
    return _with_result(line, event, text)


def _with_result(line: str, event: ev.Event, text: str) -> str | None:
    """Build up `Dying · Fortitude test failed → 1 damage`, one piece at a time."""
    name = event.recurrence
    if text == name:
        # A second effect of the same name begins a line of its own.
        return None
    if line == name and isinstance(event, ev.Said):
        return text if text.startswith(name) else f"{name} · {text}"
    separator = " · " if _LEADS_TO in line else _LEADS_TO
    return f"{line}{separator}{text}"
