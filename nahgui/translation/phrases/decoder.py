"""Stack decoding with cube pruning, recombination, future costs and n-best lists.

A stack holds the hypotheses that cover the same number of source tokens. Coverage is the first
gap and a window of bits from there on, so a sentence may have any length. The features, in order,
are those of the options, one for each language model, distortion, and six orientations.
"""

import heapq
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nahgui.kernels import kernel
from nahgui.translation.language_model.model import END, START, UNKNOWN, LanguageModel

ORIENTATIONS = [f"{kind} {side}" for side in ("before", "after") for kind in "MSD"]
_SLOT = np.dtype([("key", np.int64), ("score", np.float32), ("next", np.int32)])
_NODE = np.dtype([("backoff", np.float32), ("suffix", np.int32)])
_ARC = np.dtype(
    [(name, np.float64) for name in ("score", "outlook")]
    + [(name, np.int64) for name in ("window", "previous", "option", "gap", "start", "end")]
    + [("rival", np.int64)]  # The next arc that was recombined with this one.
)
_MIX = -7046029254386353131


class Automata(NamedTuple):
    """Several language models as one hash table from (state, word) to (score, state)."""

    slots: np.ndarray
    nodes: np.ndarray
    words: np.ndarray  # For each target token, what each model calls it.
    empty: np.ndarray  # Each model's state with no context,
    opening: np.ndarray  # and at the start of a sentence.


class Options(NamedTuple):
    """The ways to translate the spans of one sentence, a row each."""

    starts: np.ndarray
    ends: np.ndarray
    targets: np.ndarray  # Padded with -1. A token that the models lack is <unk> to them.
    features: np.ndarray
    reordering: np.ndarray
    estimates: np.ndarray  # Language model scores out of context.


class Search(NamedTuple):
    pops: int = 200  # Hypotheses scored for each stack.
    beam: int = 60  # Hypotheses of each stack that are extended.
    options: int = 20  # Translations tried for each span.
    distortion: int = 6


def automata(models: Sequence[tuple[LanguageModel, np.ndarray]]) -> Automata:
    """Each model comes with its own number for each target token."""
    offsets = np.cumsum([0] + [len(model.keys) for model, _words in models])
    slots = np.zeros(1 << int(1.6 * offsets[-1]).bit_length(), _SLOT)
    slots["key"] = -1
    nodes, opening = np.zeros(offsets[-1], _NODE), []
    for offset, (model, _words) in zip(offsets, models, strict=False):
        # A node that nothing extends is the same state as its suffix, so more hypotheses merge.
        telling = (np.bincount(model.contexts, minlength=len(model.keys)) > 0) | (
            model.backoffs != 0
        )
        states = np.arange(len(model.keys))
        for level in model.orders():
            states[level] = np.where(telling[level], states[level], states[model.suffixes[level]])
        own = nodes[offset : offset + len(states)]
        own["backoff"], own["suffix"] = model.backoffs, model.suffixes + offset
        scores = model.probabilities.astype(np.float64)
        _insert(slots, model.keys[1:] + (offset << 32), scores[1:], states[1:] + offset)
        opening.append(states[START + 1] + offset)
    words = np.column_stack([words for _model, words in models]).astype(np.int32)
    return Automata(slots, nodes, words, offsets[:-1].copy(), np.array(opening))


@kernel
def _slot(slots: np.ndarray, key: int) -> int:
    at = ((key * _MIX) >> 32) & (len(slots) - 1)
    while slots[at]["key"] != key and slots[at]["key"] != -1:
        at = (at + 1) & (len(slots) - 1)
    return at


@kernel
def _insert(slots: np.ndarray, keys: np.ndarray, scores: np.ndarray, states: np.ndarray) -> None:
    for index in range(len(keys)):
        slot = slots[_slot(slots, keys[index])]
        slot["key"], slot["score"], slot["next"] = keys[index], scores[index], states[index]


@kernel
def _advance(slots: np.ndarray, nodes: np.ndarray, state: Any, word: int) -> tuple[float, Any]:
    """p(w | h) is the n-gram's own probability, or else backoff(h) p(w | h less its first word)."""
    score = 0.0
    while True:
        slot = slots[_slot(slots, (state << 32) | word)]
        if slot["key"] != -1:
            return score + slot["score"], np.int64(slot["next"])
        score += nodes[state]["backoff"]
        state = np.int64(nodes[state]["suffix"])


@kernel
def _word(words: np.ndarray, token: int, model: int) -> int:
    return words[token, model] if token < len(words) else words[UNKNOWN, model]


@kernel
def estimates(models: Automata, targets: np.ndarray) -> np.ndarray:
    slots, nodes, words = models.slots, models.nodes, models.words
    scores = np.zeros((len(targets), len(models.empty)), np.float32)
    for row in range(len(targets)):
        for model in range(len(models.empty)):
            state = models.empty[model]
            for at in range(targets.shape[1]):
                if targets[row, at] >= 0:
                    word = _word(words, targets[row, at], model)
                    score, state = _advance(slots, nodes, state, word)
                    scores[row, model] += score
    return scores


