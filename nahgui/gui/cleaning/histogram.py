"""A histogram of scores that is also the slider for their threshold."""

from collections.abc import Sequence
from math import log1p

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractSlider

from nahgui.gui.theme import colour

_MARGIN, _HEAD, _FOOT = 8, 10, 20


class Histogram(QAbstractSlider):
    """The heights are logarithmic, or the few odd pairs would vanish beside the ordinary ones."""

    def __init__(self) -> None:
        super().__init__(maximum=100, pageStep=5, orientation=Qt.Orientation.Horizontal)
        self._counts: Sequence[int] = ()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setFixedHeight(104)

    def show_scores(self, name: str, counts: Sequence[int], lowest: int, threshold: int) -> None:
        self._counts = counts
        self.setAccessibleName(name)
        self.blockSignals(True)
        self.setMinimum(lowest)
        self.setValue(threshold)
        self.blockSignals(False)
        self.update()

    def place(self, score: float) -> float:
        return _MARGIN + score * (self.width() - 2 * _MARGIN) / 101

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setValue(round((event.position().x() - _MARGIN) / (self.place(1) - _MARGIN)))

    def paintEvent(self, event: QPaintEvent) -> None:
        floor, cut = self.height() - _FOOT, self.place(self.value())
        tallest, pitch = log1p(max(self._counts, default=0)) or 1, self.place(1) - _MARGIN
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRectF(cut, 0, self.place(101) - cut, floor), colour("warn", 0.08))
            for score, count in enumerate(self._counts):
                height = (floor - _HEAD) * log1p(count) / tallest
                bar = QRectF(self.place(score), floor - height, 0.85 * pitch, height)
                painter.fillRect(
                    bar, colour("warn") if score >= self.value() else colour("faint", 0.6)
                )
            painter.fillRect(QRectF(_MARGIN, floor, 101 * pitch, 1), colour("edge"))
            painter.setPen(colour("muted"))
            for score in range(0, 101, 20):
                left = min(self.place(score + 0.5) - 15, self.width() - 28)
                painter.drawText(
                    QRectF(left, floor + 3, 30, 16), Qt.AlignmentFlag.AlignCenter, str(score)
                )
            painter.setPen(QPen(colour("accent"), 2))
            painter.drawLine(QPointF(cut, 8), QPointF(cut, floor))
            painter.setBrush(colour("accent" if self.hasFocus() else "surface"))
            painter.drawEllipse(QPointF(cut, 8), 6, 6)
