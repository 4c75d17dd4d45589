"""Recognises a weapon by its figures, and folds one that takes several lines into one."""

import re
from functools import cache
from typing import NamedTuple

from bot.importing.characters import styles
from bot.importing.characters.blocks import labels, sentences
from bot.importing.characters.blocks.block import LabelledLine, LineSpan
from bot.importing.characters.blocks.memory import remembered

_DICE = r"\b\d{0,2}d\d{1,2}\b"
_WEAPON_WORDS = r"\b(?:melee|ranged|thrown|damage|dmg|to hit)\b"
# The dice of `blocks 1d10 damage` are no weapon's.
PROTECTS = re.compile(
    r"(?i)\b(?:block|absorb|heal|restore|reduce|ignore|remove|prevent|stop|cure|regain)s? \d?d\d"
)
# `Pistol, 30m, 1d10+2` or `1d10 R, Pen 0`, on the line under a weapon's name.
_BARE_FIGURES = re.compile(
    r"(?i)(?:(?:melee|pistol|basic|heavy|thrown)[,;|] ?(?=[\d-])|\d{1,3} ?m[,;| ]|\d{0,2}d\d)"
)
# The labels of a weapon's figures in any game.
_FIGURE_LABELS = (
    r"damage(?: type)?|dmg|dam|range(?: increment)?|type|class|group|crit(?:ical)?|qualities"
    r"|special(?: rules| qualities)?|attack(?: bonus)?|to hit|rate of fire|penetration|magazine"
    r"|ammo|weight|availability|upgrades|mods|properties"
)
# A name, then its figures: `Sword (1d10 R)`, `Sword: 1d10 R`, `Sword - 1d10 R`, `Sword 1d10 R`.
_NAMED = re.compile(
    r"(?i)(?P<name>(?:\d\d?x? )?[^\W\d][^:;,()\[\]]{1,50}?)"
    r"(?: ?[:,] ?| - | (?=[(\[+]|\d{0,2}d\d|\d+ ?m\b|class\b|damage\b|dmg\b))(?P<figures>.+)"
)
# `Weapon Name: Knife; Damage: 1d4`
_NAME_FIELD = re.compile(r"(?i)(?P<weapon>weapon )?name ?: ?(?P<name>[^;,|]+)[;,|]? ?(?P<rest>.*)")
# `Damage dealt by mace: D6 + 5`
_DAMAGE_BY = re.compile(
    r"(?i)damage (?:dealt |done |caused )?(?:by|with|from) (?:(?:the|an?|his|her|its) )?"
    r"(?P<name>[^:]{2,40}): ?(?P<damage>.+)"
)
# The `(Basic; 1d10)` that ends a weapon's line.
_LAST_BRACKETS = re.compile(r" ?[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]\.?$")
# The `Special:` before a list of qualities, which says nothing.
_EMPTY_LABEL = re.compile(r"(?i)\b(?:special(?: rules| qualities)?|qualities|properties):? ")
_LONGEST_LINE = 400
_LONGEST_NAME_WORDS = 7
_MOST_CARD_LINES = 28


class _Patterns(NamedTuple):
    """What the games' styles say of weapons, joined together."""

    figures: re.Pattern[str]
    weapon_signs: re.Pattern[str]
    creature_signs: re.Pattern[str]
    # `Class Pistol`
    card_start: re.Pattern[str]
    # `Damage: 1d10`, `Pen 2` or `RoF S/2/-`
    figure: re.Pattern[str]
    # The space before the `Rng:` of `Whip Rng: 3m`.
    first_figure: re.Pattern[str]
    # The space before a card's label, where no separator stands.
    card_gap: re.Pattern[str]


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(styles.any_of(patterns), re.IGNORECASE)


@cache
def _patterns() -> _Patterns:
    every = styles.every()
    cards = [style.weapon_card for style in every if style.weapon_card]
    card_label = styles.any_of(card.labels for card in cards)
    damage_labels = [label for style in every for label in style.damage_columns]
    label = styles.any_of([_FIGURE_LABELS, card_label, *damage_labels])
    starts = [rf"(?:{card.first_label}):? (?:{card.first_values})\b" for card in cards]
    return _Patterns(
        figures=_any_of(_DICE, *(style.weapon_figures for style in every)),
        weapon_signs=_any_of(_WEAPON_WORDS, *(style.weapon_signs for style in every)),
        creature_signs=_any_of(*(style.creature_signs for style in every)),
        card_start=_any_of(*starts),
        figure=_any_of(rf"{label}(?: ?[:=]| [\d+-]| d\d| s/)", rf"{card_label} ", *starts),
        first_figure=_any_of(rf" (?={label}:)"),
        card_gap=_any_of(rf"(?<![;,]) (?={card_label}\b)"),
    )


def has_figures(text: str) -> bool:
    """Say whether the text gives a weapon's damage or range, as any game writes them."""
    return bool(_patterns().figures.search(text))


