"""The Situation menu, in which several can be ticked at once, and reading what was ticked.

The menu's own id holds the plan with only the situations that are on other pages. What is picked
arrives as values, which are added to those. A value is a packed situation, or else `>` and the mark
of a page to turn to.
"""

from collections.abc import Mapping
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.engine.fight import planning
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Plan, Sheet
from bot.engine.tables.features import Feature
from bot.ui import plans

PAGE_MARK = ">"
TOO_MANY = (
    f"The panel holds {planning.MOST_SITUATIONS} situations at most, and fewer with large numbers. "
    "Take one off, or type the command."
)


class Ticked(NamedTuple):
    plan: Plan
    # The mark of the page that was asked for, if one was.
    page: str


def clash(known: Mapping[str, Feature], key: str, other: str) -> bool:
    """Say whether two situations are degrees of one thing, such as cover."""
    if key == other:
        return True
    slot = known[key].slot
    return slot is not None and other in known and known[other].slot == slot


def read(ctx: Context, sheet: Sheet, plan: Plan, picked: str) -> Ticked:
    """Return the plan with the picked situations added, or refuse them if they cannot all hold."""
    known = plans.known_situations(ctx, sheet, plan)
    situations = dict(plan.situations)
    page = ""
    for value in picked.split():
        if value.startswith(PAGE_MARK):
            page = value.removeprefix(PAGE_MARK)
            continue
        key, rating = plans.key_and_rating(value, known)
        _refuse_clash(known, situations, key, rating)
        situations[key] = rating
    if not planning.fits_a_button(situations, plan.modifier):
        raise Refusal(TOO_MANY)
    return Ticked(plan.but(situations=situations), page)


def _refuse_clash(
    known: Mapping[str, Feature], situations: Mapping[str, int], key: str, rating: int
) -> None:
    for other, other_rating in situations.items():
        if clash(known, key, other):
            first = known[other].named(other_rating)
            second = known[key].named(rating)
            raise Refusal(f"{first} and {second} cannot both apply. Tick only one of them.")
