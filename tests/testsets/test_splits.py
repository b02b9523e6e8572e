from collections import Counter

import pytest

from nahgui.errors import UserError
from nahgui.project import TextDetails, cleaning, corpus
from nahgui.project.testsets import splits, survey, training, verification
from nahgui.project.testsets.splits import Plan


def drawn(project, split, part="test"):
    return [pair.id for pair in splits.held(project, split, part)]


def test_the_default_is_85_10_5_stratified_and_free_of_leaks(library):
    split = splits.create(library, "A")
    parts = training.parts(library, split)
    assert [len(parts[name]) for name in splits.PARTS] == [340, 40, 20]
    assert len({pair.id for name in splits.PARTS for pair in parts[name]}) == 400
    assert parts.kept_out == []
    assert sorted(Counter(pair.text_id for pair in parts.test).values()) == [1, 3, 6, 10]
    short = [sum(len(p.source) < 70 for p in parts[n]) / len(parts[n]) for n in ("train", "dev")]
    assert short[0] == pytest.approx(short[1], abs=0.06)


def test_the_seed_alone_decides(library):
    a, b, c = (
        splits.create(library, name, Plan(seed=s)) for name, s in zip("abc", (1, 1, 2), strict=True)
    )
    assert drawn(library, a) == drawn(library, b) != drawn(library, c)


def test_a_corpus_imported_twice_splits_without_leaks(library):
    rows = [(pair.source.upper(), pair.target) for pair in corpus.pairs(library)]
    corpus.add_text(library, TextDetails("Otra vez"), corpus.passages(library, rows))
    parts = training.parts(library, splits.create(library, "A", Plan("count", 30, 25)))
    train, dev, test = ({pair.target for pair in parts[name]} for name in splits.PARTS)
    assert (len(train), len(dev), len(test), len(train | dev | test)) == (345, 30, 25, 400)


def test_whole_texts(library):
    texts = [text.id for text in corpus.texts(library)]
    for plan in Plan("texts"), Plan("texts", dev_texts=(texts[2],), test_texts=(texts[3],)):
        parts = training.parts(library, splits.create(library, str(plan), plan))
        used = [{pair.text_id for pair in parts[name]} for name in splits.PARTS]
        assert used == [set(texts[:2]), {texts[2]}, {texts[3]}]


@pytest.mark.parametrize(
    ("name", "plan", "cause"),
    [
        ("A", Plan("count", 200, 200), "nothing for training"),
        ("A", Plan(test=0), "needs some pairs"),
        ("A", Plan(dev=float("nan")), "needs some pairs"),
        ("A", Plan("pages"), "drawn by"),
        ("A", Plan("texts", dev_texts=(1,), test_texts=(1,)), "in both"),
        (" ", Plan(), "a name"),
    ],
)
def test_impossible_plans_are_refused(library, name, plan, cause):
    with pytest.raises(UserError, match=cause):
        splits.create(library, name, plan)
    assert splits.splits(library) == []


def test_any_edit_withdraws_a_verification(library):
    split = splits.create(library, "A")
    a, b, c = drawn(library, split)[:3]
    verification.verify_all(library, split, [a, b, c])
    assert verification.review_progress(library) == (3, 20)
    assert corpus.bead(library, a).status == "confirmed"
    verification.edit(library, split, a, targets=["Una.", "Otra.", " ", "Otra."])
    cleaning.correct(library, b, "Kuali.", "Bueno.")
    assert verification.review_progress(library) == (1, 20)
    assert training.parts(library, split).test[0].all_references(1) == ("Una.", "Otra.")
    assert corpus.bead(library, a).text(1) == "Una."


def test_a_rejected_pair_is_replaced_in_its_place_by_one_of_its_text(library):
    split = splits.create(library, "A")
    before = splits.held(library, split, "test")
    spare = verification.reject(library, split, before[4].id)
    after = splits.held(library, split, "test")
    assert [pair.id for pair in after] == [spare if p is before[4] else p.id for p in before]
    assert after[4].text_id == before[4].text_id
    assert corpus.bead(library, before[4].id).status == "rejected"
    library.undo()
    assert splits.held(library, split, "test") == before


def test_topping_up_keeps_what_is_verified_and_never_draws_a_pair_again(library):
    split = splits.create(library, "A")
    before = splits.held(library, split, "test")
    removed = corpus.texts(library)[1].id
    kept, passed = [pair.id for pair in before if pair.text_id != removed][:2]
    verification.verify(library, split, kept)
    verification.pass_over(library, split, passed)
    corpus.remove_text(library, removed)
    assert len(drawn(library, split)) == 14
    splits.topping_up(split).run(library)
    verdicts = verification.verdicts(library, split)
    assert (len(verdicts), verdicts[kept], passed in verdicts) == (20, True, False)
    assert passed in {pair.id for pair in training.parts(library, split).train}


def test_the_coverage_table_counts_each_layer(project):
    texts = {"a": [("cualli calli calli", "buena casa")], "b": [("kuali calli", "sí, esa casa")]}
    ids = [
        corpus.add_text(project, TextDetails(title), corpus.passages(project, rows))
        for title, rows in texts.items()
    ]
    with project.edit("Accept"):
        project.db.execute(
            "INSERT INTO standard_forms (side, form, standard) VALUES (0, 'kuali', 'cualli')"
        )
    split = splits.create(project, "A", Plan("texts", test_texts=(ids[1],)))
    survey.survey(project, split)
    rows = survey.coverage_rows(project, survey.last_survey(project, split))
    assert ["Original spelling", "Nahuatl", "Training", 1, 3, 2, 100, 100] in rows
    assert ["Original spelling", "Nahuatl", "Test", 1, 2, 2, 50, 50] in rows
    assert ["Normalised spelling", "Nahuatl", "Test", 1, 2, 2, 100, 100] in rows


def test_the_commands(library, nahgui):
    library.close()
    told = nahgui("split", "draw", library.folder, "A", "--by", "count", "--test", 7).stdout
    assert "383 for training, 10 for development, 7 for the test" in told
    first = nahgui("split", "pairs", library.folder).stdout.split("\n")[1].split("\t")[0]
    nahgui("split", "verify", library.folder, first)
    checksum = nahgui("split", "freeze", library.folder, "v1", "--verified-only").stdout.strip()
    assert f"frozen\tv1\t\t\t1\t1\t{checksum}" in nahgui("split", "list", library.folder).stdout


def test_a_pair_without_words_is_never_drawn(library):
    corpus.add_text(library, TextDetails("Puntos"), corpus.passages(library, [(".", "—")] * 200))
    split = splits.create(library, "A")
    drawn = [pair for part in ("dev", "test") for pair in splits.held(library, split, part)]
    assert len(drawn) == 90 and "." not in {pair.source for pair in drawn}
