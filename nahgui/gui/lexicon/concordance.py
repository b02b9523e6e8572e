"""Every use of a word in its context, beside its likely translation."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from nahgui.gui.lexicon.counts import CountsDialog
from nahgui.gui.lexicon.search import Search
from nahgui.gui.lexicon.shared import ask_entry
from nahgui.gui.page import EXPORT, FIND, OPEN, REFERENCE, Page
from nahgui.gui.session import Session
from nahgui.gui.theme import text_font, theme
from nahgui.gui.widgets.basic import Choice, SearchField, label, set_tone
from nahgui.gui.widgets.captions import origin
from nahgui.gui.widgets.cells import Cell, Mark, MarkedText
from nahgui.gui.widgets.citing import Citing, ReferenceField
from nahgui.gui.widgets.files import save_as
from nahgui.gui.widgets.layout import card, row
from nahgui.gui.widgets.pairs import side_choice
from nahgui.gui.widgets.review import KeyBar
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import N_, _, n_, translated
from nahgui.lexicon.entries import labels
from nahgui.project import Change, Topic, citations, corpus
from nahgui.project.changes import NOTHING
from nahgui.project.layers import LAYER_TOPICS, in_layer
from nahgui.project.lexicon import concordance
from nahgui.project.lexicon.concordance import MODES, SEARCHED, Line, Mode, Query
from nahgui.text.folding import fold

_HINTS: dict[Mode, str] = {
    "word": N_("Type a word or a phrase. A star stands for any letters, as in *tzin."),
    "spelling": N_("Type a word in any spelling to find all its spellings."),
    "morph": N_("Type a morph, or several joined by hyphens."),
    "gloss": N_(
        "Type a morpheme, a gloss or a part of speech. v+FUT is a word that has both, and "
        "NEG v+FUT is two words in a row. Three dots allow any words between."
    ),
    "regex": N_("Type a regular expression. It is sought in the whole text of each pair."),
}
_ORDERS = {
    "text": N_("In text order"),
    "before": N_("By the word before"),
    "match": N_("By the match"),
    "after": N_("By the word after"),
    "likely": N_("By likely translation"),
}
_MODE_TOPICS = {
    "spelling": Topic.SETTINGS | Topic.VARIANTS | Topic.STANDARDS,
    "morph": LAYER_TOPICS["segmented"],
    "gloss": Topic.ANALYSES | Topic.LEXICON | Topic.SETTINGS,
}
_FIRST_PAGE = 100
_LONG_PASSAGE = 250  # Characters.
_MARGIN = 26  # A cell's padding, and a little to spare.
_SORTED_LETTERS = 24


def _from_near(text: str, along: float) -> str:
    """With nothing to highlight in a long passage, start a little before the facing place."""
    start = text.rfind(" ", 0, max(0, round(along * len(text)) - 60)) + 1
    return f"… {text[start:]}" if start and len(text) > _LONG_PASSAGE else text


class ConcordancePage(Page):
    watches = Topic.BEADS | Topic.TEXTS | Topic.LAYER | Topic.DICTIONARY
    watches |= _MODE_TOPICS["spelling"] | _MODE_TOPICS["morph"] | _MODE_TOPICS["gloss"]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.search = Search(self.project, self)
        self.results = RowsView(_("Concordance"), self._columns(0), self._cells)
        self.field = SearchField(_("Search the corpus"), self.results)
        self.field.setProperty("role", "text")
        self.side = side_choice(self.project)
        self.mode = Choice(_("Search by"), translated(MODES))
        self.loose = QCheckBox(_("Ignore accents"))
        self.loose.setChecked(True)
        self.scope = Choice(_("Text or dialect"))
        self.scope.setMaximumWidth(220)
        self.at = ReferenceField(self.results)
        self.at.setMinimumWidth(200)
        self.at.setMaximumWidth(240)
        self.only = Choice(_("Likely translation"))
        self.order = Choice(_("Order"), translated(_ORDERS))
        self.count, self.origin = label(role="muted", wrap=True), label(role="caption")
        self.whole = MarkedText(lines=3), MarkedText(lines=3)
        self.more = self.command(_("Load more lines"), "L", self.search.more)
        self.citing = Citing(
            self.results, session, self._pairs, lambda: (self.search.query.side, None)
        )
        self._on_line = [
            self.command(_("Add to the dictionary"), "A", self._add_entry),
            self.command(_("Look up the translation"), "T", self._turn_round),
            self.command(_("Open in Alignment"), OPEN, self._open_pair),
            self.command(_("Gloss the sentence"), "G", self._gloss),
            self.command(_("Counts…"), "N", self._count),
            self.command(_("Export these lines…"), EXPORT, self._export),
        ]
        self.command(_("Find"), FIND, self.field.take_focus)
        self.command(_("Filter by reference"), REFERENCE, self.at.take_focus)
        self._lay_out()
        choices = [choice.chosen for choice in (self.side, self.mode, self.scope)]
        for signal in self.field.searched, self.at.searched, self.loose.clicked, *choices:
            signal.connect(lambda *_value: self._ask())
        for choice in self.only, self.order:
            choice.chosen.connect(lambda _value: self._list_lines(row=0))
        self.search.advanced.connect(self._show_search)
        self.results.moved.connect(self._show_line)
        self.results.chosen.connect(self._open_pair)
        self.results.header_clicked.connect(self._sort_by)
        self.results.horizontalHeader().sectionResized.connect(self.results.reload)
        theme.changed.connect(self.results.reload)
        self.setFocusProxy(self.field)

    def _lay_out(self) -> None:
        head = row((self.origin, 3), (KeyBar([self.citing.copy, self.citing.page]), 2))
        self.origin.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.detail = card(head, row(*((text, 1) for text in self.whole), spacing=24), None)
        self.detail.setMinimumHeight(104)
        self.body.addLayout(row((self.field, 1), self.side, self.mode, self.scope, self.loose))
        self.body.addLayout(row((self.count, 1), self.at, self.only, self.order))
        self.body.addWidget(self.results, 1)
        self.body.addWidget(self.detail)
        self.body.addWidget(KeyBar([*self._on_line, self.more]))

    def _columns(self, side: int, mode: Mode = "word") -> list[Column]:
        return [
            Column(_("Before"), corpus=True, right=True),
            Column(_("Match"), 260 if mode == "gloss" else 150, corpus=True),
            Column(_("After"), corpus=True),
            Column(self.project.profiles[1 - side].name, 380, corpus=True),
        ]

    def refresh(self, change: Change) -> None:
        if change.touches(Topic.BEADS | Topic.SETTINGS):
            self.search.forget_vocabulary()
        if change.touches(Topic.TEXTS):
            self._texts = {text.id: text.details for text in corpus.texts(self.project)}
            scopes = {SEARCHED: _("All texts")}
            for dialect in corpus.dialects(self.project):
                scopes[replace(SEARCHED, dialects=(dialect,))] = _("Dialect: {name}", name=dialect)
            for text_id, details in self._texts.items():
                scopes[replace(SEARCHED, texts=(text_id,))] = details.title
            self.scope.set_options(scopes)
        if change.touches(Topic.BEADS | Topic.TEXTS | _MODE_TOPICS.get(self.mode.value(), NOTHING)):
            self._ask(again=True)
        elif change.touches(Topic.DICTIONARY):
            self.search.retranslate()
        self.results.reload()
        self._show_line()

    def reveal(self, query: str = "", side: int = 0, mode: Mode = "word", **target: Any) -> None:
        self.field.setText(query)
        self.side.set_value(side)
        self.mode.set_value(mode)
        self.scope.set_value(SEARCHED)
        self.at.clear()
        self._ask()
        (self.results if query else self.field).setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.search.resume()

    def hideEvent(self, event: QHideEvent) -> None:
        self.search.pause()

    def _ask(self, again: bool = False) -> None:
        choices = self.side.value(), self.mode.value(), self.loose.isChecked(), self.scope.value()
        query = Query(self.field.text().strip(), *choices, self.at.text().strip())
        if query == self.search.query and not again:
            return
        self.results.set_keys(())
        if (columns := self._columns(query.side, query.mode)) != self.results.columns:
            self.results.set_columns(columns)
        self.only.set_options({"": _("Any translation")})
        self.search.start(query)

    def _show_search(self) -> None:
        search, found = self.search, len(self.search.lines)
        if search.settled:
            common = {text: f"{text} ({n:,})" for text, n in search.commonest(20)}
            self.only.set_options({"": _("Any translation")} | common)
        # Once a page is showing, the rest can wait: listing it again would disturb the reader.
        if search.settled or len(self.results.keys) < _FIRST_PAGE:
            self._list_lines(row=None if self.results.row() > 0 else 0)
        if not search.settled:
            text = _("Searching… {n:,}", n=found)
        elif search.complete:
            text = n_("{n} line", "{n} lines", found) if search.query.text else ""
        else:
            text = _("The first {n:,} lines", n=found)
        if search.settled and common:
            text = f"{text}   ·   {',  '.join(list(common.values())[:4])}"
        is_typing = bool(self.at.problem())  # The empty table says how, in calmer words.
        self.count.setText("" if is_typing else search.problem or text)
        set_tone(self.count, "bad" if search.problem else "")
        self.more.setEnabled(search.settled and not search.complete)
        self.results.empty = self._why_empty()
        self.results.viewport().update()

    def _why_empty(self) -> str:
        query = self.search.query
        if not self._texts:
            return _("Import a text first, then search it here.")
        if self.at.problem():
            return self.at.problem()
        if not query.text or self.search.problem:
            return _(_HINTS[query.mode])
        if query.at and self.search.settled:
            return _("Nothing at that reference has those words.")
        if not self.search.settled:
            return ""
        if query.mode == "gloss":
            return _("No glossed word has that. Proposals are not searched.")
        missing = _("Not found in {language}.", language=self.project.profiles[query.side].name)
        advice = _("To find a gloss, choose “{mode}” above.", mode=_(MODES["gloss"]))
        return f"{missing} {advice}" if labels(query.text) else missing

    def _list_lines(self, row: int | None) -> None:
        search = self.search
        numbers: Sequence[int] = range(len(search.lines))
        if wanted := self.only.value():
            numbers = [number for number in numbers if search.likely(number) == wanted]
        if self.order.value() != "text" and search.settled:
            numbers = sorted(numbers, key=self._sort_key(self.order.value()))
        self.results.set_keys(numbers, row)
        self._show_line()

    def _sort_key(self, order: str) -> Callable[[int], Any]:
        def key(number: int) -> Any:
            if order == "likely":
                return not self.search.likely(number), fold(self.search.likely(number))
            before, match, after = self.search.lines[number].parts
            if order == "before":
                return fold(before[-2 * _SORTED_LETTERS :]).split()[::-1]
            return fold(match if order == "match" else after[:_SORTED_LETTERS])

        return key

    def _sort_by(self, column: int) -> None:
        order = list(_ORDERS)[column + 1]
        self.order.set_value("text" if order == self.order.value() else order)
        self._list_lines(row=0)

    def _cells(self, numbers: list[int]) -> dict[int, Row]:
        metrics, room = QFontMetrics(text_font()), self.results.columnWidth(0) - _MARGIN
        cells: dict[int, Row] = {}
        for number, (line, translation) in self._shown(numbers).items():
            before, match, after = line.parts
            cells[number] = (
                metrics.elidedText(before[-200:].rstrip(), Qt.TextElideMode.ElideLeft, room),
                Cell(
                    match, tone="accent", strong=True, note="✓ " * line.is_confirmed + line.glosses
                ),
                after[:200].lstrip(),
                translation,
            )
        return cells

    def _shown(self, numbers: list[int]) -> dict[int, tuple[Line, Cell]]:
        """Lines and their marked translations, in the spelling layer that the user chose."""
        lines = [self.search.lines[number] for number in numbers]
        pairs = in_layer(self.project, [line.pair for line in lines], self.session.layer)
        move, shown = partial(concordance.span_in_layer, self.project), {}
        for number, line, pair in zip(numbers, lines, pairs, strict=True):
            side, likely = line.side, self.search.span(number)
            span = move(side, line.text, pair.text(side), line.span)
            mark = likely and move(1 - side, line.translation, pair.text(1 - side), likely)
            other = pair.text(1 - side)
            translation = Cell(other, [mark]) if mark else Cell(_from_near(other, line.along))
            shown[number] = replace(line, pair=pair, span=span) if span else line, translation
        return shown

    def _show_line(self, *_key: object) -> None:
        number = self.results.key()
        for action in self._on_line:
            action.setEnabled(number is not None)
        self.detail.setVisible(number is not None)
        if number is not None:
            line, translation = self._shown([number])[number]
            cited = citations.of_pairs(self.project, [line.pair]).get(line.pair.id, ())
            sides = cited[::-1] if line.side else cited
            self.origin.setText(origin(self._texts[line.pair.text_id], *sides))
            self.whole[0].show_cell(Cell(line.text, [Mark(*line.span, "accent")]))
            self.whole[1].show_cell(translation)

    def _pairs(self) -> list[int]:
        return [self.search.lines[number].pair.id for number in self.results.selected_keys()]

    def _add_entry(self) -> None:
        line, likely = self.search.lines[self.results.key()], self.search.likely(self.results.key())
        match = line.parts[1].lower()
        ask_entry(self, (likely, match) if line.side else (match, likely))

    def _turn_round(self) -> None:
        if likely := self.search.likely(self.results.key()):
            self.reveal(likely, 1 - self.search.query.side)
        else:
            self.session.notify(_("No translation is highlighted in this line."))

    def _open_pair(self, *_key: object) -> None:
        if (number := self.results.key()) is not None:
            self.session.go("alignment", bead_id=self.search.lines[number].pair.id)

    def _gloss(self) -> None:
        line = self.search.lines[self.results.key()]
        where = {"side": line.side, "bead_id": line.pair.id, "offset": line.span[0]}
        self.session.go("morphology", tab="glossing", **where)

    def _count(self) -> None:
        CountsDialog(self, self.search.query).open()

    def _export(self) -> None:
        write = partial(concordance.export_lines, query=self.search.query, only=self.only.value())
        save_as(self, _("Export the concordance"), f"{_('concordance')}.xlsx", write)
