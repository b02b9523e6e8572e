import random

import numpy as np
import pytest
from rapidfuzz.distance import Indel

from nahgui.cleaning.side import as_bytes
from nahgui.cleaning.similar import Index


def index_of(texts):
    return Index(as_bytes(texts))


def babble(rng, length):
    return "".join(rng.choices("aeiuktlnmpsx", k=length))


@pytest.mark.parametrize("length", [20, 63, 64, 65, 129, 700])
def test_finds_what_comparing_everything_finds(length):
    rng = random.Random(length)
    texts = [babble(rng, length) for _ in range(60)]
    for text in texts[:30]:
        at = rng.randrange(length)
        texts.append(text[:at] + babble(rng, rng.randint(0, length // 15)) + text[at + 1 :])
    rows = np.arange(len(texts))
    found = index_of(texts).nearest(rows, rows, 0.85)
    for row, text in enumerate(texts):
        best = max(Indel.normalized_similarity(text, t) for n, t in enumerate(texts) if n != row)
        assert found.similarity[row] == pytest.approx(best if best >= 0.85 else 0)


def test_a_crowd_of_copies_all_point_to_the_first():
    rows = np.arange(503)
    found = index_of(["", "", "nimitstlasutla"] + ["kuali"] * 500).nearest(
        rows, rows, 0.8, earlier=True
    )
    assert found.other.tolist() == [-1] * 4 + [3] * 499


def test_a_text_is_found_inside_another_despite_a_typo():
    rng = random.Random(1)
    part = babble(rng, 50)
    texts = [part, babble(rng, 40) + "o" + part[1:] + babble(rng, 9), babble(rng, 99), part[:20]]
    rows = np.arange(4)
    outer, inner = index_of(texts).overlapping(rows, rows, 0.9)
    assert (outer.other.tolist(), inner.other.tolist()) == ([1, -1, -1, -1], [-1, 0, -1, -1])
