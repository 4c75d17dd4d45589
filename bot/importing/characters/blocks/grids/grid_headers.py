"""Finds the runs of scores' names in a grid, which may be the headers of tables."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

from bot.common import limits
from bot.importing.characters.blocks import score_names
from bot.importing.characters.blocks.grids import grid_words
from bot.importing.characters.blocks.grids.grid_records import Column
from bot.importing.characters.blocks.grids.grid_view import NO_CELL, WIDEST_GAP, Cell, GridView
from bot.importing.characters.blocks.grids.grid_weapon_words import is_figure, names_weapons
from bot.importing.characters.blocks.grids.grid_words import NUMBER_LABELS, Kind

LEAST_SCORES = 3
# So many names that no game has may stand together in a run.
_MOST_UNKNOWN = 2
_ROWS_COMPARED = 4


@dataclass
class Header:
    # The cell at the head of each column.
    cells: list[Cell]
    columns: list[Column]
    first_row: int
    last_row: int
    # The columns that show whether a row is one of figures.
    key_columns: list[int]
    # How many core scores it names.
    scores: int
    # The cells of its other rows, if it has several.
    further_cells: list[Cell] = field(default_factory=list)


def holds_several_scores(text: str) -> bool:
    """Say whether a cell holds names that should be apart, as `BS S T A` does."""
    if len(text) > grid_words.LONGEST_LABEL or grid_words.kind_of(text) is not Kind.TEXT:
        return False
    return score_names.is_run(text)


def _starts_a_run(text: str) -> bool:
    return grid_words.kind_of(text) in NUMBER_LABELS or holds_several_scores(text)


def headers(view: GridView) -> Iterator[Header]:
    """Yield each run of names along a row, leaving out any whose start is taken meanwhile."""
    seen: set[Cell] = set()
    for start in view.find(_starts_a_run):
        if start in seen:
            continue
        run = _run_from(view, start)
        seen.update(run)
        if _may_have_figures(view, run) and not _is_about_weapons(view, run):
            yield _header(view, run)


def _may_have_figures(view: GridView, run: list[Cell]) -> bool:
    """Say whether a run is worth a closer look. One name alone needs a role, such as Total."""
    if len(run) > 1 or holds_several_scores(run[0].text):
        return True
    first = view.under(run[0], gap=WIDEST_GAP)
    return bool(first.text) and grid_words.role_of(view.before(first).text) is not None


def _label(view: GridView, cell: Cell) -> str:
    """Return a column's label, joining one that is written over two rows, as `Weapon Skill` is."""
    if cell.kind is not Kind.SCORE and (above := view.above(cell).text):
        joined = f"{above} {cell.text}"
        if grid_words.score_of(joined):
            return joined
    return cell.label


def _run_from(view: GridView, start: Cell) -> list[Cell]:
    """Return the names from one on, with any unknown names that stand among them."""
    run = [start]
    earlier = view.before(start, gap=0)
    while earlier.text and _label(view, earlier) != earlier.label:
        run.insert(0, earlier)
        earlier = view.before(earlier, gap=0)
    names = {grid_words.score_of(start.text) or start.text}
    unknown: list[Cell] = []
    for previous, cell in pairwise(chain([start], view.onward(start))):
        name = grid_words.score_of(cell.text) or cell.text
        if name in names or len(run) > limits.COLUMNS or not _goes_on(view, start, previous, cell):
            break
        if names_weapons(cell.text) and is_figure(view.under(cell).text):
            break  # This `Attacks` heads a table of weapons.
        if _starts_a_run(cell.text) or _label(view, cell) != cell.label:
            run += [*unknown, cell]
            names.add(name)
            unknown = []
        elif cell.kind is Kind.VALUE or len(unknown) == _MOST_UNKNOWN:
            break
        elif cell.kind in (Kind.TEXT, Kind.DETAIL) and view.under(cell).kind is Kind.VALUE:
            unknown.append(cell)
        else:
            break
    return run


def _goes_on(view: GridView, start: Cell, previous: Cell, cell: Cell) -> bool:
    """Say whether a name is in the same table as the first, to judge by what is under each."""
    under = view.under(cell)
    if view.under(start).kind is Kind.ROLE:
        return under.kind not in (Kind.TEXT, Kind.VALUE)
    if holds_several_scores(previous.text):
        return True
    between = view.filled(start.row + 1, range(previous.column + 1, cell.column + 1))
    if any(other.kind is Kind.ROLE for other in between):
        return False
    if cell.column > previous.column + 1:
        has_figures = Kind.VALUE in (under.kind, view.under(under).kind)
        if not (_is_characteristic(cell) and has_figures):
            return False
    rows = range(start.row + 1, start.row + 1 + _ROWS_COMPARED)
    return not any(
        view.cell(row, start.column).kind is Kind.VALUE
        and view.cell(row, cell.column).kind in NUMBER_LABELS
        for row in rows
    )


def _is_about_weapons(view: GridView, run: list[Cell]) -> bool:
    """Say whether a few scores' names head a table of weapons, as in `Weapon, I, WS, S`."""
    scores = sum(cell.kind is Kind.SCORE for cell in run)
    corner = view.before(run[0])
    is_weapons = "weapon" in corner.text.lower() and corner.kind is not Kind.SCORE
    return is_weapons and scores <= LEAST_SCORES


