import math
import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, CHRF, TER
from sacrebleu.metrics.lib_ter import translation_edit_rate
from sacrebleu.significance import PairedTest

from nahgui.errors import UserError
from nahgui.project.standalone.scoring import score_file
from nahgui.text.profiles import profile
from nahgui.translation.scoring.edits import edits
from nahgui.translation.scoring.metrics import COUNTERS
from nahgui.translation.scoring.scores import METRICS, Style, p_value, score
from nahgui.translation.scoring.sentences import matches, sentence_scores

WORDS = ["el", "La", "casa", "agua,", "México", "vio", "de", "los", "señor.", "¿qué?", "y", "1519"]


def spoilt(words, chance, rng):
    words = [rng.choice(WORDS) if rng.random() < chance else word for word in words]
    start, end = sorted(rng.choices(range(len(words) + 1), k=2))
    return words[:start] + words[end:] + words[start : end - rng.randrange(2)]


@pytest.fixture(scope="module")
def lines():
    rng = random.Random(1)
    references = [rng.choices(WORDS, k=rng.randint(3, 12)) for _ in range(40)]
    systems = [[spoilt(words, chance, rng) for words in references] for chance in (0.2, 0.3)]
    return [[" ".join(words) for words in side] for side in (references, *systems)]


@pytest.mark.parametrize("case", [False, True])
def test_scores_and_signatures_are_sacrebleus(lines, case):
    references, outputs, _ = lines
    scores = score(outputs, references, Style(case=case))
    for name, metric in {
        "BLEU": BLEU(lowercase=not case),
        "chrF": CHRF(lowercase=not case),
        "chrF++": CHRF(word_order=2),
        "TER": TER(case_sensitive=case, normalized=True),
    }.items():
        assert scores[name].value == pytest.approx(metric.corpus_score(outputs, [references]).score)
        assert scores[name].signature == str(metric.get_signature())


BITS = ["John", "a", "É", "7", "'s", "'S", " ", " ", "&amp;", "&quot;", "<skipped>", *".,-?'\"();&"]
sentences = st.lists(st.sampled_from(BITS), max_size=12).map("".join)


@settings(max_examples=200)
@example([("It is John's.", "It is John's.", "John's, is it")], False)
@given(st.lists(st.tuples(sentences, sentences, sentences), min_size=1, max_size=3), st.booleans())
def test_any_punctuation_is_scored_as_sacrebleu_scores_it(rows, case):
    outputs, *streams = zip(*rows, strict=True)
    for name, metric in {
        "BLEU": BLEU(lowercase=not case),
        "chrF": CHRF(lowercase=not case),
        "TER": TER(case_sensitive=case, normalized=True),
    }.items():
        counts = COUNTERS[name](outputs, [row[1:] for row in rows], case)
        theirs = metric.corpus_score(outputs, streams).score
        assert counts.formula(counts.rows.sum(0)) == pytest.approx(theirs)


def test_a_table_is_not_scored_as_if_its_rows_were_sentences(lines, tmp_path):
    references, outputs, others = (side * 2 for side in lines)

    def file(name, *columns, between="\t"):
        rows = (between.join(row) + "\n" for row in zip(*columns, strict=True))
        (tmp_path / name).write_text("".join(rows), encoding="utf-8")
        return tmp_path / name

    plain, table = file("out.txt", outputs), file("refs.txt", references, others)
    for translations, wanted in (plain, table), (table, plain):
        with pytest.raises(UserError, match=r"refs\.txt has columns separated by tabs"):
            score_file(translations, [wanted])
    with pytest.raises(UserError, match=r"refs\.csv is a table"):
        score_file(plain, [file("refs.csv", references, others, between=",")])

    both = score_file(plain, [table], tab_separated=True)["BLEU"]
    theirs = BLEU(lowercase=True).corpus_score(outputs, [references, others]).score
    assert both.value == pytest.approx(theirs)
    slip = [outputs[0].replace(" ", "\t"), *outputs[1:]]
    assert score_file(plain, [file("slip.txt", slip, [""] * 80)])["BLEU"].value == pytest.approx(
        100
    )


