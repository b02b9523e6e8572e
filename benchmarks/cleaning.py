"""Time flags, a split and its leaks through the API, beside a bare pandas read and write.

The pairs are made up from the Axolotl corpus: each has the shape of a real pair, with half of its
words replaced and a few misspelt, so that the vocabulary keeps growing. One in fifty is a copy.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import elotl.corpus
import pandas as pd

from nahgui.project import Project, TextDetails, cleaning, corpus
from nahgui.project.testsets import splits, training


def made_up(count):
    rng = random.Random(1)
    real = [(row[1].split(), row[0].split()) for row in elotl.corpus.load("axolotl")]
    words = [[word for pair in real for word in pair[side]] for side in (0, 1)]

    def vary(word, side):
        chance = rng.random()
        if chance < 0.01:
            return word[:2] + rng.choice("aeiotlnkc") + word[2:]
        return rng.choice(words[side]) if chance < 0.5 else word

    pairs = []
    while len(pairs) < count:
        shape = rng.choice(real)
        pair = tuple(" ".join(vary(word, side) for word in shape[side]) for side in (0, 1))
        pairs.append(rng.choice(pairs) if pairs and rng.random() < 0.02 else pair)
    return pairs


def measure(count, folder, clock):
    def timed(work):
        start = clock()
        work()
        return clock() - start

    pairs, table = made_up(count), folder / "pairs.tsv"
    pd.DataFrame(pairs).to_csv(table, sep="\t")
    bare = timed(lambda: pd.read_csv(table, sep="\t", na_filter=False).to_csv(table, sep="\t"))
    with Project.create(folder / str(count), ("nci", "es")) as project:
        for n in range(20):
            details = TextDetails(f"Text {n}", f"Dialect {n % 4}")
            corpus.add_text(project, details, corpus.passages(project, pairs[n::20]))
        del pairs
        flags = timed(lambda: cleaning.scan(project))
        draw = timed(lambda: splits.create(project, "Split"))
        leaks = timed(lambda: training.parts(project, splits.split(project)))
    return bare, flags, leaks, flags + leaks, draw


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    print("| pairs | pandas | flags | leaks | flags and leaks | drawing a split | over pandas |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        measure(500, Path(folder), clock)  # Compiles the kernels, or loads them.
        for count in options.pairs:
            times = measure(count, Path(folder), clock)
            cells = " | ".join(f"{seconds:.2f} s" for seconds in times)
            print(f"| {count:,} | {cells} | {times[3] / times[0]:.0f}× |", flush=True)


if __name__ == "__main__":
    main()
