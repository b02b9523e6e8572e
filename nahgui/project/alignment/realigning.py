"""Corrections that mend their neighbours: a person fixes one bead, and the aligner the rest.

These are quick enough for the window's thread, because the model is learnt from the few hundred
beads nearby. Only proposed beads of the same passages and linked sections are realigned.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import log

from nahgui.alignment.bitext import Knowledge, Passage
from nahgui.alignment.reasons import DOUBTFUL
from nahgui.errors import UserError
from nahgui.i18n import N_, _
from nahgui.project import corpus, spelling
from nahgui.project.alignment.edits import (
    Place,
    check_movable,
    sentence_at,
    subject,
    with_neighbour,
)
from nahgui.project.alignment.regrouping import (
    Corner,
    corners,
    cut,
    facing,
    fused,
    kept_apart,
    passage_of,
    proposed,
)
from nahgui.project.core import Project
from nahgui.project.unaided import allows_machine, check_machine
from nahgui.store import alignment as queries
from nahgui.store import beads as stored
from nahgui.store import sections
from nahgui.store.beads import SOURCE, TARGET, Bead
from nahgui.store.dictionary import confirmed_in
from nahgui.store.sections import Link
from nahgui.text.profiles import Profile

_CONTEXT = 200  # Beads on each side to learn from,
_CONTEXT_CHARACTERS = 20_000  # or fewer if they are long.
_SAY, _MOST_SAY = 1.0, 4.0  # For an old proposal: the share of its log odds, and their limit.
_REACH = 60  # The most beads on each side to realign,
_FIRM = 4  # unless so many sure ones in a row come first.


def warm_up(languages: tuple[Profile, Profile]) -> None:
    """Load the compiled search and the languages' roots, so that the first pin is quick too."""
    from nahgui.alignment.aligner import align

    align([Passage(["a b", "a c"], ["a b", "a c"])], knowledge=Knowledge(languages=languages))


@dataclass(frozen=True)
class _Neighbourhood:
    run: list[Bead]
    core: slice  # The beads of the run that the person is changing.
    knowledge: Knowledge
    verdicts: dict[Link, bool]  # On sections.
    machine: bool

    def _passage(self, stretch: Bead) -> Passage:
        """The proposals of the full aligner knew more than a local model, so they keep a say."""
        source, target = (
            {sentence.id: n for n, sentence in enumerate(side)}
            for side in (stretch.source, stretch.target)
        )
        earlier = []
        for bead in self.run:
            rows, columns = (
                [source.get(s.id) for s in bead.source],
                [target.get(s.id) for s in bead.target],
            )
            if rows and columns and None not in rows + columns and bead.confidence:
                odds = min(_MOST_SAY, _SAY * log(bead.confidence / (1.001 - bead.confidence)))
                i, j = source[bead.source[0].id], target[bead.target[0].id]
                earlier.append((range(i, i + len(rows)), range(j, j + len(columns)), max(0, odds)))
        return replace(passage_of(stretch), earlier=earlier)

    def _as_it_was(self, stretch: Bead) -> list[Bead]:
        """What is left in it of each bead."""
        ids = {key for side in stretch.link for key in side}
        left = (
            [tuple(s for s in bead.sentences(side) if s.id in ids) for side in (SOURCE, TARGET)]
            for bead in self.run
        )
        return [Bead(source, target, stretch.passage) for source, target in left if source + target]

    def aligned(self, *stretches: Bead) -> list[list[Bead]]:
        from nahgui.alignment.aligner import align

        if not self.machine:
            return [*map(self._as_it_was, stretches)]
        found = align([*map(self._passage, stretches)], knowledge=self.knowledge)
        partners = dict(link for link, linked in self.verdicts.items() if linked)
        unlinked = [link for link, linked in self.verdicts.items() if not linked]
        return [kept_apart(facing(run, partners), unlinked) for run in proposed(stretches, found)]

    def around(
        self, project: Project, fixed: Bead, start: Corner, throughout: bool = False
    ) -> Bead:
        """Store a bead that begins at `start`, and realign what lies on either side of it."""
        whole, end = fused(self.run), (start[0] + len(fixed.source), start[1] + len(fixed.target))
        rest = replace(cut(whole, end, corners(self.run)[-1]), passage=self.run[-1].passage)
        before, after = self.aligned(cut(whole, (0, 0), start), rest)
        return self.store(project, before, fixed, after, throughout)

    def store(
        self,
        project: Project,
        before: list[Bead],
        fixed: Bead,
        after: list[Bead],
        throughout: bool = False,
    ) -> Bead:
        if not throughout:
            before = _until_rejoined(before[::-1], self.run[: self.core.start][::-1])[::-1]
            after = _until_rejoined(after, self.run[self.core.stop :])
        new = [*before, replace(fixed, passage=self.run[0].passage), *after]
        return stored.replace_run(project.db, self.run, new)[len(before)]


