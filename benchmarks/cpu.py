"""The processor time of a critical, an attack and a mob's turn, beside another checkout's.

.venv/bin/python -m benchmarks.cpu OTHER_CHECKOUT [RUNS]

Each checkout serves in a process of its own, and they take turns, so that a slow moment of the
machine falls on both alike. A command's time takes in the status edit that follows it.
"""

import asyncio
import random
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from discord.webhook.async_ import async_context

# This file also runs in the other checkout, so it may import only what older ones have too.
from benchmarks.driving import ACOLYTE, USERS, alone, create, running, send

MOB = 20
KINDS = ("A critical", "An attack", f"A mob of {MOB}")
BATCH = 10
MOB_CHANNEL = 4
_NEVER = 600


async def mob_fight(wire, channel):
    """Start a fight in which a mob has the first turn, against four who never ask how to defend."""
    tough = ACOLYTE.replace("wounds 12", "wounds 200").replace("ag 35", "ag 5")
    await create(wire, channel, count=MOB, npc=True, stats=ACOLYTE.replace("ag 35", "ag 200"))
    for name in ("Ada", "Bo", "Cy", "Di"):
        await create(wire, channel, name=name, stats=f"{tough}, defend auto")
    await alone(wire, "combat start", {"mobs": True}, channel, undo=False)


async def mob_attack(wire, channel):
    """Return the time to All attack's reply and its processor time, and take its attacks back."""
    async_context.set(wire)
    panel = await wire.slash("turn", channel=channel, user=next(USERS))
    await wire.settle()
    payload = wire.press(panel.buttons["All attack"], channel=channel, user=next(USERS))
    processor_start = time.process_time()
    start = time.perf_counter()
    reply = await wire.deliver(payload)
    await wire.settle()
    timing = (reply.at - start, time.process_time() - processor_start)
    assert f"{MOB} attacks" in reply.text, reply.text
    await alone(wire, "undo", None, channel, undo=False)
    return timing


async def serve(path):
    """Answer each kind that is named on standard input with the mean seconds of a batch."""
    from benchmarks.__main__ import fight

    random.seed(1)
    # A command that moved to the worker would take its processor time out of this process's count.
    # The second release keeps that limit in `service`.
    home_of_limit = "visitor" if find_spec("bot.channel.visitor") else "service"
    import_module(f"bot.channel.{home_of_limit}").LOOP_SECONDS = _NEVER
    async with running(path) as wire:
        await create(wire, 1)
        await fight(wire, 2, "dh2", 12)
        await fight(wire, 3, "wfrp1", 12)
        await mob_fight(wire, MOB_CHANNEL)

        async def spent(kind, run):
            if kind == KINDS[2]:
                _, processor_time = await mob_attack(wire, MOB_CHANNEL)
                return processor_time
            channel = 1 if kind == KINDS[0] else 2 + run % 2
            attacker, target = random.sample(range(1, 13), 2)
            if channel == 1:
                where = random.choice(["arm", "body", "head", "leg"])
                command = f"crit {random.choice(['impact', 'rending'])} {where}", {"target": "Foe"}
            else:
                command = "attack", {"character": f"Foe {attacker}", "target": f"Foe {target}"}
            start = time.process_time()
            await alone(wire, *command, channel, undo=False)
            seconds = time.process_time() - start
            await send(wire, "undo", None, channel)
            await wire.settle()
            return seconds

        while kind := (await asyncio.to_thread(sys.stdin.readline)).strip():
            print(sum([await spent(kind, run) for run in range(BATCH)]) / BATCH, flush=True)


def start(checkout, path):
    command = [checkout / ".venv/bin/python", "-c", Path(__file__).read_text(), "--serve", path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, cwd=checkout, text=True, bufsize=1, **pipes)


def ask(process, kind):
    print(kind, file=process.stdin)
    return float(process.stdout.readline())


def compare(other, runs):
    here = Path(__file__).parents[1]
    with (
        tempfile.TemporaryDirectory() as folder,
        start(here, f"{folder}/ours.db") as ours,
        start(other, f"{folder}/theirs.db") as theirs,
    ):
        for kind in KINDS:
            commands = runs // MOB if kind == KINDS[2] else runs
            batches = max(1, commands // BATCH)
            pairs = [(ask(ours, kind), ask(theirs, kind)) for _ in range(batches)]
            own, others = (1000 * median(column) for column in zip(*pairs, strict=True))
            ratio = median(one / two for one, two in pairs)
            print(f"{kind}: {own:.2f} ms here, {others:.2f} ms there; {ratio:.3f} ×")


if __name__ == "__main__":
    if sys.argv[1] == "--serve":
        asyncio.run(serve(Path(sys.argv[2])))
    else:
        compare(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 3_000)
