"""A text's beads side by side, with a cursor on one sentence."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent

from nahgui.alignment.matches import Matcher
from nahgui.gui.alignment import cells
from nahgui.gui.alignment.sentence_field import SentenceField
from nahgui.gui.session import Session
from nahgui.gui.theme import colour, text_font
from nahgui.gui.widgets.basic import tooltip
from nahgui.gui.widgets.cells import Cell, LaidOut
from nahgui.gui.widgets.pairs import side_columns
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _
from nahgui.project import SOURCE, TARGET, Bead, Sentence, corpus
from nahgui.project.alignment import edits, review, sections
from nahgui.project.alignment.edits import Place

_LINES = 120  # All that a cell holds, even in a narrow window: a bead is judged whole.
_PAGE = 0.8  # Of the view, so that a line or two stay in it.
_LEFT, _TOP = 10, 6  # Where the table puts the text in a cell.


class Editor(RowsView):
    cursor_moved = Signal()
    walked = Signal()  # The user went to another bead with the arrows or the mouse.

    def __init__(self, session: Session) -> None:
        sides = side_columns(session.project, _LINES)
        super().__init__(
            _("Beads"), [Column(width=cells.STANDING_WIDTH), *sides], self._cells, multiple=True
        )
        self._session, self._project = session, session.project
        self.horizontalHeader().setToolTip(
            tooltip(
                _(
                    "Yellow: names, loans and numbers that both sides share. "
                    "Blue and underlined: entries of your dictionary."
                )
            )
        )
        self.matcher = Matcher()
        self.text_id: int | None = None
        self.side, self.number = SOURCE, 0
        self.held: Place | None = None  # The first sentence of a pin.
        self._beads: dict[int, Bead] = {}
        self._edges: set[int] = set()  # The beads that open a linked section.
        self._editing: tuple[Place, Sentence] | None = None
        self.field = SentenceField(self.viewport())
        self.field.finished.connect(self._finish_editing)
        self.moved.connect(lambda: self.put_cursor(self.side, 0))
        self.chosen.connect(lambda: session.attempt(self.edit_sentence))
        self.verticalScrollBar().valueChanged.connect(self.field.save)

    def _cells(self, ids: list[int]) -> dict[int, Row]:
        if len(self._beads) > 3000:
            self._beads.clear()
        return {key: _LazyRow(bead, self.matcher) for key, bead in self._load(ids).items()}

    def _load(self, ids: list[int]) -> dict[int, Bead]:
        """The beads as they are shown, in the chosen spelling. Edits read the stored ones."""
        beads = review.in_spelling(self._project, ids, self._session.layer)
        self._beads |= beads
        self._edges = self._edges - beads.keys() | sections.edges(self._project, beads.values())
        return beads

    def _bead_at(self, row: int) -> Bead | None:
        key = self.keys[row] if 0 <= row < len(self.keys) else None
        if key is not None and key not in self._beads:
            self._load([key])
        return self._beads.get(key) if key is not None else None

    def bead(self) -> Bead | None:
        return self._bead_at(self.row())

    def place(self) -> Place:
        return Place(self.key(), self.side, self.number)

    def sentence(self) -> Sentence | None:
        bead = self.bead()
        sentences = bead.sentences(self.side) if bead else ()
        return sentences[self.number] if self.number < len(sentences) else None

    def refresh(self) -> None:
        self._beads.clear()
        self.set_keys(review.in_order(self._project, self.text_id) if self.text_id else ())
        self.put_cursor(self.side, self.number)

    def show_text(self, text_id: int | None, row: int = 0) -> None:
        if text_id != self.text_id:
            self.text_id, self.held = text_id, None
            self.set_keys(review.in_order(self._project, text_id) if text_id else (), row)

    def go_to(self, bead: Bead, centre: bool = True) -> None:
        is_here = bead.text_id == self.text_id
        near = range(max(0, self.row() - 60), min(len(self.keys), self.row() + 60) * is_here)
        row = next((at for at in near if self.keys[at] == bead.id), None)
        row = corpus.row_in_text(self._project, bead) if row is None else row
        self.show_text(bead.text_id, row)
        self.select_row(row, centre)
        self.keep_context()

    def keep_context(self) -> None:
        """Scroll so that the beads before and after the present one are in view too."""
        row = self.row()
        if row >= 0 and self.isVisible():
            is_tall, modes = self.rowHeight(row) > self.viewport().height(), self.ScrollMode
            self.setVerticalScrollMode(modes.ScrollPerPixel if is_tall else modes.ScrollPerItem)
            for shown in (min(row + 1, len(self.keys) - 1), max(row - 1, 0), row):
                self.scrollTo(self.rows.index(shown, 0))

    def put_cursor(self, side: int, number: int) -> None:
        if bead := self.bead():
            self.side = side if bead.sentences(side) else 1 - side
            self.number = max(0, min(number, len(bead.sentences(self.side)) - 1))
        self.viewport().update()
        self.cursor_moved.emit()

    def _step_cursor(self, by: int) -> None:
        if bead := self.bead():
            stops = [
                (side, n) for side in (SOURCE, TARGET) for n in range(len(bead.sentences(side)))
            ]
            at = stops.index((self.side, self.number)) + by
            self.put_cursor(*stops[max(0, min(at, len(stops) - 1))])
            for box in self._boxes(self.row(), self.side)[self.number :][:1]:
                below = max(0, box.bottom() - self.viewport().height())
                self._scroll_in_bead(min(box.top(), below))

    def _scroll_in_bead(self, pixels: int) -> bool:
        """Through a bead that is taller than the view, as far as its ends. Whether it moved."""
        top, bar = self.rowViewportPosition(self.row()), self.verticalScrollBar()
        below = top + self.rowHeight(self.row()) - self.viewport().height()
        pixels = max(min(pixels, max(below, 0)), min(top, 0))
        if not pixels or self.verticalScrollMode() != self.ScrollMode.ScrollPerPixel:
            return False
        bar.setValue(bar.value() + pixels)
        return True

    def _boxes(self, row: int, side: int) -> list[QRect]:
        """Where each sentence of a cell is drawn."""
        bead, cell = self._bead_at(row), self.visualRect(self.rows.index(row, side + 1))
        boxes, top, width = [], cell.top() + _TOP, cell.width() - 2 * _LEFT
        for line in cells.lines(bead, side)[:_LINES] if bead else ():
            height = LaidOut(Cell(line), text_font(), width, _LINES).height
            boxes.append(QRect(cell.left() + _LEFT, top, width, height) & cell)
            top += height
        return boxes

    def edit_sentence(self) -> None:
        sentence = edits.sentence_at(self._project, self.place())[1]
        self.scrollTo(self.currentIndex())
        boxes = [box for box in self._boxes(self.row(), self.side) if box.isValid()]
        box = boxes[min(self.number, len(boxes) - 1)].adjusted(-9, -8, 9, 40)
        box.moveTop(max(0, min(box.top(), self.viewport().height() - box.height())))
        self._editing = self.place(), sentence
        self.field.open(sentence.text, box & self.viewport().rect())
        self.cursor_moved.emit()

    def _finish_editing(self, parts: tuple[str, ...]) -> None:
        assert self._editing
        (_place, sentence), self._editing = self._editing, None
        if self.field.hasFocus():
            self.setFocus()
        self.field.hide()
        if parts and parts != (sentence.text,):
            self._session.attempt(self._save, sentence, parts)
        self.cursor_moved.emit()

    def _save(self, sentence: Sentence, parts: tuple[str, ...]) -> None:
        splits = len(parts) == 2 and all(part.strip() for part in parts)
        with self._project.derive():  # So that no job moves the sentence once it is found.
            place = edits.place_of(self._project, sentence)
            if splits:
                edits.split_sentence(self._project, place, *parts)
            else:
                edits.correct(self._project, place, "".join(parts))
        if splits:
            self.put_cursor(place.side, place.number + 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if step:
            self._step_cursor(step)
            return
        if event.key() == Qt.Key.Key_Escape and self.held:
            self.held = None
            self.put_cursor(self.side, self.number)
            return
        page = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}.get(Qt.Key(event.key()), 0)
        if self._scroll_in_bead(round(page * _PAGE * self.viewport().height())):
            return
        before = self.row()
        super().keyPressEvent(event)
        if self.row() != before:
            self.keep_context()
            self.walked.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index, before = self.indexAt(event.position().toPoint()), self.row()
        boxes = self._boxes(index.row(), index.column() - 1) if index.column() > 0 else []
        super().mousePressEvent(event)
        if boxes:
            above = sum(box.bottom() < event.position().y() for box in boxes if box.isValid())
            self.put_cursor(index.column() - 1, above)
        if self.row() != before:
            if self.rowHeight(self.row()) > self.viewport().height():
                self.keep_context()
            self.walked.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.keep_context()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        last = self.rowAt(self.viewport().height() - 1)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for row in range(max(0, self.rowAt(0)), len(self.keys) if last < 0 else last + 1):
                for side in (SOURCE, TARGET):
                    self._decorate(painter, row, side)

    def _decorate(self, painter: QPainter, row: int, side: int) -> None:
        """Where sections, paragraphs and sentences start, the cursor, and a pin's first half."""
        bead = self._bead_at(row)
        if bead is None:
            return
        if side == SOURCE and bead.id in self._edges:
            top, width = self.rowViewportPosition(row), self.viewport().width()
            painter.fillRect(0, top, width, 2, colour("accent"))
        sentences = bead.sentences(side)
        outlined = {self.number: "accent"} if (row, side) == (self.row(), self.side) else {}
        if self.held and self.held[:2] == (bead.id, side):
            outlined[self.held.number] = "warn"
        if len(sentences) < 2 and not outlined and not any(s.starts_paragraph for s in sentences):
            return
        small = self.font()
        small.setPointSizeF(8)
        for number, box in enumerate(self._boxes(row, side)):
            if not box.isValid():
                break
            if number in outlined:
                style = (
                    Qt.PenStyle.DashLine if outlined[number] == "warn" else Qt.PenStyle.SolidLine
                )
                painter.setPen(QPen(colour(outlined[number]), 1.4, style))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(box).adjusted(-8, -1, 4, 1), 5, 5)
            middle = box.top() + text_font().pointSizeF() * 0.95
            if sentences[number].starts_paragraph:
                painter.setPen(colour("faint"))
                painter.setFont(small)
                painter.drawText(
                    QRectF(box.left() - 9, middle - 8, 8, 16), Qt.AlignmentFlag.AlignCenter, "¶"
                )
            elif len(sentences) > 1:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour("faint"))
                painter.drawEllipse(QPointF(box.left() - 4, middle), 1.7, 1.7)


class _LazyRow(Sequence[Cell]):
    """Finding the matches costs more than fetching, so do it only for a row that is drawn."""

    def __init__(self, bead: Bead, matcher: Matcher) -> None:
        self._bead, self._matcher = bead, matcher
        self._cells: list[Cell] = []

    def __len__(self) -> int:
        return 3

    def __getitem__(self, column: int) -> Cell:  # type: ignore[override]
        if not self._cells:
            self._cells = [cells.standing(self._bead), *cells.side_cells(self._bead, self._matcher)]
        return self._cells[column]
