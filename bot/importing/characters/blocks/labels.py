"""The words that stat blocks are labelled with, in any game."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from bot.engine.sheets.profile import squeezed
from bot.games.registry import GAMES
from bot.importing.characters import styles
from bot.importing.characters.blocks import spellings
from bot.importing.characters.blocks.block import Section
from bot.importing.characters.blocks.memory import remembered
from bot.importing.characters.brackets import masked, without_brackets

# What stands under a label. `arms` is weapons and armour together, and `log` is a record of
# advances, whose numbers are not the character's scores.
Topic = Section | Literal["arms", "log"]

# The sections that list what a character has.
LISTS = ("features", "weapons", "armour", "gear")

_LONGEST_LABEL = 60
# As long as `Attks`.
_LONGEST_SHORT_NAME = 5
# No label within a line starts sooner than this, as after `T3 `.
_SHORTEST_FIELD = 3
_FEATURES = (
    r"skills|talents|traits|feats|mutations|special (?:rules?|abilit(?:y|ies)|qualit(?:y|ies))"
)
_WEAPONS = r"weapons?|weaponry|armaments?"
_WEAPON_SORTS = r"melee|ranged|missile|hand[ -]to[ -]hand|close combat"
_ARMOUR = r"armou?r(?: points| worn)?"
_GEAR = r"gear|trappings|possessions|equipment|inventory|wargear|belongings"
_OTHER = (
    r"threat(?: rating| level)?|advancement|notes?|description|tactics|spells|career|race|species"
    r"|psychology|occupation|alignment|allegiances?|psychic powers|languages|background|role"
    r"|actions"
)
# These open a section even in the middle of a line.
_COMMON = (
    rf"{_FEATURES}|(?:(?:{_WEAPON_SORTS}) )?(?:{_WEAPONS})|melee|ranged|hand[ -]to[ -]hand"
    rf"|{_ARMOUR}|{_GEAR}|full atk|atk|full attack|{_OTHER}"
)
_TOPICS: dict[Topic, str] = {
    "features": rf"{_FEATURES}|skill|talent|trait|feat|class features|speciali[sz]ations"
    r"|weapon skills|proficiencies|trained|known|special attacks|sq|sa|psychological traits",
    "weapons": rf"(?:(?:{_WEAPON_SORTS}|primary|secondary|main) )?(?:{_WEAPONS})(?: \d)?"
    rf"|{_WEAPON_SORTS}|sidearm|atk|full atk|full attack",
    "armour": rf"{_ARMOUR}|protection",
    "gear": rf"{_GEAR}|items|kit",
    "log": r"(?:xp|exp|experience|advances?|advancements|level[ -]ups?|progression)"
    r"(?: points)?(?: (?:log|spent|spend|spending|taken|bought|purchased|purchases|scheme))?"
    r"|(?:spent|planned|future|purchased|characteristic) (?:xp|experience|advances)",
    "other": rf"{_OTHER}|untrained(?: basic)?(?: skills)?|appearance|personality|history|backstory"
    r"|biography|bio|story|aptitudes|powers|money|wealth|contacts|motivations?|quirks?"
    r"|disorders|malignancies|career exits|career skills|action cards|cybernetics|implants",
    "scores": r"(?:(?:main|secondary|derived|combat|vital|base) )?"
    r"(?:profiles?|stats|statistics|stat ?block|stat ?line|characteristics|attributes)"
    r"|abilities|ability scores|scores|combat|saves|saving throws|vitals|defen[cs]es?|offen[cs]e",
}
_TOPIC = re.compile(
    "|".join(f"(?P<{topic}>{words})" for topic, words in _TOPICS.items()), re.IGNORECASE
)
# No label has two digits together or a semicolon, unless in brackets or as a rank.
_NO_LABEL = re.compile(r"[^(+]*(?:\d\d|;)")
# The `Basic` of `Basic Skills`, or the `list` of `Gear list`.
_QUALIFIER = re.compile(
    r"(?i)^(?:(?:basic|advanced|trained|known|starting|current|career|class|racial|bonus|other"
    r"|home ?world|background|role|occupation|species|origin|regimental|elite"
    r"|general|additional|acquired|carried|worn|equipped|personal|my|combat) )+"
    r"| (?:list|known|carried|trained)$"
)
# What parts the labels of `Skills, Talents & Traits`.
_AND = re.compile(r"(?i),? and |,? ?[&/+] ?|, ")
# `Skills:` or `Talents (Strong Hero):` within a line, but not `Specialist Weapon:`.
_INNER_LABEL = re.compile(
    r"(?i)\b(?=[a-z]{3})(?<!-)(?<!natural )(?<!specialist )(?<!exotic )(?<!hand )"
    rf"(?:basic |advanced )?(?:{_COMMON})(?:(?: and | & |/)(?:{_COMMON}))?(?: ?_{{3,42}})? ?:"
)
# Any label that opens a line: `Home World:`.
_OWN_LABEL = re.compile(r"([^\W\d][\w /'’&()+.!-]{0,45}?) ?:(?!//)")
# The end of a sentence, but not of `Dr. ` or `Max. `.
_SENTENCE_END = re.compile(r"(?:\w{4}|\))\. ")
# The label of a list of skills that all have one rank: `+10: Dodge, Parry`.
_RANK = re.compile(r"(?i)(?:(?:trained|known|skills) (?:at )?)?\(?(\+[123]0)\)?")
# A score that stands on a line of its own between sections: `Fate Points: 3`.
_LONE_SCORE = re.compile(
    rf"(?i)({spellings.POOL}|fate threshold|wound threshold|movement|move|speed|insanity|corruption"
    r"|fatigue|initiative|fort(?:itude)?|ref(?:lex)?|will|saves|reputation)"
    r"(?: points| left| save)?(?: ?[:=] ?| )(?:fort )?[+-]?\d"
)

NAME = re.compile(
    r"(?i)(?:(?:character|char|npc|creature|monster)[ _]?)?name|character|npc|creature"
)


class LabelledText(NamedTuple):
    """Part of a line. The first part has no label if the line opens without one."""

    label: str
    text: str


def _single_topic(label: str) -> Topic | None:
    known = _TOPIC.fullmatch(label) or _TOPIC.fullmatch(_QUALIFIER.sub("", label))
    return next(topic for topic in _TOPICS if known[topic]) if known else None


def topic_of(label: str) -> Topic | None:
    """Return what stands under a label or a heading, or None if it is not a known one."""
    if not label or len(label) > _LONGEST_LABEL or _NO_LABEL.match(label):
        return None
    return _topic_of(label)


@lru_cache(maxsize=4096)
def _topic_of(label: str) -> Topic | None:
    if rank_in(label):
        return "features"
    words = without_brackets(label).strip(" :")
    topics = {_single_topic(part) for part in _AND.split(words)}
    if len(topics) == 1:
        return topics.pop()
    if None in topics:
        return None
    if "weapons" in topics and "gear" not in topics:
        return "arms"
    if "features" in topics:
        return "features"
    return "gear" if topics & {"gear", "armour"} else "other"


def section_of(label: str) -> Section | None:
    """Return the section that a label opens. A label for scores or for a log opens none."""
    topic = topic_of(label)
    if topic == "arms":
        return "weapons"
    if topic in ("scores", "log"):
        return None
    return topic


def is_qualifier(heading: str) -> bool:
    """Say whether a heading only divides a list, as `Basic` and `Advanced` do."""
    return bool(_QUALIFIER.fullmatch(f"{heading} "))


def rank_in(label: str) -> str:
    """Return the `+10` of a label that gives that rank to every skill under it."""
    rank = _RANK.fullmatch(label)
    return rank[1] if rank else ""


@remembered
def own_label(line: str) -> str:
    """Return whatever label opens the line, known or not."""
    label = _OWN_LABEL.match(line)
    if not label or _SENTENCE_END.search(label[1]):
        return ""
    return label[1] if label[1].count("(") == label[1].count(")") else ""


def _inner_labels(text: str, start: int) -> Iterator[re.Match[str]]:
    """Yield each section's label after `start`. Only what stands before a colon is searched."""
    while (colon := text.find(":", start)) >= 0:
        window = max(start, colon - _LONGEST_LABEL, _SHORTEST_FIELD)
        if label := _INNER_LABEL.search(text, window, colon + 1):
            yield label
        start = colon + 1


