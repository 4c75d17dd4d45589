"""Finds the core scores in a line, and tells a line of scores from one that mentions some."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.importing.characters.blocks import labels, sentences
from bot.importing.characters.blocks.block import Block
from bot.importing.characters.blocks.memory import remembered
from bot.importing.characters.brackets import masked

# One or two words and the start of a value: `WS 35`, `Weapon Skill: 35`, `Init +1`, `Con -`.
_PAIR = re.compile(
    r"(?i)(?<![\w/])(?:(?P<first>[a-z]{2,12}) )?(?P<last>[a-z]{1,12})\.?(?: ?[:=] ?| ?)"
    r"(?P<value>\d{1,4}|[+-] ?\d{1,4}|-(?! ?[a-z]{4})|nan\b)"
)
_VALUE_START = re.compile(r"[\d-]|NaN")
# `WS 35 -> 40` or `Toughness 5 (250 xp)`.
_PURCHASE = re.compile(r"(?i)\d ?(?:xp|exp)\b|\d ?(?:->|=>|→) ?\d")
# This many scores are a profile, whatever stands before them.
SURELY_A_PROFILE = 6
# A mark or two may stand before a line's first score.
_LONGEST_MARK = 2


class Score(NamedTuple):
    key: str
    # The number that its value starts with, with any sign.
    value: str
    start: int


def mentions(text: str) -> Iterator[Score]:
    """Yield each core score that has a value after it, outside brackets."""
    is_sum = "=" in text
    for pair in _PAIR.finditer(masked(text)):
        # The `Dex + 2` of `15 = 10 + 3 Dex + 2 class` is part of a sum.
        if pair["value"].startswith(("+ ", "- ")) and is_sum:
            continue
        two_words = f"{pair['first']}{pair['last']}"
        if pair["first"] and (key := labels.score(two_words)):
            yield Score(key, pair["value"], pair.start())
        elif key := labels.score(pair["last"]):
            yield Score(key, pair["value"], pair.start("last"))


def is_purchase(line: str) -> bool:
    """Say whether a line records a rise in a score, and does not give the score."""
    return bool(_PURCHASE.search(line))


def _scores_of(block: Block) -> Iterator[Score]:
    for piece in block.pieces:
        if piece.section == "scores":
            yield from mentions(piece.text)


def has_scores(block: Block) -> bool:
    return any(_scores_of(block))


def keys_in(block: Block) -> set[str]:
    """Return the keys of the core scores that a block gives."""
    return {score.key for score in _scores_of(block)}


def has_two_columns(block: Block) -> bool:
    """Say whether a line gives a whole run of scores, and then at once the same run again."""
    for piece in block.pieces:
        scores = list(mentions(piece.text)) if piece.section == "scores" else []
        keys = [score.key for score in scores]
        half = len(keys) // 2
        if half >= SURELY_A_PROFILE - 1 and keys[:half] == keys[half:]:
            is_captioned = piece.text[: scores[half].start].endswith(": ")
            return not is_captioned
    return False


@remembered
def scores_in(line: str) -> list[Score]:
    """Return the scores that a line gives. A skill, a weapon or a sentence gives none."""
    if not _VALUE_START.search(line):
        return []
    text = _without_lists(line)
    scores = list(mentions(text))
    if not scores or len(scores) >= SURELY_A_PROFILE:
        return scores
    opens_line = scores[0].start <= _LONGEST_MARK
    if not opens_line and len(scores) == 1:
        return []
    if not opens_line and sentences.has_grammar(text[: scores[0].start].removeprefix("The ")):
        return []
    # `A 10 foot pit lies here` and `I 2 hours later` open with a word, and not with a score.
    is_word = len(scores) == 1 and ":" not in text and sentences.is_prose(text)
    return [] if is_word else scores


def _without_lists(line: str) -> str:
    """Return the line with its lists blanked out, so that what is left keeps its place."""
    kept = ""
    for label, text in labels.split(line):
        if not label or labels.topic_of(label) == "scores":
            start = line.find(text, len(kept))
            kept = kept.ljust(start if kept else 0) + text
    return kept
