"""The time that `/odds attack` takes, here and in another release's `fumbler`."""

import json
import subprocess
import sys
import time

BOLTGUN = "Boltgun, damage 1d10+5, explosive, pen 4, tearing"
CASES = {
    "A boltgun": (
        f'dh2 stats:"bs 40" weapon:"{BOLTGUN}"',
        'dh2 stats:"t 30, wounds 9, armour 2"',
        "",
    ),
    # With a whole profile the target parries and takes the rows' tests, which is the hard part.
    "WFRP 1e": (
        'wfrp1 stats:"ws 45, s 4"',
        'wfrp1 stats:"m 4, ws 33, s 3, t 4, w 7, i 30, a 1, dex 30, cl 30, wp 30"',
        "",
    ),
    "A burst": (
        f'dh2 stats:"bs 40" weapon:"{BOLTGUN}, rof S/3/10"',
        'dh2 stats:"t 30, wounds 9, armour 2"',
        "action:full-auto",
    ),
}


def seconds(database, case, program=None):
    """With the worker warm, and whether the answer was exact."""
    attacker, target, options = CASES[case]
    command = [program] if program else [sys.executable, "-m", "bot"]
    command += ["play", "--json", "--db", database, "--channel", f"{case} {time.time()}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        for line in (
            f"/character create name:B system:{target}",
            f"/character create name:A system:{attacker}",
            "/odds roll 1d6",
            f"/odds attack target:B {options}",
        ):
            start = time.perf_counter()
            print(line, file=bot.stdin, flush=True)
            reply = json.loads(bot.stdout.readline())
            assert reply["ok"], reply["text"]
        return time.perf_counter() - start, "Exact." in reply["text"]
