"""Running a fight: turns, open questions, undo and the log."""

from typing import Annotated

from discord import app_commands
from discord.ext import commands

from bot import limits
from bot.channel import history, undoing
from bot.channel.service import Errand
from bot.cogs import options
from bot.cogs.declare import About, behind_a_button, command
from bot.cogs.options import Character, Page
from bot.engine import order, roster
from bot.engine.play import Play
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
def round_(play: Play) -> None:
    play.must_keep_time("end the round")
    order.end_round(play)


@command("next", "End this turn, and start the next", rolls=True)
def next_(play: Play) -> None:
    order.current_fight(play)
    acting = order.acting(play)
    if not (play.caller.gm or (acting and play.controls(acting))):
        whose = f"It is {acting.name}'s turn. " if acting else ""
        raise Refusal(f"{whose}Only that player or a game master may end it.")
    order.advance(play)


@command("start", "Put everyone here in order, and start round 1", combat, rolls=True)
def start(play: Play) -> Reply:
    play.must_keep_time("start a fight")
    order.start(play)
    reply = narrate(play)
    reply.lines.insert(0, status.order_line(play))
    return reply


@command("join", "Join the fight, acting last this round", combat, rolls=True)
def join(
    play: Play,
    character: Character = None,
    everyone: Annotated[bool, About("Game master: all who are not in it yet")] = False,
) -> None:
    fight = order.current_fight(play)
    if not everyone:
        return order.join(play, roster.alive(roster.required(play, character)))
    play.must_be_gm("bring everyone in")
    late = [sheet for sheet in play.scene.sheets if not sheet.dead and not fight.seat(sheet.id)]
    for sheet in late:
        order.join(play, sheet)
    return play.headline(
        f"Joining the fight: {listed(sheet.name for sheet in late) or 'nobody new'}"
    )


@command("leave", "Leave the fight", combat, rolls=True)
def leave(play: Play, character: Character = None) -> None:
    sheet = roster.required(play, character)
    play.headline(f"{sheet.name} leaves the fight")
    order.leave(play, sheet)


@command("place", "Set someone's place in the order by hand", combat)
def place(
    play: Play,
    character: Annotated[str, About("Who", options.everyone)],
    place: Annotated[int, About("1 is first; 0 goes back to initiative")],
) -> None:
    play.must_be_gm("set the order")
    within("place", place, 0, limits.CHARACTERS)
    order.place(play, roster.named(play, character), place)


@command(
    "status",
    "Round, order, wounds and effects, kept up to date",
    combat,
    reads=True,
    may_be_private=True,
)
def show_status(play: Play) -> Reply:
    reply = status.status_reply(play)
    reply.status = None if play.alone else "is"
    return reply


@command("end", "End the fight, and what is counted in rounds", combat)
def end(play: Play, clear: Annotated[bool, About("Also remove the NPCs")] = False) -> Reply:
    play.must_keep_time("end the fight")
    npcs = [sheet for sheet in play.scene.sheets if sheet.npc]
    if clear:
        roster.remove(play, npcs)
        play.say(None, f"{counted(len(npcs), 'NPC')} removed")
    order.end(play)
    if npcs and not clear:
        sweep = Call(command="character remove", options={"npcs": True})
        play.offer(None, Answer(label="Clear the NPCs", call=sweep, gm_only=True))
    reply = narrate(play)
    reply.status = "last"
    return reply


@command(
    "list", "Show the open questions again, with their buttons", question, reads=True, private=True
)
def list_questions(play: Play) -> Reply:
    reply = Reply("Open questions")
    for number, each in enumerate(status.open_questions(play), 1):
        line = status.question_line(play, each)
        line.lead = f"{number}. {line.lead}".strip()
        reply.lines.append(line)
        own = buttons.for_question(play, each) if each.open_to(play.caller) else []
        if len(reply.buttons) + len(own) <= _MOST_BUTTONS:
            for button in own:
                button.label, button.only = f"{button.label} ({number})", None
            reply.buttons += own
    reply.lines = reply.lines or [Line("None.", "plain")]
    return reply


@command("dismiss", "Close a question with no answer, and drop what waited on it", question)
def dismiss(
    play: Play, number: Annotated[int | None, About("From /question list; all if left out")] = None
) -> None:
    play.must_be_gm("dismiss a question")
    waiting = list(play.scene.questions)
    if not waiting:
        raise Refusal("No question is open.")
    within("number", number, 1, len(waiting))
    closing = waiting if number is None else [waiting[number - 1]]
    for each in closing:
        play.scene.questions.remove(each.key)
    play.headline(f"{counted(len(closing), 'question')} dismissed")


@command("undo", "Take back the last command, exactly")
async def undo(errand: Errand) -> Reply:
    return await undoing.undo(errand)


behind_a_button("undo result")(undoing.undo)


@command("show", "Page through what happened, with dice", log, private=True)
async def show_log(errand: Errand, page: Page = 1) -> Reply:
    return await history.page(errand, page)


@command("save", "Save the log as Markdown", log, private=True)
async def save_log(errand: Errand) -> Reply:
    return await history.save(errand)


class Combat(commands.Cog, name="Fight"):
    round_ = round_
    next_ = next_
    combat = combat
    question = question
    undo = undo
    log = log
