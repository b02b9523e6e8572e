"""What helps to decide a word: its likely analyses, and the entries of the one that is shown."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QStackedWidget, QWidget

from nahgui.glossing.analysis import Analysis, Morph, gloss_line, morpheme_line, with_kinds
from nahgui.glossing.sentences import Proposal
from nahgui.gui.theme import text_font, theme
from nahgui.gui.widgets.captions import percent
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.layout import row
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _
from nahgui.lexicon.entries import Entry, marked
from nahgui.project.glossing import abbreviations, linking
from nahgui.project.lexicon.entries import KINDS

OPTIONS = 9
_ROWS_IN_VIEW = 4
_LINES = 3  # A long analysis wraps, since two may differ only at their ends.
_LEAST_HEIGHT = 56  # Pixels.


def written(analysis: Analysis) -> tuple[str, str]:
    return morpheme_line(analysis), gloss_line(analysis)


class Choices(QWidget):
    chosen = Signal(object)  # An Analysis.
    opened = Signal(int)  # A morph's number.

    def __init__(self, completions: QWidget) -> None:
        super().__init__()
        self._proposals: Sequence[Proposal] = ()
        columns = [
            Column(width=30),
            Column(width=170, corpus=True, lines=_LINES),
            Column(corpus=True, lines=_LINES),
        ]
        self.options = RowsView(_("Likely analyses"), [*columns, Column(width=56, right=True)])
        columns = [Column(width=100, corpus=True, lines=_LINES), Column(lines=_LINES)]
        empty = _("The word's morphemes show here once it has an analysis.")
        self.morphs = RowsView(_("Entries of this word"), columns, empty=empty)
        for view in self.options, self.morphs:
            view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.options.clicked.connect(lambda index: self.choose(index.row()))
        self.morphs.clicked.connect(lambda index: self.opened.emit(index.row()))
        self._lists = QStackedWidget()
        self._lists.addWidget(self.options)
        self._lists.addWidget(completions)
        self.setLayout(row((self._lists, 5), (self.morphs, 3)))
        theme.changed.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        self.setMinimumHeight(_LEAST_HEIGHT)
        self.setMaximumHeight(_ROWS_IN_VIEW * (QFontMetrics(text_font()).lineSpacing() + 12) + 2)

    def show_completions(self, is_typing: bool) -> None:
        self._lists.setCurrentIndex(is_typing)

    def say_while_empty(self, text: str) -> None:
        self.options.empty = text
        self.options.viewport().update()

    def choose(self, number: int) -> None:
        if number < len(self._proposals):
            self.chosen.emit(self._proposals[number].analysis)

    def show_options(self, proposals: Sequence[Proposal], shown: Analysis) -> None:
        self._proposals = proposals[:OPTIONS]
        listed = [written(one.analysis) for one in self._proposals]
        rows = [
            (Cell(str(at + 1), tone="muted"), *both, Cell(percent(one.probability), tone="muted"))
            for at, (both, one) in enumerate(zip(listed, self._proposals, strict=True))
        ]
        _list(
            self.options, rows, listed.index(written(shown)) if written(shown) in listed else None
        )

    def show_entries(
        self, shown: Analysis, found: Sequence[Entry | None], labels: Mapping[str, str]
    ) -> None:
        rows = [_entry_row(*both, labels) for both in zip(with_kinds(shown), found, strict=True)]
        _list(self.morphs, rows, None)


def _list(view: RowsView, rows: Sequence[Row], selected: int | None) -> None:
    if rows != view.keys:
        view.set_keys(rows, 0)
    view.clearSelection() if selected is None else view.select_row(selected)


def _entry_row(morph: Morph, entry: Entry | None, labels: Mapping[str, str]) -> Row:
    name = entry.headword if entry else marked(morph.form, morph.kind)
    if flags := abbreviations.flags(morph.gloss, morph.kind, labels):
        nearest = f" → {flags[0].nearest}" * bool(flags[0].nearest)
        return name, Cell(f"⚠ {flags[0].label}{nearest}: {_('not listed')}", tone="warn")
    if not morph.gloss:
        return name, Cell(_("No gloss yet"), tone="warn")
    for sense in entry.senses if entry else ():
        if sense.id == morph.sense and sense.glosses and linking.is_new_gloss(morph, sense):
            text = _("{new}, to translate “{old}”", new=morph.gloss, old=sense.gloss(""))
            return name, Cell(f"+ {text}", tone="info")
    about = labels.get(morph.gloss) or morph.gloss, _(KINDS[morph.kind]), morph.pos
    text = " · ".join(filter(None, about))
    return name, Cell(text, tone="muted") if entry else Cell(f"+ {text}", tone="info")
