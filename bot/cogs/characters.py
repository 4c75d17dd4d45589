"""Sheets and their weapons."""

import re
from typing import Annotated

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import options
from bot.cogs.declare import About, command
from bot.cogs.options import AnyCharacter, Character, System
from bot.engine import order, resolver, roster
from bot.engine.play import Play
from bot.errors import Refusal
from bot.rulesets import GAMES
from bot.text import counted, find, listed
from bot.ui import sheets
from bot.ui.narrate import narrate
from bot.ui.reply import Field, Form, Line, Reply

Owner = Annotated[str | None, discord.User | None, About("Game master: whose character it is")]
WeaponStats = Annotated[str, About("Such as: class ranged, damage 1d10+3, hand left")]
OwnWeapon = Annotated[str, About("Which weapon", options.weapons)]

character = app_commands.Group(name="character", description="This channel's character sheets")
weapon = app_commands.Group(name="weapon", description="A character's weapons")


def _with_remarks(play: Play, reply: Reply) -> Reply:
    resolver.finish(play)
    reply.lines += narrate(play).lines
    return reply


@command("create", "Make a sheet; one stat is enough", character)
def create(
    play: Play,
    name: Annotated[str, About("Their name")],
    system: Annotated[System, About("Which game")],
    stats: Annotated[str, About("Such as: ws 45, bs 40, t 3, w 7")] = "",
    npc: Annotated[bool, About("Game master: an NPC, with hidden scores")] = False,
    count: Annotated[int, About("How many, numbered: Orc 1, Orc 2")] = 1,
    weapon: Annotated[str | None, About("A name, then any stats: Pistol, unreliable 2")] = None,
    owner: Owner = None,
) -> Reply:
    npc = npc or (count > 1 and owner is None)
    if npc or owner not in (None, play.caller.user):
        play.must_be_gm("make NPCs, or characters for other people")
    if npc and owner:
        raise Refusal("An NPC has no owner. Leave out either npc or owner.")
    game = find(system, GAMES, "system", f"Use {listed(GAMES, 'or')}.")
    made = roster.create(
        play, game, name, stats, owner=None if npc else owner or play.caller.user, count=count
    )
    for sheet in made if weapon else ():
        called, *about = re.split(r"[,:;(]", weapon or "", maxsplit=1)
        roster.add_weapon(play, sheet, called, "".join(about))
    title = made[0].name if count == 1 else f"{made[0].name} to {made[-1].name}"
    reply = sheets.sheet_reply(play, made[0], f"{title}: ready")
    if play.board.fight:
        reply.lines.append(Line("A fight is under way: /combat join takes them in.", "quiet"))
    return _with_remarks(play, reply)


@command("set", "Change scores; a value of - takes one off", character)
def set_(
    play: Play,
    stats: Annotated[str, About("Such as: ws 50, helmet yes")],
    name: Character = None,
) -> Reply:
    sheet = roster.required(play, name)
    reading = play.game(sheet).character.read(stats)
    sheet.stats = reading.onto(sheet.stats)
    for remark in reading.remarks:
        play.say(sheet, "Read as", remark)
    if not sheet.dead:
        play.game(sheet).recovered(play, sheet)
        resolver.finish(play)
    return _with_remarks(play, sheets.sheet_reply(play, sheet))


@command("paste", "Paste a profile: a row of names over a row of numbers", character, reads=True)
def paste(play: Play, name: Character = None) -> Reply:
    fields = (
        Field("name", "Character", roster.required(play, name).name),
        Field("stats", "Profile", long=True),
    )
    return Reply("", form=Form("Paste a profile", "form:character set", fields))


@command(
    "show",
    "Base and current scores, and why they differ",
    character,
    reads=True,
    may_be_private=True,
)
def show(play: Play, name: AnyCharacter = None) -> Reply:
    sheet = roster.anyone(play, name)
    hidden = sheet.npc and play.caller.gm
    play.alone = play.alone or hidden
    reply = sheets.sheet_reply(play, sheet)
    reply.private = hidden
    return reply


