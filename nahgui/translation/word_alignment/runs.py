"""Runs of `worker.py` side by side, with their progress, and stopped when the caller is."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nahgui.progress import Progress
from nahgui.translation.parallel import cores
from nahgui.translation.storage import cached


@dataclass
class _Run:
    request: dict
    done: float = 0.0
    stopped: bool = False

    def compute(self) -> bytes:
        if not self.request["pairs"]:
            return b"[]"
        with subprocess.Popen(
            [sys.executable, str(Path(__file__).with_name("worker.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"OMP_NUM_THREADS": "1"},  # Sums in one order, for repeatable links.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as child:
            assert child.stdin and child.stdout
            with suppress(OSError), child.stdin:
                child.stdin.write(json.dumps(self.request).encode())
            line = links = b""
            for line in child.stdout:
                if self.stopped:
                    child.kill()
                links = line if line.startswith(b"[[") else links
                with suppress(ValueError):
                    self.done = float(line)
        if child.returncode or not links:
            raise RuntimeError(f"The word aligner ended with {child.returncode}: {line[:300]!r}")
        return links


def run_all(
    requests: Sequence[dict], cache: Path | None, progress: Progress
) -> list[list[list[int]]]:
    """For each request and each of its pairs, the source position of each target word, from 1."""
    runs, pool = list(map(_Run, requests)), ThreadPoolExecutor(cores())
    try:
        futures = [pool.submit(cached, cache, "links", run.request, run.compute) for run in runs]
        while wait(futures, timeout=0.3).not_done:
            progress(sum(run.done for run in runs) / len(runs))
        return [json.loads(future.result()) for future in futures]
    finally:
        for run in runs:
            run.stopped = True
        pool.shutdown(cancel_futures=True)
