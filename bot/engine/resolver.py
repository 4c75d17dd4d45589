"""Runs steps and stages to their end, or to the question that they must wait for."""

from collections import deque
from collections.abc import Iterable
from typing import assert_never

from bot import limits
from bot.dice.formula import formula
from bot.dice.source import Alike
from bot.engine import amounts, effects, harm, hazards, scores
from bot.engine import steps as kinds
from bot.engine.events import Landed, RowRead
from bot.engine.frame import Frame, Stage, Task, Work
from bot.engine.game import Strike
from bot.engine.play import Play, Unknown, answer
from bot.engine.questions import Answer, Wanted
from bot.engine.sheet import Sheet
from bot.engine.steps import Step
from bot.engine.tables import Row, Table
from bot.engine.wording import Words
from bot.errors import Refusal
from bot.text import capital

_ON_THE_SCENE = (kinds.Bystanders, kinds.Hazard, kinds.Note, kinds.Scatter, kinds.GoTo)


def run(play: Play, frame: Frame, works: Iterable[Work] = ()) -> None:
    """Do these, and then whatever else is in hand."""
    play.then(frame, *works)
    finish(play)


def finish(play: Play) -> None:
    dice_before = len(play.dice.rolls)
    for _ in range(limits.STEPS):
        if not play.queue:
            return
        work, frame = play.queue.popleft()
        try:
            if isinstance(work, Stage):
                work.run(play, frame)
            elif frame.subject is None:
                _tell(play, frame, work)
            elif (sheet := play.sheet(frame.subject)) and (not sheet.dead or _outlives(work)):
                work = amounts.settled(play, frame, work)
                _apply(play, sheet, frame, work)
        except Unknown as unknown:
            _ask_number(play, frame, work, unknown)
        if len(play.dice.rolls) - dice_before > limits.DICE:
            break
    play.queue = deque()
    raise Refusal(
        f"One result may take {limits.STEPS} steps and {limits.DICE:,} dice, and this one "
        "needs more. Simplify the house table, or take its effect off with /effect end."
    )


def _outlives(step: Step) -> bool:
    return any(isinstance(each, _ON_THE_SCENE) for each in kinds.walk([step]))


def _may_kill(step: Step) -> bool:
    return any(
        isinstance(each, kinds.GoTo) or (isinstance(each, kinds.Condition) and each.name == "dead")
        for each in kinds.walk([step])
    )


def _ask_number(play: Play, frame: Frame, work: Work, unknown: Unknown) -> None:
    sheet = unknown.sheet
    stat = play.game(sheet).character.stats[unknown.name] if sheet else None
    # A percentage is typed; a small number is quicker to press.
    small = (*range(1, 10), 0) if stat is None or stat.high < 100 else ()
    answers = [Answer(label=str(n), takes="number", value=str(n)) for n in small]
    answers.append(Answer(label="Another number…" if small else "Enter it…", takes="number"))
    play.then(frame, work)
    about = sheet or play.sheet(frame.subject)
    wanted = Wanted(name=unknown.name, sheet=sheet.id if sheet else None)
    play.ask(about, unknown.prompt, wait=True, answers=tuple(answers), wanted=wanted)


def table_named(play: Play, name: str) -> Table:
    if table := play.book.table(name):
        return table
    raise Refusal(f"There is no table of rows called {name}. /table list shows them all.")


def by_row(table: Table) -> Alike:
    return lambda number: table.row(number).low


def roll_on(play: Play, frame: Frame, table: Table) -> int:
    """Roll a table's own die."""
    if table.doubles:
        return play.dice.roll(100, "row", by_row(table), among=table.numbers())
    die = formula(table.rolls or table.die)
    alike = by_row(table) if die.dice == ((1, 1, die.high),) else None
    return int(amounts.rolled(play, frame, str(die), "row", alike))


def read(play: Play, frame: Frame, table: Table, number: int, *, chosen: bool = False) -> Row:
    """Read a row and put its steps in hand. A table with a die of its own is rolled instead."""
    if table.replaces and not chosen:
        number = roll_on(play, frame, table)
    number = min(max(number, table.rows[0].low), table.rows[-1].high)
    row = table.row(number)
    key = row.name or table.spelled(number)
    origin = f"{table.heading}{':' if row.name else ''} {key}"
    frame = frame.but(table=table.name, origin=origin)
    title, text = (amounts.in_text(play, frame, each) for each in (row.title, row.text))
    play.emit(RowRead(play.sheet(frame.subject), table.name, origin, key, title, text))
    play.then(frame, *row.steps)
    return row


def _go_to(play: Play, frame: Frame, step: kinds.GoTo) -> None:
    name = step.table or frame.table or ""
    table = play.book.table(name)
    if table is None:
        play.say(None, f"The table {name} is gone, so this result stops here")
    elif frame.depth >= limits.NESTING:
        play.say(None, f"Stopped: one result reads {limits.NESTING} further tables at most")
    else:
        deeper = frame.but(depth=frame.depth + 1)
        number = roll_on(play, deeper, table) if step.row is None else step.row
        read(play, deeper, table, number, chosen=True)


def _sub_roll(play: Play, frame: Frame, step: kinds.SubRoll, total: int) -> None:
    chosen = step.cases[step.case(total)].steps if step.cases else ()
    play.then(frame.knowing(step.name, total) if step.name else frame, *step.steps, *chosen)


