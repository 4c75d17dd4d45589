"""Rolls that every game has."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot.cogs import options
from bot.cogs.declare import Flag, Number, OneOf, Suggested, Text, handled
from bot.cogs.options import (
    AnyCharacter,
    Character,
    Faces,
    Location,
    Modifier,
    Private,
    Target,
    WeaponName,
)
from bot.dice import notation, rolling
from bot.dice.formula import formula
from bot.engine.fight import care, declaring, roster
from bot.engine.fight.exchange import Attack
from bot.engine.resolving import harm, rights
from bot.engine.resolving.context import Context
from bot.engine.resolving.testing import SkillTest
from bot.engine.sheets.scope import Scope
from bot.engine.tables.steps import Damage, Test
from bot.errors import Refusal
from bot.rulesets.locations import location_called
from bot.text import quoted, shorten, suggestion
from bot.ui.narrate import dice_lines
from bot.ui.reply import Line, Reply

_WORKING = 3_000


def attack_scope(
    ctx: Context, target: str | None, weapon: str | None, character: str | None
) -> Scope:
    victim = roster.target(ctx, target)
    attacker = roster.alive(ctx, roster.required(ctx, character, besides=victim))
    if victim is attacker:
        raise Refusal(f"{attacker.name} cannot attack themselves. /damage deals damage to anyone.")
    if victim:
        roster.playing(ctx, victim, attacker.system)
    held = attacker.weapon_called(weapon) if weapon else ctx.game(attacker).weapon_for(attacker)
    return Scope(
        system=attacker.system,
        subject=attacker.id,
        opponent=victim.id if victim else None,
        weapon=held,
    )


class Attacks(commands.Cog, name="Any game"):
    @app_commands.command(
        name="attack", description="Attack, and run on into any fumble, misfire or critical"
    )
    @handled()
    def attack(
        self,
        ctx: Context,
        target: Target = None,
        weapon: WeaponName = None,
        modifier: Annotated[
            int, Number("Added to the score; in WFRP 3e, fortune dice", -999, 999)
        ] = 0,
        character: Character = None,
        location: Annotated[
            str | None, Suggested("Where to hit someone helpless", options.locations)
        ] = None,
        override: Annotated[bool, Flag("Game master: attack whatever stands in the way")] = False,
        dice: Faces = None,
        private: Private = None,
    ) -> None:
        if override:
            rights.must_be_gm(ctx, "override what stops an attack")
        scope = attack_scope(ctx, target, weapon, character)
        part, side = location_called(location) if location else (None, None)
        again = ctx.call.but(
            options=ctx.call.options | {"override": True},
            dice=" ".join(ctx.dice.typed),
            pins=dict(ctx.pins),
        )
        declared = Attack(modifier=modifier, location=part, side=side)
        declaring.begin(ctx, scope, declared, override=None if override else again)

    @app_commands.command(name="test", description="Test a score, with every effect counted in")
    @handled()
    def test(
        self,
        ctx: Context,
        stat: Annotated[str, Suggested("Which score or skill", options.testable)],
        modifier: Modifier = 0,
        character: Character = None,
        difficulty: Annotated[
            int | None, Number("d20: the DC. WFRP 3e: challenge dice", 0, 100)
        ] = None,
        dice: Faces = None,
        private: Private = None,
    ) -> None:
        sheet = roster.alive(ctx, roster.required(ctx, character))
        game = ctx.game(sheet)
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
        ctx.then(Scope(system=sheet.system, subject=sheet.id), SkillTest(test=step))

    @app_commands.command(name="damage", description="Deal damage, and run on into any critical")
    @handled()
    def damage(
        self,
        ctx: Context,
        target: Annotated[str, Suggested("Who is hit", options.everyone)],
        amount: Annotated[str, Text("A number, or dice such as 1d10+3")],
        location: Location = None,
        type_: Annotated[
            str | None,
            OneOf("Dark Heresy; impact if left out", ("energy", "explosive", "impact", "rending")),
        ] = None,
        pen: Annotated[int, Number("Armour that it ignores", 0, 99)] = 0,
        soak: Annotated[bool, Flag("Take off Toughness and armour; true if left out")] = True,
        dice: Faces = None,
        private: Private = None,
    ) -> None:
        try:
            rolled = formula(amount)
        except ValueError as error:
            raise Refusal(f"amount: {error}.") from None
        if rolled.names or not 0 <= rolled.high <= 9_999:
            raise Refusal("amount must come to between 0 and 9,999. /heal gives wounds back.")
        victim = roster.alive(ctx, roster.named(ctx, target))
        part, side = location_called(location) if location else (None, None)
        rights.needs_consent(ctx, victim, unless_npc=True)
        step = Damage(
            do="damage",
            amount=str(rolled),
            soak="all" if soak else "none",
            location=part,
            side=side,
            type=type_,
            pen=pen,
        )
        ctx.game(victim).deal(ctx, harm.struck(Scope(origin="Damage"), victim, part, side), step)

    @app_commands.command(name="repair", description="Repair a weapon")
    @handled()
    def repair(
        self,
        ctx: Context,
        weapon: WeaponName = None,
        character: AnyCharacter = None,
        by: Annotated[
            str | None,
            Suggested("Who does the work; its owner if left out", options.own_characters),
        ] = None,
        skill: Annotated[
            str | None,
            OneOf("WFRP 3e; the best if left out", ("weapon-skill", "engineering", "tradecraft")),
        ] = None,
        dice: Faces = None,
        private: Private = None,
    ) -> None:
        sheet = roster.anyone(ctx, character)
        smith = roster.alive(ctx, roster.named(ctx, by, sheet.system) if by else sheet)
        rights.must_control(ctx, smith)
        rights.needs_consent(ctx, sheet)
        care.repair(ctx, sheet, weapon, smith, skill)

    @app_commands.command(
        name="mend", description="Take the action that ends a condition: stand, reload, pick up"
    )
    @handled()
    def mend(
        self,
        ctx: Context,
        what: Annotated[
            str | None, Suggested("The action, if there is more than one", options.mends)
        ] = None,
        character: AnyCharacter = None,
        weapon: WeaponName = None,
        dice: Faces = None,
        private: Private = None,
    ) -> None:
        sheet = roster.anyone(ctx, character)
        care.mend(ctx, roster.alive(ctx, sheet), what, weapon)

    @app_commands.command(name="roll", description="Roll ordinary dice")
    @handled()
    def roll(
        self,
        ctx: Context,
        expression: Annotated[str, Text("Such as 2d6+3, 4d6kh3 or 6d10>=8")],
        dice: Faces = None,
        private: Private = None,
    ) -> Reply:
        request = notation.request(expression)
        results = [(text, rolling.roll(node, ctx.dice)) for text, node in request.rolls]
        room = _WORKING // len(results)
        lines = [
            Line(f"{shorten(each.working, room)} = {each.total}", "plain", shorten(text, 60))
            for text, each in results
        ]
        if any(each.typed for each in ctx.dice.rolls):
            lines += dice_lines(ctx.dice.rolls)
        return Reply(", ".join(str(each.total) for _, each in results), lines, request.comment)
