"""Rolls that every game has."""

from typing import Annotated, Literal

from discord.ext import commands

from bot.cogs import options
from bot.cogs.declare import About, command
from bot.cogs.options import AnyCharacter, Character, Location, Modifier, Target, WeaponName
from bot.dice import notation, rolling
from bot.dice.formula import formula
from bot.engine import attack as attacks
from bot.engine import care, harm, roster
from bot.engine.frame import Frame
from bot.engine.game import Strike
from bot.engine.play import Play
from bot.engine.questions import Call
from bot.engine.steps import Damage, Test
from bot.engine.trial import Trial
from bot.errors import Refusal, within
from bot.rulesets.locations import location_called
from bot.text import quoted, shorten, suggestion
from bot.ui.narrate import dice_lines
from bot.ui.reply import Line, Reply

_WORKING = 3_000


def attack_frame(
    play: Play, target: str | None, weapon: str | None, character: str | None
) -> Frame:
    victim = roster.target(play, target)
    attacker = roster.alive(roster.required(play, character, besides=victim))
    if victim is attacker:
        raise Refusal(f"{attacker.name} cannot attack themselves. /damage deals damage to anyone.")
    if victim:
        roster.named(play, victim.name, attacker.system)
    held = attacker.weapon_called(weapon) if weapon else play.game(attacker).weapon_for(attacker)
    return Frame(
        system=attacker.system,
        subject=attacker.id,
        opponent=victim.id if victim else None,
        weapon=held,
    )


@command("attack", "Attack, and run on into any fumble, misfire or critical", rolls=True)
def attack(
    play: Play,
    target: Target = None,
    weapon: WeaponName = None,
    modifier: Annotated[int, About("Added to the score; in WFRP 3e, fortune dice")] = 0,
    character: Character = None,
    location: Annotated[
        str | None, About("Where to hit someone helpless", options.locations)
    ] = None,
    override: Annotated[bool, About("Game master: attack whatever stands in the way")] = False,
) -> None:
    within("modifier", modifier, -999, 999)
    if override:
        play.must_be_gm("override what stops an attack")
    frame = attack_frame(play, target, weapon, character)
    part, side = location_called(location) if location else (None, None)
    given = {"target": target, "weapon": weapon, "modifier": modifier, "location": location}
    again = Call(
        command="attack",
        options={key: value for key, value in given.items() if value}
        | {"character": play.subject(frame).name, "override": True},
        dice=" ".join(play.dice.typed),
    )
    strike = Strike(modifier=modifier, location=part, side=side)
    attacks.begin(play, frame, strike, override=None if override else again)


@command("test", "Test a score, with every effect counted in", rolls=True)
def test(
    play: Play,
    stat: Annotated[str, About("Which score or skill", options.testable)],
    modifier: Modifier = 0,
    character: Character = None,
    difficulty: Annotated[int | None, About("d20: the DC. WFRP 3e: challenge dice")] = None,
) -> None:
    within("modifier", modifier, -999, 999)
    within("difficulty", difficulty, 0, 100)
    sheet = roster.alive(roster.required(play, character))
    game = play.game(sheet)
    known = game.character.called(stat)
    key = known.key if known else stat.lower()
    if key not in game.tested:
        raise Refusal(
            f"{quoted(stat)} is not something that {game.title} tests.{suggestion(stat, game.tested)} "
            f"Use one of: {', '.join(game.tested)}."
        )
    if difficulty is not None and not game.has_difficulty:
        raise Refusal(f"{game.title} makes a test harder with a modifier. Try modifier:-10.")
    step = Test(do="test", stat=key, modifier=modifier, difficulty=difficulty)
    play.then(Frame(system=sheet.system, subject=sheet.id), Trial(test=step))


@command("damage", "Deal damage, and run on into any critical", rolls=True)
def damage(
    play: Play,
    target: Annotated[str, About("Who is hit", options.everyone)],
    amount: Annotated[str, About("A number, or dice such as 1d10+3")],
    location: Location = None,
    type_: Annotated[
        Literal["energy", "explosive", "impact", "rending"] | None,
        About("Dark Heresy; impact if left out"),
    ] = None,
    pen: Annotated[int, About("Armour that it ignores")] = 0,
    soak: Annotated[bool, About("Take off Toughness and armour; true if left out")] = True,
) -> None:
    within("pen", pen, 0, 99)
    try:
        dice = formula(amount)
    except ValueError as error:
        raise Refusal(f"amount: {error}.") from None
    if dice.names or not 0 <= dice.high <= 9_999:
        raise Refusal("amount must come to between 0 and 9,999. /heal gives wounds back.")
    victim = roster.alive(roster.named(play, target))
    part, side = location_called(location) if location else (None, None)
    play.needs_consent(victim, unless_npc=True)
    step = Damage(
        do="damage",
        amount=str(dice),
        soak="all" if soak else "none",
        location=part,
        side=side,
        type=type_,
        pen=pen,
    )
    play.game(victim).deal(play, harm.struck(Frame(origin="Damage"), victim, part, side), step)


@command("repair", "Repair a weapon", rolls=True)
def repair(
    play: Play,
    weapon: WeaponName = None,
    character: AnyCharacter = None,
    by: Annotated[
        str | None, About("Who does the work; its owner if left out", options.own_characters)
    ] = None,
    skill: Annotated[
        Literal["weapon-skill", "engineering", "tradecraft"] | None,
        About("WFRP 3e; the best if left out"),
    ] = None,
) -> None:
    sheet = roster.anyone(play, character)
    smith = roster.alive(roster.named(play, by, sheet.system) if by else sheet)
    play.must_control(smith)
    play.needs_consent(sheet)
    care.repair(play, sheet, weapon, smith, skill)


@command("mend", "Take the action that ends a condition: stand, reload, pick up", rolls=True)
def mend(
    play: Play,
    what: Annotated[
        str | None, About("The action, if there is more than one", options.mends)
    ] = None,
    character: AnyCharacter = None,
    weapon: WeaponName = None,
) -> None:
    sheet = roster.anyone(play, character)
    care.mend(play, roster.alive(sheet), what, weapon)


@command("roll", "Roll ordinary dice", rolls=True)
def roll(
    play: Play, expression: Annotated[str, About("Such as 2d6+3, 4d6kh3 or 6d10>=8")]
) -> Reply:
    request = notation.request(expression)
    results = [(text, rolling.roll(node, play.dice)) for text, node in request.rolls]
    room = _WORKING // len(results)
    lines = [
        Line(f"{shorten(each.working, room)} = {each.total}", "plain", shorten(text, 60))
        for text, each in results
    ]
    if any(each.typed for each in play.dice.rolls):
        lines += dice_lines(play.dice.rolls)
    return Reply(", ".join(str(each.total) for _, each in results), lines, request.comment)


class Attacks(commands.Cog, name="Any game"):
    attack = attack
    test = test
    damage = damage
    repair = repair
    mend = mend
    roll = roll
