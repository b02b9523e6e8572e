import random
from contextlib import suppress

import pytest

from nahgui.errors import UserError
from nahgui.gui.alignment.cells import standing
from nahgui.progress import silent
from nahgui.project import SOURCE, TARGET, Bead, Sentence, TextDetails, alignment, corpus
from nahgui.project.alignment import edits, realigning, replacing, review
from nahgui.project.alignment.edits import Place
from nahgui.project.overview import overview
from nahgui.project.transfer.releasing import release


def imported(project):
    beads = list(corpus.beads(project))
    return [
        "".join(s.imported for b in beads for s in b.sentences(side)).replace(" ", "")
        for side in (0, 1)
    ]


def test_merge_split_and_move(project, add, shown):
    first, _second, _third = add(project, "a = A", "b = B", "c = C")
    (merged,) = edits.merge(project, first)
    assert (shown(project), merged.status) == (["a|b = A|B", "c = C"], "edited")
    left, _right = edits.split(project, Place(merged.id, TARGET, 1))
    assert shown(project) == ["a = A", "b = B", "c = C"]
    _left, right = edits.move(project, Place(left.id, SOURCE), forward=True)
    assert shown(project) == ["= A", "a|b = B", "c = C"]
    edits.move(project, Place(right.id, SOURCE, 1), forward=False)
    assert shown(project) == ["a|b = A", "= B", "c = C"]


def test_a_decided_bead_must_be_reopened_first(project, add, shown):
    first, second = add(project, "a = A", "b = B")
    edits.confirm(project, second)
    with pytest.raises(UserError, match="Reopen"):
        edits.merge(project, first)
    with pytest.raises(UserError, match="Reopen"):
        realigning.pin(project, Place(first, SOURCE), Place(second, TARGET))
    edits.reopen(project, second)
    edits.merge(project, first)
    assert shown(project) == ["a|b = A|B"]


def test_a_corrected_sentence_splits_and_joins_with_its_original(project, add):
    (bead_id,) = add(project, "Se kali ome kali = Casas")
    place = Place(bead_id, SOURCE)
    edits.correct(project, place, "Ce calli ome calli")
    edits.split_sentence(project, place, "Ce calli.", " ome calli")
    assert [s[:2] for s in corpus.bead(project, bead_id).source] == [
        ("Ce calli.", "Se kali"),
        ("ome calli", "ome kali"),
    ]
    assert edits.join_sentences(project, place).source[0][:2] == (
        "Ce calli. ome calli",
        "Se kali ome kali",
    )


def test_a_pin_mends_its_neighbours_in_one_step(project, slipped, shown):
    right, ids = slipped
    before = shown(project)
    edits.note(project, ids[23], "odd")
    pinned = realigning.pin(project, Place(ids[25], SOURCE), Place(ids[26], TARGET))
    assert shown(project) == right
    assert (pinned.status, pinned.stamp.manner) == ("confirmed", "single")
    assert [n for n, bead in enumerate(corpus.beads(project)) if bead.note] == [23]
    project.undo()
    assert shown(project) == before


def test_confirmed_beads_never_move(project, slipped, shown):
    right, ids = slipped
    edits.confirm(project, ids[22])
    kept, before = corpus.bead(project, ids[22]), shown(project)
    realigning.pin(project, Place(ids[26], SOURCE), Place(ids[27], TARGET))
    assert shown(project)[:23] == before[:23]
    assert shown(project)[-37:] == right[-37:]
    alignment.propose().run(project)
    assert corpus.bead(project, ids[22]) == kept


def test_shifting_a_side(project, slipped, shown):
    right, ids = slipped
    assert realigning.shift(project, ids[24], SOURCE, down=True).status == "edited"
    assert shown(project) == right


def test_an_untranslated_sentence_frees_its_partner(project, make, add, shown):
    made = make([(1, 1)] * 20 + [(1, 0)] + [(1, 1)] * 20)
    source, target = made.source, made.target
    beads = [f"{a} = {b}" for a, b in zip(source[:23], target, strict=False)]
    beads += [
        f"{source[23]} =",
        *(f"{a} = {b}" for a, b in zip(source[24:], target[23:], strict=True)),
    ]
    ids = add(project, *beads)
    alone = realigning.untranslated(project, Place(ids[20], SOURCE))
    assert (alone.status, alone.target) == ("confirmed", ())
    assert shown(project)[20:22] == [f"{source[20]} =", f"{source[21]} = {target[20]}"]


