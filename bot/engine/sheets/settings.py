"""A channel's settings."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Setting:
    """The first of `values` is the default."""

    name: str
    values: tuple[str, ...]
    about: str


DICE = Setting("dice", ("roll", "ask"), "Roll the dice, or ask for each face")
UNDO = Setting("undo", ("players", "gm"), "Who may undo")
