"""Aiding another: distracting a foe, to help a friend's attack or Defense against that foe."""

from bot.interface import Context, Exchange, Refusal, Scope, Sheet, Working, ability, steps
from bot.rulesets.d20 import defense, manoeuvre, opportunity, to_hit
from bot.rulesets.d20.manoeuvre import Manoeuvre

_DEFENSE_TO_REACH = 10
# Each way to aid a friend, and what it gives them.
HELP = {
    "aid": steps.Condition(do="condition", name="aided", rounds=1),
    "aid-defense": steps.Condition(do="condition", name="covered"),
}


def check(exchange: Exchange) -> None:
    manoeuvre.refuse_if_unable(exchange)
    if exchange.target is None:
        raise Refusal("That is for a friend. Name them with target:, and then the foe if you like.")
    if len(exchange.attack.others) > 1:
        raise Refusal("That is for one friend against one foe. Name the friend, and then the foe.")


def begin(exchange: Exchange, way: str) -> None:
    if exchange.target:
        foe = _foe_meant(exchange, exchange.target)
        exchange.ctx.then(exchange.scope, Aid.of(exchange).but(way=way, against=foe))


def _foe_meant(exchange: Exchange, friend: Sheet) -> int | None:
    """Return the foe that was named, or whom the friend last attacked, or the only one there is."""
    if exchange.attack.others:
        return exchange.attack.others[0]
    ctx = exchange.ctx
    standing = [
        sheet.id
        for sheet in ctx.scene.sheets
        if sheet.side != friend.side
        and sheet.id != exchange.attacker.id
        and not ability.is_down(ctx, sheet.seen_by(None))
    ]
    if friend.plan.target in standing:
        return friend.plan.target
    return standing[0] if len(standing) == 1 else None


class Aid(Manoeuvre, name="d20.aid"):
    """An attack roll against Defense 10 helps a friend, who is the scope's opponent."""

    # A key of `HELP`, and the id of the foe who is distracted, if that is known.
    way: str = "aid"
    against: int | None = None

    def attempt(self, ctx: Context, scope: Scope, actor: Sheet, foe: Sheet) -> None:
        friend = ctx.subject(manoeuvre.turned_round(scope))
        weapon = opportunity.melee_weapon(ctx, actor) or manoeuvre.fists(ctx, actor)
        exchange = manoeuvre.swing(ctx, scope.but(opponent=None, weapon=weapon), self.modifier)
        working = Working.number(_DEFENSE_TO_REACH, "Defense")
        d20 = to_hit.RollToHit(exchange, defense.TargetDefense(_DEFENSE_TO_REACH, working))
        if not manoeuvre.lands(exchange, d20, "To aid"):
            ctx.say(actor, f"Is no help to {friend.name}")
            return
        if distracted := ctx.sheet(self.against):
            ctx.say(actor, f"Distracts {distracted.name}")
        else:
            ctx.aside(None, f"No foe was named after {friend.name}, so it counts against any")
        ctx.then(
            Scope(system=scope.system, subject=friend.id, opponent=self.against), HELP[self.way]
        )
