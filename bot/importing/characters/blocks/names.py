"""Reads a name out of one line: a field, a title, or the words before a line's scores."""

import re
from functools import cache
from typing import NamedTuple

from bot.common import limits
from bot.common.text import unquote
from bot.importing.characters import styles
from bot.importing.characters.blocks import labels, score_lines, sentences
from bot.importing.characters.blocks.grids import grid_words
from bot.importing.characters.blocks.memory import remembered
from bot.importing.characters.brackets import masked, without_brackets

_MOST_WORDS = 8
_LONGEST_LINE = 160
# `Name: Ilse`, at the start of a line or after another field.
_FIELD = re.compile(
    rf"(?i)(?:^(?:{labels.NAME.pattern.removeprefix('(?i)')}|full name|character's name|pc name)"
    r"|(?:(?<=[;,|] )|(?<=[;,|]))name|\bcharacter name) ?[:=] ?(?=\S)"
)
# What ends a field's value: a separator, or the next label, as in `Ilse Varn Home World: Hive`.
_NEXT_FIELD = re.compile(
    r" ?[;|] ?|,? (?=Player Name\b)"
    r"|(?:, ?| )(?=(?:(?:Home|Player|Player's|Career|Character|Total|Current) )?[A-Z][A-Za-z/]*:)"
)
# The `Profile` of `Ganger Profile`.
_TITLE_WORDS = re.compile(
    r"(?i)(?:['’]s )?\b(?:(?:basic|main|secondary|current|starting|starter|average|typical|core) )?"
    r"(?:profiles?|stats|statistics|stat ?block|characteristics|attributes|character sheet)\b"
    r"(?: (?:for|of)\b)?|\(?played by [^()]{1,30}\)?|\[ ?edit[^\[\]]{0,20}\]|\[ ?\]"
)
# The space that a PDF leaves after a large initial: `L udvos`.
_SPLIT_INITIAL = re.compile(r"(?<=\b[B-HJ-Z]) (?=[a-z]{3})")
# `Brother Ulf, Speciality: ...` or `Ilse Varn, rank 2`
_BEFORE_DETAILS = re.compile(
    r"(?P<name>[A-Z][\w'’-]{1,20}(?: [A-Z][\w'’-]{1,20}){0,4}), (?P<rest>(?:[A-Z]\w{1,20}:|rank |also known as |aka ).*)"
)
# `Ilse is about six feet tall`
_SUBJECT = re.compile(r"(?P<name>[A-Z][a-z'’-]{2,20}(?: [A-Z][a-z'’-]{2,20})?) (?:is|was) ")
_NO_SUBJECT = re.compile(r"(?i)(?:the|this|that|she|here|there|what|who|each|his|her|below|one)\b")
# What a page says of itself: `Full sheet viewable here`.
_FURNITURE = re.compile(
    r"(?i)\b(?:here|click|link|download|fandom|log ?in|sign in|tags|permalink)\b"
)
# How many of a creature there are: `3 Goblins`, `Goblin x3` or `Goblin (3)`.
_COUNT = re.compile(r"^\d\d?x? (?=[^\W\d]{3})|^\d\d?[.)] | \(?x ?\d\d?\)?$| \(\d\d?\)$")
# Headings that many characters could stand under.
_GENERIC = re.compile(
    r"(?i)(?:the |my |our )?(?:sample |example |new |player |non-player )?"
    r"(?:characters?|npcs?|pcs?|creatures?|monsters?|foes|enemies|adversaries|bestiary|party"
    r"|sheet ?\d*|name|details|basics|overview|summary|introduction|contents|info(?:rmation)?"
    r"|(?:personal|basic|general|character) (?:details|data|info(?:rmation)?)|general|main|misc"
    r"|code|spoiler|show|quote|crunch|fluff|mechanics|game|rules|species traits|untitled|template)"
    r"|(?:user |profile )?(?:image|avatar|picture|portrait)"
    r"|(?:chapter|stage|step|part|appendix|table|page|session) [\divx]+\b.*"
)
# `Starting`, `Current profile`, `Level 3` or `After advances`: one state of a character.
STAGE = re.compile(
    r"(?i)(?:(?P<early>start(?:er|ing)|initial|base|original|rolled|old(?= ))"
    r"|(?P<late>current|total|final|now|updated|(?:after|with) advances)"
    r"|(?P<scheme>advances?(?: scheme| taken)?|advancements?)"
    r"|(?:at )?(?:level|lvl|rank) (?P<level>\d\d?)|(?P<ordinal>\d\d?)(?:st|nd|rd|th) level)"
    r"(?: (?:profile|stats|characteristics|scores|attributes|abilities))?:?"
)
# What a character is, and not who: `Human Male Smart Hero 1`, `Thug NPC + Scribe career`.
_DESCRIPTION = re.compile(
    r"(?i)\b(?:male|female|carr?eer|years old)\b|\bnpc \+"
    r"|\b(?:level|rank) (?:\d\d?|one|two|three|four|five|six|seven|eight|nine|ten)\b"
    r"|[a-z] \d\d? ?[/, ] ?[a-z][a-z ]{1,30} \d"
)
# Of the two parts of `Knud Roth - Bandit Leader`, one with such a word is not the name.
_CALLING = re.compile(
    r"(?i)\b(?:human|dwarf|elf|halfling|orc|ork|goblin|mutant|leader|chief|boss|captain|sergeant"
    r"|guard|soldier|mercenary|hunter|priest|wizard|psyker|adept|assassin|arbitrator|acolyte|scum"
    r"|thief|thug|cultist|ganger|merchant|noble|agent|officer|hero|knight|collector"
    r"|\w{3,9}sman)\b"
)
# The `Class` of `Class - Fast Hero`, which is a field with a dash for its colon.
_FIELD_LABEL = re.compile(
    r"(?i)class|career|race|species|gender|role|rank|player|occupation|home ?world"
)
# A list of what a character is, such as `Feral World, Outcast`, `Elf, Scout` or `A, B, C`. It is
# not like `Ulf Dorn, Cult Leader` or `Ilse, the Red`.
_LISTED = re.compile(r"(?i)(?:^[^ ,]+|\bworld[ _]*), (?!the |of )|,[^,]+,")
# The `(+3 to Willpower)` after a trait.
_BONUS_IN_BRACKETS = re.compile(r"\([^()]*[+-]\d")
# `XP 450 / 50` or `May 6th, 2013`, which is a field with no colon.
_FIGURES = re.compile(
    r"(?i)\d ?/ ?\d|\b(?:xp|exp|experience)\b.*\d|\d ?xp\b|\d[a-z,]{0,3} 20\d\d\b"
)
_SHEET_WORD = re.compile(
    r"(?i)\b(?:xp|exp|experience|bonus(?:es)?|points?|total|spent|remaining|chart|rolls?|notes?"
    r"|skills?|talents?|traits|advances?|ac|hp|defen[cs]e|touch|flat-footed|speed|init|initiative|saves?"
    r"|grapple|melee|ranged|age|height|weight|wounds?|fate|armou?r|damage|move|movement)\b"
)


