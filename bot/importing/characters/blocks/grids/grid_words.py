"""Tells what a cell's text is: a value, a score's name, a heading such as Total, and so on."""

import re
from enum import Enum, auto
from functools import cache

from bot.engine.sheets.profile import squeezed
from bot.games.registry import GAMES
from bot.importing.characters import styles
from bot.importing.characters.blocks import labels
from bot.importing.characters.blocks.memory import remembered
from bot.importing.characters.brackets import without_brackets

LONGEST_LABEL = 40
# The length of `Fel`.
LONGEST_SHORT_NAME = 3
_MOST_INITIALS = 2


class Kind(Enum):
    """What a cell holds."""

    EMPTY = auto()
    # A number, dice, a dash or a spreadsheet's error.
    VALUE = auto()
    # The name of a core score, such as WS.
    SCORE = auto()
    # The name of any other number on a sheet, such as Fate or Dodge.
    STAT = auto()
    # A heading that says which of a score's figures stands there, such as Base.
    ROLE = auto()
    # The label of a character's name.
    NAME = auto()
    # The label of a list, such as Talents.
    SECTION = auto()
    # A label that has no bearing on the rules, such as Player.
    DETAIL = auto()
    TEXT = auto()


NUMBER_LABELS = (Kind.SCORE, Kind.STAT)
LABELS = (*NUMBER_LABELS, Kind.NAME, Kind.SECTION, Kind.DETAIL)


class Role(Enum):
    """Which of a score's several figures a row or a column holds. Each value is a pattern."""

    TOTAL = r"(?:grand |current )?totals?|tot|final|sum|total (?:score|value|bonus|mod(?:ifier)?)"
    CURRENT = r"curr?(?:ent)?(?: score| value)?|now|actual|effective|remaining|left"
    MAXIMUM = r"max(?:imum)?|threshold"
    SCORE = r"(?:ability )?scores?|values?|rating"
    BASE = r"base(?: score| value| save)?|start(?:er|ing)?(?: score| value)?|initial|roll(?:ed)?"
    ADVANCES = r"adv(?:ances?|ancements?|anced|s)?|upgrades?|increases?|improvements?"
    TAKEN = r"(?:adv(?:ances?)? )?(?:taken|bought|purchased)"
    SCHEME = r"(?:adv(?:anced?)? |career )?scheme|career(?: advances?)?|(?:advances? )?available"
    PART = (
        r"(?:ability|misc(?:ellaneous)?|other|racial|class|size|equip(?:ment)?|feat|magic)"
        r"(?: mod(?:ifier)?s?| bonus)?"
    )
    BONUS = r"(?:(?:char(?:acteristic)?|stat|unnatural) )?bonus(?:es)?|mod(?:ifier)?s?"
    UNNATURAL = r"unnat(?:ural)?"
    DICE = r"fortune(?: dice| die)?"
    PASSING = r"temp(?:orary)?(?: score| mod(?:ifier)?)?|damage(?: taken)?|spent|used|lost|average"
    COST = r"(?:xp |exp )?cost|e?xp(?: spent)?"


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_ROLE = _words("|".join(f"(?P<{role.name}>{role.value})(?: profile)?" for role in Role))
# `35`, `+2`, `(8)`, `45 (8)`, `8/12` or `1d10+3 I`.
_NUMERIC = _words(r"[(+x-]{0,2} ?d?\d.{0,19}")
_WORD = _words(r"[a-z]{4}")
# What stands where a number is missing, or where a spreadsheet could not work one out.
_NO_NUMBER = _words(r"-+|\?+|n/a|nan|#[a-z/0]{2,8}[!?]?|err:\d{3}|#{3,}")
_WHOLE_NUMBER = re.compile(r"([+-]?) ?(\d{1,6}) ?%?")
_TICKS = _words(r"(?:[x✓✔☑☒✅✗✘●•■◼⬛*] ?){1,5}|y|yes|true|\[x\]|wahr|vrai")
_NO_TICK = _words(r"[-☐□○◻⬜o ]*|n|no|false|\[ ?\]|falsch|faux")
# A footnote's mark, or the strokes that count advances: `35^1^`, `35†` or `35''`.
_FOOTNOTE = re.compile(
    r"\^\d{1,2}\^|(?<=\w)[†‡]{1,3}$|(?<=\w\w)\*{1,3}$|(?<=\d\d)['’]{1,4}$|^['’]{1,4}(?=\d\d)"
)
# What stands for a die after a score, as in `6 ∆`. The reader knows it as a square.
_DICE_MARKS = re.compile(r"(?<=[\d)]) ?([∆Δ△▲□◻◼▪⬜■]{1,4})")
_NAME = _words(r"(?:char|pc|acolyte|hero)(?:'s)? name|character's name|foe|enemy|monster")
_DETAIL = _words(
    r"player(?:'s)?(?: name)?|home ?world|class(?:es)?|rank|age|gender|sex|height|weight|eyes|hair"
    r"|skin|build|campaign|divination|quirks?|aptitudes|elite advances?|career (?:class|path|exits)"
    r"|current career|(?:total )?(?:e?xp|experience)(?: points| spent| total| to spend)?"
    r"|reputation|wealth(?: bonus)?|money|thrones|fatigue|critical damage|religion|birthplace"
)
# `Melee weapons`, `Basic skills`, `Talents/Traits` or `Weapon 2`.
_LIST_WORD = r"(?:skills?|talents?|traits?|feats?|gear|equipment|trappings|inventory|cybernetics)"
_LIST = _words(
    rf"(?:(?:basic|advanced|trained|other) )?{_LIST_WORD}(?:(?: ?[/&,] ?| and ){_LIST_WORD})?"
    r"(?: ?#?\d\d?)?|(?:weapon|armou?r) ?#?\d"
)
# The numbers that go down in play, whose current figure is not the character's score.
_POOL_WORD = r"(?:w|wnds?|wounds?|hp|hit points|fp|(?:fate|fortune|action)(?: points?)?)"
_POOL = _words(rf"{_POOL_WORD}|wound threshold")
_WHICH = r"(?:max(?:imum)?|total|curr?(?:ent)?|left|remaining)"
# `Max Wounds` or `HP current`.
_QUALIFIED_POOL = _words(rf"{_WHICH} {_POOL_WORD}|{_POOL_WORD} {_WHICH}")


