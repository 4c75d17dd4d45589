"""Checks that need more than one file: references that dangle, and rows that loop."""

from collections.abc import Iterable, Iterator, Mapping

from bot.common import limits
from bot.common.errors import Refusal
from bot.common.text import slug
from bot.dice.formula import formula
from bot.engine.reading import stat_lines
from bot.engine.sheets.definition import ROLLS, Definition
from bot.engine.sheets.sheet import split_speciality
from bot.engine.sheets.vocabulary import vocabulary, vocabulary_of
from bot.engine.tables import steps as kinds
from bot.engine.tables.catalogue import Catalogue, merged
from bot.engine.tables.documents import ConditionRule, Document, Row, Rules, Table
from bot.engine.tables.expression import compiled, names_in
from bot.engine.tables.features import DIALS, FACTS, OCCASIONS, OWNERS, RATING_RANGE, Holding, Rule
from bot.engine.tables.steps import ASKED, Steps

# The `$names` that any step may use.
_SUPPLIED = {"each", *ASKED}
_MOST_FOR_A_FIGURE = 999


def _expressions_of(rule: Rule) -> list[int | str]:
    sums = (rule.add, rule.set, rule.times, rule.grants, rule.values, rule.costs)
    return [rule.when, *(expression for part in sums for expression in part.values())]


def expressions(document: Rules) -> Iterator[tuple[str, int | str | None]]:
    """Yield every expression in a rules file, after the place where it stands."""
    holders = {f"condition {name}": rule.rules for name, rule in document.conditions.items()}
    for section in Rules.FEATURES:
        for name, feature in document.section(section).items():
            holders[f"{section}.{name}"] = feature.rules
            if feature.check:
                yield f"{section}.{name}, check", feature.check.difficulty
    for holder, rules in holders.items():
        for index, rule in enumerate(rules):
            for expression in _expressions_of(rule):
                yield f"{holder}, rules.{index}", expression


def unreadable_expression(document: Document) -> str | None:
    """Describe the first text that stands for an expression and is none."""
    if isinstance(document, Table):
        return None
    for place, expression in expressions(document):
        if isinstance(expression, str):
            try:
                compiled(expression)
            except ValueError as fault:
                return f"{place}: {fault}"
    return None


def _prefixed(prefix: str, faults: Iterable[str]) -> Iterator[str]:
    return (prefix + fault for fault in faults)


def _steps_of(condition: ConditionRule) -> Steps:
    steps: list[kinds.Step] = [*condition.modifiers]
    if condition.each_round:
        steps.append(condition.each_round)
    steps += [*condition.on_use, *condition.twice]
    if condition.mend:
        steps += [*condition.mend.first, *condition.mend.then]
    return tuple(steps)


