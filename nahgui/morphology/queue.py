"""The order in which words are worth a linguist's time."""

import heapq
from collections import Counter
from collections.abc import Iterable
from math import sqrt

from nahgui.morphology.analysis import Analysis

# What is left of a morph's doubt once a word ahead in the queue would settle it.
SETTLED = 0.3
AT_A_GLANCE = 12  # Letters. A longer word takes longer to decide, and must teach that much more.


def teaching_order(analyses: Iterable[Analysis]) -> list[str]:
    """Words whose doubtful morphs are doubtful in many others, without repeating a lesson."""
    doubts = {analysis.word: _doubts(analysis) for analysis in analyses}
    shared: Counter[str] = Counter()
    for own in doubts.values():
        shared.update(own)
    worth = {morph: sqrt(doubt) for morph, doubt in shared.items()}

    def cost(word: str) -> float:
        lesson = sum(doubt * worth[morph] for morph, doubt in doubts[word].items())
        return -lesson / max(len(word), AT_A_GLANCE)

    # Worth only falls, so a word that still leads after being scored again is the best one.
    waiting, order = [(cost(word), word) for word in doubts], []
    heapq.heapify(waiting)
    while waiting:
        stale, word = heapq.heappop(waiting)
        if (fresh := cost(word)) > 0.9 * stale:
            heapq.heappush(waiting, (fresh, word))
            continue
        order.append(word)
        for morph, doubt in doubts[word].items():
            worth[morph] *= 1 - (1 - SETTLED) * doubt
    return order


def _doubts(analysis: Analysis) -> dict[str, float]:
    """1 for a morph with even chances, 0 for a certain or an impossible one."""
    word = analysis.word
    return {
        word[start:end]: 4 * chance * (1 - chance) for start, end, chance in analysis.candidates
    }
