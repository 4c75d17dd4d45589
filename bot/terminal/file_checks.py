"""`fumbler tables` and `fumbler sheets`, which show how files are read, and save nothing."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bot.common import limits
from bot.common.errors import Refusal
from bot.common.text import find, printable
from bot.engine.resolving.wording import Words
from bot.engine.sheets.scope import Scope
from bot.engine.tables.documents import Document, Row, Rules, Table
from bot.games import built_in
from bot.games.registry import GAMES
from bot.importing.characters import reader as character_reader
from bot.importing.tables import in_play
from bot.importing.tables import reader as table_reader
from bot.ui import previews

# A row's steps are listed under its text.
_STEP_INDENT = " " * 11


def check_tables(arguments: argparse.Namespace) -> int:
    """Print the tables in the files, or the built-in ones, and return the exit status."""
    if arguments.files:
        return _check_each_file(arguments, _check_table_file)
    for table in built_in.catalogue().tables.values():
        _print_document(table, as_json=arguments.json)
    return 0


def check_sheets(arguments: argparse.Namespace) -> int:
    """Print the characters in the files, and return the exit status."""
    return _check_each_file(arguments, _check_character_file)


def print_schema() -> None:
    print(json.dumps(built_in.schema(), indent=1))


def _check_each_file(
    arguments: argparse.Namespace, check: Callable[[Path, argparse.Namespace], None]
) -> int:
    """Check every file, even after one has a fault. Return 1 if any had, and else 0."""
    status = 0
    for path in arguments.files:
        try:
            check(path, arguments)
        except Refusal as fault:
            status = 1
            message = f"{path}: {fault}"
            if arguments.json:
                print(json.dumps({"ok": False, "text": message}))
            print(printable(message), file=sys.stderr)
    return status


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # One byte over the limit is enough for the reader to refuse the file.
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"It cannot be read: {error.strerror}.") from None


def _check_character_file(path: Path, arguments: argparse.Namespace) -> None:
    system = arguments.system
    if system:
        system = find(system, GAMES, "system", "").system
    imported = character_reader.read(built_in.catalogue(), _read_bytes(path), system)
    if arguments.json:
        print(json.dumps(previews.as_json(imported, built_in.catalogue())))
    else:
        lines = previews.lines(built_in.catalogue(), imported)
        print(printable("\n".join(line.plain() for line in lines)))


def _check_table_file(path: Path, arguments: argparse.Namespace) -> None:
    options = table_reader.TableOptions(
        filename=path.name,
        system=arguments.system,
        replaces=arguments.replaces,
        die=arguments.die,
        part=arguments.part,
    )
    catalogue = built_in.catalogue()
    imported = table_reader.read(catalogue, _read_bytes(path), options)
    notes_on_play = in_play.notes_if_saved(catalogue, imported.document)
    for note in (*imported.warnings, *imported.remarks, *notes_on_play):
        print(printable(note), file=sys.stderr)
    _print_document(imported.document, as_json=arguments.json)


def _print_document(document: Document, *, as_json: bool) -> None:
    if isinstance(document, Rules):
        _print_rules(document, as_json=as_json)
    elif as_json:
        _print_table_as_json(document)
    else:
        _print_table(document)


def _print_rules(rules: Rules, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"conditions": list(rules.conditions), "figures": rules.figures}))
    else:
        print(printable(f"{rules.name}: {', '.join(rules.conditions)}"))


def _print_table(table: Table) -> None:
    words = _words_for(table)
    die = f"doubles on {table.die}" if table.doubles else table.die
    print(printable(f"{table.name} ({die})"))
    for row in table.rows:
        print(printable(f"  {table.label(row):>7}  {_row_text(row)}"))
        for step in row.steps:
            text = words.step(step).replace("\n", f"\n{_STEP_INDENT}")
            print(printable(f"{_STEP_INDENT}- {text}"))


def _print_table_as_json(table: Table) -> None:
    words = _words_for(table)
    rows = []
    for row in table.rows:
        fields: dict[str, Any] = {"low": row.low, "high": row.high, "text": _row_text(row)}
        if row.steps:
            fields["effects"] = [words.step(step) for step in row.steps]
        rows.append(fields)
    print(json.dumps({"die": table.die, "rows": rows}))


def _words_for(table: Table) -> Words:
    """Return the wording for a table's steps, as they read in an empty channel."""
    ctx = previews.empty_channel(built_in.catalogue())
    return Words(ctx, Scope(system=table.system, table=table.name))


def _row_text(row: Row) -> str:
    parts = [row.title, row.text or row.gives]
    return ": ".join(part for part in parts if part)
