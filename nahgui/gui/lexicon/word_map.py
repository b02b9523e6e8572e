"""Words as points, with as many labels as there is room for."""

from collections.abc import Sequence
from itertools import product

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from nahgui.gui.theme import colour, series_colour, theme
from nahgui.gui.widgets.basic import tooltip
from nahgui.i18n import _
from nahgui.project.lexicon.word_classes import Word, WordClass

_MARGIN = 34
_CELL = 9  # Labels claim squares of this many pixels, so that none covers another.
_MOST_TRIED = 250
_REACH = 14
_TINTED = 4  # The largest named classes get the colours that are easy to tell apart.


class WordMap(QWidget):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Map of the words"))
        self.setToolTip(
            tooltip(_("Nearby words are used alike. Click one, scroll to zoom, drag to move."))
        )
        self.setMinimumSize(220, 160)
        self._words: Sequence[Word] = ()
        self._bounds = QRectF()
        self._legend: list[str] = []
        self._named: dict[str, int] = {}
        self._chosen: frozenset[str] = frozenset()
        self._current = ""
        self._pressed = self._dragged = QPointF()
        self._zoom, self._centre = 1.0, QPointF(0.5, 0.5)
        theme.changed.connect(self.update)

    def show_words(self, words: Sequence[Word]) -> None:
        self._words, self._zoom, self._centre = words, 1.0, QPointF(0.5, 0.5)
        xs, ys = [word.x for word in words] or [0], [word.y for word in words] or [0]
        self._bounds = QRectF(min(xs), min(ys), max(xs) - min(xs) or 1, max(ys) - min(ys) or 1)
        self.update()

    def tint(self, classes: Sequence[WordClass]) -> None:
        named = sorted((c for c in classes if c.name), key=lambda c: -len(c.words))[:_TINTED]
        self._legend = [each.name for each in named]
        self._named = {form: at for at, each in enumerate(named, 1) for form in each.forms}
        self.update()

    def highlight(self, forms: Sequence[str], current: str) -> None:
        self._chosen, self._current = frozenset(forms), current
        word = next((word for word in self._words if word.form == current), None)
        if word and not self.rect().contains(self.place(word).toPoint()):
            self._centre = self._share(word)
        self.update()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """Keep a point in its place: by default, the current word."""
        middle = QRectF(self.rect()).center()
        current = (self.place(word) for word in self._words if word.form == self._current)
        offset = (next(current, middle) if about is None else about) - middle
        self._pan(offset)
        self._zoom = min(max(self._zoom * factor, 1), 30)
        self._pan(-offset)
        if self._zoom == 1:
            self._centre = QPointF(0.5, 0.5)

    def _extent(self) -> tuple[float, float]:
        return (self.width() - 2 * _MARGIN) * self._zoom, (self.height() - 2 * _MARGIN) * self._zoom

    def _pan(self, by: QPointF) -> None:
        width, height = self._extent()
        self._centre += QPointF(by.x() / width, by.y() / height)
        self.update()

    def _share(self, word: Word) -> QPointF:
        box = self._bounds
        return QPointF((word.x - box.x()) / box.width(), (word.y - box.y()) / box.height())

    def _places(self, words: Sequence[Word]) -> list[QPointF]:
        (width, height), box = self._extent(), self._bounds
        across, down = width / box.width(), height / box.height()
        left = self.width() / 2 - self._centre.x() * width - box.x() * across
        top = self.height() / 2 - self._centre.y() * height - box.y() * down
        return [QPointF(left + word.x * across, top + word.y * down) for word in words]

    def place(self, word: Word) -> QPointF:
        return self._places([word])[0]

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        forms = (word.form for word in self._words)
        seen = {
            f: at
            for f, at in zip(forms, self._places(self._words), strict=True)
            if frame.contains(at)
        }
        groups: dict[int, list[QPointF]] = {}
        for form, at in seen.items():
            groups.setdefault(self._named.get(form, 0), []).append(at)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("line"))
            painter.setBrush(colour("surface"))
            painter.drawRoundedRect(frame, 8, 8)
            for group, points in sorted(groups.items()):
                tint = series_colour(group) if group else colour("faint")
                tint.setAlphaF(0.5)
                _dots(painter, points, tint, 4)
            _dots(painter, [at for f, at in seen.items() if f in self._chosen], colour("accent"), 7)
            if self._current in seen:
                painter.setPen(QPen(colour("accent"), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(seen[self._current], 7, 7)
            self._label(painter, seen)
            self._explain_tints(painter)

    def _explain_tints(self, painter: QPainter) -> None:
        painter.setFont(self.font())
        x = 10
        for group, name in enumerate(self._legend, 1):
            text = f"● {self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 100)}"
            painter.setPen(series_colour(group))
            painter.drawText(x, self.height() - 8, text)
            x += self.fontMetrics().horizontalAdvance(text) + 14

    def _label(self, painter: QPainter, seen: dict[str, QPointF]) -> None:
        fonts = {chosen: QFont(self.font()) for chosen in (True, False)}
        fonts[True].setBold(True)
        metrics = {chosen: QFontMetrics(font) for chosen, font in fonts.items()}
        taken: set[tuple[int, int]] = set()
        first = sorted(seen, key=lambda form: (form != self._current, form not in self._chosen))
        for form in first[:_MOST_TRIED]:
            chosen = form in self._chosen
            width, height = metrics[chosen].horizontalAdvance(form), metrics[chosen].height()
            x = max(4, min(seen[form].x() - width / 2, self.width() - width - 4))
            y = max(height, seen[form].y() - 9)
            room = 0 if chosen else _CELL
            columns = range(int(x - room) // _CELL, int(x + width + room) // _CELL + 1)
            rows = range(int(y - height + 4) // _CELL, int(y + room) // _CELL + 1)
            if taken.isdisjoint(product(columns, rows)):
                taken.update(product(columns, rows))
                painter.fillRect(
                    QRectF(x - 2, y - height + 6, width + 4, height - 3), colour("surface", 0.75)
                )
                painter.setFont(fonts[chosen])
                painter.setPen(colour("text") if chosen else colour("muted", 0.85))
                painter.drawText(QPointF(x, y), form)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.002 ** event.angleDelta().y(), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._dragged = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._zoom > 1:
            self._pan(self._dragged - event.position())
        self._dragged = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self._words and (at - self._pressed).manhattanLength() < 4:
            distances = [(place - at).manhattanLength() for place in self._places(self._words)]
            if min(distances) < _REACH:
                self.picked.emit(self._words[distances.index(min(distances))].form)


def _dots(painter: QPainter, points: list[QPointF], tint: QColor, size: int) -> None:
    painter.setPen(QPen(tint, size, c=Qt.PenCapStyle.RoundCap))
    painter.drawPoints(points)
