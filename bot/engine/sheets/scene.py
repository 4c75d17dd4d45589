"""Everything that one channel holds, and what a command changed in it."""

import copy
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, Field

from bot.common import limits
from bot.common.errors import Full
from bot.engine.sheets.questions import Question, When
from bot.engine.sheets.scope import Scope
from bot.engine.sheets.sheet import Plan, Range, Sheet, side_of
from bot.engine.tables.model import Model
from bot.engine.tables.steps import Hazard

M = TypeVar("M", bound=Model)

# The number that is shown for the round before round 1.
SURPRISE_ROUND = 0


def round_in_words(shown: int) -> str:
    """Return a round as it stands in a sentence: "round 2", or "the surprise round"."""
    return "the surprise round" if shown == SURPRISE_ROUND else f"round {shown}"


def round_title(shown: int) -> str:
    """Return a round as a heading: "Round 2", or "Surprise round"."""
    return "Surprise round" if shown == SURPRISE_ROUND else f"Round {shown}"


class Seat(Model):
    """One character's part in a fight."""

    sheet: int
    # What they rolled for initiative, in a game that rolls.
    roll: int | None = None
    # A place in the order that a game master has set by hand.
    place: int | None = None
    # Those of one mob take their turn together.
    mob: str = ""
    # The initiative that they have moved to by acting out of turn. It replaces their own.
    count: int | None = None
    # Whether they were surprised as the fight began.
    surprised: bool = False
    # Where places belong to sides: the like NPC whose roll they share, and whoever rolled the place
    # that they have in this round, if that is someone else.
    shares_with: int | None = None
    in_place_of: int | None = None


class HeldAction(Model):
    """An action that a character has put off. A condition on their sheet shows it, and times it."""

    # The key of the act that began it, and the name of the turn in which it did.
    act: str
    turn: str
    # The attack that they have in mind.
    plan: Plan = Field(default_factory=Plan)
    # Their tallies of actions as they last stood, by which a later action is noticed.
    tallies: dict[str, tuple[int, int]] = Field(default_factory=dict)
    # The name of the last turn that they broke into with it.
    used_in: str = ""


class Interruption(Model):
    """Held actions that are being taken in the middle of someone else's turn."""

    # The ids of those who act. The first speaks for a mob.
    actors: list[int] = Field(min_length=1)
    # Those of them for whom this is the round's turn, so that its effects end with it.
    in_own_turn: list[int] = Field(default_factory=list)
    # `Fight.company` as it was in the turn that waits.
    paused_company: list[int] = Field(default_factory=list)


class Fight(Model):
    id: int
    # In order of joining, which settles ties.
    seats: list[Seat] = Field(default_factory=list)
    # The sheets' ids in the order that they act. It is fixed for the round.
    order: list[int] = Field(default_factory=list)
    # The index in `order` of whoever is acting, or -1 before the first turn.
    turn: int = -1
    # All whose turn it is, where that is a mob's.
    company: list[int] = Field(default_factory=list)
    # Those who have a turn in the surprise round, which comes before round 1, if there is one.
    aware: list[int] = Field(default_factory=list)
    # Whether a place in the order belongs to a side, so that anyone on that side may take it.
    shared_places: bool = False
    # Such a place is "offered" to the others until its holder acts. It is "open" while the start of
    # the turn waits for the side to choose.
    choice: Literal["offered", "open"] | None = None
    # How far apart the sides are, by game, since each has its own bands and unit.
    ranges: dict[str, Range] = Field(default_factory=dict)
    # Each pair is a character and a foe to whom their range no longer holds, after a melee.
    closed: list[tuple[int, int]] = Field(default_factory=list)
    # The last of these is under way, and the turn at `turn` waits for them all.
    interruptions: list[Interruption] = Field(default_factory=list)
    # It is added to `turn` in a turn's name, which must stay the same when others change places.
    renumbered: int = 0

    def seat(self, sheet: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.sheet == sheet), None)

    @property
    def acting(self) -> int | None:
        if self.interruptions:
            return self.interruptions[-1].actors[0]
        return self.order[self.turn] if 0 <= self.turn < len(self.order) else None

    def is_turn_of(self, sheet: int) -> bool:
        return sheet == self.acting or sheet in self.company

    def waiting(self, sheet: int) -> bool:
        """Say whether the character's turn is still to come in this round."""
        return sheet in self.order[self.turn + 1 :] and self.seat(sheet) is not None


