"""Wounds that knock out, critical wounds, and the death that they bring."""

import re

from bot.interface import (
    Context,
    Effect,
    Row,
    Scope,
    Sheet,
    Stage,
    Table,
    counted,
    harm,
    resolver,
    scores,
    steps,
    troops,
)
from bot.rulesets.wfrp3 import henchmen

CRITICAL = "critical-wound"
_USUAL_SEVERITY = 2
# For example "Severity: 3".
_SEVERITY_IN_WORDS = re.compile(r"severity\W*(\d)", re.IGNORECASE)


def suffered_by(sheet: Sheet) -> list[Effect]:
    """Return the character's critical wounds. The rating of each is its severity."""
    return [effect for effect in sheet.effects if effect.condition == CRITICAL]


class DrawCritical(Stage, name="wfrp3.critical"):
    """One wound turns critical, and a card from the critical table says what it does."""

    # A vicious weapon draws two cards, and the more severe one counts.
    vicious: bool = False

    def run(self, ctx: Context, scope: Scope) -> None:
        victim = ctx.sheet(scope.subject)
        if victim and ctx.is_dead(victim):
            return
        table = resolver.table_named(ctx, f"{scope.system}/critical")
        number = self._draw(ctx, scope, table)
        card = table.row(number)
        severity = _severity(card)
        if _stated_severity(card) is None:
            ctx.aside(None, f"That card gives no severity, so it is taken as {severity}")

        if victim and henchmen.is_henchman(victim):
            ctx.say(victim, f"A henchman takes the critical's severity, {severity}, as wounds")
            ctx.then(scope, steps.Damage(do="damage", amount=severity))
            return
        resolver.read(ctx, scope, table, number, chosen=True)
        if _critical_wound_step(card) is None:
            wound = steps.Condition(do="condition", name=CRITICAL, each=severity)
            ctx.then(resolver.scope_of_row(scope, table, number), wound)
        troops.drop(ctx, resolver.scope_of_row(scope, table, number))

    def _draw(self, ctx: Context, scope: Scope, table: Table) -> int:
        """Draw a card, and return its number in the table."""
        first = resolver.roll_on(ctx, scope, table)
        if not self.vicious:
            return first
        second = resolver.roll_on(ctx, scope, table)
        ctx.aside(None, "Vicious: the worse of two cards")
        return max(first, second, key=lambda number: _severity(table.row(number)))


def _severity(card: Row) -> int:
    return _stated_severity(card) or _USUAL_SEVERITY


def _stated_severity(card: Row) -> int | None:
    """Return the severity from a `critical wound 3` among the card's effects, or from its words."""
    step = _critical_wound_step(card)
    if step and isinstance(step.each, int):
        return step.each
    words = _SEVERITY_IN_WORDS.search(f"{card.title} {card.text}")
    return int(words[1]) if words else None


def _critical_wound_step(card: Row) -> steps.Condition | None:
    for step in steps.walk(card.steps):
        if isinstance(step, steps.Condition) and step.name == CRITICAL:
            return step
    return None


def draw_if_knocked_out(ctx: Context, sheet: Sheet, scope: Scope, amount: int) -> None:
    """The blow that takes a character past their wound threshold turns one wound critical."""
    threshold = _wound_threshold(ctx, sheet)
    if threshold is None or henchmen.is_henchman(sheet):
        return
    wounds_before = sheet.wounds_lost - amount
    if wounds_before <= threshold < sheet.wounds_lost:
        ctx.then(scope, DrawCritical())


def update_consciousness(ctx: Context, sheet: Sheet) -> None:
    """A character is unconscious while they have more wounds than their threshold."""
    if henchmen.is_henchman(sheet):
        is_knocked_out = henchmen.have_all_fallen(ctx, sheet)
    else:
        threshold = _wound_threshold(ctx, sheet)
        is_knocked_out = threshold is not None and sheet.wounds_lost > threshold
        if threshold is not None and is_knocked_out and sheet.has("unconscious"):
            excess = counted(sheet.wounds_lost - threshold, "more wound")
            ctx.say(sheet, "Still out cold", f"wakes after healing {excess}")
    harm.follow_wounds(ctx, sheet, {"unconscious": is_knocked_out})


def _wound_threshold(ctx: Context, sheet: Sheet) -> int | None:
    return scores.score(ctx, sheet, "wounds", "unhurt")


def check_death(ctx: Context, sheet: Sheet, scope: Scope) -> None:
    """A character dies if they are unconscious with more critical wounds than Toughness."""
    toughness = scores.score(ctx, sheet, "t")
    if toughness is None or sheet.dead:
        return
    if len(suffered_by(sheet)) > toughness and sheet.has("unconscious"):
        ctx.say(sheet, "Knocked out, with more critical wounds than Toughness")
        ctx.then(scope, steps.DEAD)
