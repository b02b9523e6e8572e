"""Exporting pairs, by split, text, dialect, review state and spelling layer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from nahgui.errors import UserError
from nahgui.formats.writing import FORMATS, files_of, write_pairs
from nahgui.i18n import _, n_
from nahgui.progress import Progress, silent
from nahgui.project import corpus
from nahgui.project.core import Project
from nahgui.project.layers import Layer
from nahgui.project.tasks import Task
from nahgui.store.beads import NOT_REJECTED, Pair, Selection, Status

__all__ = ["FORMATS", "files_of"]

_ID_PREFIX = "p"  # Spreadsheets and JavaScript would round so long a bare number.


@dataclass(frozen=True)
class Choice:
    """Which pairs leave the project, and in which spelling. `None` means all."""

    texts: Sequence[int] | None = None
    dialects: Sequence[str] | None = None
    states: Sequence[Status] = NOT_REJECTED
    split: str | None = None
    layer: Layer = "original"
    private: bool = False  # Whether to include texts that are not to be shared.

    @property
    def selection(self) -> Selection:
        return Selection(self.texts, self.dialects, self.states, private=self.private)


SHARED = Choice()


@dataclass(frozen=True)
class Exported:
    pairs: int
    files: list[Path]
    withheld: int = 0  # Pairs of texts that are not to be shared.

    def summary(self) -> str:
        names = ", ".join(path.name for path in self.files)
        written = n_(
            "Wrote {n} pair to {files}.", "Wrote {n} pairs to {files}.", self.pairs, files=names
        )
        return f"{written} {told_withheld(self.withheld)}".strip()


Write = Callable[[Project, Path, Choice, Progress], Exported]


def told_withheld(pairs: int) -> str:
    told = n_(
        "{n} pair is left out because its text is not to be shared.",
        "{n} pairs are left out because their texts are not to be shared.",
        pairs,
    )
    return told if pairs else ""


def public_id(bead_id: int) -> str:
    return f"{_ID_PREFIX}{bead_id}"


def stored_id(public: str) -> int | None:
    digits = public.strip().lower().removeprefix(_ID_PREFIX)
    return int(digits) if digits.isdecimal() and len(digits) < 20 else None


def count(project: Project, choice: Choice = SHARED) -> int:
    return corpus.count(project, choice.selection)


def withheld(project: Project, choice: Choice) -> int:
    if choice.private or not any(text.details.private for text in corpus.texts(project)):
        return 0
    return count(project, replace(choice, private=True)) - count(project, choice)


def chosen_pairs(project: Project, choice: Choice, progress: Progress = silent) -> Iterator[Pair]:
    total = count(project, choice)
    for number, pair in enumerate(corpus.pairs(project, choice.selection, choice.layer)):
        if not number % 2000:
            progress(number / max(total, 1))
        yield pair


def check_destination(project: Project, path: Path) -> None:
    """The project's own files, and the untouched copies of its sources, are never overwritten."""
    place = path.resolve()
    if any(place.is_relative_to(project.folder / own) for own in ("sources", "runs", "backups")):
        raise UserError(_("{path} belongs to the project. Choose another folder.", path=path))


def export(
    project: Project, path: Path | str, choice: Choice = SHARED, progress: Progress = silent
) -> Exported:
    """The suffix gives the format; see `FORMATS`."""
    path = Path(path)
    files = files_of(path, project.languages)
    check_destination(project, path)
    names = ["title", "dialect", "provenance", "licence", *["private"] * choice.private, "state"]
    details = {}
    for text in corpus.texts(project):
        about = text.details
        private = ["yes" if about.private else "no"] * choice.private
        details[text.id] = about.title, about.dialect, about.source, about.licence, *private
    rows = (
        (pair.source, pair.target, public_id(pair.id), *details[pair.text_id], pair.status)
        for pair in chosen_pairs(project, choice, progress)
    )
    write_pairs(path, project.languages, names, rows)
    return Exported(count(project, choice), files, withheld(project, choice))


def in_background(write: Write, path: Path, choice: Choice) -> Task[Exported]:
    """`export`, or another function that writes a choice of pairs, as a task."""
    return Task(_("Exporting {name}", name=path.name), partial(_write, write, path, choice))


def _write(
    write: Write, path: Path, choice: Choice, project: Project, scratch: Path, progress: Progress
) -> Exported:
    return write(project, path, choice, progress)
