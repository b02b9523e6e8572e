"""An item's forms, why each was proposed, and lines that show them in use."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from nahgui.gui.session import Session
from nahgui.gui.variants.draft import Draft
from nahgui.gui.variants.language import Language
from nahgui.gui.widgets.basic import label, set_tone, tooltip
from nahgui.gui.widgets.captions import percent
from nahgui.gui.widgets.cells import Cell, MarkedText
from nahgui.gui.widgets.layout import STRETCH, column, panel, row, splitter
from nahgui.gui.widgets.pairs import PairsView
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _, n_
from nahgui.project import Project, Text, spelling, words
from nahgui.project.variants import finding, review
from nahgui.variants.differences import differing

_FEWEST_ROWS = 3  # Most clusters have two or three forms, so the lines under them seldom move.
_FORMS_SHARE = 0.6  # Of the height, at most. That leaves two pairs in view at 768 pixels.
_GROUP_TONES = "accent", "warn", "info", "bad", "good"


def _dialects(texts: list[Text]) -> list[str]:
    return [*filter(None, dict.fromkeys(text.details.dialect for text in texts))]


def _found_in(texts: list[Text]) -> str:
    dialects = _dialects(texts)
    if len(dialects) > 1:
        dialects = [n_("{n} dialect", "{n} dialects", len(dialects))]
    if len(texts) == 1 and dialects:  # The column has no room for both.
        return dialects[0]
    return " · ".join([n_("{n} text", "{n} texts", len(texts)), *dialects])


def _examples(side: int, forms: list[str], project: Project) -> tuple[list[int], list[str]]:
    """The current form's lines take turns with those of the form that it is compared with."""
    found = [words.examples(project, side, form, 6) for form in forms]
    ids = (pairs[at].id for at in range(6) for pairs in found if at < len(pairs))
    return list(dict.fromkeys(ids)), forms


