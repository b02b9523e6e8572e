"""An item's forms, why each was proposed, and lines that show them in use."""

from PySide6.QtCore import Qt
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
from nahgui.project import Text, words
from nahgui.project.variants import finding, review
from nahgui.variants.differences import differing

_GROUP_TONES = "accent", "warn", "info", "bad", "good"


def _dialects(texts: list[Text]) -> list[str]:
    return [*filter(None, dict.fromkeys(text.details.dialect for text in texts))]


class Evidence(QWidget):
    def __init__(self, session: Session, language: Language) -> None:
        super().__init__()
        self._session, self._language = session, language
        self.draft: Draft | None = None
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
        uses = panel(column(self.why, self.where, 4, (self.lines, 1), spacing=0))
        parts = splitter((self.forms, 245), (uses, 225), vertical=True)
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
        self.forms.set_keys(forms, fresh[0] if fresh else 0)
        if self.form == before:
            self._show_lines()
        self._show_heading()

    def redraw(self, step: int = 0) -> None:
        assert self.draft
        self.forms.set_keys(self.draft.forms, self.forms.row() + step)
        self._show_heading()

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
        """The current form's lines take turns with those of the form that it is compared with."""
        project, side = self._session.project, self._language.side
        shown = list(dict.fromkeys([self.form, self._model(self.form)])) if self.draft else []
        found = [words.examples(project, side, form, 6) for form in shown]
        ids = [pairs[at].id for at in range(6) for pairs in found if at < len(pairs)]
        why = where = ""
        if self.draft:
            item, method = self.draft.item, finding.proposed_by(project, side)
            facts = review.support(item, self.form, method)[1:]  # The table has the first.
            why = "  ·  ".join([review.reason(project, side, item, self.form), *facts])
            texts = review.texts_with(project, side, [self.form])[self.form]
            titles = ", ".join(text.title for text in texts)
            where = " · ".join([*_dialects(texts), titles])
        for line, cell in (self.why, Cell(why)), (self.where, Cell(where, tone="muted")):
            line.show_cell(cell)
            line.setToolTip(tooltip(cell.text))
        self.lines.show_pairs(list(dict.fromkeys(ids)), ((), shown) if side else (shown, ()), False)

    def _model(self, form: str) -> str:
        """The form that another is compared with: the most frequent one."""
        assert self.draft
        return next((other for other in self.draft.forms if other != form), form)

    def _cells(self, forms: list[str]) -> dict[str, Row]:
        project, side, draft = self._session.project, self._language.side, self.draft
        assert draft
        texts = review.texts_with(project, side, forms)
        method = finding.proposed_by(project, side)
        rows: dict[str, Row] = {}
        for form in forms:
            number = draft.group[form]
            group = Cell(str(number), tone=_GROUP_TONES[(number - 1) % 5], strong=True)
            marks = differing(form, draft.forms[0])
            dialects = _dialects(texts[form])
            if len(dialects) > 1:
                dialects = [n_("{n} dialect", "{n} dialects", len(dialects))]
            where = [n_("{n} text", "{n} texts", len(texts[form])), *dialects]
            rows[form] = (
                Cell("?", tone="muted", strong=True) if draft.is_unsure(form) else group,
                Cell(form, marks, strong=draft.standard(form) == form),
                self._role(form),
                f"{draft.counts[form]:,}",
                Cell(" · ".join(where), tone="muted"),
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
            return f"{_('dialect') if dialectal else _('spelling')} → {standard}"
        if len(members) == 1:
            return _("a different word") if len(draft.forms) > 1 else _("a word of its own")
        dialectal = draft.relations.get(form) == "dialect"
        return "★ " + _("standard form") + (f", {_('dialect')}" if dialectal else "")
