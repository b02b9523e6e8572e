import shutil

import pytest
from typer.testing import CliRunner

from nahgui.cli import application
from nahgui.errors import UserError
from nahgui.formats.tables import read_table
from nahgui.project import Project, TextDetails, corpus, edition, shelf, spelling, variants, words
from nahgui.project.alignment import edits
from nahgui.project.alignment.edits import Place
from nahgui.project.edition import learning, review
from nahgui.project.experiments import data
from nahgui.project.team import changes, conflicts, merging
from nahgui.project.testsets import frozen, splits
from nahgui.project.transfer import release
from nahgui.project.variant_exceptions import set_exception
from nahgui.store.beads import EVERYTHING
from nahgui.translation.preprocessing.preprocessor import Preprocessor
from nahgui.translation.recipe import Recipe
from tests.safety import contents

TEXTS = {
    ("Códice", "Central"): ["I nic ce, inqujtoa yn vei.", "Yn nima[n] yn atl. I nic ome."],
    ("Anales", "Central"): ["Yn vei atl."],
    ("Cuento", "Huasteca"): ["Yn vei kali."],
}


@pytest.fixture
def book(project):
    for (title, dialect), rows in TEXTS.items():
        pairs = corpus.passages(project, [(row, "Traducción.") for row in rows])
        corpus.add_text(project, TextDetails(title, dialect), pairs)
    return project


def layer(project):
    return [pair.source for pair in corpus.pairs(project, layer="normalised")]


def place(project, written, title="Códice"):
    ids = edition.sentence_ids(project, corpus.text(project, title).id)
    line = next(one for one in edition.lines(project, ids).values() if written in one.text)
    return line.id, line.text.index(written), line.text.index(written) + len(written)


def spell(project, written, spelt, scope="occurrence", title="Códice"):
    return edition.decide(project, *place(project, written, title), spelt, scope)


def test_words_are_joined_and_split_with_their_capitals_and_brackets(book):
    spell(book, "I nic", "inic", "text")
    spell(book, "inqujtoa", "in quihtoa")
    spell(book, "nima[n", "nimam")
    spell(book, "atl", "Atl")
    assert layer(book)[:2] == ["Inic ce, in quihtoa yn vei.", "Yn nima[m] yn Atl. Inic ome."]
    written, shown = TEXTS["Códice", "Central"][0], layer(book)[0]
    found = words.spans(book, 0, written, ["nic", "ce", "inqujtoa", "vei"], shown)
    assert [shown[start:stop] for start, stop in found] == ["Inic", "ce", "in quihtoa", "vei"]
    for _step in range(4):
        book.undo()
    assert layer(book)[:2] == TEXTS["Códice", "Central"]


@pytest.mark.parametrize(
    ("scope", "reached"), [("occurrence", 1), ("text", 1), ("dialect", 2), ("everywhere", 3)]
)
def test_a_spelling_holds_as_far_as_it_is_told(book, scope, reached):
    spell(book, "vei", "huei", scope)
    assert " ".join(layer(book)).count("huei") == reached
    assert ("vei" in spelling.standards(book, 0)) == (scope == "everywhere")
    assert len(words.search(book, "huei").ids) == 3 * (scope != "occurrence")
    edition.reopen(book, *place(book, "vei")[:2])
    assert "huei" not in " ".join(layer(book))


def test_the_narrowest_decision_holds_unless_a_wider_one_is_made_on_it(book):
    def spelt():
        return [line.split()[1] for line in layer(book)[2:]]

    variants.accept(book, ["vei", "huey"], "huey")
    spell(book, "vei", "weyi", "dialect", "Cuento")
    assert spelt() == ["huey", "weyi"]
    spell(book, "vei", "uei", "occurrence", "Anales")
    spell(book, "vei", "huei", "everywhere")
    assert spelt() == ["uei", "weyi"]
    spell(book, "vei", "hueyi", "everywhere", "Cuento")
    assert spelt() == ["uei", "hueyi"] and layer(book)[0].endswith("hueyi.")
    set_exception(book, corpus.bead_ids(book)[3], "vei")
    assert spelt() == ["uei", "vei"]
    spell(book, "vei", "huei", "text", "Cuento")
    assert spelt() == ["uei", "huei"]


