"""The names that can be typed in a game: its own stats, and the features in force on a server."""

from typing import NamedTuple

from bot.engine.sheets.definition import Definition
from bot.engine.sheets.profile import Profile, Stat
from bot.engine.tables.catalogue import Catalogue
from bot.engine.tables.documents import Rules
from bot.engine.tables.features import Feature


class Vocabulary(NamedTuple):
    character: Profile
    weapon: Profile


def _extended(own: Profile, features: dict[str, Feature]) -> Profile:
    added = (
        Stat(
            key,
            each.title,
            "rated" if each.rated else "flag",
            (each.title, *each.aliases),
            default=each.rating,
        )
        for key, each in features.items()
        if key not in own.stats
    )
    return Profile(*own.stats.values(), *added)


def vocabulary_of(game: Definition, rules: Rules) -> Vocabulary:
    pieces = {
        key: Feature.model_construct(title=each.title, aliases=each.aliases)
        for key, each in rules.armour.items()
    }
    return Vocabulary(
        _extended(game.character, pieces | rules.talents), _extended(game.weapon, rules.qualities)
    )


def vocabulary(game: Definition, catalogue: Catalogue) -> Vocabulary:
    rules = catalogue.rules_of(game.system)
    if Vocabulary not in rules.memo:
        catalogue.budget.parsing(
            100 * (len(rules.talents) + len(rules.qualities) + len(rules.armour))
        )
        rules.memo[Vocabulary] = vocabulary_of(game, rules)
    found: Vocabulary = rules.memo[Vocabulary]
    return found
