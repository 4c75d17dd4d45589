"""The names that can be typed in a game: its own stats, and the features in force on a server."""

from dataclasses import replace
from typing import Literal, NamedTuple

from bot.engine.sheets.definition import CLIPS, COUNT, HIT, Definition
from bot.engine.sheets.profile import Profile, Stat, flag
from bot.engine.tables.catalogue import Catalogue
from bot.engine.tables.documents import Rules
from bot.engine.tables.features import Feature


class Vocabulary(NamedTuple):
    character: Profile
    weapon: Profile


# Every game's characters take this stat, which the engine plays.
TROOP = flag("troop", "Troop")

# What making one stat costs a command's budget, as bytes of JSON that take as long to parse.
_COST_OF_A_STAT = 100


def _stat_for(key: str, feature: Feature) -> Stat:
    kind: Literal["rated", "flag"] = "rated" if feature.rated else "flag"
    aliases = (feature.title, *feature.aliases)
    return Stat(
        key,
        feature.title,
        kind,
        aliases,
        default=feature.rating,
        named_ratings=feature.named_ratings,
        specialised=feature.any_speciality,
        specialities=feature.specialities,
        usual_speciality=feature.usual_speciality,
    )


def _extended(profile: Profile, features: dict[str, Feature], *shared: Stat) -> Profile:
    added = [
        _stat_for(key, feature) for key, feature in features.items() if key not in profile.stats
    ]
    taken = profile.stats.keys() | features.keys()
    added += [stat for stat in shared if stat.key not in taken]
    return Profile(*profile.stats.values(), *added)


def vocabulary_of(game: Definition, rules: Rules) -> Vocabulary:
    """Return the game's stats, with armour and talents for characters, and qualities for weapons."""
    armour = [
        replace(
            _stat_for(key, Feature.model_construct(title=piece.title, aliases=piece.aliases)),
            is_armour=True,
        )
        for key, piece in rules.armour.items()
        if key not in game.character.stats and key not in rules.talents
    ]
    character = _extended(Profile(*game.character.stats.values(), *armour), rules.talents, TROOP)
    return Vocabulary(character, _extended(game.weapon, rules.qualities, HIT, COUNT, CLIPS))


def vocabulary(game: Definition, catalogue: Catalogue) -> Vocabulary:
    """Return the vocabulary under a server's rules. It is made once, and kept with those rules."""
    rules = catalogue.rules_of(game.system)
    if Vocabulary not in rules.memo:
        stats = len(rules.talents) + len(rules.qualities) + len(rules.armour)
        catalogue.budget.parsing(_COST_OF_A_STAT * stats)
        rules.memo[Vocabulary] = vocabulary_of(game, rules)
    kept: Vocabulary = rules.memo[Vocabulary]
    return kept
