"""What follows a natural 1, and whether a dropped weapon breaks."""

from bot.engine import effects, resolver, scores
from bot.engine.frame import Frame, Stage
from bot.engine.play import Play, answer
from bot.engine.sheet import Weapon
from bot.engine.steps import WeaponState
from bot.text import signed

CLASSES = {
    "melee": "medium",
    "bow": "medium-moving",
    "firearm": "medium-moving",
    "machine-gun": "large-moving",
    "rifle-grenade": "medium-moving",
    "signal-pistol": "medium-moving",
    "grenade": "thrown",
    "unarmed": "thrown",
}
CATEGORIES = {
    "thrown": "made for throwing",
    "fragile": "fragile, made for throwing",
    "medium": "medium, no moving parts",
    "medium-moving": "medium, with moving parts",
    "large": "large, no moving parts",
    "large-moving": "large, with moving parts",
}


class Fumble(Stage, name="d20.fumble"):
    """`bonus` is Concentration, where it was typed; `face` is the d20, once rolled."""

    weapon_class: str
    bonus: int | None = None
    face: int | None = None

    def run(self, play: Play, frame: Frame) -> None:
        table = resolver.table_named(play, f"d20/fumble-{self.weapon_class}")
        if table.replaces or len(table.rows) == 1:
            resolver.read(play, frame, table, 1)
            return
        if self.face is None:
            play.then(frame, self.but(face=play.dice.roll(20, "Concentration")))
            return
        if self.face == 1:
            resolver.read(play, frame, table, 1)
            play.aside(None, "A natural 1 counts as 1, whatever the bonus")
            return
        sheet, bonus = play.sheet(frame.subject), self.bonus
        if bonus is None and sheet:
            in_doubt = table.row(self.face) is not table.rows[-1]
            bonus = (scores.need if in_doubt else scores.score)(play, sheet, "concentration")
        total = self.face + (bonus or 0)
        resolver.read(play, frame, table, max(total, 2))
        if bonus is None:
            play.aside(None, f"{self.face}, with no Concentration bonus given")
        else:
            play.aside(sheet, f"{self.face} {signed(bonus)} Concentration = {total}")


def category_of(weapon: Weapon | None) -> str:
    stats = weapon.stats if weapon else {}
    return str(stats.get("category") or CLASSES[str(stats.get("class", "melee"))])


def offer_break_roll(play: Play, frame: Frame) -> None:
    category = category_of(frame.weapon)
    if category != "thrown":
        roll = answer("Roll for breakage", frame, [Breakage(category=category)])
        play.offer(play.sheet(frame.subject), roll)


class Breakage(Stage, name="d20.breakage"):
    category: str

    def run(self, play: Play, frame: Frame) -> None:
        sheet = play.sheet(frame.subject)
        name = frame.weapon.name if frame.weapon else "The weapon"
        context = f"Dropped · {CATEGORIES[self.category]}"
        if self.category == "thrown":
            play.headline(f"{name} cannot break", context)
            return
        if sheet and (sheet.has("damaged", name) or sheet.has("destroyed", name)):
            play.headline(f"{name} is broken already", context)
            play.say(sheet, "A weapon breaks only once")
            return
        number = play.book.figure("d20", f"break-{self.category}")
        face = play.dice.roll(20, "breakage", lambda face: face >= number)
        broken = face >= number
        play.headline(f"{name} {'breaks' if broken else 'survives the fall'}", context)
        play.say(sheet, f"Rolled {face}; it breaks on {number} or more")
        if not broken:
            return
        weapon = effects.own_weapon(play, sheet, frame.weapon) if sheet and frame.weapon else None
        hit_points = weapon.number("hp") if weapon else None
        half = hit_points // 2 if hit_points else None
        note = "" if half else "it loses half its hit points"
        step = WeaponState(do="weapon", state="damaged", damage=half or None, note=note)
        play.then(frame.but(origin="Dropped"), step)
