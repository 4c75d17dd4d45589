"""The roll to hit: a d100 under Weapon Skill (WS) for a blow, or Ballistic Skill (BS) for a shot."""

from collections.abc import Hashable

from bot.interface import (
    Attack,
    Exchange,
    Hit,
    Location,
    Refusal,
    Sheet,
    ability,
    d100,
    harm,
    listed,
    melee_shots,
    mob_names,
    scores,
)
from bot.rulesets.wfrp1 import fumbles, ranges, strike_to_injure


def stat_used(exchange: Exchange) -> str:
    return "bs" if exchange.shooting else "ws"


def _target(exchange: Exchange) -> d100.Target:
    stat = stat_used(exchange)
    usual_score = scores.need(exchange.ctx, exchange.attacker, stat, exchange.weapon)
    return d100.target(
        exchange.value("score", usual_score),
        exchange.to_hit(stat, "attack", "arm"),
        label=exchange.game.label(stat),
        note=exchange.reasons("score"),
    )


def needed(exchange: Exchange) -> str:
    """Say what the roll to hit needs, for the panel."""
    if not exchange.shooting and ability.is_helpless(exchange.ctx, exchange.target):
        return "no roll to hit"
    return f"{_target(exchange).number} or less on d100"


def roll(exchange: Exchange) -> Attack:
    """Give the attack its outcome and its hit. A helpless target is hit for double damage."""
    if exchange.attack.sure:
        return _hit_without_a_roll(exchange, times=1)
    ctx = exchange.ctx
    if not exchange.shooting and ability.is_helpless(ctx, exchange.target):
        attack = _hit_without_a_roll(exchange, times=2)
        ctx.say(exchange.target, "Helpless: hit without a roll, for double damage")
        return attack
    return _roll_to_hit(exchange)


def _hit_without_a_roll(exchange: Exchange, *, times: int) -> Attack:
    if exchange.target is not exchange.attacker:
        exchange.tell("hit")
    part, side = _chosen_location(exchange) or ("body", None)
    hit = Hit(location=part, side=side, times=times)
    return exchange.attack.but(outcome="hit", sure=True, hits=(hit,))


def _roll_to_hit(exchange: Exchange) -> Attack:
    ctx, attacker = exchange.ctx, exchange.attacker
    weapon_class = _fumble_class(exchange)
    target = _target(exchange)

    def is_fumble(face: int) -> bool:
        # An attack that a table grants cannot fumble in its turn.
        return fumbles.is_fumble(face, target.number, weapon_class) and not exchange.attack.free

    def alike(face: int) -> Hashable:
        fumble_row = face if is_fumble(face) else None
        return fumble_row, possible_locations(exchange, target, face)

    stat = stat_used(exchange)
    rolled = d100.roll(ctx, attacker, stat, target, "to hit", alike=alike, fails=is_fumble)
    ctx.work(attacker, "To hit", rolled.working)
    if is_fumble(rolled.face):
        return _fumble(exchange, weapon_class, target, rolled.face)
    if not rolled.passed:
        exchange.tell("miss")
        return exchange.attack.but(outcome="miss")
    victim = _victim(exchange)
    exchange.tell("hit", f"{attacker.name} hits {victim.name}" if victim else "")
    return _hit(exchange, victim, target, rolled.face)


def possible_locations(exchange: Exchange, target: d100.Target, face: int) -> Hashable:
    """Return all the places where this face could land, or None if it misses. It is for the odds."""
    if not target.passes(face):
        return None
    ctx, attacker = exchange.ctx, exchange.attacker
    if strike_to_injure.is_known_by(attacker):
        return tuple(strike_to_injure.locations(ctx, attacker.system, face))
    return d100.location_of_hit(ctx, attacker.system, face)


def _fumble_class(exchange: Exchange) -> str:
    """Return the class of weapon whose fumble table this attack uses."""
    weapon_class = exchange.game.class_of(exchange.weapon)
    if weapon_class not in ("parry", "melee"):
        return weapon_class
    # A shield swung at someone fumbles as any hand weapon does, and a spear in flight as thrown.
    return "thrown" if exchange.shooting else "melee"