class SceneHazard(Model):
    """A hazard that is on the scene, such as a live grenade."""

    id: int
    hazard: Hazard
    # The scope that its steps run in, and the round in which it was left.
    frame: Scope
    round: int
    private_to: str | None = None

    @property
    def name(self) -> str:
        return f"{self.hazard.name} #{self.id}"

    def has_lapsed(self, round_: int) -> bool:
        return isinstance(self.hazard.rounds, int) and self.round + self.hazard.rounds <= round_


class Fall(Model):
    """Someone who went down in the fight, and who brought them down."""

    sheet: int
    name: str
    by: str = ""
    by_id: int | None = None
    round: int = 1
    dead: bool = False
    # Whether they have been back on their feet since.
    rose: bool = False
    # The side that they fell for. An older record has none.
    side: str = ""


class Mishap(Model):
    """A fumble or misfire: whose it was, and its row's title."""

    name: str
    title: str
    severity: int = 0
    sheet: int | None = None


class Tale(Model):
    """What everyone saw of the latest fight."""

    rounds: int = 0
    fallen: list[Fall] = Field(default_factory=list)
    worst: Mishap | None = None
    # The side that alone was still standing when the fight ended, if there was one.
    victors: str = ""


class Board(Model):
    """What belongs to the channel and to no one sheet."""

    # Rounds only ever count up; `first_round` is the one that players count from.
    round: int = 1
    first_round: int = 1
    # All the minutes of rest so far, and those since the last whole hour that was counted.
    minute: int = 0
    rested: int = 0
    last_id: int = 0
    fight: Fight | None = None
    tale: Tale | None = None
    hazards: list[SceneHazard] = Field(default_factory=list, max_length=limits.HAZARDS)
    settings: dict[str, str] = Field(default_factory=dict)
    # Whether threads have sheets of their own, by the thread's id or `all`.
    threads: dict[str, Literal["shared", "own"]] = Field(default_factory=dict)
    # Their names, by user id.
    game_masters: dict[str, str] = Field(default_factory=dict)
    # The game masters whose house tables serve the whole server.
    granted: list[str] = Field(default_factory=list)
    # For each user, the character that their commands mean.
    active: dict[str, int] = Field(default_factory=dict)
    # Players' characters who are gone but still named in a scar or the recap, with their players.
    departed: dict[str, str] = Field(default_factory=dict)
    # For a character, the others who bear effects that end on that character's turn.
    timed_by: dict[int, list[int]] = Field(default_factory=dict)
    # For each pair who are engaged in melee, as "3-7", the round of the last blow between them. It is
    # kept apart from the fight so that a second chance merges it pair by pair.
    engaged: dict[str, int] = Field(default_factory=dict)
    # The actions that are held for later, by the id of whoever holds each.
    held: dict[int, HeldAction] = Field(default_factory=dict)

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    @property
    def when(self) -> When:
        return When(fight=self.fight.id if self.fight else None, minute=self.minute)

    def is_past(self, when: When) -> bool:
        """Say whether time has passed since then, or the fight of that moment has ended."""
        return when.minute != self.minute or when.fight not in (None, self.when.fight)

    def shown(self, round_: int | None = None) -> int:
        """Return a round, or else the current one, as players count it. A surprise round is 0."""
        first_number = SURPRISE_ROUND if self.fight and self.fight.aware else 1
        return (self.round if round_ is None else round_) - self.first_round + first_number

    @property
    def is_surprise_round(self) -> bool:
        return self.shown() == SURPRISE_ROUND

    @property
    def turn(self) -> str:
        """Return a name for the current turn that no other turn has. Buttons hold it."""
        fight = self.fight
        if fight is None:
            return str(self.round)
        if fight.interruptions:
            return f"{self.round}.{fight.id}.x{fight.acting}"
        return f"{self.round}.{fight.id}.{fight.turn + fight.renumbered}"


