"""Import and export, beside a bare pandas read and write of the same pairs.

    python benchmarks/transfer.py [--pairs 1600 16000 100000] [--formats tsv xlsx] [--cpu]

The pairs are the Axolotl corpus's passages of up to 300 characters, repeated with a running number.
An import also splits sentences, indexes every word, keeps a copy of the file and records its undo.
"""

import argparse
import csv
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import pandas as pd
from elotl.corpus import load

from nahgui.formats.corpus.writing import FORMATS, files_of, write_pairs
from nahgui.formats.plain import clean
from nahgui.project import Project
from nahgui.project.transfer.exporting import export
from nahgui.project.transfer.importing import import_files

LANGUAGES = "nci", "es"
LITERAL = {"sep": "\t", "quoting": csv.QUOTE_NONE}
TEXT = {"dtype": str, "na_filter": False}
# For each format that pandas has: how it reads a path, and how it writes a frame to one.
PANDAS = {
    "tsv": (
        lambda p: pd.read_csv(p, **LITERAL, **TEXT),
        lambda f, p: f.to_csv(p, index=False, **LITERAL),
    ),
    "csv": (lambda p: pd.read_csv(p, **TEXT), lambda f, p: f.to_csv(p, index=False)),
    "xlsx": (lambda p: pd.read_excel(p, **TEXT), lambda f, p: f.to_excel(p, index=False)),
    "jsonl": (
        lambda p: pd.read_json(p, lines=True, dtype=False),
        lambda f, p: f.to_json(p, orient="records", lines=True, force_ascii=False),
    ),
}


def measure(rows: list[tuple[str, str, str]], suffix: str, clock: Callable[[], float]) -> list[str]:
    def timed(work: Callable[[], object]) -> float:
        start = clock()
        work()
        return clock() - start

    with tempfile.TemporaryDirectory() as name:
        given, out = Path(name, f"in.{suffix}"), Path(name, f"out.{suffix}")
        write_pairs(given, LANGUAGES, [], rows)
        with Project.create(Path(name, "project"), LANGUAGES) as project:
            reading = timed(lambda: import_files(project, files_of(given, LANGUAGES)))
            writing = timed(lambda: export(project, out))
        if suffix not in PANDAS:
            return [f"{reading:.2f}", "", f"{writing:.2f}", ""]
        read, write = PANDAS[suffix]
        bare_reading, exported = timed(lambda: read(given)), read(out)
        assert len(exported) == len(rows)
        bare_writing = timed(lambda: write(exported, out))
    return [
        cell
        for ours, bare in ((reading, bare_reading), (writing, bare_writing))
        for cell in (f"{ours:.2f}", f"{bare:.2f} ({ours / bare:.1f}×)")
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--pairs", type=int, nargs="+", help="Default: 10,000, and 100,000 as text."
    )
    parser.add_argument("--formats", nargs="+", choices=list(FORMATS), default=list(FORMATS))
    parser.add_argument("--cpu", action="store_true", help="Measure CPU time, on a busy machine.")
    options = parser.parse_args()
    passages = [(clean(row[1]), clean(row[0])) for row in load("axolotl")]
    passages = [pair for pair in passages if all(0 < len(side) <= 300 for side in pair)]
    runs = [(size, suffix) for size in options.pairs or [10_000] for suffix in options.formats]
    runs += [(100_000, s) for s in options.formats if s in ("txt", "tsv") and not options.pairs]
    print("| pairs | format | import, s | pandas read, s | export, s | pandas write, s |")
    print("| ---: | --- | ---: | ---: | ---: | ---: |")
    for size, suffix in runs:
        pairs = enumerate(islice(cycle(passages), size))
        rows = [(f"{source} {n}", f"{target} {n}", f"p{n}") for n, (source, target) in pairs]
        cells = measure(rows, suffix, time.process_time if options.cpu else time.perf_counter)
        print(f"| {size:,} | {suffix} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
