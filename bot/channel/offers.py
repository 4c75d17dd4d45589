"""The offers that earlier commands made, as the journal holds them.

An offer's key is its command's stamp and a number, such as `1234.2`. The entry of a press notes
the offer that it took up: the key, and the ids of any characters that it caught, as in `1234.2:5,6`.
"""

from collections.abc import Sequence

from pydantic import TypeAdapter

from bot.channel import upgrades
from bot.engine.sheets.questions import Question, Replay
from bot.engine.tables.budget import Budget
from bot.store.records import Snapshot

# A second chance notes its roll's stamp, with this after it, as the offer that it took up.
SECOND_CHANCE_SUFFIX = ".again"
NO_OFFERS = "[]"

_OFFERS = TypeAdapter(list[Question])


def stamp_in(key: str) -> str:
    """Return the stamp of the command that made an offer or a question."""
    return key.partition(".")[0]


def taken_note(key: str, caught: Sequence[int]) -> str:
    """Return what the journal notes when an offer is taken up, for these characters if any."""
    if not caught:
        return key
    return f"{key}:{','.join(map(str, caught))}"


def stored_offers(offers: list[Question]) -> str | None:
    """Return a command's offers as its journal entry holds them."""
    if not offers:
        return None
    return _OFFERS.dump_json(offers, exclude_defaults=True).decode()


class Offers:
    """Reads the offers and replays that were loaded with a snapshot."""

    def __init__(self, snapshot: Snapshot, budget: Budget) -> None:
        self._snapshot = snapshot
        self._budget = budget

    def made_by(self, stamp: str) -> list[Question]:
        stored = self._snapshot.offers.get(stamp, NO_OFFERS)
        self._budget.parsing(len(stored))
        return [upgrades.upgrade_question(offer) for offer in _OFFERS.validate_json(stored)]

    def find(self, key: str) -> Question | None:
        return next((offer for offer in self.made_by(stamp_in(key)) if offer.key == key), None)

    def is_taken(self, key: str) -> bool:
        """Say whether an offer has been taken up at all."""
        return any(note.partition(":")[0] == key for note in self._snapshot.answered)

    def is_taken_for(self, key: str, caught: Sequence[int]) -> bool:
        """Say whether an offer has caught any of these characters, or with none, has been used."""
        if not caught:
            return key in self._snapshot.answered
        caught_before: set[str] = set()
        for note in self._snapshot.answered:
            noted_key, _, ids = note.partition(":")
            if noted_key == key:
                caught_before.update(ids.split(","))
        return any(str(sheet_id) in caught_before for sheet_id in caught)

    def is_withdrawn(self, key: str) -> bool:
        """Say whether a second chance has taken back the result that made this offer."""
        replay = self.latest_replay(stamp_in(key))
        return replay is not None and key in replay.withdrawn

    def replay_left_by(self, stamp: str) -> Replay | None:
        """Return the replay as this command left it."""
        stored = self._snapshot.replays.get(stamp)
        return Replay.model_validate_json(stored) if stored else None

    def latest_replay(self, stamp: str) -> Replay | None:
        """Return the replay behind this command's offers, with every change made to it since."""
        replay = self.replay_left_by(stamp)
        if replay is None:
            return None
        changed_by = self._snapshot.answered.get(replay.taken_up)
        return self.replay_left_by(changed_by) if changed_by else replay
