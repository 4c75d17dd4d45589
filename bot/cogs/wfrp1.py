"""Warhammer Fantasy Roleplay, first edition."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.cogs import options
from bot.cogs.declare import About, command
from bot.cogs.options import Bs, Character, Location, Modifier, Target, WeaponName, Ws
from bot.dice.source import split_faces
from bot.engine import harm, roster
from bot.engine.context import Context
from bot.engine.scope import Scope
from bot.engine.sheet import Sheet
from bot.errors import Refusal, within
from bot.rulesets.locations import location_called
from bot.rulesets.wfrp1 import fumbles, minor
from bot.rulesets.wfrp1.criticals import Critical

SYSTEM = "wfrp1"
Value = Annotated[int, About("The critical value: damage beyond the last W")]

fumble = app_commands.Group(name="fumble", description="WFRP 1e: a double that misses")


def _declare_fumble(class_: str, about: str) -> None:
    @command(class_, f"Fumble with {about}", fumble, rolls=True)
    def fumbled(
        ctx: Context,
        roll: Annotated[int | None, About("The d100 that missed; 00 is 100")] = None,
        ws: Ws = None,
        bs: Bs = None,
        modifier: Modifier = 0,
        character: Character = None,
        weapon: WeaponName = None,
        opponent: Annotated[str | None, About("Who they were fighting", options.everyone)] = None,
    ) -> None:
        within("roll", roll, 0, 100)
        given = options.check_scores(ws, bs, modifier)
        scope = options.armed(ctx, SYSTEM, character, weapon, class_)
        foe = roster.named(ctx, opponent, SYSTEM).id if opponent else None
        fumbles.fumble(ctx, scope.but(opponent=foe), class_, roll, given, modifier)


_declare_fumble("melee", "a hand weapon or polearm")
_declare_fumble("natural", "fists, teeth or claws")
_declare_fumble("missile", "a bow, crossbow or sling")
_declare_fumble("thrown", "a thrown weapon")
_declare_fumble("parry", "a parry")


def attack_scope(ctx: Context, character: str | None, victim: Sheet | None, s: int | None) -> Scope:
    within("s", s, 0, 99)
    attacker = roster.own(ctx, character, SYSTEM, besides=victim)
    return Scope(
        system=SYSTEM,
        subject=attacker.id if attacker else None,
        opponent=victim.id if victim else None,
        weapon=ctx.games[SYSTEM].weapon_for(attacker) if attacker else None,
        values={} if s is None else {"s": s},
    )


Strength = Annotated[int | None, About("The attacker's Strength, instead of the sheet's")]


@command("minor-crit", "WFRP 1e: a minor critical, after a 6 and a second hit", rolls=True)
def minor_crit(
    ctx: Context,
    target: Target = None,
    location: Location = None,
    value: Annotated[int | None, About("The critical value, instead of rolling it")] = None,
    character: Character = None,
    s: Strength = None,
    rolls: Annotated[str | None, About("The two rolls to hit, such as 27 14")] = None,
    parry: Annotated[int, About("The d6 of a parry that held (Carroll's variant)")] = 0,
) -> None:
    if ctx.setting(minor.VARIANT) == "off":
        raise Refusal(
            "Minor criticals are off here. /settings set minor-crits:gupta turns them on."
        )
    within("value", value, -99, 99)
    within("parry", parry, 0, 6)
    faces = split_faces(rolls)
    if len(faces) > 2 or not all(face.isdecimal() and int(face[:9]) <= 100 for face in faces):
        raise Refusal("rolls takes the first and second d100 to hit, such as 27 14.")
    first, second, *_ = *(int(face) or 100 for face in faces), None, None
    victim = roster.target(ctx, target, SYSTEM)
    if value is not None or s is not None:
        ctx.needs_consent(victim, unless_npc=True)
    part, side = location_called(location) if location else (None, None)
    stage = minor.Minor(
        first=first, second=second, location=part, side=side, value=value, parry=parry
    )
    ctx.then(attack_scope(ctx, character, victim, s), stage)


def victim_scope(ctx: Context, target: str | None, location: str | None, value: int) -> Scope:
    within("value", value, 1, 999)
    part, side = location_called(location) if location else (None, None)
    scope = Scope(system=SYSTEM, location=part, side=side)
    victim = roster.target(ctx, target, SYSTEM)
    return harm.struck(scope, victim, part, side) if victim else scope


@command("critical", "WFRP 1e: a critical hit, for damage beyond the last W", rolls=True)
def critical(
    ctx: Context,
    value: Value,
    location: Annotated[str, About("Where it lands", options.locations)],
    target: Target = None,
) -> None:
    scope = victim_scope(ctx, target, location, value)
    ctx.needs_consent(ctx.sheet(scope.subject), unless_npc=True)
    ctx.then(scope, Critical(value=value))


@command("sudden-death", "WFRP 1e: the sudden death chart", rolls=True)
def sudden_death(ctx: Context, value: Value, target: Target = None) -> None:
    scope = victim_scope(ctx, target, None, value)
    ctx.needs_consent(ctx.sheet(scope.subject), unless_npc=True)
    ctx.then(scope, Critical(value=value, sudden=True))


class Wfrp1(commands.Cog, name="WFRP 1e"):
    fumble = fumble
    minor_crit = minor_crit
    critical = critical
    sudden_death = sudden_death
