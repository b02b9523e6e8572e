"""Every morph, with its counts, its gloss and its words."""

from functools import partial

from nahgui.gui import page
from nahgui.gui.lexicon.entry_dialog import EntryDialog
from nahgui.gui.morphology.dialogs import ChangeDialog
from nahgui.gui.morphology.parts import SidePage, morphs_cell
from nahgui.gui.session import Session
from nahgui.gui.widgets.basic import Choice, SearchField, button, label
from nahgui.gui.widgets.cells import Cell
from nahgui.gui.widgets.files import save_as
from nahgui.gui.widgets.layout import STRETCH, row, splitter
from nahgui.gui.widgets.review import KeyBar
from nahgui.gui.widgets.rows import RowsView
from nahgui.gui.widgets.rows_model import Column, Row
from nahgui.i18n import _, n_
from nahgui.lexicon.entries import WHOLE, Entry
from nahgui.project import Change, Topic, morphology
from nahgui.project.lexicon import entries
from nahgui.project.morphology import Morph, Use
from nahgui.text.folding import fold


class InventoryPage(SidePage):
    watches = Topic.MORPHS | Topic.MORPH_PROPOSALS | Topic.LEXICON | Topic.BEADS | Topic.SIDE

    def __init__(self, language: Choice, session: Session) -> None:
        super().__init__(language, session)
        self._entries: dict[str, Morph] = {}
        self._glosses: dict[str, str] = {}
        titles = _("Morph"), _("Gloss"), _("Words"), _("Occurrences"), _("Confirmed")
        columns = [Column(titles[0], corpus=True), Column(titles[1])]
        columns += [Column(title, 76, right=True) for title in titles[2:]]
        self.morphs = RowsView(_("Morphs"), columns, self._morph_cells, empty=_("Counting…"))
        self.morphs.moved.connect(self._find_words)
        columns = [
            Column(width=30),
            Column(_("Words"), corpus=True),
            Column(titles[3], 90, right=True),
        ]
        self.words = RowsView(_("Words with this morph"), columns, self._word_cells)
        self.words.chosen.connect(self._open)
        self.search = SearchField(_("Find a morph or a gloss"), self.morphs)
        self.search.searched.connect(lambda: self._list(0))
        self.search.returnPressed.connect(self.morphs.setFocus)
        self.order = Choice(_("Sort by"), dict(zip(Morph._fields, titles, strict=True)), "words")
        self.order.chosen.connect(lambda: self._list(0))
        self.morphs.header_clicked.connect(self._sort_by)
        self.total = label(role="muted")
        self.command(_("Find a morph or a gloss"), page.FIND, self.search.take_focus)
        export = self.command(_("Export the morphs…"), page.EXPORT, self._export)
        keys = [
            self.command(_("Gloss…"), ("G", *page.EDIT), self._gloss),
            self.command(_("Change across words…"), "B", self._change),
            self.command(_("Open the word"), "O", lambda: self._open(self.words.key())),
        ]
        sorting = label(_("Sort by"), "muted"), self.order
        self.body.addLayout(row((self.search, 1), *sorting, STRETCH, self.total, button(export)))
        self.body.addWidget(splitter((self.morphs, 660), (self.words, 420)), 1)
        self.body.addWidget(KeyBar(keys))
        self.setFocusProxy(self.morphs)

    def refresh(self, change: Change) -> None:
        self.session.read(partial(morphology.glosses, side=self.side), self._show_glosses)
        self.words.reload()
        if change.touches(~Topic.LEXICON):
            self.session.read(partial(morphology.inventory, side=self.side), self._show)

    def reveal(self, morph: str = "") -> None:
        self.search.setText(morph)

    def _show_glosses(self, glosses: dict[str, str]) -> None:
        self._glosses = glosses
        self.morphs.reload()

    def _show(self, morphs: list[Morph]) -> None:
        self._entries = {entry.morph: entry for entry in morphs}
        advice = _("Morphs show here once the words are segmented, in the Words tab.")
        self.morphs.empty = _("No morph or gloss has those letters.") if morphs else advice
        self._list()
        self._find_words()

    def _sort_by(self, column: int) -> None:
        self.order.set_value(Morph._fields[column])
        self._list(0)

    def _list(self, row: int | None = None) -> None:
        wanted, field, glosses = fold(self.search.text().strip()), self.order.value(), self._glosses
        found = list(self._entries)
        if wanted:
            found = [m for m in found if wanted in fold(m) or wanted in fold(glosses.get(m, ""))]
        if field == "morph":
            found.sort(key=fold)
        elif field == "gloss":
            found.sort(key=lambda morph: (morph not in glosses, glosses.get(morph, "").lower()))
        else:
            found.sort(key=lambda morph: getattr(self._entries[morph], field), reverse=True)
        if wanted:
            found.sort(key=lambda morph: fold(morph) != wanted)
        self.morphs.set_keys(found, row)
        self.total.setText(n_("{n} morph", "{n} morphs", len(found)))

    def _morph_cells(self, morphs: list[str]) -> dict[str, Row]:
        return {
            morph: (morph, self._glosses.get(morph, ""), *(f"{n:,}" for n in entry[2:]))
            for morph in morphs
            if (entry := self._entries.get(morph))
        }

    def _find_words(self) -> None:
        run = [self.morphs.key() or ""]
        self.session.read(partial(morphology.uses, run=run, side=self.side), self._show_words)

    def _show_words(self, uses: list[Use]) -> None:
        self.words.set_keys(uses, 0)

    def _word_cells(self, uses: list[Use]) -> dict[Use, Row]:
        return {
            use: (
                Cell("✓" * use.decided, tone="good"),
                morphs_cell(use.morphs, [self.morphs.key()]),
                Cell(f"{use.tokens:,}", tone="muted"),
            )
            for use in uses
        }

    def _open(self, use: Use | None) -> None:
        if use:
            self.session.go("morphology", tab="words", form=use.form)

    def _gloss(self) -> None:
        """Its entry, or else its homophones in the lexicon."""
        if morph := self.morphs.key():
            listed = entries.with_form(self.project, morph, self.side)
            own = [entry for entry in listed if morph in entry.forms and entry.kind not in WHOLE]
            if own[1:]:
                self.session.go("lexicon", tab="entries", query=morph, side=self.side)
            else:
                EntryDialog(self, own[0] if own else Entry(morph, kind="", side=self.side)).open()

    def _change(self) -> None:
        ChangeDialog.ask(self, self.side, self.morphs.key() or "")

    def _export(self) -> None:
        write = partial(morphology.export_inventory, side=self.side)
        save_as(self, _("Export the morphs…"), f"{_('Morphs').lower()}.xlsx", write)
