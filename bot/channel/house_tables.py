"""Importing, saving and removing a server's own tables."""

from bot import limits
from bot.channel.resolution import Resolution
from bot.channel.service import Invocation
from bot.engine.catalogue import fits
from bot.engine.context import Context
from bot.engine.questions import Answer, Call
from bot.engine.tables import Document, Rules
from bot.errors import Refusal
from bot.house import reader
from bot.store import house
from bot.text import counted, find, slug
from bot.ui import buttons, tables
from bot.ui.reply import Line, Reply


def _what_it_does(ctx: Context, document: Document) -> str:
    if isinstance(document, Rules):
        conditions = counted(len(document.conditions), "condition")
        figures = counted(len(document.figures), "figure")
        return f"It changes {conditions} and {figures} of {document.replaces}."
    tracked = sum(bool(row.steps) for row in document.rows)
    text = f"{counted(len(document.rows), 'row')}, {tracked} with tracked effects."
    if document.replaces and fits(document, ctx.catalogue.tables[document.replaces]):
        return f"{text} They take the place of the same rows of {document.replaces}."
    if document.replaces:
        return f"{text} It takes the place of {document.replaces}, and is rolled on {document.die}."
    return text


def _twin(ctx: Context, name: str) -> str | None:
    return next((own for own in ctx.catalogue.house if slug(own) == slug(name)), None)


def _preview(
    resolution: Resolution, imported: reader.Imported, digest: str
) -> tuple[Context, Reply]:
    ctx, document = resolution.ctx, imported.document
    twin = _twin(ctx, document.name)
    if twin is None and len(ctx.catalogue.house) >= limits.TABLES:
        raise Refusal(f"A server holds {limits.TABLES} tables. Make room with /table remove.")
    reply, more = tables.page_of(ctx, document, 1)
    notes = [_what_it_does(ctx, document), *imported.remarks[:10]]
    notes += [f"Saving replaces the house table {twin}."] if twin else []
    reply.lines[:0] = [Line(note, "plain") for note in notes]
    reply.lines += [Line("The rest can be read with /table show once it is saved.", "quiet")] * more
    reply.context, reply.private = f"Not saved yet · {document.name}", True
    save, cancel = (
        Call(command=f"table {each}", options={"draft": digest}) for each in ("save", "cancel")
    )
    ctx.offer(None, Answer(label="Save", call=save), Answer(label="Cancel", call=cancel))
    reply.buttons = buttons.for_question(ctx, ctx.offers[0])
    return ctx, reply


async def import_(invocation: Invocation, pasted: str | None, wishes: reader.Wishes) -> Reply:
    upload = invocation.request.upload
    if upload:
        reader.check_size(upload.size)
        await invocation.request.defer()
    data = await upload.read() if upload else (pasted or "").encode()
    imported = await invocation.work(reader.read, data, wishes)
    body = imported.document.stored()
    async with invocation.writing() as sql:
        ctx, reply = await invocation.resolve(
            sql, lambda each: _preview(each, imported, house.digest(body))
        )
        await house.keep_draft(sql, invocation.snapshot.server, invocation.request.user, body)
        await invocation.record(sql, ctx, reply, line="/table import")
    return reply


async def confirm(invocation: Invocation, draft: str, *, save: bool) -> Reply:
    async with invocation.writing() as sql:
        ctx, server = invocation.resolution().ctx, invocation.snapshot.server
        ctx.must_be_gm("save a table")
        body = await house.take_draft(sql, server, draft)
        if not save:
            return Reply("Import cancelled", [Line("Nothing was saved.", "plain")], private=True)
        document = house.parsed(body)
        if twin := _twin(ctx, document.name):
            await house.remove(sql, server, twin)
        await house.save(sql, server, document.name, document.replaces, body)
        lines = [
            Line(_what_it_does(ctx, document), "plain"),
            Line("/table remove takes it away again.", "quiet"),
        ]
        reply = Reply(f"Saved for this server: {document.name}", lines)
        await invocation.record(sql, ctx, reply, line="/table import")
    return reply


async def remove(invocation: Invocation, typed: str) -> Reply:
    async with invocation.writing() as sql:
        ctx, server = invocation.resolution().ctx, invocation.snapshot.server
        ctx.must_be_gm("remove a table")
        name = find(
            typed,
            {own: own for own in ctx.catalogue.house},
            "house table",
            "/table list shows them.",
        )
        body = await house.body_of(sql, server, name)
        await house.remove(sql, server, name)
        replaced = ctx.catalogue.house[name]
        lines = [Line(f"The built-in {replaced} is back.", "plain")] if replaced else []
        lines.append(Line("To bring it back, give this file to /table import.", "quiet"))
        reply = Reply(f"Removed: {name}", lines, file=("removed-table.json", body.encode()))
        await invocation.record(sql, ctx, reply)
    return reply