class Record(NamedTuple):
    """One stored row. `data` is None where there is, or was, no such row."""

    kind: str
    key: str
    name: str
    data: str | None


# A row before, and after.
Change = tuple[Record, Record]


class Shelf(Generic[M]):
    """Stored models of one kind, parsed only when used, so a command pays for what it touches."""

    def __init__(self, kind: str, model: type[M]) -> None:
        self.kind = kind
        self._model = model
        # The rows as they were loaded.
        self.stored: dict[str, Record] = {}
        # The name of everything that is on the shelf now, by its key.
        self.names: dict[str, str] = {}
        # The models that this shelf has parsed or been given. Only these can have changed.
        self.used: dict[str, M] = {}
        # Every model that has been read, here or through a copy.
        self.read: dict[str, M] = {}
        self._original: Shelf[M] | None = None
        # It brings a model of an older format up to date, and says whether that changed it.
        self.upgrade: Callable[[M], bool] = lambda _model: False

    def copy(self) -> "Shelf[M]":
        """Return a shelf whose changes do not reach this one. Models are copied as they are used."""
        twin = Shelf(self.kind, self._model)
        twin.stored = self.stored
        twin.names = dict(self.names)
        twin.read = self.read
        twin._original = self
        twin.upgrade = self.upgrade
        return twin

    def parsed(self, key: str) -> M | None:
        """Return the model if it is parsed already, here or in the shelf that this one copies."""
        if key in self.used:
            return self.used[key]
        return None if self._original is None else self._original.parsed(key)

    def __len__(self) -> int:
        return len(self.names)

    def __iter__(self) -> Iterator[M]:
        # Shorter keys come first, so that numbers are in their order.
        for key in sorted(self.names, key=lambda key: (len(key), key)):
            if model := self.get(key):
                yield model

    def get(self, key: int | str | None) -> M | None:
        key = str(key)
        if key not in self.names:
            return None
        if key not in self.used:
            self.used[key] = self.read[key] = self._load(key)
        return self.used[key]

    def _load(self, key: str) -> M:
        if (original := self.parsed(key)) is not None:
            return self._model.model_validate_json(original.stored())
        model = self._model.model_validate_json(self.stored[key].data or "")
        if self.upgrade(model):
            # An upgrade is nobody's doing, so it is saved only along with a real change.
            self.stored[key] = self.stored[key]._replace(data=model.stored())
        return model

    def put(self, key: int | str, name: str, model: M) -> None:
        self.names[str(key)] = name
        self.used[str(key)] = self.read[str(key)] = model

    def remove(self, key: int | str) -> None:
        self.names.pop(str(key), None)

    def restore(self, record: Record) -> None:
        if record.data is None:
            self.remove(record.key)
        else:
            model = self._model.model_validate_json(record.data)
            self.upgrade(model)
            self.put(record.key, record.name, model)

    def changes(self) -> Iterator[Change]:
        removed = self.stored.keys() - self.names.keys()
        for key in sorted(self.used.keys() | removed):
            before = self.stored.get(key) or Record(self.kind, key, "", None)
            data = self.used[key].stored() if key in self.names else None
            if data != before.data:
                yield before, Record(self.kind, key, self.names.get(key, ""), data)


class _Allegiance(BaseModel):
    """Two fields of a stored sheet, which are much quicker to read than the whole."""

    npc: bool = False
    fights_for: str | None = None