@pytest.mark.parametrize(
    ("written", "spelt"),
    [("ce, inqujtoa", "x"), ("qujtoa", "x"), ("vei", " "), ("vei", "huei,"), ("vei", "a" * 999)],
)
def test_only_words_are_spelt_and_only_as_words(book, written, spelt):
    before = book.revision
    with pytest.raises(UserError):
        spell(book, written, spelt, "everywhere")
    assert book.revision == before


def test_a_spelling_follows_its_words_and_lapses_when_they_change(book):
    spell(book, "I nic", "inic")
    spell(book, "vei", "huei")
    first = Place(corpus.bead_ids(book)[0], 0, 0)
    edits.correct(book, first, "Auh I nic ce, yn uey.")
    assert layer(book)[0] == "Auh Inic ce, yn uey."
    edits.split_sentence(book, first, "Auh I", "nic ce, yn uey.")
    assert layer(book)[0] == "Auh I nic ce, yn uey."
    assert {one.value for one in review.lapsed(book)} == {"inic", "huei"}
    spell(book, "uey", "huei")
    assert [one.value for one in review.lapsed(book)] == ["inic"]


def test_each_orthography_keeps_its_own_spellings_and_standards_follow(book):
    variants.accept(book, ["yn", "in"])
    variants.decide(book, [variants.Group(["calli", "kali"], "calli", {"kali": "dialect"})])
    assert layer(book)[3] == "Yn vei calli."
    edition.set_orthography(book, "classical", respell_standards=True)
    spell(book, "vei", "huei", "everywhere")
    assert layer(book)[3] == "In huei kali."
    edition.set_orthography(book, "INALI")
    assert layer(book)[3] == "In vei kali."
    variants.accept(book, ["ce", "ze"])
    assert "se," in layer(book)[0]
    edition.set_orthography(book, "Classical")
    assert layer(book)[3] == "In huei kali."
    with pytest.raises(UserError, match="SEP"):
        edition.set_orthography(book, "Latin")


def test_a_texts_orthography_is_detected_and_corrected(book):
    codex = corpus.text(book, "Códice").id
    assert edition.text_orthography(book, codex) == "colonial"
    edition.set_text_orthography(book, codex, "sep")
    assert edition.text_orthography(book, codex) == "SEP"
    assert {len(kin.runs) for kin in learning.kin_of(book, 0, [codex])} == {1}


def test_proposals_are_never_the_normalised_layer_nor_overrule_it(book, tmp_path):
    spell(book, "vei", "uel")
    edition.set_rules(book, "v > x", "dialect", corpus.text(book, "Cuento").id)
    before = layer(book)
    edition.propose().run(book)
    assert layer(book) == before and not edition.is_stale(book)
    edition.export(book, tmp_path / "e.tsv")
    rows = read_table(tmp_path / "e.tsv", ["normalised", "proposed"])
    assert rows[0][1].endswith("uel.") and rows[-1] == ("Yn vei kali.", "Yn xei kali.")
    assert "xei" not in rows[-2][1]
    edition.export(book, tmp_path / "e.txt")
    assert "Yn vei kali.\nYn °xei kali." in (tmp_path / "e.txt").read_text(encoding="utf-8")
    edits.correct(book, Place(corpus.bead_ids(book)[3], 0, 0), "Yn vel kali.")
    (line,) = edition.lines(book, place(book, "Yn", "Cuento")[:1]).values()
    assert edition.is_stale(book) and {word.confidence for word in line.words} == {None}


