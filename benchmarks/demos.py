"""Measures the demos, as played by someone who always presses the first button.

`python -m benchmarks.demos [FIGHTS [GAME…]]` runs the rules in one process, with no database. Each
fight has its own seed, so the figures come out the same every time.
"""

import re
import statistics
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from bot.channel import resolution
from bot.channel.inputs import Inputs
from bot.channel.outcome import Outcome
from bot.channel.request import Request
from bot.cogs import handlers
from bot.dice import source
from bot.engine.sheets.questions import Call
from bot.games import registry
from bot.store.records import Place, Snapshot
from bot.ui import buttons
from bot.ui.reply import Reply

EARLY = 12
SHORT = 25
_MOST_PRESSES = 200
_USUAL_FIGHTS = 100
# A table whose name has one of these in it is read when something has gone badly for someone.
_DRAMATIC_TABLE = re.compile(
    r"fumble|misfire|critical|sudden-death|energy|explosive|impact|rending"
)
# d20 Modern's critical hit reads no table.
_CRITICAL_HIT = "A critical hit"


class Played(NamedTuple):
    # The press that first showed a fumble, a misfire or a critical, if any did.
    first_drama: int | None
    presses: int
    party_won: bool

    @property
    def is_early(self) -> bool:
        return self.first_drama is not None and self.first_drama <= EARLY


def replies(system: str, seed: int) -> Iterator[Reply]:
    """Yield the reply to `/demo`, and then the reply to each press of the first button."""
    chance = source.fair(seed)
    snapshot = Snapshot("demo", "demo")
    call = Call(command="demo", options={"system": system})
    for stamp in map(str, count(1)):
        request = Request(Place("demo", "demo"), "you", "You", stamp, manager=True)
        inputs = Inputs(request, snapshot, source.Remembered(chance), handlers)
        outcome = resolution.resolve(inputs, call)
        assert isinstance(outcome, Outcome)
        yield outcome.reply
        snapshot = inputs.after(list(outcome.records)).snapshot
        if outcome.entry and outcome.entry.offers:
            snapshot = replace(snapshot, offers={stamp: outcome.entry.offers})
        call = buttons.call(outcome.reply.buttons[0].id)


def _is_dramatic(reply: Reply) -> bool:
    reads_a_table = any(_DRAMATIC_TABLE.search(table) for table, _row in reply.rows)
    return reads_a_table or _CRITICAL_HIT in reply.text()


def play(system: str, seed: int) -> Played:
    first_drama = None
    for presses, reply in enumerate(islice(replies(system, seed), _MOST_PRESSES)):
        if first_drama is None and _is_dramatic(reply):
            first_drama = presses
        if reply.status == "last":
            return Played(first_drama, presses, "The party won" in reply.text())
    return Played(first_drama, _MOST_PRESSES, party_won=False)


def report(system: str, fights: int) -> str:
    played = [play(system, seed) for seed in range(fights)]
    early = statistics.mean(fight.is_early for fight in played)
    short = statistics.mean(fight.presses <= SHORT for fight in played)
    won = statistics.mean(fight.party_won for fight in played)
    lengths = [fight.presses for fight in played]
    return (
        f"{system}: a fumble, misfire or critical within {EARLY} presses in {early:.0%}, "
        f"over within {SHORT} in {short:.0%} (median {statistics.median(lengths):.0f}, "
        f"longest {max(lengths)}), won by the party in {won:.0%}"
    )


def main(arguments: list[str]) -> None:
    fights = int(arguments[0]) if arguments else _USUAL_FIGHTS
    for system in arguments[1:] or registry.offered():
        print(report(system, fights))


if __name__ == "__main__":
    main(sys.argv[1:])