def _may_end_a_field(text: str, *, is_labelled: bool, next_label: str) -> bool:
    """Say whether a label may follow this text. In `Xeno mesh armour: 4`, `armour` is no label."""
    if not text or not text[-1].isalpha():
        return True
    is_field = is_labelled or ":" in text or any(map(str.isdigit, text))
    return is_field and next_label[0].isupper()


def _is_label_alone(line: str) -> bool:
    topic = topic_of(line.rstrip(" :-"))
    # `Tactics (Assault)` and `Armour (4)` are items of a list.
    is_item = (topic == "other" and line.endswith(")")) or bool(topic and re.search(r"\d\)", line))
    return bool(topic) and not is_item


@remembered
def split(line: str) -> list[LabelledText]:
    """Split a line at each section's label that is outside brackets."""
    if _is_label_alone(line):
        return [LabelledText(line.strip(" :-"), "")]
    # With a number after it, this is a score. By itself it heads a list of weapons.
    if line.lower() in ("attack", "attacks", "attacks:"):
        return [LabelledText("Weapons", "")]
    if ":" not in line:
        return [LabelledText("", line)]
    outside_brackets = masked(line)
    colon = outside_brackets.find(":")
    label = ""
    start = 0
    topic = topic_of(line[:colon]) if colon > 0 else None
    # `Stats: WS 35` opens the scores, but `Defense: 15` is one of them.
    is_one_score = topic == "scores" and not line[colon + 1 :].strip()[:1].isalpha()
    if topic and not is_one_score:
        label = line[:colon].strip()
        start = colon + 1
    parts = []
    for inner in _inner_labels(outside_brackets, start):
        before = line[start : inner.start()].strip()
        if not _may_end_a_field(before, is_labelled=bool(label), next_label=inner[0]):
            continue
        parts.append(LabelledText(label, before))
        label = line[inner.start() : inner.end() - 1].strip()
        start = inner.end()
    parts.append(LabelledText(label, line[start:].strip()))
    return parts


