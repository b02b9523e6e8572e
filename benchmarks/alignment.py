"""The aligner's accuracy, time and memory, beside NLTK's Gale-Church and hunalign if installed.

Each figure is for a whole command, after one run that fills the cache of compiled code.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from alignment_data import CORPORA, Bitext, Key, derived, from_files, key, read_beads, retold

from nahgui.alignment.methods import METHODS
from nahgui.alignment.reasons import DOUBTFUL
from nahgui.formats.plain import write_lines

SEED = 7  # Of texts that the confidences were not fitted to.
NLTK_LINES = 400  # Its time grows with the square of the size.
NLTK = """
import sys
from nltk.translate.gale_church import align_blocks
lengths = [[len(line) - 1 for line in open(name, encoding="utf-8")] for name in sys.argv[1:]]
for i, j in align_blocks(*lengths):
    print(i, j)
"""
# A child's peak memory counts that of the process that started it, so a small one does.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stderr=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak / 2 ** (20 if sys.platform == "darwin" else 10), file=sys.stderr)
"""

Result = tuple[set[Key], float, float]  # Beads, seconds and megabytes.


def run(*command: object) -> tuple[list[list[str]], float, float]:
    measure = [sys.executable, "-c", MEASURE] if os.name == "posix" else []
    start = time.perf_counter()
    done = subprocess.run(
        [*measure, *map(str, command)], capture_output=True, text=True, check=True
    )
    megabytes = float(done.stderr if measure else "nan")
    return (
        [line.split() for line in done.stdout.splitlines()],
        time.perf_counter() - start,
        megabytes,
    )


def nahgui(source: Path, target: Path, method: str = "combined") -> Result:
    beads = source.with_name("beads")
    options = "--one-per-line", "--method", method, "--beads", beads
    _rows, seconds, megabytes = run(
        sys.executable, "-m", "nahgui", "align", source, target, *options
    )
    return set(read_beads(beads)), seconds, megabytes


def hunalign(source: Path, target: Path) -> Result:
    write_lines(dictionary := source.with_name("empty.dic"), [])
    rows, seconds, megabytes = run("hunalign", "-utf", "-realign", dictionary, source, target)
    rungs = pairwise((int(row[0]), int(row[1])) for row in rows)
    beads = {(tuple(range(a[0], b[0])), tuple(range(a[1], b[1]))) for a, b in rungs}
    return beads, seconds, megabytes


def nltk(source: Path, target: Path) -> Result:
    rows, seconds, megabytes = run(sys.executable, "-c", NLTK, source, target)
    groups: list[tuple[set[int], set[int]]] = []
    for i, j in (map(int, row) for row in rows):
        if not groups or (i not in groups[-1][0] and j not in groups[-1][1]):
            groups.append((set(), set()))
        groups[-1][0].add(i)
        groups[-1][1].add(j)
    return {(tuple(sorted(a)), tuple(sorted(b))) for a, b in groups}, seconds, megabytes


def speed(sizes: list[int], folder: Path) -> None:
    files = folder / "source", folder / "target"
    print("| lines | aligner | F1 | seconds | MB | time against nahgui |\n|" + " --- |" * 6)
    for size in sizes:
        bitext = derived("axolotl", size)
        write_lines(files[0], bitext.source)
        write_lines(files[1], bitext.target)
        if size == sizes[0]:
            nahgui(*files)
        aligners: dict[str, Callable[[Path, Path], Result]] = {"nahgui": nahgui}
        if size <= NLTK_LINES and find_spec("nltk"):
            aligners["nahgui gale-church"] = lambda *texts: nahgui(*texts, "gale-church")
            aligners["NLTK Gale-Church"] = nltk
        if size <= 20_000 and shutil.which("hunalign"):
            aligners["hunalign -realign"] = hunalign
        ours = 0.0
        for name, aligner in aligners.items():
            beads, seconds, megabytes = aligner(*files)
            ours = ours or seconds
            figures = (
                f"{bitext.f1(beads):.3f} | {seconds:.2f} | {megabytes:.0f} | {seconds / ours:.2f}"
            )
            print(f"| {size:,} | {name} | {figures} |", flush=True)


def first_run(lines: int, folder: Path) -> None:
    """As after installing: an empty cache, which `nahgui prepare` fills."""
    files, bitext = (folder / "source", folder / "target"), derived("axolotl", lines)
    write_lines(files[0], bitext.source)
    write_lines(files[1], bitext.target)
    os.environ["NUMBA_CACHE_DIR"] = str(folder / "cache")
    _rows, preparing, _megabytes = run(sys.executable, "-m", "nahgui", "prepare")
    first, later = (nahgui(*files)[1] for _run in range(2))
    print(f"prepare {preparing:.0f} s; first {first:.2f} s, {first / later:.2f} times a later one")


def accuracy() -> None:
    from nahgui.alignment.lines import align_lines

    bitexts = [derived(corpus, 1000) for corpus in CORPORA.values()]
    print(f"| F1 | {' | '.join(CORPORA)} |\n|" + " --- |" * 4)
    for method in METHODS:
        scores = []
        for bitext in bitexts:
            beads = align_lines(bitext.source, bitext.target, method).beads
            scores.append(bitext.f1(set(map(key, beads))))
        print(f"| `{method}` | {' | '.join(f'{score:.3f}' for score in scores)} |")


def calibration(bitexts: dict[str, Bitext]) -> None:
    """What the confidences promise, against what is so."""
    from nahgui.alignment.lines import align_lines

    titles = "placed | misled | loose | at 90% or more | right of those | errors | expected"
    print(f"| text | {titles} | one-sided errors | expected |\n|" + " --- |" * 10)
    for name, bitext in bitexts.items():
        beads = align_lines(bitext.source, bitext.target).beads
        sure = [bead for bead in beads if bead.confidence >= DOUBTFUL]
        shares = [sum(bead.loose for bead in beads) / len(beads), len(sure) / len(beads)]
        shares.append(sum(map(bitext.is_right, sure)) / max(1, len(sure)))
        cells = [f"{share:.3f}" for share in bitext.placed(beads)] + [f"{s:.0%}" for s in shares]
        for some in (beads, [bead for bead in beads if not all(key(bead))]):
            cells.append(str(len(some) - sum(map(bitext.is_right, some))))
            cells.append(f"{sum(1 - bead.confidence for bead in some):.0f}")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, nargs="+", default=[NLTK_LINES, 1500, 15_000])
    parser.add_argument("--first", action="store_true", help="time a new installation instead")
    parser.add_argument("--methods", action="store_true", help="score every method instead")
    parser.add_argument(
        "--calibration", nargs="*", type=Path, help="check the confidences, of any NAME.beads too"
    )
    options = parser.parse_args()
    if options.methods:
        accuracy()
    elif options.calibration is not None:
        close = {f"close {name}": derived(corpus, 1000, SEED) for name, corpus in CORPORA.items()}
        loose = {f"loose {name}": retold(corpus, 20, SEED) for name, corpus in CORPORA.items()}
        calibration(close | loose | {path.stem: from_files(path) for path in options.calibration})
    else:
        # hunalign leaves a file in the working folder.
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            if options.first:
                first_run(options.lines[0], Path(scratch))
            else:
                speed(options.lines, Path(scratch))
