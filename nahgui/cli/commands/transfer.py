"""Files in and out of a project."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from nahgui.cli.arguments import Folder, Output, given
from nahgui.cli.bar import progress_bar, run_with_bar
from nahgui.errors import UserError, check_choice
from nahgui.i18n import _, n_

if TYPE_CHECKING:
    from nahgui.project import Project
    from nahgui.project.transfer.exporting import Write
    from nahgui.project.transfer.importing import Plan

app = typer.Typer()

Texts = Annotated[list[str] | None, typer.Option("--text", help="A title or id. Repeat for more.")]
Dialects = Annotated[list[str] | None, typer.Option("--dialect", help="Repeat for more.")]
States = Annotated[
    list[str] | None,
    typer.Option("--state", help="proposed, edited, confirmed or rejected. Default: not rejected."),
]
Part = Annotated[
    Literal["train", "dev", "test"] | None, typer.Option("--split", help="One part of a split.")
]
SplitName = Annotated[str | None, typer.Option(help="Which split. Default: the newest.")]
Spelling = Annotated[
    Literal["original", "normalised", "segmented"], typer.Option(help="The spelling layer.")
]
Private = Annotated[
    bool, typer.Option("--include-private", help="Also the texts that are not to be shared.")
]
Detail = Annotated[str | None, typer.Option(show_default=False)]


@app.command("import")
def import_files(
    folder: Folder,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    line_aligned: Annotated[
        bool,
        typer.Option("--line-aligned", help="Line n of one file translates line n of the other."),
    ] = False,
    monolingual: Annotated[
        str | None, typer.Option(metavar="LANG", help="The files are text in this one language.")
    ] = None,
    columns: Annotated[
        tuple[int, int] | None, typer.Option(help="The two languages' columns, counted from 1.")
    ] = None,
    first_row: Annotated[int | None, typer.Option(min=1, help="The first row of pairs.")] = None,
    sheet: Annotated[str, typer.Option(help="The one sheet to read.")] = "",
    keep_order: Annotated[
        bool, typer.Option("--keep-order", help="Pair files as given, whatever they look like.")
    ] = False,
    title: Detail = None,
    dialect: Detail = None,
    source: Detail = None,
    licence: Detail = None,
    private: Annotated[bool, typer.Option("--private", help="Not to be shared.")] = False,
    again: Annotated[bool, typer.Option("--again", help="Even if imported before.")] = False,
    preview: Annotated[
        bool, typer.Option("--preview", help="Show it, and import nothing.")
    ] = False,
) -> None:
    """Add tables, TMX or JSONL files, pairs of texts, or monolingual text. All or nothing."""
    from nahgui.formats.corpus.naming import side_named
    from nahgui.project import Project
    from nahgui.project.transfer import importing

    details = given(title=title, dialect=dialect, source=source, licence=licence)
    details = {name: value for name, value in details.items() if value}
    details |= {"private": True} if private else {}
    with Project.open(folder, read_only=preview) as project:
        side, certainty = side_named(monolingual or "", project.profiles)
        if monolingual and not certainty:
            raise UserError(_("“{code}” is not a language of this project.", code=monolingual))
        asked: dict[Any, object] = {
            "monolingual": monolingual,
            "lines": line_aligned,
            "table": columns,
        }
        kind = next((kind for kind, option in asked.items() if option), None)
        plans = [
            replace(
                plan,
                details=details,
                side=side,
                sheet=sheet,
                columns=columns and (columns[0] - 1, columns[1] - 1),
                start=first_row and first_row - 1,
            )
            for plan in importing.plans(project, files, kind, keep_order)
        ]
        if preview:
            _show(project, plans)
            return
        done = run_with_bar(project, importing.importing(plans, again))
        print(done.summary(), *done.notices, *done.warnings, sep="\n")


def _show(project: "Project", plans: "list[Plan]") -> None:
    from nahgui.project.transfer import import_preview, importing

    for plan in plans:
        seen = import_preview.preview(plan, project)
        if seen.refusal:
            raise UserError(seen.refusal)
        print(f"{plan.name}: {_(importing.KINDS[plan.kind])}. {seen.summary()}")
        for row in project.languages, *seen.rows[:10]:
            print(*row, sep="\t")
        print(*seen.earlier, *seen.notices, sep="\n")


def _write(
    write: "Write",
    folder: Path,
    output: Path | None,
    texts: Texts,
    dialects: Dialects,
    states: States,
    **others: Any,
) -> None:
    """Write the pairs that the options choose or, with no output, count them."""
    from nahgui.formats.corpus.states import state_named
    from nahgui.project import Project, corpus
    from nahgui.project.transfer import exporting

    if states:
        others["states"] = [state_named(name) or name for name in states]
        for state in others["states"]:
            check_choice(state, corpus.STATUSES)
    with Project.open(folder, read_only=True) as project:
        if texts:
            others["texts"] = [corpus.text(project, name).id for name in texts]
        if dialects:
            others["dialects"] = [d for n in dialects for d in corpus.dialects_named(project, n)]
        choice = exporting.Choice(**others)
        if output is None:
            print(n_("{n} pair", "{n} pairs", exporting.choose(project, choice).count))
            return
        with progress_bar(_("Exporting {name}", name=output.name)) as progress:
            done = write(project, output, choice, progress)
    print(done.summary())


@app.command()
def export(
    folder: Folder,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Ends in .txt, .tsv, .csv, .xlsx, .tmx or .jsonl."),
    ] = None,
    texts: Texts = None,
    dialects: Dialects = None,
    states: States = None,
    part: Part = None,
    split_name: SplitName = None,
    frozen: Annotated[str | None, typer.Option(help="A frozen test set, by name.")] = None,
    layer: Spelling = "original",
    private: Private = False,
) -> None:
    """Write the pairs. With no -o, only count them."""
    from nahgui.project.transfer.exporting import export

    which = {"part": part, "split": split_name, "frozen": frozen}
    _write(export, folder, output, texts, dialects, states, layer=layer, private=private, **which)


@app.command()
def release(
    folder: Folder,
    output: Annotated[Path, typer.Option("--output", "-o", help="A new or empty folder.")],
    texts: Texts = None,
    dialects: Dialects = None,
    states: States = None,
    split_name: SplitName = None,
    layer: Spelling = "original",
    private: Private = False,
) -> None:
    """Write the splits, the gold standards, checksums and a datasheet into one folder."""
    from nahgui.project.transfer.releasing import release

    which = {"layer": layer, "private": private, "split": split_name}
    _write(release, folder, output, texts, dialects, states, **which)


@app.command()
def send_review(
    folder: Folder,
    output: Output,
    texts: Texts = None,
    dialects: Dialects = None,
    states: States = None,
    part: Part = None,
    split_name: SplitName = None,
    private: Private = False,
) -> None:
    """Write a workbook in which a colleague can correct, confirm and reject pairs."""
    from nahgui.project.transfer.review_workbook import send

    which = {"private": private, "part": part, "split": split_name}
    _write(send, folder, output, texts, dialects, states, **which)


@app.command()
def receive_review(
    folder: Folder,
    workbook: Path,
    apply: Annotated[bool, typer.Option("--apply", help="Store the changes.")] = False,
    reviewer: Annotated[str, typer.Option(help="Whose decisions they are.")] = "",
    overrule: Annotated[
        bool, typer.Option("--overrule", help="Also change pairs that have since changed here.")
    ] = False,
) -> None:
    """Show what a returned review workbook changes, and store that with --apply."""
    from nahgui.project import Project
    from nahgui.project.transfer import review_workbook

    with Project.open(folder, read_only=not apply) as project:
        found = review_workbook.compare(project, workbook)
        for revision in found.revisions:
            changes = zip(revision.here, revision.returned, strict=True)
            told = [f"{old} → {new}" for old, new in changes if old != new]
            print(revision.row, *told, *[_("Also changed here")] * revision.conflict, sep="\t")
        taken = found.revisions if overrule else found.undisputed
        if apply:
            review_workbook.accept(project, taken, reviewer)
            outcome = n_("Changed {n} pair.", "Changed {n} pairs.", len(taken))
        else:
            outcome = n_(
                "--apply would change {n} pair.", "--apply would change {n} pairs.", len(taken)
            )
        print(*found.notices, outcome, sep="\n")
