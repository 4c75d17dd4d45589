"""Decides which of the lines between one character and the next are that character's."""

from typing import Literal

from bot.importing.characters.blocks import labels, names, score_lines, sentences, weapon_lines
from bot.importing.characters.blocks.block import LabelledLine
from bot.importing.characters.blocks.memory import remembered

# In a chapter, a block never goes on after this many paragraphs of prose.
_MOST_PARAGRAPHS = 3

# What has interrupted a block. After `prose` or a `title` it may go on. Under a `heading` nothing
# is the character's, until one of the block's own headings comes.
_Interruption = Literal["prose", "title", "heading"]


class Bounds:
    """Follows a block line by line, through whatever interrupts it."""

    def __init__(self, level: int | None, *, is_lone: bool) -> None:
        # That of the heading which the block stands under, if there is one.
        self._level = level
        # A player's sheet, alone on its page, runs on through more than a block in a chapter does.
        self._is_lone = is_lone
        self._interruption: _Interruption | None = None
        self._foreign_level = 0
        # That of the last heading which was a section's label. Deeper ones name its items.
        self._section_level: int | None = None
        self._paragraphs = 0
        self._labels_met: set[str] = set()
        # Under a heading or a label of a player's own sheet, prose is the character's story.
        self._in_own_part = False
        self._follows_own_line = False

    def holds(self, line: LabelledLine, following: str) -> bool:
        """Say whether the next line is the character's. `following` is the text after that."""
        if not line.text:
            self._follows_own_line = False
        if not line.text or line.kind == "aside":
            return self._interruption != "heading"
        if line.kind == "heading":
            return self._holds_heading(line)
        if self._interruption is None:
            return self._holds_text(line, following)
        if self._interruption == "heading":
            return False
        if not self._takes_block_up(line, following):
            return self._interruption == "prose" and self._may_matter(line)
        self._take(line)
        return True

    def resume(self, line: LabelledLine) -> None:
        """Take a line that is known to be the character's, such as one of its profile."""
        self._in_own_part = False
        self._take(line)

    def _take(self, line: LabelledLine) -> None:
        self._interruption = None
        self._paragraphs = 0
        self._follows_own_line = True
        self._labels_met.add(_label_of(line.text))
        parts = labels.split(line.text)
        self._labels_met.update(part.label.lower() for part in parts)
        if parts[-1].label and not parts[-1].text:
            self._in_own_part = True

    def _may_matter(self, line: LabelledLine) -> bool:
        """Say whether prose has a number, and no one but this character for it to be about."""
        return self._is_lone and any(map(str.isdigit, line.text))

    def _is_new(self, text: str) -> bool:
        return _label_of(text) not in self._labels_met

    def _holds_heading(self, line: LabelledLine) -> bool:
        is_part = labels.opens_section(line.text) or _gives_figures(line.text)
        is_higher = self._level is not None and line.level < self._level
        levels = (self._level, self._section_level)
        is_deeper = any(level is not None and line.level > level for level in levels)
        if self._interruption == "heading":
            if line.level > self._foreign_level:
                return False
            is_own = is_part and not is_higher and self._is_new(line.text)
        elif self._interruption == "title":
            is_own = is_part and self._is_new(line.text)
        else:
            is_own = is_part or is_deeper
        if is_own and labels.section_of(line.text):
            self._section_level = line.level
        elif not is_deeper:
            self._section_level = None
        if is_own:
            self._in_own_part = not is_part
            self._take(line)
        else:
            self._interruption = "title" if self._is_lone and not is_higher else "heading"
            self._foreign_level = line.level
        return is_own

    def _holds_text(self, line: LabelledLine, following: str) -> bool:
        is_story = self._is_lone and self._in_own_part
        if line.kind != "plain" or is_story or labels.own_label(line.text):
            self._take(line)
            return True
        if _is_running_prose(line.text):
            self._interruption = "prose"
            self._paragraphs = 1
            # A remark straight under a block's line is about the character.
            return self._follows_own_line or self._may_matter(line)
        is_chapters_title = not (self._is_lone or self._follows_own_line) and _is_shouted(line.text)
        if is_chapters_title or (not self._in_own_part and _titles_prose(line.text, following)):
            self._interruption = "title"
            return False
        self._take(line)
        return True

    def _takes_block_up(self, line: LabelledLine, following: str) -> bool:
        label, text = labels.split(line.text)[0]
        is_sentence = text.endswith(".") and sentences.has_grammar(text)
        if is_sentence or _is_running_prose(text):
            self._paragraphs += 1
            return False
        if self._is_lone and self._interruption == "prose":
            is_labelled = bool(label or labels.own_label(line.text))
            return is_labelled or _gives_figures(line.text) or self._may_be_listed(following)
        # In a chapter, a label by itself under another title is that title's.
        is_anothers = self._interruption == "title" and not text
        if not self._is_lone and (self._paragraphs > _MOST_PARAGRAPHS or is_anothers):
            return False
        return bool(label or _gives_figures(line.text)) and self._is_new(line.text)

    def _may_be_listed(self, following: str) -> bool:
        """Say whether a line may open a list of skills, in a sheet that has labelled none."""
        has_features = any(labels.topic_of(label) == "features" for label in self._labels_met)
        return not has_features and bool(following) and not sentences.is_prose(following)


@remembered
def _label_of(text: str) -> str:
    """Return what a line is about, so that a second line about the same can be told."""
    if label := labels.split(text)[0].label:
        return label.lower()
    if weapon_lines.is_weapon(text):
        return "weapons"
    return text.replace(":", " ").partition(" ")[0].lower()


def _gives_figures(text: str) -> bool:
    if labels.is_lone_score(text) or weapon_lines.is_weapon(text):
        return True
    return bool(score_lines.scores_in(text))


def _is_running_prose(text: str) -> bool:
    return sentences.is_prose(text) and not _gives_figures(text)


def _titles_prose(text: str, following: str) -> bool:
    """Say whether a plain line is the title of the paragraph after it, as in text from a PDF."""
    if labels.own_label(following) or not sentences.is_prose(following):
        return False
    return not any(map(str.isdigit, text)) and bool(names.in_plain_line(text))


def _is_shouted(text: str) -> bool:
    """Say whether a plain line is a title in capitals, and no label or figure of a block."""
    is_words = text.isupper() and not any(map(str.isdigit, text))
    return is_words and bool(names.in_plain_line(text))
