"""The dialog that plans a split."""

import math
from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLineEdit, QWidget

from nahgui.errors import UserError
from nahgui.gui.page import add_command
from nahgui.gui.session import Session
from nahgui.gui.widgets.basic import Choice, label, number
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.dialogs import Dialog, form
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _
from nahgui.project import corpus
from nahgui.project.testsets import splits
from nahgui.project.testsets.held import new_name, suggested_name
from nahgui.project.testsets.splits import PARTS, Plan, Split
from nahgui.translation.recipe import MIN_DEV_PAIRS, MIN_PAIRS

_NEXT_PART = {"train": "test", "test": "dev", "dev": "train"}


class NewSplitDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, done: Callable[[Split], object]) -> None:
        self._session, self._done = session, done
        self._texts = {text.id: text for text in corpus.texts(session.project) if text.pairs}
        self._pairs = corpus.count(session.project)
        self._loose = corpus.loose_count(session.project)
        self._parts = dict.fromkeys(self._texts, "train")
        self.name = QLineEdit(suggested_name(_("Split {n}"), splits.splits(session.project)))
        ways = {"percent": _("Percentages"), "count": _("Counts"), "texts": _("Whole texts")}
        self.by = Choice(_("Draw by"), ways)
        self.test, self.dev = QDoubleSpinBox(), QDoubleSpinBox()
        self.seed = number(_("Seed"), splits.USUAL.seed, 0, 999_999)
        columns = [Column(_("Text")), Column(_("Pairs"), 80, right=True), Column(_("Part"), 130)]
        self.texts = RowsView(_("Texts"), columns, self._text_rows)
        self.texts.set_keys(list(self._texts))
        self.hint = label(
            _("Space or a double click moves a text to another part. Choose none to draw them."),
            "muted",
            wrap=True,
        )
        self.outcome = label(role="banner", wrap=True)
        self.private = QCheckBox(_("Also draw from texts that are not to be shared"))
        self.loose = QCheckBox(_("Also draw and train on loose translations"))
        fields = form(
            (_("Name"), self.name),
            (_("Draw by"), self.by),
            (_(PARTS["test"]), self.test),
            (_(PARTS["dev"]), self.dev),
            (_("Seed"), self.seed),
        )
        super().__init__(
            parent,
            _("Draw a split"),
            *(fields, self.private, self.loose, self.hint, (self.texts, 1), self.outcome),
            text=_("The same pairs and seed always give the same split."),
            verb=_("Draw the pairs"),
            agree=self._draw,
            size=(600, 0),
        )
        self.private.setVisible(any(text.details.private for text in self._texts.values()))
        self.loose.setVisible(bool(self._loose))
        for box in self.private, self.loose:
            box.toggled.connect(self._show_outcome)
        self.by.chosen.connect(self._change_way)
        self.texts.doubleClicked.connect(self._turn_text)
        add_command(self.texts, _("Move the text to another part"), "Space", self._turn_text)
        for size in self.test, self.dev:
            size.valueChanged.connect(self._show_outcome)
        self._change_way()
        self.name.selectAll()

    def plan(self) -> Plan:
        by = self.by.value()
        dev, test = (
            tuple(text for text, part in self._parts.items() if part == name and by == "texts")
            for name in ("dev", "test")
        )
        sizes, more = (self.dev.value(), self.test.value()), (self.private, self.loose)
        return Plan(by, *sizes, self.seed.value(), dev, test, *(box.isChecked() for box in more))

    def _change_way(self) -> None:
        counted, whole = self.by.value() == "count", self.by.value() == "texts"
        for size, percent in (self.test, splits.USUAL.test), (self.dev, self._usual_dev()):
            size.setDecimals(0 if counted else 1)
            size.setSuffix("" if counted else " %")
            size.setMaximum(self._pairs if counted else 99)
            size.setValue(min(500, max(1, self._pairs * percent // 100)) if counted else percent)
        self.texts.setVisible(whole)
        self.hint.setVisible(whole)
        self._show_outcome()
        self.fit_height(660 if whole else 0)

    def _usual_dev(self) -> float:
        """In percent. Of a small corpus it is more, where that lets an experiment train."""
        if (pairs := self._usable()) <= MIN_PAIRS + MIN_DEV_PAIRS:
            return splits.USUAL.dev
        return max(splits.USUAL.dev, math.ceil(100 * MIN_DEV_PAIRS / pairs))

    def _turn_text(self) -> None:
        if text := self.texts.key():
            self._parts[text] = _NEXT_PART[self._parts[text]]
            self.texts.reload()
            self._show_outcome()

    def _text_rows(self, ids: list[int]) -> dict[int, Row]:
        return {
            text: (
                self._texts[text].title,
                f"{self._texts[text].pairs:,}",
                Cell(_(PARTS[self._parts[text]]), strong=self._parts[text] != "train"),
            )
            for text in ids
        }

    def _sizes(self) -> tuple[int, int]:
        plan = self.plan()
        chosen = bool(plan.dev_texts or plan.test_texts)
        for field in self.test, self.dev, self.seed:
            field.setEnabled(not chosen)
        if chosen:
            return plan.text_sizes({text.id: text.pairs for text in self._texts.values()})
        hidden = sum(text.pairs for text in self._texts.values() if text.details.private)
        return plan.sizes(self._usable() - hidden * (not plan.private))

    def _usable(self) -> int:
        return self._pairs - self._loose * (not self.loose.isChecked())

    def _show_outcome(self) -> None:
        try:
            dev, test = self._sizes()
        except UserError as error:
            self.outcome.setText(str(error))
        else:
            told = [splits.told_sizes(train := self._usable() - dev - test, dev, test)]
            if train < MIN_PAIRS or dev < MIN_DEV_PAIRS:
                needs = _(
                    "An experiment needs {train} for training and {dev} for development.",
                    train=MIN_PAIRS,
                    dev=MIN_DEV_PAIRS,
                )
                told.append(needs)
            self.outcome.setText(" ".join(told))

    def _draw(self) -> None:
        self._sizes()
        name = new_name(self.name.text(), splits.splits(self._session.project))
        self._session.run(splits.drawing(name, self.plan()), self._done, lane="splits")