@remembered
def is_weapon(line: str) -> bool:
    """Say whether a line gives a weapon's name and figures, so that it needs no heading."""
    if len(line) > _LONGEST_LINE or not has_figures(line):
        return False
    patterns = _patterns()
    named = _NAMED.fullmatch(line)
    if not named or patterns.creature_signs.search(line) or patterns.figure.match(line):
        return False
    name = named["name"]
    if labels.score(name) or labels.is_lone_score(line) or has_figures(name):
        return False
    if len(name.split()) > _LONGEST_NAME_WORDS or sentences.is_prose(line):
        return False
    if sentences.has_grammar(named["figures"]) or PROTECTS.search(named["figures"]):
        return False
    return bool(patterns.weapon_signs.search(named["figures"]))


def _is_figure_line(line: LabelledLine) -> bool:
    if line.kind in ("heading", "aside") or len(line.text) > _LONGEST_LINE:
        return False
    return _opens_with_figure(line.text)


@remembered
def _opens_with_figure(text: str) -> bool:
    patterns = _patterns()
    is_bare = bool(_BARE_FIGURES.match(text) and patterns.weapon_signs.search(text))
    has_figure = is_bare or bool(patterns.figure.match(text))
    return has_figure and not patterns.creature_signs.search(text)


def _lines_under(lines: list[LabelledLine], index: int) -> list[LabelledLine]:
    """Return the lines after this one that could be its figures: labelled ones, or nested ones."""
    head = lines[index]
    if not head.text or head.kind == "aside" or _is_figure_line(head):
        return []
    under: list[LabelledLine] = []
    for line in lines[index + 1 : index + 1 + _MOST_CARD_LINES]:
        is_nested = head.kind == line.kind == "bullet" and line.level > head.level
        is_figure = _is_figure_line(line) or (is_nested and not is_weapon(line.text))
        if line.text and not is_figure:
            break
        under.append(line)
    while under and not under[-1].text:
        under.pop()
    return under if under and _can_head_card(head.text) else []


def _can_head_card(text: str) -> bool:
    if len(text) > _LONGEST_LINE:
        return False
    label, rest = labels.split(text)[0]
    if label:
        return bool(rest) and labels.topic_of(label) == "weapons"
    if _NAME_FIELD.match(text) or is_weapon(text):
        return True
    name = _patterns().card_start.split(text)[0].removesuffix(":")
    is_score = labels.is_lone_score(text) or labels.score(name.rpartition(" ")[0])
    return ":" not in name and not is_score and len(name.split()) <= _LONGEST_NAME_WORDS


def _name_and_figures(text: str) -> tuple[str, str]:
    """Part the first line of a weapon into its name and whatever figures it gives."""
    if field := _NAME_FIELD.fullmatch(text):
        return field["name"].strip(), field["rest"]
    if start := _patterns().card_start.search(text):
        name = text[: start.start()].strip(" :-")
        if "(" not in name or ")" in name:
            return name, text[start.start() :]
    label = _patterns().first_figure.search(text)
    if label and not re.search(r"[(\[:]", text[: label.start()]):
        return text[: label.start()].strip(" ,-"), text[label.end() :]
    brackets = _LAST_BRACKETS.search(text)
    if brackets and re.search(r"\d", brackets[1]):
        return text[: brackets.start()], brackets[1]
    named = _NAMED.fullmatch(text)
    if named and is_weapon(text) and not labels.opens_section(text):
        return named["name"], named["figures"]
    return text.removesuffix(":"), ""


def _written(name: str, figures: list[str]) -> str:
    about = "; ".join(figure.strip(" ;,.") for figure in figures if figure)
    about = _patterns().card_gap.sub("; ", about)
    about = _EMPTY_LABEL.sub("", about).replace("[", "(").replace("]", ")")
    return f"{name} [{about}]" if about else name


def _as_one_line(text: str, under: list[LabelledLine]) -> str | None:
    """Return a weapon as `Name [figures]`, or None if these lines are not a weapon to rewrite."""
    if damage := _DAMAGE_BY.fullmatch(text):
        is_rolled = has_figures(damage["damage"])
        return _written(damage["name"], [f"Damage {damage['damage']}"]) if is_rolled else None
    field = _NAME_FIELD.fullmatch(text)
    if not (under or field or _patterns().card_start.search(text)):
        return None
    name, figures = _name_and_figures(text)
    written = _written(name, [figures, *(line.text for line in under)])
    is_called_weapon = bool(field and field["weapon"])
    if field and not is_called_weapon and _patterns().creature_signs.search(written):
        return None
    return written if name and (has_figures(written) or is_called_weapon) else None


def folded(lines: list[LabelledLine]) -> list[LabelledLine]:
    """Return the lines, with each weapon's card of several lines made into one."""
    result = []
    index = 0
    while index < len(lines):
        line = lines[index]
        under = _lines_under(lines, index)
        is_short = 0 < len(line.text) <= _LONGEST_LINE and line.kind != "aside"
        text = _as_one_line(line.text, under) if is_short else None
        if text is None:
            result.append(line)
            index += 1
            continue
        last = under[-1] if under else line
        kind = "plain" if line.kind == "heading" else line.kind
        place = LineSpan(line.place.first, last.place.last)
        result.append(line._replace(place=place, text=text, kind=kind))
        index += 1 + len(under)
    return result
