"""Attacks of opportunity: free blows at a foe who lowers their guard.

The bot has no map, so it makes one only where the provoker's own target must be within reach.
"""

from bot.interface import (
    Attack,
    Context,
    Exchange,
    Scope,
    Sheet,
    Stage,
    Weapon,
    ability,
    answer,
    at_phase,
    engagement,
)
from bot.rulesets.d20 import abilities, initiative

ACTION = "opportunity"


def why_not(ctx: Context, sheet: Sheet) -> str | None:
    """Return why a character can make no attack of opportunity now, or None if they can."""
    if sheet.has("grappled"):
        return "Nobody who is grappling can make an attack of opportunity"
    allowed = 1
    if sheet.stats.get("combat-reflexes"):
        allowed += max(0, abilities.modifier(ctx, sheet, "dex"))
    elif initiative.has_yet_to_act(ctx, sheet) or sheet.has("caught-flat-footed"):
        return "Nobody who is flat-footed can make an attack of opportunity"
    if ability.reactions_used(ctx, sheet) >= allowed:
        return "No attack of opportunity is left this round"
    return None


def melee_weapon(ctx: Context, sheet: Sheet) -> Weapon | None:
    """Return what a character threatens with: a melee weapon in hand, claws, or trained fists."""
    game = ctx.game(sheet)
    natural = [weapon for weapon in sheet.weapons if not game.needs_hands(weapon)]
    for weapon in [*sheet.held(), *natural, game.stand_in("unarmed")]:
        if game.shoots(weapon) or ability.hindrances(ctx, sheet, "attack", weapon):
            continue
        if sheet.stats.get("combat-martial-arts") or not game.about_weapon(weapon, "unarmed"):
            return weapon
    return None


def _weapon_to_seize_it(ctx: Context, sheet: Sheet) -> Weapon | None:
    weapon = None if why_not(ctx, sheet) else melee_weapon(ctx, sheet)
    # A spear cannot strike someone who is right beside its wielder.
    return None if weapon and weapon.stats.get("reach") else weapon


def mention_if_provoked(exchange: Exchange, attack: Attack) -> None:
    """Name those who are given a free blow by a shot, a charge or an untrained punch."""
    if not attack.free and not attack.swing:
        _mention_blows(exchange.ctx, _provoked_by(exchange, attack))


def mention_if_leaving(exchange: Exchange) -> None:
    """Name those who are given a free blow by someone who runs or rushes out of their melee."""
    foes = engagement.engaged_foes(exchange.ctx, exchange.attacker)
    if exchange.rules.acts[exchange.attack.action].engages:
        foes = [foe for foe in foes if foe is not exchange.target]
    _mention_blows(exchange.ctx, foes)


def _provoked_by(exchange: Exchange, attack: Attack) -> list[Sheet]:
    target = exchange.target
    foes = []
    if exchange.shooting or engagement.is_charge(exchange.rules, attack.action):
        engaged = engagement.engaged_foes(exchange.ctx, exchange.attacker)
        foes = [foe for foe in engaged if foe is not target]

    if exchange.shooting:
        provokes_target = "adjacent" in attack.situations
    else:
        is_trained = exchange.attacker.stats.get("combat-martial-arts")
        provokes_target = bool(exchange.fact("weapon.unarmed")) and not is_trained
    if target and provokes_target:
        foes.insert(0, target)
    return foes


def _mention_blows(ctx: Context, foes: list[Sheet]) -> None:
    if ctx.unattended:
        return
    for foe in foes:
        if _weapon_to_seize_it(ctx, foe.seen_by(None)):
            way = f"/attack character:{foe.name} action:opportunity"
            ctx.aside(None, f"This provokes an attack of opportunity: {way}")


class Provoke(Stage, name="d20.provoke"):
    """The scope's opponent may strike its subject. An NPC always does, and a player is asked."""

    def run(self, ctx: Context, scope: Scope) -> None:
        provoker = ctx.subject(scope)
        foe = ctx.sheet(scope.opponent)
        weapon = _weapon_to_seize_it(ctx, foe) if foe else None
        if foe is None or weapon is None:
            return
        reply = Scope(system=foe.system, subject=foe.id, opponent=provoker.id, weapon=weapon)
        blow = at_phase("declare", Attack(action=ACTION, free=True, marks={"incidental": 1}))
        if foe.npc or ctx.unattended:
            ctx.then(reply, blow)
            return
        answers = (answer("Attack of opportunity", reply, [blow]), answer("Let it go", reply))
        ctx.ask(foe, f"{provoker.name} is open to a blow.", wait=True, answers=answers)


def spend(exchange: Exchange) -> None:
    """Count this attack against the round's allowance, if it is one of opportunity."""
    attack = exchange.attack
    if attack.action != ACTION or attack.mark("cleaving"):
        return
    ability.use_reaction(exchange.ctx, exchange.attacker)
    if attack.mark("incidental"):
        text = f"Attack of opportunity with {exchange.weapon.name}"
        exchange.ctx.say(exchange.attacker, text)
