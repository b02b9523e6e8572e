"""The default method: lengths, punctuation, cognates and a learnt translation model together.

Every score is a log likelihood ratio against unrelated text, so the scores add up, and leaving a
sentence without a partner costs only its prior.
"""

from functools import cached_property

import numpy as np

from nahgui.alignment import lattice, marks
from nahgui.alignment.cognates import Cognates
from nahgui.alignment.lengths import LONGEST_RUN, Lengths
from nahgui.alignment.search import Search, both_ways, prior_table
from nahgui.alignment.sides import Bitext
from nahgui.alignment.sketch import sketch
from nahgui.alignment.spans import Found, Spans, Weighted
from nahgui.alignment.spelling import pieces, stem
from nahgui.alignment.words import Translation
from nahgui.progress import Progress
from nahgui.text.ragged import pack

_HALF = {(1, 0): 0.025, (2, 1): 0.06, (3, 1): 0.008, (3, 2): 0.003, (4, 1): 0.002, (5, 1): 0.0005}
_HALF |= {(4, 2): 0.0004, (1, 1): 0.78, (2, 2): 0.015, (3, 3): 0.001}
PRIORS = _HALF | {(target, source): prior for (source, target), prior in _HALF.items()}
_PRIOR_BEADS = 30  # What the priors are worth, against the shapes that the text shows.
_KNOWN_BEADS = 100  # Known pairs may be in another style, so together they count for no more.
_LENGTHS, _COGNATES = 0.8, 0.4  # Weights, against 1 for the translation model.
_TEMPER = 0.75  # The evidence overlaps, so untempered posteriors are too sure.
_SLACK = 0.1
_EXTRA_CELLS = 100_000  # For widening the band, so that a hopeless text takes little memory.
_MOST_PASSES, _SETTLED = 4, 0.03  # Stop once a pass moves less than this share of the pairs.
_FEWEST_TO_JUDGE = 8


class _Aligner:
    """What has been learnt of one bitext so far."""

    def __init__(self, bitext: Bitext) -> None:
        self.bitext = bitext
        self.lengths = Lengths(*bitext.characters)
        self.marks = marks.Marks.of(bitext.source), marks.Marks.of(bitext.target)
        self.stems, self.pieces = Cognates(bitext, stem), Cognates(bitext, pieces)
        hints = self.pieces.anchors(), self.stems.rare()
        self.path, self.length_model = sketch(bitext.passages, self.lengths, *hints)
        self.confidence = np.full(len(self.path.i0), 0.6)
        self.priors = prior_table(PRIORS)
        self._learn_style(Weighted(self.path, self.confidence).take(self.path.two_sided()))

    def _learn_style(self, beads: Weighted) -> None:
        known = self.bitext.known
        self.beads = beads
        self.styled = beads.plus(known, min(1, _KNOWN_BEADS / max(1, len(known.i0))))
        self.length_model = self.lengths.refit(self.length_model, self.styled)

    def _learn(self, search: Search, scores: np.ndarray) -> None:
        chances = search.posteriors(scores).alone
        self._learn_style(search.likely(chances, 0.02))
        source, target = search.edges.sizes()
        shapes = source * (LONGEST_RUN + 1) + target
        seen = np.bincount(shapes, chances * ~search.forced, self.priors.size)
        seen = seen.reshape(self.priors.shape) + _PRIOR_BEADS * prior_table(PRIORS)
        self.priors = seen / seen.sum()

    def _style(self, search: Search) -> np.ndarray:
        lengths = self.lengths.score(self.length_model, search.edges)
        punctuation = marks.score(*self.marks, self.styled, search.edges)
        priors = search.log_priors(self.priors) + self.bitext.earlier.of(search.edges)
        return priors + _LENGTHS * lengths + punctuation

    @cached_property
    def _translation(self) -> Translation:
        return Translation(self.bitext, pieces)

    def _cognates(self, side: int, beads: Weighted, edges: Spans) -> np.ndarray:
        return self.stems.score(side, beads, edges) + self.pieces.score(side, beads, edges)

    def _words(self, edges: Spans, translate: bool) -> np.ndarray:
        beads = self.beads.take(self.beads.weights > 0.2).plus(self.bitext.known, 1)
        evidence = _COGNATES * both_ways(self._cognates, beads, edges)
        if translate:
            evidence += self._translation.score(beads, edges)
        return evidence

    def _search(self) -> Search:
        """The band is wider where the path is doubtful, and holds only beads with some chance."""
        doubt = 1 - self.confidence * self.path.two_sided()
        doubt = np.convolve(np.pad(doubt, 7, "edge"), np.ones(15) / 15, "valid")
        rows = np.arange(self.bitext.source.size + 1)
        extra = 25 * np.interp(rows, self.path.i1, doubt) ** 2
        radius = (3 + extra * min(1, _EXTRA_CELLS / (2 * extra.sum() + 1))).astype(int)
        shift = self.length_model.shift
        search = Search.near(self.bitext, self.path, radius, PRIORS, shift, _SLACK, lattice.RUNS)
        chances = search.posteriors(self._style(search) * 0.6).alone
        return search.only((chances > 1e-5) | ~search.edges.two_sided())

    def improve(self, translate: bool) -> Found:
        search = self._search()
        words = self._words(search.edges, translate)
        self._learn(search, self._style(search) + words)
        scores = self._style(search) + words
        self._learn(search, scores)
        confidence = search.confidences(scores * _TEMPER)
        # The path with the most right beads to be expected, which the likeliest need not be.
        chosen = search.best(confidence - 0.45)
        self.path, self.confidence = search.edges.take(chosen), confidence[chosen]
        lengths = self.lengths.score(self.length_model, self.path)
        return Found(self.path, self.confidence, (lengths, words[chosen]))