def test_a_join_is_offered_beside_a_clusters_standard(book):
    variants.accept(book, ["nic", "njc"], "nic")
    edition.set_orthography(book, "Classical")
    edition.decide(book, place(book, "ome")[0], 0, 5, "inic")
    edition.propose(corpus.text(book, "Códice").id).run(book)
    key, start, _stop = place(book, "nic")
    word = edition.lines(book, [key])[key].word_at(start)
    assert (word.ground, word.is_doubtful, list(word.others)) == ("cluster", True, [(0, 5, "inic")])
    assert (key, 0) in list(edition.doubts(book, worst_first=False))
    edition.accept_sure(book, 0)
    assert layer(book)[0].startswith("I nic")


def test_the_edition_lists_every_sentence_of_a_text_but_those_removed(project):
    rows = [("Niccua atl. Ticcua etl.", "Como. Comes."), ("Calli.", ""), ("Milli.", "Milpa.")]
    text = corpus.add_text(project, TextDetails("Uno"), corpus.passages(project, rows))
    first, _alone, last = corpus.bead_ids(project, EVERYTHING)
    edits.correct(project, Place(first, 0, 1), "")
    edits.reject(project, last)
    found = edition.lines(project, ids := edition.sentence_ids(project, text))
    assert [found[key].text for key in ids] == ["Niccua atl.", "Calli.", "Milli."]


def test_the_normaliser_is_scored_on_decisions_that_it_has_not_seen(project):
    rows = [(f"{a}v{b}l", "x") for a in "kmnpt" for b in "aeio"]
    text = corpus.add_text(project, TextDetails("Uno"), corpus.passages(project, rows))
    with pytest.raises(UserError, match="at least 10"):
        edition.evaluate().run(project)
    ids = edition.sentence_ids(project, text)
    spelt = {key: row[0].replace("v", "w") for key, row in zip(ids, rows, strict=True)}
    edition.adopt_lines(project, spelt | {ids[0]: "otra"}, "Otra")
    (result,) = edition.evaluate().run(project).results
    assert (result.words, result.as_written, result.curve[0]) == (20, 0, (0, 0))
    assert 0.7 < result.accuracy < 1 and not edition.last_evaluation(project).is_stale


def test_what_is_accepted_in_bulk_is_audited_and_neither_teaches_nor_is_gold(book):
    edition.propose().run(book)
    assert edition.sure(book, 0).count == edition.accept_sure(book, 0) == 19
    assert (
        edition.gold_table(book)[1]
        == []
        == next(learning.kin_of(book, 0, [corpus.texts(book)[0].id])).examples()
    )
    edition.start_audit(book, 99)
    spell(book, "vei", "huei", "everywhere")
    spell(book, "ce", "ce")
    audit = edition.audit(book)
    assert (audit.errors.count, audit.errors.out_of, len(audit.waiting)) == (3, 4, 15)
    assert " ".join(layer(book)).count("huei") == 3
    assert [row[:3] for row in edition.gold_table(book)[1]] == [
        ("ce", "ce", "occurrence"),
        ("vei", "huei", "everywhere"),
    ]


def test_another_editions_spellings_are_adopted_under_its_name(book):
    spell(book, "vei", "huey")
    key = place(book, "vei")[0]
    assert edition.adopt_lines(book, {key: "Inic ce, in quitoa in huei."}, "FloCo") == 4
    assert layer(book)[0] == "Inic ce, in quitoa in huey."
    authors = [one.decision.stamp.author for one in spelling.accepted_in(book, 0, [key])[key]]
    assert authors == ["FloCo"] * 4 + ["tester"]
    assert edition.adopt_words(book, {key: [(0, 99, "x"), (3, 4, "x"), (0, 1, "y")]}, "Otra") == 0


