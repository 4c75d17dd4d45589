"""Running a fight: turns, open questions, undo and the log."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot import limits
from bot.channel import history, undoing
from bot.channel.service import Invocation
from bot.cogs import options
from bot.cogs.declare import About, behind_a_button, command
from bot.cogs.options import Character, Page
from bot.engine import order, roster
from bot.engine.context import Context
from bot.engine.questions import Answer, Call
from bot.errors import Refusal, within
from bot.text import counted, listed
from bot.ui import buttons, status
from bot.ui.narrate import narrate
from bot.ui.reply import Line, Reply

_MOST_BUTTONS = 24

combat = app_commands.Group(name="combat", description="The turn order")
question = app_commands.Group(name="question", description="Questions that wait for an answer")
log = app_commands.Group(name="log", description="What has happened in this channel")


@command("round", "End the round, and say what wore off", rolls=True)
def round_(ctx: Context) -> None:
    ctx.must_keep_time("end the round")
    order.end_round(ctx)


@command("next", "End this turn, and start the next", rolls=True)
def next_(ctx: Context) -> None:
    order.current_fight(ctx)
    acting = order.acting(ctx)
    if not (ctx.caller.gm or (acting and ctx.controls(acting))):
        whose = f"It is {acting.name}'s turn. " if acting else ""
        raise Refusal(f"{whose}Only that player or a game master may end it.")
    order.advance(ctx)


@command("start", "Put everyone here in order, and start round 1", combat, rolls=True)
def start(ctx: Context) -> Reply:
    ctx.must_keep_time("start a fight")
    order.start(ctx)
    reply = narrate(ctx)
    reply.lines.insert(0, status.order_line(ctx))
    return reply


@command("join", "Join the fight, acting last this round", combat, rolls=True)
def join(
    ctx: Context,
    character: Character = None,
    everyone: Annotated[bool, About("Game master: all who are not in it yet")] = False,
) -> None:
    fight = order.current_fight(ctx)
    if not everyone:
        return order.join(ctx, roster.alive(roster.required(ctx, character)))
    ctx.must_be_gm("bring everyone in")
    late = [sheet for sheet in ctx.scene.sheets if not sheet.dead and not fight.seat(sheet.id)]
    for sheet in late:
        order.join(ctx, sheet)
    return ctx.headline(
        f"Joining the fight: {listed(sheet.name for sheet in late) or 'nobody new'}"
    )


@command("leave", "Leave the fight", combat, rolls=True)
def leave(ctx: Context, character: Character = None) -> None:
    sheet = roster.required(ctx, character)
    ctx.headline(f"{sheet.name} leaves the fight")
    order.leave(ctx, sheet)


@command("place", "Set someone's place in the order by hand", combat)
def place(
    ctx: Context,
    character: Annotated[str, About("Who", options.everyone)],
    place: Annotated[int, About("1 is first; 0 goes back to initiative")],
) -> None:
    ctx.must_be_gm("set the order")
    within("place", place, 0, limits.CHARACTERS)
    order.place(ctx, roster.named(ctx, character), place)


@command(
    "status",
    "Round, order, wounds and effects, kept up to date",
    combat,
    reads=True,
    may_be_private=True,
)
def show_status(ctx: Context) -> Reply:
    reply = status.status_reply(ctx)
    reply.status = None if ctx.alone else "is"
    return reply


@command("end", "End the fight, and what is counted in rounds", combat)
def end(ctx: Context, clear: Annotated[bool, About("Also remove the NPCs")] = False) -> Reply:
    ctx.must_keep_time("end the fight")
    npcs = [sheet for sheet in ctx.scene.sheets if sheet.npc]
    if clear:
        roster.remove(ctx, npcs)
        ctx.say(None, f"{counted(len(npcs), 'NPC')} removed")
    order.end(ctx)
    if npcs and not clear:
        sweep = Call(command="character remove", options={"npcs": True})
        ctx.offer(None, Answer(label="Clear the NPCs", call=sweep, gm_only=True))
    reply = narrate(ctx)
    reply.status = "last"
    return reply


@command(
    "list", "Show the open questions again, with their buttons", question, reads=True, private=True
)
def list_questions(ctx: Context) -> Reply:
    reply = Reply("Open questions")
    for number, each in enumerate(status.open_questions(ctx), 1):
        line = status.question_line(ctx, each)
        line.lead = f"{number}. {line.lead}".strip()
        reply.lines.append(line)
        own = buttons.for_question(ctx, each) if each.open_to(ctx.caller) else []
        if len(reply.buttons) + len(own) <= _MOST_BUTTONS:
            for button in own:
                button.label, button.only = f"{button.label} ({number})", None
            reply.buttons += own
    reply.lines = reply.lines or [Line("None.", "plain")]
    return reply


@command("dismiss", "Close a question with no answer, and drop what waited on it", question)
def dismiss(
    ctx: Context,
    number: Annotated[int | None, About("From /question list; all if left out")] = None,
) -> None:
    ctx.must_be_gm("dismiss a question")
    waiting = list(ctx.scene.questions)
    if not waiting:
        raise Refusal("No question is open.")
    within("number", number, 1, len(waiting))
    closing = waiting if number is None else [waiting[number - 1]]
    for each in closing:
        ctx.scene.questions.remove(each.key)
    ctx.headline(f"{counted(len(closing), 'question')} dismissed")


@command("undo", "Take back the last command, exactly")
async def undo(invocation: Invocation) -> Reply:
    return await undoing.undo(invocation)


behind_a_button("undo result")(undoing.undo)


@command("show", "Page through what happened, with dice", log, private=True)
async def show_log(invocation: Invocation, page: Page = 1) -> Reply:
    return await history.page(invocation, page)


@command("save", "Save the log as Markdown", log, private=True)
async def save_log(invocation: Invocation) -> Reply:
    return await history.save(invocation)


class Combat(commands.Cog, name="Fight"):
    round_ = round_
    next_ = next_
    combat = combat
    question = question
    undo = undo
    log = log
