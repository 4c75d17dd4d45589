"""Finds the tables of weapons in a grid."""

import re
from collections.abc import Iterator

from bot.importing.characters import styles
from bot.importing.characters.blocks.block import LabelledLine
from bot.importing.characters.blocks.grids import grid_weapon_words, grid_words
from bot.importing.characters.blocks.grids.grid_view import NO_CELL, Cell, GridView, Passage, aside
from bot.importing.characters.blocks.grids.grid_weapon_words import (
    DICE,
    is_damage,
    is_figure,
    names_weapons,
)
from bot.importing.characters.blocks.grids.grid_words import LABELS, Kind

# A heading such as `Weapon (A: 3)`, which has more in it than the word.
_STARTS_WITH_WEAPON = re.compile(r"(?i)weapons?\b(?! skill| training| proficiency)")
# A name, and perhaps an unknown heading or two, stand before the first figure.
_LEADING_HEADINGS = 4
_DAMAGE_BONUS = "Damage bonus"
_NO_NAME = "Weapon"

Figures = list[tuple[str, Cell]]


def is_name_heading(cell: Cell) -> bool:
    return cell.kind is Kind.NAME or names_weapons(cell.text) or cell.label.lower() == "item"


def title_over(view: GridView, cell: Cell) -> Cell:
    """Return a title such as `Melee weapons` from over a table or a card, or an empty cell."""
    title = view.above(cell, gap=1)
    is_title = names_weapons(title.text) and not view.after(title, gap=0).text
    return title if is_title else NO_CELL


