from types import SimpleNamespace

from nahgui.gui.lexicon.concordance import ConcordancePage
from nahgui.project import TextDetails, corpus, glossing, morphology, variants
from nahgui.project.glossing import abbreviations
from nahgui.project.lexicon import entries, examples
from tests.glossing.words import gloss, line


def open_editor(user, project, in_a_job=False):
    workspace = user.open(project, "morphology")

    def run_here(task, done, **_options):
        """Children would take a second each."""
        glosser = task.run(user.project)
        done(SimpleNamespace(call=lambda method, *given: getattr(glosser, method)(*given)))

    if not in_a_job:
        user.monkeypatch.setattr(user.session, "run", run_here)
    editor = workspace.tab("glossing")
    editor.setFocus()
    rest(user, editor)
    return editor


def rest(user, editor):
    """Until the glosser has learnt all that there is, and has been asked."""
    timers = editor.learner._pause, editor._asking
    user.qtbot.waitUntil(
        lambda: not (user.session.busy() or any(timer.isActive() for timer in timers)),
        timeout=120_000,
    )


def columns(editor):
    return [
        (glossing.gloss_line(one.analysis), one.look) for one in editor.sentence.columns.columns
    ]


def retype(user, morphemes, glosses):
    user.press("E")
    user.type(morphemes)
    user.press("Return", "Ctrl+A")
    user.type(glosses)


def test_a_new_user_glosses_from_the_starter_and_the_glosser_learns(user, story):
    rows = [("Nixoloa.", "Resbalo."), ("Tixoloa.", "Patinas."), ("Amo.", "No.")]
    text = corpus.add_text(story, TextDetails("Otro"), corpus.passages(story, rows))
    editor = open_editor(user, story, in_a_job=True)
    assert glossing.morpheme_line(editor.sentence.columns.columns[0].analysis) == "ti-nemi"
    assert not any(one.is_decided for one in editor.sentence.columns.columns)
    editor.reveal(bead_id=list(corpus.bead_ids(user.project))[5])
    rest(user, editor)
    assert editor.queue.scope.value().texts == (text,)
    retype(user, "ni xoloa", "1SG-deslizarse")
    assert columns(editor) == [("1SG-deslizarse", "draft")]
    user.press("Return", "Down")
    rest(user, editor)
    user.press("Up")
    assert columns(editor)[0][0].endswith("-deslizarse")
    assert not line(user.project, 6).is_glossed
    user.press("Shift+Return")
    assert line(user.project, 6).is_confirmed and editor.queue.row() == 2
    user.press("Ctrl+Z")
    assert editor.queue.row() == 1 and not line(user.project, 6).is_glossed


def test_the_lists_say_why_they_are_empty_until_the_glosser_has_learnt(user, story):
    workspace = user.open(story, "morphology")
    user.monkeypatch.setattr(user.session, "run", lambda *_job, **_options: None)
    choices = workspace.tab("glossing").sentence.choices
    user.settle()
    assert not choices.options.keys and choices.options.empty.startswith("Preparing the proposals")
    assert not choices.morphs.keys and "morphemes show here" in choices.morphs.empty


def test_an_analysis_differs_for_one_occurrence_or_for_all(user, story):
    gloss(story, 0, 0, "ti-nemi", "2SG-vivir")
    editor = open_editor(user, story)
    user.press("Down", "Right")
    assert editor.sentence.word.state == "form"
    retype(user, "ti-nemi-0", "1PL-vivir")
    user.press("Return")
    assert "Morphemes: 3. Glosses: 2" in user.message
    user.press("End")
    user.type("-PL")
    user.press("Return")
    assert line(user.project, 1).morphemes == "Tehuan ti-nemi-Ø ompa"
    assert line(user.project, 3).glosses.endswith("2SG-vivir")
    user.press("Left", "Ctrl+Return")
    assert line(user.project, 3).glosses.endswith("1PL-vivir-PL")
    user.press("Left", "U")
    assert line(user.project, 1).words[1].state == "open"


def test_completing_choosing_flagging_and_adding_an_entry(user, story):
    gloss(story, 3, 1, "no-cal", "1SG.POSS-casa")
    editor = open_editor(user, story)
    editor.reveal(form="calli")
    rest(user, editor)
    assert editor.sentence.word.text == "calli"
    user.press("E")
    user.type("ca")
    user.press("Down")
    user.type("-li")
    user.press("Return", "Ctrl+A")
    user.type("casa-ABSOL")
    assert editor.sentence.fields.morphemes.text() == "cal-li"
    assert editor.sentence.columns.columns[3].flagged == (1,)
    user.press(*["Backspace"] * 3, "Down")
    assert editor.sentence.fields.glosses.text() == "casa-ABS"
    user.type("OL")
    user.press("Return", "Left", "B", "Tab", "Return")
    assert abbreviations.own(user.project) == {"ABSOL": ""}
    assert editor.sentence.columns.columns[3].flagged == ()


def test_typing_over_a_gloss_of_another_language_translates_its_sense(user, story):
    gloss(story, 0, 0, "ti-nemi", "2SG-vivir")
    gloss(story, 0, 1, "nican", "aquí")
    entries.set_gloss_language(story, "en")
    editor = open_editor(user, story)
    editor.reveal(sentence_id=line(user.project, 0).sentence.id)
    rest(user, editor)
    user.press("G", "Ctrl+A")
    user.type("1PL-live")
    assert editor.sentence.choices.morphs.keys[1][1].text == "+ live, to translate “vivir”"
    user.press("Return")
    (nemi,) = entries.with_form(user.project, "nemi")
    assert [sense.glosses for sense in nemi.senses] == [{"en": "live", "es": "vivir"}]
    assert len(entries.with_form(user.project, "ti")) == 2
    assert editor.sentence.word.text == "nican"
    user.press("Left", "G")
    user.type("walk")
    user.press("Return")
    assert len(entries.with_form(user.project, "nemi")) == 2


