"""Reading only what is doubtful: the queue, accepting the rest in bulk, and auditing it."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from nahgui.alignment.measures import Share, roughly
from nahgui.errors import UserError
from nahgui.i18n import N_, _
from nahgui.project import spelling, words
from nahgui.project.core import Project
from nahgui.project.edition import deciding, proposing, reading
from nahgui.project.edition.reading import Line, Word
from nahgui.store import annotations, spelling_proposals, spellings
from nahgui.store.annotations import Annotation
from nahgui.store.beads import EVERYTHING, SOURCE
from nahgui.store.database import id_for
from nahgui.store.spelling_proposals import Place
from nahgui.text.casing import form_of
from nahgui.text.folding import tidy
from nahgui.text.tokens import forms

SURE = 0.95  # Accepting in bulk starts from here: at most one error in twenty words.
_WEAKEST = 1000  # Spellings in a preview: more than anyone reads there.
_MOST_HITS = 2000  # Beads in which a word is sought.


class Standing(NamedTuple):
    """In words, as of the normaliser's latest run."""

    words: int
    accepted: int
    doubtful: int


@dataclass(frozen=True)
class Sure:
    """What accepting in bulk would take in."""

    count: int
    expected_errors: float
    weakest: list[tuple[str, str, float, int]]  # A form, its spelling, confidence and count.

    def summary(self) -> str:
        return _(
            "Words to accept: {count}. Errors to expect among them: about {errors}.",
            count=f"{self.count:,}",
            errors=roughly(self.expected_errors),
        )


@dataclass(frozen=True)
class Audit:
    population: int  # The words that nobody had read when the sample was drawn.
    waiting: list[Place]
    errors: Share  # Among the sampled words that have been decided.

    def summary(self) -> str:
        if not self.errors.out_of:
            return _("Accept or correct each word of the sample.")
        low, high = self.errors.interval
        return _(
            "{wrong} of {read} were wrong: {rate} of the {population} unread words "
            "(95% interval: {low} to {high}).",
            wrong=self.errors.count,
            read=self.errors.out_of,
            rate=f"{self.errors.rate:.1%}",
            population=f"{self.population:,}",
            low=f"{low:.1%}",
            high=f"{high:.1%}",
        )


def review_progress(project: Project, text_id: int | None = None, side: int = SOURCE) -> Standing:
    runs = proposing.runs(project, text_id, side).values()
    return Standing(*(sum(getattr(run, name) for run in runs) for name in Standing._fields))


def doubts(
    project: Project, text_id: int | None = None, side: int = SOURCE, worst_first: bool = True
) -> Sequence[Place]:
    """As of the latest run: all in the text's order, or each form once, by the errors to expect."""
    texts = list(proposing.runs(project, text_id, side))
    return spelling_proposals.doubts(project.db, side, texts, worst_first)


def doubts_before(
    project: Project, text_id: int | None, side: int, point: tuple[int, int, int]
) -> int:
    """The point is a text's id, a sentence's number in that text, and an offset."""
    texts = list(proposing.runs(project, text_id, side))
    return spelling_proposals.doubts_before(project.db, side, texts, point)


def lapsed(project: Project, text_id: int | None = None, side: int = SOURCE) -> list[Annotation]:
    """Spellings whose words a correction has changed. None of them applies."""
    tiers = spellings.tiers(side, spelling.orthography(project, side))
    found = spellings.lapsed(project.db, tiers)
    placed = spellings.by_id(project.db, side, (one.sentence_id for one in found))
    own = {key for key, (home, _text) in placed.items() if text_id in (None, home)}
    return [one for one in found if one.sentence_id in own]


def decided(project: Project, text_id: int | None = None, side: int = SOURCE) -> list[Place]:
    """A place for each decision that was made one by one, the newest first."""
    found: dict[object, tuple[str, Place]] = {}
    for line in reading.all_lines(project, reading.text_ids(project, text_id), side):
        for word in line.words:
            if word.was_read and word.decision and word.decision.stamp:
                found.setdefault(
                    word.decision, (word.decision.stamp.time, Place(line.id, word.start))
                )
    return [place for _time, place in sorted(found.values(), reverse=True)]


def find(
    project: Project, typed: str, text_id: int | None = None, side: int = SOURCE
) -> list[Place]:
    """The occurrences of a word, in any case, accents or accepted spelling."""
    sought = {
        variant
        for word in forms(tidy(typed), project.profiles[side])[:1]
        for variant in spelling.variants_of(
            project, side, words.forms_like(project, side, word) or [word]
        )
    }
    among = replace(EVERYTHING, texts=None if text_id is None else [text_id])
    hits = words.beads_with(project, {side: [sorted(sought)]}, among)[:_MOST_HITS]
    return [
        Place(key, start)
        for bead_id in hits
        for key, text in spellings.of_bead(project.db, side, bead_id)[1]
        for start, _stop in words.spans(project, side, text, sought)
    ]


