"""Whom and what a run of steps is about, and work that can be stored half done."""

from typing import Any, ClassVar, Self

from pydantic import Field, JsonValue, model_validator

from bot.engine.sheets.sheet import Weapon
from bot.engine.tables.model import Amount, Frozen, Key, Side
from bot.engine.tables.steps import Blow, Part, Step


class Scope(Frozen):
    """`source` is the character whose result reaches a bystander."""

    system: Key | None = None
    subject: int | None = None
    opponent: int | None = None
    source: int | None = None
    weapon: Weapon | None = None
    location: Part | None = None
    side: Side | None = None
    values: dict[str, Amount] = Field(default_factory=dict)
    table: Key | None = None
    origin: str = ""
    depth: int = 0
    by_hand: bool = False

    def knowing(self, name: str, value: int | str) -> Self:
        return self.but(values=self.values | {name: value})


class Saved(Frozen):
    """A stage as it is stored, with its dice so far. Its name is part of the stored format."""

    kinds: ClassVar[dict[str, type["Saved"]]] = {}
    stage_name: ClassVar[str]

    def __init_subclass__(cls, name: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if name:
            cls.stage_name, Saved.kinds[name] = name, cls

    def current(self) -> "Saved":
        """What an earlier release stored, as the stage that does its work now."""
        return self

    def altered(self, blow: Blow) -> Self | None:
        """This stage with its blow changed, if it holds a blow that has not landed."""
        return None


Work = Step | Saved


class Task(Frozen):
    """A step or a stage, stored."""

    frame: Scope
    step: Step | None = None
    stage: str | None = None
    state: dict[str, JsonValue] = Field(default_factory=dict)

    @classmethod
    def of(cls, work: Work, scope: Scope) -> Self:
        if isinstance(work, Saved):
            return cls(
                frame=scope,
                stage=work.stage_name,
                state=work.model_dump(mode="json", exclude_defaults=True),
            )
        return cls(frame=scope, step=work)

    @model_validator(mode="after")
    def _known_work(self) -> Self:
        if self.step is None and self.stage not in Saved.kinds:
            raise ValueError(f"unknown stage {self.stage}")
        return self

    def work(self) -> Work:
        return self.step or Saved.kinds[self.stage or ""].model_validate(self.state).current()
