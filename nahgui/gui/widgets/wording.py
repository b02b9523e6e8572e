"""Comparing two wordings, and correcting one."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget
from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from nahgui.gui.widgets.basic import label
from nahgui.gui.widgets.cells import Cell, Mark
from nahgui.gui.widgets.dialogs import Dialog
from nahgui.gui.widgets.layout import Item
from nahgui.gui.widgets.tabbing import ENTER
from nahgui.i18n import _
from nahgui.text.profiles import Profile

_TOKEN = re.compile(r"\w+|\S")


def compared(one: str, other: str, tones: Sequence[str] = ("mark", "mark")) -> tuple[Cell, Cell]:
    """Both texts, each with the words marked that the other lacks."""
    tokens = [list(_TOKEN.finditer(text)) for text in (one, other)]
    marks: tuple[list[Mark], list[Mark]] = [], []
    for step in LCSseq.opcodes(*([token[0] for token in side] for side in tokens)):
        spans = (step.src_start, step.src_end), (step.dest_start, step.dest_end)
        for side, (start, end) in enumerate(spans):
            if step.tag != "equal" and end > start:
                first, last = tokens[side][start], tokens[side][end - 1]
                marks[side].append(Mark(first.start(), last.end(), tones[side]))
            elif step.tag != "equal" and start:  # Nothing to see, but a cut cell shows the place.
                place = tokens[side][start - 1].end()
                marks[side].append(Mark(place, place, tones[side]))
    return Cell(one, marks[0]), Cell(other, marks[1])


def overlapping(one: str, other: str) -> tuple[Cell, Cell]:
    """Both texts, with the shorter marked, and the stretch of the longer that is most like it."""
    found = fuzz.partial_ratio_alignment(one.lower(), other.lower(), score_cutoff=60)
    if not found:
        return Cell(one), Cell(other)
    spans = Mark(found.src_start, found.src_end), Mark(found.dest_start, found.dest_end)
    return Cell(one, spans[:1]), Cell(other, spans[1:])


class WordingField(QPlainTextEdit):
    """Enter goes to the dialog's main button, and Shift+Enter starts a line."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__(text, tabChangesFocus=True)
        self.setProperty("role", "text")
        self.setAccessibleName(name)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def sizeHint(self) -> QSize:
        return QSize(300, 110)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            event.ignore()


def correct_pair(
    parent: QWidget,
    profiles: Sequence[Profile],
    texts: Sequence[str],
    agree: Callable[[str, str], object],
) -> Dialog:
    fields = [WordingField(p.name, text) for p, text in zip(profiles, texts, strict=True)]
    items: list[Item] = []
    for field in fields:
        items += [label(field.accessibleName(), "caption"), (field, 1)]
    dialog = Dialog(
        parent,
        _("Correct the pair"),
        *items,
        text=_("The text as imported is kept beside your correction."),
        verb=_("Save"),
        agree=lambda: agree(*(field.toPlainText() for field in fields)),
        size=(760, 460),
    )
    dialog.open()
    fields[0].setFocus()
    return dialog