class Scene:
    """One channel's sheets, open questions and board."""

    def __init__(
        self, records: Iterable[Record] = (), retired_ids: int = 0, epoch: str = ""
    ) -> None:
        # An id means one thing for as long as the epoch stays the same.
        self.epoch = epoch
        self._retired_ids = retired_ids
        self.sheets = Shelf("sheet", Sheet)
        self.questions = Shelf("question", Question)
        self._board = Record("board", "", "", None)
        self._size = 0
        self._allegiances: dict[str, _Allegiance] = {}
        self._grown: Counter[str] = Counter()
        # Once this is set, the scene is only there to be looked at, and it reports no changes.
        self.discarded = False
        for record in records:
            self._size += len(record.data or "")
            if record.kind == "board":
                self._board = record
            else:
                shelf = self._shelf_for(record)
                shelf.stored[record.key] = record
                shelf.names[record.key] = record.name
        self.board = Board.model_validate_json(self._board.data or "{}")

    def _shelf_for(self, record: Record) -> Shelf[Sheet] | Shelf[Question]:
        return self.sheets if record.kind == "sheet" else self.questions

    def retire_ids(self, last_id: int) -> None:
        self._retired_ids = max(self._retired_ids, last_id)

    def new_id(self) -> int:
        """Return an id that nothing here has ever had, not even something that was undone."""
        self.board.last_id = max(self.board.last_id, self._retired_ids)
        return self.board.new_id()

    def copy(self) -> "Scene":
        """Return a scene to look at or to try something on. It is never saved."""
        twin = copy.copy(self)
        twin.sheets = self.sheets.copy()
        twin.questions = self.questions.copy()
        twin.board = Board.model_validate_json(self.board.stored())
        twin._grown = Counter(self._grown)
        twin.discarded = True
        return twin

    def rewind(self, records: Iterable[Record]) -> None:
        """Go back to these rows. What differs from the stored ones is then a change like any other."""
        for record in records:
            if record.kind == "board":
                self.board = Board.model_validate_json(record.data or "{}")
            else:
                self._shelf_for(record).restore(record)

    def changes(self) -> list[Change]:
        """Return each changed row, before and after."""
        if self.discarded:
            return []
        changes = [*self.sheets.changes(), *self.questions.changes()]
        board = self.board.stored()
        if board != (self._board.data or "{}"):
            changes.append((self._board, Record("board", "", "", board)))
        return changes

    def npcs(self) -> set[int]:
        """Return the NPCs' ids, without parsing their sheets."""
        return {int(key) for key in self.sheets.names if self._allegiance(key).npc}

    def sides(self) -> dict[int, str]:
        """Return each character's side by their id, without parsing their sheets."""
        sides = {}
        for key in self.sheets.names:
            allegiance = self._allegiance(key)
            sides[int(key)] = side_of(allegiance.fights_for, npc=allegiance.npc)
        return sides

    def _allegiance(self, key: str) -> Sheet | _Allegiance:
        if sheet := self.sheets.parsed(key):
            return sheet
        if key not in self._allegiances:
            stored = self.sheets.stored[key].data or "{}"
            self._allegiances[key] = _Allegiance.model_validate_json(stored)
        return self._allegiances[key]

    def make_room(self, added: Model, sheet: Sheet | None = None) -> None:
        """Count something that is about to be stored, perhaps on a sheet, and refuse it if it is too large.

        Only growth is refused, so whatever is past a limit already still opens and can be trimmed.
        """
        size = len(added.stored())
        held = size
        if sheet:
            key = str(sheet.id)
            self._grown[key] += size
            stored = self.sheets.stored.get(key)
            held = self._grown[key] + (len(stored.data or "") if stored else 0)
        if held > limits.SHEET_BYTES:
            what = f"{sheet.name}'s sheet" if sheet else "One sheet, question or hazard"
            raise Full(
                f"{what} can hold {limits.SHEET_BYTES >> 10} KB. Take effects off with "
                "/effect end, or simplify the house table."
            )
        if self._size + size > limits.CHANNEL_BYTES:
            raise Full(
                f"A channel holds {limits.CHANNEL_BYTES >> 20} MB. Make room with /effect end, "
                "/character remove or /question dismiss."
            )
        self._size += size

    def close_questions(self, sheet: int) -> None:
        """Remove the open questions about a character."""
        # A question's name on its shelf is its subject's id.
        for key, subject in list(self.questions.names.items()):
            if subject == str(sheet):
                self.questions.remove(key)
