"""Text with highlights, laid out without HTML: in a table's cell, or as a label."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from nahgui.gui.theme import colour, text_font, theme

_MOST_CHARACTERS = 4000  # More than any screen shows of one cell.


class Mark(NamedTuple):
    """A highlight between two Python offsets. Any tone but the default is underlined too."""

    start: int
    end: int
    tone: str = "mark"


@dataclass(frozen=True)
class Cell:
    text: str
    marks: Sequence[Mark | tuple[int, int]] = ()
    tone: str = "text"  # The name of a theme colour.
    note: str = ""  # A second, smaller line.
    strong: bool = False
    struck: bool = False


def qt_offset(text: str, offset: int) -> int:
    """Qt counts UTF-16 units where Python counts characters."""
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def _format(text: str, mark: Mark) -> QTextLayout.FormatRange:
    style = QTextCharFormat()
    if mark.tone == "muted":
        style.setForeground(colour("muted"))
    else:
        style.setBackground(colour(mark.tone, 1 if mark.tone == "mark" else 0.18))
        style.setFontUnderline(mark.tone != "mark")
    span = QTextLayout.FormatRange()
    span.start, span.format = qt_offset(text, mark.start), style
    span.length = qt_offset(text, mark.end) - span.start
    return span


class LaidOut:
    """A cell broken into at most so many lines. A cut one keeps its first highlight in view."""

    def __init__(self, cell: Cell, font: QFont, width: int, lines: int, right: bool = False):
        self._cell, self._width, self._right = cell, max(width, 1), right
        font = QFont(font)
        font.setBold(cell.strong)
        font.setStrikeOut(cell.struck)
        text, marks = cell.text.replace("\n", "\u2028"), [Mark(*mark) for mark in cell.marks]
        shown = self._lay_out(text, marks, font, lines)
        first = min((mark for mark in marks if mark.tone != "muted"), default=None)
        if first and first.end > shown:
            cut = text.rfind(" ", 0, max(0, first.start - shown // 4)) + 1
            if cut > 2:
                marks = [Mark(max(a - cut, 0) + 2, b - cut + 2, t) for a, b, t in marks if b > cut]
                text = f"… {text[cut:]}"
                shown = self._lay_out(text, marks, font, lines)
        self.is_cut = shown < len(text)
        if self.is_cut:
            last = self._layout.lineAt(self._layout.lineCount() - 1).textStart()
            rest = text[last : last + 400].replace("\u2028", " ")
            elided = QFontMetrics(font).elidedText(rest, Qt.TextElideMode.ElideRight, width - 2)
            self._lay_out(text[:last] + elided, marks, font, lines)
        self._note_font = QApplication.font()
        self._note_font.setPointSizeF(self._note_font.pointSizeF() * 0.9)
        self.height = self._text_height + bool(cell.note) * QFontMetrics(self._note_font).height()

    def _lay_out(self, text: str, marks: list[Mark], font: QFont, lines: int) -> int:
        """Returns how many characters fit."""
        layout = self._layout = QTextLayout(text[:_MOST_CHARACTERS], font)
        option = QTextOption(
            Qt.AlignmentFlag.AlignRight if self._right else Qt.AlignmentFlag.AlignLeft
        )
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setFormats([_format(text, mark) for mark in marks if mark.start < len(text)])
        pitch, end = QFontMetrics(font).lineSpacing(), 0
        layout.beginLayout()
        while layout.lineCount() < lines and (line := layout.createLine()).isValid():
            line.setLineWidth(self._width)
            line.setPosition(QPointF(0, pitch * (layout.lineCount() - 1)))
            end = line.textStart() + line.textLength()
        layout.endLayout()
        self._text_height = pitch * max(1, layout.lineCount())
        return end

    def paint(self, painter: QPainter, x: int, y: int) -> None:
        painter.setPen(colour(self._cell.tone))
        self._layout.draw(painter, QPointF(x, y))
        if self._cell.note:
            painter.setPen(colour("muted"))
            painter.setFont(self._note_font)
            metrics = painter.fontMetrics()
            note = metrics.elidedText(self._cell.note, Qt.TextElideMode.ElideRight, self._width)
            side = Qt.AlignmentFlag.AlignRight if self._right else Qt.AlignmentFlag.AlignLeft
            place = QRect(x, y + self._text_height, self._width, metrics.height())
            painter.drawText(place, side, note)


class MarkedText(QWidget):
    """A wrapping label of corpus text, with highlights."""

    def __init__(self, scale: float = 1.0, lines: int = 60) -> None:
        super().__init__()
        self.cell, self._scale, self._lines = Cell(""), scale, lines
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        theme.changed.connect(self.updateGeometry)

    def show_cell(self, cell: Cell | str) -> None:
        self.cell = cell if isinstance(cell, Cell) else Cell(cell)
        self.setAccessibleName(self.cell.text)
        self.updateGeometry()
        self.update()

    def _laid_out(self, width: int) -> LaidOut:
        return LaidOut(self.cell, text_font(self._scale), width, self._lines)

    def heightForWidth(self, width: int) -> int:
        return self._laid_out(width).height

    def sizeHint(self) -> QSize:
        return QSize(300, self.heightForWidth(max(300, self.width())))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._laid_out(self.width()).paint(painter, 0, 0)
