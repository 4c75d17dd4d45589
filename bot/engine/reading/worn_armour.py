"""Works out what the pieces of armour on a sheet give it, as they are put on and taken off."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from bot.common.text import fold, listed, signed
from bot.engine.reading import stat_lines
from bot.engine.sheets.definition import Definition, covering
from bot.engine.sheets.profile import Profile
from bot.engine.tables.documents import Rules
from bot.engine.tables.features import Gear
from bot.engine.tables.model import Value

Stats = dict[str, Value]

_ARMOUR = {"armour", "armor"}
_MOST_SUGGESTED = 4


class _Given(NamedTuple):
    """What some pieces of armour give their wearer."""

    # These take the place of the wearer's own, as armour points do.
    figures: Stats
    # These are added to the wearer's own: a score that is written `s +10`, or a rated trait.
    additions: Stats


class Wardrobe:
    """The pieces of armour that one game has under a server's rules."""

    def __init__(self, game: Definition, rules: Rules, profile: Profile) -> None:
        self.game = game
        self.rules = rules
        self.profile = profile
        # What was given or assumed, for the reply.
        self.remarks: list[str] = []

    def recounted(
        self, before: Mapping[str, Value], after: Stats, totals: Collection[str]
    ) -> Stats:
        """Replace what the old pieces gave with what the new give. The stats in `totals` stay."""
        old = self._given_by(before)
        new = self._given_by(after)
        taken_off = {key for key in self.rules.armour if not after.get(key)}
        dropped = (old.figures.keys() - totals) | taken_off
        stats = {key: value for key, value in after.items() if key not in dropped}
        for key, amount in old.additions.items():
            if key not in totals:
                self._add(stats, key, -int(amount))

        gives = []
        for key, value in new.figures.items():
            if not any(wider in totals for wider in covering(key)):
                stats[key] = value
                gives.append(self.profile.spelled(key, value))
        for key, amount in new.additions.items():
            if key not in totals and self._add(stats, key, int(amount)):
                gives.append(f"{self.profile.label(key)} {signed(int(amount))}")
        if gives:
            self.remarks.append(f"the armour gives {', '.join(gives)}")
        self._remark_on_totals(stats, [*new.figures, *new.additions], totals)
        return stats

    def suggest_pieces_for(self, notes: Iterable[str]) -> None:
        """Name some pieces for each note, such as `leather armour`, that is like theirs."""
        for note in notes:
            words = set(fold(note).split())
            if words.isdisjoint(_ARMOUR):
                continue
            alike = [
                piece.title
                for piece in self.rules.armour.values()
                if (words - _ARMOUR).intersection(fold(" ".join(piece.names)).split())
            ]
            if alike:
                pieces = listed(alike[:_MOST_SUGGESTED], "or")
                self.remarks.append(f"for armour that counts, name pieces such as {pieces}")

    def _add(self, stats: Stats, key: str, amount: int) -> bool:
        """Add to a stat and return True, unless it is a score that the sheet does not have."""
        is_trait = key in self.rules.talents
        own = stats.get(key, 0 if is_trait or self.game.may_lack(key) else None)
        if not isinstance(own, int):
            return False
        stats[key] = max(own + amount, 0)
        if is_trait and not stats[key]:
            del stats[key]
        return True

    def _remark_on_totals(self, stats: Stats, given: list[str], totals: Collection[str]) -> None:
        keys = dict.fromkeys(wider for key in given for wider in covering(key) if wider in totals)
        figures = [
            self.profile.spelled(key, stats[key]) for key in keys if type(stats.get(key)) is int
        ]
        if figures:
            verb = "is" if len(figures) == 1 else "are"
            self.remarks.append(f"{listed(figures)} {verb} taken to include the armour")

    def _given_by(self, stats: Mapping[str, Value]) -> _Given:
        """Add up the pieces among these stats. Of those in one layer, only the best counts."""
        layers: dict[str, _Given] = {}
        for key, piece in self._pieces_that_count(stats):
            layer = layers.setdefault(
                f"layer {piece.layer}" if piece.layer else key, _Given({}, {})
            )
            for best, from_piece in zip(layer, self._given_by_piece(piece), strict=True):
                for stat, value in from_piece.items():
                    beneath = best.get(stat)
                    is_worse = type(value) is int and type(beneath) is int and value < beneath
                    if not is_worse:
                        best[stat] = value

        total = _Given({}, {})
        for layer in layers.values():
            for stat, value in layer.figures.items():
                total.figures[stat] = self._layered(stat, total.figures.get(stat), value)
            for stat, value in layer.additions.items():
                total.additions[stat] = int(total.additions.get(stat, 0)) + int(value)
        return total

    def _layered(self, stat: str, under: Value | None, over: Value) -> Value:
        if type(under) is int and type(over) is int:
            return self.game.layered(stat, under, over)
        return over

    def _given_by_piece(self, piece: Gear) -> _Given:
        reading = stat_lines.read_once(self.profile, piece.stats)
        given = _Given({}, {})
        for key, value in reading.onto({}).items():
            stat = self.profile.stat(key)
            is_signed = stat and stat.is_plain and reading.typed[key].startswith("+")
            is_rated_trait = key in self.rules.talents and type(value) is int
            if is_signed or is_rated_trait:
                given.additions[key] = value
            else:
                given.figures[key] = value
        return given

    def _pieces_that_count(self, stats: Mapping[str, Value]) -> Iterator[tuple[str, Gear]]:
        """Yield each piece of armour that is worn, unless another makes it useless."""
        for key, piece in self.rules.armour.items():
            if stats.get(key) and not any(stats.get(other) for other in piece.idle_with):
                yield key, piece
