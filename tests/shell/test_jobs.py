import subprocess
import sys

import pytest

from nahgui.jobs import job as job_module
from nahgui.project import Project, Task, corpus
from tests.shell.job_work import add_counted, count_when_told, fail_halfway, never_listen


@pytest.fixture
def job(user, primer):
    user.open(primer)
    started = user.session.run(Task("Counting", count_when_told, add_counted))
    user.qtbot.waitUntil(lambda: bool(started.data), timeout=60_000)
    return started


def titles(project):
    return [text.title for text in corpus.texts(project)][2:]


def test_a_job_reads_a_snapshot_while_the_user_edits(user, job):
    add_counted(user.project, "mine")
    user.click("Show or hide the jobs")
    user.click("Log")
    assert user.window.workbench.tray.rows[job].log.toPlainText() == "<b>waiting</b>"
    (user.project.folder / "go").touch()
    user.settle()
    assert titles(user.project) == ["Saw mine", "Saw 32"]
    user.press("Ctrl+Z")
    assert titles(user.project) == ["Saw mine"]


def test_cancel_leaves_the_project_as_it_was(user, job):
    user.press("Ctrl+Shift+J")
    user.click("Cancel")
    (user.project.folder / "go").touch()
    user.settle()
    assert (job.state, titles(user.project)) == ("cancelled", [])
    assert not list(user.project.path("scratch").iterdir())


def test_a_job_does_not_end_redo_behind_the_users_back(user, job):
    add_counted(user.project, "mine")
    user.press("Ctrl+Z")
    (user.project.folder / "go").touch()
    user.qtbot.waitUntil(lambda: user.session.holds_back(job), timeout=60_000)
    user.press("Ctrl+Y")
    user.settle()
    assert titles(user.project) == ["Saw mine", "Saw 32"]


def test_closing_during_a_job_asks_first(user, job):
    folder = user.project.folder
    user.press("Ctrl+W")
    user.click("Cancel")
    assert job.state == "running"
    user.press("Ctrl+W")
    user.click("Stop it and close")
    with Project.open(folder) as project:
        assert (job.state, titles(project)) == ("cancelled", [])


def test_a_job_that_does_not_listen_is_ended(user, primer, monkeypatch):
    monkeypatch.setattr(job_module, "GRACE_SECONDS", 0.1)
    user.open(primer)
    job = user.session.run(Task("Deaf", never_listen))
    user.qtbot.waitUntil(lambda: bool(job.data), timeout=60_000)
    job.cancel()
    user.settle()
    assert job.state == "cancelled"


@pytest.mark.parametrize(
    ("how", "told"),
    [("killed", "stopped from outside"), ("refused", "No good."), ("crashed", "ZeroDivisionError")],
)
def test_a_job_that_fails_while_writing_changes_nothing(user, primer, how, told):
    primer.close()
    user.window.open_project(primer.folder)
    user.session.run(Task.of_edit("Failing", fail_halfway, how))
    user.settle()
    assert told in (user.dialog.details.toPlainText() if how == "crashed" else user.message)
    add_counted(user.project, "mine")
    assert titles(user.project) == ["Saw mine"]


def test_a_child_ends_with_its_parent(primer):
    primer.close()
    script = f"""
import time
from nahgui.project import Project, Task
from nahgui.project.tasks import TaskJob
from tests.shell.job_work import never_listen
job = TaskJob(Project.open({str(primer.folder)!r}), Task("Deaf", never_listen))
job.start()
while not job.data:
    job.poll()
    time.sleep(0.01)
print("started", flush=True)
time.sleep(600)
"""
    parent = subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True)
    assert parent.stdout.readline() == "started\n"
    parent.kill()
    # The child shares the parent's output, which closes only when both have gone.
    assert parent.communicate(timeout=30)[0] == ""
    Project.open(primer.folder).close()
