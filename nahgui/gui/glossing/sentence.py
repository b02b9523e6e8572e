"""The sentence in the editor: its words, the cursor, and what is proposed or drafted for each."""

from collections.abc import Mapping
from itertools import pairwise

from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QWidget

from nahgui.glossing.analysis import Analysis, part_of_speech
from nahgui.glossing.sentences import best_guess
from nahgui.gui.glossing.choices import Choices
from nahgui.gui.glossing.columns import LOOKS, ColumnsView, Look, WordColumn
from nahgui.gui.glossing.fields import WordFields
from nahgui.gui.theme import text_font
from nahgui.gui.widgets.basic import label, set_tone
from nahgui.gui.widgets.captions import confirmed_by, percent, short
from nahgui.gui.widgets.cells import Cell, MarkedText
from nahgui.gui.widgets.layout import STRETCH, card, column, panel, scrolling
from nahgui.i18n import _
from nahgui.project import Project, glossing
from nahgui.project.glossing import Line, Word, abbreviations, linking
from nahgui.project.glossing.proposing import Ranked, is_whole
from nahgui.project.glossing.reading import Place

_TRANSLATION_LINES = 3
_OTHER_LINES = 15  # The height that a row of words, the fields and the lists need first.
_MOST_BETWEEN = 12  # Characters of punctuation that are shown beside a word.


