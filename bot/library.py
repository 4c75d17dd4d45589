"""Loads and checks the built-in tables."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from pydantic import TypeAdapter, ValidationError

from bot.engine.catalogue import Catalogue
from bot.engine.checks import Checker
from bot.engine.model import first_fault
from bot.engine.tables import Document, Rules, Table, rules_name
from bot.errors import Refusal
from bot.rulesets import GAMES


def parse_document(data: Any) -> Document:
    """A table or a rules file from parsed JSON. A fault names its row and field."""
    if not isinstance(data, dict):
        raise Refusal("A table file holds one JSON object, with a name, a die and rows.")
    data = {key: value for key, value in data.items() if key != "$schema"}
    if isinstance(data.get("format"), int) and data["format"] > 1:
        raise Refusal("That file is from a newer Fumbler. Upgrade this one to read it.")
    is_rules = "rows" not in data and ("conditions" in data or "figures" in data)
    try:
        return (Rules if is_rules else Table).model_validate(data)
    except ValidationError as error:
        where, reason = first_fault(error)
        prefix = ""
        if len(where) > 1 and where[0] == "rows" and isinstance(where[1], int):
            row = data["rows"][where[1]]
            number = row.get("low") if isinstance(row, dict) else None
            prefix, where = f"row {where[1] + 1 if number is None else number}, ", where[2:]
        field = ".".join(map(str, where))
        raise Refusal(f"{prefix}{field}: {reason}" if field else prefix + reason) from None


def _files(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, Traversable]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _files(entry, f"{entry.name}/")
        elif prefix and entry.name.endswith(".json"):
            yield prefix + entry.name, entry


def load(folder: Traversable) -> Catalogue:
    documents: dict[str, Document] = {}
    for path, entry in _files(folder):
        try:
            documents[path] = parse_document(json.loads(entry.read_text(encoding="utf-8")))
        except (Refusal, ValueError) as fault:
            raise Refusal(f"{path}: {fault}") from None
        if f"{documents[path].name}.json" != path:
            raise Refusal(f"{path}: name: must be the file's own path")
    rules = {each.name: each for each in documents.values() if isinstance(each, Rules)}
    common = rules[rules_name(None)].conditions
    for name, own in rules.items():
        rules[name] = own.model_copy(update={"conditions": common | own.conditions})
    catalogue = Catalogue(
        {each.name: each for each in documents.values() if isinstance(each, Table)}, rules
    )
    for path, document in documents.items():
        for problem in Checker(catalogue, GAMES, document).faults():
            raise Refusal(f"{path}: {problem}")
    return catalogue


@cache
def _built_in() -> Catalogue:
    return load(files("bot.tables"))


def catalogue(house: dict[str, str | None] | None = None) -> Catalogue:
    return Catalogue(_built_in().tables, _built_in().rules, house or {})


def schema() -> dict[str, Any]:
    """The JSON Schema in `tables/schema.json`."""
    made = TypeAdapter(Document).json_schema()
    for kind in ("Table", "Rules"):
        made["$defs"][kind]["properties"]["$schema"] = {"type": "string"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Fumbler table",
        **made,
    }
