"""Glossing sentences word by word, from the keyboard."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction

from nahgui.glossing.analysis import Analysis
from nahgui.glossing.sentences import Proposal
from nahgui.gui import page
from nahgui.gui.glossing import lexicon
from nahgui.gui.glossing.choices import OPTIONS
from nahgui.gui.glossing.learner import Learner
from nahgui.gui.glossing.queue import SentenceQueue
from nahgui.gui.glossing.sentence import SentenceView
from nahgui.gui.glossing.settings import ask_abbreviations, ask_gloss_language
from nahgui.gui.morphology.parts import SidePage
from nahgui.gui.publishing import open_example
from nahgui.gui.session import Session
from nahgui.gui.widgets.basic import Choice, EmptyState, button, label, menu_button
from nahgui.gui.widgets.playing import Spoken, add_play
from nahgui.gui.widgets.review import ReviewPane, range_of_keys
from nahgui.i18n import _, n_
from nahgui.project import Change, Kind, Project, Topic, corpus, glossing, words
from nahgui.project.glossing import Line, Word, abbreviations, listing, proposing
from nahgui.project.glossing.deciding import Scope
from nahgui.project.glossing.listing import Coverage
from nahgui.project.glossing.proposing import Proposer, Ranked, is_whole
from nahgui.project.unaided import allows_machine

_AHEAD = 2  # Sentences that are proposed for before the user comes to them.
_AFTER_PAINTING_MS = 30
_TEACHING = Topic.ANALYSES | Topic.LEXICON | Topic.SETTINGS


class GlossingPage(SidePage):
    watches = _TEACHING | Topic.BEADS | Topic.TEXTS | Topic.STANDARDS | Topic.MORPHS | Topic.SIDE

    def __init__(self, language: Choice, session: Session) -> None:
        super().__init__(language, session)
        self._shown_side: int | None = None
        self._is_deciding = self._is_at_rest = False
        self._wanted = 0, 0  # A sentence, and the offset in it at which the cursor is to be.
        self.queue, self.sentence = SentenceQueue(session), SentenceView(self.project)
        self.learner, self.news = Learner(session, self), label(role="muted")
        self._asking = QTimer(self, singleShot=True, interval=_AFTER_PAINTING_MS)
        keys, self.more = self._commands(), menu_button(_("More"), self._more_commands())
        importing = button(_("Import…"), partial(session.go, "import"), "primary")
        advice = _("Import a text first. Its sentences are glossed here, word by word.")
        self.pane = ReviewPane(
            self.queue,
            self.sentence,
            keys,
            tools=[self.news, self.more],
            above_queue=[self.queue.search, self.queue.scope, self.queue.which],
            empty=EmptyState("morphology", _("Nothing to gloss yet"), advice, importing),
            queue_width=230,
        )
        self.body.addWidget(self.pane)
        self.setFocusProxy(self.pane)
        self._connect()

    def _connect(self) -> None:
        sentence, fields, attempt = self.sentence, self.sentence.fields, self.session.attempt
        self._asking.timeout.connect(self._ask)
        self.queue.moved.connect(self._enter_sentence)
        self.learner.learnt.connect(partial(self._ask, is_at_rest=True))
        self.learner.measured.connect(self._show_coverage)
        sentence.columns.clicked.connect(self._move_to)
        sentence.columns.double_clicked.connect(fields.type_glosses)
        sentence.choices.chosen.connect(self._draft)
        sentence.choices.opened.connect(lambda at: attempt(lexicon.edit_entry, self, sentence, at))
        fields.finished.connect(lambda: attempt(self._confirm))
        fields.discarded.connect(partial(self._draft, ()))
        fields.recut.connect(self._ask_glosses)

    def _in_queue(
        self, title: str, keys: str | Sequence[str], run: Callable[[], object]
    ) -> QAction:
        return page.only_with_focus(self.command(title, keys, run, within=self.queue))

    def _commands(self) -> list[QAction]:
        sentence, in_queue = self.sentence, self._in_queue
        self.command(_("Find a word"), page.FIND, self.queue.search.take_focus)
        self.command(_("Next list"), page.NEXT_LIST, self.queue.which.turn)
        in_queue(_("Discard the changes to this word"), "Esc", partial(self._draft, ()))
        in_queue(_("Previous word"), "Left", partial(self._step, -1))
        in_queue(_("Next word"), "Right", partial(self._step, 1))
        choose = sentence.choices.choose
        choices = [
            in_queue(_("Choose analysis {number}", number=n), str(n), partial(choose, n - 1))
            for n in range(1, OPTIONS + 1)
        ]
        whole = "Shift+Return", "Shift+Enter"
        return [
            self.command(_("Confirm"), page.CONFIRM, self._confirm),
            self.command(_("Confirm the sentence"), whole, self._confirm_sentence),
            in_queue(_("Next doubtful word"), "Space", self._next_doubt),
            range_of_keys(self, _("Choose an analysis"), f"1–{OPTIONS}", choices[1]),
            self.command(_("Morphemes"), page.EDIT, sentence.fields.type_morphemes),
            self.command(_("Glosses"), "G", sentence.fields.type_glosses),
            self.command(_("Reopen"), page.REOPEN, self._reopen),
        ]

    def _more_commands(self) -> list[QAction]:
        sentence, command = self.sentence, self.command
        everywhere, here = (("Ctrl+Return", "Ctrl+Enter"), ("Alt+Return", "Alt+Enter"))
        self._dismiss = command(_("Drop the analyses of changed words"), (), self._drop_lapsed)
        return [
            command(
                _("Confirm for the word everywhere"), everywhere, partial(self._confirm, "form")
            ),
            command(_("Confirm only here"), here, partial(self._confirm, "occurrence")),
            command(_("Join with the next word"), page.MERGE, self._join),
            command(_("Entry…"), "A", partial(lexicon.edit_entry, self, sentence)),
            command(_("Concordance"), "C", partial(lexicon.look_up, self, sentence)),
            command(_("Cite for its entry"), "Shift+A", partial(lexicon.cite, self, sentence)),
            self._in_queue(_("Copy as an example…"), ("Ctrl+C", "Ctrl+Shift+C"), self._copy),
            command(_("Open in Alignment"), page.OPEN, self._open_pair),
            add_play(self, self.session, self._spoken),
            self._dismiss,
            command(
                _("Abbreviations…"),
                "B",
                lambda: ask_abbreviations(self, lexicon.unlisted(sentence)),
            ),
            command(_("Language of the glosses…"), (), lambda: ask_gloss_language(self, self.side)),
        ]

    def _spoken(self) -> Spoken:
        line = self.sentence.line
        return (line.text_id, line.sentence.reference) if line else None

    def refresh(self, change: Change) -> None:
        if self._is_deciding:
            self.learner.learn_soon()
            return
        self.sentence.set_labels(abbreviations.known(self.project))
        self.pane.set_empty(not corpus.texts(self.project))
        if change.touches(Topic.BEADS | Topic.LEXICON | Topic.SETTINGS | Topic.MORPHS):
            self.sentence.ranked = {}
        if change.touches(Topic.LEXICON | Topic.SETTINGS):
            drafts = self.sentence.drafts
            now = proposing.current(self.project, drafts.values(), self.side)
            drafts.update({place: now[draft] for place, draft in drafts.items()})
        if change.touches(Topic.TEXTS | Topic.SIDE):
            self.queue.offer_texts(self.side)
        if self._shown_side != self.side:
            self._shown_side = self.side
            self._announce_learning()
            self.learner.start(self.side)
            self.queue.go_to(listing.last_glossed(self.project, self.side))
            return
        self.learner.learn_soon()
        if change.touches(Topic.BEADS | Topic.TEXTS):
            self.sentence.drafts.clear()
            self.queue.relist()
        self.queue.renew()
        self._show(self._line(), self.sentence.at)
        for sentence_id, start, *_rest in self.restored(change, Kind.WORD)[:1]:
            self._wanted = sentence_id, start
            if self.queue.select_key(sentence_id):
                self._enter_sentence()

    def _announce_learning(self) -> None:
        if allows_machine(self.project):
            self.news.setText(_("Learning…"))
            said = _("Preparing the proposals… Meanwhile, press Enter to gloss the word yourself.")
        else:
            said = _("Your assignment is to be done without the machine's proposals.")
        self.sentence.choices.say_while_empty(said)

    def reveal(
        self, sentence_id: int = 0, bead_id: int = 0, offset: int = 0, form: str = ""
    ) -> None:
        """`offset` is in the sentence, or in its side of the bead."""
        for sentence in corpus.bead(self.project, bead_id).sentences(self.side) if bead_id else ():
            sentence_id = sentence.id
            if offset <= len(sentence.text):
                break
            offset -= len(sentence.text) + bool(sentence.text)
        line = glossing.lines(self.project, [sentence_id]).get(sentence_id)
        self._wanted = sentence_id, offset
        self.queue.go_to(sentence_id, line.text_id if line else 0, form)
        self.queue.setFocus()

    def _line(self) -> Line | None:
        return next(iter(_read(self.project, [self.queue.key() or 0], self.side)), None)

    def _show(self, line: Line | None, at: int, ask: bool = True) -> None:
        self.sentence.show_line(line, at)
        self._dismiss.setEnabled(bool(line and line.lapsed))
        if ask:
            self._asking.start()

    def _enter_sentence(self, *_key: object) -> None:
        """At the word that was asked for, or else at the first that is left to do."""
        if self.sentence.fields.is_typing:
            self.queue.setFocus()
        line, sought = self._line(), self.queue.search.text().strip(" *")
        own = line.words if line else ()
        forms = words.forms_like(self.project, self.side, sought, prefix=True) if sought else ()
        wanted = [w for w in own if w.sentence_id == self._wanted[0] and w.stop > self._wanted[1]]
        wanted += [word for word in own if word.form in forms]
        wanted += [word for word in own if word.state != "confirmed"]
        self._wanted = (0, 0) if line else self._wanted
        self._show(line, own.index(wanted[0]) if wanted else 0)

    def _ask(self, is_at_rest: bool = False) -> None:
        if self.learner.glosser:
            self.news.clear()
        if line := self.sentence.line:
            self._is_at_rest, row = is_at_rest, self.queue.row()
            near = self.queue.keys[max(row - 1, 0) : row + 1 + _AHEAD]
            self.learner.ask(_ranked, self._take, line, set(near) - {line.sentence.id})

    def _take(self, ranked: Ranked) -> None:
        self.sentence.choices.say_while_empty(_("Nothing is proposed yet."))
        self.sentence.take(ranked, self._is_at_rest)

    def _ask_glosses(self, cut: Analysis) -> None:
        if cut:
            about = self.sentence.line, self.sentence.at, cut
            self.learner.ask(proposing.glosses_for, self._take_glosses, *about)

    def _take_glosses(self, proposals: list[Proposal]) -> None:
        self.sentence.fields.suggest([one.analysis for one in proposals])

    def _show_coverage(self, found: Coverage) -> None:
        whole = 100 * found.analysed // max(found.words, 1)
        share = "<1%" if found.analysed and not whole else f"{whole}%"
        confirmed = n_("{n} word confirmed", "{n} words confirmed", found.confirmed)
        text = f"{confirmed}  ·  {_('{share} of the corpus has an analysis', share=share)}"
        self.pane.meter.show_progress(found.analysed, found.words, text)

    def _move_to(self, at: int) -> None:
        self.queue.setFocus()
        self.sentence.move_to(at)

    def _step(self, by: int) -> None:
        at, row = self.sentence.at + by, self.queue.row() + by
        if 0 <= at < len(self.sentence.words):
            self._move_to(at)
        elif 0 <= row < len(self.queue.keys):
            self.queue.step(by)
            self._move_to(0 if by > 0 else len(self.sentence.words))

    def _next_doubt(self) -> None:
        sentence = self.sentence
        later = range(sentence.at + 1, len(sentence.words))
        at = next((at for at in later if sentence.is_doubtful(sentence.words[at])), None)
        if at is not None:
            self._move_to(at)
        else:
            rest, start = self.queue.keys[self.queue.row() + 1 :], self.queue.key()
            find = partial(proposing.first_doubtful, of=self.learner.glosser, ids=rest)
            self.session.read(lambda project: (start, find(project)), self._show_doubt)

    def _show_doubt(self, found: tuple[int, Word | None]) -> None:
        start, word = found
        if word is None:
            self.session.notify(_("No later word of this list is doubtful."))
        elif start == self.queue.key() and not self.sentence.fields.is_typing:
            self._wanted = word.sentence_id, word.start
            self.queue.select_key(word.sentence_id)

    def _draft(self, analysis: Analysis) -> None:
        self.queue.setFocus()
        self.sentence.draft(analysis)

    def _confirm(self, scope: Scope = "default") -> None:
        sentence, word = self.sentence, self.sentence.word
        if word is None:
            self.queue.step()
        elif sentence.fields.is_typing:
            self._settle({word: sentence.fields.analysis()}, scope, sentence.at + 1)
        elif is_whole(sentence.shown(word)) or word.state == "confirmed":
            self._settle({word: sentence.shown(word)}, scope, sentence.at + 1)
        else:
            sentence.fields.type_glosses()

    def _confirm_sentence(self) -> None:
        """A word that lacks a gloss or has not been in view is left, and the cursor goes to it."""
        sentence = self.sentence
        if sentence.fields.is_typing:
            sentence.draft(sentence.fields.analysis())
        shown = {word: sentence.shown(word) for word in sentence.read_words()}
        self._settle({word: one for word, one in shown.items() if is_whole(one)}, "default", 0)

    def _settle(self, chosen: Mapping[Word, Analysis], scope: Scope, then: int) -> None:
        """Then go to the first word from there that is left, or else to the next sentence.

        A correction in a finished sentence goes on to its next word.
        """
        new = {
            word: analysis
            for word, analysis in chosen.items()
            if word.state != "confirmed" or analysis != word.analysis or scope == "form"
        }
        is_as_proposed = all(word.place not in self.sentence.drafts for word in new)
        is_revising = all(word.state == "confirmed" for word in self.sentence.words)
        if new:
            self._decide(partial(glossing.confirm, self.project, new, scope))
        for word in chosen:
            self.sentence.drafts.pop(word.place, None)
        self.queue.setFocus()
        self.queue.renew(line := self._line())
        left = [
            at for at, word in enumerate(line.words if line else ()) if word.state != "confirmed"
        ]
        later = [at for at in left if at >= then]
        if is_revising and new and 0 < then < len(self.sentence.words):
            later = [then]
        if later or self.queue.row() + 1 >= len(self.queue.keys):
            self._show(line, (later or left or [self.sentence.at])[0], ask=not is_as_proposed)
        else:
            self.queue.step()

    def _decide(self, edit: Callable[[], Change]) -> None:
        self._is_deciding = True
        try:
            edit()
        finally:
            self._is_deciding = False

    def _reopen(self) -> None:
        if word := self.sentence.word:
            self.sentence.drafts.pop(word.place, None)
            glossing.reopen(self.project, [word])
            self._show(self._line(), self.sentence.at)

    def _join(self) -> None:
        line, at = self.sentence.line, self.sentence.at
        if line and at + 1 < len(line.words):
            self._show(glossing.joined(line, at, at + 1), at)

    def _drop_lapsed(self) -> None:
        glossing.dismiss_lapsed(self.project, self.queue.key())

    def _copy(self) -> None:
        if line := self.sentence.line:
            open_example(self, self.session, [line.bead_id], self.side)

    def _open_pair(self) -> None:
        if line := self.sentence.line:
            self.session.go("alignment", bead_id=line.bead_id)


def _read(project: Project, ids: Iterable[int], side: int) -> list[Line]:
    return glossing.normalised(project, glossing.lines(project, ids).values(), side)


def _ranked(project: Project, glosser: Proposer, line: Line, near: Iterable[int]) -> Ranked:
    return glossing.ranked(project, glosser, [line, *_read(project, near, line.side)])
