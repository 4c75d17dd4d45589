"""Follows a block's labels, headings and lists, to say which section each of its lines is in."""

from dataclasses import dataclass

from bot.importing.characters.blocks import (
    items,
    labels,
    purchases,
    score_lines,
    sentences,
    weapon_lines,
)
from bot.importing.characters.blocks.block import BlockPiece, LabelledLine, LineSpan
from bot.importing.characters.blocks.labels import Topic


@dataclass
class _OpenSection:
    topic: Topic = "scores"
    label: str = ""
    # The label stood alone, so that the lines under it are its items.
    is_list: bool = False
    # The level of the heading or the bullet that opened it, if one did.
    heading_level: int | None = None
    bullet_level: int | None = None
    lines: int = 0
    # An empty line stands between the list's label and its first item, and so between all.
    is_spaced: bool = False

    def holds_bullet(self, line: LabelledLine) -> bool:
        if self.bullet_level is not None:
            return line.level > self.bullet_level
        if self.is_list or not labels.own_label(line.text):
            return True
        return self.topic == "features" or weapon_lines.has_figures(line.text)

    def holds_plain_line(self, text: str, *, after_gap: bool) -> bool:
        if self.topic == "armour" and items.ARMOUR_DETAIL.match(text):
            return True
        if self.topic in ("weapons", "arms") and weapon_lines.has_figures(text):
            return self.is_list or weapon_lines.is_weapon(text) or not labels.own_label(text)
        is_awaited = self.is_list and not self.lines
        if labels.own_label(text):
            return is_awaited or (self.is_list and not after_gap and self.topic != "other")
        return not after_gap or is_awaited or self.is_spaced


class _Sorter:
    """Takes a block's lines in turn, remembering which section they are in."""

    def __init__(self, profile_keys: set[str]) -> None:
        self.pieces: list[BlockPiece] = []
        self._profile_keys = profile_keys
        # The last heading's section. A label under the heading interrupts it only for a time.
        self._outer = _OpenSection()
        self._section = self._outer
        self._after_gap = False

    def take(self, line: LabelledLine, *, in_profile: bool) -> None:
        if not line.text:
            self._after_gap = True
            return
        if line.kind == "aside":
            reason, _, text = line.text.partition(": ")
            self.pieces.append(BlockPiece("aside", text or reason, reason, line.place))
            return
        parts = labels.split(line.text)
        for label, text in parts:
            if label:
                self._take_labelled(label, text, line)
            elif in_profile:
                self._start_afresh()
                self._add(text, line.place)
            elif line.kind == "heading":
                self._take_heading(text, line)
            elif text:
                self._take_unlabelled(text, line)
        # In `Wounds: 9 Armour: 2 Fate: 1`, the armour is one field, and has no lines under it.
        is_one_field = len(parts) > 1 and not parts[0].label and ":" in parts[-1].text
        if is_one_field and self._section.topic == "armour":
            self._section = self._outer
        self._after_gap = False

    def _start_afresh(self) -> None:
        self._outer = _OpenSection()
        self._section = self._outer

    def _take_labelled(self, label: str, text: str, line: LabelledLine) -> None:
        # In a record of advances, `Skills:` lists what was bought, or what may be.
        is_recorded = self._section.topic == "log" and self._section.is_list
        if is_recorded and line.kind == "bullet" and self._section.holds_bullet(line):
            self._add(f"{label}: {text}", line.place)
            return
        self._section = _OpenSection(labels.topic_of(label) or "other", label, is_list=not text)
        if line.kind == "bullet":
            self._section.bullet_level = line.level
        if line.kind == "heading":
            self._outer = _OpenSection()
        if line.kind == "heading" and not text:
            self._section.heading_level = line.level
            self._outer = self._section
        if text:
            self._add(text, line.place, is_labelled=True)

    def _take_heading(self, text: str, line: LabelledLine) -> None:
        """Take a heading that is no section's label. Under one that is, it names an item."""
        level = self._outer.heading_level
        is_item = level is not None and line.level > level and not self._is_score(text)
        if is_item:
            self._section = self._outer
        else:
            self._start_afresh()
        if labels.is_qualifier(text):
            return
        if is_item or any(map(str.isdigit, text)):
            self._add(text, line.place)

    def _is_score(self, text: str) -> bool:
        """Say whether a line gives a score that the profile lacks, so that it is no list's item."""
        section = self._section
        if section.topic == "log":
            is_advance = "+" in text or score_lines.is_purchase(text)
            return labels.is_lone_score(text) and not is_advance
        if section.topic == "armour" and section.is_list and items.ARMOUR_DETAIL.match(text):
            return False
        if labels.is_lone_score(text):
            return True
        scores = score_lines.scores_in(text)
        if not scores or scores[0].start:
            return False
        is_new = any(score.key not in self._profile_keys for score in scores)
        # `Weapon Skill 2` may be a skill, though it is another game's score.
        is_skill = section.topic == "features" and len(scores) == 1 and " " in text[:-3].strip()
        return not section.is_list or (is_new and not is_skill)

    def _take_unlabelled(self, text: str, line: LabelledLine) -> None:
        section = self._section
        if section.topic != "scores" and self._is_score(text):
            self.pieces.append(BlockPiece("scores", text, "", line.place))
            if not (section.is_list and line.kind == "bullet"):
                self._section = self._outer
            return
        if line.kind == "bullet":
            goes_on = section.holds_bullet(line)
        else:
            goes_on = section.holds_plain_line(text, after_gap=self._after_gap)
        if not goes_on:
            self._section = self._outer
        elif self._after_gap and not section.is_list:
            # The bullets under `+10: Dodge, Parry` are a list of their own, with no such rank.
            section.label = "" if labels.rank_in(section.label) else section.label
        elif self._after_gap and not section.lines and line.kind == "plain":
            section.is_spaced = True
        self._add(text, line.place)

    def _add(self, text: str, place: LineSpan, *, is_labelled: bool = False) -> None:
        section = self._section
        pieces = items.sorted_line(section.topic, section.label, text, is_labelled=is_labelled)
        for piece in pieces:
            follows_armour = bool(self.pieces) and self.pieces[-1].section == "armour"
            if piece.section == "armour" and section.lines and follows_armour:
                self._extend_last(piece.text, place)
            elif piece.text:
                self.pieces.append(BlockPiece(piece.section, piece.text, piece.label, place))
        section.lines += bool(text)
        # A sentence or a score after a label is whole in itself, and has no items under it.
        is_sentence = text.endswith(".") and sentences.is_prose(text)
        if is_labelled and (is_sentence or any(piece.section == "scores" for piece in pieces)):
            self._section = self._outer

    def _extend_last(self, text: str, place: LineSpan) -> None:
        """Join a further line of armour to the piece before it."""
        last = self.pieces[-1]
        joined = f"{last.text.rstrip(' ,.:')}, {text}"
        self.pieces[-1] = last._replace(text=joined, place=LineSpan(last.place.first, place.last))


def pieces_of(
    lines: list[LabelledLine], profile_lines: set[LabelledLine], profile_keys: set[str]
) -> list[BlockPiece]:
    """Sort a block's lines. Those of its profile are scores, whatever section they interrupt."""
    sorter = _Sorter(profile_keys)
    for line in lines:
        sorter.take(line, in_profile=line in profile_lines)
    return sorter.pieces + purchases.unlisted(sorter.pieces)
