"""Heavy work in a process of its own, so that no channel waits for another's odds or import.

One short-lived process for each job: it holds no memory between jobs, and can be killed.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import Any

from bot import library
from bot.engine.catalogue import Catalogue, NotLoaded
from bot.errors import Refusal

SECONDS = 60
_LOWEST_PRIORITY = 19


def run(job: Callable[..., Any], catalogue: Catalogue, *arguments: object) -> Any:
    """Block until `job(book, *arguments)` has run, and return or raise as it did."""
    request = pickle.dumps((job, dict(catalogue.house), catalogue.loaded, arguments))
    environment = {key: value for key, value in os.environ.items() if key != "DISCORD_TOKEN"}
    try:
        done = subprocess.run(
            # -P: a folder called `bot` where the command was typed is not this package.
            [sys.executable, "-P", "-m", __name__],
            input=request,
            capture_output=True,
            timeout=SECONDS,
            env=environment,
            start_new_session=True,  # Ctrl-C stops the bot once its commands are done, not this.
        )
    except subprocess.TimeoutExpired:
        raise Refusal(
            f"That took more than {SECONDS} seconds. Ask for something smaller."
        ) from None
    if done.returncode:
        raise RuntimeError(f"The worker failed:\n{done.stderr.decode(errors='replace')}")
    result = pickle.loads(done.stdout)
    if isinstance(result, Refusal | NotLoaded):
        raise result
    return result


def _serve() -> None:
    job, house, loaded, arguments = pickle.load(sys.stdin.buffer)
    catalogue = library.catalogue(house)
    catalogue.loaded = loaded
    try:
        result = job(catalogue, *arguments)
    except (Refusal, NotLoaded) as expected:
        result = expected
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(_LOWEST_PRIORITY)
    _serve()
