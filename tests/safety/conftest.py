import shutil
import socket
from random import Random

import pytest

from nahgui.project import Project, TextDetails, corpus
from nahgui.project.experiments import data, runs
from nahgui.project.testsets import splits
from nahgui.translation.recipe import BASELINE


def _forbid_sockets(monkeypatch):
    attempts = []

    def refuse(*arguments, **_options):
        attempts.append(arguments)  # In case a library swallows the error.
        raise OSError("nothing may use the network")

    monkeypatch.setattr(socket.socket, "__init__", refuse)
    for name in ("getaddrinfo", "gethostbyname"):
        monkeypatch.setattr(socket, name, refuse)
    return attempts


@pytest.fixture
def sockets(monkeypatch):
    """Making a socket or looking up a name fails, and is listed here."""
    return _forbid_sockets(monkeypatch)


@pytest.fixture(scope="session")
def _trained_folder(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("safety") / "trained", Random(0)
    words = [["".join(random.choices("aeiktlmn", k=6)) for _side in "st"] for _word in range(40)]
    rows = [[*map(" ".join, zip(*random.sample(words, 6), strict=True))] for _row in range(100)]
    with pytest.MonkeyPatch.context() as patch, Project.create(folder, ("nci", "es")) as project:
        attempts = _forbid_sockets(patch)
        corpus.add_text(project, TextDetails("Made up"), corpus.passages(project, rows))
        splits.create(project, "Main", splits.Plan("count", 12, 12))
        runs.training(data.choose(project), BASELINE).run(project)
    assert not attempts
    return folder


@pytest.fixture
def trained(_trained_folder, tmp_path):
    """A project with a model, trained with no network."""
    with Project.open(shutil.copytree(_trained_folder, tmp_path / "trained")) as opened:
        yield opened
