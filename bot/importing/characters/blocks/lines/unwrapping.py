"""Joins the lines that a narrow column or a page's end has broken, and sets page numbers aside."""

import re

from bot.importing.characters.blocks import (
    labels,
    names,
    score_lines,
    sentences,
    spellings,
    weapon_lines,
)
from bot.importing.characters.blocks.block import LabelledLine, LineSpan
from bot.importing.characters.brackets import masked

# `212`, `- 212 -` or `Page 3 of 40`.
_PAGE_NUMBER = re.compile(r"(?i)[ -]{0,4}(?:page |p\. ?)?\d{1,3}(?: of \d{1,3})?[ -]{0,4}")
# A value on the line under its label: `35`, `+2`, `8/12`, `3/6/9/18` or a dash.
_VALUE = re.compile(r"[+-]?\d{1,3}%?(?: ?/ ?\d{1,3}){0,3}|-{1,2}")
# `Fate Points`, which may have its number on the next line.
_SHORT_LABEL = re.compile(r"[^\W\d]+(?: [^\W\d]+){0,2}")
# The `Initia-` of a word that was broken in two.
_BROKEN_WORD = re.compile(r"[a-zA-Z]-$")
# `Total: 12` and `Current: 8`, on the lines under `Wounds`.
_POOL_FIGURE = re.compile(rf"(?i)(?:{spellings.TOTAL}|{spellings.LEFT}):? \d")
_POOL_LABEL = re.compile(rf"(?i)(?:{spellings.POOL}):?(?:$| {spellings.TOTAL}| {spellings.LEFT})")
# `Spot (Wis) 9 - never surprised`, as it is with its brackets blanked out.
_ENTRY = re.compile(r"[A-Z][^,.;:]{1,45} - ")
_OPEN_ENDINGS = (",", ";", " or", " and", " &", "/", " of", " with", " the")
# A line shorter than this ended because its writer ended it.
_NARROWEST_COLUMN = 30
_WIDE_COLUMN = 55
_WIDEST_COLUMN = 90
_LONGEST_PARAGRAPH = 4_000
# What follows a line is judged by this much of the line's paragraph.
_JUDGED_ON = 400
_A_PROFILE = 5
# An aside is written `reason: text`, and nobody need be told why a page number was left out.
_NO_REASON = ": "


class _Paragraph:
    """A line, and the lines that have been joined to it so far."""

    def __init__(self, line: LabelledLine) -> None:
        self.line = line
        self.text = line.text
        self.last_line = line.text

    def add(self, line: LabelledLine, joiner: str) -> None:
        if _BROKEN_WORD.search(self.text[-2:]) and line.text[0].isalpha():
            # `Two-` `Handed` keeps its hyphen, and `Aware-` `ness` loses it.
            self.text = self.text[:-1] if line.text[0].islower() else self.text
            joiner = ""
        if self.text.endswith("/"):
            joiner = ""
        self.text += joiner + line.text
        self.last_line = line.text
        self.line = self.line._replace(place=LineSpan(self.line.place.first, line.place.last))

    def whole(self) -> LabelledLine:
        return self.line.with_text(self.text)

    @property
    def tail(self) -> str:
        return self.text[-_JUDGED_ON:]

    @property
    def in_brackets(self) -> bool:
        return self.text.count("(") > self.text.count(")")

    @property
    def is_cut_short(self) -> bool:
        """Whether it ends where no writer would end it."""
        return self.text.endswith(_OPEN_ENDINGS) or bool(_BROKEN_WORD.search(self.text[-2:]))

    @property
    def is_run_of_clauses(self) -> bool:
        """Whether it is an unfinished block in one paragraph: `Boar: CR 2; hp 22; Init`."""
        is_finished = self.text.endswith(".") and not self.text.endswith(" ft.")
        if is_finished or ";" not in self.text:
            return False
        opening = self.text[:_JUDGED_ON]
        has_scores = any(score_lines.mentions(opening)) and masked(opening).count(";") > 1
        return has_scores or names.rated(opening)


def _awaits_value(paragraph: _Paragraph, value: str, *, adjacent: bool) -> bool:
    text = paragraph.text
    if labels.score(text) or labels.is_lone_score(f"{text} 0"):
        return not text[-1].isdigit()
    if labels.topic_of(text):
        return labels.topic_of(text) in ("armour", "log", "other")
    if text.endswith(":"):
        return True
    if not adjacent or paragraph.line.kind == "heading":
        return False
    if _is_broken_field(paragraph, value):
        return True
    if paragraph.in_brackets or paragraph.is_run_of_clauses:
        return text[-1].isalpha()
    is_small = not value.isdigit() or len(value) <= 2
    return value[0] == "+" or (is_small and bool(_SHORT_LABEL.fullmatch(text)))


