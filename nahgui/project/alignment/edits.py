"""What a reviewer does to beads and their sentences. Each function is one step of undo.

A bead that a person has regrouped is `edited`: the aligner leaves it alone, and it still waits to
be confirmed. The functions that regroup return the beads as they are now.
"""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from nahgui.errors import UserError
from nahgui.formats.plain import clean
from nahgui.i18n import N_, _
from nahgui.project import corpus
from nahgui.project.alignment.regrouping import Corner, corners, cut, fused
from nahgui.project.core import Change, Project
from nahgui.store import beads as stored
from nahgui.store.beads import SOURCE, TARGET, Bead, Sentence, Status
from nahgui.store.sentences import successors
from nahgui.text.differences import offset_before


class Place(NamedTuple):
    """One sentence of a bead."""

    bead_id: int
    side: int
    number: int = 0


def subject(bead: Bead) -> str:
    return bead.text(SOURCE) or bead.text(TARGET)


def sentence_at(project: Project, place: Place) -> tuple[Bead, Sentence]:
    bead = corpus.bead(project, place.bead_id)
    if not 0 <= place.number < len(bead.sentences(place.side)):
        raise UserError(_("There is no sentence here."))
    return bead, bead.sentences(place.side)[place.number]


def place_of(project: Project, sentence: Sentence) -> Place:
    """Where a sentence is now, as long as it still reads so."""
    bead = stored.holding(project.db, [sentence.id]).get(sentence.id)
    for side in (SOURCE, TARGET) if bead else ():
        if bead and sentence in bead.sentences(side):
            return Place(bead.id, side, bead.sentences(side).index(sentence))
    raise stored.stale()


def _decide(project: Project, label: str, ids: Sequence[int], status: Status) -> Change:
    first = corpus.bead(project, ids[0])
    with project.edit(label, subject(first), "single" if len(ids) == 1 else "bulk") as change:
        # Confirming one that was confirmed in bulk records that it has now been read.
        again = len(ids) == 1 and status != "proposed"
        pairs = corpus.pairs_by_id(project, ids).values()
        stored.judge(project.db, (p.id for p in pairs if p.status != status or again), status)
    return change


def confirm(project: Project, *ids: int) -> Change:
    return _decide(project, N_("Confirm a bead"), ids, "confirmed")


def reject(project: Project, *ids: int) -> Change:
    """Keep the sentences in their place, but out of the corpus."""
    return _decide(project, N_("Reject a bead"), ids, "rejected")


def reopen(project: Project, *ids: int) -> Change:
    """Take back a decision, and hand the bead back to the aligner."""
    return _decide(project, N_("Reopen a bead"), ids, "proposed")


def note(project: Project, bead_id: int, text: str) -> Change:
    with project.edit(N_("Leave a note"), text) as change:
        stored.update(project.db, [corpus.bead(project, bead_id).noted(clean(text))])
    return change


def mark_loose(project: Project, ids: int | Sequence[int], loose: bool = True) -> Change:
    """Say that one side only retells the other, or that it translates it after all."""
    ids = [ids] if isinstance(ids, int) else ids
    label = N_("Mark as a loose translation") if loose else N_("Mark as a close translation")
    first = corpus.bead(project, ids[0])
    with project.edit(label, subject(first), "single" if len(ids) == 1 else "bulk") as change:
        pairs = [b for b in corpus.beads_by_id(project, ids).values() if b.source and b.target]
        if not pairs:
            raise UserError(_("A pair needs words on both sides."))
        stored.update(project.db, (_marked(b, loose, change) for b in pairs if b.loose != loose))
    return change


def _marked(bead: Bead, loose: bool, change: Change) -> Bead:
    """The verdict on its alignment stays what it was: read or not, and on the same ground."""
    stamp = change.stamp
    if bead.stamp and bead.status in ("confirmed", "rejected"):
        stamp = stamp._replace(manner=bead.stamp.manner, reason=bead.stamp.reason)
    status = "edited" if bead.status == "proposed" else bead.status
    return replace(bead, loose=loose, status=status, stamp=stamp)


def check_movable(beads: Sequence[Bead]) -> None:
    if any(bead.status in ("confirmed", "rejected") for bead in beads):
        raise UserError(_("That would change a confirmed or rejected bead. Reopen it first."))


def _check_regroupable(beads: Sequence[Bead]) -> None:
    """One who regroups by hand has read them, as an audit does, and so overrules a bulk verdict."""
    check_movable([bead for bead in beads if not bead.in_bulk])


def with_neighbour(project: Project, bead: Bead, forward: bool) -> list[Bead]:
    run = stored.neighbours(project.db, bead, int(not forward), int(forward))
    if len(run) < 2:
        raise UserError(_("The text ends here.") if forward else _("The text begins here."))
    return run