class Checker:
    """Checks one document against its game, or if it names no game, against them all."""

    def __init__(
        self, catalogue: Catalogue, games: Mapping[str, Definition], document: Document
    ) -> None:
        self._catalogue = catalogue
        self._document = document
        self._systems = list(games)
        self._games = [game for game in games.values() if document.system in (None, game.system)]
        self._conditions = self._known_conditions()
        self._stats = self._known_stats()
        self._parts = list(dict.fromkeys(part for game in self._games for part in game.body.parts))

    def _known_conditions(self) -> dict[str, ConditionRule]:
        conditions: dict[str, ConditionRule] = {}
        for rules in self._rules_files():
            conditions |= rules.conditions
        return conditions

    def _rules_files(self) -> list[Rules]:
        """Return the rules in force in the document's games, and the document if it adds to them."""
        rules_files = [self._catalogue.rules_of(game.system) for game in self._games]
        if isinstance(self._document, Rules):
            rules_files.append(self._document)
        return rules_files

    def _known_stats(self) -> set[str]:
        """Return all that a step can name as a stat."""
        stats = {*ROLLS, *(f"has.{name}" for name in self._conditions)}
        for game in self._games:
            stats.update(game.character.stats, game.groups, game.labels, game.tested)
            stats.update(f"weapon.{key}" for key in game.weapon.stats)
        for rules in self._rules_files():
            stats.update(rules.talents)
            stats.update(f"weapon.{key}" for key in rules.qualities)
        return stats

    def faults(self) -> Iterator[str]:
        """Describe each fault, as `row 7, field: what is wrong`."""
        document = self._document
        if document.system not in (None, *self._systems):
            yield f"system: {document.system} is not one of {', '.join(self._systems)}"
        elif unreadable := unreadable_expression(document):
            yield unreadable
        elif isinstance(document, Table):
            yield from self._table_faults(document)
        else:
            yield from self._figure_faults(document)
            for name, condition in document.conditions.items():
                yield from _prefixed(f"condition {name}, ", self._condition_faults(condition))
            yield from self._gear_faults(document)
            yield from self._feature_faults(document)

    def _table_faults(self, table: Table) -> Iterator[str]:
        without_loops: set[tuple[str, int]] = set()
        for row in table.rows:
            prefix = f"row {table.label(row)}, "
            yield from _prefixed(prefix, self._steps_faults(row.steps, "steps", _SUPPLIED))
            if self._loops(table, row, [], without_loops):
                yield f"{prefix}steps: goto leads round in a loop"

    def _figure_faults(self, rules: Rules) -> Iterator[str]:
        known = self._catalogue.rules_of(rules.system).figures
        for name in rules.figures:
            if name not in known:
                yield f"figures.{name}: unknown figure"
        for name, value in rules.figures.items():
            least = 1 if name.endswith("-die") else -_MOST_FOR_A_FIGURE
            if not least <= value <= _MOST_FOR_A_FIGURE:
                yield f"figures.{name}: {value} is out of range"

    def _condition_faults(self, condition: ConditionRule) -> Iterator[str]:
        limb = condition.limb
        if limb and not any(limb in game.body.paired for game in self._games):
            yield f"limb: {limb} is no paired part of the body"
        for act in condition.acts:
            if not any(act in rules.acts for rules in self._rules_files()):
                yield f"acts: unknown act {act}"
        yield from self._steps_faults(_steps_of(condition), "steps", _SUPPLIED)
        yield from self._rules_faults(condition.rules)

    def _gear_faults(self, rules: Rules) -> Iterator[str]:
        if not (rules.weapons or rules.armour):
            return
        for game in self._games:
            in_force = merged(self._catalogue.rules_of(game.system), [rules])
            words = vocabulary_of(game, in_force)
            for section, profile in (("weapons", words.weapon), ("armour", words.character)):
                for name, gear in getattr(rules, section).items():
                    try:
                        stat_lines.read(profile, gear.stats)
                    except Refusal as refusal:
                        yield f"{section}.{name}, stats: {str(refusal).rstrip('.')}"

    def _feature_faults(self, rules: Rules) -> Iterator[str]:
        for name, situation in rules.situations.items():
            for rating in situation.ratings_out_of_range():
                yield f"situations.{name}: a rating must be {RATING_RANGE}, not {rating}"
        can_do = {None, "reload", *(deed for game in self._games for deed in game.does)}
        for section in Rules.FEATURES:
            for name, feature in rules.section(section).items():
                place = f"{section}.{name}"
                if name != slug(name):
                    yield f"{place}: write its key as {slug(name)}"
                if feature.does not in can_do:
                    yield f"{place}, does: this game cannot {feature.does}"
                if feature.holds:
                    yield from _prefixed(f"{place}, holds: ", self._hold_faults(feature.holds))
                if check := feature.check:
                    for stat in (check.stat, check.alternative, *check.against):
                        yield from self._stat_faults(f"{place}, check", stat)
                yield from _prefixed(f"{place}, ", self._rules_faults(feature.rules))

    def _hold_faults(self, holding: Holding) -> Iterator[str]:
        if not any(holding.condition in rules.conditions for rules in self._rules_files()):
            yield f"unknown condition {holding.condition}"
        for action in holding.actions:
            if not any(action in rules.actions for rules in self._rules_files()):
                yield f"unknown action {action}"

    def _rules_faults(self, rules: tuple[Rule, ...]) -> Iterator[str]:
        dials = {*DIALS, *(dial for game in self._games for dial in game.dials)}
        facts = {*FACTS, *(fact for game in self._games for fact in game.facts)}
        for index, rule in enumerate(rules):
            place = f"rules.{index}"
            for dial in {*rule.add, *rule.set, *rule.times} - dials:
                yield f"{place}: unknown dial {dial}. This game reads {', '.join(sorted(dials))}"
            is_known_occasion = rule.on in (None, *OCCASIONS, *self._conditions)
            has_both_or_neither = bool(rule.on) == bool(rule.steps)
            if not (is_known_occasion and has_both_or_neither):
                yield f"{place}, on: steps need one of {', '.join(OCCASIONS)}, or a condition"
            for expression in _expressions_of(rule):
                for name in names_in(expression):
                    if name not in facts and name.partition(".")[0] not in OWNERS:
                        yield f"{place}: unknown name {name}"
            names = {*_SUPPLIED, "x", *rule.values}
            yield from self._steps_faults(rule.steps, f"{place}.steps", names)

    def _steps_faults(
        self, steps: Steps, path: str, names: set[str], depth: int = 1
    ) -> Iterator[str]:
        """Describe the faults of these steps and those inside them, which may use these `$names`."""
        if steps and depth > limits.NESTING:
            yield f"{path}: steps can nest {limits.NESTING} deep at most"
            return
        for index, step in enumerate(steps):
            place = f"{path}.{index}"
            yield from _prefixed(f"{place}.", self._amount_faults(step, names))
            yield from _prefixed(f"{place}.", self._step_faults(step))
            inner_names = names
            if isinstance(step, kinds.SubRoll) and step.name:
                inner_names = names | {step.name}
            for branch in step.branches():
                yield from self._steps_faults(branch, place, inner_names, depth + 1)

    def _amount_faults(self, step: kinds.Step, names: set[str]) -> Iterator[str]:
        for field in kinds.AMOUNT_FIELDS:
            for _, name in formula(getattr(step, field, None) or 0).names:
                if name not in names and name.replace("_", "-") not in self._stats:
                    yield f"{field}: ${name} is not a stat or a named roll"

    def _step_faults(self, step: kinds.Step) -> Iterator[str]:
        match step:
            case kinds.Condition():
                condition = self._conditions.get(step.name)
                if condition is None or condition.weapon:
                    yield f"name: unknown condition {step.name}"
            case kinds.Lift() if step.name not in self._conditions:
                yield f"name: unknown condition {step.name}"
            case kinds.PoolChange() if not any(game.pool(step.name) for game in self._games):
                yield f"name: unknown pool {step.name}"
            case kinds.WeaponState():
                yield from self._weapon_faults(step)
            case kinds.Damage(location="random"):
                pass
            case kinds.Damage(location=part) | kinds.Blow(location=part):
                if part and part not in self._parts:
                    yield f"location: {part} is not one of {', '.join(self._parts)}"
            case kinds.Modifier():
                for index, stat in enumerate(step.stats):
                    yield from self._stat_faults(f"stats.{index}", stat)
            case kinds.Test():
                yield from self._stat_faults("stat", step.stat)
                yield from self._stat_faults("alternative", step.alternative)
                yield from self._stat_faults("using", step.using)
            case kinds.Fact():
                yield from self._stat_faults("about", step.about)
            case kinds.GoTo():
                table = self._table(step.table)
                if table is None:
                    yield f"table: there is no table {step.table}; import that one first"
                elif step.row is not None and table.covering(step.row) is None:
                    yield f"row: {table.name} has no row {step.row}"

    def _stat_faults(self, field: str, stat: str | None) -> Iterator[str]:
        if stat and split_speciality(stat)[0] not in self._stats:
            yield f"{field}: unknown stat {stat}"

    def _weapon_faults(self, step: kinds.WeaponState) -> Iterator[str]:
        state = self._conditions.get(step.state or "")
        if step.state and not (state and state.weapon):
            yield f"state: unknown weapon state {step.state}"
        for key, value in step.becomes.items():
            profiles = (vocabulary(game, self._catalogue).weapon for game in self._games)
            if not any(stat_lines.accepts(profile, key, value) for profile in profiles):
                yield f"becomes: a weapon cannot have {key} {value}"

    def _table(self, name: str | None) -> Table | None:
        """Return the table that a `goto` means. With no name, that is the one being read."""
        document = self._document
        if not isinstance(document, Table) or name not in (None, document.name):
            return self._catalogue.table(name or "")
        if name is None and document.replaces:
            return self._catalogue.table(document.replaces) or document
        return document

    def _loops(
        self, table: Table, row: Row, trail: list[tuple[str, int]], cleared: set[tuple[str, int]]
    ) -> bool:
        """Say whether the row's `goto` steps lead back to a row on the trail that led to it.

        Rolling again is no loop, since it ends by chance or at the limit on nesting.
        """
        here = table.name, row.low
        if here in trail:
            return True
        if here in cleared or len(trail) > limits.NESTING:
            return False
        for step in kinds.walk(row.steps):
            if not isinstance(step, kinds.GoTo) or step.row is None:
                continue
            next_table = self._table(step.table) if step.table else table
            next_row = next_table.covering(step.row) if next_table else None
            if (
                next_table
                and next_row
                and self._loops(next_table, next_row, [*trail, here], cleared)
            ):
                return True
        cleared.add(here)
        return False
