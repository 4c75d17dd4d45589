"""Stat blocks that are on no sheet: an import before it is saved, or a foe in the bestiary."""

from collections.abc import Sequence
from typing import Any

from bot.common.text import capital, listed, quoted, shorten
from bot.dice.source import Dice, lowest
from bot.engine.resolving.context import Context
from bot.engine.sheets.questions import Caller
from bot.engine.sheets.scene import Scene
from bot.engine.sheets.sheet import StatBlock, Weapon
from bot.engine.sheets.vocabulary import vocabulary
from bot.engine.tables.catalogue import Catalogue
from bot.games.registry import GAMES
from bot.importing.characters.result import Doubt, ImportedCharacters, ReadCharacter
from bot.ui import in_play, weapon_wording
from bot.ui.reply import Line, question_line

_NOT_UNDERSTOOD = "⚠ Not understood, so not used"
# Trying a character's attacks takes as long as reading it, so a long file has only these tried.
_MOST_TRIED = 50
_NOT_TRIED = f"Attacks are worked out for the first {_MOST_TRIED} characters only."
_MOST_REMARKS = 20
_MOST_IMPORTANT = 8
_LONGEST_REMARK = 200
_LONGEST_NOTES = 600
_LONGEST_BRIEF_NOTES = 300


def empty_channel(catalogue: Catalogue) -> Context:
    """Return a context with no characters and the usual settings."""
    return Context(Scene(), catalogue, GAMES, Dice(lowest), caller=Caller(user=""))


def lines(catalogue: Catalogue, imported: ImportedCharacters) -> list[Line]:
    """Return the preview of all that an import read."""
    ctx = empty_channel(catalogue)
    preview = []
    for character in imported.characters[:_MOST_TRIED]:
        preview += character_lines(ctx, character)
    if untried := imported.characters[_MOST_TRIED:]:
        preview.append(Line(f"{_NOT_TRIED} The rest are shown as they were read.", "head"))
    for character in untried:
        preview += block_lines(catalogue, character.block.but(notes=()))
        preview += _lines_on_reading(character)
    system = imported.system or ""
    preview += [weapon_line(catalogue, system, weapon) for weapon in imported.weapons]
    preview += [question_line(open_doubt_text(system, doubt)) for doubt in imported.doubts]
    preview += [Line(text, "plain", lead=_NOT_UNDERSTOOD) for text in imported.unread]
    preview += [Line(capital(remark), "quiet") for remark in imported.remarks]
    return preview


def character_lines(
    ctx: Context, character: ReadCharacter, merged: StatBlock | None = None
) -> list[Line]:
    """Return what will be used in play, and apart from that, what is doubtful or not understood.

    `merged` is the block that Merge would make, if the character has a namesake.
    """
    block = character.block
    figures = in_play.lines(in_play.tried(ctx, block))
    if merged and (others := _lines_after_merge(ctx, merged, figures)):
        figures = [_subheading("With Save"), *figures, _subheading("With Merge instead"), *others]
    return [_heading(block), *figures, *_lines_on_reading(character)]


def _subheading(text: str) -> Line:
    return Line("", "plain", lead=text)


def _lines_after_merge(ctx: Context, merged: StatBlock, after_save: list[Line]) -> list[Line]:
    """Return the armour and the attacks that Merge gives and Save does not."""
    after_merge = in_play.fighting_lines(in_play.tried(ctx, merged))
    return [line for line in after_merge if line.style != "quiet" and line not in after_save]


def _lines_on_reading(character: ReadCharacter) -> list[Line]:
    """Return the weapons among the gear, the questions, and what was assumed or not understood."""
    block = character.block
    preview = []
    if character.carried:
        text = f"Among the gear: {listed(item.name for item in character.carried)}"
        if not block.weapons:
            text += f". ⚠ Save leaves {block.name} unarmed. “Save, armed from the gear” does not."
        preview.append(Line(text, "plain"))
    for doubt in character.doubts:
        preview.append(question_line(open_doubt_text(block.system, doubt)))
    if important := _at_most(character.important, _MOST_IMPORTANT):
        preview.append(Line("; ".join(important), "plain", lead=_NOT_UNDERSTOOD))
    for remark in _at_most(character.remarks, _MOST_REMARKS):
        preview.append(Line(capital(remark), "quiet"))
    if notes := _other_notes(character):
        text = f"Notes, with no rule: {'; '.join(notes)}"
        preview.append(Line(shorten(text, _LONGEST_BRIEF_NOTES), "quiet"))
    return preview


