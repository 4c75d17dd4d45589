"""Rewrites the many ways of labelling a score or a section as the ways that the reader knows."""

import re
from functools import cache

from bot.importing.characters import styles
from bot.importing.characters.blocks.memory import remembered

# Ends a pattern for a score's label: a number, or the end of a cell, must follow.
BEFORE_A_NUMBER = r"(?=\.? ?[:=]? ?\d|$| ?\|)"

# The scores that are spent in play, so that a sheet may give both a total and what is left.
POOL = r"wounds|hp|hit points|fate(?: points)?|fortune(?: points)?|action points"
TOTAL = r"(?:max(?:imum)?|total)\.?"
LEFT = r"(?:current|curr?|remaining)\.?"
_NUMBER = r" ?[:=]? ?(\d{1,3})"

_POOL_SPELLINGS = {
    # Wounds (current/total): 8/12
    rf"\b({POOL}):? \(?{LEFT} ?/ ?{TOTAL}\)?{_NUMBER} ?/{_NUMBER}": r"\1: \3; \1 left: \2",
    # Wounds (total/current): 12/8
    rf"\b({POOL}):? \(?{TOTAL} ?/ ?{LEFT}\)?{_NUMBER} ?/{_NUMBER}": r"\1: \2; \1 left: \3",
    # Wounds: Current 8, Total 12
    rf"\b({POOL}):? {LEFT}{_NUMBER}[ ,;/|]+{TOTAL}{_NUMBER}": r"\1: \3; \1 left: \2",
    # Wounds: Total 12, Current 8
    rf"\b({POOL}):? {TOTAL}{_NUMBER}[ ,;/|]+{LEFT}{_NUMBER}": r"\1: \2; \1 left: \3",
    # 12 wounds
    rf"(?:^|(?<=[,;] ))(\d{{1,3}}) ({POOL})(?=\.?$|[,;])": r"\2: \1",
    # Max HP, or Wounds (total)
    rf"(?<![\w/]){TOTAL} ({POOL})\b": r"\1",
    rf"\b({POOL}) \(?{TOTAL}\)?{BEFORE_A_NUMBER}": r"\1",
    # Current Fate, or Wounds (remaining)
    rf"\b{LEFT} ({POOL})\b": r"\1 left",
    rf"\b({POOL}) \(?{LEFT}\)?{BEFORE_A_NUMBER}": r"\1 left",
}
SHORT_NAMES = {
    "tou": "T",
    "tgh": "T",
    "tough": "T",
    "wnd": "Wounds",
    "wnds": "Wounds",
    "dx": "Dex",
    "agil": "Ag",
    "agl": "Ag",
    "intel": "Int",
    "perc": "Per",
    "wil": "WP",
    "fe": "Fel",
    "fell": "Fel",
    "infl": "Influence",
    "infamy": "Influence",
    "mv": "Move",
    "mov": "Move",
}
# The `Tou` of `Tou: 3`.
_SHORT_NAME = re.compile(rf"(?i)\b(?:{'|'.join(SHORT_NAMES)})(?=\.? ?(?:[:=]|- )? ?\d)")
# In `Fast 3/Tough 2` or `Level: Tough 2`, the word is a class and not a score.
_CLASS_LEVELS = re.compile(r"(?i)\b(?:hero|ordinary|class|level|cr)\b|\d ?/ ?[a-z]{4,12} \d")
# The labels that matter most in a fight, in Spanish, French, German, Italian and Polish.
_TRANSLATIONS = {
    r"^(?:heridas|blessures|lebenspunkte|ferite|żywotność):": "Wounds:",
    r"^(?:puntos de destino|points de destin|schicksalspunkte|punti fato):": "Fate:",
    r"^(?:armadura|armure|rüstung|armatura|pancerz):": "Armour:",
    r"^(?:armas|armes|waffen|armi|broń):": "Weapons:",
}
_SECTION_SPELLINGS = {
    # `Skills Dodge, Climb`, where the label was bold and had no colon.
    r"^(skills|talents|traits|feats|weapons|gear|trappings|possessions|armou?r(?= [a-z]))"
    r" (?:- )?(?!proficienc|tech|training|points|worn|and |& |[(|/+]|are |is |of |in |that |can )"
    r"(?=[^:]*$)": r"\1: ",
    # My talents are Jaded and Frenzy
    r"^(?:my|his|her|their) (skills|talents|traits|feats|weapons) are:? ": r"\1: ",
    # Character name Ilse Varn Player name Sue
    r"^char(?:acter)? name (?!player)([^:]{2,60}?)(?: player(?: name)? ([^:]*))?$": r"Name: \1; \2",
    # T: 40 (Unnat. Tgh x2)
    r"^(\w{1,12}:? \d\d ?)\(unnat(?:ural)?\.? (?:[a-z]{1,12}\.? )?(x\d)\)": r"\1(\2)",
    # Wearing: flak coat
    r"^(?:wearing|wears|worn):": "Armour:",
    r"^(?:armed with|wielding|wields):? (?=[^\W\d])": "Weapons: ",
    r"^(?:carrying|carries|carried):(?= [^\W\d])": "Gear:",
    # Skills and such:
    r"^(?:[a-z']{1,12} ){0,2}(?<!untrained )(?<!no )(skills|talents|feats|gear|equipment|trappings)"
    r" (?:and (?:such|stuff|things)|i have|so far|etc\.?):?$": r"\1:",
    # Attacks: Uzi +4 (2d6)
    r"^attacks?:(?=.{1,80}\dd\d)": "Weapons:",
}