def _is_another_profile(paragraph: _Paragraph, text: str) -> bool:
    keys = {score.key for score in score_lines.scores_in(text)}
    if len(keys) < _A_PROFILE:
        return names.rated(text) and bool(labels.own_label(text))
    return any(score.key in keys for score in score_lines.scores_in(paragraph.text))


def _is_one_weapon(paragraph: _Paragraph) -> bool:
    """Say whether the paragraph's commas part a weapon's figures, and not the items of a list."""
    has_bare_figures = weapon_lines.has_figures(masked(paragraph.tail))
    return has_bare_figures and weapon_lines.is_weapon(paragraph.text)


def _continues_list(paragraph: _Paragraph, text: str, following: str) -> bool:
    """Say whether a line that opens with a capital or a number ends a list's last item."""
    text = labels.split(text)[0].text or text  # Further sections may follow on the same line.
    items = re.split("[,;]", masked(paragraph.tail))
    last_item = items[-1].rpartition(":")[2]
    if len(items) < 2 or not re.fullmatch(r"[^\d_.]+", last_item):
        return False
    if sentences.is_prose(text) or (text[0].isupper() and _is_one_weapon(paragraph)):
        return False
    if text.endswith("."):
        return True
    if len(paragraph.last_line) > _WIDEST_COLUMN and not labels.opens_section(paragraph.text):
        return False
    is_name = bool(score_lines.scores_in(following)) and "," not in text
    if is_name or (weapon_lines.has_figures(text) and not items[-2].endswith("_")):
        return False
    has_more_items = "," in masked(text) or "(" in text
    is_wrapped = paragraph.last_line != paragraph.text
    width = _NARROWEST_COLUMN if is_wrapped and labels.own_label(following) else _WIDE_COLUMN
    return has_more_items or len(paragraph.last_line) >= width


def _is_broken_field(paragraph: _Paragraph, text: str) -> bool:
    """Say whether the line's end fell between a score and its value, or within a label."""
    before, _, last_word = paragraph.last_line.rpartition(" ")
    if not before or not last_word[-1:].isalpha():
        return False
    if text[0].isdigit():
        is_score = labels.score(last_word) or labels.score(" ".join(paragraph.tail.split()[-2:]))
        return bool(is_score and score_lines.scores_in(paragraph.last_line))
    label = labels.own_label(text)
    return bool(label and before.endswith(".") and labels.topic_of(f"{last_word} {label}"))


def _closes_bracket(text: str) -> bool:
    """Say whether the text closes a bracket that it did not open."""
    return ")" in masked(masked(text))


def _finishes(paragraph: _Paragraph, text: str, following: str) -> bool:
    """Say whether a line goes on with a paragraph that is plainly unfinished."""
    if _is_another_profile(paragraph, text):
        return False
    is_labelled = bool(labels.own_label(text))
    if paragraph.in_brackets:
        # A bracket may never be closed, and must not swallow the lines after it.
        is_closed_soon = _closes_bracket(f"{text} {following}")
        return is_closed_soon or not (is_labelled or text[0].isupper())
    if paragraph.is_cut_short:
        return not (is_labelled and labels.is_lone_score(text))
    if text[0].isupper() and labels.opens_section(spellings.respelled(text)):
        return False
    return text[0].islower() or ";" in text or len(paragraph.last_line) >= _NARROWEST_COLUMN


def _continues(paragraph: _Paragraph, line: LabelledLine, following: str) -> bool:
    text = line.text
    if len(paragraph.text) > _LONGEST_PARAGRAPH:
        return False
    if _POOL_FIGURE.match(text) and _POOL_LABEL.match(paragraph.text):
        return True
    if line.kind != "plain" or paragraph.line.kind == "heading":
        return False
    if _is_broken_field(paragraph, text):
        return True
    is_labelled = bool(labels.own_label(text))
    if labels.opens_section(text) and (is_labelled or text[0].isupper()):
        return paragraph.text.endswith(";") and paragraph.is_run_of_clauses
    is_open = paragraph.in_brackets or paragraph.is_cut_short
    if is_labelled and not is_open:
        return False
    if is_open or paragraph.is_run_of_clauses:
        return _finishes(paragraph, text, following)
    if score_lines.scores_in(text) or labels.is_lone_score(text):
        return False
    if text[0].isupper() and labels.opens_section(spellings.respelled(text)):
        return False
    return _reads_on(paragraph, text, following)


