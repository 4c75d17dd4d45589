"""A reply, knowing nothing of where it will be drawn. All of its text is plain text."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from pydantic import TypeAdapter

from bot.dice.source import Roll
from bot.text import shorten

Style = Literal["item", "plain", "head", "colour", "quiet", "code", "dice"]
_LOGGED_LINES = 300
_LOGGED_TEXT = 2_000


@dataclass(slots=True)
class Line:
    """A `secret` detail is for game masters. A line with `only` is for them and that user."""

    text: str
    style: Style = "item"
    lead: str = ""
    detail: str = ""
    secret: bool = False
    only: str | None = None

    def plain(self) -> str:
        text = f"{self.lead}: {self.text}" if self.lead and self.text else self.lead or self.text
        text = f"{text} ({self.detail})" if text and self.detail else text or self.detail
        return f"• {text}" if self.style == "item" else text


@dataclass(slots=True)
class Button:
    label: str
    id: str
    style: Literal["plain", "main"] = "plain"
    only: str | None = None


@dataclass(frozen=True)
class Field:
    option: str
    label: str
    value: str = ""
    long: bool = False


@dataclass(frozen=True)
class Form:
    """Text that does not fit on a command line. `id` is a button's, or `form:` and a command."""

    title: str
    id: str
    fields: tuple[Field, ...]


@dataclass
class Told:
    """The part of a reply that the journal keeps, and so part of the stored format."""

    title: str
    lines: list[Line] = field(default_factory=list)
    context: str = ""
    buttons: list[Button] = field(default_factory=list)

    def stored(self) -> str:
        lines = [
            replace(line, text=shorten(line.text, _LOGGED_TEXT))
            if len(line.text) > _LOGGED_TEXT
            else line
            for line in self.lines[:_LOGGED_LINES]
        ]
        kept = Told(self.title, lines, self.context, self.buttons)
        return TOLD.dump_json(kept, exclude_defaults=True).decode()

    def seen_by(self, user: str | None, *, gm: bool) -> Self:
        """None is the whole channel."""
        if gm:
            return self
        lines = [
            replace(line, detail="", secret=False) if line.secret else line
            for line in self.lines
            if line.only in (None, user) and (line.text or not line.secret)
        ]
        return replace(
            self, lines=lines, buttons=[b for b in self.buttons if b.only in (None, user)]
        )

    def text(self) -> str:
        heading = f"{self.title} ({self.context})" if self.context else self.title
        return "\n".join(filter(None, [heading, *(line.plain() for line in self.lines)]))


TOLD = TypeAdapter(Told)


@dataclass
class Reply(Told):
    ok: bool = True
    # It is a refusal because its button has had its day.
    closed: bool = False
    severity: int = 0
    private: bool = False
    mention: str | None = None
    file: tuple[str, bytes] | None = None
    form: Form | None = None
    # What only the caller may see of a public reply.
    aside: "Reply | None" = None
    # This reply is the status message, has made it stale, or calls for its last edit.
    status: Literal["is", "stale", "last"] | None = None
    # Whose records it is about: a thread's parent, where they share.
    channel: str = ""
    rolls: list[Roll] = field(default_factory=list)
    rows: list[tuple[str, str]] = field(default_factory=list)
    round: int = 1
    characters: dict[str, Any] = field(default_factory=dict)


def refusal(message: str) -> Reply:
    """Any lines after the first point at a place, so they keep their spacing."""
    first, _, pointer = message.partition("\n")
    lines = [Line(first, "plain"), *([Line(pointer, "code")] if pointer else [])]
    return Reply("", lines, ok=False, private=True)