def test_a_decision_made_during_a_run_survives_it(project, slipped, shown, tmp_path):
    right, ids = slipped
    task = alignment.propose()
    computed = task.compute(project, tmp_path, silent)
    edits.reject(project, ids[3])
    assert task.apply(project, computed).changed == 10
    assert shown(project) == right
    assert corpus.bead(project, ids[3]).status == "rejected"


def test_rows_are_aligned_inside_and_never_across(project, make, add, shown):
    made = make([(1, 1)] * 30)
    a, b = made.source, made.target
    rows = [f"{a[n]}|{a[n + 1]} = {b[n]}|{b[n + 1]}" for n in range(0, 26, 2)]
    uneven = [f"{a[26]} = {b[26]}|{b[27]}", f"{a[27]}|{a[28]} = {b[28]}"]
    add(project, *rows, *uneven, rows=True)
    alignment.propose().run(project)
    assert shown(project) == [*(f"{a[n]} = {b[n]}" for n in range(26)), *uneven]


def test_random_edits_lose_no_text_and_all_undo(project, make, add):
    made = make([(1, 1)] * 14)
    add(project, *(f"{a} = {b}" for a, b in zip(made.source, made.target, strict=True)))
    start, text, first_step = (
        list(corpus.beads(project)),
        imported(project),
        project.history.to_undo(),
    )
    chance = random.Random(3)

    def place():
        bead, side = chance.choice(list(corpus.beads(project))), chance.randrange(2)
        return Place(bead.id, side, chance.randrange(max(1, len(bead.sentences(side)))))

    operations = [
        lambda p: edits.merge(project, p.bead_id, p.side == 0),
        lambda p: edits.split(project, p),
        lambda p: edits.move(project, p, chance.random() < 0.5),
        lambda p: edits.correct(project, p, chance.choice(["", "otro texto"])),
        lambda p: edits.split_sentence(project, p, "uno", "dos"),
        lambda p: edits.join_sentences(project, p),
        lambda p: edits.reopen(project, *corpus.bead_ids(project)),
        lambda p: realigning.pin(project, p, place()),
        lambda p: realigning.shift(project, p.bead_id, p.side, chance.random() < 0.5),
        lambda p: realigning.untranslated(project, p),
        lambda p: realigning.mend(project, p.bead_id),
    ]
    for operation in operations * 10:
        with suppress(UserError):
            operation(place())
        assert imported(project) == text
        assert all(bead.source or bead.target for bead in corpus.beads(project))
    while project.history.to_undo().id != first_step.id:
        project.undo()
    assert list(corpus.beads(project)) == start


def test_bulk_confirmation_is_audited_as_unread(project, slipped):
    alignment.propose().run(project)
    worst = review.worst_first(project)[0]
    edits.confirm(project, worst)
    assert review.sure(project, 0.5).count == 59
    assert review.Sure(1251, 55.04, []).summary().endswith("about 55.")
    review.confirm_sure(project, 0.5)
    review.start_audit(project, 10)
    audit = review.audit(project)
    assert (audit.population, len(audit.waiting), worst in audit.waiting) == (59, 10, False)
    assert corpus.bead(project, audit.waiting[0]).stamp.manner == "bulk"
    for bead_id in audit.waiting[:3]:
        edits.confirm(project, bead_id)
    edits.reject(project, audit.waiting[3])
    assert review.audit(project).summary().startswith("1 of 4 were wrong: 25.0%")
    corpus.remove_text(project, corpus.texts(project)[0].id)
    assert review.audit(project).waiting == []
    assert "were wrong" not in review.audit(project).summary()


def test_an_audit_regroups_by_hand_what_was_confirmed_in_bulk(project, add, shown):
    ids = add(project, "a = A", "b = B", "c = C", "d|e = D|E")
    edits.confirm(project, *ids)
    review.start_audit(project, 4)
    with pytest.raises(UserError, match="Reopen"):
        realigning.pin(project, Place(ids[0], SOURCE), Place(ids[1], TARGET))
    edits.merge(project, ids[0])
    edits.confirm(project, ids[2])
    with pytest.raises(UserError, match="Reopen"):
        edits.merge(project, ids[3], forward=False)
    edits.split(project, Place(ids[3], SOURCE, 1))
    assert shown(project) == ["a|b = A|B", "c = C", "d = D", "e = E"]
    assert review.audit(project).summary().startswith("3 of 4 were wrong")


