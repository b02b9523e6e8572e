"""Reading only what is doubtful: the queue, confirming the rest in bulk, and auditing it.

A `text_id` of None means every text.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from nahgui.alignment.measures import Share, roughly
from nahgui.alignment.reasons import DOUBTFUL
from nahgui.errors import UserError
from nahgui.i18n import N_, _, n_
from nahgui.project import corpus
from nahgui.project.core import Change, Project
from nahgui.project.layers import Layer, rewriter
from nahgui.project.unaided import allows_machine
from nahgui.store import alignment as stored
from nahgui.store.alignment import selection
from nahgui.store.beads import SOURCE, TARGET, Bead

Kind = Literal["doubtful", "unconfirmed", "uneven"]


@dataclass(frozen=True)
class Sure:
    """What confirming in bulk would take in."""

    count: int
    expected_errors: float
    weakest: list[int]
    loose: int = 0

    def summary(self) -> str:
        counts = _(
            "Beads to confirm: {count}. Errors to expect among them: about {errors}.",
            count=f"{self.count:,}",
            errors=roughly(self.expected_errors),
        )
        loose = n_(
            "{n} is a loose translation, and stays one.",
            "{n} are loose translations, and stay so.",
            self.loose,
        )
        return f"{counts} {loose}" if self.loose else counts


@dataclass(frozen=True)
class Audit:
    drawn: int
    population: int  # The beads that nobody had read when the sample was drawn.
    waiting: list[int]
    errors: Share  # Among the sampled beads that have been judged.

    def summary(self) -> str:
        errors = self.errors
        if not errors.out_of:
            return _("Confirm, reject or correct each bead of the sample.")
        low, high = errors.interval
        return _(
            "{wrong} of {read} were wrong: {rate} of the {population} unread beads "
            "(95% interval: {low} to {high}).",
            wrong=errors.count,
            read=errors.out_of,
            rate=f"{errors.rate:.1%}",
            population=f"{self.population:,}",
            low=f"{low:.1%}",
            high=f"{high:.1%}",
        )

    def told_waiting(self) -> str:
        left = len(self.waiting)
        told = n_(
            "{n} bead of the audit is left to read.",
            "{n} beads of the audit are left to read.",
            left,
        )
        return told if left else ""


def review_progress(project: Project, text_id: int | None = None) -> tuple[int, int]:
    decided = selection(text_id, ("confirmed", "rejected"))
    return corpus.count(project, decided), corpus.count(project, selection(text_id))


def in_spelling(project: Project, ids: Sequence[int], layer: Layer) -> dict[int, Bead]:
    """Beads with their sentences in a spelling layer, for reading only."""
    beads = corpus.beads_by_id(project, ids)
    for side in (SOURCE, TARGET) if layer != "original" else ():
        texts = {
            key: "\n".join(s.text for s in bead.sentences(side)) for key, bead in beads.items()
        }
        rewrite = rewriter(project, side, layer, list(texts.values()))
        for key, bead in beads.items():
            lines = zip(bead.sentences(side), rewrite(texts[key], key).split("\n"), strict=False)
            beads[key] = bead.with_side(side, (s._replace(text=line) for s, line in lines))
    return beads


def in_order(project: Project, text_id: int) -> Sequence[int]:
    return stored.in_order(project.db, text_id)


def worst_first(project: Project, text_id: int | None = None) -> Sequence[int]:
    """The undecided beads. Those without a confidence, such as edited ones, come first."""
    return stored.worst_first(project.db, text_id)


def with_notes(project: Project, text_id: int | None = None) -> Sequence[int]:
    return stored.with_notes(project.db, text_id)


def loose(project: Project, text_id: int | None = None) -> Sequence[int]:
    """The loose translations that are not rejected, in order."""
    return stored.loose(project.db, text_id)


def doubtful_count(project: Project) -> int:
    """The undecided beads that are worth reading one by one."""
    return stored.doubtful_count(project.db, DOUBTFUL)


def needs_aligning(project: Project, text_id: int | None = None) -> bool:
    return allows_machine(project) and stored.has_unrated(project.db, text_id)


def following(project: Project, bead: Bead, kind: Kind, forward: bool = True) -> int | None:
    """The nearest bead of that kind in the same text. An uneven bead is any but 1:1."""
    return stored.following(project.db, bead, kind, forward, DOUBTFUL)


def sure(project: Project, least: float, text_id: int | None = None) -> Sure:
    return Sure(*stored.sure(project.db, text_id, least, 1000))


def confirm_sure(project: Project, least: float, text_id: int | None = None) -> Change:
    """Confirm the proposals with at least this confidence. They are recorded as not read."""
    with project.edit(N_("Confirm beads in bulk"), f"≥ {least * 100:g}%", "bulk") as change:
        stored.confirm_sure(project.db, text_id, least)
    return change


def _audit_key(text_id: int | None) -> str:
    return f"alignment_audit:{text_id or 'all'}"


def start_audit(project: Project, size: int = 50, text_id: int | None = None) -> Change:
    """Draw at random from the beads that are proposed, or confirmed only in bulk."""
    with project.edit(N_("Draw an audit"), str(size)) as change:
        unread = stored.unread(project.db, text_id)
        if not unread:
            raise UserError(_("Every bead has been read, so there is nothing to audit."))
        # Seeded by the step, so that it can be repeated and yet a second audit differs.
        rows = random.Random(change.step).sample(range(len(unread)), min(size, len(unread)))
        ids = [unread[row] for row in rows]
        beads = corpus.beads_by_id(project, ids)
        texts = [beads[bead_id].text_id for bead_id in ids]
        drawn = {"ids": ids, "texts": texts, "population": len(unread)}
        project.set_setting(_audit_key(text_id), drawn)
    return change


def audit(project: Project, text_id: int | None = None) -> Audit | None:
    """A sampled bead was right if it is confirmed, and wrong if it is rejected or regrouped."""
    drawn = project.setting(_audit_key(text_id))
    if drawn is None:
        return None
    # A bead that went with its whole text says nothing of the aligner.
    texts = {text.id for text in corpus.texts(project)}
    ids = [bead for bead, text in zip(drawn["ids"], drawn["texts"], strict=True) if text in texts]
    beads, waiting, wrong = corpus.beads_by_id(project, ids), [], 0
    for bead_id in list(ids):
        bead = beads.get(bead_id)
        if bead is not None and bead.is_noise:  # It says nothing of the aligner either.
            ids.remove(bead_id)
        elif bead is None or bead.status == "rejected":
            wrong += 1
        elif not bead.was_read:
            waiting.append(bead_id)
    return Audit(len(ids), drawn["population"], waiting, Share(wrong, len(ids) - len(waiting)))


def audits(project: Project) -> dict[int | None, Audit]:
    """The last of the whole project and of each text, where one was drawn."""
    scopes = [None, *(text.id for text in corpus.texts(project))]
    return {scope: found for scope in scopes if (found := audit(project, scope)) and found.drawn}
