"""Exact chances."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from discord import app_commands
from discord.ext import commands

from bot.channel.service import Errand
from bot.cogs import attacks, d20, house_rules, options, wfrp1, wfrp3
from bot.cogs.declare import About, command
from bot.cogs.options import Bs, Character, Modifier, TableName, Target, WeaponName, Ws
from bot.dice import notation
from bot.engine import roster
from bot.engine.frame import Frame
from bot.engine.play import Play
from bot.errors import Refusal, within
from bot.odds import questions, report
from bot.rulesets.wfrp1.criticals import Critical
from bot.ui.reply import Reply
from bot.ui.tables import odds_reply

# The job for the worker, and its arguments after the channel's records.
Job = tuple[Callable[..., report.Report], *tuple[Any, ...]]

odds = app_commands.Group(name="odds", description="Exact chances, with a chart")


async def _answer(errand: Errand, prepare: Callable[[Play], Job]) -> Reply:
    def prepared(play: Play) -> tuple[Job, bool]:
        job = prepare(play)
        frames = [each for each in job if isinstance(each, Frame)]
        involved = [play.sheet(id_) for frame in frames for id_ in (frame.subject, frame.opponent)]
        secret = [sheet for sheet in involved if sheet and sheet.secret]
        if secret and not play.caller.gm:
            raise Refusal(
                f"Those odds would give away what is hidden about {secret[0].name}. "
                "Leave them out, or ask a game master."
            )
        return job, bool(secret)

    (job, *arguments), secret = await errand.look(prepared)
    reply = odds_reply(await errand.work(job, errand.snapshot.records, *arguments))
    reply.private = secret
    return reply


@command("roll", "The distribution of a dice expression", odds, may_be_private=True)
async def roll(
    errand: Errand,
    expression: Annotated[str, About("Such as 4d6kh3")],
    at_least: Annotated[int | None, About("Also give the chance of this or more")] = None,
) -> Reply:
    await errand.look(lambda _play: notation.request(expression))
    return odds_reply(await errand.work(report.of_expression, expression, at_least))


@command(
    "table", "Each row of a table, and what it comes to for a target", odds, may_be_private=True
)
async def table(
    errand: Errand,
    name: TableName,
    target: Target = None,
    row: house_rules.Row = None,
    location: options.Location = None,
) -> Reply:
    def prepare(play: Play) -> Job:
        found, frame = house_rules.table_frame(play, name, target, location, row)
        return questions.of_table, found.name, frame, row

    return await _answer(errand, prepare)


@command("fumble", "WFRP 1e: the chance of a fumble, and of each row", odds, may_be_private=True)
async def fumble(
    errand: Errand,
    class_: Annotated[
        Literal["melee", "natural", "missile", "thrown", "parry"] | None,
        About("Which table; else the weapon's"),
    ] = None,
    ws: Ws = None,
    bs: Bs = None,
    modifier: Modifier = 0,
    character: Character = None,
    weapon: WeaponName = None,
) -> Reply:
    def prepare(play: Play) -> Job:
        given = options.check_scores(ws, bs, modifier)
        frame = options.armed(play, "wfrp1", character, weapon, class_)
        assert frame.weapon
        kind = class_ or play.games["wfrp1"].class_of(frame.weapon)
        return questions.of_wfrp1_fumble, frame, kind, given, modifier

    return await _answer(errand, prepare)


@command("d20", "d20: the chance of a fumble, and of each column", odds, may_be_private=True)
async def d20_fumble(
    errand: Errand,
    class_: Annotated[d20.WeaponClass | None, About("The kind of weapon; else the sheet's")] = None,
    concentration: options.Concentration = None,
    character: Character = None,
    weapon: WeaponName = None,
) -> Reply:
    within("concentration", concentration, -99, 99)

    def prepare(play: Play) -> Job:
        return (
            questions.of_d20_fumble,
            *d20.weapon_frame(play, character, weapon, class_),
            concentration,
        )

    return await _answer(errand, prepare)


@command(
    "misfire", "WFRP 3e: the chance of a misfire, and of each result", odds, may_be_private=True
)
async def misfire(
    errand: Errand,
    unreliable: options.Unreliable = None,
    poor: options.Poor = None,
    challenge: Annotated[int, About("Challenge dice in the pool; 1 if left out")] = 1,
    character: Character = None,
    weapon: WeaponName = None,
) -> Reply:
    within("challenge", challenge, 0, 20)

    def prepare(play: Play) -> Job:
        return (
            questions.of_misfire,
            wfrp3.gun_frame(play, character, weapon, unreliable),
            poor,
            challenge,
        )

    return await _answer(errand, prepare)


@command("attack", "How one whole attack can turn out", odds, may_be_private=True)
async def attack(
    errand: Errand,
    target: Target = None,
    weapon: WeaponName = None,
    modifier: Modifier = 0,
    character: Character = None,
) -> Reply:
    within("modifier", modifier, -999, 999)

    def prepare(play: Play) -> Job:
        return questions.of_attack, attacks.attack_frame(play, target, weapon, character), modifier

    return await _answer(errand, prepare)


@command("critical", "WFRP 1e: what a critical value comes to", odds, may_be_private=True)
async def critical(
    errand: Errand,
    value: wfrp1.Value,
    location: Annotated[str, About("Where it lands", options.locations)],
    target: Target = None,
) -> Reply:
    def prepare(play: Play) -> Job:
        frame = wfrp1.victim_frame(play, target, location, value)
        return questions.of_stage, f"A +{value} critical", frame, Critical(value=value)

    return await _answer(errand, prepare)


@command("minor-crit", "WFRP 1e: the three variants side by side", odds, may_be_private=True)
async def minor_crit(
    errand: Errand, target: Target = None, character: Character = None, s: wfrp1.Strength = None
) -> Reply:
    def prepare(play: Play) -> Job:
        victim = roster.target(play, target, "wfrp1")
        return questions.of_minor_criticals, wfrp1.attack_frame(play, character, victim, s)

    return await _answer(errand, prepare)


class Odds(commands.Cog, name="Odds"):
    odds = odds