def _moved(before: Spans, after: Spans) -> float:
    corners = [pack(path.i1, path.j1) for path in (before, after)]
    paired = after.two_sided()
    return float((paired & ~np.isin(corners[1], corners[0])).sum() / max(1, paired.sum()))


def combined(bitext: Bitext, progress: Progress) -> Found:
    aligner = _Aligner(bitext)
    progress(0.15)
    found = aligner.improve(translate=False)
    for turn in range(_MOST_PASSES):
        progress(1 - 0.6 / (turn + 1))
        before, found = found, aligner.improve(translate=True)
        found = _calibrated(bitext, found)
        if _moved(before.spans, found.spans) < _SETTLED or (turn and not found.related):
            break
    return found


def _plausibility(bitext: Bitext, found: Found) -> np.ndarray:
    """A posterior only weighs a bead against its rivals. This allows for the model's faults."""
    spans, passages = found.spans, bitext.passages
    owners, (lengths, words) = passages.holding(spans), found.evidence
    # A row that is only rated has no rival at all, and may be a misplaced one.
    odds = 0.65 * lengths + words + np.where(bitext.whole[owners], 2.3, 4)
    paired = np.where(sum(spans.sizes()) > 2, 0.992, 0.999) / (1 + np.exp(np.clip(-odds, -30, 30)))
    # Where the other side of a passage is empty, nothing shows that the sentence has no partner.
    alone = np.where(passages.two_sided()[owners], 0.97, 0.6)
    return np.where(spans.two_sided(), paired, alone)


def _calibrated(bitext: Bitext, found: Found) -> Found:
    lengths, words = found.evidence
    evidence = _LENGTHS * lengths + words
    paired, shorter = found.spans.two_sided(), min(side.size for side in bitext.sides)
    confidence = found.confidence * _plausibility(bitext, found)
    # The best path through unrelated texts gains about one nat a sentence, and has many rivals.
    gain = evidence[paired].sum() / max(1, shorter)
    convincing = gain > 1.3 or (gain > 0.3 and found.confidence[paired].mean() > 0.85)
    related = bool(convincing or bitext.known_related or shorter < _FEWEST_TO_JUDGE)
    return found._replace(confidence=confidence * (1 if related else 0.2), related=related)
