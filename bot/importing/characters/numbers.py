"""Finds the numbers and dice in a text, so that each can be accounted for."""

import re
from collections import Counter

# `2d10`, `D6` or `35`. The `d20` of `Mod20` is no die.
_NUMBER_OR_DICE = re.compile(r"(?i)(?=[\dd])(?:(?:(?P<count>\d+)|(?<![a-z]))d(?P<sides>\d+)|\d+)")
_DICE = re.compile(r"[dD](?<![a-zA-Z].)\d")
_DIGIT = re.compile(r"\d")


def found_in(text: str) -> list[re.Match[str]]:
    return list(_NUMBER_OR_DICE.finditer(text)) if has_number(text) else []


def values_in(text: str) -> list[str]:
    return [value_of(match) for match in found_in(text)]


def value_of(match: re.Match[str]) -> str:
    """Return a number the same way however it is written: `05` is `5`, and `D6` is `1d6`."""
    if match["sides"]:
        return f"{match['count'] or 1}d{match['sides']}"
    return match[0].lstrip("0") or "0"


def counted_in(text: str) -> Counter[str]:
    return Counter(values_in(text))


def has_number(text: str) -> bool:
    return bool(_DIGIT.search(text))


def has_dice(text: str) -> bool:
    return bool(_DICE.search(text))
