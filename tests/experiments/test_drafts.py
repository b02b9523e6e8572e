import shutil

import pytest
from typer.testing import CliRunner

from nahgui.cli import application
from nahgui.errors import UserError
from nahgui.project import Project, TextDetails, corpus, shelf, team, translating, variants
from nahgui.project.alignment import edits
from nahgui.project.experiments import data, records, runs
from nahgui.project.team import conflicts
from nahgui.project.transfer import Choice, export, release
from nahgui.translation import systems
from tests.safety import contents


@pytest.fixture
def alone(bench):
    """The beads of a monolingual text, whose sentences are known ones backwards."""
    known = [pair.source.lower().rstrip(".").split() for pair in corpus.pairs(bench)][:5]
    rows = [(" ".join(reversed(line)), "") for line in known]
    corpus.add_text(bench, TextDetails("Solo", monolingual=True), corpus.passages(bench, rows))
    return list(translating.untranslated(bench))


def drafted(project):
    translating.propose(*translating.models(project)).run(project)
    return translating.lines(project, translating.untranslated(project))


def test_the_closest_pairs_are_found_in_any_spelling_and_the_differences_marked(project):
    rows = [
        ("Nicpia ce calli ihuan ce milli.", "Tengo una casa y una milpa."),
        ("Nicpia ce calli ihuan ce milli.", "Tengo una casa y una milpa."),
        ("In itzcuintli amo cochi.", "El perro no duerme."),
        ("Nicpia ce calli ihuan ce tototl.", ""),
    ]
    corpus.add_text(project, TextDetails("T"), corpus.passages(project, rows))
    asked = "Nikpia se kali iwan se tototl"
    (match,) = translating.closest(project, asked)
    assert [match.pair.source[a:b] for a, b in match.differing] == ["milli"]
    assert [asked[a:b] for a, b in match.lacking] == ["tototl"]
    assert translating.closest(project, "Chichi") == translating.closest(project, "¡!") == []
    variants.accept(project, ["itzcuintli", "chichi"], "itzcuintli")
    (same,) = translating.closest(project, "In chichi amo kochi")
    assert (same.likeness, same.differing) == (1, [])
    (joined,) = translating.closest(project, "Nikpia sekali iwan se mili")
    assert (joined.likeness, joined.differing, joined.lacking) == (1, [], [])


def test_a_draft_is_no_pair_until_a_person_makes_it_one(bench, setup, alone, tmp_path):
    seen, pairs = data.checksums(bench, setup, data.KINDS), list(corpus.pairs(bench))
    found = drafted(bench)
    first, second = found[alone[0]], found[alone[1]]
    assert first.origin == "Machine draft by “Baseline”" and not first.translation
    assert data.checksums(bench, setup, data.KINDS) == seen and list(corpus.pairs(bench)) == pairs
    export(bench, tmp_path / "all.tsv", Choice(one_sided=True, monolingual=True))
    release(bench, tmp_path / "release")
    files = [tmp_path / "all.tsv", *(tmp_path / "release").rglob("*.*")]
    assert not any(first.draft.text.encode() in path.read_bytes() for path in files)

    translating.confirm(bench, alone[0])
    translating.translate(bench, alone[1], " Mi  versión. ")
    translating.translate(bench, alone[2], "Propia.", from_draft=False)
    now = translating.lines(bench, alone)
    assert [(now[key].bead.target[0].origin, now[key].origin) for key in alone[:3]] == [
        ("machine", "Draft by “Baseline”, confirmed"),
        ("machine", "Draft by “Baseline”, edited"),
        ("person", "Translated by a person"),
    ]
    assert now[alone[1]].draft == second.draft
    added = [pair.target for pair in corpus.pairs(bench)][len(pairs) :]
    assert added == [first.draft.text, "Mi versión.", "Propia."]
    assert [p.id for p in data.further_text(bench, data.choose(bench, reverse=True))] == alone[3:]

    translating.reopen(bench, alone[0])
    assert translating.lines(bench, alone)[alone[0]].origin == first.origin
    assert corpus.count(bench) == len(pairs) + 2
    contents.check_reconciled(bench)
    for _step in range(4):
        bench.undo()
    assert corpus.text(bench, "Solo").details.monolingual and list(corpus.pairs(bench)) == pairs


def test_a_draft_lapses_when_its_sentence_is_corrected(bench, alone):
    drafted(bench)
    edits.correct(bench, edits.Place(alone[0], 0), "Oc ce.")
    with pytest.raises(UserError, match="no translation to confirm"):
        translating.confirm(bench, alone[0])
    with pytest.raises(UserError, match="came with its translation"):
        translating.translate(bench, corpus.bead_ids(bench)[0], "Otra.")


