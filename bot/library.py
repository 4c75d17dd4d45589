"""Loads and checks the built-in tables."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from pydantic import TypeAdapter

from bot.engine.reading.checks import Checker
from bot.engine.tables.budget import Budget
from bot.engine.tables.catalogue import Catalogue
from bot.engine.tables.documents import Document, Rules, Table, parse_document, rules_name
from bot.engine.tables.house import House
from bot.errors import Refusal
from bot.rulesets import GAMES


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


def catalogue(house: House | None = None, budget: Budget | None = None) -> Catalogue:
    return Catalogue(_built_in().tables, _built_in().rules, house or House(), budget or Budget())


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