def _at_most(texts: Sequence[str], most: int) -> list[str]:
    """Return the first texts, shortened, and then how many more there are."""
    shown = [shorten(text, _LONGEST_REMARK) for text in texts[:most]]
    if len(texts) > most:
        shown.append(f"and {len(texts) - most} more")
    return shown


def _other_notes(character: ReadCharacter) -> list[str]:
    important = set(character.important)
    notes = dict.fromkeys([*character.unread, *character.block.notes])
    return [note for note in notes if note not in important]


def _heading(block: StatBlock) -> Line:
    return Line(f"{block.name} · {GAMES[block.system].title}", "head")


def block_lines(catalogue: Catalogue, block: StatBlock) -> list[Line]:
    """Return a stat block's name, stats, weapons and notes, as they are written."""
    profile = vocabulary(GAMES[block.system], catalogue).character
    stats = [profile.spelled(key, value) for key, value in block.stats.items()]
    preview = [_heading(block), Line(", ".join(stats), "plain")]
    preview += [weapon_line(catalogue, block.system, weapon) for weapon in block.weapons]
    if block.notes:
        notes = f"Notes, with no rule: {'; '.join(block.notes)}"
        preview.append(Line(shorten(notes, _LONGEST_NOTES), "quiet"))
    return preview


def weapon_line(catalogue: Catalogue, system: str, weapon: Weapon) -> Line:
    """Return a weapon's own figures, with no wielder."""
    profile = vocabulary(GAMES[system], catalogue).weapon
    return Line(weapon_wording.in_words(system, profile, weapon), lead=weapon.name)


def doubt_text(system: str, doubt: Doubt) -> str:
    """Return the question to ask about something that could not be read."""
    if doubt.question:
        return doubt.question
    return f"What is {GAMES[system].label(doubt.stat)}? The block has {quoted(doubt.written)}."


def open_doubt_text(system: str, doubt: Doubt) -> str:
    """Return a doubt's question, and what holds until it is answered."""
    question = doubt_text(system, doubt)
    return f"{question} Assumed for now: {doubt.assumed}." if doubt.assumed else question


def as_json(imported: ImportedCharacters, catalogue: Catalogue | None = None) -> dict[str, Any]:
    """Return everything that an import read, for scripts. A catalogue adds the figures in play."""
    characters = []
    for index, character in enumerate(imported.characters):
        fields = _character_as_json(character)
        if catalogue and index >= _MOST_TRIED:
            fields["in_play"] = None
            fields["remarks"].append(_NOT_TRIED)
        elif catalogue:
            play = in_play.tried(empty_channel(catalogue), character.block)
            fields["in_play"] = in_play.as_json(play)
        characters.append(fields)
    result: dict[str, Any] = {"characters": characters}
    if imported.weapons:
        result["weapons"] = {weapon.name: weapon.stats for weapon in imported.weapons}
        result["unread"] = list(imported.unread)
        result["unsure"] = _doubts_by_subject(imported.doubts)
    return result


def _character_as_json(character: ReadCharacter) -> dict[str, Any]:
    block = character.block
    unread = list(character.unread)
    for weapon in block.weapons:
        unread += weapon.notes
    return {
        "name": block.name if character.named else None,
        "system": block.system,
        "stats": block.stats,
        "weapons": {weapon.name: weapon.stats for weapon in block.weapons},
        "unread": unread,
        "unsure": _doubts_by_subject(character.doubts),
        "important": list(character.important),
        "remarks": list(character.remarks),
        "claims": [claim._asdict() for claim in character.claims],
    }


def _doubts_by_subject(doubts: Sequence[Doubt]) -> dict[str, str]:
    """Return what was written for each doubt. A second doubt on one subject gets a number."""
    unsure: dict[str, str] = {}
    for number, doubt in enumerate(doubts, 1):
        subject = f"{doubt.stat} ({number})" if doubt.stat in unsure else doubt.stat
        unsure[subject] = doubt.written
    return unsure
