"""The default method: structure, lengths, punctuation, cognates and learnt words together.

Every score is a log likelihood ratio against unrelated text, so the scores add up, and leaving a
sentence without a partner costs only its prior. Each bead is scored twice: as part of a close
translation, and of a loose one.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from nahgui.alignment import calibration, decoding, marks, pauses, roots
from nahgui.alignment.clauses import Clauses, clauses
from nahgui.alignment.cognates import Cognates
from nahgui.alignment.features import pieces, stem
from nahgui.alignment.labels import Labels
from nahgui.alignment.lattice import CLOSE, LOOSE, Posteriors
from nahgui.alignment.lengths import LONGEST_RUN, Guess, LengthModel, Lengths
from nahgui.alignment.search import Search, both_ways, prior_table
from nahgui.alignment.settings import SETTINGS, Style
from nahgui.alignment.sides import Bitext
from nahgui.alignment.sketch import Hints, sketch
from nahgui.alignment.spans import Found, Spans, Weighted
from nahgui.alignment.threads import together
from nahgui.alignment.words import Translation
from nahgui.progress import Progress
from nahgui.text.ragged import pack

_OMISSIONS = (1, 0), (0, 1)  # In a table of shapes, the rows and the columns of the one-sided.


def _around(
    values: np.ndarray, window: int, beyond: Literal["constant", "edge"] = "constant"
) -> np.ndarray:
    """The sum in a window around each."""
    return np.convolve(np.pad(values, window // 2, beyond), np.ones(window), "valid")


@dataclass(frozen=True)
class _Fitted:
    """A style, with the shapes and lengths that it has in this text."""

    style: Style
    first_shapes: np.ndarray
    shapes: np.ndarray
    lengths: LengthModel

    @classmethod
    def guessed(cls, style: Style, guess: Guess) -> "_Fitted":
        priors = guess.tilted(np.array([*style.shapes]), np.array([*style.shapes.values()]))
        shapes = prior_table(dict(zip(style.shapes, priors, strict=True)))
        lengths = replace(guess.lengths, spread=style.spreads.usual, spreads=style.spreads)
        return cls(style, shapes, shapes, lengths)

    def with_shapes(self, edges: Spans, weights: np.ndarray) -> "_Fitted":
        source, target = edges.sizes()
        seen = np.bincount(source * (LONGEST_RUN + 1) + target, weights, self.shapes.size)
        seen = seen.reshape(self.shapes.shape) + self.style.prior_beads * self.first_shapes
        seen[_OMISSIONS] = np.minimum(seen[_OMISSIONS], self.style.most_omitted * seen.sum())
        return replace(self, shapes=seen / seen.sum())


class _Aligner:
    """What has been learnt of one bitext so far."""

    def __init__(self, text: Clauses) -> None:
        self.text = text
        self.bitext = bitext = text.bitext
        self.lengths, self.labels = Lengths(*bitext.characters), Labels.of(bitext)
        self.marks = marks.Marks.of(bitext.source), marks.Marks.of(bitext.target)
        self.pauses = pauses.Pauses.of(bitext.source), pauses.Pauses.of(bitext.target)
        self.stems, self.pieces = Cognates(bitext, stem), Cognates(bitext, pieces)
        i, j = map(np.concatenate, zip(self.pieces.anchors(), self.labels.anchors(), strict=True))
        hints = Hints((i, j), self.stems.rare(), self.labels, loose=True)
        self.path, loose, guess, _score = sketch(bitext.passages, self.lengths, hints)
        paired = self.path.two_sided()
        self.certainty = np.where(loose, SETTINGS.loose.sketched, SETTINGS.close.sketched) * paired
        self.styles = [_Fitted.guessed(style, guess) for style in (SETTINGS.close, SETTINGS.loose)]
        sketched = Weighted(self.path, self.certainty)
        self.beads = sketched.take(paired)
        self._fit_lengths(CLOSE, self._with_known(sketched.take(paired & ~loose)))

    def _with_known(self, beads: Weighted) -> Weighted:
        known = self.bitext.known
        return beads.plus(known, min(1, SETTINGS.known_beads / max(1, len(known.i0))))

    def _fit_lengths(self, state: int, beads: Weighted) -> None:
        fitted = self.styles[state]
        self.styles[state] = replace(fitted, lengths=self.lengths.refit(fitted.lengths, beads))

    def _learn(self, search: Search, found: Posteriors) -> None:
        """One step of expectation-maximisation, for all but the words."""
        least = SETTINGS.least_counted
        self.beads = search.likely(found.close + found.loose, least)
        self._fit_lengths(CLOSE, self._with_known(search.likely(found.close, least)))
        self._fit_lengths(LOOSE, search.likely(found.loose, least))
        self.styles = [
            fitted.with_shapes(search.edges, chances * ~search.forced)
            for fitted, chances in zip(self.styles, (found.close, found.loose), strict=True)
        ]

    def _form(self, search: Search) -> np.ndarray:
        """The evidence of all but the words, in a row for each style."""
        edges = search.edges
        form, paused = together(
            lambda: self._lengths_and_marks(edges), lambda: pauses.score(*self.pauses, edges)
        )
        form[CLOSE] += paused
        return form

    def _lengths_and_marks(self, edges: Spans) -> np.ndarray:
        shared = marks.score(*self.marks, self._with_known(self.beads), edges)
        shared += self.labels.score(edges) + self.bitext.earlier.of(edges)
        lengths = self.lengths.scores([fitted.lengths for fitted in self.styles], edges)
        return SETTINGS.lengths * lengths + shared

    def _posteriors(self, search: Search, evidence: np.ndarray, temper: float = 1) -> Posteriors:
        close, loose = (
            search.log_priors(fitted.shapes) + temper * own
            for fitted, own in zip(self.styles, evidence, strict=True)
        )
        # A row that is only rated shows nothing of the style around it.
        return search.posteriors(close, np.where(search.forced, close, loose))

    @cached_property
    def _translation(self) -> Translation:
        return Translation(self.bitext, pieces)

    @cached_property
    def _roots(self) -> roots.Roots | None:
        files = roots.files(self.bitext)
        return roots.Roots(self._translation.directions, files) if files else None

    def _cognates(self, side: int, beads: Weighted, edges: Spans) -> np.ndarray:
        stems, pieces = (each.score(side, beads, edges) for each in (self.stems, self.pieces))
        return SETTINGS.cognate_stems * stems + SETTINGS.cognate_pieces * pieces

    def _words(self, edges: Spans, translate: bool) -> np.ndarray:
        beads = self.beads.take(self.beads.weights > SETTINGS.least_taught)
        beads = beads.plus(self.bitext.known, 1)
        evidence = both_ways(self._cognates, beads, edges)
        if self._roots:
            evidence += SETTINGS.roots * both_ways(self._roots.score, beads, edges)
        if translate:
            evidence += SETTINGS.learnt * self._translation.score(beads, edges)
        return evidence

    def _in_gap(self) -> np.ndarray:
        return _around(~self.path.two_sided(), SETTINGS.shortest_gap) == SETTINGS.shortest_gap

    def _radius(self) -> np.ndarray:
        """Wider where the path is doubtful, and near omissions: a lost path skips ahead on one side
        and later on the other, and the true one is then as far away as it skipped."""
        doubt = _around(1 - self.certainty, SETTINGS.doubt_window, "edge") / SETTINGS.doubt_window
        skipped = _around(self._in_gap(), SETTINGS.gap_window)
        extra = np.maximum(SETTINGS.widening * doubt**2, skipped)
        extra = np.interp(np.arange(self.bitext.source.size + 1), self.path.i1, extra)
        extra *= min(1, SETTINGS.extra_cells / (2 * extra.sum() + 1))
        return (SETTINGS.narrowest + extra).astype(int)

    def _search(self) -> Search:
        """Only the beads that have some chance by their form."""
        shapes, shift = SETTINGS.close.shapes, self.styles[CLOSE].lengths.shift
        search = Search.near(self.bitext, self.path, self._radius(), shapes, shift, SETTINGS.slack)
        form, kept = self._form(search), ~search.edges.two_sided()
        rivals = [SETTINGS.costly_gaps] if self._in_gap().sum() > SETTINGS.shortest_gap else []
        for moves in (SETTINGS.pruning_transitions, *rivals):
            found = self._posteriors(replace(search, moves=moves), form, SETTINGS.pruning_temper)
            kept |= found.close + found.loose > SETTINGS.least_searched
        return replace(search, moves=SETTINGS.transitions).only(kept)

    def improve(self, translate: bool) -> decoding.Path:
        search = self._search()
        words = self._words(search.edges, translate)
        by_style = np.array([np.maximum(words, weight * words) for weight in SETTINGS.mismatch])
        self._learn(search, self._posteriors(search, self._form(search) + by_style))
        evidence = self._form(search) + by_style
        self._learn(search, self._posteriors(search, evidence))
        found = self._posteriors(search, evidence, SETTINGS.temper)
        path = decoding.best_path(self.text, search, found, words)
        self.path = path.spans
        self.certainty = np.where(path.loose, path.meeting, path.posterior * self.path.two_sided())
        return path

    def rated(self, path: decoding.Path) -> Found:
        beads = decoding.beads(self.text, self.labels, path)
        lengths = self.lengths.score(self.styles[CLOSE].lengths, beads.spans)
        found = calibration.calibrated(self.bitext, beads, lengths, self.marks)
        return found._replace(spans=self.text.as_sentences(found.spans))


def _moved(before: Spans, after: Spans) -> float:
    corners = [pack(path.i1, path.j1) for path in (before, after)]
    paired = after.two_sided()
    return float((paired & ~np.isin(corners[1], corners[0])).sum() / max(1, paired.sum()))


def combined(bitext: Bitext, progress: Progress) -> Found:
    aligner = _Aligner(clauses(bitext))
    path = aligner.improve(translate=False)
    for done in range(SETTINGS.most_passes):
        progress((done + 1) / (done + 2))  # Most texts settle in a pass or two.
        before, path = path, aligner.improve(translate=True)
        found = aligner.rated(path)
        if _moved(before.spans, path.spans) < SETTINGS.settled or (done and not found.related):
            break
    return found
