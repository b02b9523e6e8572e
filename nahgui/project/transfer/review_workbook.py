"""Sending pairs to a colleague as a workbook, and taking back their edits and verdicts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from nahgui.errors import UserError
from nahgui.formats.corpus.incoming import about_rows
from nahgui.formats.corpus.review_sheet import VERDICTS, Entry, Returned, read_review, write_review
from nahgui.formats.corpus.states import state_named
from nahgui.i18n import N_, _
from nahgui.progress import Progress, silent
from nahgui.project import corpus
from nahgui.project.core import Change, Project
from nahgui.project.rewording import reworded
from nahgui.project.tasks import Task
from nahgui.project.transfer import exporting
from nahgui.project.transfer.exporting import SHARED, Choice, Exported
from nahgui.store import beads as stored
from nahgui.store.beads import Bead

__all__ = ["VERDICTS", "Entry"]


@dataclass(frozen=True)
class Revision:
    row: int
    bead_id: int
    here: Entry
    returned: Entry  # As the pair would be with the colleague's changes.
    conflict: bool  # The pair has also changed here since the workbook was sent.


@dataclass(frozen=True)
class Comparison:
    name: str
    revisions: list[Revision]
    notices: list[str]

    @property
    def undisputed(self) -> list[Revision]:
        return [revision for revision in self.revisions if not revision.conflict]


def _entry(bead: Bead) -> Entry:
    """A pair confirmed in bulk has no verdict: nobody has read it yet."""
    verdict = bead.status if bead.status in VERDICTS and not bead.in_bulk else ""
    return Entry(bead.text(0), bead.text(1), verdict, bead.note)


def send(
    project: Project, path: Path | str, choice: Choice = SHARED, progress: Progress = silent
) -> Exported:
    """Always in the original spelling, as that is the text that corrections apply to."""
    path, choice = Path(path), replace(choice, layer="original")
    if path.suffix.lower() != ".xlsx":
        raise UserError(_("The name of a review workbook ends in .xlsx."))
    exporting.check_destination(project, path)
    chosen = exporting.choose(project, choice, progress)
    if choice.part or choice.frozen:  # A held pair that was realigned has no bead to correct.
        live = [pair for pair in chosen.pairs if getattr(pair, "live", True)]
        chosen = replace(chosen, pairs=live, count=len(live))
    titles = {text.id: text.title for text in corpus.texts(project)}

    def rows() -> Iterator[tuple[str, str, Entry]]:
        pairs = exporting.reporting(chosen, progress)
        while ids := [pair.id for pair in islice(pairs, 1000)]:
            for bead in map(corpus.beads_by_id(project, ids).__getitem__, ids):
                yield exporting.public_id(bead.id), titles[bead.text_id], _entry(bead)

    write_review(path, project.profiles, rows())
    return Exported(chosen.count, [path], chosen.withheld)


def compare(project: Project, path: Path | str) -> Comparison:
    """What a returned workbook would change. Nothing is changed yet."""
    rows = read_review(Path(path), project.profiles)
    touched = [row for row in rows if row.entry.prints() != row.sent]
    ids = [exporting.stored_id(row.id) or 0 for row in touched]
    beads, times = corpus.beads_by_id(project, ids), Counter(row.id for row in rows)
    revisions: list[Revision] = []
    skipped: dict[str, list[int]] = {}
    for row, bead_id in zip(touched, ids, strict=True):
        if problem := _problem(row, bead_id in beads, times[row.id]):
            skipped.setdefault(problem, []).append(row.row)
        elif revision := _revision(row, beads[bead_id]):
            revisions.append(revision)
    notices = [notice for why, numbers in skipped.items() for notice in about_rows(numbers, why)]
    return Comparison(Path(path).name, revisions, notices)


def _problem(row: Returned, exists: bool, times: int) -> str:
    if not row.sent:
        return _("skipped, as its id is missing or was changed.")
    if times > 1:
        return _("skipped, as its id is in more than one row.")
    if not exists:
        return _("skipped, as the pair was since aligned differently, or is not in this project.")
    if not (row.entry.source and row.entry.target):
        return _("skipped, as a text was erased. To drop a pair, reject it.")
    if row.entry.verdict not in ("", *VERDICTS):
        return _("skipped, as the verdict is neither “confirmed” nor “rejected”.")
    return ""


def _revision(row: Returned, bead: Bead) -> Revision | None:
    here = _entry(bead)
    theirs, ours = (
        [now != sent for now, sent in zip(entry.prints(), row.sent, strict=True)]
        for entry in (row.entry, here)
    )
    merged = Entry(
        *(new if took else old for old, new, took in zip(here, row.entry, theirs, strict=True))
    )
    if merged.prints() == here.prints():
        return None
    # The two texts and the verdict stand or fall together. A note is apart.
    conflict = (any(ours[:3]) and merged[:3] != here[:3]) or (ours[3] and merged.note != here.note)
    return Revision(row.row, bead.id, here, merged, conflict)


def accept(project: Project, revisions: Iterable[Revision], reviewer: str = "") -> Change:
    """Store revisions as one step of undo, under the reviewer's name."""
    revisions = list(revisions)
    with project.edit(N_("Take in a review workbook"), reviewer, "bulk") as change:
        beads = corpus.beads_by_id(project, [revision.bead_id for revision in revisions])
        if any(r.bead_id not in beads or _entry(beads[r.bead_id]) != r.here for r in revisions):
            raise UserError(
                _("The project has changed since this preview. Open the workbook again.")
            )
        stamp = replace(change.stamp, author=reviewer or change.stamp.author, manner="single")
        revised = []
        for revision in revisions:
            new = revision.returned
            bead = replace(beads[revision.bead_id], note=new.note)
            if new[:3] != revision.here[:3]:
                bead = reworded(reworded(bead, 0, new.source), 1, new.target)
                bead = replace(bead, status=state_named(new.verdict) or "edited", stamp=stamp)
            revised.append(bead)
        stored.update(project.db, revised)
    return change


def comparing(path: Path) -> Task[Comparison]:
    return Task.of_query(_("Reading {name}", name=path.name), compare, path)


def accepting(revisions: Sequence[Revision], reviewer: str) -> Task[Change]:
    return Task.of_edit(_("Take in a review workbook"), accept, revisions, reviewer)
