from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from nahgui.morphology.boundaries import cuts_of
from nahgui.project import morphology


def find(user, form):
    user.press("Ctrl+F")
    user.type(form)
    user.press("Return")
    user.settle()


def test_keys_and_clicks_cut_and_enter_confirms(user, verbs):
    page = user.open(verbs, "morphology").tab("words")
    form, editor = page.queue.key(), page.evidence.editor
    proposed = set(cuts_of(editor.morphs))
    while editor.caret != 1:
        user.press("Right")
    user.press("Space")
    user.qtbot.mouseClick(editor, Qt.MouseButton.LeftButton, pos=editor.gap_position(3).toPoint())
    user.press("Down", "Up")
    assert not morphology.annotations(user.project)
    user.press("Return")
    assert set(cuts_of(morphology.annotations(user.project)[form])) == proposed ^ {1, 3}
    assert page.queue.key() != form and page.pane.meter.caption.text().startswith("1 of")
    user.press("Ctrl+Z")
    user.settle()
    assert page.queue.key() == form and not morphology.annotations(user.project)


def test_typing_morphs_and_offering_them_to_other_spellings(user, verbs):
    page = user.open(verbs, "morphology").tab("words")
    find(user, "ni-k-ita")
    assert not morphology.annotations(user.project)
    assert "Nikita" in page.evidence.sentences.rows.cell(0, 1).text
    user.press("E")
    user.type("nik-ito")
    user.press("Return")
    assert "do not spell" in user.dialog.problem.text()
    user.press("Backspace")
    user.type("-a")
    user.press("Return")
    assert "niquitta" in page.offer.text()
    user.press("A", "Space", "Return")
    assert morphology.annotations(user.project) == {
        "nikita": ("nik", "it", "a"),
        "niquita": ("niqu", "it", "a"),
    }


def test_a_word_confirmed_by_someone_who_gave_no_name(user, verbs):
    verbs.author = ""
    morphology.confirm(verbs, {"nikita": ["ni", "k", "ita"]})
    page = user.open(verbs, "morphology").tab("words")
    find(user, "nikita")
    assert any(one.text().startswith("✓ Confirmed, 2") for one in page.findChildren(QLabel))


def test_retraining_keeps_the_word_on_show_as_it_was(user, verbs, gold):
    page = user.open(verbs, "morphology").tab("words")
    user.press("Down", "2")
    form, shown = page.queue.key(), page.evidence.editor.morphs
    word = morphology.word(user.project, form)
    options = morphology.options(user.project, word)
    assert options[1].morphs == shown and word.morphs in [option.morphs for option in options]
    assert options == sorted(options, key=lambda option: -option.chance)
    morphology.confirm(user.project, {w: gold[w] for w in list(gold)[:15] if w != form})
    user.press("Ctrl+R")
    user.settle()
    assert morphology.last_training(user.project)["confirmed"] >= 14
    assert (page.queue.key(), page.evidence.editor.morphs) == (form, shown)


def test_glossing_and_changing_a_morph_across_words(user, verbs):
    morphology.confirm(verbs, {"nimaka": ("ni", "maka")})
    user.open(verbs, "morphology")
    user.press("Ctrl+Tab")
    user.settle()
    find(user, "ni")
    user.press("G")
    user.type("1SG")
    user.press("Return")
    assert morphology.glosses(user.project) == {"ni": "1SG"}
    user.press("B", "Left")
    user.type("-")
    user.settle()
    user.press("Return")
    assert [use.form for use in morphology.uses(user.project, ["ni"])] == ["nimaka"]
    assert len(morphology.listed(user.project, "bulk")) > 10


def test_the_evaluation_and_an_empty_language(user, verbs, gold, tmp_path):
    morphology.confirm(verbs, dict(list(gold.items())[:12]))
    report = morphology.evaluation_task(folds=2).run(verbs)
    workspace = user.open(verbs, "morphology")
    page = workspace.tab("evaluation")
    assert page.scores.rows.cell(0, 3).text == f"{report.curve[-1][1].f1:.3f}"
    assert len(page.plot.listDataItems()[0].xData) == len(report.curve)
    page.plot.clear()
    page.plot.plot([0, 8], [0.97, 0.97])
    page.plot.autoRange()
    assert page.plot.viewRange()[1][1] < 1.1
    assert page.scores.verticalScrollBar().maximum() == 0
    user.choose(path := tmp_path / "scores.tsv")
    user.press("Ctrl+Shift+E")
    user.settle()
    assert float(path.read_text("utf-8").splitlines()[1].split("\t")[3]) == round(
        report.curve[-1][1].f1, 3
    )
    user.command("Segment the other language")
    assert not page.scores.isVisible() and workspace.tab("words").start.isVisible()


def test_import_asks_before_replacing_and_export_writes_the_decisions(user, verbs, tmp_path):
    morphology.confirm(verbs, {"nikita": ("nikita",)})
    user.open(verbs, "morphology")
    (path := tmp_path / "gold.txt").write_text("nikita ni k ita\nkali kal i\n", encoding="utf-8")
    user.choose(path)
    user.command("Import segmented words")
    user.settle()
    user.press("Return")  # Meant for the queue, not for the question that has just appeared.
    assert user.dialog and not user.session.busy()
    user.click("Cancel")
    user.command("Export the confirmed words")
    user.settle()
    assert path.read_text(encoding="utf-8") == "kali kal i\nnikita nikita\n"


def test_choosing_morfessor(user, verbs):
    user.open(verbs, "morphology")
    user.command("Segmentation model")
    user.press("Down", "Return")
    user.settle()
    assert morphology.settings(user.project).method == "morfessor"
