"""A pyqtgraph plot in the window's colours. Importing it is slow: do so when one is first shown."""

from pathlib import Path

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from nahgui.gui.theme import colour, theme

pg.setConfigOptions(antialias=True)


class Plot(pg.PlotWidget):
    """Draw again on `restyled`. pyqtgraph takes labels as HTML: escape the user's text."""

    restyled = Signal()

    def __init__(self, name: str, x: str = "", y: str = "", zoomable: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        for part in self, self.viewport():
            part.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMenuEnabled(False)
        self.setMouseEnabled(zoomable, zoomable)
        self.hideButtons()
        self.getPlotItem().setContentsMargins(6, 10, 12, 6)
        for edge, title in ("bottom", x), ("left", y):
            self.getAxis(edge).enableAutoSIPrefix(False)
            if title:
                self.setLabel(edge, title)
        self._restyle()
        theme.changed.connect(self._restyle)

    def _restyle(self) -> None:
        self.setBackground(colour("surface"))
        for edge in ("bottom", "left"):
            self.getAxis(edge).setPen(colour("edge"))
            self.getAxis(edge).setTextPen(colour("muted"))
        if (legend := self.getPlotItem().legend) is not None:
            legend.setLabelTextColor(colour("text"))
            legend.setBrush(colour("surface", 0.8))
        self.restyled.emit()

    def add_legend(self, offset: tuple[int, int] = (-10, 10), columns: int = 1) -> None:
        self.addLegend(
            offset, colCount=columns, labelTextColor=colour("text"), brush=colour("surface", 0.8)
        )

    def save(self, path: Path) -> None:
        """As SVG or PNG, by the suffix."""
        if path.suffix.lower() != ".svg":
            if not self.grab().save(str(path)):
                raise OSError(str(path))
            return
        svg = QSvgGenerator()
        svg.setFileName(str(path))
        svg.setSize(self.size())
        svg.setViewBox(QRect(QPoint(), self.size()))
        with QPainter(svg) as painter:
            self.render(painter)