@command("use", "Choose the character that your commands are for", character)
def use(play: Play, name: Character = None) -> Reply:
    sheet = roster.required(play, name)
    play.board.active[play.caller.user] = sheet.id
    play.shown.append(sheet)
    return Reply(f"You are playing {sheet.name}")


@command("edit", "Rename a character, or hand them to another player", character)
def edit(
    play: Play,
    name: Character = None,
    rename: Annotated[str | None, About("The new name")] = None,
    owner: Owner = None,
) -> Reply:
    sheet = roster.required(play, name)
    if not (rename or owner):
        raise Refusal("Give rename: or owner:. /character set changes scores.")
    if rename:
        roster.rename(play, sheet, rename)
    if owner:
        play.must_be_gm("hand a character to someone")
        sheet.owner, sheet.npc = owner, False
        play.board.active = {
            user: id_ for user, id_ in play.board.active.items() if id_ != sheet.id
        }
        play.board.active.setdefault(owner, sheet.id)
    return sheets.sheet_reply(play, sheet)


@command("remove", "Take a character out of the channel", character)
def remove(
    play: Play,
    name: Character = None,
    npcs: Annotated[bool, About("Game master: remove every NPC")] = False,
) -> None:
    if npcs:
        play.must_be_gm("clear the NPCs")
    gone = (
        [sheet for sheet in play.scene.sheets if sheet.npc]
        if npcs
        else [roster.required(play, name)]
    )
    had_turn = any(sheet is order.acting(play) for sheet in gone)
    roster.remove(play, gone)
    play.headline(f"{counted(len(gone), 'NPC') if npcs else gone[0].name} removed")
    if had_turn:
        play.say(None, f"{listed(sheet.name for sheet in gone)} removed")
        order.advance(play)


@command("list", "Everyone in this channel", character, reads=True)
def list_(play: Play) -> Reply:
    return sheets.roster_reply(play)


@command("add", "Give a character a weapon; their first is ready at once", weapon)
def add_weapon(
    play: Play,
    name: Annotated[str, About("What it is called")],
    character: Character = None,
    stats: WeaponStats = "",
) -> Reply:
    sheet = roster.required(play, character)
    added = roster.add_weapon(play, sheet, name, stats)
    return _with_remarks(
        play, Reply(f"{sheet.name} has {added.name}", [sheets.weapon_line(play, sheet, added)])
    )


@command("set", "Change a weapon's stats", weapon)
def set_weapon(
    play: Play, stats: WeaponStats, name: options.WeaponName = None, character: Character = None
) -> Reply:
    sheet = roster.required(play, character)
    changed = sheet.weapon_called(name or sheet.ready or "weapon")
    changed.stats = play.game(sheet).weapon.read(stats).onto(changed.stats)
    changed.stand_in = False
    return Reply(f"{sheet.name}'s {changed.name}", [sheets.weapon_line(play, sheet, changed)])


@command("ready", "Take up the weapon that attacks will use", weapon)
def ready_weapon(play: Play, name: OwnWeapon, character: Character = None) -> None:
    sheet = roster.required(play, character)
    chosen = sheet.weapon_called(name)
    play.headline(f"{sheet.name} readies {chosen.name}")
    roster.ready(play, sheet, chosen)


@command("list", "A character's weapons", weapon, reads=True)
def list_weapons(play: Play, character: AnyCharacter = None) -> Reply:
    whole = roster.anyone(play, character)
    play.shown.append(whole)
    sheet = sheets.seen(play, whole)
    lines = [sheets.weapon_line(play, sheet, each) for each in sheet.weapons]
    return Reply(f"{sheet.name}'s weapons", lines or [Line("None yet: try /weapon add.", "plain")])


@command("remove", "Take a weapon off the sheet", weapon)
def remove_weapon(play: Play, name: OwnWeapon, character: Character = None) -> None:
    sheet = roster.required(play, character)
    gone = sheet.weapon_called(name)
    roster.remove_weapon(sheet, gone)
    play.headline(f"{sheet.name} no longer has {gone.name}")


class Characters(commands.Cog, name="Sheets"):
    character = character
    weapon = weapon
