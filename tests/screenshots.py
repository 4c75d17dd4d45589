"""Draws replies at a phone's width, with simcord's preview in Chromium.

`python -m tests.screenshots` renews the README's pictures in docs/images.
`python -m tests.screenshots FOLDER [NAME...]` draws every kind of reply there, or those named.
"""

import asyncio
import shutil
import sys
import tempfile
from functools import partialmethod
from pathlib import Path

import simcord
from PIL import Image
from playwright.async_api import BrowserType

from bot import create_bot
from tests.helpers import Seen, Server

IN_README = ("turn", "question", "critical", "sheet", "recap")
PHONE_WIDTH = 390
# It is taller than a phone, so that a long reply is drawn whole.
PAGE_HEIGHT = 1400
PALETTE_SIZE = 128

HANS = "ws 45, bs 35, s 4, t 3, w 7, i 40, a 1, dex 32, m 4, helm, mail shirt, dodge blow"
ELSA = "ws 38, s 4, t 3, w 6, i 33, a 1"
ORC = "ws 33, s 3, t 4, w 3, i 20, a 1, dex 25, defend never"
KLAUS = "s 2, t 3, ag 2, int 2, wp 2, wounds 12"
PISTOL = "Pistol, blackpowder, unreliable 1, dr 6, cr 2, reload"
ILSE = """Ilse: WS 45, BS 38, S 35, T 30, Ag 40, Int 30, Per 30, WP 30, Fel 30, Wounds 8/10, Fate 2
Skills: Dodge, Awareness +10
Armour: Flak coat
Weapons: Autogun, Knife"""


async def rolling(server, member, line, *faces):
    """Give a command with these faces coming up, so that its reply does not call them typed."""
    coming = iter(faces)
    server.env.bot.channels.chance = lambda possible, _alike: next(coming, possible[0])
    return await server.ok(member, line)


async def fight(server):
    """Yield the name and the reply of each picture of a fight with a mob."""
    gm, ann, bob = server.gm, server.ann, server.bob
    create = "/character create system:wfrp1"
    await server.ok(ann, f"{create} name:Hans stats:{HANS} weapon:Sword", "/weapon add name:Bow")
    await server.ok(bob, f"{create} name:Elsa stats:{ELSA} weapon:Axe")
    await server.ok(gm, f"{create} name:Orc stats:{ORC} weapon:Axe count:4")
    yield "turn", await server.ok(gm, "/combat start mobs:true")
    yield "critical", await rolling(server, ann, "/attack target:Orc 1 weapon:Sword", 38, 5, 45)
    yield "refusal", await server.say(ann, "/attack target:Orc 2 weapon:Sord")
    await server.ok(gm, "/effect add effect:dead target:Orc 1", "/next")
    yield "fumble", await rolling(server, bob, "/attack target:Orc 2", 55)
    yield "mob-panel", await server.ok(bob, "/next")
    blows = await rolling(server, gm, "/attack character:Orc target:party", 12, 25, 71)
    yield "question", blows
    for player, question in zip((ann, bob), blows.questions, strict=True):
        await server.click(player, blows, "Take it", question)

    await server.ok(
        gm,
        "/damage target:Hans amount:6 location:left arm",
        "/effect add effect:useless arm until treated target:Hans location:left arm",
    )
    yield "sheet", await server.ok(ann, "/character show")
    yield "status", await server.ok(ann, "/combat status")
    yield "new-round", await server.ok(gm, "/next")
    for player, number in ((ann, 2), (bob, 3), (ann, 4)):
        await rolling(server, player, f"/attack target:Orc {number}", 21, 5, 95)
        await server.ok(gm, "/round")
    yield "recap", await server.ok(gm, "/combat end")


async def misfire(server):
    create = "/character create system:wfrp3"
    await server.ok(server.gm, f"{create} name:Beast stats:t 4, soak 1, wounds 30 npc:true")
    await server.ok(server.ann, f"{create} name:Klaus stats:{KLAUS} weapon:{PISTOL}")
    yield "misfire", await rolling(server, server.ann, "/attack target:Beast", 1, 1, 8, 4)


async def first_steps(server):
    yield "help", await server.ok(server.ann, "/help")
    form = await server.ann.slash(server.channel, "character import", system="dh2")
    yield "import", Seen(await server.ann.submit_modal(form, {"text": ILSE}))


async def draw(server, seen, path):
    async with server.env.preview(
        server.channel, viewers=[server.ann], width=PHONE_WIDTH, height=PAGE_HEIGHT
    ) as preview:
        await preview.screenshot(path, target=seen.message, allow_incomplete=True)
    with Image.open(path) as picture:
        smaller = picture.convert("RGB").quantize(PALETTE_SIZE, Image.Quantize.FASTOCTREE)
    smaller.save(path, optimize=True)


async def play(story, folder, names):
    """Play one story in a server of its own, and draw the named replies, or else all."""
    with tempfile.TemporaryDirectory() as data:
        bot = create_bot(Path(data) / "fumbler.db", shard_count=1)
        try:
            async with simcord.run(bot, settle_timeout=60) as env:
                server = Server(env, None)
                async for name, seen in story(server):
                    if name in names or not names:
                        await draw(server, seen, folder / f"{name}.png")
        finally:
            await bot.database.close()


async def main(folder, names):
    # Use the Chromium that is installed, not one that Playwright would download.
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    folder.mkdir(parents=True, exist_ok=True)
    for story in (fight, misfire, first_steps):
        await play(story, folder, names)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        asyncio.run(main(Path(sys.argv[1]), sys.argv[2:]))
    else:
        asyncio.run(main(Path("docs/images"), IN_README))