def _until_rejoined(new: list[Bead], old: list[Bead]) -> list[Bead]:
    """Both go outward, to the same end. Past a bead that they share, a pin has nothing to add."""

    def places(run: list[Bead]) -> list[tuple[Corner, Corner]]:
        return list(pairwise(corners(run[::-1])))[::-1]

    known = {place: at for at, place in enumerate(places(old))}
    for at, place in enumerate(places(new)):
        if place in known:
            return [*new[: at + 1], *old[known[place] + 1 :]]
    return new


def _is_sure(bead: Bead) -> bool:
    return bead.status == "confirmed" or (
        bead.status == "proposed" and (bead.confidence or 0) >= DOUBTFUL
    )


def _reach(outward: Sequence[Bead], passage: int, firm: int) -> int:
    streak = 0
    for count, bead in enumerate(outward[:_REACH]):
        if bead.status != "proposed" or bead.passage != passage or streak >= firm:
            return count
        streak = streak + 1 if _is_sure(bead) else 0
    return len(outward[:_REACH])


def _neighbourhood(project: Project, *ends: Bead) -> _Neighbourhood:
    first, last = min(ends, key=lambda b: b.position), max(ends, key=lambda b: b.position)
    if len({bead.text_id for bead in ends}) > 1:
        raise UserError(_("Those sentences are in different texts."))
    apart = queries.between(project.db, first, last)
    beads = stored.neighbours(project.db, first, _CONTEXT, apart + _CONTEXT)
    at = next(k for k, bead in enumerate(beads) if bead.id == first.id)
    earlier, later = beads[:at][::-1], beads[at + apart + 1 :]
    # A sure bead may be wrong all the same when the pin is far from the old path.
    before = _reach(earlier, first.passage, _FIRM + 2 * apart)
    after = _reach(later, last.passage, _FIRM + 2 * apart)
    edges = stored.section_edges(project.db, beads[at - before : at + apart + 1 + after])
    before = next((n for n in range(before) if beads[at - n].id in edges), before)
    after = next((n for n in range(after) if later[n].id in edges), after)
    known = []
    for outward in (earlier[before:], later[after:]):
        room = _CONTEXT_CHARACTERS // 2
        for bead in filter(_is_sure, outward):
            room -= len(bead.text(SOURCE)) + len(bead.text(TARGET))
            known += [bead] * (room > 0)
    run = beads[at - before : at + apart + 1 + after]
    entries = confirmed_in(project.db, " ".join(bead.text(SOURCE) for bead in run).lower())
    keys = spelling.key_functions(project)
    knowledge = Knowledge(
        [*map(passage_of, known)], entries, *keys, related=True, languages=project.profiles
    )
    verdicts = sections.touching(project.db, fused(run).link[SOURCE])
    core = slice(before, before + apart + 1)
    return _Neighbourhood(run, core, knowledge, verdicts, allows_machine(project))


def distance(project: Project, one: int, other: int) -> int:
    """In beads. A pin across very many of them is work for the background."""
    return queries.between(project.db, corpus.bead(project, one), corpus.bead(project, other))


