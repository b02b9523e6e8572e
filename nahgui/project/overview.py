"""A project at a glance: its sizes, how far each review has come, and what to do next."""

from dataclasses import dataclass

from nahgui.i18n import _, n_
from nahgui.project import cleaning, corpus, morphology, variants, words
from nahgui.project.core import Project
from nahgui.project.lexicon import dictionary
from nahgui.project.testsets import verification
from nahgui.store import experiments

# Enough of each kind of review for the next step to be the better use of a linguist's time.
_ENOUGH = 100


@dataclass(frozen=True)
class Stage:
    workspace: str
    done: int
    total: int
    state: str  # In words.
    advice: str  # What to do there, if it is the next step.

    @property
    def calls_for_work(self) -> bool:
        return not self.total or self.done < min(self.total, _ENOUGH)


@dataclass(frozen=True)
class Overview:
    texts: int
    pairs: int
    vocabularies: tuple[tuple[int, int], ...]  # Tokens and types of each side.
    stages: tuple[Stage, ...]
    credits: str

    @property
    def next_stage(self) -> Stage:
        return next((stage for stage in self.stages if stage.calls_for_work), self.stages[-1])


def overview(project: Project) -> Overview:
    return Overview(
        len(corpus.texts(project)),
        corpus.count(project),
        tuple(words.vocabulary_size(project, side) for side in (0, 1)),
        _stages(project),
        project.remembered("credits", ""),
    )


def _review(workspace: str, progress: tuple[int, int], advice: str) -> Stage:
    done, total = progress
    state = _("{done} of {total} reviewed", done=f"{done:,}", total=f"{total:,}")
    return Stage(workspace, done, total, state if total else _("Not begun"), advice)


def _once(workspace: str, state: str, advice: str) -> Stage:
    return Stage(workspace, bool(state), bool(state), state or _("Not begun"), advice)


def _stages(project: Project) -> tuple[Stage, ...]:
    parallel = [text for text in corpus.texts(project) if not text.details.monolingual]
    beads = sum(text.reviewed for text in parallel), sum(text.beads for text in parallel)
    runs = experiments.count(project.db)
    return (
        _review(
            "alignment", beads, _("Read the doubtful alignments first: most errors are there.")
        ),
        _once(
            "cleaning",
            _("Checked") if cleaning.last_scan(project) else "",
            _("Look for duplicates, untranslated copies and other noise."),
        ),
        _review(
            "variants",
            variants.review_progress(project),
            _("Accept or split groups of spellings. Each decision improves the next suggestions."),
        ),
        _review(
            "morphology",
            morphology.review_progress(project),
            _("Correct the morphs of the words that teach the model most."),
        ),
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
        _once(
            "experiments",
            n_("{n} finished run", "{n} finished runs", runs) if runs else "",
            _("Train a translator, and see whether your curation helped."),
        ),
    )
