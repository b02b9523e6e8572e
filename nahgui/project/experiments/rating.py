"""A blind evaluation: people rate the systems' translations without knowing whose they are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random
from statistics import fmean

import numpy as np

from nahgui.errors import UserError, check_choice
from nahgui.formats.plain import clean
from nahgui.i18n import N_, _
from nahgui.project.core import Change, Project
from nahgui.project.experiments.records import Run
from nahgui.project.gate import Gate
from nahgui.store import evaluations as stored
from nahgui.store import experiments, judgements
from nahgui.store.evaluations import SCALE, Evaluation, Output
from nahgui.store.judgements import Kind

CRITERIA = {"meaning": N_("Meaning"), "fluency": N_("Fluency")}
QUESTIONS = {
    "meaning": N_("How much of the original's meaning does it give?"),
    "fluency": N_("Whatever it means, how well is it written?"),
}
POINTS = {
    "meaning": (
        N_("None of it"),
        N_("Little"),
        N_("About half"),
        N_("Most of it"),
        N_("All of it"),
    ),
    "fluency": (N_("Incomprehensible"), N_("Broken"), N_("Awkward"), N_("Good"), N_("Flawless")),
}
USUAL_SIZE, MOST_SENTENCES = 50, 1000
_DRAWS = 2000  # This and the next are as in the intervals of agreement.
_PRIOR = 0.5


@dataclass(frozen=True)
class Mean:
    value: float
    low: float  # This and the next: the 95% interval.
    high: float
    sentences: int
    raters: int

    @property
    def shown(self) -> tuple[str, str]:
        return f"{self.value:.2f}", f"{self.low:.1f}–{self.high:.1f}"


def draw(
    project: Project, of: Sequence[Run], size: int = USUAL_SIZE, seed: int = 1, name: str = ""
) -> Evaluation:
    """Sample the test sentences that all these runs translated. Equal outputs are rated once."""
    if not (1 <= size <= MOST_SENTENCES and 0 <= seed < 2**31):
        raise UserError(
            _(
                "Choose from 1 to {most} sentences, and a seed of up to 9 digits.",
                most=MOST_SENTENCES,
            )
        )
    sources = [set(experiments.sources(project.db, run.id)) for run in of]
    shared = sorted(set.intersection(*sources)) if of else []
    if not shared or len({run.setup.side for run in of}) > 1:
        raise UserError(_("Choose systems that translated the same test sentences."))
    random = Random(seed)
    sample = random.sample(shared, min(size, len(shared)))
    written = [experiments.outputs_for(project.db, run.id, sample) for run in of]
    newest = max(run.id for run in of)
    tested = {line.source: line for line in experiments.sentences(project.db, newest)}
    name = clean(name) or _("Evaluation {n}", n=len(evaluations(project)) + 1)
    with project.edit(N_("Draw a blind evaluation"), name, "bulk"):
        made, outputs = Evaluation(project.db.new_id(), name, of[0].setup.side, seed), []
        for source in sample:
            distinct = sorted({by_source[source] for by_source in written})
            about = made.id, tested[source].text_id, source, tested[source].reference
            shuffled = random.sample(distinct, len(distinct))
            outputs += [Output(project.db.new_id(), *about, one) for one in shuffled]
        stored.save(project.db, made, outputs)
    return made


def evaluations(project: Project) -> list[Evaluation]:
    """The oldest first."""
    return stored.evaluations(project.db)


def evaluation(project: Project, id_or_name: int | str | None = None) -> Evaluation:
    """By default, the newest."""
    for one in reversed(evaluations(project)):
        if id_or_name is None or str(id_or_name).casefold() in (str(one.id), one.name.casefold()):
            return one
    raise UserError(_("This project has no such evaluation. Draw one under Experiments."))


def remove(project: Project, of: Evaluation) -> Change:
    """Its ratings stay in the log, and count no more in the results."""
    with project.edit(N_("Remove an evaluation"), of.name) as change:
        judgements.withdraw(project.db, Kind.EVALUATION, [(of.id,)])
    return change


def sentences(project: Project, of: Evaluation) -> list[list[Output]]:
    """For each, its translations, in the order in which to show them."""
    found = stored.outputs(project.db, of.id)
    return [list(some) for _source, some in groupby(found, lambda one: one.source)]


def may_leave(gate: Gate, outputs: Iterable[Output]) -> bool:
    """A system that was trained on a private text may write its words."""
    return all(
        gate.lets_copy(one.text_id, one.source, one.reference) and gate.lets_words(one.output)
        for one in outputs
    )


def own_ratings(project: Project, ids: Iterable[int]) -> dict[int, dict[str, int]]:
    """The present author's, by output and criterion."""
    found: dict[int, dict[str, int]] = defaultdict(dict)
    for one in stored.ratings(project.db, ids):
        if one.rater == project.author:
            found[one.output_id][one.criterion] = one.rating
    return dict(found)


