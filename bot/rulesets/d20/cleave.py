"""The Cleave feat: whoever drops a foe may strike at another beside them."""

from itertools import islice

from bot.interface import (
    Attack,
    Context,
    Exchange,
    Scope,
    Sheet,
    Stage,
    ability,
    answer,
    at_phase,
    scores,
)

_MOST_BUTTONS = 4


def _has_dropped(ctx: Context, sheet: Sheet) -> bool:
    return sheet.dead or (scores.score(ctx, sheet, "hp") or 0) < 0


def watch(exchange: Exchange, target: Sheet) -> None:
    """Before a blow wounds, arrange to see whether it drops its target."""
    ctx = exchange.ctx
    allowed = exchange.value("cleave")
    if not allowed or ctx.unattended or _has_dropped(ctx, target) or exchange.value("coup"):
        return
    attack = exchange.attack
    again = attack.but(outcome=None, hits=(), wounds=None, free=True, sure=False)
    ctx.afterwards(
        [(OfferCleave(attack=again.marked(cleaving=1), allowed=allowed), exchange.scope)]
    )


class OfferCleave(Stage, name="d20.offer-cleave"):
    """Offers a button for each of the fallen foe's side, since the bot has no map."""

    attack: Attack
    # How many times a round the attacker may cleave.
    allowed: int

    def run(self, ctx: Context, scope: Scope) -> None:
        attacker = ctx.subject(scope)
        fallen = ctx.sheet(scope.opponent)
        if fallen is None or not _has_dropped(ctx, fallen):
            return
        if attacker.tally("cleaves", ctx.board.round) >= self.allowed:
            return
        same_side = (
            sheet
            for sheet in ctx.scene.sheets
            if sheet.side == fallen.side and sheet.system == fallen.system
        )
        standing = (
            sheet
            for sheet in same_side
            if sheet.id not in (attacker.id, fallen.id)
            and not ability.is_down(ctx, sheet.seen_by(None))
        )
        cleave = Cleave(attack=self.attack, allowed=self.allowed, round=ctx.board.round)
        buttons = [
            answer(f"Cleave {foe.name}", scope.but(opponent=foe.id), [cleave])
            for foe in islice(standing, _MOST_BUTTONS)
        ]
        if buttons:
            ctx.say(attacker, "May cleave into an adjacent foe")
            ctx.offer(attacker, *buttons, made=ctx.board.when)


class Cleave(Stage, name="d20.cleave"):
    """Makes the extra attack, with the same weapon and bonus as the one that earned it."""

    attack: Attack
    allowed: int
    round: int

    def run(self, ctx: Context, scope: Scope) -> None:
        attacker = ctx.subject(scope)
        is_spent = attacker.tally("cleaves", self.round) >= self.allowed
        is_hindered = ability.hindrances(ctx, attacker, "attack", scope.weapon)
        if ctx.board.round != self.round or is_spent or is_hindered:
            ctx.say(attacker, "The chance to cleave has passed")
            return
        foe = ctx.sheet(scope.opponent)
        if foe is None or ctx.is_dead(foe):
            ctx.say(attacker, "That foe is gone, so no attack is made")
            return
        attacker.count("cleaves", self.round)
        ctx.then(scope, at_phase("declare", self.attack))
