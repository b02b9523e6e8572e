"""Running the aligner on a project. It takes decisions as given, and learns from them."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, islice, pairwise
from pathlib import Path

from nahgui.alignment import methods
from nahgui.alignment.bitext import Knowledge, Passage
from nahgui.alignment.measures import Share
from nahgui.alignment.spelling import language_keys
from nahgui.errors import UserError
from nahgui.i18n import N_, _
from nahgui.progress import Progress, part, silent
from nahgui.project import corpus
from nahgui.project.core import Project
from nahgui.project.lexicon import dictionary
from nahgui.project.regrouping import corners, fused, passage_of, proposed, with_notes
from nahgui.project.tasks import Task
from nahgui.store import beads as stored
from nahgui.store.alignment import selection
from nahgui.store.beads import SOURCE, TARGET, Bead, Selection
from nahgui.store.texts import Text

_MOST_KNOWN = 4000
_LONGEST_WHOLE = 6

Run = list[Bead]


@dataclass(frozen=True)
class Outcome:
    beads: int  # Proposed or rated.
    changed: int  # Of those, the ones that group their sentences anew.
    unrelated: list[str]  # Titles of texts whose sides do not look like translations.

    def summary(self) -> str:
        return _(
            "Beads proposed: {beads}. Grouped anew: {changed}.",
            beads=f"{self.beads:,}",
            changed=f"{self.changed:,}",
        )


@dataclass(frozen=True)
class Comparison:
    method: str
    found: Share  # Of the beads that were confirmed one by one.
    seconds: float


def bitexts(project: Project, text_id: int | None = None) -> list[Text]:
    chosen = [t for t in corpus.texts(project) if text_id in (None, t.id)]
    return [text for text in chosen if not text.details.monolingual]


def review_progress(project: Project, text_id: int | None = None) -> tuple[int, int]:
    decided = selection(text_id, ("confirmed", "rejected"))
    return corpus.count(project, decided), corpus.count(project, selection(text_id))


def unrelated_warning(title: str) -> str:
    return _(
        "The two sides of “{title}” do not look like translations of each other. "
        "Check that they are the right files.",
        title=title,
    )


def knowledge(project: Project, pairs: Sequence[Bead]) -> Knowledge:
    entries = dictionary.confirmed_entries(project)
    return Knowledge([*map(passage_of, pairs)], entries, *language_keys(project.profiles))


def _confirmed(project: Project, first: Sequence[int] = ()) -> list[Bead]:
    """Pairs to learn from, those of the `first` texts before the others."""
    found: list[Bead] = []
    for texts in (first, [text.id for text in bitexts(project) if text.id not in first]):
        pairs = corpus.beads(project, Selection(texts, statuses=["confirmed"]))
        found += islice(pairs, _MOST_KNOWN - len(found))
    return found


def _is_whole(passage: Bead, is_row: bool) -> bool:
    """A row with one sentence on a side has no other alignment that keeps all its text."""
    fewest, most = sorted((len(passage.source), len(passage.target)))
    return fewest == 1 and (is_row or most <= _LONGEST_WHOLE)


def aligned(
    project: Project, beads: Sequence[Bead], progress: Progress = silent
) -> tuple[list[Bead], bool]:
    """Align inside each of these unstored beads, and say whether the sides seem related."""
    from nahgui.alignment.aligner import align

    passages = [passage_of(bead, _is_whole(bead, len(beads) > 1)) for bead in beads]
    found = align(passages, methods.DEFAULT, knowledge(project, _confirmed(project)), progress)
    return [bead for run in proposed(beads, found) for bead in run], found.related


def _groups(project: Project, texts: Sequence[Text]) -> list[tuple[list[Text], list[Run], bool]]:
    """Texts that share a model, their passages, and whether those are rows.

    A running text has a style of its own, and may be a mistake on its own.
    """
    groups, tables, rows = [], [], []
    for text in texts:
        beads = corpus.beads(project, selection(text.id))
        passages = [list(run) for _number, run in groupby(beads, lambda bead: bead.passage)]
        if len(passages) > 1:
            tables.append(text)
            rows += passages
        elif passages:
            groups.append(([text], passages, False))
    return groups + [(tables, rows, True)] * bool(rows)


def _open_runs(passages: Sequence[Run], are_rows: bool) -> Iterator[tuple[Run, bool]]:
    for passage in passages:
        for is_open, beads in groupby(passage, lambda bead: bead.status == "proposed"):
            if is_open:
                run = list(beads)
                yield run, len(passage) == 1 and _is_whole(run[0], are_rows)


def _differences(old: Run, new: Run) -> Iterator[tuple[Run, Run]]:
    """The smallest runs that replace each other, so that a late decision spoils only its own."""
    places = {corner: at for at, corner in enumerate(corners(old))}
    i = j = 0
    for at, corner in enumerate(corners(new)):
        if at and corner in places:
            yield old[i : places[corner]], with_notes(old[i : places[corner]], new[j:at])
            i, j = places[corner], at


def _propose(
    text_id: int | None, method: str, project: Project, scratch: Path, progress: Progress
) -> tuple[list[tuple[Run, Run]], list[str]]:
    from nahgui.alignment.aligner import align

    groups = _groups(project, bitexts(project, text_id))
    total, done = sum(len(run) for group in groups for run in group[1]), 0
    changes: list[tuple[Run, Run]] = []
    unrelated = []
    for texts, passages, are_rows in groups:
        runs, size = list(_open_runs(passages, are_rows)), sum(map(len, passages))
        stretches = [fused(run) for run, _whole in runs]
        confirmed = _confirmed(project, [text.id for text in texts])
        vouched = sum(bead.status == "confirmed" for run in passages for bead in run) >= 10
        found = align(
            [passage_of(bead, whole) for bead, (_run, whole) in zip(stretches, runs, strict=True)],
            method,
            replace(knowledge(project, confirmed), related=vouched),
            part(progress, done / total, (done + size) / total),
        )
        for (old, _whole), new in zip(runs, proposed(stretches, found), strict=True):
            changes += _differences(old, new)
        unrelated += [text.title for text in texts if not found.related]
        done += size
    return changes, unrelated


def _store(project: Project, computed: tuple[list[tuple[Run, Run]], list[str]]) -> Outcome:
    changes, unrelated = computed
    count = changed = 0
    with project.edit(N_("Align"), manner="machine"):
        for start in range(0, len(changes), 5000):
            batch, rated = changes[start : start + 5000], []
            now = stored.by_id(project.db, (bead.id for old, _new in batch for bead in old))
            for old, new in batch:
                if any(now.get(bead.id) != bead for bead in old):
                    continue
                count += len(new)
                if len(old) == len(new) == 1:
                    rated.append(
                        replace(old[0], confidence=new[0].confidence, reason=new[0].reason)
                    )
                else:
                    stored.replace_run(project.db, old, new)
                    changed += len(new)
            stored.update(project.db, (bead for bead in rated if bead != now[bead.id]))
    return Outcome(count, changed, unrelated)


def aligning(text_id: int | None = None, method: str = methods.DEFAULT) -> Task[Outcome]:
    """Align afresh every bead that no person has decided on or edited."""
    methods.method(method)
    return Task(_("Aligning"), partial(_propose, text_id, method), _store)


def _is_gold(bead: Bead) -> bool:
    return bead.status == "confirmed" and bead.stamp is not None and bead.stamp.manner == "single"


def _keys(number: int, run: Sequence[Bead]) -> Iterator[tuple[int, range, range]]:
    ends = corners(run)
    for start, end in pairwise(ends):
        yield number, range(start[0], end[0]), range(start[1], end[1])


def _compare(
    text_id: int | None, project: Project, scratch: Path, progress: Progress
) -> list[Comparison]:
    from nahgui.alignment.aligner import align

    trials: list[tuple[list[Passage], set[tuple[int, range, range]]]] = []
    for _texts, runs, are_rows in _groups(project, bitexts(project, text_id)):
        passages = [passage_of(bead, _is_whole(bead, are_rows)) for bead in map(fused, runs)]
        gold = {
            key
            for number, run in enumerate(runs)
            for key, bead in zip(_keys(number, run), run, strict=True)
            if _is_gold(bead) and not passages[number].whole
        }
        trials += [(passages, gold)] * bool(gold)
    if not trials:
        raise UserError(
            _("First confirm some beads one by one, in passages that have several sentences.")
        )
    # No confirmed pair is given to the methods: they would be scored on what they were told.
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


def gold_table(project: Project) -> tuple[list[str], list[list[str]]]:
    """Each decided bead, with its sentences' numbers within its text."""
    rows = []
    for text in bitexts(project):
        beads = list(corpus.beads(project, selection(text.id)))
        for (_number, *sides), bead in zip(_keys(0, beads), beads, strict=True):
            if bead.status in ("confirmed", "rejected") and not text.details.private:
                numbers = [",".join(map(str, side)) for side in sides]
                manner = bead.stamp.manner if bead.stamp else ""
                rows.append(
                    [
                        text.title,
                        *numbers,
                        bead.status,
                        manner,
                        bead.text(SOURCE),
                        bead.text(TARGET),
                    ]
                )
    return [
        "text",
        "source_sentences",
        "target_sentences",
        "status",
        "manner",
        "source",
        "target",
    ], rows
