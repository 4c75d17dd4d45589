"""House tables."""

import re
from typing import Annotated, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.channel import house_tables
from bot.channel.service import Errand
from bot.cogs import options
from bot.cogs.declare import About, behind_a_button, command
from bot.cogs.options import Page, System, TableName, Target
from bot.engine import answers, resolver, roster
from bot.engine.frame import Frame
from bot.engine.play import Play
from bot.engine.tables import Document, Table
from bot.errors import Refusal, within
from bot.house import export, reader
from bot.rulesets.locations import LOCATIONS, location_called
from bot.ui import buttons, tables
from bot.ui.reply import Field, Form, Line, Reply

Row = Annotated[int | None, About("A row, instead of rolling")]

table = app_commands.Group(name="table", description="Built-in tables, and this server's own")


def _in_force(play: Play, typed: str) -> Document:
    name = play.book.named(typed)
    if name in play.book.rules:
        return play.book.rules_of(play.book.rules[name].system)
    found = (
        play.book.document(name)
        if name in play.book.house and name not in play.book.tables
        else None
    )
    return found or resolver.table_named(play, name)


@command("show", "Page through a table", table, reads=True, private=True)
def show(play: Play, name: TableName, page: Page = 1) -> Reply:
    document = _in_force(play, name)
    reply, more = tables.page_of(play, document, page)
    reply.buttons = buttons.paging("table show", page, more, play.book.named(name))
    return reply


def table_frame(
    play: Play, name: str, target: str | None, location: str | None, row: int | None
) -> tuple[Table, Frame]:
    """The table, and a frame for it that has a subject but is not yet aimed at them."""
    found = resolver.table_named(play, play.book.named(name))
    within("row", row, found.rows[0].low, found.rows[-1].high)
    if row is not None and found.doubles and row not in found.numbers():
        raise Refusal(f"{found.heading} has rows for the doubles alone: 11, 22 and so on to 100.")
    victim = roster.target(play, target, found.system)
    # A table for one location says so in its name.
    named = found.name.rpartition("-")[2] if found.name in play.book.tables else ""
    part, side = location_called(location) if location else LOCATIONS.get(named, (None, None))
    system = found.system or (victim.system if victim else None)
    return found, Frame(
        system=system, subject=victim.id if victim else None, location=part, side=side
    )


@command("roll", "Roll on any table", table, rolls=True)
def roll(
    play: Play,
    name: TableName,
    target: Target = None,
    row: Row = None,
    location: options.Location = None,
) -> None:
    found, frame = table_frame(play, name, target, location, row)
    if victim := play.sheet(frame.subject):
        if row is not None:
            play.needs_consent(victim, unless_npc=True)
        frame = answers.aimed(play, frame, victim)
    number = resolver.roll_on(play, frame, found) if row is None else row
    if found.doubles and number not in found.numbers():
        raise Refusal(f"{number} is not a double, and {found.heading} has rows for doubles alone.")
    if gives := resolver.read(play, frame, found, number, chosen=True).gives:
        play.say(None, gives)


@command("list", "Every table that this server can use", table, reads=True, private=True)
def list_(play: Play) -> Reply:
    book = play.book
    own = [
        Line(name, detail=f"replaces {other}" if other else "")
        for name, other in book.house.items()
    ]
    lines = [
        Line("House tables", "head"),
        *(own or [Line("None yet: try /table import.", "plain")]),
    ]
    lines.append(Line("Built in", "head"))
    for game in play.games.values():
        names = [name for name in (*book.tables, *book.rules) if name.startswith(f"{game.system}/")]
        lines.append(Line(", ".join(names), "plain", game.title))
    return Reply("Tables", lines)


@command("import", "Read a table from a file, or from text that you paste", table, private=True)
async def import_(
    errand: Errand,
    file: Annotated[
        None,
        discord.Attachment | None,
        About("CSV, .xlsx, Markdown, text or JSON; else a form opens"),
    ] = None,
    name: Annotated[str | None, About("What to call it; else its own title")] = None,
    replaces: Annotated[
        str | None, About("A built-in table, or rows of one", options.built_in_tables)
    ] = None,
    system: Annotated[System | None, About("The game that its effects are for")] = None,
    die: Annotated[str | None, About("Such as 2d6; else worked out from the rows")] = None,
    part: Annotated[str | None, About("Which sheet, or which line of a wide table")] = None,
    text: str | None = None,
) -> Reply:
    await errand.look(lambda play: play.must_be_gm("import a table"))
    upload = errand.visit.upload
    if upload is None and text is None:
        fields = (
            Field("text", "The table, one result to a line", long=True),
            Field("name", "Name", name or ""),
            Field("replaces", "Built-in table to replace, if any", replaces or ""),
            Field("system", "Game, if it has effects: wfrp1 wfrp3 d20 dh2", system or ""),
            Field("die", "Die, if the rows leave it unclear", die or ""),
        )
        return Reply("", form=Form("Paste a table", "form:table import", fields))
    wishes = reader.Wishes(
        upload.name if upload else "", name, system and system.lower(), replaces, die, part
    )
    return await house_tables.import_(errand, text, wishes)


@behind_a_button("table save")
async def save(errand: Errand, draft: str) -> Reply:
    return await house_tables.confirm(errand, draft, save=True)


@behind_a_button("table cancel")
async def cancel(errand: Errand, draft: str) -> Reply:
    return await house_tables.confirm(errand, draft, save=False)


@command(
    "export", "Save a table as a file that can be imported again", table, reads=True, private=True
)
def export_(
    play: Play,
    name: TableName,
    format_: Annotated[Literal["json", "csv"], About("JSON if left out")] = "json",
) -> Reply:
    document = _in_force(play, name)
    if format_ == "json":
        data = export.as_json(document)
    elif isinstance(document, Table):
        data = export.as_csv(document)
    else:
        raise Refusal("Conditions and figures do not fit in CSV. Use format:json.")
    stem = re.sub(r"[^\w-]+", "-", document.name, flags=re.ASCII).strip("-") or "table"
    return Reply(
        document.name,
        [Line("/table import reads this file back.", "plain")],
        file=(f"{stem}.{format_}", data),
    )


@command("remove", "Remove a house table from the server", table)
async def remove(
    errand: Errand, name: Annotated[str, About("Which house table", options.house_tables)]
) -> Reply:
    return await house_tables.remove(errand, name)


class HouseRules(commands.Cog, name="House rules"):
    table = table
