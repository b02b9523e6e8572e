"""A system's scores, each with the bootstrap samples that intervals and comparisons need."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from operator import ne

import numpy as np

from nahgui.errors import UserError
from nahgui.i18n import _
from nahgui.progress import Progress, silent
from nahgui.text.folding import tidy
from nahgui.text.profiles import Profile, profile
from nahgui.text.tokens import word_pattern

METRICS = ("BLEU", "chrF", "chrF++", "TER", "NIST", "WER", "PER")
ERROR_RATES = frozenset({"TER", "WER", "PER"})  # Lower is better.
RESAMPLES = 1000  # sacreBLEU's, after Koehn 2004.
SEED = 12345  # sacreBLEU's, so that its own tests draw the same samples.
SIGNIFICANT = 0.05
MAX_WORDS = 2000  # In a line. Edit distances take the square of it.


@dataclass(frozen=True)
class Style:
    """What counts as a difference."""

    case: bool = False
    punctuation: bool = True

    @property
    def key(self) -> str:
        return f"{'cased' if self.case else 'lower'}{'' if self.punctuation else '-words'}"


PLAIN = Style()
STYLES = tuple(Style(*choice) for choice in product((False, True), (True, False)))


@dataclass(frozen=True)
class Score:
    value: float
    signature: str
    samples: np.ndarray  # The score on each resampled test set.
    outputs: Sequence[str] = ()  # The lines that were scored.

    @property
    def interval(self) -> tuple[float, float]:
        """The central 95% of the samples."""
        ordered, tail = np.sort(self.samples), len(self.samples) // 40
        return float(ordered[tail]), float(ordered[-1 - tail])

    @property
    def margin(self) -> float:
        low, high = self.interval
        return (high - low) / 2


def score(
    outputs: Sequence[str],
    references: Sequence[str | Sequence[str]],
    style: Style = PLAIN,
    language: Profile | None = None,
    metrics: Sequence[str] = METRICS,
    progress: Progress = silent,
) -> dict[str, Score]:
    """Score detokenised lines, each against one reference or several.

    `language` says which signs are letters, and not punctuation.
    """
    from nahgui.translation.scoring.metrics import COUNTERS

    each = [[lines] if isinstance(lines, str) else lines for lines in references]
    _check(outputs, each)
    words = word_pattern(language or profile()).findall

    def styled(line: str) -> str:
        return tidy(line) if style.punctuation else " ".join(words(tidy(line)))

    sides = [styled(line) for line in outputs], [[*map(styled, lines)] for lines in each]
    scores, size = {}, len(references)
    for done, name in enumerate(metrics):
        progress(done / len(metrics))
        counts = COUNTERS[name](sides[0], sides[1], style.case)
        random = np.random.default_rng(SEED)
        draws = (np.bincount(random.choice(size, size), minlength=size) for _n in range(RESAMPLES))
        scores[name] = Score(
            float(counts.formula(counts.rows.sum(0))),
            counts.signature + ("" if style.punctuation else "|punctuation:removed"),
            np.array([counts.formula(drawn @ counts.rows) for drawn in draws]),
            outputs,
        )
    return scores


def check_lengths(outputs: int, references: int) -> None:
    if not references:
        raise UserError(_("There are no references to score against."))
    if outputs != references:
        raise UserError(
            _(
                "There are {outputs} lines for {references} references. "
                "Each reference needs one line, in the same order.",
                outputs=outputs,
                references=references,
            )
        )


def _check(outputs: Sequence[str], references: Sequence[Sequence[str]]) -> None:
    check_lengths(len(outputs), len(references))
    for number, (output, lines) in enumerate(zip(outputs, references, strict=True), 1):
        if any(len(line.split()) > MAX_WORDS for line in (output, *lines)):
            raise UserError(
                _("Line {line} has more than {most} words.", line=number, most=MAX_WORDS)
            )


def p_value(one: Score, other: Score) -> float:
    """The paired bootstrap test, as sacreBLEU has it. Both need the same references.

    That test finds certainty in a handful of lines. So the result is never under the chance that
    one system would win, by coin tosses, every line in which the two differ.
    """
    gaps = np.abs(one.samples - other.samples)
    # A tie counts, or two identical systems would differ significantly.
    as_large = gaps - gaps.mean() >= abs(one.value - other.value)
    differing = sum(map(ne, one.outputs, other.outputs))
    least = 0.5 ** (differing - 1) if differing else 0
    return max(least, (int(as_large.sum()) + 1) / (len(gaps) + 1))


def decimals(metric: str) -> int:
    return 2 if metric == "NIST" else 1
