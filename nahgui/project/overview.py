"""A project at a glance: its sizes, how far each review has come, and what to do next."""

from dataclasses import dataclass, replace

from nahgui.i18n import _, n_
from nahgui.project import (
    alignment,
    cleaning,
    corpus,
    glossing,
    morphology,
    spelling,
    variants,
    words,
)
from nahgui.project.alignment import review
from nahgui.project.core import Project
from nahgui.project.lexicon import dictionary
from nahgui.project.testsets import verification
from nahgui.store import experiments, spelling_proposals
from nahgui.store.alignment import has_confirmed_in_bulk, read_count
from nahgui.store.merging import conflicts

# Enough of each kind of review for the next step to be the better use of a linguist's time.
_ENOUGH = 100


@dataclass(frozen=True)
class Stage:
    workspace: str
    done: int
    total: int
    state: str  # In words.
    advice: str  # What to do there, if it is the next step.
    calls_for_work: bool
    tab: str = ""  # If the stage is one tab of its workspace.


@dataclass(frozen=True)
class Overview:
    texts: int
    pairs: int
    vocabularies: tuple[tuple[int, int], ...]  # Tokens and types of each side.
    stages: tuple[Stage, ...]
    credits: str

    @property
    def next_stage(self) -> Stage:
        """Conflicts come first, as their items count as undecided everywhere else."""
        urgent_first = sorted(self.stages, key=lambda stage: stage.workspace != "team")
        return next((stage for stage in urgent_first if stage.calls_for_work), self.stages[-1])


def overview(project: Project) -> Overview:
    return Overview(
        len(corpus.texts(project)),
        corpus.count(project),
        tuple(words.vocabulary_size(project, side) for side in (0, 1)),
        _stages(project),
        _(project.remembered("credits", "")),
    )


def _review(workspace: str, progress: tuple[int, int], advice: str) -> Stage:
    done, total = progress
    state = _("{done} of {total} reviewed", done=f"{done:,}", total=f"{total:,}")
    wanted = not total or done < min(total, _ENOUGH)
    return Stage(workspace, done, total, state if total else _("Not begun"), advice, wanted)


def _next_in_alignment(project: Project, undecided: int) -> tuple[str, bool]:
    """The advice, and whether it is pressing: align, read, confirm the rest, and audit that."""
    audits = review.audits(project).values()
    if begun := next((audit for audit in audits if audit.waiting), None):
        return begun.told_waiting(), True
    little_read = read_count(project.db, _ENOUGH) < _ENOUGH
    if review.needs_aligning(project):
        return _("Align the sentences: go to Alignment, and choose “Align…”."), little_read
    doubtful = review.doubtful_count(project)
    if not (audits or (doubtful and little_read)) and has_confirmed_in_bulk(project.db):
        return _("Audit what you confirmed in bulk: in Alignment, press Ctrl+Shift+A."), True
    if doubtful:
        advice = n_(
            "Read the {n} doubtful bead. In a book, check the Outline first.",
            "Read the {n} doubtful beads. In a book, check the Outline first.",
            doubtful,
        )
        return advice, little_read
    if undecided:
        advice = _("No bead is in doubt. In Alignment, Ctrl+B confirms the rest in bulk.")
        return advice, little_read and not audits
    return _("Every bead is reviewed."), False


def _alignment(project: Project) -> Stage:
    done, total = alignment.review_progress(project)
    advice, pressing = _next_in_alignment(project, total - done)
    if not total:
        advice, pressing = _("Nothing to align yet"), True
    return replace(_review("alignment", (done, total), advice), calls_for_work=pressing)


def _cleaning(project: Project) -> Stage:
    done, total = cleaning.review_progress(project)
    advice = _("Look for duplicates, untranslated copies and other noise.")
    stage = _review("cleaning", (done, total), advice)
    if not cleaning.last_scan(project):
        return stage
    stage = replace(stage, state=cleaning.told_open(total - done))
    return stage if total else replace(stage, done=1, total=1, calls_for_work=False)


def _edition(project: Project) -> Stage:
    """Not every corpus needs one, so it calls for work only once it is begun."""
    # From the store: the edition's own code would load numpy before the first screen is filled.
    runs = spelling_proposals.runs(project.db, 0, spelling.orthography(project, 0)).values()
    done, total = sum(run.accepted for run in runs), sum(run.words for run in runs)
    state = _("{done} of {total} accepted", done=f"{done:,}", total=f"{total:,}")
    advice = _("Put the texts into one orthography: read the doubtful words, and accept the rest.")
    wanted = any(run.doubtful for run in runs) and done < _ENOUGH
    return Stage(
        "variants", done, total, state if total else _("Not begun"), advice, wanted, "edition"
    )


def _glossing(project: Project) -> Stage:
    """People gloss the sentences that they need, so it never calls for work."""
    found = glossing.coverage(project)
    state = _("{done} of {total} glossed", done=f"{found.analysed:,}", total=f"{found.words:,}")
    advice = _("Gloss sentences word by word, and copy them as examples for a paper.")
    state = state if found.analysed else _("Not begun")
    return Stage("morphology", found.analysed, found.words, state, advice, False, "glossing")


def _publishing() -> Stage:
    advice = _("Publish an edition, a dictionary or a reading site, or export the corpus.")
    return Stage("publish", 0, 0, _("Edition, dictionary, site"), advice, False)


def _experiments(project: Project) -> Stage:
    runs = experiments.count(project.db)
    state = n_("{n} finished run", "{n} finished runs", runs) if runs else _("Not begun")
    advice = _("Train a translator, and see whether your curation helped.")
    return Stage("experiments", bool(runs), 1, state, advice, not runs)


def _team(project: Project) -> Stage:
    left = len(conflicts.numbers(project.db))
    state = n_("{n} conflict", "{n} conflicts", left) if left else _("No conflicts")
    advice = (
        _("Settle what people decided differently. Until then it counts as undecided.")
        if left
        else _("Share out the work, merge your colleagues' copies, and measure agreement.")
    )
    return Stage("team", 0, 0, state, advice, bool(left))


def _stages(project: Project) -> tuple[Stage, ...]:
    return (
        _alignment(project),
        _cleaning(project),
        _review(
            "variants",
            variants.review_progress(project),
            _("Accept or split groups of spellings. Each decision improves the next suggestions."),
        ),
        _edition(project),
        _review(
            "morphology",
            morphology.review_progress(project),
            _("Correct the morphs of the words that teach the model most."),
        ),
        _glossing(project),
        _review(
            "lexicon",
            dictionary.review_progress(project),
            _("Confirm dictionary entries. They help the aligner and the translator."),
        ),
        _review(
            "testsets",
            verification.review_progress(project),
            _("Set a test set aside and verify its pairs."),
        ),
        _experiments(project),
        _team(project),
        _publishing(),
    )