def _reads_on(paragraph: _Paragraph, text: str, following: str) -> bool:
    """Say whether a line with no label and no scores goes on with a list or a sentence."""
    if text[0] in "(;,":
        return True
    if _ENTRY.match(masked(text)) and _ENTRY.match(masked(paragraph.text[:_JUDGED_ON])):
        return False
    if weapon_lines.has_figures(paragraph.last_line) and weapon_lines.is_weapon(text):
        return text[0].islower() and _continues_list(paragraph, text, following)
    is_full_line = len(paragraph.last_line) >= _NARROWEST_COLUMN
    ends_in_word = paragraph.last_line.rpartition(" ")[2].isalpha()
    if text[0].islower() and is_full_line and (ends_in_word or "," in masked(paragraph.tail)):
        return True
    if text[0] == "+":
        return ":" not in text and "," in paragraph.tail
    if sentences.is_prose(paragraph.last_line):
        return text[0].islower() or text.endswith(".") or sentences.is_prose(text)
    return _continues_list(paragraph, text, following)


def _awaits_name(paragraph: _Paragraph, text: str) -> bool:
    """Say whether the paragraph is only the label `Name`, and this text is what it labels."""
    label = paragraph.text.removesuffix(":")
    is_label = label.lower().endswith("name") and bool(labels.NAME.fullmatch(label))
    return is_label and ":" not in text and not labels.opens_section(text)


def _is_page_number(lines: list[LabelledLine], index: int) -> bool:
    """Say whether a line is a number by itself, and not one of a column of them."""
    if not _PAGE_NUMBER.fullmatch(lines[index].text):
        return False
    neighbours = lines[max(0, index - 1) : index] + lines[index + 1 : index + 2]
    return not any(_VALUE.fullmatch(line.text) for line in neighbours)


def _bridges(paragraph: _Paragraph, gap: list[LabelledLine], line: LabelledLine) -> bool:
    """Say whether a paragraph may go on past these empty lines and page numbers."""
    if not gap or any(skipped.text.startswith(_NO_REASON) for skipped in gap):
        return True
    text = line.text
    if paragraph.in_brackets and _closes_bracket(text):
        return True
    if labels.own_label(text):
        return False
    if paragraph.is_cut_short or (paragraph.is_run_of_clauses and ";" in text):
        return True
    # Some programs put an empty line after every line.
    is_full = len(paragraph.last_line) >= _WIDE_COLUMN and not paragraph.text.endswith(".")
    is_unfinished = paragraph.in_brackets or paragraph.is_run_of_clauses
    return is_full and (is_unfinished or text[0].islower() or text.endswith("."))


def _joiner(
    paragraph: _Paragraph, gap: list[LabelledLine], lines: list[LabelledLine], index: int
) -> str | None:
    """Return what goes between the paragraph and this line, or None if they stay apart."""
    line = lines[index]
    colon = " " if paragraph.text.endswith(":") else ": "
    if _VALUE.fullmatch(line.text) and _awaits_value(paragraph, line.text, adjacent=not gap):
        return colon if labels.topic_of(paragraph.text) else " "
    if _is_page_number(lines, index):
        return None
    if line.kind == "plain" and _awaits_name(paragraph, line.text):
        return colon
    following = lines[index + 1].text if index + 1 < len(lines) else ""
    if _bridges(paragraph, gap, line) and _continues(paragraph, line, following):
        return " "
    return None


def unwrapped(lines: list[LabelledLine]) -> list[LabelledLine]:
    """Return the lines with each wrapped one joined to the line before it."""
    whole: list[LabelledLine] = []
    paragraph: _Paragraph | None = None
    # The empty lines and asides since the paragraph's last line.
    gap: list[LabelledLine] = []
    for index, line in enumerate(lines):
        if not line.text or line.kind == "aside":
            gap.append(line)
        elif paragraph and (joiner := _joiner(paragraph, gap, lines, index)):
            paragraph.add(line, joiner)
            whole += [skipped for skipped in gap if skipped.text]
            gap = []
        elif _is_page_number(lines, index):
            gap.append(LabelledLine(line.place, f"{_NO_REASON}{line.text}", "aside"))
        else:
            if paragraph:
                whole.append(paragraph.whole())
            whole += gap
            gap = []
            paragraph = _Paragraph(line)
    if paragraph:
        whole.append(paragraph.whole())
    return whole + gap
