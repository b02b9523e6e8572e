"""The review screen: the queue, the editor, and what is known of the present bead."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy

from nahgui.alignment.matches import Matcher
from nahgui.gui.alignment import cells, dialogs
from nahgui.gui.alignment.commands import Commands
from nahgui.gui.alignment.editor import Editor
from nahgui.gui.alignment.queue import Queue, orders
from nahgui.gui.alignment.references import GoTo
from nahgui.gui.alignment.replace import ReplaceDialog
from nahgui.gui.page import FIND, REFERENCE, Page
from nahgui.gui.session import Session
from nahgui.gui.widgets.basic import (
    Choice,
    ElidedLabel,
    EmptyState,
    SearchField,
    button,
    label,
    menu_button,
    set_tone,
    tooltip,
)
from nahgui.gui.widgets.captions import short
from nahgui.gui.widgets.layout import column, panel, row
from nahgui.gui.widgets.review import ReviewPane
from nahgui.i18n import _
from nahgui.project import Change, Topic, alignment, citations, corpus
from nahgui.project.alignment import realigning, review
from nahgui.project.layers import LAYER_TOPICS
from nahgui.project.lexicon import dictionary
from nahgui.project.unaided import allows_machine
from nahgui.text.references import NOWHERE

_WARM_UP_MS = 600  # After the first visit, which it would slow down.


class ReviewPage(Page):
    watches = Topic.BEADS | Topic.TEXTS | Topic.SETTINGS | Topic.DICTIONARY

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editor, self.queue = Editor(session), Queue(session)
        self.commands = Commands(session, self.editor, self._advance)
        self.texts = Choice(_("Text"))
        self.order = Choice(_("Order of the queue"), orders(bool(self.queue.assignment)))
        self.texts.setMaximumWidth(300)
        self.search = SearchField(_("Find words"), self.editor)
        self.search.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.search.setMinimumWidth(100)
        self.audit, self.banner = label(role="muted", wrap=True), label(role="banner", wrap=True)
        self.state, self.account, self.title = label(), ElidedLabel(), label(role="caption")
        self._follows_queue = True  # Whether a decision leads on through the queue or the text.
        self._is_warm = False
        self._titles: dict[int, str] = {}
        self._build()
        self.queue.visited.connect(self._visit)
        self.editor.cursor_moved.connect(self._describe)
        self.editor.walked.connect(self._leave_queue)
        self.texts.chosen.connect(self._start_queue)
        self.order.chosen.connect(self._choose_order)
        self.search.searched.connect(self._start_queue)
        self.search.returnPressed.connect(self._enter_search)
        session.jobs.changed.connect(self._show_banner)

    def _build(self) -> None:
        session, scope = self.session, self.texts.value
        align = self.command(_("Align…"), "Ctrl+R", lambda: dialogs.align(self, session, scope()))
        align.setEnabled(allows_machine(self.project))
        bulk = self.command(
            _("Confirm in bulk…"), "Ctrl+B", lambda: dialogs.Bulk(self, session, scope()).open()
        )
        others = [
            self.command(_("Draw a random audit…"), "Ctrl+Shift+A", self._ask_audit),
            self.command(
                _("Find and replace…"),
                "Ctrl+H",
                lambda: ReplaceDialog(self, session, scope()).open(),
            ),
        ]
        go_to = self.command(
            _("Go to a reference…"),
            REFERENCE,
            lambda: GoTo(self, session, self.editor.text_id, self._go_to).open(),
        )
        others.append(self.command(_("List the loose translations"), "Shift+L", self._list_loose))
        self.where = menu_button("", [go_to, *self.commands.citing], "flat")
        self.where.setAccessibleName(_("Reference"))
        self.command(_("Find"), FIND, self.search.take_focus)
        more = menu_button(_("More"), [*self.commands.more, *others])
        status = row(self.state, (self.account, 1), self.where, self.title, spacing=10)
        empty = EmptyState(
            "alignment",
            _("Nothing to align yet"),
            _(
                "Import a text and its translation. nahgui pairs their sentences and shows "
                "you the doubtful ones first."
            ),
            button(_("Import…"), lambda: session.go("import"), "primary"),
        )
        self.pane = ReviewPane(
            self.queue,
            panel(column(self.banner, (self.editor, 1), status, spacing=6)),
            self.commands.main,
            tools=[self.texts, button(align), button(bulk), more],
            above_queue=[row(self.order, (self.search, 1), spacing=6), self.audit],
            empty=empty,
            queue_width=290,
            focus=self.editor,
        )
        self.body.addWidget(self.pane)
        self.setFocusProxy(self.pane)
        self._unrated = False
        self.banner.hide()

    def wants(self, change: Change) -> bool:
        return change.touches(self.watches | Topic.LAYER | LAYER_TOPICS[self.session.layer])

    def refresh(self, change: Change) -> None:
        if change.touches(Topic.DICTIONARY):
            self.session.read(
                lambda project: Matcher(dictionary.confirmed_entries(project)), self._highlight
            )
        if change.touches(Topic.TEXTS):
            self._list_texts()
        held = self.editor.held
        if (
            held
            and change.touches(Topic.BEADS)
            and not corpus.beads_by_id(self.project, [held.bead_id])
        ):
            self.editor.held = None
        was_unrated, self._unrated = (
            self._unrated,
            review.needs_aligning(self.project, self.texts.value()),
        )
        self.editor.refresh()
        editing = self.editor.field.isVisible()
        if self.editor.bead() is None or (
            was_unrated and not self._unrated and self._follows_queue and not editing
        ):
            self._start_queue()
        else:
            self._fill_queue()
            self.queue.follow(self.editor.key())
            self.commands.retrace(change.step)

    def _list_texts(self) -> None:
        texts = alignment.bitexts(self.project)
        self._titles = {text.id: text.title for text in texts}
        self.texts.set_options({None: _("All texts"), **self._titles})
        if self.editor.text_id not in self._titles:
            self.editor.show_text(None)
        self.pane.set_empty(not texts)
        self._plan_warm_up()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._plan_warm_up()

    def _plan_warm_up(self) -> None:
        if self._titles and not self._is_warm:
            QTimer.singleShot(_WARM_UP_MS, self, self._warm_up)

    def _warm_up(self) -> None:
        """Not for one who only passed through: it would slow down their next workspace."""
        if self.isVisible() and not self._is_warm:
            self._is_warm = True
            self.session.prepare(realigning.warm_up, self.project.profiles)

    def _highlight(self, matcher: Matcher) -> None:
        self.editor.matcher = matcher
        self.editor.reload()

    def _fill_queue(self, row: int | None = None) -> None:
        text_id, order = self.texts.value(), self.order.value()
        self.queue.fill(order, text_id, self.search.text().strip(), row)
        self.pane.meter.show_progress(*alignment.review_progress(self.project, text_id))
        self.pane.meter.setVisible(order != "assigned")  # The assignment has its own, above.
        audit = review.audit(self.project, text_id) if order == "audit" else None
        self.audit.setText(f"{audit.summary()} {audit.told_waiting()}".strip() if audit else "")
        self.audit.setVisible(bool(audit))
        self._unrated = review.needs_aligning(self.project, text_id)
        self._show_banner()

    def _start_queue(self) -> None:
        self._fill_queue(row=0)
        if self.queue.key() is not None:
            self.queue.visit()
        else:
            self.editor.show_text(
                self.texts.value() or self.editor.text_id or next(iter(self._titles), None)
            )
        if self.texts.hasFocus() or self.order.hasFocus():
            self.editor.setFocus()

    def _enter_search(self) -> None:
        """The keys go to the editor once it shows a hit, or Enter would confirm another bead."""
        if self.search.text().strip():
            once = Qt.ConnectionType.SingleShotConnection
            self.queue.searched.connect(self.editor.setFocus, once)
        else:
            self.editor.setFocus()

    def _choose_order(self, order: str) -> None:
        self.search.clear()
        self._start_queue()
        if order == "audit" and review.audit(self.project, self.texts.value()) is None:
            self._ask_audit()

    def _list_loose(self) -> None:
        order = "worst" if self.order.value() == "loose" else "loose"
        self.order.set_value(order)
        self._choose_order(order)

    def _go_to(self, start: citations.Start) -> None:
        self.reveal(start.bead_id, side=start.side, number=start.number)

    def _ask_audit(self) -> None:
        def show_it(_change: object) -> None:
            self.order.set_value("audit")
            self._start_queue()

        dialogs.audit(self, self.session, self.texts.value(), show_it)

    def _show_banner(self) -> None:
        busy = self.session.busy(alignment.propose().title)
        self.banner.setVisible(self._unrated)
        self.banner.setText(
            _("Aligning… You can review in the meantime.")
            if busy
            else _("Some passages are not aligned yet. Choose “Align…” to find the doubtful ones.")
        )

    def _visit(self, bead_id: int) -> None:
        self._follows_queue = True
        self.editor.field.save()
        self.session.attempt(lambda: self.editor.go_to(corpus.bead(self.project, bead_id)))

    def _leave_queue(self) -> None:
        self._follows_queue = False

    def _advance(self) -> None:
        if self._follows_queue and self.queue.key() is not None:
            self.queue.step()
        else:
            self.editor.step()
            self.editor.keep_context()

    def _describe(self) -> None:
        bead, sentence = self.editor.bead(), self.editor.sentence()
        self.queue.follow(bead.id if bead else None)
        if bead is None:
            return
        state, text = cells.state(bead), cells.account(bead)
        if self.editor.field.isVisible():
            text = _("Enter saves. Shift+Enter splits the sentence at the cursor. Escape gives up.")
        elif self.editor.held:
            text = _("Go to its translation and press P again. Escape lets it go.")
        elif sentence and sentence.original is not None:
            text = _("As imported: {text}", text=sentence.original)
        self.state.setText(state.text)
        set_tone(self.state, state.tone)
        self.account.setText(text)
        for part in self.state, self.title:  # An instruction needs their room on a small screen.
            part.setHidden(self.editor.field.isVisible() or bool(self.editor.held))
        references = *([sentence.reference] if sentence else []), *citations.of_bead(bead)
        where = next((r for r in references if r.caption() or r.columns), NOWHERE)
        caption = short(where.caption(), 44) or _("Reference")
        self.where.setText(f"{caption.replace('&', '&&')}  ▾")
        lines = [where.caption(), *(f"{title}: {cell}" for title, cell in where.columns)]
        self.where.setToolTip(tooltip("\n".join(lines).strip()[:2000]))
        title = self._titles.get(bead.text_id, "")
        place = f"{self.editor.row() + 1:,} / {len(self.editor.keys):,}"
        self.title.setText(place if self.texts.value() else f"{short(title, 28)} · {place}")

    def reveal(
        self,
        bead_id: int | None = None,
        text_id: int | None = None,
        side: int | None = None,
        number: int = 0,
        assigned: bool = False,
    ) -> None:
        if assigned:
            self.order.set_value("assigned")
            self.search.clear()
        bead = corpus.bead(self.project, bead_id) if bead_id else None
        text_id = bead.text_id if bead else text_id
        if bead is None or self.texts.value() not in (None, text_id):
            self.texts.set_value(text_id)
            self._start_queue()
        if bead:
            self.editor.go_to(bead)
            self.editor.put_cursor(self.editor.side if side is None else side, number)
            self._leave_queue()
        self.editor.setFocus()
