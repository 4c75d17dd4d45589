"""Minor criticals, in Gupta's, the editor's and Carroll's variants.

The frame's subject is the attacker and its opponent the victim; either may be missing.
"""

from bot.dice.source import percentile, swapped
from bot.engine import amounts, harm, scores
from bot.engine.frame import Frame, Stage
from bot.engine.model import Side
from bot.engine.play import Play, Unknown, answer
from bot.engine.settings import Setting
from bot.engine.sheet import Sheet
from bot.engine.steps import Damage, Part
from bot.rulesets import locations
from bot.rulesets.wfrp1.criticals import Critical, has_no_body
from bot.text import capital, signed

VARIANT = Setting("minor-crits", ("gupta", "editor", "carroll", "off"), "WFRP1 minor criticals")
DEALT_BY = Setting("minor-crits-for", ("players", "all"), "Who deals minor criticals")
SAVE = Setting("minor-crit-save", ("none", "toughness", "wounds"), "The save against one")
SWING = 10


def strikes_to_injure(attacker: Sheet | None) -> bool:
    return attacker is not None and bool(attacker.stats.get("strike-to-injure"))


def is_offered(play: Play, attacker: Sheet, target: Sheet | None) -> bool:
    allowed = not attacker.npc or play.setting(DEALT_BY) == "all"
    return play.setting(VARIANT) != "off" and allowed and not has_no_body(target)


def swung(play: Play, face: int) -> list[locations.Location]:
    numbers = (swapped(face) + step for step in (0, -SWING, SWING))
    return [locations.at(play, "wfrp1", min(max(number, 1), 100)) for number in numbers]


def strength(play: Play, frame: Frame) -> int:
    """The Strength behind a hit: a missile weapon's own, else the attacker's."""
    weapon = frame.weapon
    own = weapon and (weapon.stats.get("class") in ("missile", "gunpowder") or "s" in weapon.stats)
    return amounts.lookup(play, frame, "weapon.s" if own and "s" not in frame.values else "s")


def known_strength(play: Play, frame: Frame) -> int | None:
    """With no victim, nothing is asked."""
    try:
        return strength(play, frame)
    except Unknown:
        if frame.opponent is not None:
            raise
        return None


class Minor(Stage, name="wfrp1.minor"):
    """`first` and `second` are the two rolls to hit; `parry` is the d6 of a parry that held."""

    first: int | None = None
    second: int | None = None
    location: Part | None = None
    side: Side | None = None
    value: int | None = None
    parry: int = 0

    def run(self, play: Play, frame: Frame) -> None:
        attacker, victim = play.sheet(frame.subject), play.sheet(frame.opponent)
        if has_no_body(victim):
            play.headline("No effect", "Minor critical", "no effect")
            play.say(victim, "Elementals and ethereals ignore criticals")
            return
        if self.location:
            play.then(frame, Severity(minor=self))
            return
        places = dict.fromkeys(self._places(play, attacker))
        stages = {
            capital(harm.place(part, side)): Severity(minor=self.but(location=part, side=side))
            for part, side in places
        }
        if len(stages) == 1 or play.unattended:
            play.then(frame, next(iter(stages.values())))
            return
        answers = tuple(answer(label, frame, [stage]) for label, stage in stages.items())
        play.ask(attacker, "Strike to Injure: where does it land?", wait=True, answers=answers)

    def _places(self, play: Play, attacker: Sheet | None) -> list[locations.Location]:
        variant = play.setting(VARIANT)
        by_second = variant in ("gupta", "off")
        face = (self.second or self.first) if by_second else (self.first or self.second)
        choosing = strikes_to_injure(attacker) and variant != "carroll"
        if face is None and not choosing:
            return [locations.at_random(play, "wfrp1")]
        if face is None:
            face = swapped(
                play.dice.roll(100, "location", lambda n: tuple(swung(play, swapped(n))))
            )
        places = swung(play, face)
        if choosing and by_second and self.first:
            places.insert(1, locations.of_attack(play, "wfrp1", self.first))
        return places if choosing else places[:1]