def rate(project: Project, output_id: int, **ratings: int | None) -> Change:
    """As `rate(project, id, meaning=4, fluency=2)`. None takes a rating back."""
    for criterion, rating in ratings.items():
        check_choice(criterion, CRITERIA)
        if rating is not None and rating not in SCALE:
            raise UserError(_("A rating is a whole number from 1 to 5."))
    if not (found := stored.outputs_by_id(project.db, [output_id])):
        raise UserError(_("No evaluation has that translation."))
    verdicts = {
        (output_id, criterion, project.author): None if rating is None else [int(rating)]
        for criterion, rating in ratings.items()
    }
    with project.edit(N_("Rate a translation"), found[0].output) as change:
        judgements.record(project.db, Kind.RATING, verdicts)
    return change


def means(project: Project, of: Sequence[Run]) -> dict[int, dict[str, Mean]]:
    """By run and criterion, over every evaluation that a run is in.

    It is in one if each of its translations of the sample is. So a run that is repeated, here or in
    another copy, keeps its ratings.
    """
    given: dict[tuple[int, str], list[tuple[str, stored.Rating]]] = defaultdict(list)
    for each in evaluations(project):
        ids = {(one.source, one.output): one.id for one in stored.outputs(project.db, each.id)}
        ratings = _of_whole_sentences(stored.ratings(project.db, ids.values()), ids)
        for run in (run for run in of if ratings and run.setup.side == each.side):
            written = experiments.outputs_for(project.db, run.id, {key[0] for key in ids}).items()
            own = {ids[key]: key[0] for key in written} if written <= ids.keys() else {}
            for one in (one for one in ratings if one.output_id in own):
                given[run.id, one.criterion].append((own[one.output_id], one))
    found: dict[int, dict[str, Mean]] = defaultdict(dict)
    for (run_id, criterion), some in given.items():
        by_sentence = defaultdict(list)
        for source, one in some:
            by_sentence[source].append(one.rating)
        found[run_id][criterion] = _mean(by_sentence, len({one.rater for _source, one in some}))
    return dict(found)


def _of_whole_sentences(
    ratings: Sequence[stored.Rating], ids: Mapping[tuple[str, str], int]
) -> list[stored.Rating]:
    """A person's ratings of a sentence count once all its translations have one.

    Otherwise the rows' means would be of different sentences, and would tell whose the
    translation just rated is while the others wait.
    """
    sources = {key: source for (source, _output), key in ids.items()}
    wanted = Counter(sources.values())
    groups = defaultdict(list)
    for one in ratings:
        groups[sources[one.output_id], one.criterion, one.rater].append(one)
    return [one for key, some in groups.items() if len(some) == wanted[key[0]] for one in some]


def _mean(by_sentence: Mapping[str, list[int]], raters: int) -> Mean:
    """Rubin's Bayesian bootstrap over the sentences, each with its raters' mean.

    Half a sentence at each end of the scale keeps a few equal ratings from claiming certainty.
    """
    times = Counter(map(fmean, by_sentence.values()))
    value = fmean(times.elements())
    values, weights = zip(
        *sorted(times.items()), (SCALE[0], _PRIOR), (SCALE[-1], _PRIOR), strict=True
    )
    draws = np.random.default_rng(0).dirichlet(weights, _DRAWS) @ np.array(values)
    low, high = map(float, np.percentile(draws, [2.5, 97.5]))
    return Mean(value, min(value, low), max(value, high), len(by_sentence), raters)
