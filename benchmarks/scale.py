"""Each heavy feature through the API, the command line and the window, at several sizes.

    python benchmarks/scale.py [--pairs 1600 16000 160000] [--runs 3]

The API is the baseline of the other two, in the same run. Every route starts from the same project.
The window runs the job under the workspace that shows its result, and is timed until that is shown.
Each time is the median of the runs, and the pause is the longest in any.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import book_printing
from corpora import rows
from window import Bench, timed

from nahgui.formats.tables import write_table
from nahgui.project import (
    Project,
    Task,
    alignment,
    cleaning,
    corpus,
    edition,
    glossing,
    morphology,
    publishing,
    team,
    variants,
)
from nahgui.project.alignment import edits
from nahgui.project.experiments import data, runs
from nahgui.project.lexicon import dictionary, word_classes
from nahgui.project.publishing import writing
from nahgui.project.team import merging
from nahgui.project.testsets import splits, survey
from nahgui.project.transfer import exporting, importing, release
from nahgui.translation.recipe import BASELINE

Feature = tuple[str, str, Callable[[Project], Task[Any]]]
PAIRS_PER_PARAGRAPH = 3  # About what `book_printing.work` gives.


def features(work: Path) -> dict[str, Feature]:
    """Each feature's workspace, command and task."""
    table, out, pdf = (work / name for name in ("pairs.tsv", "out.tsv", "out.pdf"))
    return {
        "import": (
            "texts",
            "import DIR pairs.tsv",
            lambda project: importing.importing(importing.plans(project, [table])),
        ),
        "align": ("alignment", "beads align DIR", lambda _: alignment.propose()),
        "flag": ("cleaning", "clean scan DIR", lambda _: cleaning.propose()),
        "find variants": ("variants", "clusters find DIR", lambda _: variants.propose()),
        "segment": ("morphology", "morphs train DIR", lambda _: morphology.propose()),
        "dictionary": ("lexicon", "dictionary extract DIR", lambda _: dictionary.propose()),
        "word classes": (
            "lexicon",
            "word-classes find DIR",
            lambda _: word_classes.propose(0),
        ),
        "draw a split": ("testsets", "split draw DIR first", lambda _: splits.drawing("first")),
        "leaks": (
            "texts",  # Test sets would start this job by itself.
            "split coverage DIR",
            lambda project: survey.surveying(splits.split(project)),
        ),
        "export": (
            "texts",
            "export DIR -o out.tsv",
            lambda _: exporting.in_background(exporting.export, out, exporting.SHARED),
        ),
        "release": (
            "texts",
            "release DIR -o release",
            lambda project: exporting.in_background(
                release, project.folder.with_suffix(".release"), exporting.SHARED
            ),
        ),
        "experiment": (
            "experiments",
            "experiments run DIR --system baseline",
            lambda project: runs.training(data.choose(project), BASELINE),
        ),
        "normalise": ("texts", "edition propose DIR", lambda _: edition.propose()),
        "learn glosses": ("texts", "glosses show DIR --propose", lambda _: glossing.propose()),
        "merge": (
            "team",
            "merge DIR other.nahgui-changes --apply",
            lambda _: merging.merging(work / "other.nahgui-changes"),
        ),
        "publish a PDF": (
            "texts",
            "publish edition DIR -o out.pdf --overwrite",
            lambda _: writing.in_background("edition", pdf, publishing.Options(), True),
        ),
        "import a PDF": (
            "texts",
            "import DIR book.pdf",
            lambda project: importing.importing(importing.plans(project, [work / "book.pdf"])),
        ),
    }


