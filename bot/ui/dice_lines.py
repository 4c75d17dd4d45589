"""Lists the faces that were rolled, in small print at the foot of a reply."""

from itertools import groupby

from bot.dice.source import Roll, percentile
from bot.ui.reply import Line

# It parts a name from what was rolled, as in "Ada's initiative".
_POSSESSIVE = "'s "


def dice_lines(rolls: list[Roll]) -> list[Line]:
    """List every die. A new line starts at a labelled pool, or where those who may see change."""
    lines = []
    for (private_to, pool), of_line in groupby(rolls, lambda roll: (roll.private_to, roll.pool)):
        groups = [_group_in_words(list(alike)) for _, alike in groupby(of_line, _kind_of)]
        label = f"{pool}: " if pool else ""
        lines.append(Line(f"🎲 {label}{' · '.join(groups)}", "dice", only=private_to))
    return lines


def _kind_of(roll: Roll) -> tuple[str, int, bool]:
    """Return what dice share if they are listed together, whoever each was rolled for."""
    name, _, purpose = roll.why.rpartition(_POSSESSIVE)
    return purpose, roll.sides, bool(name)


def _group_in_words(alike: list[Roll]) -> str:
    """Return `damage d10: 3, 9`, or for several characters, `initiative d10: Ada 4, Bo 7`."""
    first = alike[0]
    if all(roll.why == first.why for roll in alike):
        return f"{first.why} d{first.sides}: {', '.join(map(_face_in_words, alike))}"
    faces = []
    for roll in alike:
        name, _, purpose = roll.why.rpartition(_POSSESSIVE)
        faces.append(f"{name} {_face_in_words(roll)}")
    return f"{purpose} d{first.sides}: {', '.join(faces)}"


def _face_in_words(roll: Roll) -> str:
    face = percentile(roll.face) if roll.sides == 100 else str(roll.face)
    if roll.reads:
        # A die that stands in for a d5 shows both numbers. A die of symbols shows only those.
        face = f"{face} → {roll.reads}" if roll.reads.startswith("d5") else roll.reads
    return f"{face} (typed)" if roll.typed else face
