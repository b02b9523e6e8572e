"""Listing, describing and removing a project's texts."""

from typing import Annotated

import typer

from nahgui.cli.arguments import Folder, given

app = typer.Typer()
texts = typer.Typer(help="List, describe and remove texts.", no_args_is_help=True)
app.add_typer(texts, name="texts")

Names = Annotated[list[str], typer.Argument(metavar="TEXT...", help="Titles or ids.")]


@texts.command("list")
def list_texts(folder: Folder) -> None:
    """Print a table of the texts."""
    from nahgui.project import Project, corpus

    print("id", "title", "dialect", "source", "licence", "private", "pairs", "reviewed", sep="\t")
    with Project.open(folder, read_only=True) as project:
        for text in corpus.texts(project):
            about = text.details
            details = about.dialect, about.source, about.licence, "yes" if about.private else "no"
            print(text.id, text.title, *details, text.pairs, text.reviewed, sep="\t")


@texts.command()
def describe(
    folder: Folder,
    names: Names,
    title: str | None = None,
    dialect: str | None = None,
    source: str | None = None,
    licence: str | None = None,
    private: Annotated[
        bool | None, typer.Option("--private/--shared", help="Whether exports leave it out.")
    ] = None,
) -> None:
    """Change the details of texts."""
    from nahgui.project import Project, corpus, shelf

    changes = given(title=title, dialect=dialect, source=source, licence=licence, private=private)
    with Project.open(folder) as project:
        ids = [corpus.text(project, name).id for name in names]
        shelf.describe(project, ids, **changes)


@texts.command()
def remove(folder: Folder, names: Names) -> None:
    """Remove texts. `nahgui undo` brings them back."""
    from nahgui.project import Project, corpus, shelf

    with Project.open(folder) as project:
        shelf.remove(project, list({corpus.text(project, name).id for name in names}))
