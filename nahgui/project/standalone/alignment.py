"""Aligning a book, or two files with a sentence on each line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from pathlib import Path

from nahgui.alignment import methods, reasons
from nahgui.alignment.aligner import align
from nahgui.alignment.bitext import Bead, Knowledge, Passage
from nahgui.alignment.lines import align_lines
from nahgui.alignment.spelling import language_keys
from nahgui.errors import UserError
from nahgui.formats.books.pdf.corrections import Corrections
from nahgui.formats.books.segments import Reading, Segment
from nahgui.formats.plain import read_lines, write_lines
from nahgui.formats.tables import write_table
from nahgui.formats.word_lists import read_confirmed
from nahgui.i18n import _
from nahgui.progress import Progress, part, silent
from nahgui.text.folding import tidy
from nahgui.text.profiles import UNDETERMINED, profile
from nahgui.text.references import spanning

_COLUMNS = "source", "target", "confidence", "reason", "loose"
_REFERENCES = "source_reference", "target_reference"


@dataclass(frozen=True)
class Aligned:
    source: list[Segment]
    target: list[Segment]
    beads: list[Bead]
    notices: tuple[str, ...]


def _passages(book: Reading) -> Iterator[Passage]:
    ends = [(0, 0), *book.landmarks, (len(book.source), len(book.target))]
    for (i0, j0), (i1, j1) in pairwise(ends):
        source, target = book.source[i0:i1], book.target[j0:j1]
        yield Passage(
            [segment.text for segment in source],
            [segment.text for segment in target],
            list(accumulate(int(segment.starts_paragraph) for segment in source)),
            list(accumulate(int(segment.starts_paragraph) for segment in target)),
            source_headings=[segment.heading for segment in source],
            target_headings=[segment.heading for segment in target],
        )


def _in_book(bead: Bead, starts: Sequence[tuple[int, int]]) -> Bead:
    i, j = starts[bead.passage]
    source = range(bead.source.start + i, bead.source.stop + i)
    return replace(
        bead, passage=0, source=source, target=range(bead.target.start + j, bead.target.stop + j)
    )


def _rows(book: Reading, beads: Sequence[Bead]) -> Iterator[list[object]]:
    for bead in beads:
        sides = [book.source[i] for i in bead.source], [book.target[j] for j in bead.target]
        texts = [tidy(" ".join(segment.text for segment in side)) for side in sides]
        if any(texts):
            yield [
                *texts,
                round(bead.confidence, 3),
                reasons.explain(bead.reason),
                "yes" if bead.loose else "no",
                *(str(spanning([segment.reference for segment in side])) for side in sides),
            ]


def _line_numbers(bead: Bead) -> str:
    source, target = (",".join(map(str, side)) for side in (bead.source, bead.target))
    return f"{source}\t{target}\t{bead.confidence:.6f}"


def _check(files: list[Path], output: Path | None, beads: Path | None, one_per_line: bool) -> None:
    if not (beads or output):
        raise UserError(_("Say where to write the result, with -o or --beads."))
    if beads and not one_per_line:
        raise UserError(
            _("--beads counts lines, so it needs --one-per-line. Use -o for running text.")
        )
    if one_per_line and len(files) != 2:
        raise UserError(_("--one-per-line needs two files, one for each language."))
    if {path.resolve() for path in (beads, output) if path} & {path.resolve() for path in files}:
        raise UserError(_("The result would overwrite one of the texts. Choose another name."))


def align_files(
    files: Sequence[Path | str],
    output: Path | str | None = None,
    languages: tuple[str, str] = (UNDETERMINED, UNDETERMINED),
    *,
    one_per_line: bool = False,
    beads: Path | str | None = None,
    method: str = methods.DEFAULT,
    dictionary: Path | str | None = None,
    corrections: Sequence[Corrections] = (),
    progress: Progress = silent,
) -> Aligned:
    """Write the pairs as a table in `output`, or as line numbers in `beads`.

    `files` are one for each language, or one PDF with both. `corrections` has one for each PDF.
    """
    paths = list(map(Path, files))
    table, numbers = (Path(path) if path else None for path in (output, beads))
    methods.method(method)
    _check(paths, table, numbers, one_per_line)
    profiles = profile(languages[0]), profile(languages[1])
    entries = read_confirmed(Path(dictionary), profiles) if dictionary else []
    knowledge = Knowledge((), entries, *language_keys(profiles), languages=profiles)
    if one_per_line:
        source, target = map(read_lines, paths)
        book = Reading(list(map(Segment, source)), list(map(Segment, target)))
        found = align_lines(source, target, method, knowledge, progress)
    else:
        from nahgui.formats.books.reading import read_book  # Slow to import.

        book = read_book(paths, profiles, corrections, part(progress, 0, 0.4))
        found = align(list(_passages(book)), method, knowledge, part(progress, 0.4, 1))
        starts = [(0, 0), *book.landmarks]
        found = replace(found, beads=[_in_book(bead, starts) for bead in found.beads])
    if numbers:
        write_lines(numbers, map(_line_numbers, found.beads))
    if table:
        write_table(table, [*_COLUMNS, *_REFERENCES], _rows(book, found.beads))
    unrelated = () if found.related else (reasons.explain(reasons.UNRELATED),)
    return Aligned(book.source, book.target, found.beads, book.notices + unrelated)
