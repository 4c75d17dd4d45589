"""Rolls what `/roll` was asked for, and words the result."""

from bot.common.text import shorten
from bot.dice import notation, rolling
from bot.dice.source import Dice
from bot.dice.tree import groups_in
from bot.ui.dice_lines import dice_lines
from bot.ui.reply import Line, Reply

# All the rolls of one `/roll` share this many characters for their working.
_LONGEST_WORKING = 3_000
_LONGEST_EXPRESSION = 60
_DICE_THAT_SHOW_ZERO = (10, 100)


def reply(request: notation.RollRequest, dice: Dice) -> Reply:
    """Roll each part of the request, and return the totals with their working."""
    room = _LONGEST_WORKING // len(request.rolls)
    goals = {roll.goal for roll in request.rolls}
    shared_goal = goals.pop() if len(goals) == 1 else None
    totals = []
    lines = []
    for roll in request.rolls:
        rolled = rolling.roll(roll.node, dice)
        totals.append(_total_with_verdict(rolled.total, roll.goal))
        lines.append(_working_line(roll, rolled, room, shared_goal))

    if any(roll.typed for roll in dice.rolls):
        lines += dice_lines(dice.rolls)
    footnotes = [*_remarks_on_faces(request, dice), *request.remarks]
    if shared_goal:
        footnotes.insert(0, f"It needs {shared_goal}")
    lines += [Line(footnote, "quiet") for footnote in footnotes]
    return Reply(", ".join(totals), lines, request.comment)


def _total_with_verdict(total: int, goal: notation.Goal | None) -> str:
    """Give a total and, if it had a goal, how it did: `14: passed by 2`."""
    if goal is None:
        return str(total)
    margin = goal.margin(total)
    if margin == 0:
        return f"{total}: passed exactly"
    outcome = "passed" if margin > 0 else "failed"
    return f"{total}: {outcome} by {abs(margin)}"


def _working_line(
    roll: notation.OneRoll, rolled: rolling.Rolled, room: int, shared_goal: notation.Goal | None
) -> Line:
    """Return a roll's working, with whatever comment and goal it does not share with the others."""
    working = f"{shorten(rolled.working, room)} = {rolled.total}"
    details = [roll.comment] if roll.comment else []
    if roll.goal and not shared_goal:
        details.append(f"it needs {roll.goal}")
    return Line(working, "plain", shorten(roll.text, _LONGEST_EXPRESSION), "; ".join(details))


def _remarks_on_faces(request: notation.RollRequest, dice: Dice) -> list[str]:
    """Say how typed faces were read, where the die itself shows something else."""
    groups = [group for roll in request.rolls for group in groups_in(roll.node)]
    fudge_groups = {group.text for group in groups if group.fudge}
    typed_rolls = [roll for roll in dice.rolls if roll.typed]
    remarks = []
    for word, roll in zip(dice.used, typed_rolls, strict=False):
        if roll.why in fudge_groups:
            remarks.append("On a Fudge die, type 1 for −, 2 for blank and 3 for +")
        if int(word) == 0 and roll.sides not in _DICE_THAT_SHOW_ZERO:
            remarks.append(f"{word} is read as the top face, which is {roll.sides}")
    return list(dict.fromkeys(remarks))
