"""Finds the points and the parts of the body in a written piece of armour."""

import re
from typing import NamedTuple

from bot.common.text import plain
from bot.engine.sheets.body import SIDES

ALL = "all"
_PARTS = {
    "head": "head",
    "helm": "head",
    "body": "body",
    "torso": "body",
    "chest": "body",
    "arm": "arm",
    "leg": "leg",
}
_SIDE = r"(?:left|right|[lr]\.?) "
_LIMB = rf"(?:{_SIDE})?(?:arms?|legs?)(?: \((?:left|right|[lr])\))?"
_EVERYWHERE = r"all(?: locations| over| areas)?|every(?:where| location)|each location|elsewhere"
_PLACE = re.compile(rf"\b(?:head|body|torso|chest|{_LIMB}|{_EVERYWHERE}|others?|rest)(?!\w)")
# `arms, body and legs`, `arms/body`
_PLACES = rf"(?P<places>{_PLACE.pattern}(?:(?:,? and |, ?| ?[&/+] ?| )(?:{_PLACE.pattern})){{0,6}})"
_POINTS = r"(?<![\w/+])(?P<points>\d\d?)(?:ap)?\b(?![/-]\d| ?(?:kg|lbs?|%|hours?|hrs?|m\b|rounds?|minutes?))"
_POINTS_AFTER = re.compile(rf"{_PLACES}[ :=(\]-]*(?:(?:aps?|armou?r)[ :]*)?{_POINTS}")
_POINTS_BEFORE = re.compile(
    rf"{_POINTS}[):;,]? ?(?:(?:aps?|armou?r(?: points?)?|points?|pts?)[,;]? )?"
    rf"(?:- |on |to |for |at |covers |covering )?(?:the )?[(\[]?{_PLACES}"
)
STARTS_WITH_A_LOCATION = re.compile(
    rf"(?:head|body|torso|{_LIMB})(?: ap| armou?r)?[ :=]+\d\d?(?: ?ap)? \([^()]*\)$"
)
# `3/3/4/0`: the head, then the arms and the body in either order, then the legs.
_FOUR_NUMBERS = re.compile(r"(?<![\d/])(\d\d?)/(\d\d?)/(\d\d?)/(\d\d?)(?![\d/])")
_POINTS_THEN_BRACKET = re.compile(rf"(?<!mk )(?<!mark ){_POINTS} \($")
_POINTS_ALONE = re.compile(_POINTS)
# A number after one of these is not armour: `TB 3`, `max Ag 45`, `x2`.
_OTHER_FIGURE = re.compile(r"\b(?:tb|pr|rating|max\.? ag(?:ility)?|agility|enc|x)[ :=]*\d+")
# `H 3, A 5, B 6, L 4`, `RA 2`
_INITIALS = re.compile(r"\b(?:[habl]|[lr][al])(?=[ :=]{0,3}\d)")
_BY_INITIALS = {
    "h": "head",
    "a": "arms",
    "b": "body",
    "l": "legs",
    "la": "left arm",
    "ra": "right arm",
    "ll": "left leg",
    "rl": "right leg",
}
# `BAL3`
_INITIALS_TOGETHER = re.compile(r"\b(?:h?b(?:al?|la?)|h?abl?)(?= ?\d)")
_FEWEST_INITIALS = 3
_EXCEPT = re.compile(
    rf"\ball(?: locations| over)?,? \(?(?:except|but|save)(?: for)?(?: the)? {_PLACES}"
)
# `4+3`, with no total after it.
_SUM = re.compile(r"(?<![\w+])(\d\d?) ?\+ ?(\d\d?)\b(?! ?[+=])")
_WHOLE_BODY = ("head", "body", "arm", "leg")


class PrintedArmour(NamedTuple):
    # By location, such as `head` or `left-arm`, or by `ALL`.
    points: dict[str, int]
    # A number that is given for no location.
    alone: int | None
    # The text that gave these.
    used: list[str]


