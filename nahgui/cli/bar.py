"""Progress as a bar on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from nahgui.progress import Progress, silent

if TYPE_CHECKING:
    from nahgui.project import Project, Task

Result = TypeVar("Result")


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import console, progress

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        transient=True,
    ) as bar:
        task = bar.add_task(title, total=1)

        def report(fraction: float, message: str = "", data: object = None) -> None:
            bar.update(task, completed=fraction, description=message or None)

        yield report


def run_with_bar(project: "Project", task: "Task[Result]") -> Result:
    with progress_bar(task.title) as progress:
        return task.run(project, progress)
