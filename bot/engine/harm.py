"""Wounds, Fatigue, and the Fate point that cheats death."""

from bot.engine import effects, scores
from bot.engine import steps as kinds
from bot.engine.amounts import evaluate, lookup
from bot.engine.events import Landed, Wounded
from bot.engine.frame import Frame, Stage
from bot.engine.model import Side
from bot.engine.play import Play, answer
from bot.engine.sheet import Sheet
from bot.text import signed


def struck(frame: Frame, victim: Sheet, location: kinds.Part | None, side: Side | None) -> Frame:
    """The frame for what a hit does to its victim."""
    side = (side or "right") if location in ("arm", "leg") else None
    return Frame(
        system=victim.system,
        subject=victim.id,
        opponent=frame.opponent if frame.subject in (None, victim.id) else frame.subject,
        weapon=victim.held_in(side if location == "arm" else None),
        location=location,
        side=side,
        origin=frame.origin,
        depth=frame.depth,
    )


def place(location: str | None, side: str | None) -> str:
    return f"{side} {location}" if side and location in ("arm", "leg") else location or "body"


def take_damage(play: Play, sheet: Sheet, frame: Frame, damage: kinds.Damage) -> None:
    if effects.ignored(play, sheet, frame, damage, damage.cause):
        return
    game = play.game(sheet)
    if damage.location == "random":
        location, side = game.locate_at_random(play)
        play.then(frame, damage.model_copy(update={"location": location, "side": side}))
        return
    amount, sum_ = evaluate(play, frame, damage.amount)
    soak = [scores.Term(name, -value) for name, value in game.soak(play, sheet, damage)]
    detail = scores.working(sum_, soak) if damage.soak != "none" or " " in sum_ else ""
    through = amount + scores.total(soak)
    wound(play, sheet, frame, damage, max(through, min(amount, game.least_damage)), detail)


def wound(
    play: Play, sheet: Sheet, frame: Frame, damage: kinds.Damage, amount: int, detail: str = ""
) -> None:
    """Take `amount` off the sheet. `damage` says where it fell and of what type."""
    game = play.game(sheet)
    other = play.sheet(frame.subject if frame.subject != sheet.id else None)
    location = None if damage.location == "random" else damage.location
    where = f" to the {place(location, damage.side)}" if location else ""
    play.emit(Wounded(sheet, max(amount, 0)))
    if amount <= 0:
        play.say(sheet, f"No damage gets through{where}", detail, also=other)
        return
    sheet.wounds_lost += amount
    sheet.unseen_wounds += amount if play.private_to else 0
    left, label = scores.score(play, sheet, game.wounds), game.label(game.wounds)
    state = f"{label} now {left}".replace("-", "−")
    if left is None:
        state = f"{sheet.wounds_lost} lost so far; no {label} on the sheet"
    text = f"{amount} damage{where}"
    # A player's own wounds are no secret, even where the attacker's Strength is.
    if other and other.secret and not sheet.secret:
        play.say(sheet, f"{text}: {state}", detail, also=other, severity=2)
    else:
        play.say(sheet, text, "; ".join(filter(None, [detail, state])), also=other, severity=2)
    game.wound(play, sheet, struck(frame, sheet, location, damage.side), damage, amount)


def restore(sheet: Sheet, wounds: int = 0, fatigue: int = 0) -> None:
    sheet.wounds_lost = max(0, sheet.wounds_lost - wounds)
    sheet.fatigue = max(0, sheet.fatigue - fatigue)
    sheet.unseen_wounds = min(sheet.unseen_wounds, sheet.wounds_lost)
    sheet.unseen_fatigue = min(sheet.unseen_fatigue, sheet.fatigue)


def follow_wounds(play: Play, sheet: Sheet, states: dict[str, bool]) -> None:
    """Keep the conditions that go with a level of wounds in step with it."""
    frame = Frame(system=sheet.system, subject=sheet.id, origin="Wounds")
    for name, holds in reversed(states.items()):
        had = [e for e in sheet.effects if e.condition == name and e.origin == frame.origin]
        if holds and not had:
            play.then(frame, kinds.Condition(do="condition", name=name))
        elif not holds:
            effects.take_off(play, sheet, had, "ended")


def tire(play: Play, sheet: Sheet, frame: Frame, step: kinds.Counter) -> None:
    amount, _ = evaluate(play, frame, step.amount)
    gain = amount - sheet.fatigue if step.op == "set" else amount
    restore(sheet, fatigue=-gain)
    sheet.unseen_fatigue += max(gain, 0) if play.private_to else 0
    play.emit(Landed(sheet, step, frame, f"now {sheet.fatigue}", sheet.secret))


def change_blow(play: Play, sheet: Sheet, frame: Frame, blow: kinds.Blow) -> None:
    """Change the blow that is waiting to land, or with none, ask what it came to."""
    for at, (work, its_frame) in enumerate(play.queue):
        if isinstance(work, Stage) and (altered := work.altered(blow)):
            play.queue[at] = altered, its_frame
            play.emit(Landed(sheet, blow, frame))
            return
    amount = lookup(play, frame, "blow_before_armour" if blow.least_armour else "blow")
    play.emit(Landed(sheet, blow, frame))
    side = frame.weapon.sides[-1] if frame.weapon and blow.location == "arm" else None
    worn = scores.armour(play, sheet, blow.location, side) or 0
    armour = max(worn, blow.least_armour) if blow.least_armour else 0
    detail = f"{amount}" + (f" −{armour} armour" if armour else "")
    detail += (f" ×{blow.times}" if blow.times != 1 else "") + (
        f" {signed(blow.plus)}" if blow.plus else ""
    )
    damage = kinds.Damage(do="damage", amount=amount, location=blow.location, side=side)
    wound(play, sheet, frame, damage, max(0, amount - armour) * blow.times + blow.plus, detail)


def died(play: Play, sheet: Sheet, frame: Frame) -> None:
    play.scene.close_questions(sheet.id)
    if sheet.number("fate"):
        spend = answer("Spend a Fate point", frame, [SpendFate()])
        answers = spend, answer("Accept death", frame)
        play.ask(sheet, "Spend a Fate point to live?", answers=answers)


class SpendFate(Stage, name="fate"):
    def run(self, play: Play, frame: Frame) -> None:
        sheet = play.subject(frame)
        points = sheet.number("fate")
        if not points or not sheet.dead:
            play.say(
                sheet, "No Fate point is spent: " + ("none is left" if sheet.dead else "alive")
            )
            return
        sheet.stats["fate"] = points - 1
        play.headline(f"{sheet.name} cheats death")
        play.say(sheet, "A Fate point is gone for good", f"{points - 1} left")
        mortal = [e for e in sheet.effects if e.condition == "dead" or effects.acts(play, sheet, e)]
        effects.take_off(play, sheet, mortal, "ended")
        play.game(sheet).spared(play, sheet)
        out = kinds.Condition(do="condition", name="unconscious", until="treated")
        play.then(frame.but(origin="Fate point"), out)
