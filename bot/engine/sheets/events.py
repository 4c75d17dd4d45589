"""What happened, in order. Replies are made from these and from nothing else."""

from dataclasses import dataclass, field

from bot.engine.sheets.questions import Question
from bot.engine.sheets.scope import Scope
from bot.engine.sheets.sheet import Effect, Sheet
from bot.engine.tables.steps import Step


@dataclass(slots=True)
class Event:
    private_to: str | None = field(default=None, kw_only=True)


@dataclass(slots=True)
class Headline(Event):
    """The outcome in a few words. `outcome` names it for the odds."""

    text: str
    context: str = ""
    outcome: str = ""


@dataclass(slots=True)
class RowRead(Event):
    who: Sheet | None
    table: str
    heading: str
    row: str
    title: str
    text: str


@dataclass(slots=True)
class Said(Event):
    """`detail` is the arithmetic; a `secret` one is for game masters."""

    who: Sheet | None
    text: str
    detail: str = ""
    secret: bool = False
    severity: int = 0


@dataclass(slots=True)
class Wounded(Event):
    """For the headline and the odds; a `Said` beside it has the sum."""

    who: Sheet
    amount: int


@dataclass(slots=True)
class Landed(Event):
    """A step with its dice rolled: on a sheet, or only told where `who` is None."""

    who: Sheet | None
    step: Step
    scope: Scope
    detail: str = ""
    secret: bool = False


@dataclass(slots=True)
class Ended(Event):
    who: Sheet
    effect: Effect
    how: str


@dataclass(slots=True)
class Began(Event):
    who: Sheet
    effect: Effect


@dataclass(slots=True)
class Asked(Event):
    who: Sheet | None
    question: Question


@dataclass(slots=True)
class Answered(Event):
    who: Sheet | None
    label: str


@dataclass(slots=True)
class TurnBegan(Event):
    who: Sheet


@dataclass(slots=True)
class RoundBegan(Event):
    round: int
