"""A scripted reviewer reads the worst bead first, in a real project, and knows the gold beads.

It confirms a right bead. For a wrong one it pins the gold bead of its first sentence, which
realigns the neighbours. Either counts as one bead read. An error is a gold bead that is missing.
"""

import argparse
import statistics
import tempfile
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from alignment_data import CORPORA, Bitext, Key, derived, from_files

from nahgui.errors import UserError
from nahgui.project import Bead, Project, Sentence, TextDetails, alignment, corpus
from nahgui.project.alignment import edits, realigning, review
from nahgui.project.alignment.edits import Place
from nahgui.project.alignment.regrouping import corners

SHARES = 0.05, 0.1, 0.2


def numbered(project: Project) -> dict[int, Key]:
    beads = list(corpus.beads(project))
    return {
        bead.id: (tuple(range(start[0], end[0])), tuple(range(start[1], end[1])))
        for bead, (start, end) in zip(beads, pairwise(corners(beads)), strict=True)
    }


def correct(project: Project, beads: dict[int, Key], right: Key) -> None:
    places = [
        next(
            Place(key, side, b[side].index(run[0])) for key, b in beads.items() if run[0] in b[side]
        )
        for side, run in enumerate(right)
        if run
    ]
    if len(places) == 2:
        realigning.pin(project, *places, sizes=(len(right[0]), len(right[1])))
    else:
        realigning.untranslated(project, places[0])


def play(bitext: Bitext, folder: Path, pins: list[float]) -> tuple[int, list[float]]:
    gold = set(bitext.gold)
    owners = {(side, n): bead for bead in gold for side in (0, 1) for n in bead[side]}
    with Project.create(folder, ("und-x-source", "es")) as project:
        whole = Bead(tuple(map(Sentence, bitext.source)), tuple(map(Sentence, bitext.target)))
        corpus.add_text(project, TextDetails("Text"), alignment.aligned(project, [whole])[0])
        beads, removed = numbered(project), []
        errors, size = len(gold - set(beads.values())), len(beads)
        for read in range(1, round(SHARES[-1] * size) + 1):
            worst = review.worst_first(project)[0]
            if beads[worst] in gold:
                edits.confirm(project, worst)
            else:
                side, before, start = int(not beads[worst][0]), beads, time.perf_counter()
                with suppress(UserError, KeyError):  # Gold beads may cross, or leave a line out.
                    correct(project, beads, owners[side, beads[worst][side][0]])
                    pins.append(time.perf_counter() - start)
                beads = numbered(project)
                if beads == before:
                    edits.reject(project, worst)
            if read in [round(share * size) for share in SHARES]:
                removed.append(1 - len(gold - set(beads.values())) / max(1, errors))
    return errors, removed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("beads", nargs="*", type=Path, help="NAME.beads beside NAME.src, NAME.tgt")
    files = parser.parse_args().beads
    bitexts = {path.stem: from_files(path) for path in files} or {
        name: derived(key, 1000 if key == "kolo" else 1500) for name, key in CORPORA.items()
    }
    titles = " | ".join(f"removed after {share:.0%}" for share in SHARES)
    print(f"| text | beads | errors | {titles} |\n|" + " --- |" * 6)
    seconds: list[float] = []
    for name, bitext in bitexts.items():
        with tempfile.TemporaryDirectory() as scratch:
            errors, removed = play(bitext, Path(scratch) / "project", seconds)
        shares = " | ".join(f"{share:.0%}" for share in removed)
        print(f"| {name} | {len(bitext.gold):,} | {errors} | {shares} |", flush=True)
    if seconds:
        median, most = 1000 * statistics.median(seconds), 1000 * max(seconds)
        print(f"\n{len(seconds)} corrections took {median:.0f} ms each, and at most {most:.0f} ms.")