def decode(
    options: Options, models: Automata, weights: np.ndarray, search: Search, nbest: int
) -> tuple[np.ndarray, np.ndarray]:
    """The best distinct translations: rows of options padded with -1, and their features."""
    size, own = int(options.ends.max()), options.features.shape[1]
    model_weights = weights[own:-7]
    fixed = options.features @ weights[:own]
    guess = fixed + options.estimates @ model_weights
    spans = options.starts * (size + 1) + options.ends
    ranked = np.lexsort((-guess, spans))
    bounds = np.searchsorted(spans[ranked], np.arange((size + 1) ** 2 + 1))
    first, stop = (edge.reshape(size + 1, size + 1) for edge in (bounds[:-1], bounds[1:]))
    stop = np.minimum(stop, first + search.options)
    turns = options.reordering * weights[-6:]
    future = _future(np.where(stop > first, guess[ranked.take(first, mode="clip")], -np.inf))
    ranking = (ranked, first, stop, fixed, guess, turns, future)
    arcs, scores, finals = _search(options, models, ranking, model_weights, weights[-7], search)
    return _best_paths(options, arcs, scores, finals, nbest)


@kernel
def _future(best: np.ndarray) -> np.ndarray:
    """future(i, j) = max(best option for i..j, future(i, k) + future(k, j))."""
    for start in range(len(best) - 1, -1, -1):
        best[start, start] = 0
        for end in range(start + 2, len(best)):
            for cut in range(start + 1, end):
                best[start, end] = max(best[start, end], best[start, cut] + best[cut, end])
    return best


@kernel
def _orientation(previous_start: int, previous_end: int, start: int, end: int) -> int:
    return 0 if start == previous_end else 1 if end == previous_start else 2


@kernel
def _cover(gap: int, window: int, start: int, end: int) -> tuple[int, int]:
    if start > gap:
        return gap, window | (((1 << (end - start)) - 1) << (start - gap))
    gap, window = end, window >> min(end - start, 63)
    while window & 1:
        gap, window = gap + 1, window >> 1
    return gap, window


