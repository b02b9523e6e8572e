"""How a neural system learns, live and afterwards."""

from typing import Any

from nahgui.gui.experiments.bench import Bench, BenchPage, titles
from nahgui.gui.theme import series_colour
from nahgui.gui.widgets.basic import Choice, EmptyState, label
from nahgui.gui.widgets.layout import STRETCH, card, column, focused_on, row
from nahgui.i18n import _
from nahgui.project import Change
from nahgui.translation.neural import settings

_LIVE = 0


class CurvesPage(BenchPage):
    def __init__(self, bench: Bench) -> None:
        from nahgui.gui.widgets.plot import Plot

        super().__init__(bench)
        self.run = Choice(_("System"))
        self.run.chosen.connect(self._draw)
        self.summary = label(role="muted")
        self.loss = Plot(_("Loss"), _("Minutes"), _("Loss"))
        self.scores = Plot(_("Development scores"), _("Minutes"), _("Development scores"))
        for plot, corner in (self.loss, (-10, 1)), (self.scores, (10, 1)):
            plot.add_legend(corner, columns=2)
            plot.getViewBox().setDefaultPadding(0.12)  # Room for the legend above the curves.
            plot.restyled.connect(self._draw)
        plots = row(card(self.loss, margin=6), card(self.scores, margin=6))
        self._filled = focused_on(
            self.run, column(row(self.run, self.summary, STRETCH, spacing=14), (plots, 1))
        )
        how = _(
            "Start a neural experiment, and its loss and scores are drawn here after each round."
        )
        self._empty = EmptyState(
            "experiments",
            _("No learning curve yet"),
            how if settings.installed() else settings.how_to_install(),
        )
        self.show_faces(self._empty, self._filled)
        self._curves: dict[int, list[dict[str, Any]]] = {}
        bench.learnt.connect(self._follow)

    def refresh(self, change: Change) -> None:
        trained = [run for run in self.bench.runs if "curve" in run.facts.get("report", {})]
        curves = {run.id: run.facts["report"]["curve"] for run in reversed(trained)}
        names = titles(trained)
        if self.bench.live and self.bench.live not in curves.values():
            curves, names = {_LIVE: self.bench.live} | curves, names | {_LIVE: _("Unfinished run")}
        self.run.set_options({key: names[key] for key in curves})
        if _LIVE in curves and _LIVE not in self._curves:
            self.run.set_value(_LIVE)
        self._curves = curves
        self.faces.turn_to(self._filled if curves else self._empty)
        self._draw()

    def _draw(self) -> None:
        curve = self._curves.get(self.run.value(), [])
        minutes = [point["seconds"] / 60 for point in curve]
        for plot, series in {
            self.loss: {"loss": _("Training"), "dev_loss": _("Development")},
            self.scores: {"bleu": "BLEU", "chrf": "chrF"},
        }.items():
            plot.clear()
            for at, (key, name) in enumerate(series.items()):
                ink, values = series_colour(at), [point[key] for point in curve]
                look = {"symbol": "os"[at], "symbolSize": 6, "symbolBrush": ink, "symbolPen": None}
                plot.plot(minutes, values, name=name, pen={"color": ink, "width": 2}, **look)
        if curve:
            last = _("Round {round}: loss {loss:.2f}, BLEU {bleu:.1f}", **curve[-1])
            self.summary.setText(last)
