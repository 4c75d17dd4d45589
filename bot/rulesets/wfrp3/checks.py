"""Checks of a characteristic or a skill, other than attacks."""

from collections.abc import Hashable
from dataclasses import replace

from bot.interface import (
    Context,
    Dials,
    Exchange,
    Refusal,
    Scope,
    Sheet,
    Term,
    Tested,
    Verdict,
    Working,
    order,
    scores,
    skill_tests,
    split_speciality,
    steps,
)
from bot.rulesets.wfrp3 import acts, henchmen, opposed, recharge, specialisations, strain
from bot.rulesets.wfrp3.card_lines import Card
from bot.rulesets.wfrp3.dice_pool import ADDED_DICE, DicePool
from bot.rulesets.wfrp3.skills import ADVANCED, SKILL_NAMES, characteristic_for
from bot.rulesets.wfrp3.symbols import Result

# The standing feature whose lines belong to every check.
_EFFORT = "effort"
# The test situation in which both sides roll.
_COMPETITIVE = "competitive"
# The odds take it that no check outside an attack has lines for more symbols than these.
_MOST_BOONS_USED = 2
_MOST_BANES_USED = 4


class PoolCheck:
    """One check: its pool, which may still be added to, and the card that its symbols are spent on.

    Making one looks up every score and changes nothing. An act gives its own `dials`.
    """

    def __init__(
        self, ctx: Context, sheet: Sheet, test: steps.Test, dials: Dials | None = None
    ) -> None:
        self.ctx = ctx
        self.sheet = sheet
        self.test = test
        self.pool = DicePool(ctx, sheet, test.stat, test.difficulty or 0, test.using)
        self.card = self._card(dials)

        self.pool.favour([*self.card.terms("test"), Term("modifier", int(test.modifier))])
        self.pool.add("fortune", specialisations.named_by(sheet, test.stat))
        for die in ADDED_DICE:
            self.pool.add(die, self.card.terms(die))
        if test.against and _COMPETITIVE not in test.situations:
            opposed.add_opposition(ctx, self.pool, test)

    def _card(self, act_dials: Dials | None) -> Card:
        """Return the rules that are about this check. The rest of those in play are for attacks."""
        test = self.test
        test_dials = skill_tests.dials(self.ctx, self.sheet, test)
        dials = act_dials or test_dials
        dials.facts.update(test_dials.facts, mental=not self.pool.is_physical)
        # A bare number of dice is neither physical nor mental, and so takes no effort.
        keys = (test.act,) if test.stat.isdecimal() else (test.act, _EFFORT)
        rules = [held for held in dials.held if held.key in keys or test_dials.speaks(held)]
        return Card(dials, rules)

    def roll(self, *, comets_succeed: bool = False, stars_used: bool = False) -> Result:
        """Roll the pool, spend its symbols, and queue what they cost the roller."""
        ctx = self.ctx
        sheet = self.sheet
        place = len(ctx.dice.rolls)
        rolled = replace(self.pool.roll(ctx, sheet, _outcome_key), stars_used=stars_used)
        if comets_succeed:
            self.card.graded = True
            rolled = rolled.with_comet_successes(rolled.comets)

        spending, otherwise = self.card.choose(sheet, rolled, place)
        result = spending.result
        tested = Tested(sheet, self.test.stat, 1, result.successes, result.passed, place)
        ctx.emit(tested)
        # A sheet with no id only stands in for a roll, and keeps no side effects.
        if sheet.id:
            tested.otherwise = otherwise
            self.card.buy(sheet, spending)
            self._suffer_side_effects(result)
        self._tell_own_result(result)
        return result

    def _tell_own_result(self, result: Result) -> None:
        """The working of a check against an NPC is secret, but its symbols are the player's own."""
        foe = self.ctx.sheet(self.test.opponent) if self.test.against else None
        if foe and foe.secret and not self.sheet.secret:
            self.ctx.say(self.sheet, result.describe())

    def _suffer_side_effects(self, result: Result) -> None:
        if not self.test.stat.isdecimal():
            strain.pay_for_effort(self.card, self.sheet, result, physical=self.pool.is_physical)
        acts.grant_manoeuvres(self.ctx, self.sheet, scores.total(self.card.terms("manoeuvres")))
        if result.delays:
            recharge.offer_delay(self.ctx, self.sheet, self.test.act)
        # An act's steps are run by the act.
        if not self.test.act:
            self._queue_steps()

    def _queue_steps(self) -> None:
        jobs = []
        for held, values in self.card.dials.fired("act"):
            if held in self.card.rules:
                scope = Scope(
                    system=self.sheet.system,
                    subject=self.sheet.id,
                    origin=held.title,
                    values=values,
                )
                jobs += [(step, scope) for step in held.rule.steps]
        self.ctx.first(jobs)

    def working(self, result: Result) -> str:
        return f"{result.describe()}, from {self.pool}"

    def verdict(self, result: Result) -> Verdict:
        boons = result.boons()
        facts = {
            "successes": max(result.successes, 0),
            "boons": max(boons, 0),
            "banes": max(-boons, 0),
        }
        rank = (result.successes,) if result.passed else ()
        return Verdict(result.passed, self.working(result), rank=rank, facts=facts)