def test_copies_merge_their_spellings_and_dispute_those_that_differ(book, tmp_path):
    with Project.open(shutil.copytree(book.folder, tmp_path / "copy"), "otra") as other:
        spell(other, "I nic", "inic", "text")
        spell(other, "vei", "huey", "everywhere")
        spell(other, "yn", "in")
    spell(book, "vei", "huei", "everywhere")
    merging.merge(book, tmp_path / "copy")
    assert layer(book)[0] == "Inic ce, inqujtoa in vei." and len(conflicts.waiting(book)) == 1
    spell(book, "vei", "hueyi", "everywhere")
    assert conflicts.waiting(book) == []


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_merge_prefers_a_reading_to_bulk_and_disputes_a_join(book, tmp_path, by_hand):
    edition.propose().run(book)
    with Project.open(shutil.copytree(book.folder, tmp_path / "copy"), "otra") as other:
        spell(other, "vei", "huey")
        spell(other, "I nic", "inic")
    spell(book, "nic", "nik")
    edition.accept_sure(book, 0)
    merging.merge(book, tmp_path / "copy")
    assert layer(book)[0] == "I nic ce, inqujtoa yn huey."
    (conflict,) = conflicts.by_id(book, conflicts.waiting(book)).values()
    if by_hand:
        spell(book, "I nic", "inic")
    else:
        conflicts.settle(book, conflict.id, [a.author for a in conflict.answers].index("otra"))
    assert layer(book)[0].startswith("Inic ce") and conflicts.waiting(book) == []
    contents.check_reconciled(book, merged=True)


def test_nothing_of_a_private_text_leaves(book, tmp_path):
    spell(book, "vei", "oculta", "text", "Cuento")
    spell(book, "Yn vei", "callada", "occurrence", "Cuento")
    spell(book, "vei kali", "secreta", "everywhere", "Cuento")
    spell(book, "atl", "atl")
    edition.set_rules(book, "oculta > o", "text", corpus.text(book, "Cuento").id)
    edition.set_rules(book, "vei > kali")
    edition.propose().run(book)
    shelf.describe(book, [corpus.text(book, "Cuento").id], private=True)
    release(book, tmp_path / "out")
    gold = (tmp_path / "out/gold/normalised.nci.tsv").read_text(encoding="utf-8").splitlines()
    assert [row.split("\t")[:2] for row in gold] == [["original", "normalised"], ["atl", "atl"]]
    assert [row.split("\t")[-1] for row in gold] == ["basis", "single"]
    sent = repr(changes.shareable(book, changes.Gate(book), []).judgements)
    assert "atl" in sent and not any(
        word in sent for word in ("oculta", "callada", "secreta", "kali")
    )
    assert edition.export(book, tmp_path / "e.txt").withheld == 1
    assert "kali" not in (tmp_path / "e.txt").read_text(encoding="utf-8")


def test_held_pairs_and_experiments_read_what_was_accepted(primer):
    split = splits.create(primer, "Main", splits.Plan("count", 12, 12))
    kept = frozen.freeze(primer, split, "v1")
    pair = splits.held(primer, split, "test")[0]
    (line,) = edition.lines(primer, pair.link[0][:1]).values()
    edition.decide(primer, line.id, *line.words[0][:2], "ce ome")
    edits.correct(primer, Place(pair.id, 0, 0), f"{line.text} Auh.")
    assert frozen.frozen_pairs(primer, kept, "normalised")[0].source.startswith("Ce ome")
    seen = data.training_data(primer, data.choose(primer, frozen_set="v1"), Recipe())
    fitted = Preprocessor.fit([pair.source], seen.source, Recipe().source)
    assert fitted.words(pair.source)[1].form == fitted.form("ome")


def test_the_commands(book, tmp_path):
    book.close()
    app = application()

    def run(name, *arguments):
        done = CliRunner().invoke(app, ["edition", name, str(book.folder), *map(str, arguments)])
        assert done.exit_code == 0, done.exception
        return [line.split("\t") for line in done.stdout.splitlines()]

    assert run("orthography")[1] == ["colonial", "Códice"]
    run("propose")
    waiting = run("audit", "--draw", 12)[1:]
    for where, _sure, written, *_spellings in waiting:
        run("spell", where, written.replace("v", "hu").replace("[", ""))
    assert " of 12 were wrong" in run("audit")[0][0]
    run("gold", "-o", tmp_path / "gold.csv")
    assert len(read_table(tmp_path / "gold.csv", ["original", "normalised"])) == 12
    assert [row[2] for row in run("find", "VEI", "--text", "Anales")] == ["vei"]
    run("accept", "--least", 0)
    assert run("doubts") == []
