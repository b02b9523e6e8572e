"""Python's search for cycles, set for a process that makes many objects and few cycles."""

import atexit
import gc

_NEW_OBJECTS = 100_000  # Between searches. At Python's 700, they take a quarter of an import.


def collect_seldom() -> None:
    gc.set_threshold(_NEW_OBJECTS)
    atexit.register(gc.freeze)  # Or leaving would walk through every library, for 0.2 s.
