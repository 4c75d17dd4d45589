"""d20 Modern's profile, checks and basic attack."""

import re
from typing import ClassVar

from bot.engine import amounts, attack, harm, scores
from bot.engine.frame import Frame, Stage
from bot.engine.game import HAND, Game, Strike, Verdict
from bot.engine.model import Value
from bot.engine.play import Play, Unknown
from bot.engine.profile import Profile, Stat, word
from bot.engine.sheet import Sheet, Weapon
from bot.engine.steps import DEAD, Damage, Step, Test, WeaponState
from bot.rulesets.d20 import fumbles
from bot.text import signed


def _read_dex(text: str) -> tuple[Value, str]:
    number = int(re.sub("[ %]", "", text))
    if text[0] in "+-" or number == 0:
        return number, f"Dex {signed(number)} is a modifier"
    modifier = (number - 10) // 2
    return modifier, f"Dex {number} is a score, so its modifier is {signed(modifier)}"


def _read_threat(text: str) -> tuple[Value, str]:
    return int(re.split(r"\D", text)[0]), ""


def _bonus(key: str, label: str, *aliases: str) -> Stat:
    return Stat(key, label, aliases=aliases, low=-99, high=99, show=signed)


class D20(Game):
    system = "d20"
    title = "d20 Modern"
    character = Profile(
        _bonus("concentration", "Concentration", "conc"),
        Stat("dex", "Dex", aliases=("dexterity",), low=-99, high=99, read=_read_dex, show=signed),
        _bonus("attack", "attack", "attack bonus", "atk", "bab"),
        Stat("defense", "Defense", aliases=("defence", "def", "ac")),
        Stat("hp", "HP", aliases=("hit points",), high=9_999),
    )
    weapon = Profile(
        word(
            "class",
            "class",
            *fumbles.CLASSES,
            also={"crossbow": "bow", "pistol": "firearm", "rifle": "firearm", "natural": "unarmed"},
        ),
        word(
            "category",
            "category",
            *fumbles.CATEGORIES,
            also={"small": "medium", "small-moving": "medium-moving", "throwing": "thrown"},
        ),
        Stat("damage", "damage", "dice", ("dmg",)),
        Stat(
            "threat",
            "threat range",
            aliases=("threat range", "crit", "critical"),
            low=2,
            high=20,
            pattern=r"\d\d?(?: ?- ?20|\+)?(?!\d)",
            read=_read_threat,
        ),
        Stat("hp", "HP", aliases=("hit points",), low=1),
        HAND,
    )
    tested = ("dex", "concentration", "attack")
    has_difficulty = True
    wounds = "hp"
    least_wounds = None
    signed = ("concentration", "dex", "attack")
    stand_ins: ClassVar = {
        "melee": "Melee weapon",
        "bow": "Bow",
        "firearm": "Firearm",
        "machine-gun": "Machine gun",
        "rifle-grenade": "Rifle",
        "signal-pistol": "Signal pistol",
        "grenade": "Grenade",
        "unarmed": "Fists",
    }
    weapon_names: ClassVar[dict[str, dict[str, Value]]] = {
        "rifle grenade": {"class": "rifle-grenade"},
        "signal|flare": {"class": "signal-pistol"},
        "sub.?machine|smg": {"class": "firearm"},
        "machine.?gun": {"class": "machine-gun"},
        "grenade$": {"class": "grenade"},
        r"pistol|rifle|revolver|gun\b|carbine": {"class": "firearm"},
        r"bow\b": {"class": "bow"},
        r"\b(fists?|claws?|bite|kick|unarmed)\b": {"class": "unarmed"},
        r"sword|knife|axe\b|club|baton|bayonet|machete": {"class": "melee"},
    }

    def is_spare(self, class_: str) -> bool:
        return class_ in ("grenade", "unarmed")

    def needs_hands(self, weapon: Weapon) -> bool:
        return self.class_of(weapon) != "unarmed"

    def shoots(self, weapon: Weapon) -> bool:
        return self.class_of(weapon) not in ("melee", "unarmed")

    def weapon_for(self, sheet: Sheet | None, class_: str | None = None) -> Weapon:
        unarmed = sheet is not None and class_ is None and sheet.ready is None
        return super().weapon_for(sheet, "unarmed" if unarmed else class_)

    def after(self, play: Play, sheet: Sheet | None, frame: Frame, step: Step) -> None:
        if isinstance(step, WeaponState) and step.state == "dropped" and frame.weapon:
            fumbles.offer_break_roll(play, frame)

    def roll_initiative(self, play: Play, sheet: Sheet) -> int | None:
        return play.dice.roll(20, f"{sheet.name}'s initiative")

    def initiative(self, play: Play, sheet: Sheet, roll: int | None) -> int | None:
        return (roll or 0) + (scores.score(play, sheet, "dex", "order") or 0)

    def test(self, play: Play, sheet: Sheet, test: Test) -> Verdict | None:
        known = [
            (bonus, stat)
            for stat in (test.stat, test.alternative)
            if stat and (bonus := scores.score(play, sheet, stat)) is not None
        ]
        if not known:
            return None
        bonus, stat = max(known)
        terms = [scores.Term(self.label(stat), bonus), scores.Term("modifier", test.modifier)]
        terms += scores.shifts(play, sheet, stat)
        number = play.book.figure(self.system, "dc") if test.difficulty is None else test.difficulty
        needed = number - scores.total(terms)
        face = play.dice.roll(20, f"{self.label(stat)} check", lambda face: face >= needed)
        total = face + scores.total(terms)
        return Verdict(total >= number, scores.sum_up(str(face), terms, total), total)

    def soak(self, play: Play, sheet: Sheet, damage: Damage) -> list[tuple[str, int]]:
        return []

    def wound(self, play: Play, sheet: Sheet, frame: Frame, damage: Damage, amount: int) -> None:
        left = scores.score(play, sheet, "hp")
        if left is not None and left <= play.book.figure(self.system, "dead-at"):
            play.then(frame.but(origin="Wounds"), DEAD)
        else:
            self._follow(play, sheet, dying=True)

    def recovered(self, play: Play, sheet: Sheet) -> None:
        self._follow(play, sheet, dying=sheet.has("dying"))

    def _follow(self, play: Play, sheet: Sheet, *, dying: bool) -> None:
        left = scores.score(play, sheet, "hp")
        if left is not None:
            states = {"disabled": left == 0, "dying": dying and left < 0, "unconscious": left < 0}
            harm.follow_wounds(play, sheet, states)

    def strike(
        self, play: Play, frame: Frame, strike: Strike, attacker: Sheet, weapon: Weapon
    ) -> None:
        target, shooting = play.sheet(frame.opponent), self.shoots(weapon)
        context = f"{attacker.name} · {weapon.name}"
        if strike.hits:
            return play.then(frame, Hit())
        bonus = (scores.need if target else scores.score)(play, attacker, "attack", weapon=weapon)
        defense = scores.need(play, target, "defense") if target else None
        terms = [scores.Term("attack", bonus or 0), scores.Term("modifier", strike.modifier)]
        terms += scores.shifts(play, attacker, "attack", weapon=weapon)
        terms += scores.against(play, target, shooting=shooting)
        threat = weapon.number("threat") or 20

        def hits(face: int) -> bool:
            return face == 20 or (
                face > 1 and (defense is None or face + scores.total(terms) >= defense)
            )

        def tell(text: str, face: int) -> None:
            total = face + scores.total(terms)
            detail = scores.sum_up(str(face), terms, total)
            detail += f" against Defense {defense}" if target else ""
            detail += "; no attack bonus on the sheet" if bonus is None else ""
            play.say(
                attacker,
                text if target or face == 1 else f"{text} on Defense {total} or less",
                detail,
                also=target,
            )

        face = play.dice.roll(20, "attack", lambda face: (face == 1, hits(face), face >= threat))
        attack.use_up(play, attacker, shot=shooting)
        if face == 1:
            play.headline(f"{attacker.name} fumbles", context, "fumble")
            tell("A natural 1", face)
            return play.then(frame, fumbles.Fumble(weapon_class=self.class_of(weapon)))
        if not hits(face):
            play.headline(f"{attacker.name} misses", context, "miss")
            return tell("A miss", face)
        headline = f"hits {target.name}" if target else f"rolls {face + scores.total(terms)}"
        play.headline(f"{attacker.name} {headline}", context, "hit")
        tell("A hit", face)
        critical = False
        if face >= threat:
            again = play.dice.roll(20, "threat", hits)
            critical = hits(again)
            tell("A critical hit" if critical else "The threat is not confirmed", again)
        return play.then(frame, Hit(critical=critical))


class Hit(Stage, name="d20.hit"):
    critical: bool = False

    def run(self, play: Play, frame: Frame) -> None:
        attacker, target = play.subject(frame), play.sheet(frame.opponent)
        try:
            dice = amounts.weapon_damage(play, frame)
        except Unknown:
            if frame.weapon and frame.weapon.stats.get("class") == "unarmed":
                dice = f"1d{play.book.figure('d20', 'unarmed-die')}"
            elif target:
                raise
            else:
                return play.say(attacker, "The weapon has no damage on the sheet to roll")
        rolls = [int(amounts.rolled(play, frame, dice, "damage")) for _ in range(1 + self.critical)]
        amount, detail = max(1, sum(rolls)), f"{dice}, twice" if self.critical else str(dice)
        if target:
            return harm.wound(play, target, frame, Damage(do="damage", amount=0), amount, detail)
        plain = f"; {max(1, rolls[0])} if the threat misses" if self.critical else ""
        return play.say(attacker, f"{amount} damage{plain}", detail)
