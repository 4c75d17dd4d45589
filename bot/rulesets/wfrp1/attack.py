"""The phases of the first edition's attack, in order. Each hands its work to a module of its own."""

from bot.interface import Attack, Defence, Exchange, Phases, Sheet
from bot.rulesets.wfrp1 import (
    attack_count,
    damage,
    defence,
    psychology,
    ranges,
    stun,
    to_hit,
    winning,
)


class Wfrp1Attack(Phases):
    def check(self, exchange: Exchange) -> None:
        super().check(exchange)
        ranges.refuse_if_too_far(exchange)
        stun.refuse_if_aimed_elsewhere(exchange)
        to_hit.refuse_if_alone_in_melee(exchange)

    def cautions(self, exchange: Exchange) -> list[str]:
        return to_hit.uncounted_strays(exchange)

    def is_extra(self, exchange: Exchange) -> bool:
        return attack_count.is_free_blow(exchange)

    def exhausted(self, exchange: Exchange) -> str | None:
        return attack_count.why_none_left(exchange)

    def per_turn(self, exchange: Exchange) -> int:
        return attack_count.per_turn(exchange)

    def declare(self, exchange: Exchange) -> Attack:
        if exchange.attack.free:
            return exchange.attack
        attack = ranges.with_band(exchange)
        attack = winning.with_bonus(exchange, attack)
        attack = psychology.with_hatred(exchange, attack)
        return attack_count.use_one(exchange, attack)

    def to_beat(self, exchange: Exchange) -> str:
        return to_hit.needed(exchange)

    def roll(self, exchange: Exchange) -> Attack:
        return to_hit.roll(exchange)

    def defences(self, exchange: Exchange, target: Sheet) -> list[Defence]:
        return [] if exchange.shooting else defence.open_to(exchange, target)

    def spent_defence(self, exchange: Exchange, target: Sheet, key: str) -> str | None:
        return defence.why_spent(exchange.ctx, target, key)

    def react(self, exchange: Exchange, target: Sheet) -> Attack:
        if exchange.attack.defence == "dodge":
            return defence.dodge(exchange, target)
        return defence.parry(exchange, target)

    def damage(self, exchange: Exchange) -> Attack | None:
        return damage.roll(exchange)

    def soak(self, exchange: Exchange, target: Sheet) -> Attack:
        return damage.against(exchange, target)

    def wound(self, exchange: Exchange, target: Sheet) -> Attack:
        if exchange.value("stuns"):
            stun.roll(exchange, target)
            return exchange.attack
        attack, wounds_lost = self.inflict(exchange, target, exchange.hit.amount or 0)
        winning.record(exchange, target, wounds_lost)
        return attack

    def unopposed(self, exchange: Exchange) -> Attack:
        return damage.announce(exchange)
