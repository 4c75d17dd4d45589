"""The phases of a third edition attack, in the order in which they happen."""

from bot.interface import Attack, Defence, Exchange, Phases, Refusal, Sheet, engagement, listed
from bot.rulesets.wfrp3 import acts, damage, defences, hang_fire, profile, recharge, to_hit


class Wfrp3Attack(Phases):
    """An attack is an action card and one pool of dice. It hits with a single success.

    The target's defence adds dice to that pool, so it is declared before the roll.
    """

    defends_first = True
    has_distances = False
    bands_follow_weapon = False
    largest_modifier = 20
    acts_that_roll = ("stunt",)

    def check(self, exchange: Exchange) -> None:
        if exchange.attack.distance is not None:
            raise Refusal(f"WFRP 3e has no distances. range: is {listed(profile.RANGES, 'or')}.")
        super().check(exchange)
        _refuse_if_out_of_range(exchange)

    def exhausted(self, exchange: Exchange) -> str | None:
        return recharge.why_not_ready(exchange.attacker, exchange.attack.action)

    def asks(self, exchange: Exchange, target: Sheet) -> bool:
        """A player is asked during a fight, or at any time if their sheet names a defence."""
        if target.npc:
            return False
        names_a_defence = any(defences.is_named(target, card) for card in exchange.rules.defences)
        return names_a_defence or exchange.ctx.board.fight is not None

    def defences(self, exchange: Exchange, target: Sheet) -> list[Defence]:
        return defences.available(exchange, target)

    def spent_defence(self, exchange: Exchange, target: Sheet, key: str) -> str | None:
        if defences.is_spent(exchange, target, key):
            return "That defence is recharging."
        return None

    def react(self, exchange: Exchange, target: Sheet) -> Attack:
        return defences.declare(exchange, target)

    def declare(self, exchange: Exchange) -> Attack:
        _disengage_to_shoot(exchange)
        return hang_fire.as_first_declared(exchange)

    def modifier_in_words(self, modifier: int) -> str:
        kind = "fortune" if modifier > 0 else "misfortune"
        dice = "die" if abs(modifier) == 1 else "dice"
        return f"{abs(modifier)} {kind} {dice}"

    def to_beat(self, exchange: Exchange) -> str:
        return to_hit.describe(exchange)

    def roll(self, exchange: Exchange) -> Attack:
        return to_hit.roll(exchange)

    def damage(self, exchange: Exchange) -> Attack | None:
        return damage.add_up(exchange)

    def wound(self, exchange: Exchange, target: Sheet) -> Attack:
        return damage.deal(exchange, target)

    def unopposed(self, exchange: Exchange) -> Attack:
        damage.announce(exchange)
        return exchange.attack


def _refuse_if_out_of_range(exchange: Exchange) -> None:
    ranges = profile.RANGES
    wanted = exchange.attack.range
    furthest = str(exchange.weapon.stats.get("range", ranges[-1]))
    if wanted in ranges and ranges.index(wanted) > ranges.index(furthest):
        raise Refusal(f"{exchange.weapon.name} reaches {furthest} range at most. Get closer.")


def _disengage_to_shoot(exchange: Exchange) -> None:
    """Nobody shoots while engaged, so the shooter is taken to step away first."""
    if not exchange.shooting or exchange.attack.free:
        return
    ctx = exchange.ctx
    shooter = exchange.attacker
    foes = engagement.engaged_with(ctx, shooter)
    if not foes:
        return
    names = listed([foe.name for foe in foes])
    ctx.say(shooter, f"Cannot shoot while engaged, so disengages from {names} with a manoeuvre")
    engagement.disengage(ctx, shooter)
    acts.make_manoeuvre(ctx, shooter)
