"""Typing a word's morphemes, glosses and part of speech, with what the lexicon has to offer."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from nahgui.errors import UserError
from nahgui.glossing import retyping
from nahgui.glossing.analysis import (
    UNKNOWN,
    Analysis,
    Morph,
    dotted,
    gloss_line,
    morpheme_line,
    part_of_speech,
    with_kinds,
)
from nahgui.gui.widgets.basic import label
from nahgui.gui.widgets.cells import Cell, qt_offset
from nahgui.gui.widgets.layout import column, row
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column
from nahgui.gui.widgets.tabbing import ENTER
from nahgui.i18n import _
from nahgui.lexicon.entries import marked
from nahgui.project import Project
from nahgui.project.glossing import Word, abbreviations, completing, linking
from nahgui.project.lexicon import entries
from nahgui.text.folding import fold

_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
_SHARES = 4, 5, 2  # Of the width, for morphemes, glosses and part of speech.
_FRAME, _LEAST_WIDTH = 28, 70  # Pixels around a field's text, and for an empty field.


class _Completion(NamedTuple):
    text: str
    about: str = ""
    morph: Morph | None = None


class _Field(QLineEdit):
    entered, escaped, focus_moved = Signal(), Signal(), Signal()
    stepped = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setProperty("role", "text")
        self.setAccessibleName(name)

    def part(self) -> tuple[int, int, int]:
        """The number and the span of the morph at the caret."""
        before = self.text().encode("utf-16-le")[: 2 * self.cursorPosition()]
        return retyping.part_at(self.text(), len(before.decode("utf-16-le", "ignore")))

    def select(self, start: int, stop: int) -> None:
        first, last = (qt_offset(self.text(), at) for at in (start, stop))
        self.setSelection(first, last - first)

    def event(self, event: QEvent) -> bool:
        # Plain Enter is the field's own; it must not reach the page's command.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            event.setAccepted(event.key() in ENTER and is_plain)
            return event.isAccepted() or super().event(event)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif event.key() in _STEPS:
            self.stepped.emit(_STEPS[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focus_moved.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.focus_moved.emit()


class WordFields(QWidget):
    edited = Signal(object)  # The Analysis, whenever the fields make one.
    recut = Signal(object)
    finished, discarded = Signal(), Signal()
    typing_changed = Signal(bool)

    def __init__(self, project: Project) -> None:
        super().__init__()
        self._project, self._word = project, Word(0, 0, 0, 0, "")
        self._before: Analysis = ()  # As it was when its cut began to be typed.
        self._cut: Analysis = ()  # What the glosses are typed over.
        self._offered: list[Morph] = []  # Completions that were taken.
        self._likely: Sequence[Analysis] = ()
        self._listed: list[_Completion] = []
        self._taken, self._is_filling = -1, False
        names = _("Morphemes"), _("Glosses"), _("Part of speech")
        self._fields = self.morphemes, self.glosses, self.category = tuple(map(_Field, names))
        columns = [Column(corpus=True), Column()]
        self.completions = RowsView(
            _("Completions"), columns, empty=_("The lexicon has nothing to suggest.")
        )
        self.completions.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.completions.clicked.connect(lambda index: self._take(index.row()))
        parts = (
            column(label(n, "caption"), f, spacing=1)
            for n, f in zip(names, self._fields, strict=True)
        )
        self._row = row(*zip(parts, _SHARES, strict=True))
        self.setLayout(self._row)
        for field in self._fields:
            field.textChanged.connect(self._share_width)
            field.textEdited.connect(self._typed)
            field.cursorPositionChanged.connect(self._complete)
            field.focus_moved.connect(self._follow_focus)
            field.stepped.connect(lambda by: self._take(self._taken + by))
            field.escaped.connect(self.discarded)
        self.morphemes.entered.connect(self.type_glosses)
        self.glosses.entered.connect(self._next_gloss)
        self.category.entered.connect(self.finished)

    def _share_width(self) -> None:
        """The fields keep still, unless one is too narrow for its text."""
        needs = [
            max(field.fontMetrics().horizontalAdvance(field.text()) + _FRAME, _LEAST_WIDTH)
            for field in self._fields
        ]
        unit = sum(field.width() for field in self._fields) / sum(_SHARES)
        fits = all(need <= share * unit for need, share in zip(needs, _SHARES, strict=True))
        for at, share in enumerate(_SHARES if fits else needs):
            self._row.setStretch(at, share)

    @property
    def is_typing(self) -> bool:
        return self.window().focusWidget() in self._fields

    def show_word(self, word: Word, analysis: Analysis, likely: Sequence[Analysis]) -> None:
        """What is being typed stays."""
        if self.is_typing and word.place == self._word.place:
            self._likely = self._likely or likely
            return
        self._word, self._likely, self._offered = word, likely, []
        self._before = self._cut = analysis or (Morph(word.normalised.lower() or word.form),)
        self.morphemes.setText(morpheme_line(self._cut))
        self.glosses.setText(gloss_line(self._cut))
        self.category.setText(part_of_speech(self._cut))
        for field in self._fields:
            field.setCursorPosition(0)

    def analysis(self) -> Analysis:
        glossed = retyping.with_glosses(self._cut, self.glosses.text(), self._offered)
        glossed = linking.translated(self._project, self._cut, glossed, self._word.side)
        is_typed = self.category.isModified()
        return retyping.with_part_of_speech(glossed, self.category.text()) if is_typed else glossed

    def type_morphemes(self) -> None:
        self.morphemes.setFocus()
        self.morphemes.selectAll()

    def type_glosses(self) -> None:
        """At the first morph that has none, or else at the stem."""
        self.glosses.setFocus()
        if not self._select_unknown(0):
            stem = next((at for at, m in enumerate(with_kinds(self._cut)) if m.is_stem), 0)
            self.glosses.select(*self._spans()[stem:][0] if self._spans()[stem:] else (0, 0))

    def suggest(self, likely: Sequence[Analysis]) -> None:
        """Glosses for the cut. The likeliest fill its gaps, unless those are being typed."""
        forms = [morph.form for morph in self._cut]
        self._likely = [one for one in likely if [morph.form for morph in one] == forms]
        is_untouched = not (self.glosses.hasFocus() or self.glosses.isModified())
        if self._likely and self.is_typing and is_untouched:
            pairs = zip(self._cut, self._likely[0], strict=True)
            self._set_cut(tuple(a if a.gloss else b._replace(joint=a.joint) for a, b in pairs))
            self._announce()

    def _spans(self) -> list[tuple[int, int]]:
        text = self.glosses.text()
        return sorted({retyping.part_at(text, at)[1:] for at in range(len(text) + 1)})

    def _select_unknown(self, first: int) -> bool:
        for start, stop in self._spans()[first:]:
            if self.glosses.text()[start:stop].strip() in ("", UNKNOWN):
                self.glosses.select(start, stop)
                return True
        return False

    def _next_gloss(self) -> None:
        if not self._select_unknown(self.glosses.part()[0] + 1):
            self.finished.emit()

    def _follow_focus(self) -> None:
        if self.morphemes.hasFocus():
            with suppress(UserError):
                self._before = self.analysis()
        self.typing_changed.emit(self.is_typing)
        self._complete()

    def _set_cut(self, cut: Analysis) -> None:
        self._cut = cut
        self.glosses.setText(gloss_line(cut))

    def _typed(self) -> None:
        if self.morphemes.hasFocus():
            cut = retyping.with_morphemes(self._before, self.morphemes.text(), self._word.text)
            taken = {morph.form: morph for morph in self._offered}
            cut = tuple(taken.get(m.form, m)._replace(joint=m.joint) for m in cut)
            self._set_cut(completing.filled(self._project, cut, self._word.side))
            self.recut.emit(cut)
        self._announce()
        self._complete()

    def _announce(self) -> None:
        with suppress(UserError):  # Halfway through typing, the lines need not match.
            analysis = self.analysis()
            if not self.category.isModified():
                self.category.setText(part_of_speech(analysis))
            self.edited.emit(analysis)

    def _complete(self) -> None:
        field = next((field for field in self._fields if field.hasFocus()), None)
        if field and not self._is_filling:
            number, start, stop = field.part()
            typed = "" if field.hasSelectedText() else field.text()[start:stop].strip(f" {UNKNOWN}")
            if field is self.category:
                known = entries.parts_of_speech(self._project, self._word.side)
                self._listed = [_Completion(p) for p in known if fold(p).startswith(fold(typed))]
            elif field is self.glosses:
                self._listed = self._glosses(number, typed)
            else:
                found = completing.morphemes(self._project, typed, self._word.side)
                self._listed = [_Completion(m.form, _about(m, m.gloss), m) for m in found]
            self._taken = -1
            rows = [(one.text, Cell(one.about, tone="muted")) for one in self._listed]
            self.completions.set_keys(rows, 0)
            self.completions.clearSelection()

    def _glosses(self, number: int, typed: str) -> list[_Completion]:
        """The glosser's, the lexicon's, and then the abbreviations for its last word."""
        form = self._cut[number].form if number < len(self._cut) else ""
        likely = [m for one in self._likely for m in one if m.form == form and m.gloss]
        morphs = [m for m in likely if fold(dotted(m.gloss)).startswith(fold(typed))]
        morphs += completing.glosses(self._project, form, typed, self._word.side)
        found = [_Completion(dotted(m.gloss), _about(m, marked(m.form, m.kind)), m) for m in morphs]
        last = typed.rpartition(".")[2].lstrip("123")
        found += [
            _Completion(typed.removesuffix(last) + name, meaning)
            for name, meaning in sorted(abbreviations.known(self._project).items())
            if last and name.startswith(last.upper())
        ]
        first = {one.text: one for one in reversed(found)}
        return [one for one in found if first[one.text] is one]

    def _take(self, number: int) -> None:
        field = next((field for field in self._fields if field.hasFocus()), None)
        if field and 0 <= number < len(self._listed):
            taken, self._taken, self._is_filling = self._listed[number], number, True
            self._offered += [taken.morph] if taken.morph else []
            self.completions.select_row(number)
            field.select(*field.part()[1:])
            field.insert(taken.text)
            self._typed()
            self._is_filling = False


def _about(morph: Morph, name: str) -> str:
    return " · ".join(filter(None, (name, _(entries.KINDS[morph.kind]), morph.pos)))
