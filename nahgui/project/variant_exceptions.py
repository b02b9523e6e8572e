"""Occurrences that keep their spelling in the normalised layer, such as homographs.

An exception hangs on its sentence as imported, so it outlives realignment and correction.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from nahgui.errors import UserError
from nahgui.i18n import N_, _
from nahgui.project.core import Change, Project
from nahgui.store import beads, layers, word_index
from nahgui.store.beads import SOURCE, Bead, Selection
from nahgui.store.layers import Excepted
from nahgui.text.tokens import forms

_OPENING = 6  # Words of a sentence that are enough to find it again.


def exceptions(
    project: Project, side: int, only: Iterable[str] | None = None
) -> dict[int, dict[tuple[str, int], Excepted]]:
    """By bead, each form and which of its occurrences on that side, counted from 0."""
    stored = layers.exceptions(project.db, side, only)
    known = beads.by_id(project.db, {excepted.bead_id for excepted in stored})
    found: dict[int, dict[tuple[str, int], Excepted]] = defaultdict(dict)
    for excepted in stored:
        first = [known[excepted.bead_id]] if excepted.bead_id in known else []
        for bead in chain(first, _likely_beads(project, side, excepted)):
            places = _occurrences(project, side, bead, excepted.form)
            if (place := (excepted.sentence, excepted.occurrence)) in places:
                found[bead.id][excepted.form, places.index(place)] = excepted
                break
    return found


def _likely_beads(project: Project, side: int, excepted: Excepted) -> Iterator[Bead]:
    in_text = Selection([excepted.text_id], statuses=None, one_sided=True, monolingual=True)
    opening = forms(excepted.sentence, project.profiles[side])[:_OPENING]
    for phrase in (opening, [excepted.form]):
        ids = word_index.beads_with(project.db, {side: [[form] for form in phrase]}, in_text)
        yield from beads.by_id(project.db, ids).values()


def _occurrences(project: Project, side: int, bead: Bead, form: str) -> list[tuple[str, int]]:
    return [
        (sentence.imported, occurrence)
        for sentence in bead.sentences(side)
        for occurrence in range(forms(sentence.text, project.profiles[side]).count(form))
    ]


def set_exception(
    project: Project,
    bead_id: int,
    form: str,
    occurrence: int = 0,
    excepted: bool = True,
    side: int = SOURCE,
) -> Change:
    """Keep one occurrence of a form as it is written, or stop keeping it."""
    label = N_("Except an occurrence") if excepted else N_("Withdraw an exception")
    with project.edit(label, form) as change:
        bead = beads.by_id(project.db, [bead_id]).get(bead_id)
        places = _occurrences(project, side, bead, form) if bead else []
        if bead is None or not 0 <= occurrence < len(places):
            raise UserError(_("That pair does not have that occurrence of “{form}”.", form=form))
        present = exceptions(project, side, [form])[bead_id].get((form, occurrence))
        if present and not excepted:
            layers.remove_exception(project.db, side, present)
        elif excepted and not present:
            new = Excepted(form, bead.text_id, bead_id, *places[occurrence])
            layers.add_exception(project.db, side, new)
    return change
