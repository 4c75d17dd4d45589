"""What `/help` tells one person to do next, from what they and the channel have so far."""

from bot.cogs.help_topics import Starter, starter_for
from bot.common.text import slug
from bot.engine.resolving.context import Context
from bot.engine.sheets.definition import Definition
from bot.engine.sheets.sheet import Sheet

# Commands to try, each with what it does.
Examples = dict[str, str]
# Examples, by the heading that they come under.
Sections = dict[str, Examples]

_NAMES = ("Hans", "Greta", "Otto", "Mara", "Newcomer")
_ROLL_TO_HIT = "rolls to hit, and spots a fumble or a critical"


def for_newcomer(ctx: Context, game: Definition) -> Sections:
    """Lead someone who has no character to a sheet, a weapon and a roll."""
    starter = starter_for(game)
    taken = {slug(sheet.name) for sheet in ctx.scene.sheets}
    name = next((name for name in _NAMES if slug(name) not in taken), _NAMES[-1])
    create = f"/character create name:{name} system:{game.system}"
    if starter.stats:
        create += f" stats:{starter.stats}"
    return {
        "Next, make a character": {
            create: "with your own name and scores; one score is enough",
            "/character import": "or paste your stat block; /character bring takes one from "
            "another channel",
        },
        "Then": _weapon_step(starter) | {f"/test stat:{starter.test}": "your first roll"},
    }


def for_player(ctx: Context, sheet: Sheet) -> Sections:
    """Lead a player on from what their character still lacks."""
    game = ctx.game(sheet)
    starter = starter_for(game)
    fight = ctx.board.fight
    tested = next((key for key in game.tested if key in sheet.stats), None)
    rolls = {"/attack": _ROLL_TO_HIT}
    if tested:
        rolls[f"/test stat:{tested}"] = "any score or skill; situation: makes it easier or harder"
    also = {"/character show": "your scores, armour and injuries"}

    if not sheet.stats and starter.stats:
        scores = {f"/character set stats:{starter.stats}": "with your own numbers"}
        return {"Next, give them scores": scores, "Also": also}
    if not sheet.weapons:
        return {"Next, take a weapon": _weapon_step(starter), "Then": rolls | also}
    if fight and not fight.seat(sheet.id):
        return {
            "Next, join the fight": {"/combat join": "you act last in this round"},
            "Also": also,
        }
    panel = {"/turn": "buttons for what you can do now"}
    if fight:
        also["/question list"] = "anything that waits for your answer"
        return {"In the fight": panel, "Also": also}
    also["/recap scars"] = "your lasting injuries"
    return {"Next, roll": rolls | panel, "Also": also}


def _weapon_step(starter: Starter) -> Examples:
    return {f"/weapon add name:{starter.weapon}": "the usual weapons need only their name"}


def for_game_master(ctx: Context, game: Definition) -> Sections:
    """Lead a game master to foes, then to a fight, and then through it."""
    starter = starter_for(game)
    npcs = [sheet for sheet in ctx.scene.sheets if sheet.npc and not sheet.dead]
    if ctx.board.fight:
        return {"Run the fight": _in_a_fight(ctx, npcs, starter)}
    if not npcs:
        foes = {"/character import npc:true": "paste your own stat blocks"}
        if starter.foe:
            spawn = f"/bestiary spawn name:{starter.foe} count:3 system:{game.system}"
            foes = {spawn: "ordinary foes; side:party makes them allies"} | foes
        return {"Bring in foes": foes}

    start = {
        "/combat start mobs:true": "numbered foes share a turn, and each turn brings its buttons",
        "/combat start mobs:true surprised:party": "or begin with an ambush",
    }
    if starter.range:
        start[f"/combat start mobs:true range:{starter.range}"] = "or with the sides apart"
    first = {
        f"/character edit name:{npcs[0].name} side:party": "makes an ally, whose scores stay hidden",
        "/settings set setting:troops value:drop": "numbered foes drop at their first critical",
    }
    return {"Start a fight": start, "If you like, first": first}


def _in_a_fight(ctx: Context, npcs: list[Sheet], starter: Starter) -> Examples:
    assert ctx.board.fight
    examples = {"/combat status": "who is next, and how hurt", "/next": "ends the turn"}
    mob = next((seat.mob for seat in ctx.board.fight.seats if seat.mob), None)
    if mob and npcs and starter.range:
        orders = f"/combat mob character:{mob} range:{starter.range}"
        examples[orders] = "orders that last; also target:, action: and weapon:, or the mob's menus"
    examples["/combat end"] = "ends the fight, with a recap"
    # The bot cannot notify someone who is game master only by managing the channel.
    is_on_discord = ctx.caller.user.isdecimal()
    if is_on_discord and not ctx.board.game_masters:
        examples["/gm add"] = "name yourself, to be notified of the questions about NPCs"
    return examples
