from dataclasses import replace

import pytest

from nahgui.errors import UserError
from nahgui.project import Bead, Sentence, TextDetails, cleaning, corpus, variants
from nahgui.project.testsets import frozen, splits, training, verification
from nahgui.store import beads


def add(project, *rows, **details):
    text = corpus.add_text(project, TextDetails("Más", **details), corpus.passages(project, rows))
    return [bead.id for bead in corpus.beads(project, corpus.EVERYTHING) if bead.text_id == text]


def longest(project, split, part="test"):
    return max(splits.held(project, split, part), key=lambda pair: len(pair.source))


@pytest.fixture
def iced(library):
    """A frozen set whose split is gone, and its pairs from the shortest to the longest."""
    split = splits.create(library, "A")
    made = frozen.freeze(library, split, "v1")
    splits.remove(library, split)
    return made, sorted(frozen.frozen_pairs(library, made), key=lambda pair: len(pair.source))


def test_each_kind_of_leak_is_found_and_kept_out(library):
    split = splits.create(library, "A")
    pair = longest(library, split)
    short = next(p for p in splits.held(library, split, "test") if 40 < len(p.target) < 50)
    respelt = pair.source.replace("qui", "ki").replace("hua", "wa").replace("tz", "ts")
    words = pair.target.split()
    rows = {
        "exact": ("Amo.", pair.target),
        "spelling": (respelt.replace(" ", "", 2), "No."),
        "near": ("Amo.", " ".join(["Pues", *words[1:]])),
        "contains": ("Amo.", f"{'Antes de todo eso, ' * 9}{short.target}"),
        "inside": ("Amo.", " ".join(words[5:12])),
        "sentence": ("Amo.", f"{max(pair.sentences[1], key=len)} {'Y luego otra cosa. ' * 5}"),
    }
    ids = add(library, *rows.values(), ("Amo nicmati.", "No lo sé."))
    parts = training.parts(library, split)
    assert {leak.bead_id: leak.kind for leak in parts.kept_out} == dict(
        zip(ids, rows, strict=False)
    )
    assert {leak.held_id for leak in parts.kept_out} == {pair.id, short.id}
    assert {p.id for p in parts.train} & set(ids) == {ids[-1]}


def test_a_development_pair_edited_into_a_test_pair_leaves_development(library):
    split = splits.create(library, "A")
    dev = longest(library, split, "dev")
    verification.edit(library, split, dev.id, targets=[longest(library, split).target])
    parts = training.parts(library, split)
    assert dev.id not in {pair.id for pair in parts.train + parts.dev}


def test_further_references_and_monolingual_lines_are_guarded(library):
    split = splits.create(library, "A")
    pair = longest(library, split)
    verification.edit(library, split, pair.id, targets=[pair.target, "Otra manera de decirlo."])
    lines = ("", pair.target), ("", "otra manera de decirlo"), ("", "Nada que ver.")
    ids = add(library, *lines, monolingual=True)
    assert training.withheld(library) & set(ids) == set(ids[:2])


def test_a_frozen_set_never_changes(library, iced):
    made, pairs = iced
    cleaning.correct(library, pairs[0].id, "Kuali.", "Bueno.")
    for text in corpus.texts(library):
        corpus.remove_text(library, text.id)
    assert sorted(frozen.frozen_pairs(library, made), key=lambda p: len(p.source)) == pairs
    with library.edit("Damage"):
        library.db.execute("UPDATE frozen_pairs SET target = 'x' WHERE place = 3")
    with pytest.raises(UserError, match="checksum"):
        frozen.frozen_pairs(library, made)


def test_frozen_pairs_stay_out_when_edited_or_imported_again(library, iced):
    _, pairs = iced
    new = "Nochi oksejko nikijtoa axkan.", "Ahora lo digo todo de otro modo."
    cleaning.correct(library, pairs[0].id, *new)
    again = add(library, new, *((pair.source, pair.target) for pair in pairs))
    out = {pair.id for pair in pairs} | set(again)
    assert training.withheld(library) == out
    parts = training.parts(library, splits.create(library, "B"))
    assert not out & {pair.id for name in splits.PARTS for pair in parts[name]}


def test_frozen_pairs_stay_out_when_realigned_to_scraps_and_rewritten(library, iced):
    _, pairs = iced
    old = corpus.bead(library, pairs[0].id)
    words = [old.text(side).split() for side in (0, 1)]
    scraps = [
        Bead((Sentence(a),), (Sentence(b),), old.passage) for a, b in zip(*words, strict=True)
    ]
    with library.edit("Realign"):
        placed = beads.replace_run(library.db, [old], scraps)
    cleaning.correct(library, placed[0].id, "Kuali.", "Bueno.")
    assert training.withheld(library) == {pair.id for pair in [*pairs, *placed]}


def test_a_realigned_test_pair_stays_in_its_split_but_unverified(library):
    split = splits.create(library, "A")
    pair = longest(library, split)
    verification.verify(library, split, pair.id)
    old = corpus.bead(library, pair.id)
    halves = [
        replace(old, source=old.source[n : n + 1], target=old.target[n : n + 1]) for n in (0, 1)
    ]
    with library.edit("Realign"):
        placed = beads.replace_run(library.db, [old], halves)
    now = verification.pair(library, split, pair.id)
    assert (now.source, now.verified, now.live) == (pair.source, False, False)
    assert not {bead.id for bead in placed} & {p.id for p in training.parts(library, split).train}
    verification.verify(library, split, pair.id)
    assert verification.pair(library, split, pair.id).verified


def test_the_projects_own_spelling_rules_find_leaks_too(library):
    split = splits.create(library, "A")
    respelt = longest(library, split).source.translate(str.maketrans("lta", "rdf"))
    (added,) = add(library, (respelt, "No."))
    assert added not in training.withheld(library, split)
    variants.set_rules(library, f"r > l\nd > t\nf > a\n{variants.rules(library)}")
    assert added in training.withheld(library, split)
