"""Exact odds, from running any dice-driven function over every way its dice can fall."""

import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Generic, TypeVar

from bot.dice.source import Alike, Dice, Foreseeing, S, fair

T = TypeVar("T", bound=Hashable)

MOST_PATHS = 20_000
SAMPLES = 20_000
_MOST_FOLDED = 200_000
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


class Explorer(Foreseeing):
    """A chance that walks the tree of faces depth first, one path for each run."""

    def __init__(self) -> None:
        # For each fork on the path: the (faces, ways) still to try, the current one last.
        self._forks: list[tuple[list[tuple[tuple[int, ...], int]], int]] = []
        self._depth = 0
        self._coming: deque[int] = deque()

    def __call__(self, faces: Sequence[int], alike: Alike | None) -> int:
        if not self._coming:
            if self._depth == len(self._forks):
                groups: dict[Hashable, list[int]] = defaultdict(list)
                for face in faces:
                    groups[alike(face) if alike else face].append(face)
                options = [((same[0],), len(same)) for same in groups.values()]
                self._forks.append(([*options], len(faces)))
            self._take()
        return self._coming.popleft()

    def foresee(
        self,
        start: S,
        sides: Callable[[S], int],
        add: Callable[[S, int], S],
        alike: Callable[[S], Hashable],
    ) -> None:
        if self._depth == len(self._forks):
            self._forks.append(_folded(start, sides, add, alike))
        self._take()

    def _take(self) -> None:
        self._coming.extend(self._forks[self._depth][0][-1][0])
        self._depth += 1

    @property
    def forked(self) -> bool:
        """Whether this run could have gone another way."""
        return any(options[-1][1] < size for options, size in self._forks[: self._depth])

    def ways(self) -> tuple[int, int]:
        """This path's ways, and all ways."""
        ways = total = 1
        for options, size in self._forks:
            ways, total = ways * options[-1][1], total * size
        return ways, total

    def advance(self) -> bool:
        self._depth = 0
        self._coming.clear()
        while self._forks and len(self._forks[-1][0]) == 1:
            self._forks.pop()
        if self._forks:
            self._forks[-1][0].pop()
        return bool(self._forks)


def _folded(
    start: S, sides: Callable[[S], int], add: Callable[[S, int], S], alike: Callable[[S], Hashable]
) -> tuple[list[tuple[tuple[int, ...], int]], int]:
    """A run of dice as one fork: a set of faces for each way that it can end."""
    live: dict[S, tuple[tuple[int, ...], int]] = {start: ((), 1)}
    ended: dict[Hashable, tuple[tuple[int, ...], int]] = {}
    total, work = 1, 0
    while live:
        scale = lcm(*(sides(state) or 1 for state in live))
        total *= scale
        ended = {key: (faces, ways * scale) for key, (faces, ways) in ended.items()}
        following: dict[S, tuple[tuple[int, ...], int]] = {}
        for state, (faces, ways) in live.items():
            size = sides(state)
            if not size:
                first, others = ended.get(key := alike(state), (faces, 0))
                ended[key] = first, others + ways * scale
            for face in range(1, size + 1):
                first, others = following.get(after := add(state, face), ((*faces, face), 0))
                following[after] = first, others + ways * (scale // size)
            work += size
        if work > _MOST_FOLDED:
            raise TooLarge
        live = following
    return list(ended.values()), total


def exact(run: Callable[[Dice], T], most: int = MOST_PATHS) -> dict[T, Fraction]:
    explorer = Explorer()
    chances: dict[T, Fraction] = defaultdict(Fraction)
    deadline = time.monotonic() + EXACT_SECONDS
    for _ in range(most):
        outcome = run(Dice(explorer))
        chances[outcome] += Fraction(*explorer.ways())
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