def headerless(view: GridView) -> Iterator[Passage]:
    """Read a grid that is all weapons, in the columns that some game prints them in."""
    headers = (style.weapon_columns for style in styles.every())
    header = next((header for header in headers if 0 < len(header) <= view.width), ())
    rows = [row for row in range(view.height) if view.cell(row, 0).text]
    first_half = rows[: len(rows) // 2 + 1]
    if not header or not all(DICE.match(view.cell(row, 1).text) for row in first_half):
        return
    for row in rows:
        name, *cells = (view.cell(row, column) for column in range(view.width))
        figures = list(zip(header[1:], cells, strict=False))
        view.take([name, *cells])
        lines = grid_weapon_words.lines_for("", name, figures)
        yield view.passage(name, lines + aside("further columns", cells[len(figures) :]))


def tables(view: GridView) -> Iterator[Passage]:
    """Read each table whose headings run along a row of this view."""
    seen: set[Cell] = set()
    for start in view.find(is_figure):
        if start in seen:
            continue
        header = _header_around(view, start)
        seen.update(header)
        if lines := _WeaponTable(view, header).read():
            yield view.passage(header[0], lines)


def _header_around(view: GridView, start: Cell) -> list[Cell]:
    """Return the headings on both sides of one, from the weapon's name to the last figure."""
    header = [start]
    earlier = view.before(start)
    while earlier.text and earlier.kind is not Kind.VALUE and len(header) < _LEADING_HEADINGS:
        is_apart = earlier.column < header[0].column - 1
        if is_apart and not is_name_heading(earlier):
            break
        header.insert(0, earlier)
        if is_name_heading(earlier):
            break
        earlier = view.before(earlier)
    written = {start.text}
    for cell in view.onward(start):
        is_apart = cell.column > header[-1].column + 1
        is_other_label = cell.kind in (*LABELS, Kind.VALUE) or names_weapons(cell.text)
        belongs = is_figure(cell.text) or _is_late_name(view, header, cell)
        if cell.text in written or (not belongs and (is_apart or is_other_label)):
            break
        written.add(cell.text)
        header.append(cell)
    return header


def _name_position(header: list[Cell]) -> int | None:
    """Return which heading stands over the weapons' names, if any does."""
    first = header[0]
    if not is_figure(first.text):
        return 0
    for position, cell in enumerate(header):
        if is_name_heading(cell) and not is_figure(cell.text):
            return position
    return 0 if first.label.lower() == "attack" else None


def _is_late_name(view: GridView, header: list[Cell], cell: Cell) -> bool:
    """Say whether a heading such as Weapon is over the names that the figures before it lack."""
    if view.is_turned or not is_name_heading(cell) or cell.column > header[-1].column + 1:
        return False
    has_names_in_front = bool(view.before(view.under(header[0]), gap=0).text)
    has_name_heading = not is_figure(header[_name_position(header) or 0].text)
    return not (has_name_heading or has_names_in_front)


class _WeaponTable:
    def __init__(self, view: GridView, header: list[Cell]) -> None:
        self._view = view
        self._header = header
        position = _name_position(header)
        self._has_names = position is not None
        # That of the names' column, or of the first if the names have none.
        self._lead = position or 0
        self._title = title_over(view, header[0])

    def _is_header(self) -> bool:
        first = self._header[self._lead]
        figures = [cell for cell in self._header if is_figure(cell.text)]
        has_damage = any(is_damage(cell.text) for cell in figures)
        if not grid_words.has_digit(first.text) and all(
            cell.text[-1].isdigit() for cell in figures
        ):
            return False  # `DR 4` and `CR 3` are figures with their labels.
        if has_damage and DICE.match(self._view.after(self._header[-1], gap=0).text):
            return False  # These are the labels of a card, with its values beside them.
        is_titled = bool(self._title.text or _STARTS_WITH_WEAPON.match(first.text))
        if names_weapons(first.text) or is_titled:
            # In a form, Weapons may be only the next label down from Traits or Class.
            has_dice = any(DICE.match(self._view.under(cell).text) for cell in self._header[1:])
            return has_damage or len(figures) > 1 or (has_dice and not self._view.is_turned)
        if is_name_heading(first):
            return has_damage
        return has_damage and len(figures) > 2

    def _cells(self, row: int) -> list[Cell]:
        return [self._view.cell(row, cell.column) for cell in self._header]

    def _figures(self, row: int) -> Figures:
        """Return a row's cells with their headings. A merged heading may have several under it."""
        figures = []
        ends = [cell.column for cell in self._header[1:]] + [self._header[-1].column + 1]
        for heading, end in zip(self._header, ends, strict=True):
            first = self._view.cell(row, heading.column)
            further = self._view.filled(row, range(heading.column + 1, end))
            if is_damage(heading.text):
                figures += [(heading.label, first), *((_DAMAGE_BONUS, cell) for cell in further)]
            elif further and is_figure(heading.text):
                self._view.take(further)
                text = "/".join(cell.text or "-" for cell in (first, *further))
                figures.append((heading.label, first._replace(text=text, number=further[0].number)))
            else:
                figures.append((heading.label, first))
        return figures

    def _rows(self) -> list[int]:
        rows: list[int] = []
        previous = self._header[0].row
        for row in range(previous + 1, self._view.height):
            cells = self._cells(row)
            has_dice = any(DICE.match(cell.text) for cell in cells)
            follows_gap = row > previous + 1
            if not any(cell.text for cell in cells):
                if follows_gap:
                    break
            elif not rows and self._is_second_header(cells):
                previous = row
            elif self._ends_table(cells) or (rows and follows_gap and not has_dice):
                break
            else:
                rows.append(row)
                previous = row
        return rows

    def _is_second_header(self, cells: list[Cell]) -> bool:
        """Say whether a row only divides the headings, as `Dice` and `Bonus` do under Damage."""
        has_digits = any(grid_words.has_digit(cell.text) for cell in cells)
        return self._has_names and not cells[self._lead].text and not has_digits

    def _ends_table(self, cells: list[Cell]) -> bool:
        first = cells[self._lead]
        headings = sum(is_figure(cell.text) and len(cell.text) > 1 for cell in cells)
        has_values = any(cell.kind is Kind.VALUE for cell in cells)
        if (headings > 1 and not has_values) or first.kind is Kind.ROLE:
            return True
        return self._has_names and (first.kind in LABELS or is_name_heading(first))

    def read(self) -> list[LabelledLine]:
        """Take the table's cells and return its lines, or none if this is no table of weapons."""
        rows = self._rows() if self._is_header() else []
        cells = [cell for row in rows for cell in self._cells(row)]
        has_figures = any(grid_words.has_digit(cell.text) for cell in cells)
        lead = self._header[self._lead].text
        is_plainly_weapons = names_weapons(lead) and not self._view.is_turned
        if not rows or not (has_figures or is_plainly_weapons):
            return []
        if self._view.is_turned and len(rows) == 1:
            return []  # One weapon with its labels down the side is read as a card.
        heading = self._title.text or lead
        lines = []
        for name, figures in self._weapons(rows):
            self._view.take([name, *(cell for _, cell in figures)])
            lines += grid_weapon_words.lines_for(heading, name, figures)
        self._view.take([self._title, *self._header])
        return lines + aside("headings", [self._title, *self._header])

    def _weapons(self, rows: list[int]) -> list[tuple[Cell, Figures]]:
        weapons: list[tuple[Cell, Figures]] = []
        for row in rows:
            figures = self._figures(row)
            if self._has_names:
                name = self._view.cell(row, self._header[self._lead].column)
                figures = [(label, cell) for label, cell in figures if cell != name]
            else:
                name = self._name_outside(row)
            has_dice = any(DICE.match(cell.text) for _, cell in figures)
            if name.text:
                weapons.append((name, figures))
            elif has_dice:
                weapons.append((name._replace(text=_NO_NAME, number=figures[0][1].number), figures))
            elif weapons and any(cell.kind is Kind.TEXT for _, cell in figures):
                weapons[-1][1].extend(figures)
        if len(weapons) == 1 and not self._view.is_turned:
            weapons[0][1].extend(self._lower_tiers(rows[-1] + 1))
        return weapons

    def _name_outside(self, row: int) -> Cell:
        """Return a name that has no heading: in front of its row, or over the whole table."""
        first = self._header[0]
        name = self._view.before(self._view.cell(row, first.column), gap=0)
        if name.kind is Kind.TEXT:
            return name
        name = self._view.above(first)
        if is_name_heading(name):
            self._view.take([name])
            return self._view.after(name)
        return name

    def _lower_tiers(self, row: int) -> Figures:
        """Return the figures of a card that goes on under its first row, with more headings."""
        figures: Figures = []
        columns = range(self._header[0].column, self._header[-1].column + 2)
        while headings := self._view.filled(row, columns):
            if not is_figure(headings[0].text) or any(is_damage(cell.text) for cell in headings):
                break
            if all(is_figure(cell.text) for cell in headings):
                figures += [(cell.label, self._view.under(cell)) for cell in headings]
                row += 2
            else:
                headings = headings[:1]
                figures.append((headings[0].label, self._view.after(headings[0])))
                row += 1
            self._view.take(headings)
        return figures
