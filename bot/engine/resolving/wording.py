"""Puts steps into words. The words are made from the steps, so the two cannot disagree."""

from dataclasses import dataclass
from typing import assert_never

from bot.common.text import capital, counted, listed, signed
from bot.dice.formula import formula
from bot.engine.resolving.amount_wording import AmountWords
from bot.engine.resolving.severity import SERIOUS as SERIOUS
from bot.engine.resolving.severity import severity as severity
from bot.engine.tables import steps as kinds
from bot.engine.tables.documents import ConditionRule
from bot.engine.tables.steps import Step, Steps

# Directions 1 to 8, clockwise.
DIRECTIONS = (
    "ahead",
    "ahead and right",
    "to the right",
    "behind and right",
    "behind",
    "behind and left",
    "to the left",
    "ahead and left",
)
_UNTIL = {
    "this-turn": "this turn",
    "this-round": "this round",
    "next-round": "next round",
    "end-of-next-round": "until the end of next round",
    "next-turn": "until their next turn",
    "turn-next-round": "until next round",
    "next-attack": "for the next attack",
    "next-shot": "for the next shot",
    "fight": "for the rest of the fight",
    "treated": "until treated",
    "repaired": "until repaired",
    "readied": "until a weapon is readied",
    "healed": "until healed, a point an hour",
    "permanent": "for good",
}
LOST_ATTACK = "Next attack lost"
_SOAK = {
    "all": ", less Toughness and armour",
    "toughness": ", less Toughness but not armour",
    "armour": ", less armour",
    "none": "",
}


def time_span(minutes: int) -> str:
    """Return a length of time in words, such as `1 day 2 hours`."""
    parts = []
    for unit, size in reversed(kinds.MINUTES.items()):
        count, minutes = divmod(minutes, size)
        if count:
            parts.append(counted(count, unit.removesuffix("s")))
    return " ".join(parts)


def _uses_each(repeating: kinds.EachRound) -> bool:
    """Say whether any of the steps has `$each` in an amount."""
    for step in kinds.walk(repeating.steps):
        for field in kinds.AMOUNT_FIELDS:
            amount = getattr(step, field, None) or 0
            if any(name == "each" for _, name in formula(amount).names):
                return True
    return False


def _with_sign(amount: str) -> str:
    return amount if amount.startswith("−") else f"+{amount}"


def _blow(step: kinds.Blow) -> str:
    changes = []
    if step.location:
        changes.append(f"lands on the {step.location}")
    if step.least_armour:
        changes.append(f"meets at least {step.least_armour} armour")
    if step.times != 1:
        changes.append(f"costs {step.times} times the wounds")
    if step.plus:
        changes.append(f"costs {counted(step.plus, 'more wound')}")
    return f"the blow {listed(changes) or 'lands'}"


def _free_attack(step: kinds.FreeAttack) -> str:
    if step.by == "self":
        return "the attack is made again"
    if step.by == "own-weapon":
        return "a hit from their own weapon"
    weapon = "the attacker's weapon" if step.by == "opponent" else "the weapon"
    return f"a hit from {weapon}" if step.hits else f"an attack by {weapon}"


