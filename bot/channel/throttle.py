"""The limit on commands from one user."""

import time

from bot import limits
from bot.errors import Refusal

_BURST_SECONDS = limits.COMMAND_BURST / limits.COMMANDS_A_SECOND


class Throttle:
    """Each command books a slot of time; a user who is booked too far ahead must wait."""

    def __init__(self) -> None:
        self._booked_until: dict[str, float] = {}
        self._swept = 0.0

    def admit(self, user: str) -> None:
        now = time.monotonic()
        if now - self._swept > _BURST_SECONDS:
            self._booked_until = {who: at for who, at in self._booked_until.items() if at > now}
            self._swept = now
        until = max(now, self._booked_until.get(user, now))
        if until - now >= _BURST_SECONDS:
            raise Refusal(
                f"That is more than {limits.COMMANDS_A_SECOND} commands a second. "
                "Wait a moment and try again."
            )
        self._booked_until[user] = until + 1 / limits.COMMANDS_A_SECOND
