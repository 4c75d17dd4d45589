"""The real bot, from interaction payload to reply, beside the floor. Linux only.

.venv/bin/python -m benchmarks [--quick] [--folder DIR]
"""

import argparse
import asyncio
import json
import os
import platform
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from benchmarks import odds, worst
from benchmarks.cpu import MOB, mob_attack, mob_fight
from benchmarks.driving import (
    ACOLYTE,
    Timing,
    alone,
    create,
    middle,
    resident,
    running,
    send,
    steady,
)
from tests.wire import GUILD


async def crit(wire, channel=1):
    table = f"{random.choice(['energy', 'explosive', 'impact', 'rending'])} "
    table += random.choice(["arm", "body", "head", "leg"])
    return await alone(wire, f"crit {table}", {"target": "Foe"}, channel)


async def fight(wire, channel, system, size):
    await create(wire, channel, system, size, npc=True)
    for number in range(1, size + 1):
        effects = {"target": f"Foe {number}", "effect": "ws -5 until treated; int -10 500 rounds"}
        await send(wire, "effect add", effects, channel)
    await alone(wire, "combat start", None, channel, undo=False)


async def attack(wire, channel, **more):
    one, other = random.sample(range(1, 13), 2)
    return await alone(
        wire, "attack", {"character": f"Foe {one}", "target": f"Foe {other}"} | more, channel
    )


