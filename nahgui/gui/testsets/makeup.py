"""Each part's make-up by dialect, length and text, as bars side by side."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from nahgui.gui.session import Session
from nahgui.gui.testsets.section import Chosen, SurveySection
from nahgui.gui.theme import colour, series_colour
from nahgui.gui.widgets.basic import label
from nahgui.gui.widgets.layout import STRETCH, card, column, panel, row, scrolling
from nahgui.i18n import _
from nahgui.project.testsets.splits import PARTS, Split
from nahgui.project.testsets.survey import Shares, Survey

_ROW = 24
_MOST_ROWS = 200


class Bars(QWidget):
    """A column of bars for each part. Where the parts are alike, so are the columns' outlines."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: list[tuple[str, list[float]]] = []
        self.setAccessibleName(name)

    def show_shares(self, shares: Shares, totals: list[int]) -> None:
        self.rows = [
            (title or _("Not given"), [n / max(t, 1) for n, t in zip(counts, totals, strict=True)])
            for title, counts in shares[:_MOST_ROWS]
        ]
        said = (f"{title}: {', '.join(f'{s:.1%}' for s in parts)}" for title, parts in self.rows)
        self.setAccessibleDescription("; ".join(said))
        self.setFixedHeight(_ROW * (len(self.rows) + 1))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        names, middle = 0.34 * self.width(), Qt.AlignmentFlag.AlignVCenter
        width = (self.width() - names) / len(PARTS)
        largest = max((share for _title, parts in self.rows for share in parts), default=0) or 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            metrics = painter.fontMetrics()
            figure = metrics.horizontalAdvance("100.0%") + 10
            for at, title in enumerate(PARTS.values()):
                painter.setPen(series_colour(at))
                painter.drawText(
                    QRectF(names + at * width, 0, width, _ROW),
                    middle,
                    metrics.elidedText(_(title), Qt.TextElideMode.ElideRight, int(width) - 6),
                )
            for line, (title, parts) in enumerate(self.rows, 1):
                top = line * _ROW
                painter.setPen(colour("text"))
                # Names of dialects may differ only at their ends.
                short = metrics.elidedText(title, Qt.TextElideMode.ElideMiddle, int(names) - 10)
                painter.drawText(QRectF(0, top, names, _ROW), middle, short)
                painter.setPen(colour("muted"))
                for at, share in enumerate(parts):
                    left, length = names + at * width, (width - figure) * share / largest
                    painter.fillRect(QRectF(left, top + 6, length, _ROW - 12), series_colour(at))
                    place = QRectF(left + length + 4, top, figure, _ROW)
                    painter.drawText(place, middle, f"{share:.1%}" if share else "–")


class MakeupSection(SurveySection):
    def __init__(self, chosen: Chosen, session: Session) -> None:
        super().__init__(chosen, session)
        titles = [*map(_, PARTS.values()), _("Kept out as look-alikes")]
        self.figures = [label(role="figure") for _title in titles]
        tiles = [
            (card(figure, label(title, "muted"), margin=10), 1)
            for figure, title in zip(self.figures, titles, strict=True)
        ]
        names = {
            "dialect": _("By dialect"),
            "length": _("By length, in characters of both sides"),
            "text": _("By text"),
        }
        self.charts = {key: Bars(name) for key, name in names.items()}
        cards = [card(label(names[key], "heading"), self.charts[key], STRETCH) for key in names]
        charts = column(row((cards[0], 1), (cards[1], 1)), cards[2], STRETCH)
        area = scrolling(panel(charts))
        area.setAccessibleName(_("Make-up"))
        self.full.setFocusProxy(area)
        self.plan = label(role="muted")
        self.full.setLayout(column(row(*tiles), (area, 1), row(self.plan, STRETCH, self.freshness)))

    def show_survey(self, split: Split, found: Survey | None) -> None:
        counts = [f"{n:,}" for n in (*found.pairs, found.kept_out)] if found else ["…"] * 4
        for figure, count in zip(self.figures, counts, strict=True):
            figure.setText(count)
        for key, chart in self.charts.items():
            chart.show_shares(found.makeup[key] if found else [], found.pairs if found else [])
        drawn = _("Drawn by dialect, text and length, with seed {seed}.", seed=split.plan.seed)
        self.plan.setText(_("Whole texts are held out.") if split.plan.by == "texts" else drawn)
