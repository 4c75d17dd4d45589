"""Names several of a mob in few words."""

from collections.abc import Iterable

from bot.common.text import listed, stem_of
from bot.engine.sheets.sheet import Sheet

_SHORTEST_SPAN = 3
_MOST_PARTS = 8


def in_short(sheets: Iterable[Sheet]) -> str:
    return shortened(sheet.name for sheet in sheets)


def shortened(full_names: Iterable[str]) -> str:
    """Return the names with each stem given once, `Orc 1–4, 6 and 9`, or else count them."""
    names = dict.fromkeys(full_names)
    if len(names) == 1:
        return next(iter(names))

    parts = []
    numbers_by_stem: dict[str, list[int]] = {}
    for name in names:
        if stem := stem_of(name):
            numbers_by_stem.setdefault(stem, []).append(int(name.removeprefix(stem)))
        else:
            parts.append(name)

    for stem, numbers in numbers_by_stem.items():
        first, *others = _spans(sorted(numbers))
        parts += [f"{stem} {first}", *others]
    return listed(parts) if len(parts) <= _MOST_PARTS else f"{len(names)} of them"


def _spans(numbers: list[int]) -> list[str]:
    """Return rising numbers as text, with each long enough run as one span."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])

    spans = []
    for run in runs:
        if len(run) >= _SHORTEST_SPAN:
            spans.append(f"{run[0]}–{run[-1]}")
        else:
            spans += map(str, run)
    return spans
