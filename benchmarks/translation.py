"""The default phrase-based system beside the classic recipe: time, memory and scores.

    python benchmarks/translation.py [--pairs 2500] [--files TRAIN DEV TEST] [--growth]

Times include start-up and loading. Each system is trained, tuned and run by the real commands, on
Classical Nahuatl from the Axolotl corpus, or on files such as TRAIN.nci and TRAIN.es. The scores
are only a sanity check: near duplicates are not removed. `--growth` instead trains the default on
5,000 and on 50,000 pairs.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from corpora import rows
from elotl.corpus import load
from sacrebleu.metrics import BLEU, CHRF

from nahgui.formats.plain import read_lines, write_lines

LANGUAGES = "nci", "es"
HELD_OUT = 450


def run(*arguments: object) -> tuple[float, float, float]:
    """Seconds, CPU seconds, and the megabytes of the largest process (not known on Windows)."""
    start = time.perf_counter()
    child = subprocess.Popen([sys.executable, "-m", "nahgui", *map(str, arguments)])
    cpu = memory = float("nan")
    if hasattr(os, "wait4"):
        _pid, child.returncode, usage = os.wait4(child.pid, 0)
        cpu = usage.ru_utime + usage.ru_stime
        memory = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    if child.wait():
        sys.exit(f"nahgui {arguments[0]} failed")
    return time.perf_counter() - start, cpu, memory


def sides(stem: Path) -> list[Path]:
    return [Path(f"{stem}.{code}") for code in LANGUAGES]


def write_parts(folder: Path, pairs: list[tuple[str, str]], held_out: int) -> list[Path]:
    stems = [folder / name for name in ("train", "dev", "test")]
    parts = pairs[2 * held_out :], pairs[:held_out], pairs[held_out : 2 * held_out]
    for stem, part in zip(stems, parts, strict=True):
        for path, lines in zip(sides(stem), zip(*part, strict=True), strict=True):
            write_lines(path, (" ".join(line.split()) for line in lines))
    return stems


def short(pair: tuple[str, str]) -> bool:
    return all(0 < len(side.split()) <= 60 for side in pair)


def measure(name: str, system: str, stems: list[Path], folder: Path) -> tuple[float, str]:
    train, dev, (source, target) = map(sides, stems)
    model, output = folder / system, folder / "output"
    options = ["--dev", *dev, "--langs", *LANGUAGES, "--system", system]
    seconds, cpu, memory = run("train", *train, *options, "-o", model)
    translating, _cpu, more_memory = run("translate", model, source, "-o", output)
    lines, references = read_lines(output), [read_lines(target)]
    bleu, chrf = (m(lowercase=True).corpus_score(lines, references).score for m in (BLEU, CHRF))
    return seconds, (
        f"| {name} | {seconds:.1f} | {cpu:.1f} | {len(lines) / translating:.0f} "
        f"| {max(memory, more_memory):.0f} | {bleu:.1f} | {chrf:.1f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=2500)
    parser.add_argument("--files", type=Path, nargs=3)
    parser.add_argument("--growth", action="store_true")
    options = parser.parse_args()
    classical = {(row[1], row[0]) for row in load("axolotl") if row[2] == "Classical Nahuatl"}
    pairs = sorted(filter(short, classical))
    random.Random(0).shuffle(pairs)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        measure("compiling the kernels", "default", write_parts(folder, pairs[:60], 10), folder)
        print("| run | train and tune, s | CPU s | sentences a second | MB | BLEU | chrF |")
        print("| --- " * 7 + "|")
        if options.growth:
            runs = [(f"{size:,} pairs", "default", size) for size in (5000, 50_000)]
        else:
            runs = [(system, system, options.pairs) for system in ("baseline", "default")]
        times = []
        for name, system, size in runs:
            supply = filter(short, rows()) if options.growth else pairs
            stems = options.files or write_parts(
                folder, list(islice(supply, size + 2 * HELD_OUT)), HELD_OUT
            )
            seconds, row = measure(name, system, stems, folder)
            times.append(seconds)
            print(row, flush=True)
    print(f"\nTraining time, {runs[1][0]} over {runs[0][0]}: {times[1] / times[0]:.1f}")


if __name__ == "__main__":
    main()
