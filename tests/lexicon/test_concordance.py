from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nahgui.errors import UserError
from nahgui.lexicon.matching import pattern_finder
from nahgui.project import SOURCE, TARGET, TextDetails, corpus, morphology
from nahgui.project.lexicon import concordance, dictionary
from nahgui.project.lexicon.concordance import SEARCHED, Query
from nahgui.project.variants import deciding
from nahgui.text.folding import fold


def _matches(project, *query, **options):
    return [
        line.parts[1] for line, _t in concordance.concordance(project, Query(*query, **options))
    ]


def _likely(project, *query):
    return {likely for _line, likely in concordance.concordance(project, Query(*query))}


@pytest.mark.parametrize(
    ("text", "mode", "loose", "expected"),
    [
        ("ATL", "word", False, ["atl"]),
        ("atl", "word", True, ["ātl", "atl"]),
        ("qualli", "word", False, ["Qualli", "qualli"]),
        ("in atl", "word", True, ["in ātl", "in atl"]),
        ("*tzin", "word", False, ["Noconetzin", "nonantzin"]),
        ("* tonali", "word", False, ["Kwali tonali"]),
        ("cuali", "spelling", False, ["Kwali", "cualli", "Qualli", "qualli"]),
        (r"\bam\w\W", "regex", True, ["Āmo "]),
        (r"\bam\w\W", "regex", False, []),
        ("tl, q", "regex", False, ["tl, q"]),
        ('" OR (', "word", False, []),
        ("", "regex", False, []),
    ],
)
def test_searches(toy, text, mode, loose, expected):
    assert _matches(toy, text, SOURCE, mode, loose) == expected


def test_reading_finds_what_the_index_finds(toy, monkeypatch):
    query = "in *tl c*", SOURCE
    indexed = _matches(toy, *query)
    monkeypatch.setattr(concordance, "_MOST_INDEXED", 0)
    assert _matches(toy, *query) == indexed and len(indexed) == 36


def test_filters(toy):
    talk = replace(SEARCHED, dialects=corpus.dialects_named(toy, "HUASTECA"))
    drill = replace(SEARCHED, texts=[corpus.text(toy, "Drill").id])
    for mode in ("word", "regex"):
        assert _matches(toy, "nican", SOURCE, mode, selection=talk) == ["Nican"]
        assert _matches(toy, "nican", SOURCE, mode, selection=drill) == ["nican"] * 30


def test_morphs(toy):
    with pytest.raises(UserError, match="Morphology"):
        _matches(toy, "no", SOURCE, "morph")
    morphology.confirm(toy, {"nonantzin": ["no", "nan", "tzin"]})
    assert _matches(toy, "no", SOURCE, "morph") == ["nonantzin"]
    assert _matches(toy, "-nan-tzin", SOURCE, "morph") == ["nonantzin"]
    assert _matches(toy, "non", SOURCE, "morph") == []


def test_reviewed_spellings_overrule_the_key(toy):
    deciding.split(toy, [["cualli", "qualli"], ["kwali"]])
    assert _matches(toy, "cualli", SOURCE, "spelling") == ["cualli", "Qualli", "qualli"]


def test_the_likely_translation_needs_no_dictionary_and_obeys_one(toy):
    assert _likely(toy, "mazatl") == {"venado"}
    assert _likely(toy, "venado", TARGET) == {"mazatl"}
    assert _likely(toy, "xochimilco") == {"Xochimilco"}
    assert _likely(toy, "nonantzin") == {""}
    dictionary.write_entry(toy, "nonantzin", "mi madre")
    dictionary.decide(toy, [("mazatl", "venado"), ("xochimilco", "xochimilco")], "rejected")
    assert _likely(toy, "nonantzin") == {"mi madre"}
    assert _likely(toy, "mazatl") == _likely(toy, "xochimilco") == {""}


def test_bad_patterns_are_refused():
    with pytest.raises(UserError, match="not valid"):
        pattern_finder("(a", False)
    with pytest.raises(UserError, match="too long"):
        pattern_finder("(a|aa)+$", False)("a" * 60 + "!")


@given(st.text("aāÁb \u0331ß𝐚"))
def test_matches_without_accents_cover_the_written_letters(text):
    spans = pattern_finder("a+", ignore_accents=True)(text)
    assert all(set(fold(text[start:end])) == {"a"} for start, end in spans)
    assert sum(len(fold(text[start:end])) for start, end in spans) == fold(text).count("a")


def test_a_common_word_that_only_looks_alike_is_no_translation(project):
    rows = [(f"Cualli {n}.", f"El cual es bueno {n}.") for n in range(5)]
    rows += [(f"Atl {n}.", f"El cual es agua {n}.") for n in range(40)]
    corpus.add_text(project, TextDetails("Drill"), corpus.passages(project, rows))
    lines = [line for batch in concordance.batches(project, Query("cualli")) for line in batch]
    translations = concordance.Translations(project, SOURCE, lines)
    assert [translations.of(line) for line in lines] == ["bueno"] * 5
