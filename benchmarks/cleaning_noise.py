"""Precision and recall of each flag on noise injected into pairs from the `elotl` package.

One kind of noise at a time spoils 3% of the pairs, and its check runs at the default threshold.
The corpus has faults of its own, so precision is given twice: `strict` counts every flag on an
untouched pair as wrong, and `new` only those that the untouched corpus does not raise too.
"""

import argparse
import random
import re

import elotl.corpus
import numpy as np

from nahgui.cleaning.checks import CHECKS
from nahgui.cleaning.scan import scan
from nahgui.cleaning.side import read_side
from nahgui.testsets.leaks import LeakFinder
from nahgui.text.folding import fold, tidy
from nahgui.text.profiles import profile

RESPELLINGS = [("qu(?=[ei])", "k"), ("c(?=[aou])", "k"), ("hu", "w"), ("tz", "ts"), ("z", "s")]


def load(name):
    """The corpus's pairs, each once, with the document that it is from."""
    pairs = {(tidy(row[1]), tidy(row[0])): row[3] for row in elotl.corpus.load(name)}
    return {pair: document for pair, document in pairs.items() if all(pair)}


def respell(text):
    for old, new in RESPELLINGS:
        text = re.sub(old, new, text)
    return text


def noises(pairs, documents, foreign, rng):
    """For each kind: its check, and a function from a pair to the spoilt pair, or to None."""

    targets = {}
    for pair, document in documents.items():
        targets.setdefault(document, []).append(pair[1])

    def other():
        return rng.choice(pairs[: len(pairs) // 2])

    def insert(text, mark):
        words = text.split()
        words[rng.randrange(len(words))] += mark
        return " ".join(words)

    def typo(text):
        at = rng.randrange(len(text))
        return text[:at] + rng.choice("aeilnt") + text[at + 1 :]

    def copy(change):
        return lambda a, b: change(*other())

    def cut(a, b):
        return (a, b[: len(b) // 3]) if len(b) > 30 else None

    def renumber(a, b):
        shared = sorted(set(re.findall(r"\d+", a)) & set(re.findall(r"\d+", b)))
        return (
            (a, b.replace(shared[0], str(int(shared[0]) + rng.randint(1, 9)))) if shared else None
        )

    def misread(a, b):
        return None if b.isascii() else (a, tidy(b.encode().decode("cp1252", "replace")))

    def same_length(a, b):
        others = set(rng.choices(targets[documents[a, b]], k=30)) - {b}
        best = min(sorted(others), key=lambda text: abs(len(text) - len(b)), default=None)
        return best and (a, best)

    return {
        "exact copy": ("duplicate", copy(lambda a, b: (a, b))),
        "respelt copy": ("duplicate", copy(lambda a, b: (respell(a), fold(b)))),
        "copy with a typo": ("duplicate", copy(lambda a, b: (typo(a), b))),
        "source as target": ("untranslated", lambda a, b: (a, a)),
        "sides swapped": ("swapped", lambda a, b: (b, a)),
        "Spanish as source": ("language", lambda a, b: (other()[1], b)),
        "third language as source": ("language", lambda a, b: (rng.choice(foreign), b)),
        "target cut to a third": ("length", cut),
        "number changed": ("numbers", renumber),
        "bracketed note": ("brackets", lambda a, b: (a, insert(b, rng.choice([" [sic]", " {?}"])))),
        "footnote mark": (
            "footnotes",
            lambda a, b: (a, insert(b, rng.choice(["¹", "[12]", "*", "7", "²³"]))),
        ),
        "UTF-8 read as Windows-1252": ("garbled", misread),
        "another target of the same text and length": ("unlikely", same_length),
    }


def scores(pairs, language, texts):
    sources, targets = zip(*pairs, strict=True)
    return scan(read_side(sources, profile(language)), read_side(targets, profile("es")), texts)


def spoil(pairs, change, rng):
    """Only the second half is spoilt, so that a copy always comes after its original."""
    spoilt, touched = list(pairs), np.zeros(len(pairs), bool)
    rows, left = range(len(pairs) // 2, len(pairs)), round(0.03 * len(pairs))
    for row in rng.sample(rows, len(rows)):
        if left and (changed := change(*pairs[row])):
            spoilt[row], touched[row], left = changed, True, left - 1
    return spoilt, touched


def leak_recall(pairs, language, rng):
    """The share of spoilt copies of held sources that are found among all the other pairs."""
    held = rng.sample([row for row, pair in enumerate(pairs) if len(pair[0]) >= 50], 300)

    def misspell(text, share):
        return "".join(rng.choice("aeilnt") if rng.random() < share else c for c in text)

    kinds = {
        "respelt": respell,
        "5% of characters replaced": lambda text: misspell(text, 0.05),
        "10% of characters replaced": lambda text: misspell(text, 0.1),
        "joined to another pair": lambda text: f"{rng.choice(pairs)[0]} {text}",
        "first two thirds": lambda text: text[: 2 * len(text) // 3 + 4],
    }
    print("\n| copy of a held source | found as a leak |\n| --- | --- |")
    for kind, change in kinds.items():
        sources, targets = zip(*pairs, *((change(pairs[row][0]), "") for row in held), strict=True)
        finder = LeakFinder(
            read_side(sources, profile(language)), read_side(targets, profile("es"))
        )
        leaks = finder.leaks(np.setdiff1d(np.arange(len(sources)), held), np.array(held))
        print(f"| {kind} | {sum(leak.row >= len(pairs) for leak in leaks) / len(held):.2f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", default="axolotl", choices=["axolotl", "tsunkua", "kolo"])
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, documents = random.Random(options.seed), load(options.corpus)
    pairs = rng.sample(list(documents), len(documents))
    language, third = ("nci", "tsunkua") if options.corpus == "axolotl" else ("und", "axolotl")
    texts = np.array([documents[pair] for pair in pairs])
    before = scores(pairs, language, texts)
    print(f"{len(pairs):,} pairs\n")
    print("| noise | check | recall | precision, strict | precision, new | flags before noise |")
    print("| --- | --- | --- | --- | --- | --- |")
    for kind, (check, change) in noises(pairs, documents, [a for a, _ in load(third)], rng).items():
        spoilt, touched = spoil(pairs, change, rng)
        flagged, old = (
            found[check].score >= CHECKS[check].threshold
            for found in (scores(spoilt, language, texts), before)
        )
        right, wrong = (flagged & touched).sum(), flagged & ~touched
        recall = right / max(touched.sum(), 1)
        strict, new = (right / max(right + bad.sum(), 1) for bad in (wrong, wrong & ~old))
        print(f"| {kind} | `{check}` | {recall:.2f} | {strict:.2f} | {new:.2f} | {old.sum()} |")
    leak_recall(pairs, language, rng)


if __name__ == "__main__":
    main()
