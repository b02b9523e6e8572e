import pytest

from nahgui.errors import UserError
from nahgui.formats.plain import read_lines
from nahgui.project import Task, corpus
from nahgui.project.experiments import data, records, results, runs, scoring
from nahgui.project.testsets import splits
from nahgui.store import experiments as stored
from nahgui.translation.neural import settings
from tests.shell.job_work import report_two_rounds


def test_with_no_split_it_says_what_to_do_and_still_scores_files(user, primer, tmp_path):
    user.open(primer, "experiments")
    (tmp_path / "a.txt").write_text("Uno dos tres cuatro.\n", encoding="utf-8")
    user.choose(tmp_path / "a.txt")
    user.click("Score a file of translations…")
    user.settle()
    assert user.dialog.focusWidget().keys[0][:2] == ("BLEU", "100.00")


def test_add_compare_fix_and_export(user, bench, poor_output, tmp_path):
    page = user.open(bench, "experiments")
    user.choose(poor_output)
    user.command("Add an outside system")
    user.settle()
    table = page.sections.tab("results").table
    assert table.rows.cell(1, 0).text == "outside 50%" and "▼" in table.rows.cell(1, 1).text
    for key, name in ("Ctrl+Shift+E", "table.tex"), ("G", "chart.svg"), ("G", "chart.png"):
        user.choose(tmp_path / name)
        user.press(key)
        user.settle()
        assert (tmp_path / name).stat().st_size > 300
    user.press("Down", "B")
    assert "▲" in table.rows.cell(0, 1).text
    user.press("Up", "C")
    user.settle()
    sentences = page.sections.tab("compare").table
    shown = sentences.rows.cell(0, 2)
    assert len(sentences.keys) == 14 and shown.marks[0][:2] == (0, len(shown.text))
    journeys = []
    user.session.travelled.connect(lambda *where: journeys.append(where))
    user.press("E")
    assert (
        corpus.bead(user.project, journeys[0][1]["bead_id"]).source[0].text
        == sentences.rows.cell(0, 0).text
    )


def test_a_new_experiment_runs_in_the_background_and_can_be_deleted(user, bench):
    page = user.open(bench, "experiments")
    user.press("Ctrl+T", "Up", "Return")
    assert user.dialog is None and user.session.busy("experiments")
    old = page.bench.runs[0]
    user.settle()
    (new,) = page.bench.runs
    assert new.title == "Baseline" and new.id != old.id
    user.press("X")
    assert page.bench.runs == []
    user.press("Ctrl+Z")
    assert page.bench.runs == [new]


def test_the_grid_queues_what_is_missing_and_names_what_cannot_run(user, bench, qtbot):
    user.open(bench, "experiments")
    user.click("Run the grid")
    qtbot.waitUntil(lambda: user.dialog is not None)
    titles = [job.title for job in user.session.jobs.listed]
    assert titles == ["Experiment: Segmented, unsupervised", "Experiment: Best phrase-based"]
    assert user.dialog.windowTitle() == "2 experiments are queued."


def test_try_a_sentence_and_translate_a_file(user, bench, qtbot, tmp_path):
    pair = data.tested_pairs(bench, data.choose(bench))[0]
    page = user.open(bench, "experiments").sections.tab("try")
    user.type(f"{pair.source} Zzyzzy")
    user.press("Return")
    qtbot.waitUntil(lambda: bool(page.translation.text()), timeout=120_000)
    assert page.translation.text().split()[0] == pair.target.split()[0]
    assert page.phrases.rows.cell(0, 0).text == "Zzyzzy" and page.map.shown.links
    assert not page.map.grab().isNull()
    (tmp_path / "in.txt").write_text(f"{pair.source}\n\n", encoding="utf-8")
    task = runs.translating(page.bench.runs[0], tmp_path / "in.txt", tmp_path / "out.txt")
    task.run(user.project)
    assert read_lines(tmp_path / "out.txt") == [pair.target, ""]


def test_curves_follow_a_running_job_through_a_change_of_language(user, bench):
    page = user.open(bench, "experiments")
    page.sections.tab("curves")
    job = user.session.run(Task("Learning", report_two_rounds), lane="experiments")
    user.qtbot.waitUntil(lambda: bool(page.bench.live), timeout=60_000)
    user.command("Español")
    curves = user.window.workbench.show_workspace("experiments").sections.tab("curves")
    (bench.folder / "go").touch()
    user.settle()
    assert job.state == "done"
    assert curves.scores.listDataItems()[0].getData()[1].tolist() == [1, 2]


def test_without_the_extra_the_dialog_says_how_to_add_it(user, bench, monkeypatch):
    monkeypatch.setattr(settings, "installed", lambda: False)
    user.open(bench, "experiments")
    user.press("Ctrl+T", "Down")
    assert user.dialog.missing.isVisible() and not user.dialog.ok.isEnabled()


def test_a_small_corpus_gets_a_split_that_trains_and_the_new_split_is_chosen(user, primer):
    splits.create(primer, "Too small")
    page = user.open(primer, "experiments")
    with pytest.raises(UserError, match="Draw a split with other sizes"):
        page.bench.check_size()
    user.go("testsets")
    user.press("Ctrl+D")
    assert "5 for development" in user.dialog.outcome.text()
    usual = user.dialog.dev.value()
    user.dialog.dev.setValue(10)
    assert "An experiment needs" in user.dialog.outcome.text()
    user.dialog.dev.setValue(usual)
    user.press("Return")
    user.settle()
    user.go("experiments")
    assert page.choices[0].currentText() == "Split 2"
    page.bench.check_size()


def test_the_names_of_the_rows_stay_whole_on_a_small_screen(user, bench, setup, poor_output):
    scoring.adding_output(setup, poor_output, name := "Segmented, semi-supervised").run(bench)
    table = user.open(bench, "experiments").sections.tab("results").table
    table.setFixedWidth(800)
    assert table.columnWidth(0) > table.fontMetrics().horizontalAdvance(name) + 20


def test_a_row_that_differs_in_two_sentences_is_not_marked(bench, setup, tmp_path):
    (run,) = records.runs(bench)
    lines = ["x", "x", *stored.outputs(bench.db, run.id)[2:]]
    (tmp_path / "two.txt").write_text("\n".join(lines), encoding="utf-8")
    scoring.adding_output(setup, tmp_path / "two.txt").run(bench)
    assert results.results(bench, setup)[1].p("chrF") == 0.5