def _regroup(
    project: Project, change: Change, old: list[Bead], cuts: Sequence[Corner]
) -> list[Bead]:
    whole, ends = fused(old), [(0, 0), *cuts, corners(old)[-1]]
    new = [cut(whole, start, end) for start, end in itertools.pairwise(ends) if start != end]
    if len(new) > 1:
        new[-1] = replace(new[-1], passage=old[-1].passage)
    loose = any(bead.loose for bead in old)  # Until a person says otherwise.
    new = [
        replace(b, status="edited", stamp=change.stamp, loose=loose and all((b.source, b.target)))
        for b in new
    ]
    return stored.replace_run(project.db, old, new)


def merge(project: Project, bead_id: int, forward: bool = True) -> list[Bead]:
    """Make one bead of this and the next, or the previous."""
    with project.edit(N_("Merge two beads"), subject(corpus.bead(project, bead_id))) as change:
        old = with_neighbour(project, corpus.bead(project, bead_id), forward)
        _check_regroupable(old)
        return _regroup(project, change, old, [])


def _facing(bead: Bead, side: int, before: int) -> int:
    """The cut in the other side that leaves the two parts' lengths most alike."""

    def share(sentences: Sequence[Sentence], count: int) -> float:
        lengths = [len(sentence.text) + 1 for sentence in sentences]
        return sum(lengths[:count]) / max(1, sum(lengths))

    others, wanted = bead.sentences(1 - side), share(bead.sentences(side), before)
    choices = range(1, len(others)) or range(len(others) + 1)
    return min(choices, key=lambda count: abs(share(others, count) - wanted))


def split(project: Project, place: Place) -> list[Bead]:
    """Make two beads, the second starting at this sentence or, if it is the first, after it.

    A bead of two single sentences becomes two beads without a partner.
    """
    bead = corpus.bead(project, place.bead_id)
    with project.edit(N_("Split a bead"), subject(bead)) as change:
        _check_regroupable([bead := corpus.bead(project, place.bead_id)])
        side = place.side if len(bead.sentences(place.side)) > 1 else 1 - place.side
        if len(bead.source) + len(bead.target) < 2:
            raise UserError(_("This bead has only one sentence. Edit it to split the sentence."))
        if len(bead.sentences(side)) < 2:
            return _regroup(project, change, [bead], [(1, 0)])
        here = min(max(1, place.number * (side == place.side)), len(bead.sentences(side)) - 1)
        there = _facing(bead, side, here)
        return _regroup(project, change, [bead], [(there, here) if side else (here, there)])


def move(project: Project, place: Place, forward: bool) -> list[Bead]:
    """Give this sentence, and those beyond it, to the next or the previous bead."""
    with project.edit(N_("Move a sentence"), sentence_at(project, place)[1].text) as change:
        old = with_neighbour(project, sentence_at(project, place)[0], forward)
        _check_regroupable(old)
        middle = list(corners(old)[1])
        middle[place.side] = place.number if forward else middle[place.side] + place.number + 1
        return _regroup(project, change, old, [(middle[0], middle[1])])


def _put(project: Project, place: Place, old: int, new: Sequence[Sentence]) -> None:
    """The bead keeps its id and its state: it holds the same text as before."""
    bead = corpus.bead(project, place.bead_id)
    sentences = list(bead.sentences(place.side))
    sentences[place.number : place.number + old] = new
    stored.update(project.db, [bead.with_side(place.side, sentences)])


def correct(project: Project, place: Place, text: str) -> Change:
    """The sentence as imported is kept beside the correction."""
    with project.edit(N_("Correct a sentence"), text) as change:
        sentence = sentence_at(project, place)[1]
        if clean(text) != sentence.text:
            _put(project, place, 1, [sentence.corrected(clean(text))])
    return change


def split_sentence(project: Project, place: Place, before: str, after: str) -> Change:
    """Make two sentences of one. `before` and `after` may correct it at the same time."""
    before, after = clean(before), clean(after)
    if not (before and after):
        raise UserError(_("Put the cursor where the second sentence should begin."))
    with project.edit(N_("Split a sentence"), after) as change:
        sentence = sentence_at(project, place)[1]
        at = offset_before(sentence.imported, f"{before} {after}", len(before) + 1)
        parts = (sentence.imported[:at].strip(), before), (sentence.imported[at:].strip(), after)
        _put(project, place, 1, successors([sentence], parts))
    return change


def join_sentences(project: Project, place: Place) -> Bead:
    """Make one sentence of this and the next, which is fetched if it is in the next bead."""
    with project.edit(N_("Join two sentences"), sentence_at(project, place)[1].text):
        bead, first = sentence_at(project, place)
        if place.number + 1 == len(bead.sentences(place.side)):
            following = with_neighbour(project, bead, True)[1]
            bead = move(project, Place(following.id, place.side), forward=False)[0]
        second = bead.sentences(place.side)[place.number + 1]
        joined = (
            f"{first.imported} {second.imported}".strip(),
            f"{first.text} {second.text}".strip(),
        )
        _put(project, place._replace(bead_id=bead.id), 2, successors([first, second], [joined]))
        return corpus.bead(project, bead.id)
