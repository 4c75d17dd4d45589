"""Loads and checks the built-in tables."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from pydantic import TypeAdapter

from bot.common.errors import Refusal
from bot.engine.reading.table_checks import Checker
from bot.engine.tables import released_rules
from bot.engine.tables.budget import Budget
from bot.engine.tables.catalogue import Catalogue, merged
from bot.engine.tables.documents import Document, Rules, Table, parse_document, rules_name
from bot.engine.tables.house import House
from bot.games import checks
from bot.games.registry import FOLDERS, GAMES, report


def _files(folder: Traversable) -> Iterator[tuple[str, Traversable]]:
    """Yield each JSON file of each game, after its name as `system/file.json`."""
    homes = {home.name: home for home in folder.iterdir() if home.is_dir()}
    for system, game_folder in FOLDERS.items():
        if (game_folder / "tables").is_dir():
            homes[system] = game_folder / "tables"
    for system, home in sorted(homes.items()):
        for file in sorted(home.iterdir(), key=lambda file: file.name):
            if file.name.endswith(".json"):
                yield f"{system}/{file.name}", file


def _read_documents(folder: Traversable) -> dict[str, Document]:
    documents: dict[str, Document] = {}
    for path, file in _files(folder):
        try:
            documents[path] = parse_document(json.loads(file.read_text(encoding="utf-8")))
        except (Refusal, ValueError) as fault:
            raise Refusal(f"{path}: {fault}") from None
        if f"{documents[path].name}.json" != path:
            raise Refusal(f"{path}: name: must be the file's own path")
    return documents


def _rules_files(documents: Iterable[Document]) -> dict[str | None, list[Rules]]:
    """Return the rules files that each game has, with its `rules.json` first."""
    by_game: dict[str | None, list[Rules]] = defaultdict(list)
    for document in documents:
        if isinstance(document, Rules):
            by_game[document.system].append(document)
    for game_files in by_game.values():
        game_files.sort(key=lambda file: file.name != file.replaces)
        _refuse_repeated_entries(game_files)
    return by_game


def _refuse_repeated_entries(game_files: list[Rules]) -> None:
    """Refuse if two of a game's files have the same entry, since one would hide the other."""
    for section in Rules.SECTIONS:
        homes: dict[str, str] = {}
        for file in game_files:
            for key in getattr(file, section):
                if homes.setdefault(key, file.name) != file.name:
                    raise Refusal(f"{file.name}.json: {section}.{key} is in {homes[key]}.json too")


def _rules_in_force(documents: Iterable[Document]) -> dict[str, Rules]:
    """Return each game's rules: the common file, under its parents' files, under its own."""
    written = _rules_files(documents)
    common = written[None][0]
    rules = {rules_name(None): common}
    for system, game in GAMES.items():
        layers = [file for name in (None, *reversed(game.lineage)) for file in written[name]]
        name = rules_name(system)
        rules[name] = merged(common.but(name=name, system=system), layers)
    return rules


def _released_rules(documents: Iterable[Document]) -> dict[str, released_rules.Digests]:
    """Return the digests of what each game had built in, or had from its parents, in any release."""
    file = files("bot.tables") / "released-rules.json"
    recorded = json.loads(file.read_text(encoding="utf-8"))
    written = _rules_files(documents)
    released: dict[str, released_rules.Digests] = {}
    for system, game in GAMES.items():
        digests: dict[str, list[str]] = {}
        for layer in (None, *reversed(game.lineage)):
            if rules_name(layer) in recorded:
                for name, of_entry in recorded[rules_name(layer)].items():
                    digests[name] = digests.get(name, []) + of_entry
                continue
            # Where a variant has an entry of its own, going back to its parent's is a house rule.
            for rules in written[layer]:
                for name, _entry in released_rules.entries(rules):
                    digests.pop(name, None)
        released[rules_name(system)] = digests
    return released


def _inherited(table: Table, parent: str, system: str) -> Document:
    """Return a parent game's table under a variant's name, leading on to the variant's own tables."""

    def renamed(fields: dict[str, Any]) -> dict[str, Any]:
        for key in ("name", "table"):
            if isinstance(name := fields.get(key), str) and name.startswith(f"{parent}/"):
                fields[key] = system + name.removeprefix(parent)
        return fields

    return parse_document(json.loads(table.but(system=system).stored(), object_hook=renamed))


def _add_inherited_tables(documents: dict[str, Document]) -> None:
    for system, game in GAMES.items():
        for parent in game.lineage[1:]:
            for table in list(documents.values()):
                if isinstance(table, Table) and table.system == parent:
                    copy = _inherited(table, parent, system)
                    documents.setdefault(f"{copy.name}.json", copy)


def load(folder: Traversable) -> Catalogue:
    """Read a folder of tables, and refuse it if any file, or any game, names what is not there."""
    documents = _read_documents(folder)
    rules = _rules_in_force(documents.values())
    _add_inherited_tables(documents)
    tables = {table.name: table for table in documents.values() if isinstance(table, Table)}
    catalogue = Catalogue(tables, rules, released=_released_rules(documents.values()))
    for path, document in documents.items():
        for fault in Checker(catalogue, GAMES, document).faults():
            raise Refusal(f"{path}: {fault}")
    for system, game in GAMES.items():
        # A game that lacks a member has been warned of that, and its names cannot be read.
        if not any(checks.missing_members(game)):
            report(system, checks.misspelt_names(game, catalogue, FOLDERS[system], foes(system)))
    return catalogue


@cache
def _built_in() -> Catalogue:
    return load(files("bot.tables"))


def catalogue(house: House | None = None, budget: Budget | None = None) -> Catalogue:
    loaded = _built_in()
    return Catalogue(
        loaded.tables, loaded.rules, house or House(), budget or Budget(), loaded.released
    )


@cache
def foes(system: str) -> str:
    """Return a game's ordinary foes, as stat blocks in text. A variant has its parent's."""
    for name in GAMES[system].lineage:
        if text := _text_of(name, "foes.txt"):
            return text
    return ""


def demo(system: str) -> str:
    """Return the TOML that sets the scene of a game's own demo, if it has any."""
    return _text_of(system, "demo.toml")


def _text_of(system: str, file_name: str) -> str:
    for home in (FOLDERS[system] / "tables", files("bot.tables") / system):
        if (file := home / file_name).is_file():
            return file.read_text(encoding="utf-8")
    return ""


def schema() -> dict[str, Any]:
    """Return the JSON Schema that is kept in `tables/schema.json`."""
    generated = TypeAdapter(Document).json_schema()
    for kind in ("Table", "Rules"):
        generated["$defs"][kind]["properties"]["$schema"] = {"type": "string"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Fumbler table",
        **generated,
    }
