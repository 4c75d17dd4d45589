"""Who is in the channel: finding, making and removing characters and their weapons."""

import re

from bot import limits
from bot.engine import effects, order
from bot.engine.game import Game
from bot.engine.play import Play
from bot.engine.questions import Question
from bot.engine.sheet import Sheet, Weapon
from bot.errors import Refusal, within
from bot.text import checked_name, find, slug


def named(play: Play, name: str, system: str | None = None) -> Sheet:
    keys = {name: key for key, name in play.scene.sheets.names.items()}
    sheet = play.scene.sheets.get(
        find(name, keys, "character", "/character list shows who is here.")
    )
    assert sheet
    if system and sheet.system != system:
        raise Refusal(
            f"{sheet.name} is a {play.game(sheet).title} character, and that is a "
            f"{play.games[system].title} rule. Pick another character, or leave the name out."
        )
    return sheet


def target(play: Play, name: str | None, system: str | None = None) -> Sheet | None:
    return alive(named(play, name, system)) if name else None


def alive(sheet: Sheet) -> Sheet:
    if sheet.dead:
        raise Refusal(f"{sheet.name} is dead. If that is a mistake, use /undo or /effect end.")
    return sheet


def own(
    play: Play, name: str | None, system: str | None = None, besides: Sheet | None = None
) -> Sheet | None:
    """The named character, else the NPC whose turn it is, else the caller's active one."""
    if name:
        sheet = named(play, name, system)
        play.must_control(sheet)
        return sheet

    def fits(sheet: Sheet | None) -> bool:
        return sheet is not None and sheet is not besides and system in (None, sheet.system)

    acting = order.acting(play) if play.caller.gm else None
    if acting and acting.npc and fits(acting):
        return acting
    active = play.sheet(play.board.active.get(play.caller.user))
    if active is None or not play.controls(active):
        return None
    if fits(active):
        return active
    others = [s for s in play.scene.sheets if s.owner == play.caller.user and fits(s)]
    return others[0] if len(others) == 1 else None


def required(play: Play, name: str | None, besides: Sheet | None = None) -> Sheet:
    if sheet := own(play, name, besides=besides):
        return sheet
    raise Refusal(
        "Which character? Name one, pick yours with /character use, or make one with "
        "/character create."
    )


def anyone(play: Play, name: str | None) -> Sheet:
    """The named character, whoever plays them, or else the caller's own."""
    return named(play, name) if name else required(play, None)


def _free_name(play: Play, name: str) -> str:
    name = checked_name(name, "character")
    if slug(name) in map(slug, play.scene.sheets.names.values()):
        raise Refusal(f"{name} is here already. Pick another name, or use /character set.")
    return name


def _numbered(play: Play, name: str, count: int) -> list[str]:
    """Orc 1 to Orc 6, going on from the Orcs that are here."""
    pattern = re.compile(rf"{re.escape(slug(name))}-([0-9]{{1,6}})")
    found = (pattern.fullmatch(slug(each)) for each in play.scene.sheets.names.values())
    first = max((int(match[1]) for match in found if match), default=0) + 1
    return [f"{name} {number}" for number in range(first, first + count)]


def create(
    play: Play, game: Game, name: str, stats: str, *, owner: str | None, count: int = 1
) -> list[Sheet]:
    """A sheet with no owner is an NPC."""
    within("count", count, 1, limits.CHARACTERS)
    if len(play.scene.sheets) + count > limits.CHARACTERS:
        raise Refusal(
            f"A channel holds {limits.CHARACTERS} characters. Make room with /character remove."
        )
    reading = game.character.read(stats)
    name = checked_name(name, "character")
    made = []
    for each in _numbered(play, name, count) if count > 1 else [name]:
        sheet = Sheet(
            id=play.board.new_id(),
            name=_free_name(play, each),
            system=game.system,
            owner=owner,
            npc=owner is None,
            stats=reading.onto({}),
        )
        play.scene.sheets.put(sheet.id, sheet.name, sheet)
        made.append(sheet)
    if owner:
        play.board.active[owner] = made[0].id
    for remark in reading.remarks:
        play.say(made[0], "Read as", remark)
    return made


def rename(play: Play, sheet: Sheet, name: str) -> None:
    play.scene.sheets.remove(sheet.id)
    sheet.name = _free_name(play, name)
    play.scene.sheets.put(sheet.id, sheet.name, sheet)


def _involves(question: Question, ids: set[int]) -> bool:
    tasks = [*question.rest, *(task for each in question.answers for task in each.tasks)]
    stages = [task.frame for task in tasks if task.stage]
    return question.subject in ids or any({f.subject, f.opponent} & ids for f in stages)


def remove(play: Play, sheets: list[Sheet]) -> None:
    ids, board = {sheet.id for sheet in sheets}, play.board
    for id_ in ids:
        play.scene.sheets.remove(id_)
    for question in play.scene.questions:
        if _involves(question, ids):
            play.scene.questions.remove(question.key)
    board.active = {user: id_ for user, id_ in board.active.items() if id_ not in ids}
    if board.fight:
        board.fight.seats = [seat for seat in board.fight.seats if seat.sheet not in ids]


def add_weapon(play: Play, sheet: Sheet, name: str, stats: str) -> Weapon:
    game = play.game(sheet)
    name = checked_name(name, "weapon")
    twin = next((weapon for weapon in sheet.weapons if slug(weapon.name) == slug(name)), None)
    if twin and not (twin.stand_in or sheet.has("destroyed", twin.name)):
        raise Refusal(f"{sheet.name} has {twin.name} already. /weapon set changes it.")
    if twin:
        remove_weapon(sheet, twin)
    if len(sheet.weapons) >= limits.WEAPONS:
        raise Refusal(f"A sheet holds {limits.WEAPONS} weapons. Make room with /weapon remove.")
    reading = game.weapon.read(stats)
    implied = dict(game.implied(name))
    if reading.stats.get("class", implied.get("class")) != implied.get("class"):
        implied = {}
    sheet.weapons.append(weapon := Weapon(name=name, stats=game.completed(reading.onto(implied))))
    in_hand = sheet.weapon(sheet.ready)
    if in_hand is None or in_hand.stand_in or sheet.has("destroyed", in_hand.name):
        ready(play, sheet, weapon)
    return weapon


def described(game: Game, name: str, class_: str | None) -> Weapon:
    """A weapon that is on no sheet, going by its name."""
    name = checked_name(name, "weapon")
    stats = dict(game.implied(name)) or game.stand_in(class_).stats
    return Weapon(name=name, stats=stats, stand_in=True)


def ready(play: Play, sheet: Sheet, weapon: Weapon) -> None:
    sheet.ready = weapon.name
    effects.take_off(play, sheet, effects.ending_on(sheet, "readied"), "ended")


def remove_weapon(sheet: Sheet, weapon: Weapon) -> None:
    sheet.weapons = [each for each in sheet.weapons if each is not weapon]
    sheet.effects = [effect for effect in sheet.effects if effect.weapon != weapon.name]
    if sheet.ready == weapon.name:
        sheet.ready = sheet.weapons[0].name if sheet.weapons else None
