"""Checks that need more than one file: references that dangle, and rows that loop."""

from collections.abc import Iterator, Mapping

from bot import limits
from bot.dice.formula import formula
from bot.engine.reading import stat_lines
from bot.engine.sheets.definition import ROLLS, Definition
from bot.engine.tables import steps as kinds
from bot.engine.tables.catalogue import Catalogue
from bot.engine.tables.documents import Document, Row, Table
from bot.engine.tables.steps import ASKED, Steps

_SUPPLIED = {"each", *ASKED}


class Checker:
    def __init__(
        self, catalogue: Catalogue, games: Mapping[str, Definition], document: Document
    ) -> None:
        self._catalogue, self._document = catalogue, document
        self._known_system = document.system is None or document.system in games
        self._systems = list(games)
        self._games = [game for game in games.values() if document.system in (None, game.system)]
        self._conditions = {
            name: rule
            for game in self._games
            for name, rule in catalogue.rules_of(game.system).conditions.items()
        } | ({} if isinstance(document, Table) else document.conditions)
        self._stats = set(ROLLS)
        for game in self._games:
            self._stats |= {*game.character.stats, *game.groups, *game.labels}
            self._stats |= {f"weapon.{key}" for key in game.weapon.stats}

    def faults(self) -> Iterator[str]:
        """Each as `row 7, field: what is wrong`."""
        document = self._document
        if not self._known_system:
            yield f"system: {document.system} is not one of {', '.join(self._systems)}"
        elif isinstance(document, Table):
            done: set[tuple[str, int]] = set()
            for row in document.rows:
                for fault in self._steps(row.steps, "steps", set(_SUPPLIED), 1):
                    yield f"row {document.label(row)}, {fault}"
                if self._loops(document, row, [], done):
                    yield f"row {document.label(row)}, steps: goto leads round in a loop"
        else:
            figures = self._catalogue.rules_of(document.system).figures
            yield from (
                f"figures.{n}: unknown figure" for n in document.figures if n not in figures
            )
            for name, value in document.figures.items():
                if not (1 if name.endswith("-die") else -999) <= value <= 999:
                    yield f"figures.{name}: {value} is out of range"
            for name, rule in document.conditions.items():
                ticks = (rule.each_round,) if rule.each_round else ()
                first = rule.mend.first if rule.mend else ()
                steps = (*rule.modifiers, *ticks, *rule.on_use, *rule.twice, *first)
                for fault in self._steps(steps, "steps", set(_SUPPLIED), 1):
                    yield f"condition {name}, {fault}"

    def _table(self, name: str | None) -> Table | None:
        own = self._document
        if isinstance(own, Table) and name in (None, own.name):
            return (own.replaces and not name and self._catalogue.table(own.replaces)) or own
        return self._catalogue.table(name or "")

    def _steps(self, steps: Steps, path: str, names: set[str], depth: int) -> Iterator[str]:
        if steps and depth > limits.NESTING:
            yield f"{path}: steps can nest {limits.NESTING} deep at most"
            return
        for at, step in enumerate(steps):
            here = f"{path}.{at}"
            yield from (f"{here}.{fault}" for fault in self._step(step, names))
            inner = names | {step.name} if isinstance(step, kinds.SubRoll) and step.name else names
            for branch in step.branches():
                yield from self._steps(branch, here, inner, depth + 1)

    def _step(self, step: kinds.Step, names: set[str]) -> Iterator[str]:
        for field in (*kinds.SPANS, "amount", "each", "damage", "dice", "distance", "direction"):
            for _, name in formula(getattr(step, field, None) or 0).names:
                if name not in names and name.replace("_", "-") not in self._stats:
                    yield f"{field}: ${name} is not a stat or a named roll"
        stats: dict[str, str | None] = {}
        match step:
            case kinds.Condition():
                rule = self._conditions.get(step.name)
                if rule is None or rule.weapon:
                    yield f"name: unknown condition {step.name}"
            case kinds.WeaponState():
                rule = self._conditions.get(step.state or "")
                if step.state and not (rule and rule.weapon):
                    yield f"state: unknown weapon state {step.state}"
                for key, value in step.becomes.items():
                    if not any(stat_lines.accepts(game.weapon, key, value) for game in self._games):
                        yield f"becomes: a weapon cannot have {key} {value}"
            case kinds.Modifier():
                stats = {f"stats.{at}": stat for at, stat in enumerate(step.stats)}
            case kinds.Test():
                stats = {"stat": step.stat, "alternative": step.alternative}
            case kinds.Fact():
                stats = {"about": step.about}
            case kinds.GoTo():
                table = self._table(step.table)
                if table is None:
                    yield f"table: there is no table {step.table}; import that one first"
                elif step.row is not None and table.covering(step.row) is None:
                    yield f"row: {table.name} has no row {step.row}"
        for field, stat in stats.items():
            if stat and stat not in self._stats:
                yield f"{field}: unknown stat {stat}"

    def _loops(
        self, table: Table, row: Row, trail: list[tuple[str, int]], done: set[tuple[str, int]]
    ) -> bool:
        """Rolling again is no loop: it ends by chance, or at the limit on nesting."""
        here = table.name, row.low
        if here in trail:
            return True
        if here in done or len(trail) > limits.NESTING:
            return False
        for step in kinds.walk(row.steps):
            if isinstance(step, kinds.GoTo) and step.row is not None:
                other = self._table(step.table) if step.table else table
                there = other and other.covering(step.row)
                if other and there and self._loops(other, there, [*trail, here], done):
                    return True
        done.add(here)
        return False