class Evidence(QWidget):
    rearranged = Signal()

    def __init__(self, session: Session, language: Language) -> None:
        super().__init__()
        self._session, self._language = session, language
        self.draft: Draft | None = None
        self._texts: dict[str, list[Text]] = {}  # Those that have each form, once they are known.
        self.word, self.summary, self.state = (
            label(role="word"),
            label(role="muted"),
            label(role="badge"),
        )
        self.word.setMinimumWidth(60)
        self.summary.setMinimumWidth(60)
        columns = [
            Column(_("Word"), 50),
            Column(_("Form"), corpus=True),
            Column(_("Relation")),
            Column(_("Count"), 66, right=True),
            Column(_("Found in"), 165),
            Column(_("Evidence"), 108),
        ]
        self.forms = RowsView(_("Forms"), columns, self._cells)
        self.forms.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keys stay with the queue.
        self.forms.moved.connect(self._show_lines)
        self.why, self.where = MarkedText(0.82, lines=1), MarkedText(0.82, lines=1)
        self.lines = PairsView(session, _("Examples"), lines=2, empty=_("No text has this form."))
        self.lines.horizontalHeader().hide()
        uses = panel(
            column(row((self.why, 3), (self.where, 2), spacing=16), 4, (self.lines, 1), spacing=0)
        )
        parts = self._parts = splitter((self.forms, 245), (uses, 225), vertical=True)
        self._is_dragged = False
        parts.splitterMoved.connect(self._keep_sizes)
        heading = row(self.word, 6, self.summary, STRETCH, self.state)
        heading.setAlignment(self.state, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(column(heading, (parts, 1), spacing=4))

    @property
    def form(self) -> str:
        return self.forms.key()

    def show_draft(self, draft: Draft | None) -> None:
        self.draft = draft
        forms = draft.forms if draft else []
        # The cursor starts on the first form that is in question.
        fresh = [at for at, form in enumerate(forms) if at and draft and form not in draft.decided]
        before = self.form
        self._find_texts(forms)
        self.forms.set_keys(forms, fresh[0] if fresh else 0)
        self._share_height()
        if self.form == before:
            self._show_lines()
        self._show_heading()

    def redraw(self, step: int = 0) -> None:
        assert self.draft
        if not self._texts.keys() >= set(self.draft.forms):
            self._find_texts(self.draft.forms)
        self.forms.set_keys(self.draft.forms, self.forms.row() + step)
        self._share_height()
        self._show_heading()
        self.rearranged.emit()

    def _keep_sizes(self) -> None:
        self._is_dragged = True

    def _share_height(self) -> None:
        """The forms take what they need, and the lines of text have the rest."""
        if not self._is_dragged and len(self.forms.keys):
            header, whole = self.forms.horizontalHeader().height(), sum(self._parts.sizes())
            rows = max(len(self.forms.keys), _FEWEST_ROWS) * self.forms.rowHeight(0)
            own = min(header + rows + 2 * self.forms.frameWidth(), int(whole * _FORMS_SHARE))
            self._parts.setSizes([own, whole - own])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_height()

    def _find_texts(self, forms: list[str]) -> None:
        query = partial(review.texts_with, side=self._language.side, forms=forms)
        self._session.read(query, self._show_texts)

    def _show_texts(self, texts: dict[str, list[Text]]) -> None:
        self._texts = texts
        self.forms.reload()
        self._show_where()

    def _show_where(self) -> None:
        texts = self._texts.get(self.form, [])
        where = " · ".join([*_dialects(texts), ", ".join(text.title for text in texts)])
        self.where.show_cell(Cell(where, tone="muted"))
        self.where.setToolTip(tooltip(where))

    def _show_heading(self) -> None:
        draft = self.draft
        self.state.setVisible(draft is not None)
        self.word.setText(draft.standard(draft.forms[0]) if draft else "")
        if draft is None:
            self.summary.setText("")
            return
        size, apart = len(draft.forms), len(draft.groups())
        facts = [n_("{n} form", "{n} forms", size), n_("{n} word", "{n} words", apart)]
        if draft.item.confidence is not None:
            facts.append(_("confidence {share}", share=percent(draft.item.confidence)))
        self.summary.setText(" · ".join(facts))
        text, tone = _("✓ Decided"), "good"
        if draft.is_changed:
            text, tone = _("Enter saves these changes"), "warn"
        elif draft.item.is_open:
            text, tone = _("○ Undecided"), "muted"
        self.state.setText(text)
        set_tone(self.state, tone)

    def _show_lines(self) -> None:
        project, side = self._session.project, self._language.side
        shown = list(dict.fromkeys([self.form, self._model(self.form)])) if self.draft else []
        self._session.read(partial(_examples, side, shown), self._show_examples)
        why = ""
        if self.draft:
            item, method = self.draft.item, finding.proposed_by(project, side)
            facts = review.support(item, self.form, method)[1:]  # The table has the first.
            why = "  ·  ".join([review.reason(project, side, item, self.form), *facts])
        self.why.show_cell(why)
        self.why.setToolTip(tooltip(why))
        self._show_where()

    def _show_examples(self, found: tuple[list[int], list[str]]) -> None:
        ids, forms = found
        self.lines.show_pairs(ids, ((), forms) if self._language.side else (forms, ()), False)

    def _model(self, form: str) -> str:
        """The form that another is compared with: the most frequent one."""
        assert self.draft
        return next((other for other in self.draft.forms if other != form), form)

    def _cells(self, forms: list[str]) -> dict[str, Row]:
        project, side, draft = self._session.project, self._language.side, self.draft
        assert draft
        method = finding.proposed_by(project, side)
        rows: dict[str, Row] = {}
        for form in forms:
            number = draft.group[form]
            group = Cell(str(number), tone=_GROUP_TONES[(number - 1) % 5], strong=True)
            marks = differing(form, draft.forms[0])
            rows[form] = (
                Cell("?", tone="muted", strong=True) if draft.is_unsure(form) else group,
                Cell(form, marks, strong=draft.standard(form) == form),
                self._role(form),
                f"{draft.counts[form]:,}",
                Cell(_found_in(self._texts[form]) if form in self._texts else "", tone="muted"),
                Cell("".join(review.support(draft.item, form, method)[:1]), tone="muted"),
            )
        return rows

    def _role(self, form: str) -> str:
        draft = self.draft
        assert draft
        standard, members = draft.standard(form), draft.members(draft.group[form])
        if draft.is_unsure(form):
            return _("unsure")
        if standard != form:
            dialectal = draft.relations.get(form) == "dialect"
            if dialectal and spelling.orthography(self._session.project, self._language.side):
                return _("dialect form, not replaced")
            return f"{_('dialect') if dialectal else _('spelling')} → {standard}"
        if len(members) == 1:
            return _("a different word") if len(draft.forms) > 1 else _("a word of its own")
        dialectal = draft.relations.get(form) == "dialect"
        return "★ " + _("standard form") + (f", {_('dialect')}" if dialectal else "")
