"""A fight to try the bot with. It has records of its own, in which everyone is a game master."""

import tomllib
from typing import NamedTuple

from pydantic import Field

from bot.channel import foes
from bot.common.errors import Refusal
from bot.engine.fight import order, roster
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import StatBlock
from bot.engine.tables.model import Frozen
from bot.games import built_in
from bot.importing.characters import reader

_HERO_NAMES = ("Mara", "Tobin")
_MOB_SIZE = 3


class _Entry(Frozen):
    """One `[[fighter]]` of a game's `demo.toml`."""

    # A stat block, as `foes.txt` has them.
    block: str
    hero: bool = False
    count: int = 1
    wounds_lost: int = 0


class _DemoFile(Frozen):
    story: str = ""
    settings: dict[str, str] = Field(default_factory=dict)
    fighter: tuple[_Entry, ...]


class _Fighter(NamedTuple):
    block: StatBlock
    hero: bool
    headcount: int = 1
    wounds_lost: int = 0


def is_someone_elses(ctx: Context) -> bool:
    """Say whether a demo that someone else began is still being fought."""
    if ctx.board.fight is None:
        return False
    return any(sheet.owner and sheet.owner != ctx.caller.user for sheet in ctx.scene.sheets)


def set_up(ctx: Context, system: str) -> str:
    """Start a game's demo, and return the sentence that sets its scene, if it has one."""
    if text := built_in.demo(system):
        demo = _DemoFile.model_validate(tomllib.loads(text))
        fighters = [_fighter_of(entry, system) for entry in demo.fighter]
    else:
        demo = _DemoFile(fighter=())
        fighters = _named_by_the_game(ctx, system)

    _clear_last_demo(ctx)
    ctx.board.settings = dict(demo.settings)
    for fighter in fighters:
        owner = ctx.caller.user if fighter.hero else None
        for sheet in roster.create(ctx, fighter.block, owner=owner, count=fighter.headcount):
            sheet.wounds_lost = fighter.wounds_lost
    order.start(ctx, mobs=True)
    return demo.story


def _fighter_of(entry: _Entry, system: str) -> _Fighter:
    [character] = reader.read(built_in.catalogue(), entry.block.encode(), system).characters
    return _Fighter(character.block, entry.hero, entry.count, entry.wounds_lost)


def _named_by_the_game(ctx: Context, system: str) -> list[_Fighter]:
    """Return two heroes and a mob, from the built-in foes that the game's `demo` names."""
    game = ctx.games[system]
    known = {foe.name: foe for foe in foes.built_in_foes(system)}
    if not game.demo or any(name not in known for name in game.demo):
        raise Refusal(f"{game.title} has no demo. Try another system:.")
    *heroes, enemy = [known[name].block() for name in game.demo]
    fighters = [
        _Fighter(hero.but(name=name), hero=True)
        for name, hero in zip(_HERO_NAMES, heroes, strict=True)
    ]
    return [*fighters, _Fighter(enemy, hero=False, headcount=_MOB_SIZE)]


def _clear_last_demo(ctx: Context) -> None:
    roster.remove(ctx, list(ctx.scene.sheets))
    for question in ctx.scene.questions:
        ctx.scene.questions.remove(question.key)
    ctx.events.clear()  # What was dropped with the last demo is no part of this one.
    ctx.board.fight = None
    ctx.board.hazards = []
    ctx.board.engaged = {}
    ctx.board.round += 1  # This makes the last demo's buttons lapse.
