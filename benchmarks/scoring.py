"""TER beside sacreBLEU's own, on Axolotl passages with a third of their words spoilt."""

import random
import time

from elotl.corpus import load
from sacrebleu.metrics import TER

from nahgui.translation.scoring.scores import score


def timed(compute):
    started = time.perf_counter()
    return compute(), time.perf_counter() - started


def main():
    rng = random.Random(0)
    references = rng.sample([row[0] for row in load("axolotl") if row[0].strip()], 300)
    words = " ".join(references).split()
    outputs = [
        " ".join(rng.choice(words) if rng.random() < 0.33 else word for word in line.split())
        for line in references
    ]
    score(["a b"], ["b a"], metrics=["TER"])  # Compiles.
    runs = {
        "nahgui, with its interval": lambda: (
            score(outputs, references, metrics=["TER"])["TER"].value
        ),
        "sacreBLEU": lambda: TER(normalized=True).corpus_score(outputs, [references]).score,
    }
    print("| scorer | TER | seconds |\n| --- | --- | --- |")
    for name, compute in runs.items():
        print("| {} | {:.3f} | {:.2f} |".format(name, *timed(compute)))


if __name__ == "__main__":
    main()
