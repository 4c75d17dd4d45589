"""Keeps a sheet or a weapon to one feature of each slot, such as one kind of ammunition."""

from collections.abc import Iterable, Mapping

from bot.common.errors import Refusal
from bot.engine.reading.readings import Reading
from bot.engine.sheets.profile import Profile
from bot.engine.sheets.sheet import split_speciality
from bot.engine.tables.features import Feature


def slot_of(features: Mapping[str, Feature], stat: str) -> str | None:
    feature = features.get(split_speciality(stat)[0])
    return feature.slot if feature else None


def keep_one_in_each(
    features: Mapping[str, Feature], profile: Profile, reading: Reading, before: Iterable[str]
) -> None:
    """Have the reading take off whatever its features replace. Refuse two for one slot."""
    filled: dict[str, str] = {}
    for key, value in reading.stats.items():
        slot = slot_of(features, key)
        if slot is None or value is None or value is False:
            continue
        if slot in filled:
            both = f"{profile.label(filled[slot])} and {profile.label(key)}"
            raise Refusal(f"{both} cannot be used together. Keep one.")
        filled[slot] = key
    if not filled:
        return
    for key in before:
        if slot_of(features, key) in filled:
            reading.stats.setdefault(key, None)


def set_aside_extras(features: Mapping[str, Feature], reading: Reading) -> list[str]:
    """Leave only the first feature of each slot in a list that was imported, and return the rest."""
    filled = set()
    extras = []
    for key, value in list(reading.stats.items()):
        slot = slot_of(features, key)
        if slot is None or value is None or value is False:
            continue
        if slot in filled:
            del reading.stats[key]
            extras.append(key)
        filled.add(slot)
    return extras
