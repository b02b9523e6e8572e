"""The lexicon: its entries, each with its senses, its examples and the words that have it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nahgui.gui.glossing.settings import ask_abbreviations, ask_gloss_language
from nahgui.gui.lexicon.article import Article, entry_cells
from nahgui.gui.lexicon.entry_dialog import EntryDialog, rewrite
from nahgui.gui.lexicon.shared import LOOK_UP, look_up
from nahgui.gui.page import EDIT, FIND, MERGE, NEXT_LIST, REJECT, Page
from nahgui.gui.publishing import open_publish
from nahgui.gui.session import Session
from nahgui.gui.widgets.basic import Choice, EmptyState, SearchField, button, menu_button
from nahgui.gui.widgets.dialogs import Dialog
from nahgui.gui.widgets.layout import row
from nahgui.gui.widgets.pairs import side_choice
from nahgui.gui.widgets.review import ReviewPane
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _, n_, translated
from nahgui.project import Change, Kind, Task, Topic
from nahgui.project.lexicon import entries, listing
from nahgui.project.lexicon.entries import Entry
from nahgui.project.lexicon.listing import LISTINGS, Listed

_COLUMNS = Column(width=150, corpus=True), Column(corpus=True), Column(width=110)


class EntriesPage(Page):
    watches = Topic.LEXICON | Topic.ANALYSES | Topic.BEADS | Topic.SETTINGS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._listed = Listed()
        self._then_show, self._from_top = 0, False
        nothing = _("No entry fits these filters.")
        self.queue = RowsView(_("Entries"), _COLUMNS, self._cells, empty=nothing)
        self.field = SearchField(_("Find a form or a gloss"), self.queue)
        self.listing = Choice(_("Which entries"), translated(LISTINGS))
        self.side = side_choice(self.project)
        self.article = Article(session)
        self._on_entry = [
            self.command(_("Change the entry…"), EDIT, self._change),
            self.command(_("Merge into another…"), MERGE, self._merge),
            self.command(_("Remove"), REJECT, self._remove),
            self.command(_("Concordance"), LOOK_UP, self._look_up),
        ]
        add = self.command(_("Add an entry…"), "A", self._add)
        more = [
            self.command(
                _("Publish the dictionary…"),
                "P",
                partial(open_publish, self, session, kind="dictionary"),
            ),
            self.command(_("Abbreviations…"), (), partial(ask_abbreviations, self)),
            self.command(
                _("Language of the glosses…"),
                (),
                lambda: ask_gloss_language(self, self.side.value()),
            ),
        ]
        self.command(_("Find"), FIND, self.field.take_focus)
        to_editor = partial(session.go, "morphology", tab="glossing")
        self.pane = ReviewPane(
            self.queue,
            self.article,
            [*self._on_entry, add, self.command(_("Next list"), NEXT_LIST, self.listing.turn)],
            tools=[self.side, menu_button(_("More"), more)],
            above_queue=[row((self.field, 1), self.listing)],
            empty=EmptyState(
                "lexicon",
                _("The lexicon is empty"),
                _(
                    "Each morpheme that you gloss in a text becomes an entry, and so does each "
                    "pair of words that you confirm in the dictionary."
                ),
                button(_("Gloss a text"), to_editor, "primary"),
                button(add),
            ),
            queue_width=480,
        )
        self.pane.meter.bar.hide()
        self.body.addWidget(self.pane)
        self.setFocusProxy(self.pane)
        for signal in self.field.searched, self.listing.chosen, self.side.chosen:
            signal.connect(lambda _value: self._list(from_top=True))
        self.queue.moved.connect(self._show_entry)
        self.queue.chosen.connect(lambda _key: self._on_entry[0].trigger())

    def refresh(self, change: Change) -> None:
        for key in self.restored(change, Kind.LEXEME)[:1]:
            self._then_show = key
        self.pane.set_empty(listing.is_empty(self.project))
        self._show_entry()
        self._list()

    def reveal(self, query: str = "", side: int = 0, entry_id: int = 0, **target: Any) -> None:
        self.field.blockSignals(True)
        self.field.setText(query)
        self.field.blockSignals(False)
        self.side.set_value(side)
        self.listing.set_value("all")
        self._then_show = entry_id
        self._list(from_top=True)

    def _list(self, from_top: bool = False) -> None:
        self._from_top |= from_top
        chosen = {"which": self.listing.value(), "containing": self.field.text()}
        self.session.read(
            partial(listing.listed, side=self.side.value(), **chosen), self._show_list
        )

    def _show_list(self, listed: Listed) -> None:
        self._listed = listed
        self.queue.set_keys(list(listed.entries), 0 if self._from_top else None)
        self.queue.select_key(self._then_show)
        self._then_show, self._from_top = 0, False
        self.pane.meter.caption.setText(n_("{n} entry", "{n} entries", len(listed.entries)))
        self._show_entry()

    def _cells(self, keys: list[int]) -> dict[int, Row]:
        return {key: entry_cells(self._listed, key) for key in keys}

    def _entry(self) -> Entry | None:
        key = self.queue.key()
        return None if key is None else entries.by_id(self.project, [key]).get(key)

    def _show_entry(self, *_key: object) -> None:
        entry = self._entry()
        for action in self._on_entry:
            action.setEnabled(entry is not None)
        self.article.show_entry(entry, self._listed.numbers.get(self.queue.key(), 0))

    def _go_to(self, entry: Entry) -> None:
        if entry.id in self._listed.entries:
            self._then_show = entry.id
            self._list()
        else:
            self.reveal(side=entry.side, entry_id=entry.id)

    def _add(self) -> None:
        new = Entry(self.field.text().strip(), side=self.side.value())
        EntryDialog(self, new, self._go_to).open()

    def _change(self) -> None:
        if entry := self._entry():
            EntryDialog(self, entry, self._go_to).open()

    def _remove(self) -> None:
        if entry := self._entry():
            entries.remove(self.project, entry.id)
            self.session.notify(_("Removed: {entry}. Ctrl+Z brings it back.", entry=entry.headword))

    def _merge(self) -> None:
        if entry := self._entry():
            _MergeDialog(self, entry, self._go_to).open()

    def _look_up(self) -> None:
        if entry := self._entry():
            look_up(self.session, entry)


class _MergeDialog(Dialog):
    def __init__(self, page: Page, entry: Entry, then: Callable[[Entry], object]) -> None:
        self._page, self._entry, self._then, self._listed = page, entry, then, Listed()
        nothing = _("No entry fits these filters.")
        self.list = RowsView(_("Entries"), _COLUMNS, self._cells, empty=nothing)
        self.field = SearchField(_("Find a form or a gloss"), self.list)
        super().__init__(
            page,
            _("Merge “{entry}” into another entry", entry=entry.headword),
            *(self.field, (self.list, 1)),
            text=_(
                "Its forms become allomorphs of the entry that you choose. Its senses, examples "
                "and words go there too, and equal senses become one."
            ),
            verb=_("Merge"),
            agree=self._merge,
            size=(600, 500),
        )
        self.field.textChanged.connect(self._list)
        self._list("")

    def _list(self, containing: str) -> None:
        self.ok.setEnabled(False)
        query = partial(listing.alike, entry=self._entry, containing=containing)
        self._page.session.read(query, self._show)

    def _show(self, listed: Listed) -> None:
        self._listed = listed
        self.list.set_keys(list(listed.entries), 0)
        self.ok.setEnabled(bool(listed.entries))

    def _cells(self, keys: list[int]) -> dict[int, Row]:
        return {key: entry_cells(self._listed, key) for key in keys}

    def _merge(self) -> None:
        task = Task.of_edit(_("Merge two entries"), entries.merge, self._entry.id, self.list.key())
        rewrite(self._page, self._entry, task, self._then)
