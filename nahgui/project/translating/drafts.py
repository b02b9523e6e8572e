"""A draft waits beside its sentence. Only a person makes it a translation, one at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from nahgui.errors import UserError
from nahgui.formats.plain import clean
from nahgui.i18n import N_, _
from nahgui.progress import Progress
from nahgui.project import corpus
from nahgui.project.alignment import edits
from nahgui.project.core import Change, Project
from nahgui.project.experiments import records
from nahgui.project.experiments.records import Run
from nahgui.project.rewording import reworded
from nahgui.project.tasks import Task
from nahgui.store import beads, judgements, sentences
from nahgui.store import drafts as stored
from nahgui.store.beads import Bead, Selection, Sentence
from nahgui.store.database import id_for
from nahgui.store.drafts import Draft
from nahgui.store.judgements import Kind
from nahgui.translation import systems


@dataclass(frozen=True)
class Line:
    """A bead that came with one side."""

    bead: Bead
    side: int  # The original's.
    draft: Draft | None  # The one that waits, or that the translation began as.

    @property
    def original(self) -> str:
        return self.bead.text(self.side)

    @property
    def translation(self) -> str:
        """A person's. Empty while there is at most a draft."""
        return self.bead.text(1 - self.side)

    @property
    def wording(self) -> str:
        return self.translation or (self.draft.text if self.draft else "")

    @property
    def is_divisible(self) -> bool:
        """It has several sentences, as a paragraph does, and they can still be parted."""
        return not self.bead.sentences(1 - self.side) and len(self.bead.sentences(self.side)) > 1

    @property
    def origin(self) -> str:
        if not self.draft:
            return _("Translated by a person") if self.translation else _("No translation")
        if not self.translation:
            return _("Machine draft by “{system}”", system=self.draft.system)
        if self.translation == self.draft.text:
            return _("Draft by “{system}”, confirmed", system=self.draft.system)
        return _("Draft by “{system}”, edited", system=self.draft.system)


def _selection(text_id: int | None) -> Selection:
    return Selection(None if text_id is None else [text_id], one_sided=True, monolingual=True)


def untranslated(project: Project, side: int = 0, text_id: int | None = None) -> Sequence[int]:
    """The beads that have words on this side alone, drafted or not, in order."""
    return stored.beads(project.db, _selection(text_id), side, translated=False)


def queue(project: Project, side: int = 0, text_id: int | None = None) -> Sequence[int]:
    """The same, with those that have been translated in the project."""
    return stored.beads(project.db, _selection(text_id), side, translated=True)


def _original_side(bead: Bead) -> int | None:
    def is_open(side: int) -> bool:
        return any(s.origin in ("person", "machine") for s in bead.sentences(side) if s.text)

    worded = [side for side in (0, 1) if bead.text(side)]
    if len(worded) == 1:
        return worded[0]
    return next((side for side in worded if is_open(1 - side)), None)


def lines(project: Project, ids: Iterable[int]) -> dict[int, Line]:
    """By bead. A draft of a wording that has changed since is left out."""
    found = corpus.beads_by_id(project, ids).values()
    keys = {key for b in found for s in b.source + b.target for key in (s.id, *s.parents)}
    known = stored.on_sentences(project.db, keys)

    def draft(bead: Bead, side: int) -> Draft | None:
        if used := [s for s in bead.sentences(1 - side) if s.text]:
            made = [key for s in used if s.origin == "machine" for key in (s.id, *s.parents)]
            unknown = Draft("", "?", 0) if made else None  # The gate kept it in another copy.
            return next(filter(None, map(known.get, made)), unknown)
        one = known.get(bead.sentences(side)[0].id)
        return one if one and one.checksum == id_for(bead.text(side)) else None

    sides = ((bead, _original_side(bead)) for bead in found)
    return {b.id: Line(b, side, draft(b, side)) for b, side in sides if side is not None}


def _line(project: Project, bead_id: int) -> Line:
    corpus.bead(project, bead_id)
    if not (found := lines(project, [bead_id])):
        raise UserError(_("That pair came with its translation. Correct it in Alignment."))
    return found[bead_id]


def models(project: Project, side: int = 0) -> list[Run]:
    """The experiments that can translate from this side, the oldest first."""
    return [
        run
        for run in records.runs(project)
        if run.recipe and run.setup.side == side and records.model_folder(project, run).is_dir()
    ]


def propose(
    run: Run,
    text_id: int | None = None,
    orthography: str = "",
    ids: Sequence[int] | None = None,
) -> Task[int]:
    """Draft what has no translation in a text, in all, or among these beads. Gives how many."""
    work = partial(_draft, run, text_id, orthography, ids)
    return Task(_("Drafting translations"), work, partial(_keep, run.title))


