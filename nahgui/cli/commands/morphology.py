"""Segmenting words into morphs."""

from pathlib import Path
from typing import Annotated

import typer

from nahgui.cli.bar import progress_bar
from nahgui.i18n import _

app = typer.Typer()

Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
MethodName = Annotated[str, typer.Option("--method", help="default or morfessor.")]


@app.command()
def segment(
    words: Annotated[Path, typer.Argument(help="A word a line.")],
    output: Output,
    annotations: Path | None = None,
    method: MethodName = "default",
) -> None:
    """Cut words into morphs."""
    from nahgui.formats.annotations import read_annotations, read_words, write_annotations
    from nahgui.morphology.segmenter import learn

    listed = read_words(words)
    with progress_bar(_("Segmenting")) as progress:
        segmenter = learn(
            listed,
            read_annotations(annotations) if annotations else None,
            method=method,
            progress=progress,
        )
    write_annotations(output, segmenter.segment(listed))