def _sure_words(
    project: Project, least: float, text_id: int | None, side: int
) -> Iterator[tuple[Line, list[Word]]]:
    for line in reading.all_lines(project, proposing.runs(project, text_id, side), side):
        yield line, [w for w in line.words if w.confidence is not None and w.confidence >= least]


def sure(project: Project, least: float, text_id: int | None = None, side: int = SOURCE) -> Sure:
    counts: Counter[tuple[str, str]] = Counter()
    lowest: dict[tuple[str, str], float] = {}
    errors = 0.0
    for line, some in _sure_words(project, least, text_id, side):
        for word in some:
            pair, confidence = (form_of(line.written(word)), word.spelling), word.confidence or 0
            counts[pair] += 1
            lowest[pair] = min(confidence, lowest.get(pair, 1))
            errors += 1 - confidence
    weakest = sorted(lowest, key=lowest.__getitem__)[:_WEAKEST]
    return Sure(counts.total(), errors, [(*pair, lowest[pair], counts[pair]) for pair in weakest])


def accept_sure(
    project: Project, least: float, text_id: int | None = None, side: int = SOURCE
) -> int:
    """Accept the proposals with at least this confidence, as not read. Gives how many."""
    if not 0 <= least <= 1:
        raise UserError(_("A confidence is from 0 to 1."))
    with project.edit(N_("Accept spellings in bulk"), f"≥ {least * 100:g}%", "bulk"):
        tier = spellings.tier(side, spelling.orthography(project, side))
        new = [
            one
            for line, some in _sure_words(project, least, text_id, side)
            for one in deciding.annotated(line.id, line.text, tier, some)
        ]
        new = deciding.undisputed(project, side, new)
        annotations.add(project.db, *new)
    return len(new)


def _audit_key(project: Project, text_id: int | None, side: int) -> str:
    return f"edition.{side}.audit.{spelling.orthography(project, side)}.{text_id or 'all'}"


def _outcome(line: Line, start: int, stop: int) -> int:
    """A hash of how a stretch reads, since a setting must not hold a private text's words."""
    there = [word for word in line.words if word.start < stop and start < word.stop]
    spelt = " ".join(word.spelling.lower() for word in there)
    return id_for(line.text, there[0].start, there[-1].stop, spelt) if there else 0


def start_audit(
    project: Project, size: int = 100, text_id: int | None = None, side: int = SOURCE
) -> int:
    """Draw at random from the words that are proposed, or accepted only in bulk."""
    if size < 1:
        raise UserError(_("An audit has at least one word."))
    with project.edit(N_("Draw an audit"), str(size)) as change:
        unread = [
            (line.id, word.start, word.stop)
            for line in reading.all_lines(project, reading.text_ids(project, text_id), side)
            for word in line.words
            if word.ground == "bulk" or word.confidence is not None
        ]
        if not unread:
            raise UserError(_("No word has a spelling that nobody has read."))
        # Seeded by the step, so that it can be repeated and yet a second audit differs.
        sample = random.Random(change.step).sample(unread, min(size, len(unread)))
        lines = reading.lines(project, (key for key, _start, _stop in sample), side)
        drawn = [
            (key, start, stop, id_for(lines[key].text), _outcome(lines[key], start, stop))
            for key, start, stop in sample
        ]
        project.set_setting(_audit_key(project, text_id, side), [len(unread), drawn])
    return len(drawn)


def has_audit(project: Project, text_id: int | None = None, side: int = SOURCE) -> bool:
    return bool(project.setting(_audit_key(project, text_id, side)))


def audit(project: Project, text_id: int | None = None, side: int = SOURCE) -> Audit | None:
    """A word was right if it is decided as it read when drawn. One that was corrected drops out."""
    if not (stored := project.setting(_audit_key(project, text_id, side))):
        return None
    population, drawn = stored
    lines, waiting, verdicts = reading.lines(project, (row[0] for row in drawn), side), [], []
    for key, start, stop, wording, outcome in drawn:
        line = lines.get(key)
        if line and id_for(line.text) == wording and (word := line.word_at(start)):
            if word.was_read:
                verdicts.append(_outcome(line, start, stop) != outcome)
            else:
                waiting.append(Place(key, start))
    return Audit(population, waiting, Share(sum(verdicts), len(verdicts)))