def _compiled(spellings: dict[str, str]) -> dict[re.Pattern[str], str]:
    return {re.compile(pattern, re.IGNORECASE): meant for pattern, meant in spellings.items()}


_LONGEST_LABEL = 30
_DIGIT = re.compile(r"\d")
_POOL_NAME = re.compile(rf"(?i)\b(?:{POOL})\b")
# Each of a pool's spellings has one of these: `Max`, `current`, or the `12 ` of `12 wounds`.
_POOL_SPELLING_SIGN = re.compile(rf"(?i){TOTAL}|{LEFT}|\d (?:{POOL})")
# The `(T)` of `Toughness (T): 30`.
_SHORT_FORM = re.compile(r"\([a-zA-Z]{1,3}\)(?= ?[:=|]| \d|$)")
_POOLS = _compiled(_POOL_SPELLINGS)
_SECTIONS = _compiled(_TRANSLATIONS | _SECTION_SPELLINGS)


@cache
def _name_given_twice() -> re.Pattern[str]:
    """Return a pattern for the label of `Toughness (T): 30`."""
    full_name = styles.any_of(style.full_score_names for style in styles.every())
    return re.compile(rf"(?i)\b({full_name}) ?{_SHORT_FORM.pattern}")


@cache
def _game_spellings() -> dict[re.Pattern[str], str]:
    spellings: dict[str, str] = {}
    for style in styles.every():
        spellings.update(style.line_spellings)
    return _compiled(spellings)


def _rewritten(text: str, spellings: dict[re.Pattern[str], str]) -> str:
    for pattern, meant in spellings.items():
        # Searching first is much the quicker where nothing matches, as is usual.
        if pattern.search(text):
            text = pattern.sub(meant, text)
    return text


def of_scores(text: str) -> str:
    """Return a line, or a label by itself, with its scores named as the games name them."""
    if text.lower() in SHORT_NAMES:
        return SHORT_NAMES[text.lower()]
    if _SHORT_NAME.search(text) and not _CLASS_LEVELS.search(text):
        text = _SHORT_NAME.sub(lambda name: SHORT_NAMES.get(name[0].lower(), name[0]), text)
    if _POOL_NAME.search(text) and _POOL_SPELLING_SIGN.search(text):
        text = _rewritten(text, _POOLS)
    if _SHORT_FORM.search(text):
        text = _name_given_twice().sub(r"\1", text)
    return _rewritten(text, _game_spellings())


@remembered
def respelled(line: str) -> str:
    """Return a line with its labels spelled as the reader knows them."""
    # A short name with no number after it may be a word, as `Tough` and `Fell` are.
    if line.isalpha():
        return line
    may_have_scores = len(line) <= _LONGEST_LABEL or _DIGIT.search(line)
    return _rewritten(of_scores(line) if may_have_scores else line, _SECTIONS)
