"""What reaches beyond one character: bystanders, and hazards that stay on the scene."""

from bot import limits
from bot.engine.events import Landed, Said
from bot.engine.frame import Frame, Task
from bot.engine.play import Play
from bot.engine.questions import Answer, Call
from bot.engine.scene import SceneHazard
from bot.engine.steps import Hazard, Steps
from bot.engine.wording import Words
from bot.errors import Refusal
from bot.text import find


def offer_to_bystanders(play: Play, frame: Frame, steps: Steps) -> None:
    """The bot has no map, so the game master says who is near."""
    frame = frame.but(subject=None, source=frame.subject, location=None, side=None)
    tasks = tuple(Task.of(step, frame) for step in steps)
    catches = Answer(label="Catches", tasks=tasks, takes="character", gm_only=True)
    play.offer(None, catches, kind="bystanders", system=frame.system)


def leave(play: Play, frame: Frame, step: Hazard) -> None:
    if len(play.board.hazards) >= limits.HAZARDS:
        raise Refusal(f"A scene holds {limits.HAZARDS} hazards. Clear some with /hazard clear.")
    board = play.board
    left = SceneHazard(
        id=board.new_id(), hazard=step, frame=frame, round=board.round, private_to=play.private_to
    )
    board.hazards.append(left)
    play.emit(Landed(None, step, frame))
    options = {"hazard": left.name}
    if step.steps:
        trigger = Call(command="hazard trigger", options=options)
        label = "Set it off" if step.once else "Someone crosses it"
        play.offer(None, Answer(label=label, call=trigger, gm_only=True))
    if step.until == "ended":
        clear = Call(command="hazard clear", options=options)
        play.offer(None, Answer(label="Dealt with", call=clear, gm_only=True))


def visible(play: Play) -> list[SceneHazard]:
    sees_all = play.alone and play.caller.gm
    viewer = play.caller.user if play.alone else None
    return [h for h in play.board.hazards if sees_all or h.private_to in (None, viewer)]


def called(play: Play, name: str) -> SceneHazard:
    known = {left.name: left for left in play.board.hazards}
    known |= {left.hazard.name: left for left in reversed(play.board.hazards)}
    return find(name, known, "hazard", "/hazard list shows them.")


def describe(play: Play, left: SceneHazard) -> str:
    step = left.hazard
    return f"{step.who}: {Words(play, left.frame).steps(step.steps)}" if step.steps else step.who


def trigger(play: Play, left: SceneHazard) -> None:
    step = left.hazard
    text = f"{step.name}{' goes off' if step.once or step.fuse else ''}. {describe(play, left)}"
    play.emit(Said(None, text, severity=2, private_to=left.private_to))
    if step.steps:
        offer_to_bystanders(play, left.frame, step.steps)
    if step.once or step.fuse is not None:
        play.board.hazards.remove(left)


def clear(play: Play, left: SceneHazard) -> None:
    play.board.hazards.remove(left)
    play.emit(Said(None, f"{left.hazard.name}: gone from the scene", private_to=left.private_to))
