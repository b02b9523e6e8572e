"""Word classes for a text file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nahgui.cli.bar import progress_bar
from nahgui.i18n import _
from nahgui.lexicon.methods import ClassSettings
from nahgui.progress import part

if TYPE_CHECKING:
    from nahgui.lexicon.evaluation import ClassScores

app = typer.Typer()

Method = Annotated[str, typer.Option(help="default, or cues for the reference method.")]
Words = Annotated[int, typer.Option(help="How many of the most frequent words to classify.")]
Classes = Annotated[int, typer.Option("--classes", help="How many classes to make.")]
Tags = Annotated[Path | None, typer.Option(help="Score against a table or a CoNLL-U file.")]
Curve = Annotated[Path | None, typer.Option(help="Write the scores for every K to this table.")]


@app.command()
def classes(
    text: Annotated[Path, typer.Argument(help="A text file, best with a sentence on each line.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The table to write.")],
    words: Words = ClassSettings.words,
    size: Classes = ClassSettings.classes,
    method: Method = ClassSettings.method,
    lang: Annotated[str, typer.Option(help="The language code, for its letters.")] = "und",
    seed: int = 0,
    tags: Tags = None,
    curve: Curve = None,
) -> None:
    """Group the most frequent words of a text by how they are used."""
    from nahgui.errors import UserError
    from nahgui.formats.plain import read_lines
    from nahgui.formats.tables import write_table
    from nahgui.formats.tags import read_tags
    from nahgui.lexicon.classes import word_space
    from nahgui.lexicon.evaluation import score_classes, score_sweep, sweep_table
    from nahgui.text.folding import tidy
    from nahgui.text.profiles import profile
    from nahgui.text.tokens import tokens

    settings, language = ClassSettings(method, words, size, seed), profile(lang)
    if curve and not tags:
        raise UserError(_("The scores for every K need reference tags: add --tags."))
    reference = read_tags(tags) if tags else {}
    with progress_bar(_("Finding word classes")) as progress:
        sentences = (tokens(tidy(line), language) for line in read_lines(text))
        space = word_space(sentences, settings, part(progress, 0, 0.7))
        found = space.classes()
        rows = sorted(zip(found, found.values(), space.counts, strict=True), key=lambda row: row[1])
        write_table(output, ["form", "cluster", "count"], rows)
        if curve:
            sweep = space.sweep(part(progress, 0.7, 1))
            write_table(curve, *sweep_table(score_sweep(space.forms, sweep, reference)))
    if tags:
        print_scores(score_classes(found, reference))


def print_scores(scores: "ClassScores") -> None:
    from nahgui.lexicon.evaluation import summary

    typer.echo(summary(scores))
    typer.echo("\t".join([_("Tag"), _("Words"), _("Classes"), _("Precision"), _("Recall"), "F"]))
    for each in scores.hyperclusters:
        figures = f"{each.precision:.3f}\t{each.recall:.3f}\t{each.f:.3f}"
        typer.echo(f"{each.tag}\t{each.words}\t{len(each.classes)}\t{figures}")
