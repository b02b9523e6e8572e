"""Scores of files of translations. No project is needed."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from nahgui.errors import UserError
from nahgui.formats.plain import read_lines
from nahgui.i18n import _
from nahgui.progress import Progress, silent
from nahgui.project.core import Project
from nahgui.project.tasks import Task
from nahgui.text.profiles import UNDETERMINED, profile
from nahgui.translation.scoring.scores import PLAIN, Score, Style, check_lengths, score


def read_like(path: Path, count: int) -> list[str]:
    """A file that must have so many lines. Editors add empty ones at the end; those are dropped."""
    lines = read_lines(path)
    while len(lines) > count and not lines[-1].strip():
        lines.pop()
    try:
        check_lengths(len(lines), count)
    except UserError as error:
        raise UserError(f"{path.name}: {error}") from None
    return lines


def score_file(
    path: Path,
    references: Sequence[Path],
    style: Style = PLAIN,
    language: str = UNDETERMINED,
    progress: Progress = silent,
) -> dict[str, Score]:
    """Line by line against one file of references or several."""
    main = read_lines(references[0])
    while main and not main[-1].strip():
        main.pop()
    others = [read_like(other, len(main)) for other in references[1:]]
    each = [[first, *filter(str.strip, rest)] for first, *rest in zip(main, *others, strict=True)]
    return score(read_like(path, len(main)), each, style, profile(language), progress=progress)


def scoring_file(path: Path, references: Path) -> Task[dict[str, Score]]:
    return Task(_("Scoring {name}", name=path.name), partial(_score, path, references))


def _score(
    path: Path, references: Path, project: Project, scratch: Path, progress: Progress
) -> dict[str, Score]:
    return score_file(path, [references], progress=progress)
