"""One word and what helps to decide it: analyses, similar confirmed words and sentences."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QWidget

from nahgui.gui.morphology.editor import WordEditor
from nahgui.gui.morphology.parts import morphs_cell
from nahgui.gui.session import Session
from nahgui.gui.theme import text_font, theme
from nahgui.gui.widgets.basic import label, set_tone
from nahgui.gui.widgets.captions import confirmed_by, percent
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.layout import STRETCH, card, column, panel, row
from nahgui.gui.widgets.pairs import PairsView
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column
from nahgui.i18n import _, n_
from nahgui.morphology.boundaries import Morphs
from nahgui.project import morphology
from nahgui.project.morphology import Option, Word

OPTIONS = 4
_LEAST_HEIGHT = 56  # Pixels.


class Evidence(QWidget):
    def __init__(self, session: Session, notice: QWidget) -> None:
        super().__init__()
        self._session, self._project = session, session.project
        self.editor, self.state, self.count = WordEditor(), label(role="badge"), label(role="muted")
        self._options: list[Option] = []
        self._side = 0
        self._word: Word | None = None
        self.options = RowsView(
            _("Likely analyses"),
            [
                Column(width=30),
                Column(_("Likely analyses"), corpus=True),
                Column("", 110, right=True),
            ],
        )
        self.similar = RowsView(
            _("Similar confirmed words"),
            [Column(_("Similar confirmed words"), corpus=True)],
        )
        for view in (self.options, self.similar):
            view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._lists = panel(row((self.options, 4), (self.similar, 3)))
        self._fit_lists()
        theme.changed.connect(self._fit_lists)
        self.similar.setSelectionMode(RowsView.SelectionMode.NoSelection)
        self.options.clicked.connect(lambda index: self.choose(index.row()))
        self.sentences = PairsView(session, _("Sentences"), 3, _("This word is in no text."))
        self.sentences.horizontalHeader().hide()
        top = card(row(self.state, STRETCH, self.count), self.editor, margin=10)
        self.sentences.setMinimumHeight(_LEAST_HEIGHT)
        self.setLayout(column(top, (self._lists, 100), (self.sentences, 1), notice))

    def _fit_lists(self) -> None:
        """They show all their rows where there is room, and scroll on a low screen."""
        line = QFontMetrics(text_font()).lineSpacing() + 12
        self._lists.setMinimumHeight(_LEAST_HEIGHT)
        self._lists.setMaximumHeight(OPTIONS * line + 40)

    def choose(self, number: int) -> None:
        if number < len(self._options):
            self.editor.edited.emit(self._options[number].morphs)

    def show_word(self, word: Word | None, draft: Morphs | None, side: int) -> None:
        self._word, self._side, project = word, side, self._project
        self._options = morphology.options(project, word, OPTIONS, side) if word else []
        if word:
            query = partial(morphology.similar_confirmed, form=word.form, most=OPTIONS, side=side)
            self._session.read(query, self._show_similar)
        self.count.setText(n_("{n} occurrence", "{n} occurrences", word.count) if word else "")
        self.sentences.show_examples(side, [word.form] if word else [])
        self.show_draft(draft)

    def _show_similar(self, similar: list[Morphs]) -> None:
        shared = [morph for option in self._options for morph in option.morphs if len(morph) > 1]
        self.similar.empty = _("Words that you confirm will show here when they are like this one.")
        self.similar.set_keys([(morphs_cell(morphs, shared),) for morphs in similar], 0)
        self.similar.clearSelection()

    def show_draft(self, draft: Morphs | None) -> None:
        word = self._word
        morphs = draft or (word.morphs if word else ())
        chances = word.proposal.boundary_chances() if word and word.proposal else ()
        self.editor.show_word(
            morphs, chances, morphology.glosses(self._project, self._side, morphs)
        )
        self.options.set_keys([_option_row(n, o) for n, o in enumerate(self._options, 1)], 0)
        listed = [option.morphs for option in self._options]
        if morphs in listed:
            self.options.select_row(listed.index(morphs))
        else:
            self.options.clearSelection()
        text, tone = _state(word, morphs) if word else ("", "")
        self.state.setText(text)
        self.state.setVisible(bool(text))
        set_tone(self.state, tone)


def _option_row(number: int, option: Option) -> tuple[Cell, ...]:
    if option.spelling:
        why = Cell(f"✓ {option.spelling}", tone="good")
    else:
        why = Cell(percent(option.chance), tone="muted")
    return Cell(str(number), tone="muted"), morphs_cell(option.morphs), why


def _state(word: Word, shown: Morphs) -> tuple[str, str]:
    if shown != word.morphs:
        return "◐ " + _("Not saved: Enter confirms it"), "warn"
    if word.stamp and word.confirmed:
        return f"✓ {confirmed_by(word.stamp.author, word.stamp.time)}", "good"
    if word.stamp:
        return "◐ " + _("Changed in bulk"), "accent"
    return "○ " + (_("Proposed") if word.proposal else _("Not segmented yet")), "muted"
