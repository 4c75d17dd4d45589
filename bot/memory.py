"""Garbage collection, for a process that runs for long."""

import gc

# Between collections. Python's 700 is less than one command makes.
_YOUNG_OBJECTS = 20_000
# Young collections to an older one. With Python's 10, finished interactions pile up for long.
_OLDER_EVERY = 2


def settle() -> None:
    """Call once everything is loaded. A full collection would walk all that, for 0.1 s."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, _OLDER_EVERY, _OLDER_EVERY)