def _pair(project: Project, places: Sequence[Place], sizes: Corner, like: Bead) -> Bead:
    """`places` and `sizes` are the source's, then the target's."""
    ends = [corpus.bead(project, place.bead_id) for place in places]
    for (_id, side, number), first, size in zip(places, list(ends), sizes, strict=True):
        last, size = first, size + number - len(first.sentences(side))
        while size > 0:
            last = with_neighbour(project, last, True)[1]
            size -= len(last.sentences(side))
        ends.append(last)
    near = _neighbourhood(project, *ends)
    check_movable(near.run[near.core])
    starts = dict(zip((bead.id for bead in near.run), corners(near.run), strict=False))
    i, j = (starts[place.bead_id][place.side] + place.number for place in places)
    pair = cut(fused(near.run), (i, j), (i + sizes[0], j + sizes[1]))
    return near.around(project, replace(like, source=pair.source, target=pair.target), (i, j))


def pin(project: Project, one: Place, other: Place, sizes: Corner = (1, 1)) -> Bead:
    """Confirm two sentences as a pair, or the source and target runs that start with them."""
    if one.side == other.side:
        raise UserError(_("Choose one sentence from each side."))
    places = sorted((one, other), key=lambda place: place.side)
    texts = [sentence_at(project, place)[1].text for place in places]
    with project.edit(N_("Pin two sentences"), texts[0]) as change:
        return _pair(project, places, sizes, Bead((), (), status="confirmed", stamp=change.stamp))


def shift(project: Project, bead_id: int, side: int, down: bool) -> Bead:
    """Slide this side of a bead to face the other side of the next bead, or of the previous."""
    with project.edit(N_("Shift one side"), subject(corpus.bead(project, bead_id))) as change:
        bead = facing = sentence_at(project, Place(bead_id, side))[0]
        while facing is bead or not facing.sentences(1 - side):
            facing = with_neighbour(project, facing, down)[down]
        source, target = (facing, bead) if side else (bead, facing)
        places = Place(source.id, SOURCE), Place(target.id, TARGET)
        like = Bead((), (), status="edited", stamp=change.stamp)
        return _pair(project, places, (len(source.source), len(target.target)), like)


def untranslated(project: Project, first: Place, last: Place | None = None) -> Bead:
    """Confirm that the sentences from `first` to `last` have no translation."""
    last, side = last or first, first.side
    with project.edit(N_("Mark as untranslated"), sentence_at(project, first)[1].text) as change:
        near = _neighbourhood(project, *(sentence_at(project, place)[0] for place in (first, last)))
        check_movable(near.run[near.core])
        starts = dict(zip((bead.id for bead in near.run), corners(near.run), strict=False))
        start, end = sorted(starts[place.bead_id][side] + place.number for place in (first, last))
        whole = fused(near.run)
        sentences = whole.sentences(side)
        # Where the other side stands at the gap shows once the texts are aligned without it.
        (rest,) = near.aligned(whole.with_side(side, sentences[:start] + sentences[end + 1 :]))
        at, corner = next(each for each in enumerate(corners(rest)) if each[1][side] >= start)
        alone = Bead((), (), status="confirmed", stamp=change.stamp)
        alone = alone.with_side(side, sentences[start : end + 1])
        if corner[side] == start and near.run[-1].passage == whole.passage:
            return near.store(project, rest[:at], alone, rest[at:])
        facing = corner[1 - side]
        return near.around(project, alone, (facing, start) if side else (start, facing))


def mend(project: Project, bead_id: int) -> Bead:
    """Realign the proposed beads around this one. It stays as it is if a person has shaped it."""
    check_machine(project)
    with project.edit(N_("Realign nearby"), subject(corpus.bead(project, bead_id))):
        bead = corpus.bead(project, bead_id)
        near = _neighbourhood(project, bead)
        start = corners(near.run)[near.core.start]
        if bead.status != "proposed":
            return near.around(project, bead, start, throughout=True)
        new = stored.replace_run(project.db, near.run, near.aligned(fused(near.run))[0])
        return next(
            b for b, end in zip(new, corners(new)[1:], strict=True) if sum(end) > sum(start)
        )
