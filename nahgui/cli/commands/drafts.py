"""Translating the sentences of a project that have no translation."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nahgui.cli.arguments import Folder
from nahgui.cli.bar import run_with_bar
from nahgui.errors import UserError
from nahgui.i18n import _, n_

if TYPE_CHECKING:
    from nahgui.project import Project

app = typer.Typer()
drafts = typer.Typer(help="Translate sentences that have no translation.", no_args_is_help=True)
app.add_typer(drafts, name="drafts")

Id = Annotated[int, typer.Argument(metavar="ID", max=2**63 - 1, min=0, help="From `drafts list`.")]
Text = Annotated[str | None, typer.Option(help="A title or id. By default, all.")]
Reverse = Annotated[bool, typer.Option("--reverse", help="From the second language.")]


def _opened(folder: Path, read_only: bool = False) -> "Project":
    from nahgui.project import Project

    return Project.open(folder, read_only=read_only)


def _text_id(project: "Project", text: str | None) -> int | None:
    from nahgui.project import corpus

    return None if text is None else corpus.text(project, text).id


def _bracketed(text: str, spans: list[tuple[int, int]]) -> str:
    for start, stop in reversed(spans):
        text = f"{text[:start]}[{text[start:stop]}]{text[stop:]}"
    return text


@drafts.command()
def closest(folder: Folder, sentence: str, reverse: Reverse = False, most: int = 5) -> None:
    """Show the pairs most like a sentence, in any spelling. Words that differ are in brackets."""
    from nahgui.project import translating

    with _opened(folder, read_only=True) as project:
        found = translating.closest(project, sentence, int(reverse), max(most, 1))
    for one in found:
        marked = _bracketed(one.pair.text(int(reverse)), list(one.differing))
        print(f"{int(100 * one.likeness)}%\t{marked}\t{one.pair.text(1 - reverse)}")
    if not found:
        typer.echo(_("No pair of the project is close to this sentence."), err=True)


@drafts.command()
def propose(
    folder: Folder,
    row: Annotated[str, typer.Option(help="An experiment. By default, the newest.")] = "",
    text: Text = None,
    reverse: Reverse = False,
    orthography: Annotated[str, typer.Option(help="By default, the model's spelling.")] = "",
) -> None:
    """Draft every sentence that has no translation, with an experiment's model."""
    from nahgui.project import translating

    with _opened(folder) as project:
        models = translating.models(project, int(reverse))
        if not models:
            raise UserError(_("Run an experiment in this direction to get drafts."))
        named = [run for run in models if row.lower() in ("", run.title.lower(), str(run.id))]
        if not named:
            raise UserError(_("This table has no row “{name}”.", name=row))
        task = translating.propose(named[-1], _text_id(project, text), orthography)
        print(n_("{n} draft is ready.", "{n} drafts are ready.", run_with_bar(project, task)))


@drafts.command("list")
def list_all(folder: Folder, text: Text = None, reverse: Reverse = False) -> None:
    """Show the sentences that came alone, each with its draft or translation, and its origin."""
    from nahgui.project import translating

    with _opened(folder, read_only=True) as project:
        ids = translating.queue(project, int(reverse), _text_id(project, text))
        found = translating.lines(project, ids)
    print("id\toriginal\tmachine draft\ttranslation\torigin")
    for key, line in ((key, found[key]) for key in ids if key in found):
        draft = line.draft.text if line.draft else ""
        print(key, line.original, draft, line.translation, line.origin, sep="\t")


@drafts.command()
def confirm(
    folder: Folder,
    bead_id: Id,
    wording: Annotated[str | None, typer.Argument(help="By default, the draft as it is.")] = None,
) -> None:
    """Make a pair of a sentence and its draft, or your own wording."""
    from nahgui.project import translating

    with _opened(folder) as project:
        if wording is None:
            translating.confirm(project, bead_id)
        else:
            translating.translate(project, bead_id, wording)


@drafts.command()
def divide(folder: Folder, bead_id: Id) -> None:
    """Part an untranslated paragraph into its sentences."""
    from nahgui.project import translating

    with _opened(folder) as project:
        translating.divide(project, bead_id)


@drafts.command()
def reopen(folder: Folder, bead_id: Id) -> None:
    """Take a translation back."""
    from nahgui.project import translating

    with _opened(folder) as project:
        translating.reopen(project, bead_id)


@drafts.command()
def discard(folder: Folder, text: Text = None, reverse: Reverse = False) -> None:
    """Throw away the drafts that nobody has confirmed or edited."""
    from nahgui.project import translating

    with _opened(folder) as project:
        ids = translating.untranslated(project, int(reverse), _text_id(project, text))
        translating.discard(project, *ids)
