import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, QUrl

from nahgui import i18n
from nahgui.bundled import DOCS
from nahgui.gui.shell import manual
from nahgui.gui.workspaces import UTILITIES, WORKSPACES
from nahgui.project import Project, corpus

PAGES = sorted(DOCS.rglob("*.md"))
IN_ENGLISH = {
    "Mayús": "Shift",
    "Espacio": "Space",
    "Supr": "Delete",
    "Retroceso": "Backspace",
    "AvPág": "PgDown",
    "RePág": "PgUp",
}
NAMED_KEY = r"F\d|Enter|Esc|Tab|Space|Delete|Backspace|PgDown|PgUp|[←→↑↓]"
CHORD = rf"(?:(?:Ctrl|Shift|Alt)\+)+(?:{NAMED_KEY}|\S)|\bF[2-9]\b"


def shown(user):
    return user.dialog.text.source().fileName()


def top_line(user):
    return user.dialog.text.cursorForPosition(QPoint(30, 10)).block().text()


def links(page):
    text = page.read_text(encoding="utf-8")
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        yield (page.parent / name).resolve() if name else page, anchor


def outline_and_keys(page):
    """The headings' levels, the keys of each row of a table of keys, and those named anywhere."""
    text = page.read_text(encoding="utf-8")
    text = re.sub(rf"\b({'|'.join(IN_ENGLISH)})\b", lambda key: IN_ENGLISH[key[0]], text)
    tables = re.findall(r"(?m)^\| (?:key|tecla) \|.*\n.*\n((?:\|.*\n)+)", text)
    cells = [row.split("|")[1] for table in tables for row in table.splitlines()]
    rows = [re.sub(r" (to|a) ", "–", cell) for cell in cells]
    return re.findall(r"(?m)^#+ ", text), rows, set(re.findall(CHORD, text))


def test_f1_opens_the_page_of_the_screen_and_follows_only_its_own_links(user, primer):
    user.press("F1")
    assert shown(user) == "guide.md"
    user.press("Escape")
    user.open(primer, "variants").tab("edition")
    user.press("F1")
    assert shown(user) == "normalising.md"
    user.dialog.text.anchorClicked.emit(QUrl("https://example.org/page.md"))
    user.dialog.text.anchorClicked.emit(QUrl("window.md#reviewing"))
    assert (shown(user), top_line(user)) == ("window.md", "Reviewing")
    user.click("Back")
    assert shown(user) == "normalising.md"


@pytest.mark.parametrize(
    ("language", "page", "heading"),
    [("en", "alignment.md", "The outline"), ("es", "alignment.es.md", "El índice")],
)
def test_f1_opens_a_tab_at_its_heading(user, primer, language, page, heading):
    user.open(primer, "alignment").tab("outline")
    i18n.set_language(language)
    user.press("F1")
    user.settle()
    assert (shown(user), top_line(user)) == (page, heading)


@pytest.mark.parametrize(
    ("key", "page"), [("Ctrl+Shift+P", "publishing.md"), ("Ctrl+E", "files.md")]
)
def test_f1_works_in_a_dialog(user, primer, key, page):
    user.open(primer, "texts")
    user.press(key)
    user.settle()
    user.press("F1")
    assert shown(user) == page


@pytest.mark.parametrize("name", ["guide/book.md", "reference/glossing.md"])
def test_a_first_page_makes_room_for_its_pictures(user, name):
    page = manual.Manual(user.window, QUrl.fromLocalFile(DOCS / name))
    page.open()
    document = page.text.document()
    pictures = [block for block in page._blocks() if block.text() == "\ufffc"]
    boxes = [document.documentLayout().blockBoundingRect(block) for block in pictures]
    assert boxes and all(box.height() > 300 for box in boxes)
    assert document.idealWidth() <= page.text.viewport().width()
    page.reject()


def test_a_bar_in_a_table_is_shown_as_one_types_it(user):
    page = manual.Manual(user.window, manual.page_for("lexicon"))
    assert "FUT|COND" in page.text.toPlainText()
    page.reject()


@pytest.mark.parametrize(("language", "suffixes"), [("en", [".md"]), ("es", [".es", ".md"])])
def test_every_screen_has_a_page_in_the_language(language, suffixes):
    i18n.set_language(language)
    assert {*WORKSPACES, *UTILITIES} - {*manual._PAGES} == {"overview"}
    for screen, place in manual._PAGES.items():
        url = manual.page_for(*screen.split())
        page = Path(url.toLocalFile())
        assert page.suffixes == suffixes
        assert (url.fragment() in manual.anchors(page)) == ("#" in place), screen


def test_every_link_in_the_manual_leads_somewhere():
    broken = [
        (page.name, target.name, anchor)
        for page in PAGES
        for target, anchor in links(page)
        if not target.is_file() or (anchor and anchor not in manual.anchors(target))
    ]
    assert broken == []


def test_the_front_page_lists_every_page():
    english = {page.resolve() for page in PAGES if page.suffixes == [".md"]}
    listed = {target for target, _anchor in links(DOCS / "guide.md")}
    assert [page.name for page in english - listed] == ["guide.md"]


def test_a_spanish_page_has_the_headings_and_keys_of_the_english_one():
    translated = [page for page in PAGES if page.name.endswith(".es.md")]
    assert translated
    for page in translated:
        english = page.with_name(page.name.replace(".es.md", ".md"))
        assert outline_and_keys(page) == outline_and_keys(english), page.name


def test_a_project_opens_by_the_file_that_one_double_clicks(primer):
    primer.close()
    renamed = (primer.folder / "project.nahgui").rename(primer.folder / "Mi corpus.NAHGUI")
    with Project.open(renamed) as project:
        assert project.folder == primer.folder and corpus.count(project) == 32


def test_macos_has_other_keys_where_the_system_takes_ours(user, primer, monkeypatch):
    monkeypatch.setattr("nahgui.gui.page.sys", SimpleNamespace(platform="darwin"))
    user.open(primer, "alignment")
    user.press("Ctrl+H")
    assert user.dialog is None
    user.press("Ctrl+Alt+F")
    assert user.dialog.windowTitle() == "Find and replace"
