"""Rating unnamed translations: one key for the meaning, and one for the fluency."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit

from nahgui.gui.experiments.bench import Bench, BenchPage, titles
from nahgui.gui.page import REOPEN
from nahgui.gui.widgets import dialogs
from nahgui.gui.widgets.basic import Choice, EmptyState, button, label, menu_button, number
from nahgui.gui.widgets.cells import Cell, MarkedText
from nahgui.gui.widgets.layout import STRETCH, card, column, panel, row, scrolling
from nahgui.gui.widgets.review import ReviewPane, range_of_keys
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _
from nahgui.project import Change, Kind, Topic
from nahgui.project.experiments import rating
from nahgui.project.experiments.rating import CRITERIA, POINTS, QUESTIONS
from nahgui.store.evaluations import SCALE, Output


class RatingPage(BenchPage):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._outputs: dict[int, tuple[str, Output]] = {}  # Each with its number, such as 12 B.
        self._given: dict[int, dict[str, int]] = {}
        self._asked = "meaning"
        self.evaluation = Choice(_("Evaluation"))
        self.evaluation.chosen.connect(self._load)
        columns = [Column(width=56), Column(corpus=True), Column(width=64, right=True)]
        self.queue = RowsView(_("Translations to rate"), columns, self._rows)
        self.queue.moved.connect(self._begin_output)
        self.source, self.reference, self.output = MarkedText(), MarkedText(), MarkedText(1.15)
        self._questions = {name: label(role="heading", wrap=True) for name in CRITERIA}
        self._points = {
            name: {n: button("", partial(self.session.attempt, self._rate, n, name)) for n in SCALE}
            for name in CRITERIA
        }
        scales = []
        for name, points in self._points.items():
            for point in points.values():
                point.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Each has its key.
            scales.append(
                column(self._questions[name], row(*points.values(), spacing=4), spacing=4)
            )
        texts = card(
            *(label(_("Original"), "caption"), self.source),
            *(label(_("Reference"), "caption"), self.reference),
            *(label(_("Translation to rate"), "caption"), self.output, STRETCH),
        )
        digits = [self.command(_("Give {n}", n=n), str(n), partial(self._rate, n)) for n in SCALE]
        keys = [
            range_of_keys(self, _("Rate the meaning, then the fluency"), "1–5", digits[2]),
            self.command(_("Reopen"), REOPEN, self._reopen),
            self.command(_("Next unrated"), "N", self._advance),
        ]
        keys[0].triggered.disconnect()  # A click on it must not give a rating.
        self._new = self.command(_("New evaluation…"), (), self._ask)
        self._removal = self.command(_("Remove the evaluation"), (), self._remove)
        empty = EmptyState(
            "experiments",
            _("What do people make of the translations?"),
            _(
                "Once an experiment has run, draw a sample of the test sentences, and rate each "
                "system's translations without knowing whose they are. The means appear under "
                "Results. To have colleagues rate them, make an assignment under Team."
            ),
            button(self._new, role="primary"),
        )
        self.pane = ReviewPane(
            self.queue,
            scrolling(panel(column((texts, 1), *scales))),
            keys,
            tools=[self.evaluation, menu_button(_("More"), [self._new, self._removal])],
            empty=empty,
            queue_width=340,
        )
        self.body.addWidget(self.pane)
        self.setFocusProxy(self.pane)

    def wants(self, change: Change) -> bool:
        return change.touches(Topic.EVALUATIONS | Topic.RATINGS)

    def refresh(self, change: Change) -> None:
        if change.touches(Topic.EVALUATIONS):
            known = rating.evaluations(self.project)
            self.evaluation.set_options({one.id: one.name for one in reversed(known)})
            self.pane.set_empty(not known)
            self._new.setEnabled(bool(self.bench.runs))
            self._removal.setEnabled(bool(known))
            self._load()
        else:
            self._show_ratings()
        for output_id, criterion, _rater in self.restored(change, Kind.RATING)[-1:]:
            self.queue.select_key(output_id)
            self._show_output(criterion)

    def _load(self) -> None:
        chosen, before = self.evaluation.value(), self.queue.key()
        sample = (
            rating.sentences(self.project, rating.evaluation(self.project, chosen))
            if chosen
            else []
        )
        self._outputs = {
            one.id: (f"{n} {ascii_uppercase[at % len(ascii_uppercase)]}", one)
            for n, some in enumerate(sample, 1)
            for at, one in enumerate(some)
        }
        self.queue.set_keys(list(self._outputs))
        self._show_ratings()
        if before not in self._outputs and (first := next(iter(self._unrated()), None)):
            self.queue.select_key(first)
        self._begin_output()

    def _unrated(self) -> list[int]:
        return [key for key in self._outputs if len(self._given.get(key, ())) < len(CRITERIA)]

    def _show_ratings(self) -> None:
        self._given = rating.own_ratings(self.project, self._outputs)
        done, total = len(self._outputs) - len(self._unrated()), len(self._outputs)
        told = _("{done} of {total} rated", done=f"{done:,}", total=f"{total:,}")
        self.pane.meter.show_progress(done, total, told)
        self.queue.reload()
        self._show_output(self._asked)

    def _rows(self, ids: list[int]) -> dict[int, Row]:
        def given(key: int) -> Cell:
            own = self._given.get(key, {})
            return Cell(
                " · ".join(str(own.get(name, "–")) for name in CRITERIA),
                tone="text" if own else "muted",
            )

        return {
            key: (
                Cell(self._outputs[key][0], tone="muted"),
                self._outputs[key][1].output,
                given(key),
            )
            for key in ids
            if key in self._outputs
        }

    def _begin_output(self) -> None:
        own = self._given.get(self.queue.key(), {})
        self._show_output(next((name for name in CRITERIA if name not in own), "meaning"))

    def _show_output(self, asked: str) -> None:
        self._asked, own = asked, self._given.get(self.queue.key(), {})
        found = self._outputs.get(self.queue.key())
        texts = (found[1].source, found[1].reference, found[1].output or "—") if found else [""] * 3
        for widget, text in zip((self.source, self.reference, self.output), texts, strict=True):
            widget.show_cell(text)
        for name, points in self._points.items():
            self._questions[name].setText("▸ " * (name == asked) + _(QUESTIONS[name]))
            self._questions[name].setEnabled(name == asked)
            for (n, point), title in zip(points.items(), POINTS[name], strict=True):
                point.setText(f"{'✓' if own.get(name) == n else n}  {_(title)}")
                point.setAccessibleName(f"{_(CRITERIA[name])} {n}")
                point.setProperty("role", "primary" if own.get(name) == n else "")
                point.style().polish(point)

    def _rate(self, points: int, criterion: str = "") -> None:
        if key := self.queue.key():
            criterion = criterion or self._asked
            rating.rate(self.project, key, **{criterion: points})
            if criterion == "meaning":
                self._show_output("fluency")
            elif key in self._unrated():
                self._begin_output()
            else:
                self._advance()

    def _reopen(self) -> None:
        if key := self.queue.key():
            rating.rate(self.project, key, **dict.fromkeys(CRITERIA))
            self._begin_output()

    def _advance(self) -> None:
        waiting, here = self._unrated(), self.queue.key() or 0
        if waiting:
            self.queue.select_key(next((key for key in waiting if key > here), waiting[0]))
        elif self._outputs:
            self.session.notify(_("You have rated every translation."), "good")
        self._begin_output()

    def _ask(self) -> None:
        runs = self.bench.runs
        boxes = {key: QCheckBox(title.replace("&", "&&")) for key, title in titles(runs).items()}
        for key, box in boxes.items():
            box.setChecked(not self.bench.stale.get(key))
        name = QLineEdit(placeholderText=_("Optional"))
        size = number(_("Sentences"), rating.USUAL_SIZE, 1, rating.MOST_SENTENCES)
        seed = number(_("Seed"), 1, 0, 999_999_999)

        def draw() -> None:
            chosen = [run for run in runs if boxes[run.id].isChecked()]
            made = rating.draw(self.project, chosen, size.value(), seed.value(), name.text())
            self.evaluation.set_value(made.id)
            self._load()

        dialogs.Dialog(
            self,
            _("New evaluation"),
            (scrolling(panel(column(*boxes.values(), STRETCH))), 1),
            dialogs.form((_("Sentences"), size), (_("Seed"), seed), (_("Name"), name)),
            text=_("Each sentence is rated once for each of these systems."),
            verb=_("Draw the sample"),
            agree=draw,
            size=(520, 440),
        ).open()

    def _remove(self) -> None:
        chosen = rating.evaluation(self.project, self.evaluation.value())
        rating.remove(self.project, chosen)
        self.session.notify(_("Deleted “{name}”. Undo brings it back.", name=chosen.name))
