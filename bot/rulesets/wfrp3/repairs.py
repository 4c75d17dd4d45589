"""Repairing a gun: two passes in a row, with chaos stars making it worse."""

from bot.engine import care, effects, harm
from bot.engine.frame import Frame, Stage
from bot.engine.play import Play
from bot.engine.steps import Damage, WeaponState
from bot.errors import Refusal
from bot.rulesets.wfrp3 import pool
from bot.text import counted

SKILLS = ("weapon-skill", "engineering", "tradecraft")


class Repair(Stage, name="wfrp3.repair"):
    """The frame's subject owns the weapon, and its opponent is the gunsmith."""

    skill: str

    def run(self, play: Play, frame: Frame) -> None:
        owner, smith = play.subject(frame), play.sheet(frame.opponent)
        weapon = owner.weapon(frame.weapon.name) if frame.weapon else None
        faults = [
            e for e in effects.ending_on(owner, "repaired") if weapon and e.weapon == weapon.name
        ]
        if not (smith and weapon and faults):
            raise Refusal("That repair is no longer needed.")
        progress = faults[0].values
        extra = int(progress.get("extra", 0))
        counts = pool.for_check(play, smith, self.skill, 1 + extra, 0)
        result = pool.roll(play.dice, counts)
        context = f"{smith.name} · {play.game(smith).label(self.skill)}"
        play.say(
            smith,
            f"Check {'passed' if result.passed else 'failed'}: {result.describe(stars_used=True)}",
            pool.spelled(counts),
        )
        if result.stars >= 2:
            play.headline(f"{weapon.name} blows up on the bench", context)
            play.then(harm.struck(frame, smith, None, None), Damage(do="damage", amount=2))
            play.then(frame, WeaponState(do="weapon", state="destroyed"))
            return
        passes = int(progress.get("passes", 0)) + 1 if result.passed else 0
        if passes == 2:
            care.repaired(play, owner, weapon, faults)
            return
        faults[0].values = {"passes": passes, "extra": extra + result.stars}
        play.headline(f"{weapon.name}: {'halfway repaired' if passes else 'still broken'}", context)
        play.say(smith, "One more pass will do it" if passes else "It takes two passes in a row")
        if extra + result.stars:
            added = counted(extra + result.stars, "more challenge die").replace("dies", "dice")
            play.say(smith, f"Later checks on this repair roll {added}", severity=1)
