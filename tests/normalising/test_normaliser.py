"""The examples are model-written."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nahgui.errors import UserError
from nahgui.normalising import conventions, corpora
from nahgui.normalising.edition import Proposal
from nahgui.normalising.evaluation import learning_curve, word_errors
from nahgui.normalising.examples import aligned
from nahgui.normalising.normaliser import Setup, learn
from nahgui.normalising.words import Line, Spelt
from nahgui.text.profiles import profile

NAHUATL = profile("nci")
COLONIAL = Setup(NAHUATL, "Classical", "colonial")
MODERN = Setup(NAHUATL, "Classical", "SEP")


def normalised(setup, line, examples=()):
    return learn(setup, aligned(examples, setup.conventions), [line]).normalise([line])[0]


@pytest.mark.parametrize(
    ("orthography", "line"),
    [
        ("colonial", "Auh yn iehoantin çan njman qujtoaia"),
        ("Classical", "Auh in yehuantin zan niman quihtoaya"),
        ("SEP", "Uan yejuantij san nima kijtouayaj"),
        ("INALI", "Wan yehwantih san nima kihtowayah"),
        ("doubled", "See tlaakatl waan see siwaatl kiteemoowah aatl"),
        ("INALI", "Kiita kiihtowa kiilwia ipan xii wan xiii, iihtik in ehekatl"),
        ("INALI", "Kineki teteo wan tlaana"),
    ],
)
def test_a_texts_orthography_is_detected(orthography, line):
    assert conventions.detect([line], NAHUATL) == orthography


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Njman ie ic qujtoa: «ÇAN QUALLI».", "Niman ye ic quihtoa: «ZAN CUALLI»."),
        ("I nic ce amuxtli", "Inic ce amoxtli"),
        ("Yn escribano, ipan 3 oras", "In escribano, ipan 3 oras"),
        ("vmpa San Pablo, san niman", "ompa San Pablo, zan niman"),
        ("njma[n] vel, xiiij xiujtl", "nima[n] huel, xiiij xihuitl"),
        ("inqujtetzammatia", "in quitetzammatia"),
        ("huēhueh cihuâ 'qualli' qui'toa", "huehueh cihuah 'cualli' quihtoa"),
        ("yn tto Dios", "in totecuiyo Dios"),
    ],
)
def test_colonial_spelling_with_no_examples(written, expected):
    assert normalised(COLONIAL, written) == expected


def test_doubled_vowels_are_made_single_only_where_they_mark_length():
    line = "See tlaakatl iipan cooperativa, siglo XVII, uumpa"
    expected = "Ce tlacatl ipan cooperativa, siglo XVII, umpa"
    assert normalised(replace(MODERN, source="doubled"), line) == expected
    assert normalised(MODERN, "Kiita tlaana") == "Quiita tlaana"


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("Classical", "Niquihtoz cuando nocompañeros tihualaz ipan escuela, oquiseguiroh"),
        ("SEP", "Nikijtos cuando nocompañeros tiualas ipan escuela, okiseguiroj"),
        ("INALI", "Nikihtos cuando nocompañeros tiwalas ipan escuela, okiseguiroh"),
    ],
)
def test_loans_keep_their_spelling_between_native_affixes(target, expected):
    line = "Nikijtos cuando nocompañeros tiualas ipan escuela, okiseguiroj"
    assert (
        normalised(Setup(NAHUATL, target, "SEP", use_elotl=target == "Classical"), line) == expected
    )


def test_a_dialects_forms_are_not_made_another_dialects():
    line = "In takat uan siuat kipiaj se kali, nochi tonal, muchi"
    assert normalised(MODERN, line) == "In tacat huan cihuat quipiah ce cali, nochi tonal, muchi"


def test_words_are_parted_and_their_spaces_moved_as_the_examples_show():
    examples = [
        ("inqujtoaia incioatl", "in quihtoaya in cihuatl"),
        ("y naqujn qujcaquj intlatolli", "in aquin quicaqui in tlahtolli"),
        ("inqujmatia qujtta", "in quimatia quitta"),
    ]
    found = normalised(COLONIAL, "inqujtetzammatia y nixqujch", examples)
    assert found == "in quitetzammatia in ixquich"


def test_one_correction_carries_to_the_forms_other_occurrences():
    assert normalised(COLONIAL, "auh amo qualli", [("amo", "ahmo")]) == "auh ahmo cualli"


def test_a_word_of_the_translation_is_likelier_a_loan():
    setup = Setup(NAHUATL, "INALI", "Classical", use_elotl=False)
    assert normalised(setup, "ce cocina") == "se kosina"
    assert normalised(replace(setup, lender_text=("una cocina",)), "ce cocina") == "se cocina"


def test_the_corpus_model_is_kept_on_disk_but_never_the_users_text(monkeypatch, tmp_path):
    monkeypatch.setattr(corpora, "user_cache_path", lambda *_names: tmp_path)
    monkeypatch.setattr("elotl.corpus.load", lambda _name: [["agua", "yn atl", "", "", "nci"]])

    def words(*standard):
        corpora._model.cache_clear()
        found = corpora.corpus_model(COLONIAL.conventions, standard, True).lexicon.words
        corpora._model.cache_clear()
        return set(found)

    assert words("secreto") == {"secreto", "in", "atl"} and not list(tmp_path.iterdir())
    assert words() == {"in", "atl"}
    [stored] = tmp_path.glob("*/*")
    stored.write_bytes(stored.read_bytes()[:100])
    assert words() == {"in", "atl"}
    monkeypatch.setattr("elotl.corpus.load", None)
    assert words() == {"in", "atl"}


def test_a_decided_span_stands():
    line = Line("Njman ie ic qujtoa", [Spelt(6, 11, "yeic")])
    [found] = learn(COLONIAL).propose([line])
    assert [one.spelling for one in found] == ["niman", "yeic", "quihtoa"]
    assert found[1] == Proposal(6, 11, "yeic", 1)


def test_a_doubtful_word_has_less_confidence_and_other_spellings():
    [[common, doubtful]] = learn(COLONIAL).propose([Line("auh nima")])
    assert doubtful.confidence < 0.9 < common.confidence
    assert {doubtful.spelling, doubtful.others[0].spelling} == {"nima", "niman"}


def test_clusters_and_the_users_rules_count_but_spare_names_and_loans():
    standards = {"san": "zan", "tleh": "tlein", "ihuan": "yuan"}
    setup = Setup(NAHUATL, "Classical", "colonial", None, "ll > l", standards)
    found = normalised(setup, "San Pablo san tleh calli Castilla")
    assert found == "San Pablo zan tlein cali Castilla"


def test_without_elotl_no_corpus_is_read(monkeypatch):
    monkeypatch.setattr("elotl.corpus.load", None)
    setup = Setup(NAHUATL, "Classical", "colonial", use_elotl=False)
    assert normalised(setup, "njman vel escribano") == "niman huel escribano"
    assert not learn(setup).known.corpus.lexicon.words


def test_examples_teach_a_language_with_no_profile():
    setup = Setup(profile("und"))
    words = [f"{a}{b}v{c}" for a in "bdgk" for b in "aei" for c in "lmnst"]
    examples = aligned([(word, word.replace("v", "u")) for word in words], setup.conventions)
    assert learn(setup, examples).normalise(["Povl, tevn."]) == ["Poul, teun."]
    curve = learning_curve(setup, examples)
    assert (curve[0].accuracy, curve[-1].accuracy, curve[-1].as_written) == (0, 1, 0)
    with pytest.raises(UserError, match="at least 5"):
        learning_curve(setup, examples[:4])


def test_errors_are_counted_in_words_and_only_where_something_is_decided():
    line = Line("i nic ce tlacatl", [Spelt(0, 5, "inic"), Spelt(6, 8, "ce")])
    spans = [(0, 1, "i"), (2, 5, "nic"), (6, 8, "ce"), (9, 16, "x")]
    assert word_errors(line, [Proposal(*span, 0.5) for span in spans]) == 2


TEXT = st.text("aiqunjJ ÇİßxI'’[].,1\n\u0301𐐀", max_size=24)


@settings(max_examples=40)
@given(st.lists(TEXT, max_size=3), st.lists(st.tuples(TEXT, TEXT), max_size=12), st.booleans())
def test_any_text_is_covered_by_proposals_in_order(lines, pairs, has_rules):
    setup = Setup(NAHUATL, "Classical" * has_rules, "colonial", use_elotl=False)
    normaliser = learn(setup, aligned(pairs, setup.conventions), lines)
    assert len(normaliser.normalise(lines)) == len(lines)
    for line, found in zip(lines, normaliser.propose(list(map(Line, lines))), strict=True):
        edges = [0, *(edge for one in found for edge in one[:2]), len(line)]
        assert edges == sorted(edges)
        assert not any(
            line[a:b].strip(" '’[].,\n") for a, b in zip(edges[::2], edges[1::2], strict=True)
        )
        assert all(one.spelling.strip() and 0 < one.confidence <= 1 for one in found)
