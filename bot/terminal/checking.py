"""`fumbler tables`: reading table files without saving them."""

import argparse
import json
import sys
from pathlib import Path

from bot import library, limits
from bot.dice.source import Dice, lowest
from bot.engine.resolving.context import Context
from bot.engine.resolving.wording import Words
from bot.engine.sheets.questions import Caller
from bot.engine.sheets.scene import Scene
from bot.engine.sheets.scope import Scope
from bot.engine.tables.documents import Row, Table
from bot.errors import Refusal
from bot.house import reader
from bot.registry import GAMES
from bot.text import printable


def _read(path: Path, arguments: argparse.Namespace) -> reader.Imported:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"It cannot be read: {error.strerror}.") from None
    wishes = reader.Wishes(
        path.name, None, arguments.system, arguments.replaces, arguments.die, arguments.part
    )
    return reader.read(library.catalogue(), data, wishes)


def _print(imported: reader.Imported, *, as_json: bool) -> None:
    table = imported.document
    for remark in imported.remarks:
        print(printable(remark), file=sys.stderr)
    if not isinstance(table, Table):
        names = {"conditions": list(table.conditions), "figures": table.figures}
        print(
            json.dumps(names)
            if as_json
            else printable(f"{table.name}: {', '.join(table.conditions)}")
        )
        return
    ctx = Context(Scene(), library.catalogue(), GAMES, Dice(lowest), Caller(user=""))
    words = Words(ctx, Scope(system=table.system, table=table.name))

    def text(row: Row) -> str:
        return ": ".join(filter(None, [row.title, row.text or row.gives]))

    if as_json:
        rows = [
            {"low": row.low, "high": row.high, "text": text(row)}
            | ({"effects": [words.step(step) for step in row.steps]} if row.steps else {})
            for row in table.rows
        ]
        print(json.dumps({"die": table.die, "rows": rows}))
        return
    print(printable(f"{table.name} ({'doubles on ' * table.doubles}{table.die})"))
    for row in table.rows:
        print(printable(f"  {table.label(row):>7}  {text(row)}"))
        for step in row.steps:
            print(printable(f"{'':11}- {words.step(step)}"))


def check(arguments: argparse.Namespace) -> int:
    faults = 0
    for table in () if arguments.files else library.catalogue().tables.values():
        _print(reader.Imported(table, []), as_json=arguments.json)
    for path in arguments.files:
        try:
            _print(_read(path, arguments), as_json=arguments.json)
        except Refusal as fault:
            faults += 1
            if arguments.json:
                print(json.dumps({"ok": False, "text": f"{path}: {fault}"}))
            print(printable(f"{path}: {fault}"), file=sys.stderr)
    return int(faults > 0)


def schema() -> int:
    print(json.dumps(library.schema(), indent=1))
    return 0
