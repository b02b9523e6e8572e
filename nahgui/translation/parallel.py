"""Every core, by threads: the kernels and the aligners release the GIL."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from nahgui.progress import Progress, silent

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(
    work: Callable[[Item], Result], items: Sequence[Item], progress: Progress = silent
) -> list[Result]:
    """The results in order. Progress is reported, and so cancelled, in the caller's thread."""
    pool = ThreadPoolExecutor(cores())
    try:
        results = []
        for result in pool.map(work, items):
            results.append(result)
            progress(len(results) / len(items))
        return results
    finally:
        pool.shutdown(cancel_futures=True)
