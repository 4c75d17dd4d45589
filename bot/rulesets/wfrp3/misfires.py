"""When an Unreliable weapon fails, and what it does then."""

from bot.engine import resolver
from bot.engine.frame import Frame
from bot.engine.play import Play
from bot.engine.settings import Setting
from bot.engine.sheet import Sheet
from bot.engine.steps import Damage, WeaponState, walk
from bot.errors import Refusal
from bot.rulesets.wfrp3 import pool
from bot.text import counted

WOUNDS = Setting("misfire-wounds", ("chart", "always"), "When a misfire costs the rating in wounds")
RATING = "weapon.unreliable"
_BACKLASH = Damage(do="damage", amount=f"${RATING}")
_BROKEN = WeaponState(do="weapon", state="unusable")


def rating(frame: Frame, sheet: Sheet | None) -> int | None:
    given = frame.values.get(RATING)
    own = frame.weapon.number("unreliable") if frame.weapon else None
    if own is None and sheet and (frame.weapon is None or frame.weapon.stand_in):
        own = sheet.number("unreliable")
    return given if isinstance(given, int) else own


def is_poor(frame: Frame) -> bool:
    return bool(frame.weapon and frame.weapon.stats.get("poor"))


def fails(stars: int, rating: int, *, poor: bool) -> bool:
    return stars + (poor and stars > 0) >= rating


def stars_to_fail(rating: int, *, poor: bool) -> int:
    return next(stars for stars in range(1, rating + 1) if fails(stars, rating, poor=poor))


def resolve(play: Play, frame: Frame) -> None:
    """The weapon has failed."""
    if frame.weapon and frame.weapon.stats.get("blackpowder") is False:
        play.headline(f"{frame.weapon.name} fails", outcome="misfire")
        play.then(frame.but(origin="Unreliable"), _BACKLASH, _BROKEN)
        return
    table = resolver.table_named(play, "wfrp3/misfire")
    face = 1 if table.replaces else pool.roll_die(play.dice, pool.DICE["challenge"], "misfire")
    row = resolver.read(play, frame, table, face)
    if play.setting(WOUNDS) == "always" and _BACKLASH not in walk(row.steps):
        play.then(frame.but(origin="Unreliable"), _BACKLASH)


def misfire(play: Play, frame: Frame, stars: int | None, poor: bool | None) -> None:
    """`/misfire`: taken as given, unless the stars are there to check."""
    sheet = play.sheet(frame.subject)
    unreliable, poor = rating(frame, sheet), is_poor(frame) if poor is None else poor
    if unreliable is None:
        if stars is not None:
            raise Refusal("To check stars I need the weapon's rating. Add unreliable:2, say.")
        threshold = "No Unreliable rating is given, so the stars that it fails on are unknown"
    else:
        frame = frame.knowing(RATING, unreliable)
        needed = counted(stars_to_fail(unreliable, poor=poor), "chaos star")
        threshold = (
            f"Unreliable {unreliable}{', poor quality' if poor else ''}: fails on {needed} or more"
        )
        if stars is not None and not fails(stars, unreliable, poor=poor):
            play.headline("No misfire", counted(stars, "chaos star"))
            play.aside(sheet, threshold)
            return
    resolve(play, frame)
    play.aside(sheet, threshold)
    if sheet:
        sheet.acted_in = play.board.round