def _fumble(exchange: Exchange, weapon_class: str, target: d100.Target, face: int) -> Attack:
    """Read the fumble or the misfire. One misfire still sends a weak shot, which may hit."""
    name = exchange.attacker.name
    if weapon_class == "gunpowder":
        outcome = "misfire"
        exchange.tell(outcome, f"{name}'s {exchange.weapon.name} misfires")
    else:
        outcome = "fumble"
        exchange.tell(outcome, f"{name} fumbles")
    row = fumbles.read(exchange.ctx, exchange.scope, weapon_class, face)
    if row.name != "weak":
        return exchange.attack.but(outcome=outcome)
    if not target.passes(face) or ranges.is_past_half_range(exchange):
        return exchange.attack.but(outcome="miss")
    return _hit(exchange, _victim(exchange), target, face, is_weak=True)


def _hit(
    exchange: Exchange,
    victim: Sheet | None,
    target: d100.Target,
    face: int,
    *,
    is_weak: bool = False,
) -> Attack:
    marks = {"first": face, "chance": target.number}
    if is_weak:
        marks["weak"] = 1
    part, side = _chosen_location(exchange) or _location(exchange, victim, face)
    hit = Hit(location=part, side=side, marks=marks)
    if victim and victim is not exchange.target:
        hit = hit.but(target=victim.id)
    if ability.is_helpless(exchange.ctx, victim):
        exchange.ctx.say(victim, "Helpless: the shot does double damage")
        hit = hit.but(times=2)
    return exchange.attack.but(outcome="hit", hits=(hit,))


def refuse_if_alone_in_melee(exchange: Exchange) -> None:
    if not exchange.attack.others and exchange.attack.situations and exchange.value("stray"):
        raise Refusal(
            "A shot into a melee may hit anyone in it. Name them all, such as target:Orc, Hans."
        )


def uncounted_strays(exchange: Exchange) -> list[str]:
    """Return a caution if a shot's target is in a melee, and the shot was not declared as into one."""
    fighters = melee_shots.in_the_way(exchange)
    if exchange.target is None or not fighters or exchange.value("area"):
        return []
    return [
        f"{exchange.target.name} is in melee with {mob_names.in_short(fighters)}. A hit could strike "
        "any of them, but only if you name them all in target: with situation:into melee"
    ]


def _victim(exchange: Exchange) -> Sheet | None:
    """Return who is hit. A shot into a melee strikes one of the fighters at random."""
    ctx = exchange.ctx
    if not exchange.attack.others or not exchange.value("stray"):
        return exchange.target
    fighters = list(filter(None, [exchange.target, *map(ctx.sheet, exchange.attack.others)]))
    face = ctx.dice.roll(len(fighters), "who is hit")
    victim = fighters[face - 1]
    names = listed(fighter.name for fighter in fighters)
    ctx.work(None, "Into a melee", f"{face} among {names}")
    return victim


def _chosen_location(exchange: Exchange) -> Location | None:
    """Return where an aimed blow lands, or a blow to stun. For any other, the roll decides."""
    attack = exchange.attack
    if attack.location:
        return exchange.game.body.located(attack.location, attack.side)
    if attack.action != "standard" and exchange.value("stuns"):
        return Location("head", None)
    return None


def _location(exchange: Exchange, victim: Sheet | None, face: int) -> Location:
    """Return where the hit lands. Strike to Injure moves it only if that finds less armour."""
    ctx = exchange.ctx
    system = exchange.attacker.system
    if victim is None or not exchange.value("swing"):
        return d100.location_of_hit(ctx, system, face)
    choices = strike_to_injure.locations(ctx, system, face)
    as_rolled = choices[0]
    softest = min(choices, key=lambda location: scores.armour(ctx, victim, *location) or 0)
    if softest != as_rolled:
        ctx.aside(
            None, f"The blow is moved from the {harm.place(*as_rolled)}{exchange.why('swing')}"
        )
    return softest
