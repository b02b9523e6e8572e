"""Translating the sentences that came alone, with the closest pairs and the machine's drafts."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer

from nahgui.gui.alignment.sentence_field import SentenceField
from nahgui.gui.experiments.bench import titles
from nahgui.gui.page import CONFIRM, EDIT, OPEN, REJECT, REOPEN, RUN, Page, only_with_focus
from nahgui.gui.session import Session
from nahgui.gui.widgets.basic import Choice, EmptyState, button, label, set_tone
from nahgui.gui.widgets.captions import short
from nahgui.gui.widgets.cells import Cell, Mark, MarkedText
from nahgui.gui.widgets.layout import STRETCH, card, column, panel, row, scrolling
from nahgui.gui.widgets.orthography import OrthographyChoice
from nahgui.gui.widgets.review import ReviewPane, range_of_keys
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _, n_
from nahgui.project import Change, Kind, Project, Topic, corpus, translating
from nahgui.project.translating import Line, Match

_MATCHES = 5
_FIELD_HEIGHT = 84
_LEAST_SHARE, _MOST_SHARE = 40, 70  # Percent of the height for the sentence. The rest shows a pair.
Listed = tuple[int, Sequence[int], int]  # The side, its queue, and how many of those wait.


def _listed(side: int | None, text_id: int | None, project: Project) -> Listed:
    """With no side, the first that has work."""
    for each in (0, 1) if side is None else (side,):
        if queue := translating.queue(project, each, text_id):
            return each, queue, len(translating.untranslated(project, each, text_id))
    return side or 0, (), 0


def _closest(line: Line, project: Project) -> tuple[Line, list[Match]]:
    return line, translating.closest(project, line.original, line.side, _MATCHES, [line.bead.id])


def _state(line: Line) -> Cell:
    if line.translation:
        return Cell("✓", tone="good")
    return Cell("◐", tone="warn") if line.draft else Cell("○", tone="muted")


class UntranslatedPage(Page):
    watches = Topic.BEADS | Topic.TEXTS | Topic.DRAFTS | Topic.RUNS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.line: Line | None = None
        self.matches: list[Match] = []
        self._editing: tuple[int, str, bool] = 0, "", True  # The bead, first words, from a draft.
        self._has_work = False
        self._undone: list[int] = []
        first, second = (profile.name for profile in self.project.profiles)
        self.texts = Choice(_("Text"))
        self.side = Choice(_("Direction"), {0: f"{first} → {second}", 1: f"{second} → {first}"})
        self.system, self.orthography = Choice(_("System")), OrthographyChoice()
        for choice in self.texts, self.side:
            choice.chosen.connect(self._load)
        columns = [Column(width=34), Column(corpus=True, lines=2)]
        nothing = _("No sentence here lacks a translation in this direction.")
        self.queue = RowsView(_("Untranslated"), columns, self._rows, empty=nothing)
        self.queue.moved.connect(self._show_line)
        self.original, self.wording = MarkedText(), MarkedText()
        self.origin = label(role="badge")
        self.field = SentenceField(self)
        self.field.setAccessibleName(_("Translation"))
        self.field.setFixedHeight(_FIELD_HEIGHT)
        self.field.finished.connect(self._finish)
        sides = [
            Column(title, corpus=True, lines=5) for title in (_("Closest pairs"), _("Translation"))
        ]
        self.closest = RowsView(_("Closest pairs"), [Column(width=70), *sides])
        self.closest.moved.connect(self._mark)

        self._drafting = [
            self.command(_("Draft this one"), "D", partial(self._draft, False)),
            self.command(_("Draft all"), RUN, partial(self._draft, True)),
        ]
        borrowing = [
            self.command(_("Start from pair {n}", n=n + 1), str(n + 1), partial(self._borrow, n))
            for n in range(_MATCHES)
        ]
        keys = [
            only_with_focus(self.command(_("Confirm"), CONFIRM, self._confirm, self.queue)),
            self.command(_("Edit"), EDIT, self._edit),
            range_of_keys(self, _("Start from a pair"), f"1–{_MATCHES}", borrowing[0]),
            self._drafting[0],
            self.command(_("Discard the draft"), REJECT, self._discard),
            self.command(_("Reopen"), REOPEN, self._reopen),
            self.command(_("Next untranslated"), "N", self._advance),
        ]
        self.command(_("Open in Alignment"), OPEN, self._open)
        self.hint = label(role="muted", wrap=True)
        dividing = self.command(_("Divide into sentences"), "S", self._divide)
        self.divide = button(dividing, role="flat")
        state = row(self.origin, STRETCH, self.divide)
        self._card = card(self.original, state, self.wording, self.field, STRETCH)
        self.sentence = scrolling(self._card)
        tools = row((self.hint, 1), self.system, self.orthography, button(self._drafting[1]))
        self._shares = column(self.sentence, self.closest)
        evidence = panel(column(tools, (self._shares, 1)))
        empty = EmptyState(
            "alignment",
            _("Every sentence has a translation"),
            _(
                "Sentences without a partner and monolingual texts are translated here, with the "
                "closest pairs of the project and the machine's drafts beside them."
            ),
        )
        self.pane = ReviewPane(
            self.queue, evidence, keys, tools=[self.texts, self.side], empty=empty
        )
        self.body.addWidget(self.pane)
        self.setFocusProxy(self.pane)

    def refresh(self, change: Change) -> None:
        known = {text.id: short(text.title, 40) for text in corpus.texts(self.project)}
        self.texts.set_options({None: _("All texts"), **known})
        self._undone = self.restored(change, Kind.BEAD)[:1]
        self._load()

    def _load(self) -> None:
        side = self.side.value() if self._has_work else None
        self.session.read(partial(_listed, side, self.texts.value()), self._take)

    def _take(self, listed: Listed) -> None:
        side, ids, waiting = listed
        self._has_work |= bool(ids)
        self.side.set_value(side)
        self.pane.set_empty(not self._has_work)
        done = len(ids) - waiting
        told = _("{done} of {total} translated", done=f"{done:,}", total=f"{len(ids):,}")
        self.pane.meter.show_progress(done, len(ids), told)
        models = translating.models(self.project, side)
        self.system.set_options(dict(reversed(titles(models).items())))
        self.system.setVisible(bool(models))
        self.hint.setText("" if models else _("Run an experiment in this direction to get drafts."))
        self.orthography.offer(self.project.profiles[1 - side] if models else None)
        for action in self._drafting:
            action.setEnabled(bool(models and waiting))
        self.queue.set_keys(ids)
        if self._undone:
            self.queue.select_key(self._undone.pop())
        self._show_line()

    def _rows(self, ids: list[int]) -> dict[int, Row]:
        found = translating.lines(self.project, ids)
        return {key: (_state(line), line.original) for key, line in found.items()}

    def _show_line(self) -> None:
        key, before = self.queue.key() or 0, self.line
        line = self.line = translating.lines(self.project, [key]).get(key)
        is_draft = bool(line and line.draft and not line.translation)
        self.origin.setText(f"{_state(line).text} {line.origin}" if line else "")
        self.origin.setVisible(bool(line))
        self.divide.setVisible(bool(line and line.is_divisible))
        set_tone(self.origin, _state(line).tone if line else "")
        self.wording.show_cell(
            Cell(line.wording if line else "", tone="muted" if is_draft else "text")
        )
        if not (line and before and line.original == before.original):
            self._show_matches([], "")
        if line:
            self.session.read(partial(_closest, line), self._take_matches)
        self._fit()

    def _fit(self) -> None:
        """A long sentence and the field take room from the closest pairs."""
        self._card.layout().invalidate()  # type: ignore[union-attr]
        needed = self._card.heightForWidth(self.sentence.viewport().width())
        room = self.sentence.height() + self.closest.height()
        share = min(max(100 * needed // max(room, 1) + 1, _LEAST_SHARE), _MOST_SHARE)
        self._shares.setStretch(0, share)
        self._shares.setStretch(1, 100 - share)

    def _take_matches(self, found: tuple[Line, list[Match]]) -> None:
        if found[0] == self.line:
            self._show_matches(found[1], _("No pair of the project is close to this sentence."))

    def _show_matches(self, matches: list[Match], empty: str) -> None:
        self.matches, self.closest.empty = matches, empty
        side = self.line.side if self.line else 0
        names = {text.id: text.title for text in corpus.texts(self.project)} if matches else {}
        rows = [
            (
                Cell(str(number), note=f"{int(100 * one.likeness)}%", strong=True),
                Cell(
                    one.pair.text(side),
                    tuple(Mark(*span, "warn") for span in one.differing),
                    note=names.get(one.pair.text_id, ""),
                ),
                Cell(one.pair.text(1 - side), note=_(corpus.STATUSES[one.pair.status])),
            )
            for number, one in enumerate(matches, 1)
        ]
        self.closest.set_keys(rows, 0)
        self._mark()

    def _mark(self) -> None:
        """The words that the chosen pair lacks."""
        at = self.closest.row()
        spans = self.matches[at].lacking if 0 <= at < len(self.matches) else ()
        marks = [Mark(*span, "warn") for span in spans]
        self.original.show_cell(Cell(self.line.original if self.line else "", marks))

    def _draft(self, whole: bool) -> None:
        models = translating.models(self.project, self.side.value())
        run = next((run for run in models if run.id == self.system.value()), None)
        if run and self.line:
            ids = None if whole else [self.line.bead.id]
            task = translating.propose(run, self.texts.value(), self.orthography.value(), ids)
            self.session.run(task, self._tell_drafted, quiet=True)

    def _tell_drafted(self, count: int) -> None:
        self.session.notify(n_("{n} draft is ready.", "{n} drafts are ready.", count))

    def _confirm(self) -> None:
        if self.line and self.line.wording:
            self._save(self.line.bead.id, self.line.wording, True)
        else:
            self._edit()

    def _edit(self) -> None:
        if self.line:
            self._open_field(self.line.bead.id, self.line.wording, True)

    def _borrow(self, at: int) -> None:
        if self.line and at < len(self.matches):
            self.closest.select_row(at)
            words = self.matches[at].pair.text(1 - self.line.side)
            self._open_field(self.line.bead.id, words, False)

    def _open_field(self, bead_id: int, words: str, from_draft: bool) -> None:
        self._editing = bead_id, words, from_draft
        self.wording.hide()
        self.origin.setVisible(from_draft)
        self.field.open(words, self.wording.geometry())
        self._fit()
        QTimer.singleShot(0, self, self._show_field)

    def _show_field(self) -> None:
        if self.field.isVisible():
            self.sentence.verticalScrollBar().setValue(self.sentence.verticalScrollBar().maximum())

    def _finish(self, parts: Sequence[str]) -> None:
        """Leaving the field saves what was typed, but only Enter vouches for untouched words."""
        (bead_id, offered, from_draft), words = self._editing, "".join(parts)
        is_meant = self.field.hasFocus() or words != offered
        if self.field.hasFocus():
            self.queue.setFocus()
        self.field.hide()
        self.wording.show()
        self.origin.show()
        if words.strip() and is_meant:
            self.session.attempt(self._save, bead_id, words, from_draft)

    def _save(self, bead_id: int, words: str, from_draft: bool) -> None:
        change = translating.translate(self.project, bead_id, words, from_draft)
        if change.touches(Topic.TEXTS):
            self.session.notify(_("This text now has a translation, and counts as parallel."))
        if self.queue.key() == bead_id:
            self.queue.step(1)
        self._show_line()

    def _divide(self) -> None:
        if self.line:
            translating.divide(self.project, self.line.bead.id)

    def _discard(self) -> None:
        if self.line:
            translating.discard(self.project, self.line.bead.id)
            self._show_line()

    def _reopen(self) -> None:
        if self.line:
            translating.reopen(self.project, self.line.bead.id)
            self._show_line()

    def _advance(self) -> None:
        side, text_id, after = self.side.value(), self.texts.value(), self.queue.row() + 1

        def following(project: Project) -> int | None:
            ids = list(translating.queue(project, side, text_id))
            waiting = set(translating.untranslated(project, side, text_id))
            return next((key for key in ids[after:] + ids[:after] if key in waiting), None)

        self.session.read(following, self.queue.select_key)

    def _open(self) -> None:
        if self.line and corpus.text(self.project, self.line.bead.text_id).details.monolingual:
            self.session.notify(_("A text has no alignment until it has a translation."))
        elif self.line:
            self.session.go("alignment", bead_id=self.line.bead.id)
