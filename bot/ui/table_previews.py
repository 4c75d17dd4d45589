"""The rows of a house table and the weapons of a list, as they will be once they are saved."""

from collections.abc import Iterable

from bot.common.text import capital, counted, listed, shorten
from bot.engine.reading.typed_gear import Outfitter
from bot.engine.resolving.context import Context
from bot.engine.resolving.wording import Words
from bot.engine.sheets.profile import squeezed
from bot.engine.sheets.scope import Scope
from bot.engine.tables import released_rules
from bot.engine.tables.catalogue import Catalogue
from bot.engine.tables.documents import Document, Rules, Table
from bot.engine.tables.features import Gear
from bot.engine.tables.model import Value
from bot.importing.tables import in_play
from bot.ui import tables, weapon_wording
from bot.ui.reply import Line

# Lines that belong on one page, such as a row and its effects.
Entry = list[Line]

# Discord shows 4,000 characters, and formatting adds some to each line.
_ROOM_ON_A_PAGE = 3_200
_LINE_OVERHEAD = 12
_LONGEST_GEAR_LIST = 500


def paged(entries: Iterable[Entry]) -> list[list[Line]]:
    """Share entries out over as few pages as will show them whole."""
    pages: list[list[Line]] = [[]]
    room = _ROOM_ON_A_PAGE
    for entry in entries:
        size = sum(len(line.plain()) + _LINE_OVERHEAD for line in entry)
        if size > room and pages[-1]:
            pages.append([])
            room = _ROOM_ON_A_PAGE
        pages[-1] += entry
        room -= size
    return pages


def title(document: Document) -> str:
    """Return a preview's title. A replacement's die takes a sentence to tell, so it is left out."""
    if isinstance(document, Rules):
        return document.name
    if document.replaces:
        return document.heading
    if document.doubles:
        return f"{document.heading} (doubles on {document.die})"
    return f"{document.heading} ({document.rolls or document.die})"


def summary(before: Catalogue, after: Catalogue, document: Document) -> list[str]:
    """Say what a document holds and how it will be used, given the catalogue without and with it."""
    if isinstance(document, Rules):
        return [_summary_of_rules(before, document)]
    return [_summary_of_rows(document), *in_play.notes(after, document)]


def _summary_of_rows(table: Table) -> str:
    tracked = [row for row in table.rows if row.steps]
    counts = f"{counted(len(table.rows), 'row')}, {len(tracked)} with tracked effects"
    if not tracked:
        return f"{counts}: all are only text, and change no sheet."
    if len(tracked) == len(table.rows):
        return f"{counts}, which the bot applies."
    untracked = [row for row in table.rows if not row.steps]
    return (
        f"{counts}, which the bot applies: {in_play.rows_named(table, tracked)}. "
        f"Only text: {in_play.rows_named(table, untracked)}."
    )


def _summary_of_rules(catalogue: Catalogue, rules: Rules) -> str:
    changes = catalogue.real_changes(rules)
    sizes = {section: len(getattr(changes, section)) for section in Rules.SECTIONS}
    sections = [f"{section} ({size})" for section, size in sizes.items() if size]
    sentence = f"It adds to {rules.replaces}, or changes: {listed(sections) or 'nothing'}."
    in_file = len(list(released_rules.entries(rules)))
    if copies := in_file - sum(sizes.values()):
        sentence += (
            " The rest is as this release or an earlier one had it built in, "
            f"so today's rule is used for that: {copies} of {in_file}."
        )
    return sentence


def row_entries(saved: Context, table: Table) -> list[Entry]:
    """Return every row with its effects. `saved` is a context whose catalogue holds the table."""
    words = Words(saved, Scope(system=table.system, table=table.name))
    entries = []
    for row in table.rows:
        entry = [Line(tables.row_text(row), "plain", table.label(row))]
        entry += [Line(capital(words.step(step))) for step in row.steps]
        entries.append(entry)
    return entries


