"""Options that many commands share, and what completes them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from bot.cogs.declare import About
from bot.engine import care, hazards, roster
from bot.engine.frame import Frame
from bot.engine.play import Play
from bot.engine.wording import effect_text
from bot.errors import within
from bot.rulesets.locations import LOCATIONS
from bot.text import fold, shorten

Typed = Mapping[str, str]


def matching(choices: Sequence[str], typed: str) -> list[str]:
    """Up to 25 choices: those that start as typed, then those that hold it."""
    wanted = fold(typed)
    found = [choice for choice in choices if wanted in fold(choice)]
    # 50 characters are at most Discord's 100 units of UTF-16.
    found = [shorten(each, 100 if each.isascii() else 50) for each in found]
    return sorted(found, key=lambda choice: not fold(choice).startswith(wanted))[:25]


def everyone(play: Play, _typed: Typed) -> list[str]:
    return list(play.scene.sheets.names.values())


def own_characters(play: Play, typed: Typed) -> list[str]:
    if play.caller.gm:
        return everyone(play, typed)
    return [sheet.name for sheet in play.scene.sheets if play.controls(sheet)]


def weapons(play: Play, typed: Typed) -> list[str]:
    return [weapon.name for weapon in roster.anyone(play, typed.get("character")).weapons]


def effects(play: Play, typed: Typed) -> list[str]:
    sheet = roster.anyone(play, typed.get("target"))
    return [f"#{e.id} {effect_text(play, sheet, e)}" for e in care.known_effects(play, sheet)]


def injuries(play: Play, typed: Typed) -> list[str]:
    """Whole injuries by their origin, and then each treatable effect alone."""
    sheet = roster.anyone(play, typed.get("target"))
    found = [effect for effect in care.known_effects(play, sheet) if "treated" in effect.end.on]
    origins = dict.fromkeys(effect.origin for effect in found if effect.origin)
    return [*origins, *(f"#{e.id} {effect_text(play, sheet, e)}" for e in found)]


def mends(play: Play, typed: Typed) -> list[str]:
    return list(
        {
            action.label: 0
            for _, action in care.mendable(play, roster.anyone(play, typed.get("character")))
        }
    )


def conditions(play: Play, typed: Typed) -> list[str]:
    return list(play.book.rules_of(roster.anyone(play, typed.get("target")).system).conditions)


def testable(play: Play, typed: Typed) -> list[str]:
    return list(play.game(roster.anyone(play, typed.get("character"))).tested)


def tables(play: Play, _typed: Typed) -> list[str]:
    return play.book.names()


def built_in_tables(play: Play, _typed: Typed) -> list[str]:
    return list(play.book.tables)


def house_tables(play: Play, _typed: Typed) -> list[str]:
    return list(play.book.house)


def scene_hazards(play: Play, _typed: Typed) -> list[str]:
    return [left.name for left in hazards.visible(play)]


def locations(_play: Play, _typed: Typed) -> list[str]:
    return list(LOCATIONS)


System = Literal["wfrp1", "wfrp3", "d20", "dh2"]
Character = Annotated[str | None, About("Whose sheet; yours if left out", own_characters)]
AnyCharacter = Annotated[str | None, About("Whose sheet; yours if left out", everyone)]
Target = Annotated[str | None, About("Who is hit", everyone)]
Patient = Annotated[str, About("Which character", everyone)]
WeaponName = Annotated[str | None, About("Which weapon; the ready one if left out", weapons)]
Modifier = Annotated[int, About("Added to the score")]
Location = Annotated[str | None, About("Where it lands", locations)]
TableName = Annotated[str, About("Which table", tables)]
Page = Annotated[int, About("Which page")]
Ws = Annotated[int | None, About("Weapon Skill, instead of the sheet's")]
Bs = Annotated[int | None, About("Ballistic Skill, instead of the sheet's")]
Unreliable = Annotated[int | None, About("The weapon's Unreliable rating")]
Poor = Annotated[bool | None, About("The weapon is of poor quality")]
Concentration = Annotated[int | None, About("Concentration bonus, instead of the sheet's")]


def armed(
    play: Play, system: str, character: str | None, weapon: str | None, class_: str | None = None
) -> Frame:
    """The frame for something that happens to a character's own weapon."""
    sheet, game = roster.own(play, character, system), play.games[system]
    if sheet and weapon:
        held = roster.alive(sheet).weapon_called(weapon)
    elif weapon:
        held = roster.described(game, weapon, class_)
    else:
        held = game.weapon_for(sheet and roster.alive(sheet), class_)
    return Frame(system=system, subject=sheet.id if sheet else None, weapon=held)


def check_scores(ws: int | None, bs: int | None, modifier: int) -> dict[str, int | None]:
    within("ws", ws, 0, 999)
    within("bs", bs, 0, 999)
    within("modifier", modifier, -999, 999)
    return {"ws": ws, "bs": bs}
