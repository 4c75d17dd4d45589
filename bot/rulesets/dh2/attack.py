"""The phases of Dark Heresy's attack, in order. Each hands its work to a module of its own."""

from bot.interface import Attack, Defence, Exchange, Phases, Sheet, ability, outnumbering
from bot.rulesets.dh2 import (
    damage,
    evasion,
    fields,
    fury,
    in_melee,
    ranges,
    soak,
    stun,
    talents,
    to_hit,
    wounding,
)


class Dh2Attack(Phases):
    def check(self, exchange: Exchange) -> None:
        super().check(exchange)
        if to_hit.is_spray(exchange):
            ranges.refuse_beyond_cone(exchange)

    def cautions(self, exchange: Exchange) -> list[str]:
        return in_melee.cautions(exchange)

    def is_unsuited(self, exchange: Exchange) -> bool:
        return in_melee.is_unsuited(exchange)

    def declare(self, exchange: Exchange) -> Attack:
        attack = outnumbering.counted_in(exchange, ranges.with_band(exchange))
        return talents.declare(exchange, attack)

    def to_beat(self, exchange: Exchange) -> str:
        return to_hit.needed(exchange)

    def roll(self, exchange: Exchange) -> Attack:
        return to_hit.roll(exchange)

    def ward(self, exchange: Exchange, target: Sheet) -> Attack:
        return fields.ward(exchange, target)

    def defences(self, exchange: Exchange, target: Sheet) -> list[Defence]:
        return evasion.open_to(exchange, target)

    def reflex(self, exchange: Exchange, target: Sheet) -> bool:
        return to_hit.is_spray(exchange)

    def react(self, exchange: Exchange, target: Sheet) -> Attack:
        if not self.reflex(exchange, target):
            return evasion.evade(exchange, target)
        if ability.is_helpless(exchange.ctx, target):
            return exchange.attack
        return evasion.leap_clear(exchange, target)

    def damage(self, exchange: Exchange) -> Attack | None:
        if exchange.value("stuns"):
            stun.roll(exchange)
            return None
        return damage.roll(exchange)

    def soak(self, exchange: Exchange, target: Sheet) -> Attack:
        return soak.reduce_hit(exchange, target)

    def wound(self, exchange: Exchange, target: Sheet) -> Attack:
        return wounding.land(exchange, target)

    def unopposed(self, exchange: Exchange) -> Attack:
        damage.announce(exchange)
        return fury.offer(exchange)