def _header(view: GridView, run: list[Cell]) -> Header:
    row = run[0].row
    header = Header(
        cells=run,
        columns=[Column(_label(view, cell)) for cell in run],
        first_row=row,
        last_row=row,
        key_columns=[],
        scores=0,
    )
    header.further_cells = [view.above(cell) for cell in run if _label(view, cell) != cell.label]
    _add_second_row(view, header)
    scored = [
        cell.column
        for cell, column in zip(header.cells, header.columns, strict=True)
        if column.is_score or holds_several_scores(cell.text)
    ]
    header.scores = len(scored)
    header.key_columns = scored if len(scored) > 1 else [cell.column for cell in header.cells]
    return header


def _add_second_row(view: GridView, header: Header) -> None:
    """Take in a row under the names that gives their short forms, or splits each into roles."""
    under = [view.under(cell) for cell in header.cells]
    repeats = [
        cell
        for cell, column in zip(under, header.columns, strict=True)
        if column.is_score
        and grid_words.score_of(cell.text.strip("()")) == grid_words.score_of(column.label)
    ]
    if len(repeats) > len(under) / 2:
        header.further_cells += repeats
        header.last_row += 1
    elif all(cell.kind is Kind.ROLE for cell in under[:2]) and len(under) >= LEAST_SCORES:
        _split_into_roles(view, header)


def _split_into_roles(view: GridView, header: Header) -> None:
    names = header.cells
    header.further_cells += names
    header.last_row += 1
    header.cells = []
    header.columns = []
    for name in names:
        first = view.under(name)
        if first.kind is not Kind.ROLE:
            header.cells.append(name)
            header.columns.append(Column(name.label))
            continue
        for cell in (first, *view.onward(first, gap=0)):
            if cell.kind is not Kind.ROLE or (cell != first and view.above(cell).text):
                break
            header.cells.append(cell)
            header.columns.append(Column(name.label, grid_words.role_of(cell.text)))


def name_label(view: GridView, header: Header) -> Cell:
    """Return the label, in the header's own row, that stands over the characters' names."""
    label = _name_label_before(view, header)
    if not view.is_turned:
        headings = (label, *view.onward(header.cells[-1], gap=0))
        return next((cell for cell in headings if cell.kind is Kind.NAME), label)
    # A form has one name beside its label, and then perhaps another label.
    first = view.under(label, gap=WIDEST_GAP)
    second = view.under(first, gap=WIDEST_GAP)
    is_over_scores = view.cell(second.row, header.cells[0].column).kind is Kind.VALUE
    is_name = second.kind in (Kind.TEXT, *NUMBER_LABELS) and not second.text.endswith(":")
    return label if label.text and is_name and is_over_scores else NO_CELL


def _name_label_before(view: GridView, header: Header) -> Cell:
    """Return a Name heading before the scores, or else the first of several columns of text."""
    gap = WIDEST_GAP if view.is_turned else 0
    over_text = []
    cell = view.before(view.cell(header.first_row, header.cells[0].column))
    for _ in range(limits.COLUMNS):
        if cell.kind is Kind.NAME:
            return cell
        if not cell.text or _is_characteristic(cell):
            break
        if cell.kind in (Kind.TEXT, Kind.DETAIL) and view.under(cell).kind is Kind.TEXT:
            over_text.append(cell)
        cell = view.before(cell, gap)
    is_roster = len(over_text) > 1 and over_text[-1].kind is Kind.TEXT and not view.is_turned
    return over_text[-1] if is_roster else NO_CELL


def _is_characteristic(cell: Cell) -> bool:
    return cell.kind is Kind.SCORE and not grid_words.is_pool(cell.text)


def widened(view: GridView, header: Header, name: Cell) -> Header:
    """Return the header with all the other headings of a table that has a character to a row."""
    wider = replace(header, cells=[*header.cells], columns=[*header.columns])
    for cell in (*_headings_before(view, header, name), *_headings_after(view, header, name)):
        column, owner = _column(view, cell)
        wider.cells.append(cell)
        wider.columns.append(column)
        wider.further_cells.append(owner)
    return wider


def _headings_before(view: GridView, header: Header, name: Cell) -> list[Cell]:
    if not name.text:
        return []
    first = header.cells[0]
    start = min(name.column, first.column)
    while not view.is_turned and view.cell(first.row, start - 1).text:
        start -= 1
    headings = view.filled(first.row, range(start, first.column))
    # A column of roles holds the rows' captions.
    return [cell for cell in headings if cell != name and view.under(cell).kind is not Kind.ROLE]


def _headings_after(view: GridView, header: Header, name: Cell) -> Iterator[Cell]:
    """Yield the headings after the scores, as far as the start of another table."""
    scores = {grid_words.score_of(column.label) for column in header.columns} - {None}
    for cell in view.onward(header.cells[-1], gap=WIDEST_GAP if view.is_turned else 0):
        if cell == name:
            continue
        is_repeat = view.is_turned and grid_words.score_of(cell.text) in scores
        if cell.kind is Kind.NAME or is_repeat:
            return
        yield cell


def _column(view: GridView, cell: Cell) -> tuple[Column, Cell]:
    """Return a heading's column, and any cell over it that says what its role belongs to."""
    if cell.kind is Kind.ROLE:
        owner = view.above(cell)
        if not owner.text:
            owner = view.before(owner)  # It is merged over several roles.
        if owner.kind in NUMBER_LABELS:
            return Column(owner.label, grid_words.role_of(cell.text)), owner
    return Column(cell.label), NO_CELL
