"""Warhammer Fantasy Roleplay, third edition."""

from typing import Annotated, Literal

from discord.ext import commands

from bot.cogs import options
from bot.cogs.declare import About, command
from bot.cogs.options import Character, Poor, Unreliable, WeaponName
from bot.engine.context import Context
from bot.engine.scope import Scope
from bot.errors import Refusal, within
from bot.rulesets.wfrp3 import misfires, pool
from bot.text import capital


def gun_scope(
    ctx: Context,
    character: str | None,
    weapon: str | None,
    unreliable: int | None,
    dr: int | None = None,
) -> Scope:
    within("unreliable", unreliable, 1, 20)
    within("dr", dr, 0, 99)
    given = {misfires.RATING: unreliable, "weapon.dr": dr}
    scope = options.armed(ctx, "wfrp3", character, weapon, "ranged")
    return scope.but(values={name: value for name, value in given.items() if value is not None})


@command("misfire", "WFRP 3e: an Unreliable weapon fails", rolls=True)
def misfire(
    ctx: Context,
    unreliable: Unreliable = None,
    poor: Poor = None,
    stars: Annotated[int | None, About("Chaos stars rolled, to check first")] = None,
    dr: Annotated[int | None, About("The weapon's damage rating")] = None,
    character: Character = None,
    weapon: WeaponName = None,
) -> None:
    within("stars", stars, 0, pool.MOST)
    misfires.misfire(ctx, gun_scope(ctx, character, weapon, unreliable, dr), stars, poor)


@command("pool", "WFRP 3e: roll a dice pool", rolls=True)
def roll_pool(
    ctx: Context,
    characteristic: Annotated[int, About("Blue d8s")] = 0,
    conservative: Annotated[int, About("Green d10s")] = 0,
    reckless: Annotated[int, About("Red d10s")] = 0,
    expertise: Annotated[int, About("Yellow d6s")] = 0,
    fortune: Annotated[int, About("White d6s")] = 0,
    challenge: Annotated[int, About("Purple d8s")] = 0,
    misfortune: Annotated[int, About("Black d6s")] = 0,
    comets: Annotated[
        Literal["success", "boon"] | None, About("How to take them; else as serves best")
    ] = None,
) -> None:
    numbers = characteristic, conservative, reckless, expertise, fortune, challenge, misfortune
    counts = dict(zip(pool.DICE, numbers, strict=True))
    for name, count in counts.items():
        within(name, count, 0, pool.MOST)
    if not any(numbers):
        raise Refusal("A pool needs dice. Try /pool characteristic:3 challenge:1.")
    rolled = pool.roll(ctx.dice, counts)
    result = pool.Result(rolled.symbols, None if comets is None else comets == "success")
    ctx.headline("Passed" if result.passed else "Failed", pool.spelled(counts))
    ctx.say(None, capital(result.describe()))


class Wfrp3(commands.Cog, name="WFRP 3e"):
    misfire = misfire
    roll_pool = roll_pool
