"""Says what one line of a section holds: the section may have it whole, in part, or not at all."""

import re

from bot.importing.characters import brackets
from bot.importing.characters.blocks import (
    kit,
    labels,
    names,
    purchases,
    score_lines,
    sentences,
    weapon_lines,
)
from bot.importing.characters.blocks.block import BlockPiece
from bot.importing.characters.blocks.labels import Topic
from bot.importing.characters.blocks.memory import remembered

# `Head: 3`, `Left arm 2` or `AP: 4`, on a line under a piece of armour.
ARMOUR_DETAIL = re.compile(
    r"(?i)(?:(?:left|right|[lr]\.?) )?(?:head|body|torso|chest|arms?|legs?|all|ap|locations?"
    r"|covers|covered|type|weight|wt|soak|defen[cs]e|max ag\w*|equipment bonus)\b"
)
# `Head: 4` or `Left Arm 3 (flak)`, which is armour under any label or none.
_POINTS_AT_LOCATION = re.compile(
    r"(?i)(?:(?:left|right|[lr]\.?) )?(?:head|body|torso|arms?|legs?)(?: ap)?:? (?:ap )?\d\d?(?:$|,| \D)"
)
# `Flak vest (3 AP body)`
_PIECE_WITH_POINTS = re.compile(r"[^\W\d][^\d:;,()]{2,40}\((?:\d\d? AP|AP \d\d?)\b[^()]{0,60}\)\.?")
_ARMOUR_WORD = re.compile(rf"(?i)\b(?:{kit.ARMOUR_WORDS}|ap \d|soak)\b")
# `Frenzy: may fly into a rage`, or the same with a dash or a full stop.
_EXPLAINED = re.compile(r"(?P<name>[^:,;]{2,60}?)(?:: | - |(?<=[a-z_]{2})\. )(?P<explanation>.+)")
# What a feat or a talent was gained from: `3rd: `, `Level 3 - ` or `Home world: `.
_SOURCE = re.compile(
    r"(?i)(?:(?:level|lvl|lv|rank) ?\d\d?|\d\d?(?:st|nd|rd|th)(?: level)?|l\d\d?|human|bonus"
    r"|starting|class|home ?world|role|background)(?: bonus| feat)?(?:: | - )(?=[^\W\d])"
)
_SMALL_WORD = re.compile(r"\b[a-z]{2,}")
_FEWEST_WORDS_TO_EXPLAIN = 4
# `Hide +3 esc`, which is one skill and the start of the next.
_RANK_INSIDE = re.compile(r"[+-]\d\d?[ _]+[a-z]")
# The `+4` of `Melee: +4`, or `1 = 0 + 1`, but not the `2` of `Weapons: 2 knives`.
_BONUS_ALONE = re.compile(r"[+-]?\d{1,2}(?:$| ?[=/(])")


def sorted_line(topic: Topic, label: str, text: str, *, is_labelled: bool) -> list[BlockPiece]:
    """Return the pieces of a line under a label. `is_labelled` if the label is on this line."""
    may_describe_weapon = topic in ("scores", "other", "gear") and sentences.is_prose(text)
    if may_describe_weapon and not is_labelled and (weapon := kit.weapon_described_in(text)):
        return [BlockPiece("weapons", weapon)]
    if topic in ("scores", "features") and not is_labelled and purchases.has_price(text):
        return [BlockPiece("aside", text, purchases.RECORD)]
    if topic == "scores":
        return _unsorted(text)
    if topic == "features" and not is_labelled and kit.is_item_among_features(text):
        return [BlockPiece("gear", text)]
    if topic == "features":
        return _features(label, text)
    if topic == "log":
        return [_record(label, text, is_labelled=is_labelled)]
    if topic in ("weapons", "arms"):
        return _arms(topic, label, text, is_labelled=is_labelled)
    if topic in ("gear", "armour") and not is_labelled and _is_one_weapon(text):
        return [BlockPiece("weapons", text, label)]
    return [BlockPiece(topic, text, label)]


def _is_one_weapon(text: str) -> bool:
    """Say whether a line is a weapon, and not a list that opens with one."""
    listed = brackets.split(text, ",")
    is_list = len(listed) > 1 and listed[0].endswith((")", "]"))
    return not is_list and weapon_lines.is_weapon(text)