@remembered
def unmarked(text: str) -> str:
    """Return a value without its footnote, and with any dice after it written as squares."""
    text = _FOOTNOTE.sub("", text).strip()
    return _DICE_MARKS.sub(lambda marks: "■" * len(marks[1]), text)


@remembered
def bare(label: str) -> str:
    """Return a label without its brackets, full stops and colon: `Adv. (x5):` is `Adv`."""
    words = without_brackets(label).replace(".", " ").replace("_", " ").split()
    return " ".join(words).strip(": ")


@remembered
def score_of(text: str) -> str | None:
    """Return the key of the core score that a cell names, as `Weapon Skill (WS):` does."""
    if len(text) > LONGEST_LABEL or any(map(str.isdigit, text)):
        return None
    return labels.score(text) or labels.score(bare(text))


@remembered
def role_of(text: str) -> Role | None:
    heading = _ROLE.fullmatch(bare(text))
    return Role[heading.lastgroup] if heading and heading.lastgroup else None


@cache
def _odd_values() -> re.Pattern[str]:
    return _words(styles.any_of(style.odd_score_values for style in styles.every()))


@cache
def _stat_names() -> frozenset[str]:
    return frozenset(
        squeezed(name)
        for game in GAMES.values()
        for name, stat in game.character.names.items()
        if stat.kind in ("number", "rank")
    )


def is_value(text: str) -> bool:
    if _NUMERIC.fullmatch(text):
        return not _WORD.search(text)
    return bool(_NO_NUMBER.fullmatch(text) or _odd_values().fullmatch(text))


def is_box(text: str) -> bool:
    """Say whether a cell is a box, ticked or not. An empty cell or a dash is none."""
    return is_tick(text) or (is_unticked(text) and not is_dash(text))


def is_pool(label: str) -> bool:
    return bool(_POOL.fullmatch(bare(label)))


def is_initials(label: str) -> bool:
    """Say whether a label is so short, as `I` and `Ag` are, that it may well be something else."""
    return len(label) <= _MOST_INITIALS and not is_pool(label)


def is_tick(text: str) -> bool:
    return bool(_TICKS.fullmatch(text))


def ticks_in(text: str) -> int:
    """Count the ticks in a cell: `xx` has two, and `yes` has one."""
    if not is_tick(text):
        return 0
    marks = text.replace(" ", "").lower()
    return len(marks) if len(set(marks)) == 1 else 1


def is_unticked(text: str) -> bool:
    return bool(_NO_TICK.fullmatch(text))


def is_dash(text: str) -> bool:
    return not text.strip("- ")


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


@remembered
def number_in(text: str) -> int | None:
    """Return the number that is all of a cell's text, such as `35%` or `+5`."""
    number = _WHOLE_NUMBER.fullmatch(text)
    return int(number[1] + number[2]) if number else None


@remembered
def kind_of(text: str) -> Kind:
    if not text:
        return Kind.EMPTY
    if is_value(text):
        return Kind.VALUE
    if len(text) > LONGEST_LABEL or ":" in text.rstrip(":"):
        return Kind.TEXT
    return _kind_of_word(text)


def _kind_of_word(text: str) -> Kind:
    label = bare(text)
    unbracketed = text.replace("(", "").replace(")", "").rstrip(":")
    if _QUALIFIED_POOL.fullmatch(unbracketed):
        return Kind.STAT
    if score_of(text):
        return Kind.SCORE
    if labels.NAME.fullmatch(label) or _NAME.fullmatch(label):
        return Kind.NAME
    if _DETAIL.fullmatch(label) or labels.section_of(label) == "other":
        return Kind.DETAIL
    # `Armour (Head)` is one number, and no list.
    if "(" in text and squeezed(unbracketed) in _stat_names():
        return Kind.STAT
    if labels.section_of(label) or _LIST.fullmatch(label):
        return Kind.SECTION
    if role_of(text) and not is_pool(text):
        return Kind.ROLE
    if squeezed(label) in _stat_names() or is_pool(text):
        return Kind.STAT
    return Kind.DETAIL if text.endswith(":") else Kind.TEXT