def test_copies_that_translate_apart_merge_and_drafts_stay_drafts(bench, alone, tmp_path):
    with Project.open(shutil.copytree(bench.folder, tmp_path / "other"), "B") as other:
        found, before = drafted(bench), corpus.count(bench)
        team.export_changes(bench, tmp_path / "drafts")
        team.merge(other, tmp_path / "drafts")
        assert translating.lines(other, alone) == found and corpus.count(other) == before
        for project, key in (bench, 0), (bench, 4), (other, 2):
            translating.confirm(project, alone[key])
        team.merge(other, bench.folder)
        assert not conflicts.waiting(other) and corpus.count(other) == before + 3
        bench.undo()
        team.merge(other, bench.folder)
        assert corpus.count(other) == before + 2
        assert translating.lines(other, alone)[alone[4]].origin == found[alone[4]].origin
    shelf.describe(bench, [corpus.text(bench, "Solo").id], private=True)
    team.export_changes(bench, tmp_path / "private")
    with Project.create(tmp_path / "empty", bench.languages) as empty:
        team.merge(empty, tmp_path / "private", unrelated=True)
        assert not empty.db.value("SELECT count(*) FROM drafts")


def test_the_commands_draft_list_and_confirm(bench, alone):
    def drafts(command, *more):
        line = ["drafts", command, str(bench.folder), *map(str, more)]
        return CliRunner().invoke(application(), line, catch_exceptions=False).stdout

    source = next(iter(corpus.pairs(bench))).source
    bench.close()
    assert drafts("closest", source.rsplit(maxsplit=1)[0]).split("\t")[1].endswith("].")
    assert "5 drafts" in drafts("propose", "--row", "baseline")
    drafts("confirm", alone[0], "Mía.")
    drafts("discard")
    rows = [line.split("\t") for line in drafts("list").splitlines()[1:3]]
    assert [row[3:] for row in rows] == [
        ["Mía.", "Draft by “Baseline”, edited"],
        ["", "No translation"],
    ]


def test_translating_in_the_window(user, bench, alone):
    (run,) = records.runs(bench)
    found = drafted(bench)
    page = user.open(bench, "alignment").tab("untranslated")
    user.settle()
    assert "Machine draft" in page.origin.text() and page.system.value() == run.id
    user.press("E")
    page.queue.setFocus()  # Leaving untouched words vouches for nothing.
    assert list(translating.untranslated(user.project)) == alone
    user.press("Return", "E")
    user.type(" x")
    user.press("Return", "X")
    user.settle()
    now = translating.lines(user.project, alone)
    wanted = [found[alone[0]].wording, f"{found[alone[1]].wording} x", ""]
    assert [now[key].wording for key in alone[:3]] == wanted
    assert page.pane.meter.caption.text() == "2 of 5 translated"
    user.press("D")
    user.settle()
    assert page.line == found[alone[2]]
    user.press(*["Ctrl+Z"] * 3)
    user.settle()
    assert page.line.bead.id == alone[1] and page.line.draft == found[alone[1]].draft


def test_two_translations_of_one_sentence_are_a_conflict_in_one_place(bench, alone, tmp_path):
    with Project.open(shutil.copytree(bench.folder, tmp_path / "other"), "B") as other:
        drafted(bench)
        translating.confirm(bench, alone[0])
        translating.reopen(bench, alone[0])
        translating.translate(bench, alone[0], "Mía.", from_draft=False)
        translating.translate(other, alone[0], "Suya.")
        team.merge(bench, other.folder)
        team.merge(other, bench.folder)
        sql = "SELECT id, place FROM sentences ORDER BY id"
        assert bench.db.rows(sql) == other.db.rows(sql)
    waiting = conflicts.by_id(bench, conflicts.waiting(bench)).values()
    assert {"Mía.", "Suya."} in [set(one.answers) for one in conflicts.worded(bench, waiting)]


def test_a_model_writes_in_the_orthography_that_is_asked_for(bench, alone, tmp_path, monkeypatch):
    def named(_translator, _folder, lines, orthography, _progress):
        return [orthography] * len(lines)

    monkeypatch.setattr(systems, "translate_with", named)
    (run,), mine = records.runs(bench), tmp_path / "mine.txt"
    mine.write_text("Calli.\n", encoding="utf-8")
    runs.translating(run, mine, tmp_path / "out.txt", "INALI").run(bench)
    translating.propose(run, orthography="INALI").run(bench)
    assert (tmp_path / "out.txt").read_text(encoding="utf-8") == "INALI\n"
    assert translating.lines(bench, alone)[alone[0]].wording == "INALI"


@pytest.mark.parametrize("side", [0, 1])
def test_a_paragraph_is_divided_into_sentences_and_its_field_is_in_view(user, primer, side):
    sentences = [f"Nicpia {n} calli ihuan ce milli ompa tepetl." for n in range(30)]
    row = (" ".join(sentences), "")[:: -1 if side else 1]
    corpus.add_text(primer, TextDetails("Solo", monolingual=True), corpus.passages(primer, [row]))
    page = user.open(primer, "alignment").tab("untranslated")
    user.settle()
    user.press("E")
    user.qtbot.waitUntil(lambda: page.field.visibleRegion().boundingRect() == page.field.rect())
    user.press("Escape", "S")
    user.settle()
    found = translating.lines(user.project, ids := translating.untranslated(user.project, side))
    assert [found[key].original for key in ids] == sentences
    assert page.line.original == sentences[0] and not page.divide.isVisible()
    with pytest.raises(UserError, match="several sentences"):
        translating.divide(user.project, ids[0])
    user.press("Ctrl+Z")
    assert len(translating.untranslated(user.project, side)) == 1
