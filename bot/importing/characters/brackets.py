"""Helpers for text in which brackets keep things together."""

import re
from functools import cache

# A full stop before a capital or a number, unless it ends an abbreviation such as `Mk.` or `St.`.
SENTENCE_END = (
    r"\. (?=[A-Z\d])(?:(?<=[\d)]..)|(?<=[a-z]{3}..)(?<!incl..)(?<!(?:dmg|dam|pen|rng)..))"
)
_INNERMOST = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_AROUND_A_PART = " .\n"
_ROUND = re.compile(r"\([^()]*\)")


@cache
def _bracket_or(separators: str) -> re.Pattern[str]:
    return re.compile(rf"[()\[\]]|{separators}")


def split(text: str, separators: str = "[,;]") -> list[str]:
    """Split the text at each separator that is outside brackets."""
    parts = []
    depth = 0
    start = 0
    for mark in _bracket_or(separators).finditer(text):
        if mark[0] in ("(", "["):
            depth += 1
        elif mark[0] in (")", "]"):
            depth = max(depth - 1, 0)
        elif not depth:
            if part := text[start : mark.start()].strip(_AROUND_A_PART):
                parts.append(part)
            start = mark.end()
    if part := text[start:].strip(_AROUND_A_PART):
        parts.append(part)
    return parts


def masked(text: str) -> str:
    """Return the text with whatever is in brackets blanked out, keeping its length."""
    if "(" not in text and "[" not in text:
        return text
    return _INNERMOST.sub(lambda brackets: "_" * len(brackets[0]), text)


def without_brackets(text: str) -> str:
    return " ".join(_ROUND.sub(" ", text).split())


def split_list(text: str) -> list[str]:
    """Split a list at its commas and semicolons, and where a sentence ends."""
    return split(text, f"[,;|]|{SENTENCE_END}")
