import random
import shutil

import pytest

from nahgui.project import Project, corpus
from nahgui.project.experiments import data, runs
from nahgui.project.testsets import splits
from nahgui.store.texts import TextDetails
from nahgui.translation.recipe import BASELINE


def _made_up_pairs(count, seed):
    """Word-for-word pairs in two invented languages."""
    rng = random.Random(0)
    words = [
        ["".join(rng.choices(letters, k=6)) for letters in ("aeiktlmnx", "aeoubcdrs")]
        for _ in range(40)
    ]
    rng = random.Random(seed)
    lines = [rng.sample(words, rng.randint(5, 8)) for _ in range(count)]
    return [
        [" ".join(side).capitalize() + "." for side in zip(*line, strict=True)] for line in lines
    ]


@pytest.fixture(scope="session")
def _bench_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("experiments") / "bench"
    with Project.create(folder, ("nci", "es"), "tester") as project:
        for seed, details in enumerate([TextDetails("A & b", "North"), TextDetails("C", "South")]):
            corpus.add_text(project, details, corpus.passages(project, _made_up_pairs(50, seed)))
        splits.create(project, "Main", splits.Plan("count", 12, 14))
        runs.training(data.choose(project), BASELINE).run(project)
    return folder


@pytest.fixture
def bench(_bench_folder, tmp_path):
    """A project with a split and a trained baseline."""
    with Project.open(shutil.copytree(_bench_folder, tmp_path / "banco ñ")) as opened:
        yield opened


@pytest.fixture
def setup(bench):
    return data.choose(bench)


@pytest.fixture
def poor_output(bench, setup, tmp_path):
    """An outside system's file, with the first half of each reference."""
    path = tmp_path / "outside 50%.txt"
    halves = [" ".join(pair.target.split()[:3]) for pair in data.tested_pairs(bench, setup)]
    path.write_bytes("\r\n".join([*halves, "", ""]).encode("utf-16"))
    return path
