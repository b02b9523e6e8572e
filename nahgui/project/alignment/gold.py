"""The decided beads as a gold standard: to score the methods on, and to export."""

import time
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

from nahgui.alignment import methods
from nahgui.alignment.bitext import Passage
from nahgui.alignment.measures import Share
from nahgui.errors import UserError
from nahgui.i18n import _
from nahgui.progress import Progress, part
from nahgui.project import corpus
from nahgui.project.alignment.realigning import warm_up
from nahgui.project.alignment.regrouping import corners, fused, passage_of
from nahgui.project.alignment.running import bitexts, groups, is_whole, knowledge
from nahgui.project.core import Project
from nahgui.project.gate import Gate, Written
from nahgui.project.tasks import Task
from nahgui.project.unaided import check_machine
from nahgui.store.alignment import selection
from nahgui.store.beads import Bead
from nahgui.store.judgements import BasisOf, Kind


@dataclass(frozen=True)
class Comparison:
    method: str
    found: Share  # Of the beads that were confirmed one by one.
    seconds: float


def _keys(number: int, run: Sequence[Bead]) -> Iterator[tuple[int, range, range]]:
    ends = corners(run)
    for start, end in pairwise(ends):
        yield number, range(start[0], end[0]), range(start[1], end[1])


def _compare(
    text_id: int | None, project: Project, scratch: Path, progress: Progress
) -> list[Comparison]:
    from nahgui.alignment.aligner import align

    check_machine(project)
    trials: list[tuple[list[Passage], set[tuple[int, range, range]]]] = []
    for _texts, runs, are_rows in groups(project, bitexts(project, text_id)):
        passages = [passage_of(bead, is_whole(bead, are_rows)) for bead in map(fused, runs)]
        gold = {
            key
            for number, run in enumerate(runs)
            for key, bead in zip(_keys(number, run), run, strict=True)
            if bead.was_read and not passages[number].whole
        }
        trials += [(passages, gold)] * bool(gold)
    if not trials:
        raise UserError(
            _("First confirm some beads one by one, in passages that have several sentences.")
        )
    # No confirmed pair is given to the methods: they would be scored on what they were told.
    warm_up(project.profiles)
    known, results = knowledge(project, ()), []
    for done, method in enumerate(methods.METHODS):
        bar = part(progress, done / len(methods.METHODS), (done + 1) / len(methods.METHODS))
        bar(0, method)
        start, right = time.perf_counter(), 0
        for passages, gold in trials:
            beads = align(passages, method, known, bar).beads
            right += sum((bead.passage, bead.source, bead.target) in gold for bead in beads)
        share = Share(right, sum(len(gold) for _passages, gold in trials))
        results.append(Comparison(method, share, time.perf_counter() - start))
    return sorted(results, key=lambda result: -result.found.count)


def comparing(text_id: int | None = None) -> Task[list[Comparison]]:
    """How many of the beads confirmed one by one each method finds. It changes nothing."""
    return Task(_("Comparing alignment methods"), partial(_compare, text_id))


def gold_table(
    project: Project,
    gate: Gate | None = None,
    texts: Container[int] | None = None,
    ids: Container[int] | None = None,
    basis: BasisOf | None = None,
) -> tuple[list[str], list[list[str]]]:
    """Each bead whose alignment was judged, with its sentences' numbers within its text."""
    gate, rows = gate or Gate(project), []
    for text in (text for text in bitexts(project) if texts is None or text.id in texts):
        beads = list(corpus.beads(project, selection(text.id)))
        judged = [
            (sides, bead)
            for (_number, *sides), bead in zip(_keys(0, beads), beads, strict=True)
            if bead.status in ("confirmed", "rejected") and not bead.is_noise
            if ids is None or bead.id in ids
        ]
        for sides, bead in gate.passing(judged, lambda one: gate.lets_text(one[1].text_id)):
            numbers = [",".join(map(str, side)) for side in sides]
            manner = bead.stamp.manner if bead.stamp else ""
            rows.append([text.title, *numbers, bead.status, manner, *map(bead.text, (0, 1))])
            rows[-1] += [basis(Kind.BEAD, bead.link)] if basis else []
    header = ["text", "source_sentences", "target_sentences", "status", "manner"]
    return [*header, "source", "target", *["basis"] * bool(basis)], rows


def export_gold(project: Project, path: Path | str, private: bool = False) -> Written:
    gate = Gate(project, private)
    return gate.write_table(path, *gold_table(project, gate))