def test_a_loose_bead_still_shows_that_nobody_read_it(project, add):
    ids = add(project, "a = A", "b = B")
    edits.confirm(project, *ids)
    edits.mark_loose(project, ids[0])
    assert [standing(corpus.bead(project, key)).note for key in ids] == ["≈ bulk", "bulk"]


def test_the_overview_leads_from_aligning_to_the_audit_and_on(project, slipped):
    def advice():
        return overview(project).next_stage.advice

    assert advice().startswith("Read the 61 doubtful beads.")
    corpus.add_text(project, TextDetails("Tabla"), [Bead((Sentence("se"),), (Sentence("uno"),))])
    assert advice().startswith("Align the sentences")
    project.undo()
    alignment.propose().run(project)
    for bead_id in list(review.worst_first(project))[: review.doubtful_count(project)]:
        edits.confirm(project, bead_id)
    assert advice().startswith("No bead is in doubt")
    first = review.worst_first(project)[0]
    (merged,) = edits.merge(project, first)
    assert advice().startswith("Read the 1 doubtful bead.")
    edits.confirm(project, merged.id)
    review.confirm_sure(project, 0.9)
    assert advice().startswith("Audit what you confirmed")
    review.start_audit(project, 2)
    assert advice() == "2 beads of the audit are left to read."
    for bead_id in review.audit(project).waiting:
        edits.confirm(project, bead_id)
    assert overview(project).next_stage.workspace == "cleaning"


def test_a_release_reports_the_audits_of_what_it_has(project, slipped, tmp_path):
    def datasheet(name):
        release(project, tmp_path / name)
        return (tmp_path / name / "DATASHEET.md").read_text("utf-8")

    alignment.propose().run(project)
    for scope, verdict in (corpus.texts(project)[0].id, edits.confirm), (None, edits.reject):
        review.start_audit(project, 1, scope)
        verdict(project, *review.audit(project, scope).waiting)
    assert "1 of 1 were wrong" in datasheet("whole")
    corpus.add_text(
        project, TextDetails("Carta", private=True), [Bead((Sentence("se"),), (Sentence("uno"),))]
    )
    part = datasheet("part")
    assert "0 of 1 were wrong" in part and "1 of 1 were wrong" not in part


def test_methods_are_compared_on_beads_confirmed_one_by_one(project, slipped):
    with pytest.raises(UserError, match="one by one"):
        alignment.comparing().run(project)
    ids = slipped[1]
    for bead_id in (ids[0], ids[1], ids[24]):
        edits.confirm(project, bead_id)
    edits.confirm(project, *ids[40:])
    found = {each.method: each.found for each in alignment.comparing().run(project)}
    assert (found["combined"].count, found["combined"].out_of, len(found)) == (2, 3, 10)


def test_replace_with_a_preview(project, add, shown):
    first, _second = add(project, "cualli|Cualli cuica = bueno", "a.b = cua")
    query = replacing.Query(r"([cC])ua", r"\1wa", is_regex=True, sides=(SOURCE,))
    found = replacing.preview(project, query)
    assert [each.after for each in found] == ["cwalli", "Cwalli cuica"]
    edits.correct(project, Place(first, SOURCE), "yektli")
    assert replacing.apply(project, query, found) == 1
    replacing.apply(project, replacing.Query(".", "\\1"))
    assert shown(project) == ["yektli|Cwalli cuica = bueno", "a\\1b = cua"]
    assert corpus.bead(project, first).source[1].original == "Cualli cuica"


@pytest.mark.parametrize(("find", "replacement"), [("(", ""), ("a", r"\2"), ("a", r"\g<x>")])
def test_a_bad_expression_is_explained(project, add, find, replacement):
    add(project, "a = b")
    with pytest.raises(UserError, match="not valid"):
        replacing.preview(project, replacing.Query(find, replacement, is_regex=True))