class SentenceView(QWidget):
    def __init__(self, project: Project) -> None:
        super().__init__()
        self._project = project
        self.line: Line | None = None
        self.at, self._texts, self._is_normalised = 0, list[str](), False
        self.ranked: Ranked = {}
        self.drafts: dict[Place, Analysis] = {}  # Chosen or typed, and not confirmed yet.
        self.labels: Mapping[str, str] = {}
        self._flagged: dict[Analysis, tuple[int, ...]] = {}
        self.columns, self.translation = ColumnsView(), MarkedText()
        self.state, self.fields = label(role="muted"), WordFields(project)
        self.state.setMinimumWidth(1)  # It is cut off rather than widen the window.
        self.choices = Choices(self.fields.completions)
        self.fields.typing_changed.connect(self.choices.show_completions)
        self.fields.edited.connect(self.draft)
        self.fields.typing_changed.connect(self._show_state)
        self._beneath, self.lost = scrolling(self.translation), label(tone="bad", wrap=True)
        text = card((self.columns, 100), self._beneath, self.lost, STRETCH, margin=10)
        parts = (text, 2), self.state, self.fields, (self.choices, 1)
        self._content = panel(column(*parts, spacing=6))
        self.setLayout(column(self._content))

    @property
    def words(self) -> tuple[Word, ...]:
        return self.line.words if self.line else ()

    @property
    def word(self) -> Word | None:
        return self.words[self.at] if self.words else None

    def shown(self, word: Word) -> Analysis:
        proposals = self.ranked.get(word.place)
        proposed = best_guess(proposals).analysis if proposals else ()
        return self.drafts.get(word.place) or word.analysis or proposed

    def read_words(self) -> list[Word]:
        """Those that have been in view."""
        return [word for at, word in enumerate(self.words) if at in self.columns.seen]

    def is_doubtful(self, word: Word) -> bool:
        return glossing.is_doubtful(word, self.ranked.get(word.place, ()))

    def set_labels(self, labels: Mapping[str, str]) -> None:
        self.labels, self._flagged = labels, {}

    def show_line(self, line: Line | None, at: int) -> None:
        if [word.place for word in self.words] != [w.place for w in (line.words if line else ())]:
            self.columns.start_afresh()
        self.line = line
        self._texts = _with_punctuation(line) if line else []
        self._is_normalised = any(word.normalised for word in self.words)
        self._content.setVisible(line is not None)
        if line:
            missing = Cell(_("It has no translation."), tone="muted")
            self.translation.show_cell(f"‘{line.translation}’" if line.translation else missing)
        lost = ", ".join(one.form for one in line.lapsed) if line else ""
        self.lost.setText("↻ " + _("Glossed, and then corrected: {words}", words=short(lost, 120)))
        self.lost.setVisible(bool(lost))
        self._fit_translation()
        self.move_to(at)

    def _fit_translation(self) -> None:
        pitch, width = QFontMetrics(text_font()).lineSpacing(), self._beneath.viewport().width()
        height = self.translation.heightForWidth(width)
        lines = max(1, min(_TRANSLATION_LINES, self.height() // pitch - _OTHER_LINES))
        self.translation.setMinimumHeight(height)
        self._beneath.setFixedHeight(min(height, lines * pitch))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_translation()

    def move_to(self, at: int) -> None:
        self.at = max(0, min(at, len(self.words) - 1))
        self._show()
        # A long translation keeps pace with the cursor.
        along = (self.at + 0.5) / max(len(self.words), 1) * self.translation.minimumHeight()
        pitch, top = QFontMetrics(text_font()).lineSpacing(), along - self._beneath.height() / 2
        self._beneath.verticalScrollBar().setValue(round(top / pitch) * pitch)

    def draft(self, analysis: Analysis) -> None:
        if word := self.word:
            self.drafts[word.place] = analysis
            if not analysis or analysis == word.decided:
                del self.drafts[word.place]
            self._show()

    def take(self, ranked: Ranked, at_rest: bool) -> None:
        """What is being read must not change under a finger that is about to confirm it.

        That is the present word or, if the user has been `at_rest`, the whole sentence.
        """
        read = self.words if at_rest else self.words[self.at : self.at + 1]
        kept = {
            word.place: self.ranked[word.place]
            for word in read
            if word.state == "open" and word.place in self.ranked and is_whole(self.shown(word))
        }
        self.ranked = ranked | kept
        self._show()

    def _show(self) -> None:
        self.columns.show_columns(list(map(self._column, self.words, self._texts)), self.at)
        self.fields.setEnabled(bool(self.words))
        word = self.word or Word(0, 0, 0, 0, "")
        shown, proposals = self.shown(word), self.ranked.get(word.place, [])
        self.fields.show_word(word, shown, [one.analysis for one in proposals])
        self.choices.show_options(proposals, shown)
        found = linking.entries_of(self._project, shown, word.side)
        self.choices.show_entries(shown, found, self.labels)
        self._show_state()

    def _show_state(self) -> None:
        if (word := self.word) and not self.fields.is_typing:
            sign, tone, _rule = LOOKS[self._look(word)]
            self.state.setText(f"{sign} {self._state(word)}")
            set_tone(self.state, tone)
        else:
            self.state.setText(_("↓ completes, Enter goes on, and Esc discards.") * bool(word))
            set_tone(self.state, "muted")

    def _look(self, word: Word) -> Look:
        if word.place in self.drafts:
            return "draft"
        if word.state in ("confirmed", "review"):
            return word.state
        if self.is_doubtful(word):
            return "doubtful"
        return "form" if word.state == "form" else "proposed"

    def _column(self, word: Word, text: str) -> WordColumn:
        shown, look = self.shown(word), self._look(word)
        if shown not in self._flagged:
            flags = (abbreviations.flags(morph.gloss, morph.kind, self.labels) for morph in shown)
            self._flagged[shown] = tuple(at for at, some in enumerate(flags) if some)
        proposals = self.ranked.get(word.place) if word.state == "open" else None
        is_proposed = proposals and look != "draft" and is_whole(shown)
        chance = percent(best_guess(proposals).probability) if proposals and is_proposed else ""
        note = " ".join(filter(None, (chance, part_of_speech(shown))))
        normalised = (word.normalised or word.text) * self._is_normalised
        return WordColumn(text, normalised, shown, look, note, self._flagged[shown])

    def _state(self, word: Word) -> str:
        look, proposals = self._look(word), self.ranked.get(word.place)
        if look == "draft" and word.state != "open":
            return _("Not saved. Enter changes it here, and Ctrl+Enter for the word everywhere.")
        if look == "draft":
            return _("Not saved: Enter confirms it")
        if look == "review":
            return _("The word or one of its entries has changed since it was glossed.")
        if look == "confirmed" and word.stamp:
            return confirmed_by(word.stamp.author, word.stamp.time)
        if word.state == "form" and look == "doubtful" and is_whole(word.analysis):
            return _("This word's usual analysis, but another is likelier here.")
        if word.state == "form":
            return _("This word's usual analysis. It has not been confirmed here.")
        if not proposals:
            return _("Nothing is proposed yet.")
        if not is_whole(self.shown(word)):
            return _("A gloss is missing. Enter lets you type it.")
        if best_guess(proposals).new_stem:
            return _("Its stem is new, and its gloss is a guess from the translation.")
        return _("Proposed, but doubtful") if look == "doubtful" else _("Proposed")


def _with_punctuation(line: Line) -> list[str]:
    """What stands between two words goes with the first up to its last space, as `¿` does not."""
    text, words = line.sentence.text, line.words
    cuts = [max(a.stop, text.rfind(" ", a.stop, b.start)) for a, b in pairwise(words)]
    return [
        short(text[start : word.start].lstrip(), _MOST_BETWEEN)
        + word.text
        + short(text[word.stop : stop].rstrip(), _MOST_BETWEEN)
        for word, (start, stop) in zip(words, pairwise([0, *cuts, len(text)]), strict=False)
    ]