@remembered
def opens_section(line: str) -> bool:
    return bool(split(line)[0].label)


@remembered
def of_list(line: str) -> str:
    """Return the label that opens a line, in lower case, if it is that of a list."""
    label = split(line)[0].label
    return label.lower() if label and section_of(label) in LISTS else ""


@remembered
def is_lone_score(line: str) -> bool:
    """Say whether the line opens with a score such as Wounds, which no list would hold."""
    return bool(_LONE_SCORE.match(line))


@cache
def _score_keys() -> dict[str, str]:
    """Return the key for each name of a core score. Where games differ, the first one's is used."""
    keys = {name: name for style in styles.every() for name in style.other_columns}
    for system, style in reversed(styles.by_system().items()):
        for name, stat in GAMES[system].character.names.items():
            if stat.key in style.core_scores:
                keys[squeezed(name)] = stat.key
    return keys


def score(label: str) -> str | None:
    """Return the key of the core score that a label names, in any game and any spelling."""
    # Most of what is asked about is a number, or an ordinary word with no other spelling.
    if len(label) > _LONGEST_LABEL or label[:1].isdigit():
        return None
    is_long_word = len(label) > _LONGEST_SHORT_NAME and label.isascii() and label.isalpha()
    if is_long_word and label.lower() not in spellings.SHORT_NAMES:
        return _score_keys().get(label.lower())
    return _score(label)


@lru_cache(maxsize=16_384)
def _score(label: str) -> str | None:
    label = label.strip(" .:")
    keys = _score_keys()
    return keys.get(squeezed(label)) or keys.get(squeezed(spellings.of_scores(label)))


@cache
def rating_label() -> str:
    """Return a pattern for the label of a rating that follows a name."""
    return styles.any_of(label for style in styles.every() for label in style.rating_labels)
