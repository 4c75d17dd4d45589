"""The third edition's seven dice, and how their symbols cancel."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from bot import limits
from bot.dice.source import Dice
from bot.dice.symbols import SymbolDie
from bot.engine.resolving import scores
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import Sheet
from bot.errors import Refusal

_NAMES = {
    "S": "success",
    "R": "righteous",
    "C": "comet",
    "B": "boon",
    "X": "challenge",
    "N": "bane",
    "*": "star",
    "D": "delay",
    "E": "exertion",
}
_WORDS = {name: symbol for symbol, name in _NAMES.items()} | {s.lower(): s for s in _NAMES}
_WORDS |= {"blank": "", "-": "", "chaos": "*", "chaosstar": "*", "righteoussuccess": "R"}
_WORDS |= {"sigmar'scomet": "C", "sigmarscomet": "C", "banes": "NN", "boons": "BB"}


def _die(name: str, faces: str) -> SymbolDie:
    return SymbolDie(name, tuple(face.strip("-") for face in faces.split()), _NAMES, _WORDS)


# In the order rolled.
DICE = {
    die.name: die
    for die in (
        _die("characteristic", "- - S S S S B B"),
        _die("conservative", "- S S S S B B SB SD SD"),
        _die("reckless", "- - SS SS SB BB N N SE SE"),
        _die("expertise", "- S R B B C"),
        _die("fortune", "- - - S S B"),
        _die("challenge", "- X X XX XX N NN *"),
        _die("misfortune", "- - - X X N"),
    )
}
MOST = 100
SKILLS = {
    "discipline": "wp",
    "intuition": "int",
    "weapon-skill": "s",
    "ballistic-skill": "ag",
    "engineering": "int",
    "tradecraft": "int",
}


@dataclass(frozen=True)
class Result:
    symbols: Counter[str]
    # None takes each comet as whichever serves the roller best.
    comets_as_successes: bool | None = None

    @property
    def stars(self) -> int:
        return self.symbols["*"]

    @property
    def _net(self) -> int:
        return self.symbols["S"] + self.symbols["R"] - self.symbols["X"]

    @property
    def comet_successes(self) -> int:
        comets = self.symbols["C"]
        if self.comets_as_successes is None:
            needed = max(0, 1 - self._net)
            return needed if needed <= comets else 0
        return comets if self.comets_as_successes else 0

    @property
    def successes(self) -> int:
        return self._net + self.comet_successes

    @property
    def passed(self) -> bool:
        return self.successes >= 1

    def describe(self, *, stars_used: bool = False) -> str:
        """What is left after cancelling. A star that nothing else uses counts as a bane."""
        comet_boons = self.symbols["C"] - self.comet_successes
        boons = self.symbols["B"] + comet_boons - self.symbols["N"]
        boons -= 0 if stars_used else self.stars
        counts = [
            (self.successes, "success", "successes"),
            (-self.successes, "challenge", "challenges"),
            (boons, "boon", "boons"),
            (-boons, "bane", "banes"),
            (self.stars, "chaos star", "chaos stars"),
            (self.symbols["D"], "delay", "delays"),
            (self.symbols["E"], "exertion", "exertions"),
        ]
        text = ", ".join(f"{n} {one if n == 1 else many}" for n, one, many in counts if n > 0)
        notes = [f"{self.comet_successes} comet taken as a success"] * bool(self.comet_successes)
        notes += [f"{comet_boons} comet taken as a boon"] * bool(comet_boons)
        notes += ["each star counted as a bane"] * bool(self.stars and not stars_used)
        return (text or "nothing left after cancelling") + (
            f" ({'; '.join(notes)})" if notes else ""
        )


def roll_die(dice: Dice, die: SymbolDie, why: str | None = None) -> int:
    return dice.roll(die.sides, why or die.name, lambda face: die.faces[face - 1], symbols=die)


def roll(dice: Dice, counts: Mapping[str, int]) -> Result:
    if sum(counts.values()) > MOST:
        raise Refusal(f"A pool holds {MOST} dice at most. Check the scores and the modifier.")
    waiting = [die for name, die in DICE.items() for _ in range(counts.get(name, 0))]
    symbols: Counter[str] = Counter()
    while waiting:
        # A face typed as a symbol goes to the first die that has it, wherever that die stands.
        typed = dice.typed[0] if dice.typed else ""
        die = next((die for die in waiting if typed and die.face_showing(typed)), waiting[0])
        waiting.remove(die)
        face = die.faces[roll_die(dice, die) - 1]
        symbols.update(face)
        if face == "R" and symbols["R"] <= limits.OPEN_ENDED:
            waiting.append(DICE["expertise"])
    return Result(symbols)


def for_check(
    ctx: Context, sheet: Sheet, stat: str, challenge: int, modifier: int
) -> dict[str, int]:
    """The pool for a characteristic or a skill. A modifier adds fortune or misfortune dice."""
    size = scores.need(ctx, sheet, SKILLS.get(stat, stat))
    stance = scores.score(ctx, sheet, "stance") or 0
    swapped = min(abs(stance), size)
    modifier += scores.total(scores.shifts(ctx, sheet, stat))
    return {
        "characteristic": size - swapped,
        "reckless" if stance > 0 else "conservative": swapped,
        "expertise": (scores.score(ctx, sheet, stat) or 0) if stat in SKILLS else 0,
        "fortune": max(modifier, 0),
        "challenge": challenge,
        "misfortune": max(-modifier, 0),
    }


def spelled(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{counts[name]} {name}" for name in DICE if counts.get(name)) or "no dice"
