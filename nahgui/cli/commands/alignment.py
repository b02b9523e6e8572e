"""Aligning two files, and aligning and reviewing a project's texts."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nahgui.alignment.methods import DEFAULT, METHODS
from nahgui.cli.arguments import Folder, Output
from nahgui.cli.bar import progress_bar, run_with_bar
from nahgui.errors import UserError
from nahgui.i18n import _, n_

if TYPE_CHECKING:
    from nahgui.project import Project

app = typer.Typer()
beads_app = typer.Typer(help="Align and review the texts of a project.", no_args_is_help=True)
app.add_typer(beads_app, name="beads")

Method = Annotated[str, typer.Option(help=f"One of: {', '.join(METHODS)}.")]
OneText = Annotated[str | None, typer.Option(help="A text's title or id. By default, all texts.")]


def _lines(path: Path, one_per_line: bool, language: str) -> list[str]:
    from nahgui.formats.plain import read_lines
    from nahgui.text.profiles import profile
    from nahgui.text.sentences import sentences

    if one_per_line:
        return read_lines(path)
    from nahgui.formats.documents import read_paragraphs

    rules = profile(language)
    return [line for text in read_paragraphs(path) for line in [*sentences(text, rules), ""]]


@app.command()
def align(
    source: Annotated[Path, typer.Argument(metavar="SRC")],
    target: Annotated[Path, typer.Argument(metavar="TGT")],
    beads: Annotated[Path | None, typer.Option(help="Write the beads as line numbers.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write them as a table of text.")
    ] = None,
    one_per_line: Annotated[
        bool, typer.Option("--one-per-line", help="Each line is a sentence.")
    ] = False,
    method: Method = DEFAULT,
    langs: Annotated[tuple[str, str], typer.Option(help="The two language codes.")] = (
        "und",
        "und",
    ),
    dictionary: Annotated[
        Path | None, typer.Option(help="A table of words and their translations.")
    ] = None,
) -> None:
    """Align the sentences of two texts, without a project."""
    from nahgui.alignment import bitext, methods, reasons
    from nahgui.alignment.spelling import language_keys
    from nahgui.formats.plain import write_lines
    from nahgui.formats.word_lists import read_confirmed
    from nahgui.text.profiles import profile

    methods.method(method)
    if not (beads or output):
        raise UserError(_("Say where to write the result, with -o or --beads."))
    if beads and not one_per_line:
        raise UserError(
            _("--beads counts lines, so it needs --one-per-line. Use -o for running text.")
        )
    if {path.resolve() for path in (beads, output) if path} & {source.resolve(), target.resolve()}:
        raise UserError(_("The result would overwrite one of the texts. Choose another name."))
    left, right = _lines(source, one_per_line, langs[0]), _lines(target, one_per_line, langs[1])
    profiles = profile(langs[0]), profile(langs[1])
    entries = read_confirmed(dictionary, profiles) if dictionary else []
    knowledge = bitext.Knowledge((), entries, *language_keys(profiles))
    from nahgui.alignment.lines import align_lines

    with progress_bar(_("Aligning")) as progress:
        found = align_lines(left, right, method, knowledge, progress)
    if beads:
        numbers = ([",".join(map(str, side)) for side in (b.source, b.target)] for b in found.beads)
        write_lines(
            beads,
            (
                f"{i}\t{j}\t{b.confidence:.6f}"
                for (i, j), b in zip(numbers, found.beads, strict=True)
            ),
        )
    if output:
        from nahgui.formats.tables import write_table
        from nahgui.text.folding import tidy

        rows = [
            [
                tidy(" ".join(left[i] for i in b.source)),
                tidy(" ".join(right[j] for j in b.target)),
                round(b.confidence, 3),
                reasons.explain(b.reason),
            ]
            for b in found.beads
        ]
        write_table(
            output,
            ["source", "target", "confidence", "reason"],
            [row for row in rows if row[0] or row[1]],
        )
    if not found.related:
        print(reasons.explain(reasons.UNRELATED), file=sys.stderr)


def _text_id(project: "Project", text: str | None) -> int | None:
    from nahgui.project import corpus

    return corpus.text(project, text).id if text else None


@beads_app.command("align")
def align_project(folder: Folder, text: OneText = None, method: Method = DEFAULT) -> None:
    """Align afresh every bead that no person has decided on or edited."""
    from nahgui.project import Project, alignment

    with Project.open(folder) as project:
        outcome = run_with_bar(project, alignment.aligning(_text_id(project, text), method))
    print(outcome.summary())
    for title in outcome.unrelated:
        print(alignment.unrelated_warning(title), file=sys.stderr)


@beads_app.command()
def doubtful(
    folder: Folder, text: OneText = None, most: Annotated[int, typer.Option(min=1)] = 30
) -> None:
    """List the undecided beads, the worst first."""
    from nahgui.alignment.reasons import explain
    from nahgui.project import Project, corpus
    from nahgui.project.alignment import review

    with Project.open(folder, read_only=True) as project:
        for bead_id in review.worst_first(project, _text_id(project, text))[:most]:
            bead = corpus.bead(project, bead_id)
            confidence = "" if bead.confidence is None else f"{bead.confidence:.3f}"
            print(bead.id, confidence, bead.text(0), bead.text(1), explain(bead.reason), sep="\t")


@beads_app.command()
def confirm(
    folder: Folder,
    above: Annotated[float, typer.Option(min=0, max=1, help="The least confidence, such as 0.99.")],
    text: OneText = None,
    preview: Annotated[bool, typer.Option("--preview", help="Only count them.")] = False,
) -> None:
    """Confirm in bulk the beads that the aligner is sure of."""
    from nahgui.project import Project
    from nahgui.project.alignment import review

    with Project.open(folder, read_only=preview) as project:
        text_id = _text_id(project, text)
        print(review.sure(project, above, text_id).summary())
        if not preview:
            review.confirm_sure(project, above, text_id)


@beads_app.command()
def audit(
    folder: Folder,
    text: OneText = None,
    draw: Annotated[int, typer.Option(min=0, help="Draw a new sample of this size.")] = 0,
) -> None:
    """Report the error rate of the unread beads, from a sample that is judged in the window."""
    from nahgui.project import Project
    from nahgui.project.alignment import review

    with Project.open(folder, read_only=not draw) as project:
        text_id = _text_id(project, text)
        if draw:
            review.start_audit(project, draw, text_id)
        found = review.audit(project, text_id)
    if found is None:
        raise UserError(_("There is no audit yet. Start one with --draw 50."))
    print(found.summary())


@beads_app.command()
def compare(folder: Folder, text: OneText = None) -> None:
    """Score every method on the beads that were confirmed one by one."""
    from nahgui.project import Project, alignment

    with Project.open(folder, read_only=True) as project:
        results = run_with_bar(project, alignment.comparing(_text_id(project, text)))
    print("method", "found", "of", "low", "high", "seconds", sep="\t")
    for result in results:
        figures = (f"{figure:.3f}" for figure in (*result.found.interval, result.seconds))
        print(result.method, result.found.count, result.found.out_of, *figures, sep="\t")


@beads_app.command()
def replace(
    folder: Folder,
    find: str,
    replacement: str,
    text: OneText = None,
    regex: Annotated[bool, typer.Option("--regex", help="FIND is a regular expression.")] = False,
    ignore_case: Annotated[bool, typer.Option("--ignore-case")] = False,
    source: Annotated[bool, typer.Option(help="Look on the source side.")] = True,
    target: Annotated[bool, typer.Option(help="Look on the target side.")] = True,
    preview: Annotated[bool, typer.Option("--preview", help="Only list the changes.")] = False,
) -> None:
    """Find and replace in the sentences. The imported text is kept."""
    from nahgui.project import Project
    from nahgui.project.alignment import replacing

    with Project.open(folder, read_only=preview) as project:
        sides = (0,) * source + (1,) * target
        query = replacing.Query(
            find, replacement, regex, not ignore_case, sides, _text_id(project, text)
        )
        if preview:
            for each in replacing.preview(project, query):
                print(each.place.bead_id, each.before, each.after, sep="\t")
        else:
            count = replacing.apply(project, query)
            print(n_("{n} sentence changed.", "{n} sentences changed.", count))


@beads_app.command()
def gold(folder: Folder, output: Output) -> None:
    """Write the decided beads as a table."""
    from nahgui.formats.tables import write_table
    from nahgui.project import Project, alignment

    with Project.open(folder, read_only=True) as project:
        write_table(output, *alignment.gold_table(project))
