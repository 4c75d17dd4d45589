"""What one whole command may spend, and when it must leave the event loop."""

from collections.abc import Callable

from bot import limits
from bot.errors import Refusal

# A document of this size takes some 15 ms to parse, and parsing cannot be interrupted.
QUICK_BYTES = 128 * 1_024
_TICKS_A_LOOK = 32


class TooSlow(Exception):
    """The work is legal but large, so it starts again in a worker process."""


def _over(what: str) -> Refusal:
    return Refusal(
        f"One command may take {what}, and this one needs more, so nothing was changed. Take "
        "effects off with /effect end, name fewer characters, or simplify the house table."
    )


class Budget:
    """`late` says when time on the event loop is up. Elsewhere it is None, and there is no hurry."""

    def __init__(self, late: Callable[[], bool] | None = None) -> None:
        self._late = late
        self._steps = self._bytes = self._ticks = 0

    def tick(self, items: int = 0) -> None:
        """Called often by anything that loops. A long run of light `items` counts for more."""
        self._ticks += 1 + items // 16
        if self._ticks >= _TICKS_A_LOOK:
            self._ticks = 0
            if self._late and self._late():
                raise TooSlow

    def step(self) -> None:
        self._steps += 1
        if self._steps > limits.COMMAND_STEPS:
            raise _over(f"{limits.COMMAND_STEPS:,} steps")
        self.tick()

    def rolled(self, dice: int) -> None:
        if dice > limits.COMMAND_DICE:
            raise _over(f"{limits.COMMAND_DICE:,} dice")
        self.tick()

    def wrote(self, size: int) -> None:
        """Text and buttons that the command has made."""
        self._bytes += size
        if self._bytes > limits.COMMAND_BYTES:
            raise _over(f"{limits.COMMAND_BYTES >> 20} MB of text")

    def parsing(self, size: int, most: int = QUICK_BYTES) -> None:
        if self._late and (size > most or self._late()):
            raise TooSlow