class Severity(Stage, name="wfrp1.minor-severity"):
    minor: Minor

    def run(self, play: Play, frame: Frame) -> None:
        carroll = play.setting(VARIANT) == "carroll" and self.minor.value is None
        value = 1 if carroll else self.minor.value
        if value is None:
            value = self._roll_value(play, frame)
        if value < 1:
            play.headline("No effect", "Minor critical", "no effect")
        else:
            play.then(frame, Save(minor=self.minor.but(value=value), carroll=carroll))

    def _roll_value(self, play: Play, frame: Frame) -> int:
        victim, might = play.sheet(frame.opponent), known_strength(play, frame)
        terms = [scores.Term("S", might or 0)]
        if victim:
            hit = Damage(
                do="damage",
                amount=0,
                soak="all",
                location=self.minor.location,
                side=self.minor.side,
            )
            terms += [scores.Term(n, -v) for n, v in play.game(victim).soak(play, victim, hit)]
        face = play.dice.roll(6, "critical value")
        value = face + scores.total(terms)
        missing = [name for name, known in (("S", might), ("T or armour", victim)) if known is None]
        unknown = f" (no {' and no '.join(missing)} given)" if missing else ""
        detail = scores.working(str(face), terms)
        also = play.sheet(frame.subject)
        play.say(victim, f"Critical value {signed(value)}{unknown}", detail, also=also)
        return value


class Save(Stage, name="wfrp1.minor-save"):
    minor: Minor
    carroll: bool
    failed: bool = False

    def run(self, play: Play, frame: Frame) -> None:
        victim, save = play.sheet(frame.opponent), play.setting(SAVE)
        if save != "none" and not self.failed:
            name, stat, times = (
                ("Toughness", "t", 10) if save == "toughness" else ("W × 5%", "w", 5)
            )
            value = scores.score(play, victim, stat) if victim else None
            if victim is None:
                play.say(None, f"A {name} save would avoid all of this")
            elif value is None:
                answers = answer("Pass", frame), answer("Fail", frame, [self.but(failed=True)])
                play.ask(victim, f"{name} save: did it pass?", wait=True, answers=answers)
                return
            else:
                face = play.dice.check(value * times, f"{name} save")
                saved = face <= value * times
                result = f"{name} save {'passed' if saved else 'failed'}"
                play.say(victim, result, f"{percentile(face)} against {value * times}")
                if saved:
                    play.headline("No effect", "Minor critical", "no effect")
                    return
        if self.carroll:
            self._roll_percentage(play, frame)
        else:
            _inflict(play, frame, self.minor, None)

    def _roll_percentage(self, play: Play, frame: Frame) -> None:
        attacker, face = play.sheet(frame.subject), play.dice.roll(100, "critical chart")
        stages = {
            label: Percentage(minor=self.minor, face=face, shift=shift)
            for label, shift in ((f"+{SWING}", SWING), ("As rolled", 0), (f"-{SWING}", -SWING))
        }
        if not strikes_to_injure(attacker):
            play.then(frame, stages["As rolled"])
        elif play.unattended:
            play.then(frame, stages[f"+{SWING}"])
        else:
            answers = tuple(answer(label, frame, [stage]) for label, stage in stages.items())
            prompt = f"Strike to Injure: move the {percentile(face)} by {SWING}?"
            play.ask(attacker, prompt, wait=True, answers=answers)


class Percentage(Stage, name="wfrp1.minor-percentage"):
    minor: Minor
    face: int
    shift: int

    def run(self, play: Play, frame: Frame) -> None:
        victim = play.sheet(frame.opponent)
        terms = [
            scores.Term("Strike to Injure", self.shift),
            scores.Term("parry", -10 * self.minor.parry),
        ]
        percent, working = self.face + scores.total(terms), scores.working(str(self.face), terms)
        if victim and victim.stats.get("large"):
            percent, working = (percent + 1) // 2, f"{working}, halved for its size"
        play.say(victim, f"Percentage {min(percent, 100)}".replace("-", "−"), working)
        if percent < 1:
            play.headline("No effect", "Minor critical", "no effect")
        else:
            _inflict(play, frame, self.minor, min(percent, 100))


def _inflict(play: Play, frame: Frame, minor: Minor, percent: int | None) -> None:
    victim = play.sheet(frame.opponent)
    if victim:
        hit = harm.struck(frame, victim, minor.location, minor.side)
    else:
        hit = Frame(system="wfrp1", location=minor.location, side=minor.side)
    play.then(hit, Critical(value=minor.value or 1, percent=percent))
