"""Damage past soak, and the two ways in which it reaches the Critical Effects tables."""

from bot.dice.formula import formula
from bot.engine import amounts, harm, resolver, scores
from bot.engine.frame import Frame, Stage
from bot.engine.play import Play
from bot.engine.steps import Damage

TYPES = ("energy", "explosive", "impact", "rending")


def roll_damage(play: Play, amount: int | str, *, tearing: bool = False) -> tuple[int, bool]:
    """The total, and whether a die that counts showed a natural 10."""
    read = formula(amount)
    total, ten = read.flat, False
    for at, (sign, count, sides) in enumerate(read.dice):
        dropped = int(tearing and at == 0)
        rolled = []
        for _ in range(count + dropped):
            value = amounts.die(play, "dh2", sides, "damage", natural=True)
            last = play.dice.rolls[-1]
            rolled.append((value, last.sides == 10 and last.face == 10))
        kept = sorted(rolled)[dropped:]
        total += sign * sum(value for value, _ in kept)
        ten = ten or (sign > 0 and any(natural for _, natural in kept))
    return total, ten


class Critical(Stage, name="dh2.critical"):
    """With no `row`, the d5 of a critical roll."""

    type: str
    row: int | None = None

    def run(self, play: Play, frame: Frame) -> None:
        victim = play.sheet(frame.subject)
        if victim and victim.dead:
            return
        table = resolver.table_named(play, f"dh2/{self.type}-{frame.location or 'body'}")
        row = self.row or resolver.roll_on(play, frame, table)
        resolver.read(play, frame, table, row, chosen=True)


class Wound(Stage, name="dh2.wound"):
    """Rolled damage on its way to the frame's opponent, or with none, to its subject."""

    damage: Damage
    working: str
    ten: bool = False

    def run(self, play: Play, frame: Frame) -> None:
        victim, damage = play.sheet(frame.opponent or frame.subject), self.damage
        if victim is None or victim.dead:
            return
        soak = [scores.Term(n, -value) for n, value in play.game(victim).soak(play, victim, damage)]
        amount = int(damage.amount) + scores.total(soak)
        harm.wound(play, victim, frame, damage, amount, scores.working(self.working, soak))
        if self.ten and amount > 0:
            play.say(victim, "A natural 10 that wounds: a critical roll")
            location = None if damage.location == "random" else damage.location
            play.then(
                harm.struck(frame, victim, location, damage.side),
                Critical(type=damage.type or "impact"),
            )
        elif self.ten:
            play.say(victim, "The natural 10 is soaked, so there is no critical roll")
