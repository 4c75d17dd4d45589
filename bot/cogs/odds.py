"""Exact chances."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from discord import app_commands
from discord.ext import commands

from bot.channel.service import Invocation
from bot.cogs import attacks, d20, house_rules, options, wfrp1, wfrp3
from bot.cogs.declare import About, command
from bot.cogs.options import Bs, Character, Modifier, TableName, Target, WeaponName, Ws
from bot.dice import notation
from bot.engine import roster
from bot.engine.context import Context
from bot.engine.scope import Scope
from bot.errors import Refusal, within
from bot.odds import questions, report
from bot.rulesets.wfrp1.criticals import Critical
from bot.ui.reply import Reply
from bot.ui.tables import odds_reply

# The job for the worker, and its arguments after the channel's records.
Job = tuple[Callable[..., report.Report], *tuple[Any, ...]]

odds = app_commands.Group(name="odds", description="Exact chances, with a chart")


async def _answer(invocation: Invocation, prepare: Callable[[Context], Job]) -> Reply:
    def prepared(ctx: Context) -> tuple[Job, bool]:
        job = prepare(ctx)
        scopes = [each for each in job if isinstance(each, Scope)]
        involved = [ctx.sheet(id_) for scope in scopes for id_ in (scope.subject, scope.opponent)]
        secret = [sheet for sheet in involved if sheet and sheet.secret]
        if secret and not ctx.caller.gm:
            raise Refusal(
                f"Those odds would give away what is hidden about {secret[0].name}. "
                "Leave them out, or ask a game master."
            )
        return job, bool(secret)

    (job, *arguments), secret = await invocation.look(prepared)
    reply = odds_reply(await invocation.work(job, invocation.snapshot.records, *arguments))
    reply.private = secret
    return reply


@command("roll", "The distribution of a dice expression", odds, may_be_private=True)
async def roll(
    invocation: Invocation,
    expression: Annotated[str, About("Such as 4d6kh3")],
    at_least: Annotated[int | None, About("Also give the chance of this or more")] = None,
) -> Reply:
    await invocation.look(lambda _ctx: notation.request(expression))
    return odds_reply(await invocation.work(report.of_expression, expression, at_least))


@command(
    "table", "Each row of a table, and what it comes to for a target", odds, may_be_private=True
)
async def table(
    invocation: Invocation,
    name: TableName,
    target: Target = None,
    row: house_rules.Row = None,
    location: options.Location = None,
) -> Reply:
    def prepare(ctx: Context) -> Job:
        found, scope = house_rules.table_scope(ctx, name, target, location, row)
        return questions.of_table, found.name, scope, row

    return await _answer(invocation, prepare)


@command("fumble", "WFRP 1e: the chance of a fumble, and of each row", odds, may_be_private=True)
async def fumble(
    invocation: Invocation,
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
    def prepare(ctx: Context) -> Job:
        given = options.check_scores(ws, bs, modifier)
        scope = options.armed(ctx, "wfrp1", character, weapon, class_)
        assert scope.weapon
        kind = class_ or ctx.games["wfrp1"].class_of(scope.weapon)
        return questions.of_wfrp1_fumble, scope, kind, given, modifier

    return await _answer(invocation, prepare)


@command("d20", "d20: the chance of a fumble, and of each column", odds, may_be_private=True)
async def d20_fumble(
    invocation: Invocation,
    class_: Annotated[d20.WeaponClass | None, About("The kind of weapon; else the sheet's")] = None,
    concentration: options.Concentration = None,
    character: Character = None,
    weapon: WeaponName = None,
) -> Reply:
    within("concentration", concentration, -99, 99)

    def prepare(ctx: Context) -> Job:
        return (
            questions.of_d20_fumble,
            *d20.weapon_scope(ctx, character, weapon, class_),
            concentration,
        )

    return await _answer(invocation, prepare)


@command(
    "misfire", "WFRP 3e: the chance of a misfire, and of each result", odds, may_be_private=True
)
async def misfire(
    invocation: Invocation,
    unreliable: options.Unreliable = None,
    poor: options.Poor = None,
    challenge: Annotated[int, About("Challenge dice in the pool; 1 if left out")] = 1,
    character: Character = None,
    weapon: WeaponName = None,
) -> Reply:
    within("challenge", challenge, 0, 20)

    def prepare(ctx: Context) -> Job:
        return (
            questions.of_misfire,
            wfrp3.gun_scope(ctx, character, weapon, unreliable),
            poor,
            challenge,
        )

    return await _answer(invocation, prepare)


@command("attack", "How one whole attack can turn out", odds, may_be_private=True)
async def attack(
    invocation: Invocation,
    target: Target = None,
    weapon: WeaponName = None,
    modifier: Modifier = 0,
    character: Character = None,
) -> Reply:
    within("modifier", modifier, -999, 999)

    def prepare(ctx: Context) -> Job:
        return questions.of_attack, attacks.attack_scope(ctx, target, weapon, character), modifier

    return await _answer(invocation, prepare)


@command("critical", "WFRP 1e: what a critical value comes to", odds, may_be_private=True)
async def critical(
    invocation: Invocation,
    value: wfrp1.Value,
    location: Annotated[str, About("Where it lands", options.locations)],
    target: Target = None,
) -> Reply:
    def prepare(ctx: Context) -> Job:
        scope = wfrp1.victim_scope(ctx, target, location, value)
        return questions.of_stage, f"A +{value} critical", scope, Critical(value=value)

    return await _answer(invocation, prepare)


@command("minor-crit", "WFRP 1e: the three variants side by side", odds, may_be_private=True)
async def minor_crit(
    invocation: Invocation,
    target: Target = None,
    character: Character = None,
    s: wfrp1.Strength = None,
) -> Reply:
    def prepare(ctx: Context) -> Job:
        victim = roster.target(ctx, target, "wfrp1")
        return questions.of_minor_criticals, wfrp1.attack_scope(ctx, character, victim, s)

    return await _answer(invocation, prepare)


class Odds(commands.Cog, name="Odds"):
    odds = odds