@kernel
def _search(
    options: Options,
    models: Automata,
    ranking: tuple,
    model_weights: np.ndarray,
    jump_weight: float,
    search: Search,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The arcs of the search graph, their language model scores, and the complete hypotheses."""
    ranked, first, stop, fixed, guess, turns, future = ranking
    slots, nodes, words, targets = models.slots, models.nodes, models.words, options.targets
    size, count, limit = len(future) - 1, len(model_weights), search.distortion
    arcs = np.zeros(size * search.pops + 1, _ARC)
    states, scores = np.empty((len(arcs), count), np.int64), np.zeros((len(arcs), count))
    stacks, heights = np.zeros((size + 1, search.pops), np.int64), np.zeros(size + 1, np.int64)
    arcs[0]["option"] = arcs[0]["rival"] = arcs[0]["start"] = -1
    for model in range(count):
        states[0, model] = models.opening[model]
    heights[0], used, longest = 1, 1, 1
    for option in range(len(fixed)):
        longest = max(longest, options.ends[option] - options.starts[option])
    merged = np.empty(4 * search.pops, np.int64)
    queue = [(0.0, 0, 0, 0.0, 0.0)]  # Cost, hypothesis, rank of the option, score, future score.

    for covered in range(1, size + 1):
        # Each hypothesis and span that lead here enter the queue with the span's best option.
        queue.clear()
        for length in range(1, min(longest, covered) + 1):
            for place in range(heights[covered - length]):
                previous = stacks[covered - length, place]
                arc = arcs[previous]
                for start in range(arc["gap"], min(arc["gap"] + limit, size - length) + 1):
                    end, jump = start + length, abs(start - arc["end"])
                    if start > arc["gap"] and end - arc["gap"] > limit:
                        break
                    taken = arc["window"] >> (start - arc["gap"]) & ((1 << min(length, 62)) - 1)
                    if taken or jump > limit or first[start, end] == stop[start, end]:
                        continue
                    gap, window = _cover(arc["gap"], arc["window"], start, end)
                    # The jump back to the gap is foreseen (Moore and Quirk 2007).
                    ahead = jump_weight * abs(end - gap) if gap < size else 0.0
                    at = gap
                    while window:
                        if window & 1:
                            ahead, gap = ahead + future[gap, at], at + 1
                        at, window = at + 1, window >> 1
                    ahead += future[gap, size]
                    if ahead > -np.inf:
                        turn = _orientation(arc["start"], arc["end"], start, end)
                        base = arc["score"] + jump_weight * jump
                        base += turns[arc["option"], 3 + turn] if previous else 0.0
                        option = ranked[first[start, end]]
                        hope = base + ahead + guess[option] + turns[option, turn]
                        queue.append((-hope, previous, first[start, end], base, ahead))
        heapq.heapify(queue)

        merged.fill(-1)
        for _pop in range(search.pops):
            if not queue:
                break
            _hope, previous, rank, base, ahead = heapq.heappop(queue)
            option, arc, new = ranked[rank], arcs[previous], arcs[used]
            start, end = options.starts[option], options.ends[option]
            turn = _orientation(arc["start"], arc["end"], start, end)
            if rank + 1 < stop[start, end]:
                hope = base + ahead + guess[ranked[rank + 1]] + turns[ranked[rank + 1], turn]
                heapq.heappush(queue, (-hope, previous, rank + 1, base, ahead))
            score = base + fixed[option] + turns[option, turn]
            if covered == size:
                score += turns[option, 3 if end == size else 5]
            new["gap"], new["window"] = _cover(arc["gap"], arc["window"], start, end)
            # What follows depends only on the coverage, the last option and the models' states.
            key = ((new["gap"] * _MIX + new["window"]) * _MIX + option) * _MIX
            for model in range(count):
                state, total = states[previous, model], 0.0
                for at in range(targets.shape[1]):
                    if targets[option, at] < 0:
                        break
                    word = _word(words, targets[option, at], model)
                    step, state = _advance(slots, nodes, state, word)
                    total += step
                if covered == size:
                    total += _advance(slots, nodes, state, words[END, model])[0]
                states[used, model], scores[used, model] = state, total
                score += model_weights[model] * total
                key = (key + state) * _MIX
            new["score"], new["outlook"], new["rival"] = score, score + ahead, -1
            new["previous"], new["option"], new["start"], new["end"] = previous, option, start, end

            at = (key >> 32) % len(merged)
            while merged[at] >= 0:
                other = arcs[merged[at]]
                same = other["option"] == option and other["gap"] == new["gap"]
                for model in range(count):
                    same &= states[merged[at], model] == states[used, model]
                if same and other["window"] == new["window"]:
                    break
                at = (at + 1) % len(merged)
            if merged[at] >= 0 and arcs[merged[at]]["score"] >= score:
                new["rival"], arcs[merged[at]]["rival"] = arcs[merged[at]]["rival"], used
            else:
                new["rival"], merged[at] = merged[at], used
            used += 1

        queue.clear()
        for at in range(len(merged)):
            winner = merged[at]
            if winner >= 0:
                queue.append((-arcs[winner]["outlook"], winner, 0, 0.0, 0.0))
        heapq.heapify(queue)
        heights[covered] = len(queue) if covered == size else min(len(queue), search.beam)
        for place in range(heights[covered]):
            stacks[covered, place] = heapq.heappop(queue)[1]
    return arcs, scores, stacks[size, : heights[size]]


@kernel
def _best_paths(
    options: Options, arcs: np.ndarray, scores: np.ndarray, finals: np.ndarray, nbest: int
) -> tuple[np.ndarray, np.ndarray]:
    """A* from the end: an arc's own score is exactly the best way to reach it.

    A path is dropped where a better one has reached the same hypothesis with the same words.
    """
    size, own, count = options.ends.max(), options.features.shape[1], scores.shape[1]
    paths = np.full((nbest, size), -1, np.int64)
    features = np.zeros((nbest, own + count + 7))
    steps = [(0, 0)]  # An arc, and the step after it.
    queue = [(0.0, 0, 0, 0)]
    queue.clear()
    for place in range(len(finals)):
        arc = finals[place]
        while arc >= 0:
            queue.append((-arcs[arc]["score"], arc, 0, 0))
            arc = arcs[arc]["rival"]
    heapq.heapify(queue)
    seen, found = {1}, 0
    while queue and found < nbest:
        cost, arc, after, words = heapq.heappop(queue)
        for at in range(options.targets.shape[1] - 1, -1, -1):
            token = options.targets[arcs[arc]["option"], at]
            if token >= 0:
                words = (words + token + 1) * _MIX
                words ^= words >> 29
        previous = arcs[arc]["previous"]
        if words + previous in seen:
            continue
        seen.add(words + previous)
        steps.append((arc, after))
        rival = previous
        while previous and rival >= 0:
            loss = arcs[previous]["score"] - arcs[rival]["score"]
            heapq.heappush(queue, (cost + loss, rival, len(steps) - 1, words))
            rival = arcs[rival]["rival"]
        if previous:
            continue
        step, place, row = len(steps) - 1, 0, features[found]
        while step:
            arc, step = steps[step]
            here, before = arcs[arc], arcs[arcs[arc]["previous"]]
            option = paths[found, place] = here["option"]
            turn = _orientation(before["start"], before["end"], here["start"], here["end"])
            for feature in range(own):
                row[feature] += options.features[option, feature]
            for model in range(count):
                row[own + model] += scores[arc, model]
            row[-7] += abs(here["start"] - before["end"])
            row[turn - 6] += options.reordering[option, turn]
            if place:
                row[turn - 3] += options.reordering[before["option"], 3 + turn]
            if not step:
                turn = 0 if here["end"] == size else 2
                row[turn - 3] += options.reordering[option, 3 + turn]
            place += 1
        found += 1
    return paths[:found], features[:found]