async def latencies(folder, runs):
    """The kinds take turns, so that a slow moment of the machine falls on all alike."""
    async with running(folder / "floor.db", floor=True) as floor, running(folder / "a.db") as wire:
        await create(wire, 1)
        for channel, system, size in (
            (2, "dh2", 12),
            (3, "wfrp1", 12),
            (4, "dh2", 20),
            (5, "dh2", 200),
        ):
            await fight(wire, channel, system, size)
        gun = {"name": "Autogun", "character": "Foe", "stats": "damage 1d10+3, rof S/3/10, clip 30"}
        await send(wire, "weapon add", gun, 2)
        await mob_fight(wire, 7)
        kinds = ("floor", "crit", "attack", "burst", "mob", "20", "200", "busy", "calm")
        times = {kind: [] for kind in kinds}
        for run in range(runs):
            times["floor"].append(await alone(floor, "floor", undo=False))
            times["crit"].append(await crit(wire))
            times["attack"].append(await attack(wire, 2 + run % 2))
            times["burst"].append(
                await attack(wire, 2, weapon="Autogun", action="full-auto", modifier=60)
            )
            if run % MOB == 0:
                times["mob"].append(Timing(*await mob_attack(wire, 7)))
        for _ in range(runs // 50):
            times["20"].append(await alone(wire, "round", None, 4))
            times["200"].append(await alone(wire, "round", None, 5))
        table = "\n".join(
            f"{n},Row {n},stunned 1d4 rounds; ws -10 until treated" for n in range(1, 1001)
        )
        for job in (odds_job(wire), import_job(wire, f"Roll,Text,Effects\n{table}")):
            times["calm"].append(median([await steady(wire) for _ in range(runs // 10)]))
            task, during = asyncio.ensure_future(job), []
            while not task.done():
                during.append(await steady(wire))
            task.result()
            times["busy"].append(median(during))
    return times


async def odds_job(wire):
    await send(wire, "odds roll", {"expression": "30d20!kh10"}, 6)


async def import_job(wire, text):
    asked = wire.call("table import", channel=6, server=6, file=("t.csv", text.encode()))
    reply = await wire.bot.channels.run(*asked)
    assert reply.ok, reply.text()


async def house_documents(folder, runs):
    """A crit in a server with 200 house documents, and in one with none."""
    async with running(folder / "h.db") as housed, running(folder / "n.db") as bare:
        for wire in (housed, bare):
            await create(wire, 1)
        await worst.fill_house(housed, 1, GUILD, rules=100, tables=100, size=20)
        pairs = [(await crit(housed), await crit(bare)) for _ in range(runs)]
    return [middle(column) for column in zip(*pairs, strict=True)]


async def busy(wire, each, *, floor=False):
    """Return commands a second, and the processor time of one.

    Each of 100 channels sends its next command as soon as it has a reply.
    """

    async def channel(number):
        for _ in range(each):
            if floor:
                await send(wire, "floor", None, number)
            else:
                await send(wire, "crit impact body", {"target": "Foe"}, number)

    start = time.perf_counter()
    processor_start = time.process_time()
    await asyncio.gather(*map(channel, range(1, 101)))
    commands = 100 * each
    processor = (time.process_time() - processor_start) / commands
    return commands / (time.perf_counter() - start), processor


async def fresh_sheets(wire, first):
    """Tough enough to outlive a run of criticals."""
    for number in range(1, 101):
        if not first:
            await send(wire, "character remove", {"name": "Foe"}, number)
        await create(wire, number, stats=ACOLYTE.replace("t 35", "t 900"))


async def throughput(folder, each):
    async with running(folder / "floor2.db", floor=True) as floor, running(folder / "b.db") as wire:
        rates = []
        for run in range(3):
            await fresh_sheets(wire, run == 0)
            rates.append((await busy(floor, each, floor=True), await busy(wire, each)))
    return [sorted(runs)[1] for runs in zip(*rates, strict=True)]


async def memory(path, kind, commands):
    """Megabytes after a tenth of the commands and after all, then with 1,000 more servers."""
    async with running(path, floor=kind == "floor") as wire:
        marks = []
        for batch in range(commands // 2_000):
            if kind != "floor":
                await fresh_sheets(wire, batch == 0)
            await busy(wire, 20, floor=kind == "floor")
            marks.append(resident())
        for guild in range(1_000):
            first = 10**9 + guild * 100
            wire.add_guild(first + 50, range(first, first + 30), roles=20)
        return [marks[len(marks) // 10], marks[-1], resident()]


async def stored(folder, channels):
    """A database of that many channels with ten journal entries each, copied from a played one."""
    path = folder / f"stored-{channels}.db"
    async with running(path) as wire:
        await create(wire, 1)
        for _ in range(9):
            await send(wire, "crit impact leg", {"target": "Foe", "row": 2})
    numbers = f"WITH n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {channels})"
    with closing(sqlite3.connect(path)) as db, db:
        columns = [row[1] for row in db.execute("PRAGMA table_info(journal)")][4:]
        db.execute("PRAGMA cache_size = -500000")
        db.execute(f"INSERT INTO channels (id, server, managed) {numbers} SELECT i, i, 1 FROM n")
        db.execute(f"INSERT INTO records {numbers} SELECT i, kind, key, name, data FROM n, records")
        db.execute(
            f"INSERT INTO journal {numbers} SELECT NULL, i, seq, seq * 1000000 + i, "
            f"{', '.join(columns)} FROM journal CROSS JOIN n"
        )
    return path


async def scale_memory(path, channels, runs):
    async with running(path) as wire:
        for _ in range(runs):
            await crit(wire, random.randint(1, channels))
        return resident()


async def scale(folder, many, runs):
    paths = {channels: await stored(folder, channels) for channels in (100, many)}
    os.sync()
    async with running(paths[100]) as small, running(paths[many]) as large:
        pairs = [
            (await crit(small, random.randint(1, 100)), await crit(large, random.randint(1, many)))
            for _ in range(runs)
        ]
    sizes = [apart("scale_memory", path, channels, runs) for channels, path in paths.items()]
    return (
        [middle(column) for column in zip(*pairs, strict=True)],
        sizes,
        paths[many].stat().st_size,
    )


def apart(function, path, *arguments):
    """Memory is measured in a process that has done nothing else."""
    command = [
        sys.executable,
        "-m",
        "benchmarks",
        "--part",
        json.dumps([function, str(path), *arguments]),
    ]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def table(*headings):
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def ms(seconds):
    return f"{seconds * 1000:,.1f} ms"


def mb(megabytes):
    return f"{megabytes:.0f} MB"


async def report_commands(folder, runs, many):
    """Print the time of each kind of command, and return what the large database costs."""
    times = await latencies(folder, runs)
    housed, _ = await house_documents(folder, runs)
    (small, large), memory_used, size = await scale(folder, many, runs)
    floor = middle(times["floor"])
    timings = {
        "The floor": floor,
        "A critical on a sheet": middle(times["crit"]),
        "An attack in a fight of 12": middle(times["attack"]),
        "A ten-round burst": middle(times["burst"]),
        f"The attacks of a mob of {MOB}": middle(times["mob"]),
        "A round of 20 fighters": middle(times["20"]),
        "A round of 200 fighters": middle(times["200"]),
        "A critical, with 200 house documents": housed,
        "A critical, with 100 channels stored": small,
        f"A critical, with {many:,} channels stored": large,
    }
    table("Command", "Time to the reply", "Times the floor's", "Processor time")
    for name, timing in timings.items():
        ratio = timing.to_reply / floor.to_reply
        row(name, ms(timing.to_reply), f"{ratio:.1f}", ms(timing.processor))
    slow_attack = quantiles([timing.to_reply for timing in times["attack"]], n=100)[98]
    print(f"\nOne attack in a hundred takes over {ms(slow_attack)}.")
    mob_ratio = middle(times["mob"]).to_reply / middle(times["attack"]).to_reply
    print(f"A mob of {MOB} takes {mob_ratio:.1f} times as long as one attack.")
    for job, during, usual in zip(
        ("/odds", "an import"), times["busy"], times["calm"], strict=True
    ):
        print(f"During {job}, another channel's critical takes {ms(during)}; usually {ms(usual)}.")
    return memory_used, size


async def report_throughput(folder, runs):
    floor, ours = await throughput(folder, runs // 100)
    table("100 busy channels", "Commands a second", "Share of the floor's", "Processor time")
    for name, (rate, processor) in (("The floor", floor), ("Criticals", ours)):
        row(name, f"{rate:,.0f}", f"{rate / floor[0]:.2f}", ms(processor))


def report_odds(folder):
    table("Odds of an attack", "Time to the reply", "Exact")
    for case in odds.CASES:
        seconds, exact = odds.seconds(folder / "o.db", case)
        row(case, f"{seconds:.2f} s", "yes" if exact else "no")


def report_memory_and_worst(folder, commands, shapes, many, with_many):
    bare = apart("memory", folder / "floor3.db", "floor", commands)
    early, late, with_servers = apart("memory", folder / "c.db", "bot", commands)
    searched = apart("worst", folder / "w.db", shapes)
    cases = searched["cases"]
    table("Memory", "Resident size")
    row("The floor", mb(bare[1]))
    row(f"The bot, after {commands // 10:,} commands", mb(early))
    row(f"The bot, after {commands:,} commands", mb(late))
    row("The same, in 1,000 servers of 30 channels and 20 roles", mb(with_servers))
    row(f"The bot, with {many:,} channels stored", mb(with_many))
    row("The bot and its idle workers", mb(searched["all"]))
    row("The bot, at worst", mb(max(case["bot"] for case in cases)))
    row("The bot with its workers, at worst", mb(max(case["all"] for case in cases)))
    slowest = max(cases, key=lambda case: case["slowest"])
    large = max(case.get("slowest large", 0) for case in cases)
    print(
        f"\nOf {len(cases)} cases, {slowest['case']} delayed another channel most: {ms(slowest['slowest'])}."
    )
    print(f"Under heavy rules, another server's large command took {large:.1f} s.")


async def report(folder, quick):
    runs, commands, many = (500, 4_000, 2_000) if quick else (3_000, 100_000, 100_000)
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{versions}, {os.cpu_count()} cores")
    (_, with_many), size = await report_commands(folder, runs, many)
    await report_throughput(folder, runs)
    report_odds(folder)
    report_memory_and_worst(folder, commands, 4 if quick else 24, many, with_many)
    print(f"The large database is {size / 2**20:,.0f} MB.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="smaller sizes, to try a change")
    parser.add_argument("--folder", help="where the databases go; it should be a real disk")
    parser.add_argument("--part", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    random.seed(1)
    if arguments.part:
        function, path, *rest = json.loads(arguments.part)
        part = {"memory": memory, "scale_memory": scale_memory, "worst": worst.search}[function]
        print(json.dumps(asyncio.run(part(Path(path), *rest))))
        return
    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        asyncio.run(report(Path(folder), arguments.quick))


if __name__ == "__main__":
    main()