@dataclass(frozen=True)
class Words(AmountWords):
    """Describes steps, with the names of the scope's game and the values that the scope knows."""

    def steps(self, steps: Steps) -> str:
        """Return the words for several steps, as one clause."""
        texts = (self.step(step).rstrip(".") for step in steps)
        return ", ".join(texts) or "no effect"

    def step(self, step: Step) -> str:
        """Return the words for any one step."""
        self.ctx.budget.tick()
        match step:
            case kinds.Condition():
                return self._condition_step(step)
            case kinds.Modifier():
                return self._lasting(self.modifier(step), step)
            case kinds.WeaponState():
                return self._weapon_state(step)
            case kinds.EachRound():
                return self._each_round(step)
            case kinds.Countdown():
                return self._countdown(step)
            case kinds.Damage():
                return self._damage(step)
            case kinds.Fatigue():
                amount = self.amount(step.amount)
                return f"Fatigue set to {amount}" if step.op == "set" else f"{amount} Fatigue"
            case kinds.PoolChange():
                return f"{_with_sign(self.amount(step.amount))} {self._label(step.name)}"
            case kinds.Lift():
                return f"{self.condition(step.name)} ends"
            case kinds.Test():
                outcomes = f"pass, {self.steps(step.passed)}; fail, {self.steps(step.failed)}"
                return f"{self.test(step)}: {outcomes}"
            case kinds.Fact():
                return self._fact(step)
            case kinds.SubRoll():
                return self._sub_roll(step)
            case kinds.GoTo():
                return self._go_to(step)
            case kinds.Bystanders():
                return f"{self._filled_in(step.who)}: {self.steps(step.steps)}"
            case kinds.Hazard():
                return self._hazard(step)
            case kinds.Choice():
                return self._choice(step)
            case kinds.Note():
                return self._filled_in(step.text)
            case kinds.Scatter():
                return self._scatter(step)
            case kinds.Blow():
                return _blow(step)
            case kinds.FreeAttack():
                return _free_attack(step)
            case _:
                assert_never(step)

    def condition(self, name: str, each: int | str | None = None) -> str:
        """Return a condition's title, with its side, its rating or its amount each round."""
        rule = self._rule(name)
        if rule.limb and self.scope.side:
            return f"{rule.title} ({self.scope.side})"
        if each is None:
            return rule.title
        if rule.rated:
            return f"{rule.title} {self.amount(each)}"
        if rule.each_round and _uses_each(rule.each_round):
            return f"{rule.title} ({self.amount(each)} a round)"
        return rule.title

    def modifier(self, step: kinds.Modifier) -> str:
        """Return what a modifier does to scores, without how long it lasts."""
        text = self._change_to_scores(step)
        if step.only == "order":
            text += " for turn order"
        if step.floor:
            text += f" (not below {step.floor})"
        return text

    def test(self, step: kinds.Test) -> str:
        """Return the name of a test, such as `Toughness test at −10`."""
        stats = [self._label(stat) for stat in (step.stat, step.alternative) if stat]
        text = f"{listed(stats, 'or')} test"
        if step.half:
            text = f"half {text}"
        if step.using:
            text += f" on {self._label(step.using)}"
        if modifier := step.modifier:
            shift = signed(modifier) if isinstance(modifier, int) else self.amount(modifier)
            text += f" at {shift}"
        if step.difficulty is not None:
            text += f" (difficulty {step.difficulty})"
        return text

    def _duration(self, step: kinds.Lasting, default_until: str) -> str:
        """Return how long a step lasts, such as `for 2 rounds or until treated`."""
        span = self._span(step)
        if step.whose:
            turn = f"{capital(step.whose)}'s next turn"
            return f"until the end of {turn}" if span else f"until {turn}"
        if not span:
            return _UNTIL.get(step.until or default_until, "")
        until = _UNTIL.get(step.until or "")
        return f"for {span} or {until}" if until else f"for {span}"

    def _lasting(self, text: str, step: kinds.Lasting, rule: ConditionRule | None = None) -> str:
        """Add to the text how long the step lasts and what follows it.

        A step that gives no end of its own takes the one in its condition's `rule`.
        """
        if isinstance(step, kinds.Modifier) and step.op == "set":
            text = step.note or text
        if step.with_weapon:
            text += f" with {self._weapon_name()}"
        # A condition that is always for good, such as death, does not need to say so.
        default_until = rule.until if rule and rule.until != "permanent" else ""
        if duration := self._duration(step, default_until):
            text += f" {duration}"
        if step.note and not text.startswith(step.note):
            text += f" ({step.note})"
        if step.then:
            text += f", then {self._sequel(step)}"
        if step.treated:
            text += f"; once treated, {self.steps(step.treated)}"
        return text

    def _sequel(self, step: kinds.Lasting) -> str:
        """Return what follows a lasting step. A test that goes two ways has a line for each."""
        test = step.then[0]
        is_only_a_test = len(step.then) == 1 and not step.treated
        if not (is_only_a_test and isinstance(test, kinds.Test) and test.passed and test.failed):
            return self.steps(step.then)
        name = self.test(test.but(difficulty=test.difficulty or None))
        on_a_pass = capital(listed(map(self.step, test.passed)))
        on_a_failure = capital(listed(map(self.step, test.failed)))
        return f"one {name}:\n  ✓ {on_a_pass}\n  ✗ {on_a_failure}"

    # Each kind of step.

    def _condition_step(self, step: kinds.Condition) -> str:
        if step.name == "no-attack" and step.until == "next-attack":
            return f"{LOST_ATTACK} ({step.note})" if step.note else LOST_ATTACK
        return self._lasting(self.condition(step.name, step.each), step, self._rule(step.name))

    def _change_to_scores(self, step: kinds.Modifier) -> str:
        stats = listed(self._label(stat) for stat in step.stats)
        amount = self.amount(step.amount)
        if step.op == "halve":
            return f"{stats} halved"
        if step.op == "set":
            return f"{stats} set to {amount}"
        if step.op == "cap":
            return f"{stats} cut to {amount}"
        if step.until == "healed" and amount.startswith("−"):
            return f"{amount.removeprefix('−')} {stats} damage"
        if step.only == "tests":
            return f"{_with_sign(amount)} to {stats} tests"
        return f"{_with_sign(amount)} to {stats}"

    def _weapon_state(self, step: kinds.WeaponState) -> str:
        rule = self._rule(step.state) if step.state else None
        changes = []
        if rule:
            changes.append(rule.title.lower())
        if step.damage is not None:
            changes.append(f"takes {self.amount(step.damage)} damage")
        for key, value in step.becomes.items():
            if value is True:
                changes.append(f"{self._label(f'weapon.{key}')} for good")
            else:
                changes.append(f"{key} {value}")
        if step.clip:
            changes.append(f"clip {step.clip}")
        return self._lasting(f"{self._weapons_reached(step)}: {listed(changes)}", step, rule)

    def _weapons_reached(self, step: kinds.WeaponState) -> str:
        if step.which == "held":
            return "everything held"
        location = self.scope.location
        on_weapon_arm = location and location == self.ctx.body(self.scope.system).wielding
        if on_weapon_arm and not self.scope.weapon:
            return "anything in that hand"
        return self._weapon_name()

    def _each_round(self, step: kinds.EachRound) -> str:
        when = "after each round with an action" if step.if_acted else "each round"
        return f"{self._lasting(step.name, step)}; {when}: {self.steps(step.steps)}"

    def _countdown(self, step: kinds.Countdown) -> str:
        text = f"{step.name}: {self.steps(step.then)} in {self._span(step) or 'time'}"
        if step.until == "treated":
            text += " unless treated"
        if step.treated:
            text += f"; if saved, {self.steps(step.treated)}"
        return text

    def _damage(self, step: kinds.Damage) -> str:
        amount = self.amount(step.amount)
        damage = f"{step.type} damage" if step.type else "damage"
        if by_degrees := self._by_degrees(step.amount, damage):
            text = by_degrees
        elif not amount[0].isalpha():
            text = f"{amount} {damage}"
        elif amount.startswith("the"):
            text = f"{damage} equal to {amount}"
        else:
            text = f"{damage} equal to the {amount}"

        if step.location == "random":
            text += " to a random location"
        elif step.location and step.side:
            text += f" to the {step.side} {step.location}"
        elif step.location:
            text += f" to the {step.location}"
        return text + _SOAK[step.soak]

    def _fact(self, step: kinds.Fact) -> str:
        text = f"if {step.says}: {self.steps(step.yes)}"
        if step.no:
            text += f"; if not: {self.steps(step.no)}"
        return text

    def _sub_roll(self, step: kinds.SubRoll) -> str:
        words = Words(self.ctx, self.scope.knowing(step.name, step.dice)) if step.name else self
        parts = [words.steps(step.steps)] if step.steps else []
        for case in step.cases:
            if case.steps:
                faces = str(case.low) if case.low == case.high else f"{case.low}-{case.high}"
                parts.append(f"on {faces}, {words.steps(case.steps)}")
        text = "; ".join(parts) or "no effect"
        return f"{self.amount(step.dice)} ({step.why}): {text}" if step.cases else text

    def _go_to(self, step: kinds.GoTo) -> str:
        if step.row is None:
            return f"roll on {step.table}" if step.table else "roll again"
        row_name = f"row {step.row} of {step.table}" if step.table else f"row {step.row}"
        table = self.ctx.catalogue.table(step.table or self.scope.table or "")
        # Only the first row in a chain is spelled out, since rows may lead to each other.
        if not table or self.scope.depth:
            return f"{row_name} follows"
        deeper = Words(self.ctx, self.scope.but(depth=1))
        return f"{row_name} follows ({deeper.steps(table.row(step.row).steps)})"

    def _hazard(self, step: kinds.Hazard) -> str:
        if step.fuse is not None:
            text = f"{step.name} will go off in {counted(step.fuse, 'round')}"
        elif step.rounds is not None:
            text = f"{step.name} stays on the scene for {self._count(step.rounds, 'round')}"
        else:
            text = f"{step.name} stays on the scene {_UNTIL.get(step.until, 'until cleared')}"
        if step.who:
            text += f". {self._filled_in(step.who)}"
        if step.steps:
            text += f": {self.steps(step.steps)}"
        return text

    def _choice(self, step: kinds.Choice) -> str:
        options = (f"{option.label} ({self.steps(option.steps)})" for option in step.options)
        return f"a choice: {listed(options, 'or')}"

    def _scatter(self, step: kinds.Scatter) -> str:
        text = step.what
        if step.distance:
            text += f" {self._count(step.distance, step.unit)} away,"
        if isinstance(step.direction, int):
            return f"{text} {DIRECTIONS[(step.direction - 1) % len(DIRECTIONS)]}"
        return f"{text} in a random direction"