class NamedLine(NamedTuple):
    name: str
    # What else the line says.
    rest: str


@cache
def _tag_or_rating() -> re.Pattern[str]:
    """Return a pattern for what follows the name in `Ganger (Troop) 8` or `Boar - CR 2`."""
    tag = styles.any_of(tag for style in styles.every() for tag in style.name_tags)
    rating = rf"{labels.rating_label()}:? \d[\d/]{{0,3}}"
    return re.compile(rf"(?i) ?\({tag}\)(?: \d\d?$)?|(?::|,| -)? (?:{rating}|\({rating}\))$")


@cache
def _rating() -> re.Pattern[str]:
    return re.compile(rf"\b{labels.rating_label()} \d")


def rated(line: str) -> bool:
    """Say whether the line has a rating, as the `CR 2` that follows a creature's name."""
    return bool(_rating().search(line))


@remembered
def in_title(line: str) -> str | None:
    """Return the name in a heading: `Tax Collector - Anna Roth Profile` names Anna Roth."""
    if len(line) > _LONGEST_LINE or STAGE.fullmatch(line) or labels.topic_of(line):
        return None
    title = " ".join(_TITLE_WORDS.sub(" ", line).split()).strip(" :|,;-")
    title = _SPLIT_INITIAL.sub("", title)
    title = _COUNT.sub("", _tag_or_rating().sub("", title))
    parts = [_COUNT.sub("", part) for part in re.split(r" - |: ", title)]
    if _FIELD_LABEL.fullmatch(parts[0]) and len(parts) > 1:
        return None
    if ": " in title and not _GENERIC.fullmatch(parts[0]):
        return None
    fit_parts = [name for part in parts if (name := _fit(part))]
    proper_parts = [name for name in fit_parts if not is_description(name)]
    personal_parts = [name for name in proper_parts if not _CALLING.search(name)]
    return _likeliest(personal_parts or proper_parts or fit_parts)


def _likeliest(parts: list[str]) -> str | None:
    """Return the part of a title that looks most like a name, or all that look equally so."""
    capitalised = [part for part in parts if not part[0].islower()] or parts
    full_names = [part for part in capitalised if " " in part] or capitalised
    whole = " - ".join(full_names)
    return (whole if len(whole) <= limits.NAME else full_names[0]) or None


