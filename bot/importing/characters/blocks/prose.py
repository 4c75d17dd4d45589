"""Cuts a page into its characters' blocks.

`page_lines` makes whole lines, `profiles` finds the runs of scores among them, `gathering` moves
what is out of place, and `characters` says whose the profiles are. `naming` finds the line at which
each block starts, `bounds` finds where it ends, and `sections` sorts its lines.
"""

from typing import NamedTuple

from bot.importing.characters.blocks import (
    audit,
    characters,
    gathering,
    labels,
    memory,
    names,
    naming,
    profiles,
    rosters,
    sections,
    sentences,
)
from bot.importing.characters.blocks.block import Block, LabelledLine
from bot.importing.characters.blocks.bounds import Bounds
from bot.importing.characters.blocks.characters import Character
from bot.importing.characters.blocks.lines import page_lines
from bot.importing.characters.blocks.naming import Naming
from bot.importing.formats.page import Grid, Page

# So many lines above them, or fewer.
_NEAR_THE_SCORES = 3


class CutPage(NamedTuple):
    # A page with no profile has one block, with no name, for whatever lists it has.
    blocks: list[Block]
    # The lines that belong to no block.
    outside: list[LabelledLine]


class _Span(NamedTuple):
    """The lines from where one character's block starts to where the next one's does."""

    character: Character
    naming: Naming | None
    indexes: range
    # The level of the heading that the block stands under, if there is one.
    level: int | None


def _spans(lines: list[LabelledLine], people: list[Character]) -> list[_Span]:
    namings = naming.of_each(lines, people)
    starts = [
        min(character.first, named.line) if named else character.first
        for character, named in zip(people, namings, strict=True)
    ]
    if len(people) == 1 and (not namings[0] or namings[0].line > people[0].first):
        starts = [0]
    elif len(people) == 1 and lines[starts[0]].kind == "plain":
        starts = [_top_of_figures(lines, starts[0])]
    spans = []
    floor = 0
    ends = [*starts[1:], len(lines)]
    for character, named, start, end in zip(people, namings, starts, ends, strict=True):
        above = reversed(lines[floor : start + 1])
        level = next((line.level for line in above if line.kind == "heading" and line.level), None)
        spans.append(_Span(character, named, range(start, end), level))
        floor = character.last + 1
    return spans


def _top_of_figures(lines: list[LabelledLine], start: int) -> int:
    """Return where a lone sheet starts, if the paragraph has figures above what seemed its name."""
    top = start
    for index in reversed(range(start)):
        text = lines[index].text
        if not text or sentences.is_prose(text):
            break
        if any(map(str.isdigit, text)):
            top = index
    return top


def _following_text(lines: list[LabelledLine], index: int) -> str:
    return next((line.text for line in lines[index + 1 : index + 3] if line.text), "")


def _rows_within(lines: list[LabelledLine], profile: profiles.PageProfile) -> range:
    """Return the page's lines that lie between a profile's first score and its last."""
    return range(lines[profile.first].place.last + 1, lines[profile.last].place.first)


def _block_of(lines: list[LabelledLine], span: _Span, *, is_lone: bool) -> CutPage:
    """Return a character's block, and the lines of its span that are not the character's."""
    character = span.character
    bounds = Bounds(span.level, is_lone=is_lone)
    in_profile = {index for profile in character.profiles for index in profile.lines}
    reasons = {index: reason for profile, reason in character.set_aside for index in profile.lines}
    among_scores = [_rows_within(lines, profile) for profile in character.profiles]
    own: list[LabelledLine] = []
    outside: list[LabelledLine] = []
    profile_lines = set()
    for index in span.indexes:
        line = lines[index]
        if span.naming and index == span.naming.line:
            outside.append(line._replace(text=line.text.removesuffix(span.naming.rest)))
            line = line._replace(text=span.naming.rest, kind="plain")
        if index in reasons:
            own.append(LabelledLine(line.place, f"{reasons[index]}: {line.text}", "aside"))
        elif index in in_profile:
            bounds.resume(line)
            profile_lines.add(line)
            own.append(line)
        elif bounds.holds(line, _following_text(lines, index)):
            own.append(line)
        else:
            # The audit shows the numbers of a line that is neither the block's nor outside it.
            if not any(line.place.first in rows for rows in among_scores):
                outside.append(line)
            own.append(LabelledLine(line.place, ""))
    pieces = sections.pieces_of(own, profile_lines, set(character.values))
    name = span.naming.name if span.naming else None
    is_guessed = is_lone and _is_a_guess(lines, span, min(in_profile))
    return CutPage([Block(name, pieces, name_is_guessed=is_guessed)], outside)


def _is_a_guess(lines: list[LabelledLine], span: _Span, profile_start: int) -> bool:
    """Say whether a name is from a plain line that is not just above the scores."""
    if span.naming is None or profile_start - span.naming.line <= _NEAR_THE_SCORES:
        return False
    line = lines[span.naming.line]
    return line.kind == "plain" and not names.is_field(line.text)


def _cut(lines: list[LabelledLine]) -> CutPage:
    lines = gathering.with_lists_moved(lines)
    on_page = profiles.on_page(lines)
    gathered = gathering.with_profiles_moved(lines, on_page)
    if gathered is not lines:
        lines = gathered
        on_page = profiles.on_page(lines)
    people = characters.grouped(lines, on_page)
    if not people:
        return CutPage([Block(pieces=sections.pieces_of(lines, set(), set()))], [])
    spans = _spans(lines, people)
    page = CutPage([], lines[: spans[0].indexes.start])
    for span in spans:
        blocks, outside = _block_of(lines, span, is_lone=len(people) == 1)
        page.blocks.extend(blocks)
        page.outside.extend(outside)
    blocks, rules = rosters.without_rules(page.blocks)
    rosters.note_shared_lists(blocks)
    gathering.offer_strays(blocks, page.outside)
    return CutPage(blocks, page.outside + rules)


@memory.for_one_page()
def blocks_of(page: Page) -> CutPage:
    """Cut a page into blocks. Any number that is lost on the way comes back as an `other` piece."""
    blocks, outside = _cut(page_lines.lines_of(page))
    return CutPage(audit.with_missing_numbers(page, blocks, outside), outside)


@memory.for_one_page()
def weapon_list_of(page: Page) -> list[Block]:
    """Cut a page that is a list of weapons. Unless it has a grid, it has one to a line."""
    lines = page_lines.lines_of(page)
    if not any(isinstance(part, Grid) for part in page.parts):
        lines = [_as_weapon(line) for line in lines if _may_be_weapon(line)]
    return _cut(lines).blocks


def _may_be_weapon(line: LabelledLine) -> bool:
    if any(map(str.isdigit, line.text)):
        return True
    is_title = line.kind == "heading" or line.text.endswith(":")
    is_sentence = line.text.endswith((".", "!")) and sentences.is_prose(line.text)
    return bool(line.text) and not is_title and not is_sentence


def _as_weapon(line: LabelledLine) -> LabelledLine:
    if line.kind == "aside" or labels.opens_section(line.text):
        return line
    return LabelledLine(line.place, f"Weapons: {line.text}")
