import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nahgui.alignment import aligner
from nahgui.alignment.aligner import align
from nahgui.alignment.bitext import Knowledge, Passage
from nahgui.alignment.lines import align_lines
from nahgui.alignment.matches import Matcher
from nahgui.alignment.measures import Share
from nahgui.alignment.methods import METHODS
from nahgui.alignment.reasons import explain, reason
from nahgui.errors import UserError


def shapes(found):
    return [(len(bead.source), len(bead.target)) for bead in found.beads]


@pytest.mark.parametrize("method", METHODS)
def test_each_method_finds_most_beads(mixed, method):
    least = 0.98 if method == "combined" else 0.8
    assert mixed.found(align([mixed.passage], method).beads) >= least


@pytest.mark.parametrize("method", ["church", "fung-mckeown", "kay-roscheisen", "haruno-yamazaki"])
def test_anchors_mend_what_lengths_cannot_see(make, method):
    made = make([(1, 1)] * 100 + [(1, 0)] * 3 + [(1, 1)] * 60 + [(0, 1)] * 3 + [(1, 1)] * 100)
    if method == "church":
        made.target[:] = [made.source[a[0]] if a else made.target[b[0]] for a, b in made.gold if b]
    even = Passage(
        *([line.ljust(120, "_") for line in side] for side in (made.source, made.target))
    )
    assert made.found(align([even], "gale-church").beads) < 0.8
    assert made.found(align([even], method).beads) > 0.88


sentences = st.lists(st.text("ab c1.?¿'é\u0304漢", max_size=30), max_size=7)
passages = st.lists(
    st.builds(
        lambda a, b, whole, step: Passage(
            a, b, [n // step for n in range(len(a))], [n // 2 for n in range(len(b))], whole
        ),
        sentences,
        sentences,
        st.booleans(),
        st.integers(1, 4),
    ),
    max_size=4,
)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=25)
@given(passages)
def test_every_sentence_is_in_one_bead_of_its_passage(method, passages):
    beads = align(passages, method, Knowledge(dictionary=[("a", "b")])).beads
    assert all(0 <= bead.confidence <= 1 and (bead.source or bead.target) for bead in beads)
    for number, passage in enumerate(passages):
        own = [bead for bead in beads if bead.passage == number]
        assert [n for bead in own for n in bead.source] == list(range(len(passage.source)))
        assert [n for bead in own for n in bead.target] == list(range(len(passage.target)))
        assert not passage.whole or len(own) <= 1


def test_a_preface_and_an_omitted_chapter(make):
    made = make([(0, 1)] * 250 + [(1, 1)] * 120 + [(1, 0)] * 200 + [(1, 1)] * 120)
    found = align([made.passage])
    assert found.related
    assert made.found(found.beads) > 0.98


def test_unrelated_texts_are_doubtful_throughout(make):
    found = align([Passage(make([(1, 1)] * 80, 1).source, make([(1, 1)] * 80, 2).target)])
    assert not found.related
    assert max(bead.confidence for bead in found.beads) < 0.3
    assert {bead.reason for bead in found.beads} == {"unrelated"}


def test_a_misplaced_row_is_the_least_sure(make):
    made = make([(1, 1)] * 200)
    made.target[70] = make([(1, 1)], 5).target[0]
    rows = [Passage([a], [b], whole=True) for a, b in zip(made.source, made.target, strict=True)]
    worst = min(align(rows).beads, key=lambda bead: bead.confidence)
    assert (worst.passage, worst.confidence < 0.9) == (70, True)


@pytest.mark.parametrize("taught", ["dictionary", "pairs"])
def test_knowledge_settles_what_lengths_leave_open(taught):
    source, target = ["Kalli tepetl.", "Atlan xochitl."], ["Agua y flores."]
    for words, wanted in ((("kalli", "agua"), 0), (("atlan", "agua"), 1)):
        entries = [words, (source[wanted].split()[1][:-1], "flores")]
        pairs = [Passage([a], [b]) for a, b in entries] * 3
        knowledge = Knowledge(dictionary=entries) if taught == "dictionary" else Knowledge(pairs)
        beads = align([Passage(source, target)], knowledge=knowledge).beads
        assert [list(bead.source) for bead in beads if bead.target] == [[wanted]]


def test_paragraphs_that_do_not_match_do_no_harm(mixed):
    chance = random.Random(0)
    marks = [sorted(chance.choices(range(60), k=len(s))) for s in (mixed.source, mixed.target)]
    assert mixed.found(align([Passage(mixed.source, mixed.target, *marks)]).beads) > 0.97


def test_gale_church_aligns_paragraphs_first():
    source, target = ["a" * 100, "b" * 12, "c" * 100], ["d" * 100, "e" * 112]
    assert shapes(align([Passage(source, target)], "gale-church")) == [(1, 1), (2, 1)]
    parted = Passage(source, target, [0, 0, 1], [0, 1])
    assert shapes(align([parted], "gale-church")) == [(2, 1), (1, 1)]


def test_a_long_text_is_aligned_in_sections(mixed, monkeypatch):
    monkeypatch.setattr(aligner, "SECTION", 250)
    beads = align([mixed.passage]).beads
    assert [n for bead in beads for n in bead.source] == list(range(len(mixed.source)))
    assert mixed.found(beads) > 0.93


def test_empty_lines_keep_their_numbers():
    found = align_lines(
        ["", "Se kalli.", "", "Ome 1519 xiwitl.", ""], ["Una casa.", "", "Dos años, 1519."]
    )
    assert [(list(b.source), list(b.target)) for b in found.beads] == [
        ([0], []), ([1], [0]), ([2], [1]), ([3], [2]), ([4], []),
    ]  # fmt: skip


def test_reasons_in_plain_words():
    assert (
        explain(reason("Ipan 1519.", "Ese año.", 0.5, 0, 0)) == "The year 1519 is on one side only."
    )
    assert reason("XIII Acatl.", "13 Acatl.", 0.5, 1, 1) == "rival"
    assert explain(reason("Kema.", "Sí, por supuesto.", 0.5, -4, 0)) == "The lengths disagree."


def test_matches_are_names_loans_numbers_and_entries():
    texts = "In 1519 Cortés kipia se kawayo iwan ikal", "En 1519 Cortes tiene su casa grande"
    found = Matcher([("ikal", "su casa"), ("se", "uno")])(*texts)
    words = [
        [(text[m.start : m.end], m.listed) for m in ms]
        for text, ms in zip(texts, found, strict=True)
    ]
    assert words[0] == [("1519", False), ("Cortés", False), ("ikal", True)]
    assert words[1] == [("1519", False), ("Cortes", False), ("su casa", True)]


def test_wilson_interval():
    assert Share(0, 60).interval == pytest.approx((0, 0.0602), abs=1e-4)
    assert Share(5, 50).interval == pytest.approx((0.0435, 0.2136), abs=1e-4)


def test_an_unknown_method_is_named():
    with pytest.raises(UserError, match="gale-church"):
        align([], "best")
