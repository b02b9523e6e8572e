"""The default neural preset beside the reference, under one time budget, and neural rescoring.

With no files it uses the Classical Nahuatl passages of the Axolotl corpus. The default budget only
shows how fast each preset starts: give --minutes 15 for figures worth quoting.
"""

import argparse
import random
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from elotl.corpus import load

from nahgui.formats.plain import read_lines
from nahgui.translation import systems
from nahgui.translation.recipe import NEURAL, Language, Neural, Recipe, Rescoring, TrainingData
from nahgui.translation.scoring.scores import score


def classical(most):
    rows = [(row[1], row[0]) for row in load("axolotl") if "Classical" in row[2]]
    rows = sorted({row for row in rows if all(0 < len(side.split()) <= 40 for side in row)})
    random.Random(0).shuffle(rows)
    held = min(300, most // 25)
    return rows[2 * held :][:most], rows[:held], rows[held : 2 * held]


def from_files(folder, languages):
    return [
        list(zip(*(read_lines(folder / f"{part}.{code}") for code in languages), strict=True))
        for part in ("train", "dev", "test")
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=0.25)
    parser.add_argument("--pairs", type=int, default=1000)
    parser.add_argument(
        "--files", type=Path, help="a folder of train.nci, dev.es, test.es and so on"
    )
    parser.add_argument("--langs", nargs=2, default=["nci", "es"])
    parser.add_argument("--systems", nargs="+", default=["default", "reference"])
    options = parser.parse_args()
    train, dev, test = (
        from_files(options.files, options.langs) if options.files else classical(options.pairs)
    )
    data = TrainingData(*map(Language, options.langs), train, dev)
    timed = Neural(minutes=options.minutes)
    recipes = {
        "default": replace(NEURAL, neural=timed),
        "reference": replace(NEURAL, neural=replace(timed, preset="reference")),
        "reference-local": replace(NEURAL, neural=Neural("reference", "local", options.minutes)),
        "phrases": Recipe(),
        "rescored": Recipe(rescoring=Rescoring(100, neural=True), neural=timed),
    }
    sources, references = zip(*test, strict=True)
    print(f"{len(train):,} pairs, {options.minutes:g} minutes each\n")
    print("| system | rounds | BLEU | chrF | sentences a second |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.systems:
            folder = Path(scratch, name)
            report = systems.train(data, recipes[name], folder, cache=Path(scratch, "cache"))
            translator, started = systems.load(folder), time.perf_counter()
            outputs = translator.translate(sources)
            speed = len(sources) / (time.perf_counter() - started)
            bleu, chrf = score(outputs, references, metrics=["BLEU", "chrF"]).values()
            rounds = len(report.get("curve", ())) or ""
            print(f"| {name} | {rounds} | {bleu.value:.1f} | {chrf.value:.1f} | {speed:.0f} |")


if __name__ == "__main__":
    main()
