"""Exact odds, from running any dice-driven function over every way its dice can fall."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from bot.dice.source import Alike, Dice, fair

T = TypeVar("T", bound=Hashable)

MOST_PATHS = 20_000
SAMPLES = 20_000
# The count of paths decides what is exact; the clock only guards against very slow ones.
EXACT_SECONDS = 20.0
SAMPLE_SECONDS = 5.0


@dataclass(frozen=True)
class Odds(Generic[T]):
    """The chance of each outcome. `samples` is 0 when they are exact."""

    chances: dict[T, Fraction]
    samples: int = 0


class TooLarge(Exception):
    """There are too many ways for the dice to fall."""


class _Explorer:
    """A chance that walks the tree of faces depth first, one path for each run."""

    def __init__(self) -> None:
        # For each die on the path, the (face, ways) still to try, the current one last.
        self._forks: list[tuple[list[tuple[int, int]], int]] = []
        self._depth = 0

    def __call__(self, faces: Sequence[int], alike: Alike | None) -> int:
        if self._depth == len(self._forks):
            groups: dict[Hashable, list[int]] = defaultdict(list)
            for face in faces:
                groups[alike(face) if alike else face].append(face)
            self._forks.append(([(same[0], len(same)) for same in groups.values()], len(faces)))
        self._depth += 1
        return self._forks[self._depth - 1][0][-1][0]

    def weight(self) -> Fraction:
        ways = total = 1
        for options, size in self._forks:
            ways, total = ways * options[-1][1], total * size
        return Fraction(ways, total)

    def advance(self) -> bool:
        self._depth = 0
        while self._forks and len(self._forks[-1][0]) == 1:
            self._forks.pop()
        if self._forks:
            self._forks[-1][0].pop()
        return bool(self._forks)


def exact(run: Callable[[Dice], T], most: int = MOST_PATHS) -> dict[T, Fraction]:
    explorer = _Explorer()
    chances: dict[T, Fraction] = defaultdict(Fraction)
    deadline = time.monotonic() + EXACT_SECONDS
    for _ in range(most):
        outcome = run(Dice(explorer))
        chances[outcome] += explorer.weight()
        if not explorer.advance():
            return dict(chances)
        if time.monotonic() > deadline:
            break
    raise TooLarge


def sampled(run: Callable[[Dice], T]) -> Odds[T]:
    chance = fair(seed=0)  # The same question gets the same answer.
    seen: Counter[T] = Counter()
    deadline = time.monotonic() + SAMPLE_SECONDS
    for _ in range(SAMPLES):
        seen[run(Dice(chance))] += 1
        if time.monotonic() > deadline:
            break
    total = seen.total()
    return Odds({outcome: Fraction(times, total) for outcome, times in seen.items()}, total)


def odds(run: Callable[[Dice], T]) -> Odds[T]:
    try:
        return Odds(exact(run))
    except TooLarge:
        return sampled(run)
