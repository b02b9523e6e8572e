"""The manual, read from the pages that come with the program."""

import re
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QKeySequence,
    QShortcut,
    QShowEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
    QTextTableFormat,
)
from PySide6.QtWidgets import QTextBrowser, QWidget

from nahgui import i18n
from nahgui.bundled import DOCS
from nahgui.gui.theme import colour, text_font
from nahgui.gui.widgets.basic import button
from nahgui.gui.widgets.dialogs import Dialog
from nahgui.i18n import _

# By workspace, workspace and tab, or dialog: its page in docs/reference, and the English heading.
_PAGES = {
    "texts": "files",
    "import": "files#import",
    "export": "files#export",
    "workbook": "files#review-workbook",
    "pages": "books#checking-the-pages",
    "tiers": "exchange#import",
    "publish": "publishing",
    "example": "publishing#glossed-examples",
    "alignment": "alignment",
    "alignment outline": "alignment#the-outline",
    "alignment map": "alignment#the-map",
    "alignment methods": "alignment#comparing-methods",
    "alignment untranslated": "drafts",
    "cleaning": "cleaning",
    "variants": "variants",
    "variants rules": "variants#spelling-rules",
    "variants gold": "variants#gold-standard",
    "variants edition": "normalising",
    "variants words": "normalising#gold-standard-of-words",
    "morphology": "morphology",
    "morphology morphs": "morphology#morphs",
    "morphology evaluation": "morphology#evaluation",
    "morphology glossing": "glossing",
    "lexicon": "lexicon",
    "lexicon dictionary": "lexicon#dictionary",
    "lexicon entries": "lexicon#entries",
    "lexicon classes": "lexicon#word-classes",
    "testsets": "testsets",
    "testsets verify": "testsets#verifying",
    "testsets leaks": "testsets#leaks",
    "testsets coverage": "testsets#coverage",
    "testsets frozen": "testsets#frozen-test-sets",
    "experiments": "experiments",
    "experiments rate": "experiments#rating-blind",
    "team": "teams",
    "team conflicts": "teams#conflicts",
    "team assignments": "teams#assignments",
    "team agreement": "teams#agreement",
    "search": "window#search",
    "history": "window#history",
}
_WIDEST_PICTURE = 820
_SCALE = 0.92  # Of the corpus's text: between it and the controls.
_AIR = 8  # Pixels under a paragraph, and around the words of a table.


def page_for(screen: str = "", tab: str = "") -> QUrl:
    """The screen's page and heading, in the window's language; or else the front page."""
    place = _PAGES.get(f"{screen} {tab}") or _PAGES.get(screen)
    name, _sign, heading = (f"reference/{place}" if place else "guide").partition("#")
    page, twin = DOCS / f"{name}.md", DOCS / f"{name}.{i18n.language()}.md"
    if twin.is_file():  # A translation has the same headings, in the same order.
        page, heading = twin, dict(zip(anchors(page), anchors(twin), strict=True)).get(heading, "")
    url = QUrl.fromLocalFile(page)
    url.setFragment(heading)
    return url


def anchors(page: Path) -> list[str]:
    return [*map(_anchor, re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8")))]


def offer_manual(dialog: QWidget, screen: str) -> None:
    """The window's own keys do not reach a dialog."""
    key = QShortcut(QKeySequence("F1"), dialog)
    key.activated.connect(lambda: Manual(dialog, page_for(screen)).open())


class Manual(Dialog):
    def __init__(self, parent: QWidget, page: QUrl) -> None:
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName(_("Manual"))
        super().__init__(parent, _("Manual"), self.text, size=(940, 700))
        self.heading.hide()  # Each page has its own.
        self.text.document().setDefaultFont(text_font(_SCALE))
        back = button(_("Back"), self.text.backward)
        self.buttons.insertWidget(0, back)
        self.buttons.insertWidget(1, button(_("Contents"), lambda: self._open(page_for())))
        self.text.backwardAvailable.connect(back.setEnabled)
        self.text.sourceChanged.connect(self._lay_out)
        self.text.anchorClicked.connect(self._follow)
        self._open(page)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._scroll_to_heading()  # Only now does the page have its width.

    def _open(self, page: QUrl) -> None:
        self.text.setSource(page)
        self._scroll_to_heading()

    def _scroll_to_heading(self) -> None:
        """Qt gives Markdown's headings no anchors."""
        heading = self.text.source().fragment(QUrl.ComponentFormattingOption.FullyDecoded)
        for block in self._blocks():
            if block.blockFormat().headingLevel() and _anchor(block.text()) == heading:
                top = self.text.document().documentLayout().blockBoundingRect(block).top()
                self.text.verticalScrollBar().setValue(int(top))

    def _follow(self, link: QUrl) -> None:
        """Only within the manual: the program uses no network."""
        url = self.text.source().resolved(link)
        if url.isLocalFile() and url.path().endswith(".md") and Path(url.toLocalFile()).is_file():
            self._open(url)

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.text.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _lay_out(self) -> None:
        """Qt sets Markdown tight, with pictures at full size and links in its own blue."""
        document = self.text.document()
        document.setDocumentMargin(2 * _AIR)
        while not (bar := document.find("\\|")).isNull():  # Escaped in a table, and Qt shows that.
            bar.insertText("|")
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                look = QTextTableFormat(frame.format())
                look.setCellPadding(0.75 * _AIR)
                look.setTopMargin(_AIR)
                look.setBottomMargin(_AIR)
                look.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
                look.setBorderBrush(colour("edge"))
                frame.setFormat(look)
        for block in self._blocks():
            cursor, paragraph = QTextCursor(block), block.blockFormat()
            if paragraph.headingLevel():
                paragraph.setTopMargin(2 * _AIR)
                paragraph.setBottomMargin(_AIR)
            elif paragraph.hasProperty(QTextFormat.Property.BlockCodeLanguage):
                paragraph.setBackground(colour("hover"))
                paragraph.setNonBreakableLines(False)
            cursor.setBlockFormat(paragraph)
            for run in block.textFormats():
                self._style(block.position() + run.start, run.length)

    def _style(self, start: int, length: int) -> None:
        cursor = QTextCursor(self.text.document())
        cursor.setPosition(start)
        cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
        look = cursor.charFormat()
        if look.isImageFormat():
            look = picture = look.toImageFormat()
            picture.setWidth(self._shrink(picture.name()))
        elif look.isAnchor():
            look.setForeground(colour("accent"))
        cursor.setCharFormat(look)

    def _shrink(self, name: str) -> int:
        """Give the page a picture that fits, and return its width. Qt's scaling drops pixels."""
        document = self.text.document()
        url = document.baseUrl().resolved(QUrl(name))
        image = QImage(url.toLocalFile())
        width = min(_WIDEST_PICTURE, image.width())
        pixels = round(width * self.devicePixelRatioF())
        image = image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
        document.addResource(QTextDocument.ResourceType.ImageResource, url, image)
        return width


def _anchor(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