def rule_entries(now: Context, saved: Context, rules: Rules) -> list[Entry]:
    """Return what a rules file really changes, with each weapon as `/weapon add` will make it."""
    changes = now.catalogue.real_changes(rules)
    entries = [[line] for line in tables.rule_lines(saved, changes)]
    if rules.system and changes.weapons:
        game = now.games[rules.system]
        old_armoury = Outfitter(game, now.catalogue)
        new_armoury = Outfitter(game, saved.catalogue)
        for gear in changes.weapons.values():
            entries.append(_weapon_entry(old_armoury, new_armoury, gear))
    entries += [[Line(gear.stats, "plain", gear.title)] for gear in changes.armour.values()]
    return entries


def _weapon_entry(old_armoury: Outfitter, new_armoury: Outfitter, gear: Gear) -> Entry:
    profile = new_armoury.words.weapon
    weapon = new_armoury.weapon(gear.title, "")
    stats = weapon.stats
    figures = weapon_wording.in_words(new_armoury.game.system, profile, weapon)
    entry = [Line(figures, "plain", gear.title)]

    if new_armoury.game.damage_stat not in stats:
        entry.append(Line(f"It has no {profile.label(new_armoury.game.damage_stat)} of its own"))
    old_gear = old_armoury.listed(gear.title)
    # A Heavy axe is made from the Axe until it has an entry, but it does not replace the Axe.
    if old_gear and _names_of(old_gear) & _names_of(gear):
        old_stats = old_armoury.weapon(gear.title, "").stats
        entry += _changed_figures(new_armoury, old_stats, stats)
    return entry


def _changed_figures(
    armoury: Outfitter, old_stats: dict[str, Value], new_stats: dict[str, Value]
) -> list[Line]:
    profile = armoury.words.weapon
    changed = []
    lost = []
    for key, old_value in old_stats.items():
        old = profile.spelled(key, old_value)
        if key not in new_stats:
            lost.append(old)
        elif new_stats[key] != old_value:
            changed.append(f"{old} becomes {profile.spelled(key, new_stats[key])}")
    gained = [profile.spelled(key, new_stats[key]) for key in new_stats if key not in old_stats]

    groups = {"Changes": changed, "Gains": gained, "Loses": lost}
    lines = [Line(", ".join(figures), lead=verb) for verb, figures in groups.items() if figures]
    return lines or [Line("No change")]


def gear_notes(before: Catalogue, rules: Rules, older: Document | None) -> list[str]:
    """Name the gear in use whose figures a file replaces, and any that goes with its older version."""
    notes = []
    if replaced := _replaced_gear(before, rules):
        notes.append(
            f"Its figures take the place of those in use for {_gear_list(replaced)}. Weapons that "
            "are on sheets already keep theirs. /table remove takes the new figures away again."
        )
    if isinstance(older, Rules):
        kept = {gear.title for gear in _gear_of(rules)}
        if dropped := [gear for gear in _gear_of(older) if gear.title not in kept]:
            notes.append(
                f"These go with the old version: {_gear_list(dropped)}. "
                "To keep them, give this one another name."
            )
    return notes


def _gear_of(rules: Rules) -> list[Gear]:
    return [*rules.weapons.values(), *rules.armour.values()]


def _gear_list(gear: list[Gear]) -> str:
    return shorten(listed(piece.title for piece in gear), _LONGEST_GEAR_LIST)


def _replaced_gear(catalogue: Catalogue, rules: Rules) -> list[Gear]:
    in_use = _gear_of(catalogue.rules_of(rules.system))
    names_in_use = {name for gear in in_use for name in _names_of(gear)}
    new_gear = _gear_of(catalogue.real_changes(rules))
    return [gear for gear in new_gear if names_in_use & _names_of(gear)]


def _names_of(gear: Gear) -> set[str]:
    return {squeezed(name) for name in gear.names}