@remembered
def _unsorted(text: str) -> list[BlockPiece]:
    """Sort a line that stands under no section's label."""
    is_whole_block = len(score_lines.scores_in(text)) >= score_lines.SURELY_A_PROFILE
    if weapon_lines.is_weapon(text) and not is_whole_block:
        return [BlockPiece("weapons", text)]
    if _POINTS_AT_LOCATION.match(text) or _PIECE_WITH_POINTS.fullmatch(text):
        return [BlockPiece("armour", text)]
    if kit.is_item(text):
        return [BlockPiece("gear", text)]
    has_scores = labels.is_lone_score(text) or bool(score_lines.scores_in(text))
    if not has_scores and sentences.is_prose(text):
        label = labels.own_label(text)
        return [BlockPiece("other", text.removeprefix(label).lstrip(" :"), label)]
    if names.STAGE.fullmatch(text):
        return [BlockPiece("aside", text)]
    stage, _, scores = text.partition(": ")
    if names.STAGE.fullmatch(stage) and scores[:1].isalpha() and has_scores:
        return [BlockPiece("scores", scores, stage)]
    return [BlockPiece("scores", text)]


def _record(label: str, text: str, *, is_labelled: bool) -> BlockPiece:
    if is_labelled and not any(score_lines.mentions(text)):
        return BlockPiece("other", text, label)
    return BlockPiece("aside", text, purchases.reason_for(label))


def _features(label: str, text: str) -> list[BlockPiece]:
    if source := _SOURCE.match(text):
        return [BlockPiece("aside", source[0]), *_features(label, text[source.end() :])]
    explained = _EXPLAINED.fullmatch(brackets.masked(text))
    if explained and _is_name(explained["name"]) and _is_explanation(explained["explanation"]):
        name = text[: explained.end("name")]
        explanation = text[explained.start("explanation") :]
        return [BlockPiece("features", name, label), BlockPiece("other", explanation, name)]
    if sentences.is_prose(text) and not _is_list_of_names(text):
        return [BlockPiece("other", text, label)]
    if rank := labels.rank_in(label):
        text = ", ".join(f"{skill} {rank}" for skill in brackets.split(text))
    return [BlockPiece("features", text, label)]


def _is_name(text: str) -> bool:
    if _RANK_INSIDE.search(text):
        return False
    return len(_SMALL_WORD.findall(text)) < _FEWEST_WORDS_TO_EXPLAIN


def _is_list_of_names(text: str) -> bool:
    listed = brackets.split(text)
    named = sum(item[0].isupper() and not sentences.is_prose(item) for item in listed)
    return len(listed) > 1 and named * 2 > len(listed)


def _is_explanation(text: str) -> bool:
    """Tell `may attack twice a round` from a rank or a speciality, such as `+10` or `Las, SP`."""
    if _is_list_of_names(text) or _BONUS_ALONE.match(text):
        return False
    if sentences.has_grammar(text):
        return True
    small_words = len(_SMALL_WORD.findall(text))
    is_long = len(text.split()) >= _FEWEST_WORDS_TO_EXPLAIN
    return small_words > 2 or (small_words > 1 and (is_long or text.startswith("+")))


def _arms(topic: Topic, label: str, text: str, *, is_labelled: bool) -> list[BlockPiece]:
    is_weapon = weapon_lines.has_figures(text) and " = " not in text
    if is_labelled and _BONUS_ALONE.match(text) and not is_weapon:
        return [BlockPiece("scores", f"{label}: {text}")]
    if not is_labelled and _is_remark(text):
        return [BlockPiece("other", text, label)]
    if topic == "weapons" or _is_one_weapon(text):
        return [BlockPiece("weapons", text, label)]
    listed = brackets.split(text)
    armour = ", ".join(item for item in listed if _is_armour(item))
    weapons = ", ".join(item for item in listed if not _is_armour(item))
    pieces = [BlockPiece("weapons", weapons, label), BlockPiece("armour", armour, label)]
    return [piece for piece in pieces if piece.text]


def _is_remark(text: str) -> bool:
    """Say whether a line among weapons is about them, and is not one of them."""
    if weapon_lines.PROTECTS.search(text) and not weapon_lines.is_weapon(text):
        return True
    opening = re.split(r": | - ", text, maxsplit=1)[0]
    return sentences.is_prose(opening if weapon_lines.has_figures(text) else text)


def _is_armour(item: str) -> bool:
    if weapon_lines.has_figures(item):
        return False
    is_location = bool(ARMOUR_DETAIL.match(item)) and any(map(str.isdigit, item))
    return is_location or bool(_ARMOUR_WORD.search(item))
