"""The phases of a d20 Modern attack, in the order in which they happen."""

from bot.interface import Attack, Exchange, Phases, Sheet, Weapon, ability, melee_shots, troops
from bot.rulesets.d20 import aid, areas, cleave, damage, distances, full_attack, opportunity, to_hit


class D20Attack(Phases):
    """The attacker rolls a d20, adds a bonus, and must reach the target's Defense.

    The target has no choice to make. Only an attack on an area allows a save.
    """

    bands_follow_weapon = False
    # A foe in melee is in the next square.
    arms_length = distances.ADJACENT_FEET
    engaged_distance = distances.ADJACENT_FEET
    range_situations = ("increments", "adjacent")
    acts_that_roll = ("grapple", "pin", "escape", "trip", "disarm", "bull-rush", *aid.HELP)

    def check(self, exchange: Exchange) -> None:
        super().check(exchange)
        distances.refuse_if_out_of_range(exchange)

    def with_second_weapon(self, exchange: Exchange, second: Weapon | None) -> Attack:
        return full_attack.with_second_weapon(exchange, second)

    def further_weapons(self, exchange: Exchange) -> list[Weapon]:
        return full_attack.further_weapons(exchange)

    def exhausted(self, exchange: Exchange) -> str | None:
        if exchange.attack.action != opportunity.ACTION:
            return None
        return opportunity.why_not(exchange.ctx, exchange.attacker)

    def cautions(self, exchange: Exchange) -> list[str]:
        fighters = melee_shots.in_the_way(exchange)
        # The penalty is for taking care not to hit an ally, which an attack on an area does not.
        allies = [sheet for sheet in fighters if sheet.side == exchange.attacker.side]
        if not allies or exchange.value("area"):
            return []
        return melee_shots.uncounted_penalty(exchange, allies)

    def declare(self, exchange: Exchange) -> Attack:
        attack = distances.measure(exchange)
        opportunity.spend(exchange)
        opportunity.mention_if_provoked(exchange, attack)
        return attack

    def to_beat(self, exchange: Exchange) -> str:
        return to_hit.describe(exchange)

    def roll(self, exchange: Exchange) -> Attack:
        return to_hit.roll(exchange)

    def reflex(self, exchange: Exchange, target: Sheet) -> bool:
        if not exchange.value("area") or exchange.value("harmless"):
            return False
        return not ability.is_helpless(exchange.ctx, target)

    def react(self, exchange: Exchange, target: Sheet) -> Attack:
        return areas.reflex_save(exchange, target)

    def damage(self, exchange: Exchange) -> Attack | None:
        return damage.roll(exchange)

    def soak(self, exchange: Exchange, target: Sheet) -> Attack:
        """Armour takes nothing off damage in this game. Only a save does."""
        damage.mention_reduction(exchange, target)
        return areas.halve_if_saved(exchange)

    def wound(self, exchange: Exchange, target: Sheet) -> Attack:
        if exchange.value("nonlethal"):
            return damage.deal_nonlethal(exchange, target)
        if exchange.value("coup"):
            damage.queue_coup_de_grace_save(exchange, target)
        cleave.watch(exchange, target)
        attack, wounds_lost = self.inflict(exchange, target, exchange.hit.amount or 0)
        is_critical = exchange.hit.times > 1
        if wounds_lost and is_critical:
            troops.drop(exchange.ctx, exchange.on_target(target).but(origin="Critical hit"))
        return attack

    def unopposed(self, exchange: Exchange) -> Attack:
        damage.announce(exchange)
        return exchange.attack
