"""A channel's settings."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Setting:
    """Something that a game master can choose for a channel. `ctx.setting` gives its value."""

    name: str
    # The first is the default.
    values: tuple[str, ...]
    # What `/settings show` says of it.
    about: str
    # If set, `/settings set` has an option of its own for it, with this description.
    option: str = ""


DICE = Setting(
    "dice",
    ("roll", "ask"),
    "Roll the dice, or ask for each face",
    option="Roll the dice, or ask for each face",
)
UNDO = Setting("undo", ("players", "gm"), "Who may undo", option="Who may undo")
TROOPS = Setting("troops", ("fight", "drop"), "What a numbered NPC does at their first critical")
