"""The one way to find a table or a condition: the server's own first, then the built-in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from bot.engine.tables import ConditionRule, Document, Row, Rules, Table, rules_name
from bot.text import capital, find


class NotLoaded(Exception):
    """The rules need something from the database. The caller fetches it and tries again."""

    def __init__(self, kind: str, key: str) -> None:
        super().__init__(kind, key)
        self.kind, self.key = kind, key


def fits(house: Table, original: Table) -> bool:
    """Whether a house table is read with the built-in one's numbers, not with a die of its own."""
    numbers = original.numbers()
    return house.die == original.die and all(
        any(row.low <= number <= row.high for number in numbers) for row in house.rows
    )


def _overlaid(original: Table, house: Table) -> Table:
    if not fits(house, original):
        return house.model_copy(update={"name": original.name, "system": original.system})
    rows: list[Row] = []
    last = None
    for number in original.numbers():
        base = original.row(number)
        row = house.covering(number) or base
        if last == (id(row), id(base)):
            rows[-1] = rows[-1].model_copy(update={"high": number})
        else:
            name = row.name or base.name
            rows.append(row.model_copy(update={"low": number, "high": number, "name": name}))
        last = id(row), id(base)
    return original.model_copy(update={"rows": tuple(rows)})


@lru_cache(maxsize=1024)
def _own_condition(name: str) -> ConditionRule:
    return ConditionRule(title=capital(name))


@dataclass
class Catalogue:
    """`house` maps each house table, oldest first, to what it replaces. Bodies come on demand."""

    tables: Mapping[str, Table]
    rules: Mapping[str, Rules]
    house: Mapping[str, str | None] = field(default_factory=dict)
    loaded: dict[str, Document] = field(default_factory=dict)
    _overlays: dict[str, Table | None] = field(default_factory=dict)
    _merged: dict[str, Rules] = field(default_factory=dict)

    def document(self, name: str) -> Document:
        if name not in self.loaded:
            raise NotLoaded("table", name)
        return self.loaded[name]

    def _replacing(self, name: str) -> Sequence[Document]:
        return [self.document(own) for own, replaces in self.house.items() if replaces == name]

    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.house, *self.tables, *self.rules]))

    def named(self, typed: str) -> str:
        names = {name: name for name in self.names()}
        return find(typed, names, "table", "/table list shows them all.")

    def table(self, name: str) -> Table | None:
        """The table in force. One with `replaces` set is rolled with its own die."""
        if name in self.house:
            own = self.document(name)
            if not isinstance(own, Table):
                return None
            if own.replaces is None:
                return own
            name = own.replaces
        if name not in self._overlays:
            self._overlays[name] = self._in_force(name)
        return self._overlays[name]

    def _in_force(self, name: str) -> Table | None:
        table = self.tables.get(name)
        for house in self._replacing(name):
            if table and isinstance(house, Table):
                # Rows patch the latest table that they fit.
                table = _overlaid(table if fits(house, table) else self.tables[name], house)
        return table

    def rules_of(self, system: str | None) -> Rules:
        name = rules_name(system)
        if not self.house:
            return self.rules[name]
        if name not in self._merged:
            rules = self.rules[name]
            for house in self._replacing(name):
                if isinstance(house, Rules):
                    conditions = rules.conditions | house.conditions
                    figures = rules.figures | house.figures
                    rules = rules.model_copy(update={"conditions": conditions, "figures": figures})
            self._merged[name] = rules
        return self._merged[name]

    def condition(self, system: str | None, name: str) -> ConditionRule:
        """A condition that no rules file knows is a game master's own: a name and no more."""
        known = self.rules_of(system).conditions.get(name)
        return known or _own_condition(name)

    def figure(self, system: str, name: str) -> int:
        return self.rules_of(system).figures[name]
