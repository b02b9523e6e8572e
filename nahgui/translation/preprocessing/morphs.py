"""A morph segmenter for normalised forms, taught by cuts made in their original spelling."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from nahgui.progress import Progress
from nahgui.translation.storage import cached


def learn_segmenter(
    words: list[str], morphs: dict[str, list[str]], cache: Path | None, progress: Progress
) -> bytes:
    from nahgui.morphology.segmenter import learn

    def segmenter() -> bytes:
        return learn(words, morphs or None, progress=progress).to_bytes()

    return cached(cache, "morphs", [words, morphs], segmenter) if words else b""


def carry_cuts(morphs: Sequence[str], form: str) -> list[str]:
    """Cut a word's normalised form where the linguist cut its original spelling."""
    original = "".join(morphs)
    moved = {}
    for block in Levenshtein.opcodes(original, form):
        for step in range(block.src_end - block.src_start):
            moved[block.src_start + step] = min(block.dest_start + step, block.dest_end)
    cuts = {0, len(form), *(moved.get(at, 0) for at in accumulate(map(len, morphs)))}
    return [form[start:end] for start, end in pairwise(sorted(cuts))]
