"""Exporting pairs, by split, text, dialect, review state and spelling layer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from nahgui.errors import UserError
from nahgui.formats.corpus.naming import readable
from nahgui.formats.corpus.writing import FORMATS, files_of, write_pairs
from nahgui.i18n import _, n_
from nahgui.progress import Progress, silent
from nahgui.project import corpus
from nahgui.project.core import Project
from nahgui.project.layers import Layer
from nahgui.project.tasks import Task
from nahgui.project.testsets import frozen, splits, training
from nahgui.store import imports
from nahgui.store.beads import NOT_REJECTED, Pair, Selection, Status
from nahgui.store.held_pairs import HeldPair
from nahgui.store.texts import TextDetails
from nahgui.testsets.plan import PARTS

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["FORMATS", "NOT_REJECTED", "PARTS", "files_of"]

_ID_PREFIX = "p"  # Spreadsheets and JavaScript would round so long a bare number.
_FORETASTE = 50

AnyPair = Pair | HeldPair


@dataclass(frozen=True)
class Choice:
    """Which pairs leave the project, and in which spelling. `None` means all."""

    texts: Sequence[int] | None = None
    dialects: Sequence[str] | None = None
    states: Sequence[Status] = NOT_REJECTED
    layer: Layer = "original"
    private: bool = False  # Whether to include texts that are not to be shared.
    part: str | None = None  # One of `PARTS`, of this split, by default the newest.
    split: int | str | None = None
    frozen: int | str | None = None  # A frozen test set, instead of today's pairs.

    @property
    def selection(self) -> Selection:
        return Selection(self.texts, self.dialects, self.states, private=self.private)

    def takes(self, text_id: int, details: TextDetails) -> bool:
        """Whether the text is among those asked for, be it private or not."""
        return (self.texts is None or text_id in self.texts) and (
            self.dialects is None or details.dialect in self.dialects
        )


SHARED = Choice()


@dataclass(frozen=True)
class Chosen:
    pairs: Iterable[AnyPair]  # A list, unless it is read from the project as it is written.
    count: int
    withheld: int  # Pairs of texts that are not to be shared.


@dataclass(frozen=True)
class Exported:
    pairs: int
    files: list[Path]
    withheld: int = 0

    def summary(self) -> str:
        names = readable(", ".join(path.name for path in self.files))
        written = n_(
            "Wrote {n} pair to {files}.", "Wrote {n} pairs to {files}.", self.pairs, files=names
        )
        return f"{written} {told_withheld(self.withheld)}".strip()


@dataclass(frozen=True)
class Foretaste:
    pairs: int
    withheld: int
    rows: list[tuple[str, str]]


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


def choose(project: Project, choice: Choice = SHARED, progress: Progress = silent) -> Chosen:
    """A part of a split takes some seconds, as leaks are looked for in today's text."""
    if choice.frozen is not None:
        kept = frozen.frozen_set(project, choice.frozen)
        return among(project, frozen.frozen_pairs(project, kept, choice.layer), choice)
    if choice.part is not None:
        split = splits.split(project, choice.split)
        if choice.part == "test":
            return among(project, splits.held(project, split, "test", choice.layer), choice)
        parts = training.parts(project, split, choice.layer, progress)
        return among(project, parts[choice.part], choice)
    count = corpus.count(project, choice.selection)
    withheld = corpus.count(project, replace(choice.selection, private=True)) - count
    return Chosen(corpus.pairs(project, choice.selection, choice.layer), count, withheld)


def among(project: Project, pairs: Iterable[AnyPair], choice: Choice) -> Chosen:
    """Those of these pairs that the choice lets through."""
    details = _details(project)
    matching = [
        pair
        for pair in pairs
        if pair.status in choice.states and choice.takes(pair.text_id, details(pair))
    ]
    shared = [pair for pair in matching if choice.private or not details(pair).private]
    return Chosen(shared, len(shared), len(matching) - len(shared))


def _details(project: Project) -> Callable[[AnyPair], TextDetails]:
    known = {text.id: text.details for text in corpus.texts(project)}

    def details(pair: AnyPair) -> TextDetails:
        if pair.text_id not in known:  # A frozen pair outlives its text.
            last = imports.last_details(project.db, pair.text_id)
            known[pair.text_id] = last or TextDetails("", private=True)
        return known[pair.text_id]

    return details


def foretaste(project: Project, choice: Choice = SHARED) -> Foretaste:
    """The count, and the first few pairs as they would be written."""
    if choice.part is None and choice.frozen is None:
        chosen = choose(project, replace(choice, layer="original"))
        ids = [pair.id for pair in islice(chosen.pairs, _FORETASTE)]
        first: Iterable[AnyPair] = map(
            corpus.pairs_by_id(project, ids, choice.layer).__getitem__, ids
        )
    else:
        chosen = choose(project, choice)
        first = islice(chosen.pairs, _FORETASTE)
    return Foretaste(chosen.count, chosen.withheld, [(pair.source, pair.target) for pair in first])


def reporting(chosen: Chosen, progress: Progress) -> Iterator[AnyPair]:
    for number, pair in enumerate(chosen.pairs):
        if not number % 2000:
            progress(number / max(chosen.count, 1))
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
    chosen = choose(project, choice, progress)
    write(project, path, chosen, progress)
    return Exported(chosen.count, files, chosen.withheld)


def frame(project: Project, choice: Choice = SHARED) -> "pd.DataFrame":
    """What `export` would write, as a table for analysis. Every cell is text."""
    import pandas as pd

    names, rows = _table(project, choose(project, choice), silent)
    return pd.DataFrame(rows, columns=["source", "target", "id", *names], dtype=str)


def write(project: Project, path: Path, chosen: Chosen, progress: Progress = silent) -> None:
    write_pairs(path, project.languages, *_table(project, chosen, progress))


def _table(
    project: Project, chosen: Chosen, progress: Progress
) -> tuple[list[str], Iterator[list[str]]]:
    """The names of the columns after the two texts and the id, and the rows."""
    details = _details(project)
    held = (
        [p for p in chosen.pairs if isinstance(p, HeldPair)]
        if isinstance(chosen.pairs, list)
        else []
    )
    references = [max((len(pair.references[side]) for pair in held), default=0) for side in (0, 1)]
    names = ["title", "dialect", "provenance", "licence", "private", "state"]
    names += ["verified"] * bool(held) + [
        f"reference_{number + 2}_{code}"
        for code, most in zip(project.languages, references, strict=True)
        for number in range(most)
    ]

    def row(pair: AnyPair) -> list[str]:
        about = details(pair)
        cells = [pair.source, pair.target, public_id(pair.id), about.title, about.dialect]
        cells += about.source, about.licence, "yes" if about.private else "no", pair.status
        if isinstance(pair, HeldPair):
            cells.append("yes" if pair.verified else "no")
            for given, most in zip(pair.references, references, strict=True):
                cells += [*given, *[""] * (most - len(given))]
        return cells

    return names, map(row, reporting(chosen, progress))


def in_background(write: Write, path: Path, choice: Choice) -> Task[Exported]:
    """`export`, or another function that writes a choice of pairs, as a task."""
    return Task(_("Exporting {name}", name=path.name), partial(_write, write, path, choice))


def _write(
    write: Write, path: Path, choice: Choice, project: Project, scratch: Path, progress: Progress
) -> Exported:
    return write(project, path, choice, progress)
