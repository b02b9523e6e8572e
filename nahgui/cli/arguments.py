"""Arguments that many commands share."""

from pathlib import Path
from typing import Annotated

import typer

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The project's folder.")]
Side = Annotated[bool, typer.Option("--target", help="The target language, not the source.")]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