def test_control_codes_that_nobody_saw_are_not_scored(tmp_path):
    (out := tmp_path / "out").write_text("el niño duerme en su casa\n", encoding="utf-8")
    (ref := tmp_path / "ref").write_text("el \x1b[1mniño\x1b[0m duerme en su casa\0\n", "utf-8")
    assert score_file(out, [ref])["WER"].value == 0


def test_further_references_count_as_in_sacrebleu(lines):
    references, outputs, others = lines
    scores = score(
        outputs,
        [[r, o][: 1 + n % 2] for n, (r, o) in enumerate(zip(references, others, strict=True))],
    )
    streams = [references, [line if n % 2 else None for n, line in enumerate(others)]]
    for name, metric in {"BLEU": BLEU(lowercase=True), "chrF": CHRF(lowercase=True)}.items():
        assert scores[name].value == pytest.approx(metric.corpus_score(outputs, streams).score)
        assert scores[name].signature == str(metric.get_signature())
    both = score(outputs, list(zip(references, others, strict=True)))["TER"].value
    assert both == pytest.approx(
        TER(normalized=True).corpus_score(outputs, [references, others]).score
    )


def test_intervals_and_significance_are_sacrebleus(lines):
    references, better, worse = lines
    metrics = {"BLEU": BLEU(lowercase=True, references=[references])}
    theirs = PairedTest([("a", better), ("b", worse)], metrics, None, "bs")()[1]["BLEU"][1]
    one, other = (score(side, references, metrics=["BLEU"])["BLEU"] for side in (better, worse))
    assert other.margin == pytest.approx(theirs.ci, abs=1e-3)
    assert p_value(one, other) == pytest.approx(theirs.p_value, abs=0.002)
    assert p_value(one, one) == 1


@pytest.mark.parametrize(("size", "differing", "least"), [(3, 3, 0.25), (5, 5, 1 / 16), (40, 1, 1)])
def test_a_few_lines_never_make_a_significant_difference(size, differing, least):
    references = [f"la casa número {n} es muy buena" for n in range(size)]
    worse = ["la casa"] * differing + references[differing:]
    one, other = (score(side, references, metrics=["chrF"])["chrF"] for side in (references, worse))
    assert p_value(one, other) == least


def test_edits_equal_sacrebleus_on_random_sentences():
    rng = random.Random(2)
    sizes = [(rng.randint(0, 14), rng.randint(0, 14)) for _ in range(200)]
    for size, wanted in [*sizes, (1, 120), (70, 4), (5, 70), (40, 45)]:
        output, reference = rng.choices("abcdef", k=size), rng.choices("abcdef", k=wanted)
        assert edits(output, reference) == translation_edit_rate(output, reference)[0]


def test_error_rates_and_nist_by_hand():
    scores = score(["c a b x"], ["a b c"])
    assert scores["WER"].value == pytest.approx(200 / 3)
    assert scores["PER"].value == pytest.approx(100 / 3)
    assert scores["NIST"].value == pytest.approx(3 * math.log2(3) / 4)
    assert score(["a b"], ["a b c"])["NIST"].value == pytest.approx(math.log2(3) / 2)


def test_dropping_punctuation_keeps_the_saltillo():
    bare, nahuatl = Style(punctuation=False), profile("nci")
    assert score(["¿Tla'toa, kema?"], ["tla'toa kema"], bare, nahuatl)["WER"].value == 0
    assert score(["tla toa"], ["tla'toa"], bare, nahuatl)["WER"].value > 0


def test_empty_lines_are_scored():
    scores = score(["", "a", ""], ["a b", "", "..."], Style(punctuation=False))
    assert [scores[name].value for name in METRICS] == [0, 0, 0, 150, 0, 150, 150]


@pytest.mark.parametrize(
    ("outputs", "references", "cause"),
    [(["a"], ["a", "b"], "1 lines"), ([], [], "no references"), (["a " * 2001], ["a"], "Line 1")],
)
def test_refusals_name_the_cause(outputs, references, cause):
    with pytest.raises(UserError, match=cause):
        score(outputs, references)


def test_matches_use_each_reference_word_once():
    output = "El agua vio el señor grande"
    spans = matches(output, "el señor vio agua", profile("es"))
    assert [output[start:end] for start, end in spans] == ["agua", "vio", "el señor"]
    assert sentence_scores(["Agua", "xyz"], [["agua"], ["agua"]]) == [100, 0]
