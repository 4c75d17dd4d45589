"""Finds a first edition weapon's figures in the many ways that they are written."""

import re
from typing import NamedTuple

from bot.interface.stat_blocks import plain, split

_LABELS = {
    "i": r"i|init(?:iative)?",
    "hit": r"ws|bs|(?:to )?hit|th",
    "damage": r"d|dam|dmg|damage",
    "parrying": r"p|py|prry|(?:to )?parry",
}
_JOIN = r"[ .:=]*"
# A polearm has a second figure, for riders or fliers: `I +10/+20`.
_NUMBER = r"(?P<value>(?:[+-] ?)?\d{1,3})%?(?:/(?:[+-]\d0|0))?(?![\d/]|d\d)"
_YARDS = r"(?: ?(?:yds?|yards))?"
_ROUNDS = r"(?:rounds?|rds?|rnds?|turns?)\.?"
_STRENGTH = r"(?:s|str|strength)\b"
_DAMAGE = rf"(?:\b(?:{_LABELS['damage']}){_JOIN})?"

# `R 24/48/250`, `S32/L64/E300`, `Short 24, Long 48, Extreme 250`
_RANGES = re.compile(
    rf"(?:\b(?:r|rng|ranges?){_JOIN})?(?:\b(?:s|short){_JOIN})?(?<![\d/+-])(\d{{1,3}}){_YARDS}"
    rf"(?: ?/ ?|[ ,;/]+(?:l|long){_JOIN})(\d{{1,3}}|-){_YARDS}"
    rf"(?: ?/ ?|[ ,;/]+(?:e|ext|extreme){_JOIN})(\d{{1,4}}){_YARDS}"
)
# Each has a group called `value`, and they are tried in this order.
_PATTERNS = {
    # `D6+S+1`, `S+1`
    "over strength": rf"{_DAMAGE}(?:\b1?d6 ?\+ ?{_STRENGTH}|\b{_STRENGTH}(?= ?[+-] ?\d))"
    r"(?P<value> ?[+-] ?\d\b|)",
    # `Damage D6+5`
    "after die": rf"{_DAMAGE}\b1?d6\b(?P<value> ?[+-] ?\d\d?\b|)(?: damage)?",
    # `ES 3`, `ES C`
    "s": rf"\b(?:es|effective strength|s|str|strength){_JOIN}(?P<value>\d\d?|c)\b",
    # `1 rd to load and fire`, `Rld 2`
    "load and fire": rf"(?:\b(?:re)?load{_JOIN})?\b(?P<value>\d\d?) {_ROUNDS} to (?:re)?load (?:and|&) fire",
    "rld": rf"\brld{_JOIN}(?P<value>\d\d?)\b(?: {_ROUNDS})?(?! ?{_ROUNDS}| to )",
    # `2 rounds to load`, `Reload 2`
    "load": rf"(?:\b(?:(?:re)?load|rld){_JOIN}|\b(?=\d\d? {_ROUNDS} (?:to )?(?:re)?load))"
    rf"(?P<value>\d\d?)\b(?: {_ROUNDS})?(?: (?:to )?(?:re)?load)?",
    "fire": rf"\b(?P<value>1) (?:{_ROUNDS} )?to (?:fire|shoot|throw)",
    # `2 shots per round`
    "shots": rf"\b(?P<value>[1-9]) shots?(?: a | per |/){_ROUNDS}",
}
_COMPILED = {kind: re.compile(pattern) for kind, pattern in _PATTERNS.items()}
# `I +10`, and then `+10 I`.
_LABEL_FIRST = {
    key: re.compile(rf"\b(?:{label})(?![a-z]|6\b){_JOIN}{_NUMBER}")
    for key, label in _LABELS.items()
}
_NUMBER_FIRST = {
    key: re.compile(rf"(?<![\w/]){_NUMBER} ?(?:to |on )?(?:{label})\b")
    for key, label in _LABELS.items()
}
# The four columns of the book's table, with no labels: `+10/-/-2/-20`.
_COLUMNS = re.compile(" ?/ ?".join([r"([+-]\d\d?|0|-)"] * len(_LABELS)))
_STARTS_WITH_A_SIGN = re.compile(r"[+-] ?\d")
# A figure in such a clause does not always count: `+10 to hit against goblins`.
_CONDITION = re.compile(r"\b(?:against|vs|versus|when|if|while|only|first round|charg\w+|extra)\b")
_LONGEST_CLAUSE = 120


class Figures(NamedTuple):
    # By a stat's key, or by the way in which it is written. A modifier keeps its sign.
    values: dict[str, str]
    # The text that gave them, in lower case.
    claimed: list[str]
    # The clauses that say anything else.
    rest: list[str]


def read(about: str) -> Figures:
    figures = Figures({}, [], [])
    if not about:
        return figures
    text = plain(about)
    as_written = about if len(about) == len(text) else text
    if ranges := _RANGES.search(text):
        figures.values["range"] = "/".join(ranges.groups())
        figures.claimed.append(ranges[0])
        as_written = f"{as_written[: ranges.start()]}, {as_written[ranges.end() :]}"
    for clause in split(as_written):
        _read_clause(clause, figures)
    return figures


def _read_clause(clause: str, figures: Figures) -> None:
    text = plain(clause)
    if len(text) > _LONGEST_CLAUSE or _CONDITION.search(text):
        figures.rest.append(clause)
        return
    if columns := _COLUMNS.fullmatch(text):
        given = zip(_LABELS, columns.groups(), strict=True)
        figures.values.update((key, figure) for key, figure in given if figure != "-")
        figures.claimed.append(text)
        return
    modifiers = _NUMBER_FIRST if _STARTS_WITH_A_SIGN.match(text) else _LABEL_FIRST
    for kind, pattern in (_COMPILED | modifiers).items():
        if kind not in figures.values and (figure := pattern.search(text)):
            figures.values[kind] = figure["value"].replace(" ", "")
            figures.claimed.append(figure[0])
            text = f"{text[: figure.start()]};{text[figure.end() :]}"
    if text == plain(clause):
        figures.rest.append(clause)
    else:
        figures.rest.extend(rest for part in text.split(";") if (rest := part.strip(" ./&")))