def read(written: str) -> PrintedArmour:
    text = _OTHER_FIGURE.sub("", plain(written))
    if STARTS_WITH_A_LOCATION.match(text):  # Its bracket says what the points are made of.
        text = text.partition("(")[0]
    if len(_INITIALS.findall(text)) >= _FEWEST_INITIALS:
        text = _INITIALS.sub(lambda initials: _BY_INITIALS[initials[0]], text)
    text = _INITIALS_TOGETHER.sub(_spelled_out, text)
    text = _EXCEPT.sub(_places_left, text)
    if four := _FOUR_NUMBERS.search(text):
        head, second, third, leg = map(int, four.groups())
        # Whatever the order, nobody has better armour on their arms than on their body.
        by_part = {"head": head, "body": max(second, third), "arm": min(second, third), "leg": leg}
        return PrintedArmour(by_part, None, [four[0]])

    after = list(_POINTS_AFTER.finditer(text))
    before = list(_POINTS_BEFORE.finditer(text))
    matches = max(after, before, key=_how_well_it_fits)
    points: dict[str, int] = {}
    for match in matches:
        points |= dict.fromkeys(locations_in(match["places"]), int(match["points"]))
    if points:
        used = [match[0] for match in matches]
        # In `Power armour 8 (10 body)`, the first number is for everywhere else.
        elsewhere = _POINTS_THEN_BRACKET.search(text[: matches[0].start()])
        if elsewhere:
            points = {ALL: int(elsewhere["points"])} | points
            used.append(elsewhere["points"])
        return PrintedArmour(points, None, used)

    lone_numbers = _POINTS_ALONE.findall(text)
    if len(lone_numbers) != 1:
        return PrintedArmour({}, None, [])
    number = int(lone_numbers[0])
    # `Flak coat (arms, body) AP 3`
    if locations := locations_in(text):
        return PrintedArmour(dict.fromkeys(locations, number), None, lone_numbers)
    return PrintedArmour({}, number, lone_numbers)


def readings_of_sums(written: str) -> list[dict[str, int]]:
    """Return the points of `Head 4+3, Body 5+3` with each sum added up, and with either part alone.

    There are none unless the text has such sums, and names no piece.
    """
    if not _SUM.search(written) or "(" in written or not is_only_places(written):
        return []
    added_up = _SUM.sub(lambda parts: str(int(parts[1]) + int(parts[2])), written)
    readings = []
    for text in dict.fromkeys([added_up, _SUM.sub(r"\1", written), _SUM.sub(r"\2", written)]):
        printed = read(text)
        if not printed.points and printed.alone is None:
            return []
        readings.append(printed.points or {ALL: printed.alone or 0})
    return readings


def _how_well_it_fits(matches: list[re.Match[str]]) -> tuple[int, int]:
    """Rank two ways of pairing points with places: by how many pairs, then by which starts first."""
    return len(matches), -matches[0].start() if matches else 0


def _spelled_out(initials: re.Match[str]) -> str:
    return ", ".join(_BY_INITIALS[letter] for letter in initials[0]) + " "


def _places_left(exception: re.Match[str]) -> str:
    bare = locations_in(exception["places"])
    return ", ".join(part for part in _WHOLE_BODY if part not in bare)


def locations_in(text: str) -> list[str]:
    """Return the locations that the text names. `Body armour` and `body glove` name none."""
    text = re.sub(r"\b(?:body|chest)[ -]?(?:armou?r|glove|plate|suit)", "", text)
    return [_location(place[0]) for place in _PLACE.finditer(text)]


def is_only_places(written: str) -> bool:
    """Say whether an item is nothing but locations and points, and so is no piece of its own."""
    text = _INITIALS.sub("", _PLACE.sub("", plain(written)))
    return not re.search(r"[a-z]", re.sub(r"\b(?:aps?|and|on|to|points?|armou?r)\b", "", text))


def _location(place: str) -> str:
    part = next((part for word, part in _PARTS.items() if word in place), ALL)
    for side in SIDES:
        if re.search(rf"\b(?:{side}|{side[0]})\b", place):
            return f"{side}-{part}"
    return part
