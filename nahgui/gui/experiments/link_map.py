"""Source tokens across and target tokens down: links and phrases, or attention."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from nahgui.gui.theme import colour
from nahgui.i18n import _
from nahgui.translation.systems import Explanation

_WIDEST = 130  # Pixels for a token.
_SLANT = 55  # Degrees.


class LinkMap(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Word alignment"))
        self.show_explanation(Explanation("", (), ()))

    def show_explanation(self, shown: Explanation) -> None:
        self.shown, metrics = shown, self.fontMetrics()

        def widest(tokens: tuple[str, ...]) -> int:
            return min(_WIDEST, max(map(metrics.horizontalAdvance, tokens), default=0)) + 12

        self._cell, self._left, self._top = (
            metrics.height() + 3,
            widest(shown.target),
            widest(shown.source),
        )
        across, down = (self._cell * len(tokens) for tokens in (shown.source, shown.target))
        self.setMinimumSize(QSize(self._left + across + self._top * 2 // 3, self._top + down + 4))
        self.update()

    def _box(self, source: int, target: int, across: int = 1, down: int = 1) -> QRect:
        cell = self._cell
        return QRect(
            self._left + source * cell, self._top + target * cell, across * cell, down * cell
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        shown, metrics, flags = self.shown, self.fontMetrics(), Qt.AlignmentFlag
        columns, rows = len(shown.source), len(shown.target)
        with QPainter(self) as painter:
            painter.fillRect(self._box(0, 0, columns, rows), colour("surface"))
            for target in range(rows):
                painter.fillRect(
                    self._box(0, target, columns).adjusted(0, self._cell - 1, 0, 0), colour("line")
                )
            for source in range(columns):
                painter.fillRect(
                    self._box(source, 0, 1, rows).adjusted(self._cell - 1, 0, 0, 0), colour("line")
                )
            for target, weights in enumerate(shown.attention):
                for source, weight in enumerate(weights):
                    if weight > 0.02:
                        painter.fillRect(
                            self._box(source, target), colour("accent", min(weight, 1))
                        )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour("accent"), 1.2))
            painter.setBrush(colour("accent", 0.12))
            for phrase in shown.phrases:
                (left, right), (top, bottom) = phrase.source, phrase.target
                painter.drawRoundedRect(self._box(left, top, right - left, bottom - top), 3, 3)
            painter.setBrush(colour("accent"))
            for link in shown.links:
                painter.drawEllipse(QRectF(self._box(*link)).center(), 4, 4)
            painter.setPen(colour("text"))
            for target, token in enumerate(shown.target):
                place = QRect(0, self._box(0, target).y(), self._left - 6, self._cell)
                text = metrics.elidedText(_joined(token), Qt.TextElideMode.ElideRight, _WIDEST)
                painter.drawText(place, flags.AlignRight | flags.AlignVCenter, text)
            for source, token in enumerate(shown.source):
                painter.save()
                painter.translate(self._box(source, 0).center().x() + 3, self._top - 4)
                painter.rotate(-_SLANT)
                painter.drawText(
                    0, 0, metrics.elidedText(_joined(token), Qt.TextElideMode.ElideRight, _WIDEST)
                )
                painter.restore()


def _joined(token: str) -> str:
    return token.replace("##", "·")
