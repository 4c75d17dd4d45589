"""The sides of a fight: reading their names, and putting a character on one."""

from bot.common.errors import Refusal
from bot.common.text import checked_name, quoted, slug
from bot.engine.resolving.context import Context
from bot.engine.sheets.sheet import FOES, PARTY, Sheet, side_of

# Other words for the two sides that every channel has.
_ALIASES = {
    "the-party": PARTY,
    "ally": PARTY,
    "allies": PARTY,
    "the-foes": FOES,
    "foe": FOES,
    "enemy": FOES,
    "enemies": FOES,
}
# These name groups that are not sides.
WORDS_FOR_PLAYERS = ("pcs", "players")
WORDS_FOR_NPCS = ("npcs",)
WORDS_FOR_EVERYONE = ("all", "everyone")


def names(ctx: Context) -> list[str]:
    """Return the name of every side here, beginning with the two that are always there."""
    return list(dict.fromkeys([PARTY, FOES, *ctx.scene.sides().values()]))


def called(ctx: Context, typed: str) -> str | None:
    """Return the side that is here already and goes by this name, if there is one."""
    wanted = _ALIASES.get(slug(typed), slug(typed))
    return next((name for name in names(ctx) if slug(name) == wanted), None)


def read(ctx: Context, typed: str) -> str:
    """Return the side that was typed, which may be a new one, or refuse a word that has another use."""
    if slug(typed) in (*WORDS_FOR_PLAYERS, *WORDS_FOR_NPCS, *WORDS_FOR_EVERYONE):
        raise Refusal(
            f"{quoted(typed)} already means a group of characters, so it cannot be a side. "
            "Use party, foes or a name of your own."
        )
    return called(ctx, typed) or checked_name(typed, "side")


def members(ctx: Context, side: str) -> list[Sheet]:
    """Return everyone on a side, living or dead."""
    ids = sorted(id_ for id_, their_side in ctx.scene.sides().items() if their_side == side)
    return [sheet for sheet in map(ctx.sheet, ids) if sheet]


def put(sheet: Sheet, side: str) -> None:
    """Have a character fight for this side. If that is a change, they forget their target."""
    if side != sheet.side:
        sheet.plan = sheet.plan.but(target=None)
    sheet.fights_for = side


def enlist(ctx: Context, sheets: list[Sheet], typed: str) -> None:
    """Put these characters on the side that was typed."""
    side = read(ctx, typed)
    for sheet in sheets:
        put(sheet, side)


def in_words(side: str) -> str:
    """Return a side's name as it stands in a sentence: "the party", or "Red Hand"."""
    return f"the {side}" if side in (PARTY, FOES) else side


def announcement(side: str) -> str:
    """Say whom someone now fights for. A third side is spelt out, in case it is a slip."""
    if side in (PARTY, FOES):
        return f"On the side of {in_words(side)}"
    return f"On the side {quoted(side)}, against both the party and the foes"


def passing_npcs(ctx: Context) -> list[Sheet]:
    """Return the NPCs who may be cleared away after a fight: all but the party's living allies."""
    npcs = filter(None, map(ctx.sheet, sorted(ctx.scene.npcs())))
    return [npc for npc in npcs if npc.side != PARTY or ctx.is_dead(npc)]


def need_naming(ctx: Context) -> bool:
    """Say whether anyone here is on another side than is usual for their kind."""
    npc_ids = ctx.scene.npcs()
    sides = ctx.scene.sides().items()
    return any(side != side_of(None, npc=id_ in npc_ids) for id_, side in sides)
