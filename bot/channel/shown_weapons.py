"""Writes a weapon's line of a shown sheet as one that can be imported.

It undoes `ui/weapon_wording.py`, and also reads the list of stats that earlier releases showed.
"""

import re

from bot.engine.sheets.definition import CLIPS, COUNT, HIT, Definition
from bot.engine.sheets.profile import Stat
from bot.importing.characters import brackets
from bot.importing.characters.plain_sheet import layout
from bot.importing.characters.plain_sheet.layout import SheetRow
from bot.ui import weapon_wording

# `Mono (in its Pen)`
_INCLUDED = re.compile(r"(?P<quality>.+) \(in its (?P<figures>[^()]+)\)")
# `17 loaded`, `2 damage taken`
_STATE = re.compile(r"\d+ (?:loaded|damage taken)|no figures")
# `Gilt (no rule)`
_NOTE = re.compile(r"(?P<note>.+) \((?:no rule|has a rule now[^()]*)\)")
# `missile weapon (bow)`
_SORT = re.compile(r"(?P<class_>[a-z-]+) weapon(?: \((?P<kind>[a-z-]+)\))?")
_BETWEEN_LISTED = re.compile(", | and ")
_HANDS = {words: hand for hand, words in weapon_wording.HANDS.items()}


def rows(game: Definition, name: str, shown: str) -> list[SheetRow]:
    """Return the rows for a weapon, given its figures as a sheet shows them."""
    figures = []
    counted = []
    notes = []
    for figure in brackets.split(shown, ","):
        if note := _NOTE.fullmatch(figure):
            notes.append(SheetRow(layout.WEAPON_NOTE, layout.guarded(note["note"])))
        elif included := _INCLUDED.fullmatch(figure):
            figures.append(included["quality"])
            quality = included["quality"].rstrip("0123456789 ")
            totals = _BETWEEN_LISTED.split(included["figures"])
            counted += [f"{quality} in {total}" for total in totals]
        elif not _STATE.fullmatch(figure):
            figures += _as_typed(game, figure)

    typed = ", ".join(_left_to_the_name(game, name, figures) + figures)
    line = f"{layout.guarded(name, ',:;(')}: {typed} ({layout.AS_WRITTEN})"
    weapon_rows = [SheetRow(layout.WEAPON, line)]
    if counted:
        weapon_rows.append(SheetRow(layout.WEAPON_COUNTED, "; ".join(counted)))
    return weapon_rows + notes


def _as_typed(game: Definition, figure: str) -> list[str]:
    """Return the stats behind one phrase, as they would be typed."""
    if figure in _HANDS:
        return [f"hand {_HANDS[figure]}"]
    if sort := _SORT.fullmatch(figure):
        kinds = [f"kind {sort['kind']}"] if sort["kind"] else []
        return [f"class {sort['class_']}", *kinds]
    for stat in (*game.weapon.stats.values(), HIT, COUNT, CLIPS):
        if stat.phrase and (phrased := re.fullmatch(_pattern_of(stat), figure)):
            return [f"{stat.key} {phrased[1]}"]
    return [figure]


def _pattern_of(stat: Stat) -> str:
    """Return a pattern for a stat's phrase, whose one group is the value."""
    value = "([a-z]+)" if stat.kind == "word" else r"([+−\d]\S*)"
    return re.escape(stat.phrase).replace(r"\{\}", value).replace(r"\{s\}", "s?")


def _left_to_the_name(game: Definition, name: str, figures: list[str]) -> list[str]:
    """Return the sorting stats that the line leaves out, since its name implies them."""
    given = {figure.partition(" ")[0] for figure in figures}
    usual = weapon_wording.sort_by_name(game.system, name)
    # A weapon of another class than its name suggests takes nothing from that name.
    if "class" in given and f"class {usual.get('class')}" not in figures:
        return []
    return [layout.spelled(game.weapon, key, usual[key]) for key in usual if key not in given]
