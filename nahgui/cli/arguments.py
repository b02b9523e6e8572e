"""Arguments that many commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The project's folder.")]
Side = Annotated[bool, typer.Option("--target", help="The target language, not the source.")]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]


def given(**options: Any) -> dict[str, Any]:
    """The options that the user did not leave out."""
    return {name: value for name, value in options.items() if value is not None}