def _outcome_key(result: Result) -> Hashable:
    """Return all of the result that can change what the check does."""
    boons = min(max(result.boons(), -_MOST_BANES_USED), _MOST_BOONS_USED)
    return result.passed, boons, result.exertions


def of_skill(ctx: Context, sheet: Sheet, stat: str, challenge: int = 0) -> PoolCheck:
    """Return a check that the rules call for, such as a healer's or a gunsmith's."""
    return PoolCheck(ctx, sheet, steps.Test(do="test", stat=stat, difficulty=challenge))


def refuse_if_illegal(test: steps.Test) -> None:
    if _COMPETITIVE in test.situations and (test.act or not test.against):
        raise Refusal("A competitive check needs a rival. Give /test with against:.")


def take(ctx: Context, sheet: Sheet, test: steps.Test) -> Verdict | None:
    """Roll a test. Return None if the sheet lacks the characteristic for it."""
    check = _best_check(ctx, sheet, test)
    if check is None:
        return None
    if test.against and _COMPETITIVE in test.situations:
        return _compete(check, test.against)
    # With no steps to follow, it is the game master who says what further successes are worth.
    check.card.graded = not (test.passed or test.failed or test.cause)
    result = check.roll()
    _remark_on_training(check)
    return check.verdict(result)


def take_for_act(exchange: Exchange, test: steps.Test) -> Verdict:
    """Roll an act's check, and spend its symbols on the act's own lines."""
    ctx = exchange.ctx
    sheet = exchange.attacker
    printed = exchange.rules.acts[exchange.attack.action].check
    if printed and printed.opposed and exchange.target:
        stats = printed.against or (test.stat,)
        test = test.but(against=opposed.best_stat(ctx, exchange.target, stats))
    scores.need(ctx, sheet, characteristic_for(test.stat))

    with ctx.dice.rolled_by(sheet.id):
        check = _best_check(ctx, sheet, test, exchange)
        assert check
        verdict = check.verdict(check.roll())
    name = skill_tests.Contestant(sheet, test).name(ctx)
    ctx.work(sheet, name, verdict.detail, also=exchange.target if test.against else None)
    return verdict


def _best_check(
    ctx: Context, sheet: Sheet, test: steps.Test, dials: Dials | None = None
) -> PoolCheck | None:
    """Return a check of whichever stat gives most dice, of those that the test allows."""
    sizes = {}
    for stat in filter(None, (test.stat, test.alternative)):
        if scores.score(ctx, sheet, test.using or characteristic_for(stat)) is not None:
            sizes[stat] = DicePool(ctx, sheet, stat, using=test.using).good_dice
    if not sizes:
        return None
    best = max(sizes, key=lambda stat: sizes[stat])
    check = PoolCheck(ctx, sheet, test.but(stat=best), dials)
    check.pool.add("fortune", henchmen.help_from_group(sheet))
    return check


def _remark_on_training(check: PoolCheck) -> None:
    sheet = check.sheet
    skill, _ = split_speciality(check.test.stat)
    if skill in ADVANCED and skill not in sheet.stats and sheet.id:
        text = f"{SKILL_NAMES[skill]} is an advanced skill that the sheet lacks, rolled untrained"
        check.ctx.aside(sheet, text)
    if "specialised" not in check.test.situations:
        specialisations.remark_on_unused(check.ctx, sheet, check.test.stat)


def _compete(check: PoolCheck, rivals_stat: str) -> Verdict:
    """Both sides roll at one difficulty. Most successes wins, and then most boons."""
    ctx = check.ctx
    rival = opposed.opponent(ctx, check.sheet, check.test)
    challenge = (check.test.difficulty or 0) + scores.total(check.card.terms("challenge"))
    scores.need(ctx, rival, characteristic_for(rivals_stat))

    result = check.roll(comets_succeed=True)
    with ctx.dice.rolled_by(rival.id):
        rivals_check = of_skill(ctx, rival, rivals_stat, max(challenge, 0))
        rivals_check.pool.add("fortune", henchmen.help_from_group(rival))
        rivals_result = rivals_check.roll(comets_succeed=True)
    ctx.work(rival, ctx.game(rival).label(rivals_stat), rivals_check.working(rivals_result))

    own_rank = (max(result.successes, 0), result.boons())
    rivals_rank = (max(rivals_result.successes, 0), rivals_result.boons())
    is_tied = own_rank == rivals_rank
    if is_tied:
        ctx.say(None, "Level on successes and on boons: the game master decides")
    return Verdict(own_rank > rivals_rank, check.working(result), facts={"tied": is_tied})


def roll_initiative(ctx: Context, sheet: Sheet) -> int | None:
    """Initiative is the number of successes on an Agility check."""
    if "ag" not in sheet.stats:
        return None
    pool = DicePool(ctx, sheet, "ag")
    if order.is_ambushed(ctx, sheet):
        pool.add("challenge", [Term("ambushed", 1)])
    elif order.is_ambushing(ctx, sheet):
        pool.add("fortune", [Term("has surprise", 1)])
    rolled = pool.roll(ctx, sheet)
    successes = rolled.successes
    source = f"from Agility: {pool}" if pool.reasons else "from Agility"
    ctx.work(sheet, "Initiative", Working.count(successes, source))
    if rolled.exertions:
        strain.suffer(ctx, sheet, physical=True, amount=1)
    return successes
