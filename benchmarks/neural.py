"""The neural presets under one time budget, and the phrase-based system with neural rescoring.

With no files it uses the Classical Nahuatl passages of the Axolotl corpus. The default budget only
shows how fast each preset starts: give --minutes 60 to let each one train to its end.
"""

import argparse
import random
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from elotl.corpus import load

from nahgui.formats.plain import read_lines, write_lines
from nahgui.translation import systems
from nahgui.translation.neural.hardware import best_device
from nahgui.translation.recipe import NEURAL, Language, Neural, Recipe, Rescoring, TrainingData
from nahgui.translation.scoring.scores import score

RECIPES = {
    "default": NEURAL,
    "reference": replace(NEURAL, neural=Neural("reference")),
    "reference-local": replace(NEURAL, neural=Neural("reference", "local")),
    "phrases": Recipe(),
    "rescored": Recipe(rescoring=Rescoring(100, neural=True)),
}
# Rescoring trains the default's very network, so it goes on from that one's checkpoint.
FOLDERS = {"default": "rescored/neural"}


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


def measure(name, data, test, minutes, models):
    recipe, folder = RECIPES[name], models / FOLDERS.get(name, name)
    recipe = replace(recipe, neural=replace(recipe.neural, minutes=minutes))
    report = systems.train(data, recipe, folder, cache=models / "cache")
    sources, references = zip(*test, strict=True)
    translator, started = systems.load(folder), time.perf_counter()
    outputs = translator.translate(sources)
    speed = len(sources) / (time.perf_counter() - started)
    write_lines(models / f"{name}.txt", outputs)
    bleu, chrf = score(outputs, references, metrics=["BLEU", "chrF"]).values()
    rounds = seconds = ""
    if curve := report.get("curve"):
        rounds, seconds = f"{report['best_round']} of {len(curve)}", round(curve[-1]["seconds"])
    return f"| {name} | {rounds} | {seconds} | {bleu.value:.1f} | {chrf.value:.1f} | {speed:.0f} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=0.25)
    parser.add_argument("--pairs", type=int, default=1000)
    parser.add_argument("--files", type=Path, help="a folder of train.nci, dev.es and so on")
    parser.add_argument("--langs", nargs=2, default=["nci", "es"])
    parser.add_argument("--systems", nargs="+", choices=RECIPES, default=["default", "reference"])
    parser.add_argument("--keep", type=Path, help="a folder for the models and their outputs")
    options = parser.parse_args()
    train, dev, test = (
        from_files(options.files, options.langs) if options.files else classical(options.pairs)
    )
    data = TrainingData(*map(Language, options.langs), train, dev)
    print(f"{len(train):,} pairs, at most {options.minutes:g} minutes each, on {best_device()}\n")
    print("| system | best round | training, s | BLEU | chrF | sentences a second |")
    print("| --- " * 6 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.systems:
            row = measure(name, data, test, options.minutes, options.keep or Path(scratch))
            print(row, flush=True)


if __name__ == "__main__":
    main()
