"""Single sentences beside their references."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from nahgui.text.profiles import Profile
from nahgui.text.tokens import word_pattern


def sentence_scores(outputs: Sequence[str], references: Sequence[Sequence[str]]) -> list[float]:
    """Lower-cased chrF, which unlike BLEU still means something on one sentence."""
    from nahgui.translation.scoring.metrics import COUNTERS

    counts = COUNTERS["chrF"](outputs, references, False)
    return [counts.formula(row) for row in counts.rows]


def matches(output: str, reference: str, language: Profile) -> list[tuple[int, int]]:
    """The stretches of `output` whose words are in the reference, each used once, longest first."""
    found = list(word_pattern(language).finditer(output))
    words = [match[0].lower() for match in found]
    wanted = [word.lower() for word in word_pattern(language).findall(reference)]
    spans: list[tuple[int, int]] = []
    while True:
        at, there, size = SequenceMatcher(None, words, wanted, False).find_longest_match()
        if not size:
            return sorted(spans)
        spans.append((found[at].start(), found[at + size - 1].end()))
        words[at : at + size], wanted[there : there + size] = [" "] * size, [""] * size
