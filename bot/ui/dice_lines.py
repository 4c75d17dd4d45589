"""Lists the faces that were rolled, in small print at the foot of a reply."""

from itertools import groupby

from bot.dice.source import Roll, percentile
from bot.ui.reply import Line

# It parts a name from what was rolled, as in "Ada's initiative".
_POSSESSIVE = "'s "


def dice_lines(rolls: list[Roll]) -> list[Line]:
    """List every die, with a new line where its readers change, and for each of several pools."""
    lines = []
    for private_to, same_readers in groupby(rolls, lambda roll: roll.private_to):
        for text in _by_pool(list(same_readers)):
            lines.append(Line(f"🎲 {text}", "dice", only=private_to))
    return lines


def _by_pool(rolls: list[Roll]) -> list[str]:
    owners = {roll.pool for roll in rolls if roll.pool}
    if len(owners) <= 1:
        return [_in_words(rolls)]
    texts = []
    for owner, pool in groupby(rolls, lambda roll: roll.pool):
        faces = _in_words(list(pool))
        texts.append(f"{owner}: {faces}" if owner else faces)
    return texts


def _in_words(rolls: list[Roll]) -> str:
    return " · ".join(_group_in_words(list(alike)) for _, alike in groupby(rolls, _kind_of))


def _kind_of(roll: Roll) -> tuple[str, int, bool]:
    """Return what dice share if they are listed together, whoever each was rolled for."""
    name, _, purpose = roll.why.rpartition(_POSSESSIVE)
    return purpose, roll.sides, bool(name)


def _group_in_words(alike: list[Roll]) -> str:
    """Return `damage d10: 3, 9`, or for several characters, `initiative d10: Ada (4), Bo (7)`."""
    purpose = alike[0].why
    is_for_several = any(roll.why != purpose for roll in alike)
    are_all_typed = len(alike) > 1 and all(roll.typed for roll in alike)
    faces = []
    for roll in alike:
        face = _face_in_words(roll)
        if is_for_several:
            name, _, purpose = roll.why.rpartition(_POSSESSIVE)
            face = f"{name} ({face})"
        if roll.typed and not are_all_typed:
            face += " (typed)"
        faces.append(face)
    group = f"{purpose} d{alike[0].sides}: {', '.join(faces)}"
    return f"{group} (all typed)" if are_all_typed else group


def _face_in_words(roll: Roll) -> str:
    face = percentile(roll.face) if roll.sides == 100 else str(roll.face)
    if not roll.reads:
        return face
    # A die that stands in for a d5 shows both numbers. A die of symbols shows only those.
    return f"{face} → {roll.reads}" if roll.reads.startswith("d5") else roll.reads