def test_a_draft_follows_its_entry_and_senses_are_reordered(user, story):
    gloss(story, 0, 0, "ti-nemi", "2SG-vivir")
    editor = open_editor(user, story)
    editor.reveal(sentence_id=line(user.project, 0).sentence.id)
    rest(user, editor)
    user.press("G", "Ctrl+A")
    user.type("1PL-vivir")
    editor.queue.setFocus()
    user.press("A")
    user.type("morar")
    user.dialog._focus(user.dialog._add_sense(entries.Sense()))
    user.type("andar")
    user.dialog.senses[1].raising.click()
    user.press("Return")
    assert columns(editor)[0] == ("1PL-morar", "draft")
    (nemi,) = entries.with_form(user.project, "nemi")
    assert [sense.gloss("es") for sense in nemi.senses] == ["andar", "morar"]


def test_the_doubtful_words_and_the_entry_of_a_new_stem(user, story):
    for number in range(5):
        chosen = {w: glossing.parse(w.form, "x") for w in line(story, number).words}
        glossing.confirm(story, chosen)
    rows = [("Amo жуж.", ""), ("Amo.", "")]
    corpus.add_text(story, TextDetails("Otro"), corpus.passages(story, rows))
    editor = open_editor(user, story)
    user.press("Home", "Space")
    rest(user, editor)
    assert (editor.sentence.word.text, columns(editor)[1]) == ("жуж", ("?", "doubtful"))
    user.press("Shift+Return")
    assert [word.state for word in line(user.project, 5).words] == ["confirmed", "open"]
    user.press("A")
    user.type("ruido")
    user.press("Return")
    assert columns(editor)[1] == ("ruido", "draft")
    user.press("Return", "Left", "Shift+A")
    ((cited,),) = examples.cited(user.project).values()
    assert (cited.line.glosses, len(entries.with_form(user.project, "жуж"))) == ("x ruido", 1)


def test_normalised_and_joined_words_and_a_cut_from_morphology(user, story):
    variants.accept(story, ["nican", "nikan"], "nikan")
    morphology.confirm(story, {"tinemi": ["tine", "mi"]})
    editor = open_editor(user, story)
    first, second = editor.sentence.columns.columns
    assert (second.written, second.normalised) == ("nican.", "nikan")
    assert glossing.morpheme_line(first.analysis) == "tine-mi"
    gloss(user.project, 0, 1, "nican", "aquí")
    user.press("M")
    retype(user, "tinemi nican", "saludo")
    user.press("Return")
    assert [(w.text, w.state) for w in line(user.project, 0).words] == [
        ("Tinemi nican", "confirmed")
    ]
    assert glossing.coverage(user.project).confirmed == 1


def test_an_entry_is_changed_with_a_preview_and_merged(user, story):
    gloss(story, 0, 0, "ti-nemi", "2SG-vivir")
    gloss(story, 1, 1, "ti-nemi", "1PL-andar")
    page = user.open(story, "lexicon").tab("entries")
    user.settle()
    assert [page.queue.rows.cell(row, 0).text for row in range(4)] == [
        "nemi₁",
        "nemi₂",
        "ti-₁",
        "ti-₂",
    ]
    page.reveal("vivir")
    user.settle()
    page.setFocus()
    user.press("E")
    user.type("morar")
    user.qtbot.waitUntil(lambda: user.dialog.ok.text() == "Change 2 occurrences")
    assert user.dialog.preview.rows.cell(0, 1).note == "2SG-morar"
    assert line(user.project, 0).glosses == "2SG-vivir ?"
    user.press("Return")
    assert line(user.project, 3).glosses.endswith("2SG-morar")
    page.reveal("morar")
    user.settle()
    user.press("X")
    assert "tinemi" in user.message
    user.press("M")
    user.settle()
    user.press("Return")
    user.settle()
    (merged,) = entries.with_form(user.project, "nemi")
    assert [sense.gloss("es") for sense in merged.senses] == ["andar", "morar"]
    assert page.queue.key() == merged.id
    user.press("C")
    lines = user.window.findChild(ConcordancePage).search
    user.qtbot.waitUntil(lambda: lines.settled)
    assert [one.glosses for one in lines.lines] == ["2SG-morar", "1PL-andar", "2SG-morar"]
    user.press("N")
    user.settle()
    assert user.dialog.by_dialect.keys == [("Centro", "3", "2")]
    user.press("Escape", "End", "G")
    user.settle()
    assert user.go("morphology").tab("glossing").sentence.word.start == 22


def test_confirming_a_sentence_leaves_the_words_that_were_never_in_view(user, project):
    corpus.add_text(project, TextDetails("Letanía"), corpus.passages(project, [("amo " * 200, "")]))
    glossing.confirm_forms(project, {"amo": glossing.parse("amo", "NEG")})
    editor = open_editor(user, project)
    user.press("Shift+Return")
    states = [word.state for word in line(user.project, 0).words]
    assert 10 < editor.sentence.at == states.count("confirmed") < 100


def test_a_long_gloss_takes_room_from_the_other_fields(user, story):
    field = open_editor(user, story).sentence.fields.glosses
    usual = field.width()
    user.press("G", "Ctrl+A")
    user.type("a")
    while (needed := field.fontMetrics().horizontalAdvance(field.text())) < usual + 40:
        user.type(".con.esmero")
    user.qtbot.waitUntil(lambda: field.width() > needed)
    user.press("Escape")
    user.qtbot.waitUntil(lambda: field.width() == usual)
