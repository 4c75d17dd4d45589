"""The log: the journal, as far as one reader may see it."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.channel import transfer
from bot.channel.service import Invocation
from bot.engine.catalogue import Catalogue
from bot.engine.questions import Caller
from bot.errors import Refusal, within
from bot.store import journal
from bot.store.journal import Entry
from bot.ui import buttons, markdown
from bot.ui.reply import TOLD, Line, Reply

PAGE = 8


def _lines(entry: Entry, reader: Caller) -> list[Line]:
    told = TOLD.validate_json(entry.reply).seen_by(reader.user, gm=reader.gm)
    marks = ["undone"] * bool(entry.undone) + ["private"] * bool(entry.private_to)
    title = "".join(f"[{mark}] " for mark in marks) + told.title
    typed = entry.line if reader.gm or entry.actor == reader.user else entry.command
    when = datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M UTC")
    lines = [Line(title, "head", detail=told.context)]
    lines.append(Line(f"{entry.actor_name}: {typed} · round {entry.round} · {when}", "quiet"))
    for line in told.lines:
        line.style = "quiet" if line.style == "dice" else line.style
    return lines + told.lines


async def page(invocation: Invocation, number: int) -> Reply:
    within("page", number, 1, 1_000)
    async with invocation.reading() as sql:
        ctx = invocation.resolution().ctx
        query = journal.visible(
            invocation.snapshot.channel, ctx.caller.user, PAGE + 1, (number - 1) * PAGE
        )
        entries = [Entry(*row) for row in await sql.run(*query)]
    if not entries and number > 1:
        raise Refusal(f"The log has no page {number}. Leave page: out for the newest.")
    lines = [line for entry in entries[:PAGE] for line in _lines(entry, ctx.caller)]
    pages = buttons.paging("log show", number, len(entries) > PAGE)
    empty = [Line("Nothing has happened here yet.", "plain")]
    return Reply("Log", lines or empty, f"Page {number}, newest first", pages)


def as_markdown(_catalogue: Catalogue, entries: Sequence[Entry], reader: Caller) -> bytes:
    parts = ["# Fumbler log"]
    for entry in reversed(entries):
        head, *rest = _lines(entry, reader)
        parts.append(f"\n## {markdown.escape(head.plain())}\n")
        parts += [
            markdown.line(line).replace("• ", "- ", line.style == "item")
            + "\n" * (line.style != "item")
            for line in rest
        ]
    return "\n".join(parts).encode()


async def save(invocation: Invocation) -> Reply:
    reader = await invocation.look(lambda ctx: ctx.caller)
    rows = await invocation.channels.database.scan(
        *journal.visible(invocation.snapshot.channel, reader.user)
    )
    data = await invocation.work(as_markdown, [Entry(*row) for row in rows], reader)
    file = await transfer.fitted(invocation, "fumbler-log.md", data)
    return Reply("The log, as Markdown", [Line(f"Entries: {len(rows):,}", "plain")], file=file)