def _fit(name: str) -> str | None:
    """Return the text as a name, or None if it cannot be one."""
    if len(name) > limits.NAME:
        name = without_brackets(name)
    if len(name) > limits.NAME or is_description(name.partition(", ")[2]):
        name = name.partition(", ")[0]
    opens_well = name[:1].isalpha() or name.startswith(('"', "'", "“", "‘"))
    is_whole = name.count("(") == name.count(")") and not re.search(r"[:;|={}<>]", name)
    if not (opens_well and is_whole) or len(name.split()) > _MOST_WORDS:
        return None
    if _FIELD_LABEL.fullmatch(name) or name.lower().endswith(" character"):
        return None
    is_label = labels.topic_of(name) or _GENERIC.fullmatch(name) or STAGE.fullmatch(name)
    is_row_of_names = all(map(labels.score, name.split()))
    return None if is_label or is_row_of_names or labels.score(name) else name


def is_description(name: str) -> bool:
    return bool(_DESCRIPTION.search(masked(name)))


def is_profile_title(line: str) -> bool:
    """Say whether a line says that it titles a profile, as `Ganger Profile` does."""
    return bool(_TITLE_WORDS.search(line) or _tag_or_rating().search(line))


@remembered
def in_plain_line(line: str) -> str | None:
    """Return the name that a line with no markup gives, unless the line reads as a remark."""
    if len(line) > _LONGEST_LINE or line.endswith((".", ",", "!", "?")):
        return None
    if unquote(line) != line and " " in line:  # It is a motto or a title.
        return None
    if _LISTED.search(masked(line)) or _BONUS_IN_BRACKETS.search(line):
        return None
    if (_FIGURES.search(masked(line)) or is_field(line)) and not rated(line):
        return None
    if _FURNITURE.search(line) or (grid_words.role_of(line) and line != "Max"):
        return None
    return _unless_remark(line)


def before_details(line: str) -> NamedLine | None:
    lead = _BEFORE_DETAILS.fullmatch(line)
    is_name = lead and in_plain_line(lead["name"]) and is_personal(lead["name"])
    return NamedLine(lead["name"], lead["rest"]) if lead and is_name else None


def as_subject(paragraph: str) -> str | None:
    """Return the name that a paragraph about someone opens with."""
    subject = _SUBJECT.match(paragraph)
    if not subject or _NO_SUBJECT.match(paragraph) or _SHEET_WORD.search(subject["name"]):
        return None
    return in_plain_line(subject["name"])


def is_field(line: str) -> bool:
    """Say whether a line is a label that was left empty, or one with a number and no colon."""
    is_shaped_so = line.endswith(":") or any(map(str.isdigit, line))
    return is_shaped_so and bool(_SHEET_WORD.search(line))


def is_personal(name: str) -> bool:
    """Say whether a name may be someone's own, and does not say what they are."""
    name = name.partition(", ")[0]
    return not (is_description(name) or _CALLING.search(name) or name[-1].isdigit() or "/" in name)


def _unless_remark(line: str) -> str | None:
    words = re.sub(r"(?i)\bthe\b|[()]", "", line)
    if sentences.has_grammar(words) or sentences.is_prose(words):
        return None
    return in_title(line)


@remembered
def in_field(line: str) -> NamedLine | None:
    """Return the name in a line such as `Name: Ilse Career: Scum`, or None if it has no such field."""
    label = _FIELD.search(line[:_LONGEST_LINE]) if ":" in line or "=" in line else None
    if not label:
        return None
    name, *after = _NEXT_FIELD.split(line[label.end() :], maxsplit=1)
    rest = " ".join([line[: label.start()], *after]).strip()
    if labels.own_label(name) or STAGE.fullmatch(name):
        return None
    if scores := score_lines.scores_in(name):
        start = scores[0].start
        if len(scores) > 2 and start:
            rest = f"{name[start:]}; {rest}"
            name = name[:start].strip(" ,-")
    if name.count('"') == 2 and name[0] == name[-1] == '"':
        name = name[1:-1]
    if len(name.split()) > 2 * _MOST_WORDS:
        return None
    return NamedLine(name.strip(), rest)


@remembered
def in_lead(line: str) -> NamedLine | None:
    """Return the name that opens a line of scores: `Boar: CR 2; hp 22`, or `Rat WS 30 BS 20`."""
    scores = score_lines.scores_in(line)
    end = scores[0].start if scores else len(line)
    if rating := _rating().search(masked(line[:end])):
        end = rating.start()
    elif not scores or labels.opens_section(line):
        return None
    lead, colon, value = masked(line[:end]).partition(":")
    name = _unless_remark(line[: len(lead)].strip(" ,."))
    if not name:
        return None
    if not rating and colon and value.strip() and ";" not in line:
        return None  # In `Size: Large Str 18`, the colon is a field's.
    if not rating and not colon and (is_description(name) or ";" in lead):
        return None
    return NamedLine(name, line[len(lead) :].lstrip(": "))
