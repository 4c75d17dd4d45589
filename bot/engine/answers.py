"""What pressing a button does to the work that waited behind it."""

from bot import limits
from bot.dice.formula import formula
from bot.engine import harm, resolver, roster
from bot.engine.events import Answered
from bot.engine.frame import Frame, Task
from bot.engine.play import Play
from bot.engine.questions import Answer, Question, Wanted
from bot.engine.sheet import Sheet
from bot.engine.steps import Note, Scatter
from bot.errors import Refusal
from bot.text import quoted


def conclude(play: Play) -> None:
    """Finish a command: do what is in hand, and offer a result that had no character."""
    resolver.finish(play)
    if any(not isinstance(task.step, Note | Scatter) for task in play.untaken):
        apply = Answer(label="Apply to", tasks=tuple(play.untaken), takes="character")
        play.offer(None, apply, kind="apply", system=play.untaken[0].frame.system)
    if play.dice.typed:
        asked = [q for q in play.scene.questions.used.values() if q.key.startswith(play.stamp)]
        waiting = next(iter([*asked, *(o for o in play.offers if o.answers[0].tasks)]), None)
        if waiting:
            waiting.faces = tuple(play.dice.typed)
        kept = "Kept for the next roll" if waiting else "Not needed"
        play.aside(None, f"{kept}: {' '.join(play.dice.typed)}")


def candidates(play: Play, question: Question) -> list[Sheet]:
    """The characters that a result can be put on."""
    return [s for s in play.scene.sheets if question.system in (None, s.system) and not s.dead]


def aimed(play: Play, frame: Frame, sheet: Sheet) -> Frame:
    """A frame that had no character, given one."""
    game = play.game(sheet)
    if frame.weapon and frame.weapon.stand_in and frame.system == sheet.system:
        weapon = game.weapon_for(sheet, game.class_of(frame.weapon))
        return frame.but(subject=sheet.id, weapon=weapon)
    hit = harm.struck(frame, sheet, frame.location, frame.side)
    return frame.but(system=sheet.system, subject=sheet.id, weapon=hit.weapon, side=hit.side)


def _onto(play: Play, question: Question, tasks: tuple[Task, ...], name: str) -> list[Task]:
    sheet = roster.alive(roster.named(play, name, question.system))
    play.headline(f"Applied to {sheet.name}", tasks[0].frame.origin if tasks else "")
    if question.kind == "apply":
        # The result was known before its victim was picked, so it counts as hand-picked.
        play.needs_consent(sheet, unless_npc=True)
        frames = [aimed(play, task.frame, sheet) for task in tasks]
    else:
        frames = [task.frame.but(system=sheet.system, subject=sheet.id) for task in tasks]
    return [t.model_copy(update={"frame": f}) for t, f in zip(tasks, frames, strict=True)]


def _supplied(play: Play, wanted: Wanted, waiting: Task, typed: str) -> Task:
    if sheet := play.sheet(wanted.sheet):
        reading = play.game(sheet).character.read(f"{wanted.name} {typed}")
        if list(reading.stats) != [wanted.name] or reading.stats[wanted.name] is None:
            raise Refusal(f"{quoted(typed)} is not one number. Press the button again.")
        sheet.stats = reading.onto(sheet.stats)
        play.say(sheet, f"{play.game(sheet).label(wanted.name)} is on the sheet now", typed)
        return waiting
    try:
        read = formula(typed)
    except ValueError as error:
        raise Refusal(f"{error}. Press the button again.") from None
    if read.names or not 0 <= read.high <= limits.NUMBER:
        raise Refusal(f"Give a number from 0 to {limits.NUMBER:,}. Press the button again.")
    value = str(read) if read.dice else read.flat
    _note_on_weapon(play, waiting.frame, wanted.name, value)
    return waiting.model_copy(update={"frame": waiting.frame.knowing(wanted.name, value)})


def _note_on_weapon(play: Play, frame: Frame, name: str, value: int | str) -> None:
    """Write a weapon's missing stat on the sheet, so that it is asked only once."""
    sheet = play.sheet(frame.source or frame.subject)
    weapon = sheet and frame.weapon and sheet.weapon(frame.weapon.name)
    key = name.removeprefix("weapon.")
    # A flat damage is this one roll's total, not the weapon's dice.
    if sheet and weapon and key != name and (key != "damage" or isinstance(value, str)):
        weapon.stats = play.game(sheet).weapon.read(f"{key} {value}").onto(weapon.stats)


def take(play: Play, question: Question, chosen: Answer, value: str) -> None:
    """Run an answer's own work, then the work that waited."""
    tasks = [*chosen.tasks, *question.rest]
    if chosen.takes == "character":
        tasks = _onto(play, question, chosen.tasks, value)
    else:
        about = play.sheet(question.subject)
        play.emit(Answered(about, "" if question.wanted else chosen.label))
        if question.wanted:
            tasks[0] = _supplied(play, question.wanted, tasks[0], value)
    play.dice.carry(question.faces)
    play.queue.extend((task.work(), task.frame) for task in tasks)
