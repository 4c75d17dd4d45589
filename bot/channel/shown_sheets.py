"""Writes the message of `/character show` as a sheet that can be imported.

It undoes `ui/sheets.py`. A message from an earlier release has all its numbers on one line, and a
weapon's figures in brackets after its state.
"""

import re

from bot.channel import shown_weapons
from bot.engine.sheets.definition import Definition
from bot.games.registry import GAMES
from bot.importing.characters import brackets, plain_sheet
from bot.importing.characters.plain_sheet import layout
from bot.importing.characters.plain_sheet.layout import SheetRow
from bot.ui import sheet_scores

_BETWEEN_SCORES = " · "
_TABLE = re.compile(r"```\n(?P<rows>[^`]+)\n```")
# `Wounds 9`, `Str +2`
_SCORE = re.compile(r"(?P<label>[^\d:•]{1,40}) (?P<value>[+−-]?\d{1,6})")
# `Wounds 4/7`, or a count such as `Insanity 4`.
_COUNT = re.compile(r"(?P<label>[^\d:•]{1,40}) (?P<left>-?\d{1,6}/)?(?P<value>\d{1,6})")
# `• Wounds 12 → 9 *(3 lost)*`
_CHANGE = re.compile(r"• (?P<label>[^\d:]{1,40}) (?P<before>[+−-]?\d{1,6}) → ")
# `• **Knife:** 1d5 Rending *(ready)*`
_WEAPON = re.compile(r"• \*\*(?P<name>.{1,200}?):\*\* (?P<text>.*?)(?: \*\((?P<detail>.*)\)\*)?")
# `2 all over`, `left arm 2`, `legs 0`
_ARMOUR = re.compile(r"(?P<all>\d+) all over|(?P<place>[a-z ]+?)s? (?P<points>\d+)")
# A backslash that keeps a mark from being Markdown.
_ESCAPED = re.compile(r"\\(\W|_)")
_LISTS = {
    sheet_scores.OTHER: layout.TALENTS,
    sheet_scores.SKILLS: layout.SKILLS,
    sheet_scores.TALENTS: layout.TALENTS,
    sheet_scores.WEARING: layout.WEARING,
    sheet_scores.ARMOUR: layout.TALENTS,
}

# Values as they are written, by their stats' labels.
Scores = dict[str, str]


def as_sheet(title: str, context: str, description: str) -> str | None:
    """Return the text of a sheet, or None if the message does not show one."""
    games = {game.title: game for game in GAMES.values()}
    game = games.get(context.removesuffix(" · NPC"))
    if game is None:
        return None
    lines = description.splitlines()
    scores = _table_in(game, description) | _counts_in(game, lines)
    is_earlier_layout = not scores
    if is_earlier_layout:
        scores = _line_of_scores_in(lines)
    if not scores:
        return None

    other_rows = []
    for line in lines:
        if weapon := _WEAPON.fullmatch(line):
            figures = _unescaped(weapon["detail" if is_earlier_layout else "text"] or "")
            other_rows += shown_weapons.rows(game, _unescaped(weapon["name"]), figures)
        else:
            other_rows += _list_rows(game, _unescaped(line.replace("**", "")), scores)
    for change in filter(None, map(_CHANGE.match, lines)):
        if change["label"] in scores:
            scores[change["label"]] = change["before"]

    name = _unescaped(title).removesuffix(": ready")
    rows = [SheetRow(layout.HEADING, game.title), SheetRow(layout.NAME, layout.guarded(name))]
    rows += [SheetRow(label, value) for label, value in scores.items()]
    return plain_sheet.as_text(rows + other_rows)


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(r"\1", text)


def _table_in(game: Definition, description: str) -> Scores:
    table = _TABLE.search(description)
    rows = [row.split() for row in table["rows"].splitlines()] if table else []
    keys = {heading: key for key, heading in sheet_scores.columns(game).items()}
    scores = {}
    for headings, figures in zip(rows[::2], rows[1::2], strict=False):
        for heading, figure in zip(headings, figures, strict=False):
            if heading in keys:
                scores[game.character.label(keys[heading])] = figure
    return scores


def _counts_in(game: Definition, lines: list[str]) -> Scores:
    """Return the full wounds and pools, from the line that says how much is left of each."""
    keys = sheet_scores.counted_keys(game)
    for line in lines:
        counts = list(filter(None, map(_COUNT.fullmatch, line.split(_BETWEEN_SCORES))))
        if any(count["left"] for count in counts):
            stats = ((game.character.called(count["label"]), count["value"]) for count in counts)
            return {stat.label: value for stat, value in stats if stat and stat.key in keys}
    return {}


def _line_of_scores_in(lines: list[str]) -> Scores:
    """Return the scores of the first line that has nothing else."""
    for line in lines:
        parts = [_SCORE.fullmatch(part) for part in line.split(_BETWEEN_SCORES)]
        if all(parts):
            return {part["label"]: part["value"] for part in parts if part}
    return {}


def _list_rows(game: Definition, line: str, scores: Scores) -> list[SheetRow]:
    """Return the row for a line that lists stats. Its plain numbers are added to `scores`."""
    heading, _, text = line.partition(": ")
    if heading.startswith("Notes"):
        return [SheetRow(layout.NOTE, layout.guarded(note)) for note in text.split("; ")]
    if heading not in _LISTS:
        return []
    numbers = {stat.label for stat in game.character.stats.values() if stat.kind == "number"}
    items = []
    for item in brackets.split(text, ",;"):
        score = _SCORE.fullmatch(item)
        if score and score["label"] in numbers:
            scores[score["label"]] = score["value"]
        elif heading == sheet_scores.ARMOUR and (armour := _ARMOUR.fullmatch(item)):
            scores |= _armour_points(armour)
        elif item != "none":
            items.append(item)
    return [SheetRow(_LISTS[heading], ", ".join(items))] if items else []


def _armour_points(armour: re.Match[str]) -> Scores:
    if armour["all"]:
        return {"armour": armour["all"]}
    return {f"{armour['place']} armour": armour["points"]} if int(armour["points"]) else {}
