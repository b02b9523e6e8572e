"""Byte-pair encoding (Sennrich et al. 2016): frequent words stay whole, rare ones are cut."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise

Merge = tuple[str, str]


def learn_merges(counts: Mapping[str, int], size: int) -> list[Merge]:
    """Join the commonest two neighbours, `size` times."""
    words, weights = [list(word) for word in counts], list(counts.values())
    totals: Counter[Merge] = Counter()
    holders: defaultdict[Merge, set[int]] = defaultdict(set)
    for index, word in enumerate(words):
        for pair in pairwise(word):
            totals[pair] += weights[index]
            holders[pair].add(index)
    queue = [(-total, pair) for pair, total in totals.items()]
    heapq.heapify(queue)
    merges: list[Merge] = []
    while queue and len(merges) < size and queue[0][0] < -1:
        queued, best = heapq.heappop(queue)
        if -queued != totals[best]:
            heapq.heappush(queue, (-totals[best], best))
            continue
        merges.append(best)
        piece, new = "".join(best), set()
        for index in holders.pop(best):
            for pair in pairwise(words[index]):
                totals[pair] -= weights[index]
            words[index] = _merge(words[index], best)
            for pair in pairwise(words[index]):
                totals[pair] += weights[index]
                if piece in pair:
                    holders[pair].add(index)
                    new.add(pair)
        for pair in new:
            heapq.heappush(queue, (-totals[pair], pair))
    return merges


def cut(word: str, ranks: Mapping[Merge, int]) -> list[str]:
    pieces = list(word)
    while known := [pair for pair in pairwise(pieces) if pair in ranks]:
        pieces = _merge(pieces, min(known, key=ranks.__getitem__))
    return pieces


def _merge(pieces: list[str], pair: Merge) -> list[str]:
    merged: list[str] = []
    for piece in pieces:
        if merged and piece == pair[1] and merged[-1] == pair[0]:
            merged[-1] += piece
        else:
            merged.append(piece)
    return merged
