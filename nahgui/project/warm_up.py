"""Running each algorithm once on the primer, so that its kernels are compiled and loaded."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from nahgui.i18n import _
from nahgui.progress import Progress, silent
from nahgui.project import (
    Project,
    Task,
    alignment,
    cleaning,
    corpus,
    edition,
    glossing,
    morphology,
    samples,
    variants,
)
from nahgui.project.experiments import data, runs
from nahgui.project.lexicon import dictionary, word_classes
from nahgui.project.testsets import splits, survey
from nahgui.project.transfer import exporting, importing
from nahgui.translation.recipe import Recipe

Step = Callable[[Project], Task[Any]]

_FILE = "primer.tsv"


def _normalising(project: Project) -> Task[Any]:
    """Some of the normaliser runs only once it has a decision to learn from."""
    edition.set_orthography(project, "inali")
    first = edition.sentence_ids(project, corpus.texts(project)[0].id)[0]
    edition.decide(project, first, 0, len("Cualli"), "Kuali", "everywhere")
    return edition.propose()


_DAILY: list[Step] = [
    lambda _project: alignment.propose(),
    lambda _project: cleaning.propose(),
    lambda _project: variants.propose(),
    lambda _project: morphology.propose(),
    lambda _project: glossing.propose(),
    lambda _project: dictionary.propose(),
    lambda _project: splits.drawing("first", splits.Plan("count", 6, 6)),
    lambda project: survey.surveying(splits.split(project)),
    lambda project: exporting.in_background(
        exporting.export, project.folder.with_name(_FILE), exporting.SHARED
    ),
    _normalising,
]
_RARER: list[Step] = [
    lambda _project: word_classes.propose(0),
    lambda project: runs.training(data.choose(project), Recipe()),
]


def load_kernels() -> None:
    """Those of the jobs that are often small."""
    _run(_DAILY, silent)


def compile_kernels(progress: Progress = silent) -> None:
    """For an installation. The compiled code is kept in the user's cache folder."""
    _run(_DAILY + _RARER, progress)


def _run(steps: Sequence[Step], progress: Progress) -> None:
    with tempfile.TemporaryDirectory() as folder:
        project = samples.create("primer", Path(folder, "primer"))
        try:
            for done, step in enumerate(steps):
                progress(done / len(steps), _("Compiling for this computer"))
                step(project).run(project)
            importing.plans(project, [Path(folder, _FILE)])
        finally:
            project.close(back_up=False)
