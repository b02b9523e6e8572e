"""Making, opening and looking after a project."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from nahgui.cli.arguments import At, Folder
from nahgui.cli.bar import progress_bar
from nahgui.errors import UserError
from nahgui.i18n import _, n_

app = typer.Typer()


@app.command()
def new(
    folder: Folder,
    langs: Annotated[tuple[str, str], typer.Option(help="The two language codes.")] = ("nci", "es"),
) -> None:
    """Make an empty project."""
    from nahgui.project import Project

    Project.create(folder, langs).close()


@app.command()
def sample(name: Annotated[str, typer.Argument(help="axolotl or primer.")], folder: Folder) -> None:
    """Build a sample project."""
    from nahgui.project import samples

    with samples.create(name, folder) as project:
        print(_(project.remembered("credits")))


@app.command("open")
def open_window(
    folder: Annotated[Path | None, typer.Argument(metavar="[DIR]")] = None,
    sample: Annotated[bool, typer.Option("--sample", help="Open the Axolotl sample.")] = False,
) -> None:
    """Open the window, on a project or on the start screen."""
    from nahgui.gui.launch import launch

    launch(folder, sample)


@app.command()
def status(folder: Folder) -> None:
    """Show how far each review has come, and what to do next."""
    from nahgui.project import Project
    from nahgui.project.overview import overview

    with Project.open(folder, read_only=True) as project:
        seen = overview(project)
    print(n_("{n} pair", "{n} pairs", seen.pairs))
    for stage in seen.stages:
        print(f"{stage.tab or stage.workspace:<12} {stage.state}")
    print(seen.next_stage.advice)


@app.command()
def shortcut() -> None:
    """Add nahgui to the system's menu of programs."""
    from nahgui.gui.launch import check_system

    check_system(window=False)
    from nahgui.gui.shortcut import install_shortcut

    print(_("Made {path}.", path=install_shortcut()))


@app.command()
def prepare() -> None:
    """Compile the algorithms now, so that their first use is as quick as any."""
    from nahgui.project.warm_up import compile_kernels

    with progress_bar(_("Compiling for this computer")) as progress:
        compile_kernels(progress)


def _swap(folder: Path, undoing: bool) -> str:
    """Undo or redo, and return the step's label."""
    from nahgui.project import Project

    with Project.open(folder) as project:
        step = (project.undo() if undoing else project.redo()).step or 0
        return _(project.history.steps([step])[step].label)


@app.command()
def undo(folder: Folder) -> None:
    """Undo the last change."""
    print(_("Undone: {what}", what=_swap(folder, undoing=True)))


@app.command()
def redo(folder: Folder) -> None:
    """Redo the last change that was undone."""
    print(_("Redone: {what}", what=_swap(folder, undoing=False)))


@app.command()
def history(folder: Folder, most: Annotated[int, typer.Option(min=1)] = 30) -> None:
    """List who changed what, the newest first."""
    from nahgui.project import Project

    with Project.open(folder, read_only=True) as project:
        ids = project.history.step_ids()[:most]
        for step in map(project.history.steps(ids).__getitem__, ids):
            state = _("undone") if step.undone else ""
            print(step.time, step.author, _(step.label), step.subject, state, sep="\t")


@app.command()
def search(folder: Folder, query: str, at: At = "") -> None:
    """Print the pairs that have these words, in any case, accents or accepted spelling."""
    from nahgui.project import Project, corpus, words

    with Project.open(folder, read_only=True) as project:
        ids = words.search(project, query, at=at).ids
        for pair in map(corpus.pairs_by_id(project, ids).__getitem__, ids):
            print(pair.id, pair.source, pair.target, sep="\t")


@app.command()
def restore(
    folder: Folder,
    yes: Annotated[bool, typer.Option("--yes", help="Even if the project is sound.")] = False,
) -> None:
    """Go back to the latest backup, keeping the present database beside it."""
    from nahgui.project import folder as folders

    folders.check(folder)
    if not yes and folders.is_sound(folder) and (moment := folders.latest_backup(folder)):
        warning = _(
            "This project is not damaged. Restoring takes out all the work done since {moment}.",
            moment=f"{moment:%Y-%m-%d %H:%M}",
        )
        if not (sys.stdin.isatty() and sys.stdout.isatty()):  # Windows calls NUL a terminal.
            raise UserError(f"{warning} {_('Add --yes to go on.')}")
        answer = input(f"{warning} {_('Go on? [y/N]')} ").strip().lower()
        if answer not in ("y", "yes", *_("y yes").split()):
            raise typer.Abort
    kept = folders.restore_backup(folder)
    print(_("Restored. The database that it replaced is kept as {path}.", path=kept))
