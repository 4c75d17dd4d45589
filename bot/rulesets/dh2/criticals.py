"""The Critical Effects tables: one for each type of damage and each part of the body.

Damage beyond a character's last wound is critical damage, and its running total is the row that is
read. Righteous Fury reads a row at random.
"""

from collections.abc import Iterator, Sequence

from bot.interface import (
    Context,
    Dials,
    Scope,
    Sheet,
    Stage,
    Table,
    Term,
    Working,
    effects,
    resolver,
    scores,
    steps,
    troops,
)

TYPES = ("energy", "explosive", "impact", "rending")
# The cause of damage whose criticals no daemon shrugs off.
HOLY = "holy"


class CriticalEffect(Stage, name="dh2.critical"):
    """Reads a row of a Critical Effects table onto the scope's subject."""

    type: str
    # None has the row rolled, on a d5.
    row: int | None = None
    # It comes from a holy or force weapon, so no daemon shrugs it off.
    holy: bool = False

    def run(self, ctx: Context, scope: Scope) -> None:
        victim = ctx.sheet(scope.subject)
        if victim and ctx.is_dead(victim):
            return
        table = resolver.table_named(ctx, f"{scope.system}/{self.type}-{scope.location or 'body'}")
        number = self.row or resolver.roll_on(ctx, scope, table)
        may_survive = not _kills_outright(table, number)
        if victim and may_survive and not troops.drops(ctx, victim):
            dials = Dials(ctx, None, victim)
            if dials.value("shrugs") and not self.holy:
                _shrug_off(dials, victim, scope, table, number)
                return
            if dials.value("postpones"):
                _postpone(ctx, victim, scope, table, number)
                return
        resolver.read(ctx, scope, table, number, chosen=True)
        if may_survive:
            troops.drop(ctx, resolver.scope_of_row(scope, table, number))


def _shrug_off(dials: Dials, victim: Sheet, scope: Scope, table: Table, number: int) -> None:
    """Run only the steps of a row that may kill."""
    ctx = dials.ctx
    scope = resolver.scope_of_row(scope, table, number)
    if deadly := [step for step in _steps_of(table, number) if _may_kill(table, step)]:
        ctx.say(victim, f"{scope.origin} does only what may kill{dials.why('shrugs')}")
        ctx.then(scope, *deadly)
    else:
        ctx.say(victim, f"A critical that cannot kill does nothing{dials.why('shrugs')}")


def _postpone(ctx: Context, victim: Sheet, scope: Scope, table: Table, number: int) -> None:
    """Keep a row's injuries on the sheet for after the fight. What may kill is not put off."""
    scope = resolver.scope_of_row(scope, table, number)
    at_once = []
    injuries = []
    for step in _steps_of(table, number):
        harms_weapon = any(isinstance(inner, steps.WeaponState) for inner in steps.walk([step]))
        if harms_weapon or _may_kill(table, step):
            at_once.append(step)
        else:
            injuries.append(step)
    if injuries:
        later = steps.Condition(
            do="condition", name="postponed", note=scope.origin, then=tuple(injuries)
        )
        effects.land_condition(ctx, victim, scope, later)
        # The injuries will need to know which limb was hit.
        victim.effects[-1].side = scope.side
    ctx.then(scope, *at_once)


def _steps_of(table: Table, number: int) -> Iterator[steps.Step]:
    """Yield a row's steps, with those of any earlier row that it repeats."""
    for step in table.row(number).steps:
        match step:
            case steps.GoTo(table=None, row=int(repeated)) if repeated < number:
                yield from _steps_of(table, repeated)
            case _:
                yield step


def _is_death(step: steps.Step) -> bool:
    return isinstance(step, steps.Condition) and step.name == "dead"


def _kills_outright(table: Table, number: int) -> bool:
    return any(map(_is_death, _steps_of(table, number)))


def _may_kill(table: Table, step: steps.Step) -> bool:
    """Say whether a branch of a step kills at once. A wound that may kill later does not count."""
    if isinstance(step, steps.Lasting):
        return _is_death(step)
    for inner in steps.walk([step]):
        match inner:
            case steps.Condition(name="dead"):
                return True
            case steps.GoTo(table=None, row=int(number)) if _kills_outright(table, number):
                return True
    return False


def damage_taken(ctx: Context, sheet: Sheet) -> int:
    """Return the sheet's critical damage: how far its damage exceeds its Wounds."""
    if not sheet.wounds_lost:
        return 0
    wounds = scores.score(ctx, sheet, "wounds", "unhurt")
    return 0 if wounds is None else max(0, sheet.wounds_lost - wounds)


def adjusted(
    ctx: Context, sheet: Sheet, amount: int, additions: Sequence[Term]
) -> tuple[int, Working]:
    """Return damage with the changes that apply only if it turns critical, and their working.

    The attacker's talents may add to it. The victim's grit takes some off, but never the last point.
    """
    wounds_left = scores.score(ctx, sheet, "wounds")
    if wounds_left is None or amount <= wounds_left:
        return amount, Working()
    terms = list(additions)
    if "t" in sheet.stats:
        dials = Dials(ctx, None, sheet)
        if grit := dials.value("grit"):
            critical_damage = amount + scores.total(terms) - wounds_left
            terms.append(Term(dials.reasons("grit"), -min(grit, critical_damage - 1)))
    return amount + scores.total(terms), Working().plus(terms)


def suffer(
    ctx: Context, sheet: Sheet, scope: Scope, damage: steps.Damage, critical_damage: int
) -> None:
    """Read the row for all the critical damage so far, on the table for the latest hit."""
    ctx.say(sheet, f"Critical damage now stands at {critical_damage}", severity=3)
    damage_type = damage.type if damage.type in TYPES else "impact"
    is_holy = damage.cause == HOLY
    ctx.then(scope, CriticalEffect(type=damage_type, row=critical_damage, holy=is_holy))