def _tell(play: Play, frame: Frame, step: Step) -> None:
    """With no character: roll every die, show both sides of each test, and store nothing."""
    if isinstance(step, kinds.GoTo):
        return _go_to(play, frame, step)
    if isinstance(step, kinds.SubRoll):
        step = amounts.settled(play, frame, step)
        if isinstance(step, kinds.SubRoll) and isinstance(step.dice, int):
            return _sub_roll(play, frame, step, step.dice)
    step = amounts.settled(play, frame, step, deep=True)
    play.emit(Landed(None, step, frame))
    play.untaken.append(Task.of(step, frame))
    if isinstance(step, kinds.Bystanders) and len(play.scene.sheets):
        hazards.offer_to_bystanders(play, frame, step.steps)
    if frame.system:
        play.games[frame.system].after(play, None, frame, step)
    return None


def _apply(play: Play, sheet: Sheet, frame: Frame, step: Step) -> None:
    match step:
        case kinds.Condition():
            effects.land_condition(play, sheet, frame, step)
            if step.name == "dead" and sheet.dead:
                harm.died(play, sheet, frame)
        case kinds.Modifier():
            effects.land_modifier(play, sheet, frame, step)
        case kinds.WeaponState():
            effects.land_on_weapons(play, sheet, frame, step)
        case kinds.EachRound() | kinds.Countdown():
            effects.land_timer(play, sheet, frame, step)
        case kinds.Damage():
            harm.take_damage(play, sheet, frame, step)
        case kinds.Counter():
            harm.tire(play, sheet, frame, step)
        case kinds.Blow():
            harm.change_blow(play, sheet, frame, step)
        case kinds.Test():
            _test(play, sheet, frame, step)
        case kinds.Fact():
            _fact(play, sheet, frame, step)
        case kinds.Choice():
            answers = tuple(answer(each.label, frame, each.steps) for each in step.options)
            play.emit(Landed(sheet, step, frame))
            play.ask(sheet, step.prompt, wait=_may_kill(step), answers=answers)
        case kinds.SubRoll():
            _sub_roll(play, frame, step, amounts.evaluate(play, frame, step.dice)[0])
        case kinds.GoTo():
            _go_to(play, frame, step)
        case kinds.Bystanders():
            play.emit(Landed(None, step, frame))
            hazards.offer_to_bystanders(play, frame, step.steps)
        case kinds.Hazard():
            hazards.leave(play, frame, step)
        case kinds.Note() | kinds.Scatter():
            play.emit(Landed(sheet, step, frame))
        case kinds.Attack():
            _attack(play, sheet, frame, step)
        case _:
            assert_never(step)
    play.game(sheet).after(play, sheet, frame, step)


def _test(play: Play, sheet: Sheet, frame: Frame, step: kinds.Test) -> None:
    if effects.ignored(play, sheet, frame, step, step.cause):
        return
    words = Words(play, frame)
    verdict = play.game(sheet).test(play, sheet, step)
    if verdict is None:
        answers = answer("Pass", frame, step.passed), answer("Fail", frame, step.failed)
        sides = (("so", step.passed), ("not", step.failed))
        stakes = [f"If {word}: {words.steps(steps)}." for word, steps in sides if steps]
        prompt = " ".join([f"Did the {words.test(step)} pass?", *stakes])
        play.ask(sheet, prompt, wait=_may_kill(step), answers=answers)
        return
    result = "passed" if verdict.passed else "failed"
    play.say(sheet, f"{capital(words.test(step))} {result}", verdict.detail)
    play.then(frame, *(step.passed if verdict.passed else step.failed))


def _known(play: Play, sheet: Sheet, frame: Frame, fact: kinds.Fact) -> bool | None:
    if (ruled := play.game(sheet).fact(play, sheet, frame, fact)) is not None:
        return ruled
    if fact.about.startswith("weapon."):
        stats = frame.weapon.stats if frame.weapon and not frame.weapon.stand_in else {}
        value = stats.get(fact.about.removeprefix("weapon."))
    else:
        value = scores.current(play, sheet, fact.about)
    if value is None:
        return fact.assume
    if isinstance(value, str):
        return value in fact.among if fact.among else value != "no"
    return value > fact.above


def _fact(play: Play, sheet: Sheet, frame: Frame, step: kinds.Fact) -> None:
    holds = _known(play, sheet, frame, step)
    if holds is None:
        answers = answer("Yes", frame, step.yes), answer("No", frame, step.no)
        play.ask(sheet, f"{capital(step.says)}?", wait=_may_kill(step), answers=answers)
    elif follows := step.yes if holds else step.no:
        play.then(frame, *follows)
    elif holds:
        play.say(sheet, f"No harm done: {step.says}")


def _attack(play: Play, sheet: Sheet, frame: Frame, step: kinds.Attack) -> None:
    by = {"self": sheet.id, "source": frame.source, "opponent": frame.opponent}[step.by]
    attacker = play.sheet(by)
    if attacker is None:
        play.say(sheet, "The attacker has no sheet: roll that with /attack or /damage")
        return
    target = play.sheet(frame.opponent) if step.by == "self" else sheet
    striking = Frame(
        system=attacker.system,
        subject=attacker.id,
        opponent=target.id if target and not target.dead else None,
        weapon=None if step.by == "opponent" else frame.weapon,
        values=frame.values,
        depth=frame.depth,
    )
    play.then(striking, Strike(modifier=step.modifier, hits=step.hits, free=True))
