"""Gathering a pool of dice for a check, and rolling it."""

from collections import Counter
from collections.abc import Iterable, Mapping

from bot.interface import (
    Context,
    Dice,
    Full,
    Sheet,
    SymbolDie,
    Term,
    limits,
    scores,
    signed,
    split_speciality,
)
from bot.rulesets.wfrp3.foresight import OutcomeKey, foresee
from bot.rulesets.wfrp3.skills import PHYSICAL, SKILLS, characteristic_for, fortune_dice_key
from bot.rulesets.wfrp3.symbols import DICE, RIGHTEOUS, Result

__all__ = ["ADDED_DICE", "DICE", "MOST_DICE", "DicePool", "Result", "roll", "roll_die", "spelled"]

# The most dice that a pool can hold.
MOST_DICE = 100
# The dice that a rule can add, each by the dial of its name.
ADDED_DICE = ("expertise", "fortune", "challenge", "misfortune")


class DicePool:
    """A pool for a characteristic or a skill, with the reason for each die that is added.

    It begins with a die for each point of the characteristic, an expertise die for each rank of
    training, and the challenge dice of the check's difficulty. `using` is a characteristic to take
    the place of the skill's own.
    """

    def __init__(
        self, ctx: Context, sheet: Sheet, stat: str, challenge: int = 0, using: str | None = None
    ) -> None:
        skill, _ = split_speciality(stat)
        self.sheet = sheet
        self.characteristic = using or characteristic_for(skill)
        self.score = scores.need(ctx, sheet, self.characteristic)
        self.reasons: list[str] = []
        self.counts = _characteristic_dice(self.score, self._stance(ctx))
        training = scores.score(ctx, sheet, skill) if skill in SKILLS else None
        self.counts["expertise"] = training or 0
        self.counts["challenge"] = challenge

        if fortune_dice := sheet.number(fortune_dice_key(self.characteristic)):
            self.add("fortune", [Term(ctx.game(sheet).label(self.characteristic), fortune_dice)])
        self.favour(scores.shifts(ctx, sheet, skill))
        # A penalty to a characteristic's tests holds for the skills that are rolled with it.
        if skill != self.characteristic:
            self.favour(scores.shifts(ctx, sheet, self.characteristic))
        # A bare number of dice is neither physical nor mental.
        if not stat.isdecimal():
            self._add_strain(sheet, self.score)
        is_bought_after = ctx.bought_for(len(ctx.dice.rolls)) == "die"
        self.fortune_points = int(sheet.has("fortunate")) + int(is_bought_after)
        self.add("fortune", [Term("fortune point", self.fortune_points)])

    def _stance(self, ctx: Context) -> int:
        """Return the stance that gives dice. Someone who is frightened has one die fewer."""
        stance = scores.score(ctx, self.sheet, "stance") or 0
        if not stance or not self.sheet.has("frightened"):
            return stance
        self.reasons.append("one stance die fewer: Frightened")
        return stance - 1 if stance > 0 else stance + 1

    @property
    def is_physical(self) -> bool:
        return self.characteristic in PHYSICAL

    @property
    def good_dice(self) -> int:
        """The dice that help, less those that hinder, for choosing the better of two pools."""
        bad_dice = self.counts["challenge"] + self.counts["misfortune"]
        return self.counts.total() - 2 * bad_dice

    def _add_strain(self, sheet: Sheet, score: int) -> None:
        """Each point of fatigue or stress above the characteristic adds a misfortune die."""
        if self.is_physical:
            excess = Term("fatigue", max(0, sheet.fatigue - score))
        else:
            excess = Term("stress", max(0, sheet.pool("stress") - score))
        self.add("misfortune", [excess])

    def add(self, die: str, terms: Iterable[Term]) -> None:
        """Add dice of one kind, or take them away for a negative term."""
        for label, amount in terms:
            if amount:
                self.counts[die] = max(0, self.counts[die] + amount)
                self.reasons.append(f"{signed(amount)} {die}: {label}")

    def favour(self, terms: Iterable[Term]) -> None:
        """Add each bonus as fortune dice, and each penalty as misfortune dice."""
        for label, amount in terms:
            self.add("fortune" if amount > 0 else "misfortune", [Term(label, abs(amount))])

    def roll(self, ctx: Context, sheet: Sheet, outcome_key: OutcomeKey | None = None) -> Result:
        """Roll the pool, which uses up any fortune die that was bought beforehand."""
        self.use_up_fortune()
        first_die = len(ctx.dice.rolls)
        result = roll(ctx.dice, self.counts, outcome_key)
        for die in ctx.dice.rolls[first_die:]:
            die.pool = sheet.name
        return result

    def use_up_fortune(self) -> None:
        sheet = self.sheet
        sheet.effects = [effect for effect in sheet.effects if effect.condition != "fortunate"]

    def __str__(self) -> str:
        dice = spelled(self.counts)
        return f"{dice} ({'; '.join(self.reasons)})" if self.reasons else dice


def _characteristic_dice(score: int, stance: int) -> Counter[str]:
    """Each step of stance swaps a characteristic die for a reckless or a conservative one."""
    swapped = min(abs(stance), score)
    stance_die = "reckless" if stance > 0 else "conservative"
    return Counter({"characteristic": score - swapped, stance_die: swapped})


def roll(dice: Dice, counts: Mapping[str, int], outcome_key: OutcomeKey | None = None) -> Result:
    """Roll so many dice of each kind. Each righteous success adds an expertise die."""
    if sum(counts.values()) > MOST_DICE:
        raise Full(f"A pool holds {MOST_DICE} dice at most. Check the scores and the modifier.")
    waiting: list[SymbolDie] = []
    for name, die in DICE.items():
        waiting.extend(die for _ in range(counts.get(name, 0)))
    if outcome_key:
        foresee(dice, tuple(waiting), outcome_key)

    symbols: Counter[str] = Counter()
    while waiting:
        die = _next_die(dice, waiting)
        waiting.remove(die)
        face = die.faces[roll_die(dice, die) - 1]
        symbols.update(face)
        if face == RIGHTEOUS and symbols[RIGHTEOUS] <= limits.OPEN_ENDED:
            waiting.append(DICE["expertise"])
    return Result(symbols)


def _next_die(dice: Dice, waiting: list[SymbolDie]) -> SymbolDie:
    """A face that was typed as a symbol goes to the first die that has it, wherever that stands."""
    if dice.typed:
        for die in waiting:
            if die.face_showing(dice.typed[0]):
                return die
    return waiting[0]


def roll_die(dice: Dice, die: SymbolDie, why: str | None = None) -> int:
    """Roll one die, and return the number of its face."""
    return dice.roll(die.sides, why or die.name, lambda face: die.faces[face - 1], symbols=die)


def spelled(counts: Mapping[str, int]) -> str:
    """Return a pool in words, such as `3 characteristic, 1 challenge`."""
    return ", ".join(f"{counts[name]} {name}" for name in DICE if counts.get(name)) or "no dice"
