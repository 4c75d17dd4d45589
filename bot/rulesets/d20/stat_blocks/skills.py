"""Works out a skill's total from however its ranks and its modifiers are printed."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.interface.stat_blocks import numbers
from bot.rulesets.d20.profile import SKILLS
from bot.rulesets.d20.stat_blocks import sums

# `4 ranks`, `ranks: 4`
_RANKS = re.compile(r"(?<![\d.])(\d\d?)(?:\.5)? ?(?:ranks?|rks?)\b|\branks?:? ?(\d\d?)\b")
# `total +7`, `+7 total`
_TOTAL = re.compile(r"\btotal:? ?([+-]?\d\d?)\b|([+-]?\d\d?) total\b")
# `4/+7`, `4 (+7)`, `+7 (4)`
_TWO_NUMBERS = re.compile(r"([+-]? ?\d\d?) ?(?:/ ?([+-]?\d\d?)|[(\[]([+-]?\d\d?)[)\]])")
_NUMBER = re.compile(r"[+-]? ?\d+")
# The column of abilities in a row such as `14 8 Int 4 2`.
_ABILITY_COLUMN = re.compile(r"(?<=\d) (?:str|dex|con|int|wis|cha)(?= -?\d)")
_WITH_SPECIALITIES = {
    **dict.fromkeys(("knowledge", "knowl", "know", "kn", "k"), "knowledge"),
    "craft": "craft",
    "perform": "perform",
}
_FEWEST_LETTERS = 4
_LARGEST_PART = 99
_NAMES_REMEMBERED = 256


class SkillTotal(NamedTuple):
    # The likeliest comes first. One total means that there is no doubt.
    totals: list[int]
    # Text that is no part of the total, such as `+9 in forests`.
    remark: str = ""
    is_from_ranks: bool = False


@lru_cache(_NAMES_REMEMBERED)
def in_full(name: str) -> str | None:
    """Spell out a skill that is cut short, as `move sil.` is, or lacks its brackets: `craft art`."""
    words = re.findall(r"[a-z&]+", name.partition("(")[0])
    if not words:
        return None
    skill = _WITH_SPECIALITIES.get(words[0])
    speciality = name.removeprefix(words[0]).strip(" .:-()")
    if skill and speciality:
        return f"{skill} ({speciality})"
    meant = [skill for skill in SKILLS if _is_short_for(words, skill.split("-"))]
    return meant[0].replace("-", " ") if len(meant) == 1 and "(" not in name else None


def _is_short_for(words: list[str], whole: list[str]) -> bool:
    if len(words) != len(whole) or len("".join(words)) < _FEWEST_LETTERS:
        return False
    return all(full.startswith(word) for word, full in zip(words, whole, strict=True))


def total_in(text: str, ability: int, *, lists_ranks: bool) -> SkillTotal | None:
    """Read all that follows a skill's name. With `lists_ranks`, a lone number is its ranks."""
    if total := _TOTAL.search(text):
        return SkillTotal([int(total[1] or total[2])])
    text = _ABILITY_COLUMN.sub("", text)
    ranks = _RANKS.search(text)
    given = _NUMBER.findall(text)
    if len(given) == 1 and (ranks or (lists_ranks and text.isdecimal())):
        return SkillTotal([_whole(given[0]) + ability], is_from_ranks=True)
    if ranks and len(given) == 2 and "=" not in text:
        other = _NUMBER.search(_RANKS.sub("", text))
        if other is None:
            return None
        if _whole(other[0]) == ability:
            # The figure is only the ability's modifier, as in `+3/4 ranks`.
            return SkillTotal([ability + int(ranks[1] or ranks[2])], is_from_ranks=True)
        return SkillTotal([_whole(other[0])])
    if pair := _TWO_NUMBERS.fullmatch(text):
        return SkillTotal([_total_of_two(pair[1], pair[2] or pair[3], ability)])
    figure = sums.figure_at(text, 0)
    if figure is None or figure.end < len(text):
        return None
    remarks = [
        aside for aside in figure.asides if numbers.has_number(aside) and not _is_working(aside)
    ]
    return SkillTotal(figure.totals(), ", ".join(remarks))


def _is_working(aside: str) -> bool:
    terms = sums.terms_in(aside)
    return bool(terms) and all(abs(term.value) <= _LARGEST_PART for term in terms)


def _whole(number: str) -> int:
    return int(number.replace(" ", "")[:4])


def _total_of_two(first: str, second: str, ability: int) -> int:
    """Say which of two numbers is the total. The other is the ranks."""
    if first.isdecimal() != second.isdecimal():
        return _whole(second if first.isdecimal() else first)
    if _whole(first) + ability == _whole(second):
        return _whole(second)
    if _whole(second) + ability == _whole(first):
        return _whole(first)
    return max(_whole(first), _whole(second))
