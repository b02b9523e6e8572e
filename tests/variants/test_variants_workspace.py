import pytest

from nahgui.project import TextDetails, corpus, variants


def gold(user):
    return {row[0]: row[1:4] for row in variants.gold_table(user.project)[1]}


@pytest.fixture
def workspace(user, project):
    rows = [
        ("Cualli cualli cualli qualli qualli kuali kwali.", "Bueno."),
        ("Itech ytech ipan ypan itoca ytoca ixpan yxpan icpac ycpac.", "Otro."),
        ("Zatepan atl.", "Agua."),
    ]
    corpus.add_text(project, TextDetails("<b>A</b>", "Central"), corpus.passages(project, rows))
    variants.set_method(project, variants.Method("rules"))
    variants.propose().run(project)
    return user.open(project, "variants")


def test_from_the_empty_screen_to_the_reference_method(user, primer):
    page = user.open(primer, "variants").tab("review")
    user.click("Method…")
    user.press("Down", "Down", "Tab", "Down", "Return")
    user.settle()
    assert variants.method(user.project).signature == "reference soundex levenshtein single 0.4"
    assert "Soundex" in page.evidence.why.cell.text
    forms = page.evidence.draft.forms
    user.press("Return")
    assert {gold(user)[form][1] for form in forms} == {min(forms, key=len)}


def test_the_queue_names_a_cluster_by_the_standard_that_the_panel_shows(user, workspace):
    page = workspace.tab("review")
    variants.set_standard_choice(user.project, "INALI")
    assert page.queue.rows.cell(0, 0).text == page.evidence.word.text() == "kwali"
    user.press("Space")
    assert page.queue.rows.cell(0, 0).text == page.evidence.word.text() == "qualli"
    assert variants.Offer("#h/∅", 3, []).title == "With or without initial “h”"


def test_a_form_of_one_text_shows_its_dialect(user, workspace):
    forms = workspace.tab("review").evidence.forms
    user.settle()
    assert forms.rows.cell(0, 4).text == "Central"


def test_arranging_a_cluster_from_the_keyboard(user, workspace):
    page = workspace.tab("review")
    assert page.evidence.draft.forms == ["cualli", "qualli", "kuali", "kwali"]
    assert page.evidence.lines.rows.cell(0, 2).text == "Bueno."
    user.press("D", "S", "2", "Space", "Down", "Up")
    assert gold(user) == {}
    user.press("Return")
    assert gold(user) == {
        "cualli": ("cualli", "cualli", "spelling"),
        "qualli": ("cualli", "cualli", "dialect"),
        "kuali": ("kuali", "kwali", "spelling"),
        "kwali": ("kuali", "kwali", "spelling"),
    }
    assert page.queue.key() == "icpac"
    user.press("X", "Q", "Return")
    assert (gold(user)["ycpac"][0], gold(user)["ypan"][2]) == ("ycpac", "unsure")
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (gold(user), len(page.queue.keys), page.queue.key()) == ({}, 6, "cualli")


def test_adding_merging_typing_and_excepting(user, workspace):
    for key, typed in ("A", "zate"), ("M", "ypan"), ("E", "Kwalli"):
        user.press(key)
        user.type(typed)
        user.press("Return")
    user.press("Return")
    assert {form for form, row in gold(user).items() if row[1] == "kwalli"} == {
        *("cualli", "qualli", "kuali", "kwali", "zatepan", "ipan", "ypan")
    }
    user.press("V", "V", "V", "O", "Right", "Space", "Escape")
    first = next(corpus.pairs(user.project, layer="normalised"))
    assert first.source == "Kwalli cualli kwalli kwalli kwalli kwalli kwalli."
    user.press("U")
    assert gold(user) == {}


def test_enter_in_the_search_field_decides_nothing(user, workspace):
    user.press("Ctrl+F")
    user.type("yto")
    user.press("Return")
    assert (gold(user), list(workspace.tab("review").queue.keys)) == ({}, ["itoca"])


def test_bulk_acceptance_leaves_out_what_the_user_unticks(user, workspace):
    user.press("Down", "Return", "Return", "Return")
    user.settle()
    user.press("B", "Space", "Return")
    user.settle()
    assert "yxpan" in gold(user) and "ytoca" not in gold(user)


def test_relearning_never_changes_the_item_in_view(user, workspace):
    page = workspace.tab("review")
    variants.set_rules(user.project, "y > i")
    shown = page.evidence.draft.forms
    workspace.language.timer.timeout.emit()
    user.settle()
    assert not variants.is_stale(user.project)
    assert page.evidence.draft.forms == shown
    user.press("Down")
    assert "cualli" not in page.queue.keys


def test_editing_the_rules_with_a_preview(user, workspace, qtbot):
    page = workspace.tab("rules")
    user.press("Ctrl+End")
    user.type("x >")
    assert "line" in page.status.text()
    user.type(" 0")
    qtbot.waitUntil(lambda: len(page.changes.keys) > 0)
    assert page.changes.keys == [(True, ("ipan", "ixpan", "ypan", "yxpan"))]
    user.press("Ctrl+S")
    user.settle()
    assert "ixpan" not in variants.queue(user.project)


def test_annotating_a_sample_and_exporting_the_gold(user, workspace, tmp_path):
    workspace.tab("gold")
    user.press("D", "Return")
    user.settle()
    user.press("A", "1", "Return")
    page = workspace.tab("gold")
    assert page.meter.caption.text().startswith("1 of")
    variants.accept(user.project, ["cualli", "kwali"])
    variants.evaluate([variants.Method("reference")]).run(user.project)
    assert page.scores.rows.cell(0, 0).text.startswith("Reference")
    assert len(page.plot.listDataItems()) == 4
    user.choose(tmp_path / "gold.tsv")
    user.click("Export the gold standard…")
    user.settle()
    assert "kwali\tcualli\tcualli" in (tmp_path / "gold.tsv").read_text(encoding="utf-8")


def test_undo_returns_to_the_group_of_the_sample(user, workspace):
    variants.draw_sample(4, 1).run(user.project)
    page = workspace.tab("review")
    user.press("V", "V", "Down")
    judged = page.queue.key()
    user.press("Return")
    assert page.queue.key() != judged
    user.press("Ctrl+Z")
    assert page.queue.key() == judged


def test_a_text_that_undo_brings_back_counts_at_once(user, workspace):
    corpus.remove_text(user.project, corpus.texts(user.project)[0].id)
    user.press("Ctrl+Z", "Return")
    assert gold(user)["kuali"][1] == "cualli"


def test_escape_closes_a_dialog_from_its_search_field(user, workspace):
    user.press("A")
    user.type("zate")
    user.press("Escape")
    assert user.dialog is None
