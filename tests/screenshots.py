"""Draws the README's pictures with simcord's preview: `python -m tests.screenshots [FOLDER]`."""

import asyncio
import shutil
import sys
import tempfile
from functools import partialmethod
from pathlib import Path

import simcord
from playwright.async_api import BrowserType

from bot import create_bot
from tests.helpers import Server


async def scenes(server):
    gm, ann, bob = server.gm, server.ann, server.bob
    hans = "ws 45, bs 35, s 4, t 3, w 7, i 40, dex 32, m 4, helm, mail shirt"
    await server.ok(
        ann,
        f"/character create name:Hans system:wfrp1 stats:{hans} weapon:Sword",
        "/weapon add name:Bow",
    )
    await server.ok(
        bob, "/character create name:Greta system:wfrp1 stats:ws 38, s 3, t 3, w 6, i 33 weapon:Axe"
    )
    await server.ok(
        gm,
        "/character create name:Orc system:wfrp1 stats:ws 33, s 3, t 4, w 3, i 20, dex 25, defend never count:2",
    )
    panel = await server.ok(gm, "/combat start mobs:true")
    yield "turn", panel.message
    yield "critical", (await server.ok(ann, "/attack target:Orc 1 dice:38 5 45")).message
    await server.ok(ann, "/next")
    await server.ok(bob, "/fumble melee ws:30 roll:33 dice:4 2")
    await server.ok(
        gm,
        "/damage target:Hans amount:7",
        "/effect add effect:useless arm until treated target:Hans location:left arm",
    )
    yield "sheet", (await server.ok(ann, "/character show")).message
    yield (
        "recap",
        (await server.ok(gm, "/effect add effect:dead target:Orc 1", "/combat end")).message,
    )


async def main(folder):
    # Use the Chromium that is installed, not one that Playwright would download.
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with tempfile.TemporaryDirectory() as data:
        bot = create_bot(Path(data) / "fumbler.db", shard_count=1)
        try:
            async with simcord.run(bot) as env:
                server = Server(env, None)
                async for name, message in scenes(server):
                    async with env.preview(
                        server.channel, viewers=[server.ann], width=390, height=844
                    ) as preview:
                        await preview.screenshot(
                            folder / f"{name}.png", target=message, allow_incomplete=True
                        )
        finally:
            await bot.database.close()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1] if sys.argv[1:] else "docs/images")))
