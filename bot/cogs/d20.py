"""d20 Modern."""

from typing import Annotated, Literal

from discord import app_commands
from discord.ext import commands

from bot.cogs import options
from bot.cogs.declare import About, command
from bot.cogs.options import Character, Concentration, WeaponName
from bot.engine.frame import Frame
from bot.engine.play import Play
from bot.errors import within
from bot.rulesets.d20 import fumbles

WeaponClass = Literal[
    "bow", "melee", "firearm", "machine-gun", "rifle-grenade", "signal-pistol", "grenade", "unarmed"
]
Category = Literal["thrown", "fragile", "medium", "medium-moving", "large", "large-moving"]

d20 = app_commands.Group(name="d20", description="d20 Modern: fumbles and dropped weapons")


def weapon_frame(
    play: Play, character: str | None, weapon: str | None, class_: str | None
) -> tuple[Frame, str]:
    frame = options.armed(play, "d20", character, weapon, class_)
    sheet = play.sheet(frame.subject)
    if class_ is None and weapon is None and not (sheet and sheet.ready):
        play.aside(None, "No class or weapon is given, so this is a melee weapon")
        return weapon_frame(play, character, None, "melee")
    assert frame.weapon
    return frame, class_ or play.games["d20"].class_of(frame.weapon)


@command("fumble", "A natural 1: roll Concentration for the weapon's class", d20, rolls=True)
def fumble(
    play: Play,
    class_: Annotated[WeaponClass | None, About("The kind of weapon; else the sheet's")] = None,
    concentration: Concentration = None,
    character: Character = None,
    weapon: WeaponName = None,
) -> None:
    within("concentration", concentration, -99, 99)
    frame, kind = weapon_frame(play, character, weapon, class_)
    if sheet := play.sheet(frame.subject):
        sheet.acted_in = play.board.round
    play.then(frame, fumbles.Fumble(weapon_class=kind, bonus=concentration))


@command("drop", "See whether a dropped weapon breaks", d20, rolls=True)
def drop(
    play: Play,
    category: Annotated[Category | None, About("Its size and build; else the sheet's")] = None,
    weapon: WeaponName = None,
    character: Character = None,
) -> None:
    frame = options.armed(play, "d20", character, weapon)
    if frame.weapon and frame.weapon.stand_in and frame.weapon.stats.get("class") == "unarmed":
        frame = frame.but(weapon=play.games["d20"].stand_in())
    play.then(frame, fumbles.Breakage(category=category or fumbles.category_of(frame.weapon)))


class D20(commands.Cog, name="d20 Modern"):
    d20 = d20