def prepare(name: str, project: Project, pairs: int) -> None:
    """What a feature needs, that those before it have not left."""
    work = project.folder.parent
    if name == "experiment":  # Tuning time follows the development set, so it stays the same.
        splits.create(project, "counted", splits.Plan("count", 300, 300))
    elif name == "normalise":
        edition.set_orthography(project, "INALI")
    elif name == "merge":
        with Project.open(shutil.copytree(project.folder, work / "other"), "colleague") as other:
            edits.confirm(other, *corpus.bead_ids(other)[::3])
            team.export_changes(other, work / "other.nahgui-changes")
    elif name == "import a PDF":
        units = book_printing.work(islice(rows(), pairs, None), pairs // PAIRS_PER_PARAGRAPH)
        book_printing.qt(units, work / "book.pdf", "columns")


def through_api(folder: Path, feature: Feature) -> float:
    with Project.open(folder) as project:
        return timed(lambda: feature[2](project).run(project))


def through_command(folder: Path, feature: Feature) -> float:
    command = [sys.executable, "-m", "nahgui", *feature[1].replace("DIR", folder.name).split()]
    return timed(
        lambda: subprocess.run(command, cwd=folder.parent, check=True, capture_output=True)
    )


def through_window(bench: Bench, folder: Path, feature: Feature) -> tuple[float, float]:
    """The time, and the longest pause."""
    bench.window.open_project(folder)
    session: Any = bench.window.session
    bench.idle(6)  # The workspaces are built meanwhile, and the spare worker loads.
    bench.visit(feature[0])
    start = time.perf_counter()
    lane = "import" if feature[1].startswith("import") else ""  # As its dialog does.
    job = session.run(feature[2](session.project), lane=lane)
    pause = 0.0
    while not job.finished or session.is_reading():
        time.sleep(0.003)  # A tighter loop would take processor time from the job.
        pause = max(pause, timed(bench.app.processEvents))
    elapsed = 1000 * (time.perf_counter() - start)
    pause = max(pause, bench.idle(0, until_done=True))  # A result may call for another job.
    assert job.state == "done", job.result
    bench.key("Ctrl+W")
    for thread in threading.enumerate():  # The closing backup must not run beside the next timing.
        if thread.name.startswith("ThreadPoolExecutor"):
            thread.join()
    return elapsed, pause


def three_ways(bench: Bench, main: Path, feature: Feature) -> tuple[float, ...]:
    """The API's, the command's and the window's time, and the pause. `api` keeps the result."""
    folders = [main.with_name(way) for way in ("api", "command", "window")]
    for folder in folders:
        for old in folder, folder.with_suffix(".release"):
            shutil.rmtree(old, ignore_errors=True)
        shutil.copytree(main, folder)
    shutil.rmtree(main.with_name("release"), ignore_errors=True)
    command = through_command(folders[1], feature)
    window = through_window(bench, folders[2], feature)
    return through_api(folders[0], feature), command, *window


def measure(bench: Bench, work: Path, pairs: int, repeats: int) -> dict[str, str]:
    write_table(work / "pairs.tsv", ["nci", "es"], list(islice(rows(), pairs)))
    Project.create(main := work / "main", ("nci", "es")).close()
    found = {}
    for name, feature in features(work).items():
        with Project.open(main) as project:
            prepare(name, project, pairs)
        *times, pauses = zip(
            *(three_ways(bench, main, feature) for _ in range(repeats)), strict=True
        )
        api, command, window = map(median, times)
        ratios = f"{command / api:.1f}× · {window / api:.1f}× ({(window - api) / 1000:+.2f} s)"
        found[name] = f"{api / 1000:.2f} s · {ratios} · {max(pauses):.0f} ms"
        print(pairs, name, found[name], file=sys.stderr)
        shutil.rmtree(main)
        (work / "api").rename(main)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, nargs="+", default=[1_600, 16_000])
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        os.environ["NAHGUI_PREFERENCES"] = str(Path(work, "window.ini"))
        os.environ["NAHGUI_AUTHOR"] = "benchmark"
        bench, columns = Bench(), {}
        for pairs in options.pairs:
            Path(work, str(pairs)).mkdir()
            columns[f"{pairs:,} pairs"] = measure(
                bench, Path(work, str(pairs)), pairs, options.runs
            )
    print("| API · command · window · longest pause |", " | ".join(columns), "|")
    print("| --- " * (len(columns) + 1) + "|")
    for name in features(Path()):
        print(f"| {name} |", " | ".join(column[name] for column in columns.values()), "|")


if __name__ == "__main__":
    main()
