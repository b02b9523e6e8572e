"""Scoring two files that need not belong to the project."""

from functools import partial

from nahgui.gui.page import Page
from nahgui.gui.widgets.dialogs import Dialog
from nahgui.gui.widgets.files import choose_file
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column
from nahgui.i18n import _
from nahgui.project.experiments.files import scoring_file
from nahgui.translation.scoring.scores import Score


def score_files(page: Page) -> None:
    output = choose_file(page, _("The translations, a sentence a line"))
    references = output and choose_file(page, _("Their references, line by line"))
    if output and references:
        page.session.run(scoring_file(output, references), partial(_show, page, output.name))


def _show(page: Page, name: str, scores: dict[str, Score]) -> None:
    columns = [
        Column(_("Measure"), 90),
        Column(_("Score"), 90, right=True),
        Column(_("95% interval"), 140, right=True),
        Column(_("Signature")),
    ]
    rows = RowsView(_("Scores"), columns)
    rows.set_keys(
        [
            (metric, f"{one.value:.2f}", "{:.2f}–{:.2f}".format(*one.interval), one.signature)
            for metric, one in scores.items()
        ]
    )
    Dialog(page, _("Scores of {name}", name=name), (rows, 1), size=(860, 380)).open()