def _draft(
    run: Run,
    text_id: int | None,
    orthography: str,
    ids: Sequence[int] | None,
    project: Project,
    scratch: Path,
    progress: Progress,
) -> dict[int, Draft]:
    side = run.setup.side
    found = lines(project, untranslated(project, side, text_id) if ids is None else ids).values()
    waiting = [line for line in found if line.side == side and not line.translation]
    if not waiting:
        raise UserError(_("No sentence here lacks a translation in this direction."))
    model, originals = records.model_folder(project, run), [line.original for line in waiting]
    outputs = map(clean, systems.translate(model, originals, orthography, progress))
    return {
        line.bead.sentences(side)[0].id: Draft(output, run.title, id_for(line.original))
        for line, output in zip(waiting, outputs, strict=True)
        if output
    }


def _keep(system: str, project: Project, drafts: dict[int, Draft]) -> int:
    with project.edit(N_("Draft translations"), system, "bulk"):
        present = beads.holding(project.db, drafts)
        stored.save(project.db, {key: drafts[key] for key in present})
    return len(present)


def divide(project: Project, bead_id: int) -> Change:
    """Make a bead of each sentence of an untranslated paragraph."""
    if not (line := _line(project, bead_id)).is_divisible:
        raise UserError(_("Only an untranslated passage of several sentences can be divided."))
    with project.edit(N_("Split a bead"), line.original) as change:
        for _later in line.bead.sentences(line.side)[1:]:
            bead_id = edits.split(project, edits.Place(bead_id, line.side, 1))[-1].id
    return change


def discard(project: Project, *ids: int) -> Change:
    """Throw away the drafts that wait beside these beads."""
    with project.edit(N_("Discard drafts"), manner="bulk" if ids[1:] else "single") as change:
        waiting = (line for line in lines(project, ids).values() if not line.translation)
        subjects = [(line.bead.sentences(line.side)[0].id,) for line in waiting]
        judgements.withdraw(project.db, Kind.DRAFT, subjects)
    return change


def confirm(project: Project, bead_id: int) -> Change:
    """Vouch for the draft as it is."""
    return translate(project, bead_id, _line(project, bead_id).wording)


def translate(project: Project, bead_id: int, text: str, from_draft: bool = True) -> Change:
    """Make a confirmed pair. A monolingual text becomes a parallel one by its first.

    If a draft waits, the sentence's origin is the machine, unless it is not `from_draft`.
    """
    if not (text := clean(text)):
        raise UserError(_("There is no translation to confirm. Write one, or ask for a draft."))
    with project.edit(N_("Translate a sentence"), text) as change:
        line = _line(project, bead_id)
        bead, side = line.bead, 1 - line.side
        if line.translation:
            bead = reworded(bead, side, text)
        else:
            draft = line.draft if from_draft else None
            blank, own = _blank(project, bead, side, bool(draft)), bead.sentences(side)
            own = own if blank in own else (*own, blank)
            bead = bead.with_side(side, (s.corrected(text) if s == blank else s for s in own))
            stored.save(project.db, {blank.id: draft} if draft else {})
        beads.update(project.db, [replace(bead, status="confirmed", stamp=change.stamp)])
        if (details := corpus.text(project, bead.text_id).details).monolingual:
            corpus.describe_text(project, bead.text_id, replace(details, monolingual=False))
    return change


def _blank(project: Project, bead: Bead, side: int, from_draft: bool) -> Sentence:
    """The words are a correction of it, so they go wherever that judgement is undone."""
    blank = sentences.typed(bead.id, side, from_draft)
    own = next((s for s in bead.sentences(side) if s.id == blank.id), None)
    if not own and sentences.by_id(project.db, [blank.id]):  # It was split, or moved away.
        return blank._replace(id=project.db.new_id())
    return own or blank


def reopen(project: Project, bead_id: int) -> Change:
    """Take a translation back. Its draft, if it had one, waits again."""
    with project.edit(N_("Take back a translation"), _line(project, bead_id).original) as change:
        line = _line(project, bead_id)
        own = line.bead.sentences(1 - line.side)
        if any(s.origin == "file" and s.text for s in own):
            raise UserError(_("That pair came with its translation. Correct it in Alignment."))
        if line.translation:
            bead = line.bead.with_side(1 - line.side, (s.corrected("") for s in own))
            bead = replace(bead, status="edited", loose=False, stamp=change.stamp)
            beads.update(project.db, [bead])
    return change
