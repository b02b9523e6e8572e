"""A concordance search that runs in slices between the window's events."""

import time
from collections import Counter
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer, Signal

from nahgui.errors import UserError
from nahgui.lexicon.matching import Span
from nahgui.project import Project
from nahgui.project.lexicon import concordance
from nahgui.project.lexicon.concordance import FIRST_LINES, Line, Query, Spellings, Translations

_SLICE_SECONDS = 0.012


class Search(QObject):
    advanced = Signal()

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self._project = project
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._work)
        self.forget_vocabulary()
        self._begin(Query(""))

    def forget_vocabulary(self) -> None:
        self._spellings = [Spellings(self._project, side) for side in (0, 1)]

    def _begin(self, query: Query) -> None:
        self.query, self.problem = query, ""
        self.lines: list[Line] = []
        self.settled = False  # Nothing more is on its way, though `more` may find more.
        self.complete = False
        self._batches = concordance.batches(self._project, query, self._spellings[query.side])
        self._steps = self._gather(FIRST_LINES)
        self._forget_translations()

    def start(self, query: Query) -> None:
        self._begin(query)
        self.resume()
        self._work()

    def more(self) -> None:
        if self.settled and not self.complete:
            self.settled, self._steps = False, self._gather(len(self.lines) + FIRST_LINES)
            self.resume()

    def retranslate(self) -> None:
        """Look for the lines' translations again, as the dictionary has changed."""
        self._forget_translations()
        if self.settled:
            self.settled, self._steps = False, self._gather(len(self.lines))
        self.resume()

    def resume(self) -> None:
        self._timer.start()

    def pause(self) -> None:
        self._timer.stop()

    def _forget_translations(self) -> None:
        self._translations: Translations | None = None
        self._spans: dict[int, Span | None] = {}

    def span(self, number: int) -> Span | None:
        """Where the likely translation stands in a line's other side."""
        if number not in self._spans:
            if self._translations is None:
                self._translations = Translations(self._project, self.query.side, self.lines)
            self._spans[number] = self._translations.span(self.lines[number])
        return self._spans[number]

    def likely(self, number: int) -> str:
        return self.lines[number].translation[slice(*self.span(number) or (0, 0))].lower()

    def commonest(self, most: int) -> list[tuple[str, int]]:
        return Counter(filter(None, map(self.likely, range(len(self.lines))))).most_common(most)

    def _gather(self, limit: int) -> Iterator[None]:
        while not self.complete and len(self.lines) < limit:
            batch = next(self._batches, None)
            self.complete = batch is None
            self.lines += batch or []
            yield
        self._forget_translations()  # The first page was marked from the few lines known then.
        for number in range(len(self.lines)):
            self.span(number)
            yield

    def _work(self) -> None:
        deadline, had = time.monotonic() + _SLICE_SECONDS, len(self.lines)
        if self.settled:  # With nothing else to do, get ready for a search by any spelling.
            if not any(spellings.read_more() for spellings in self._spellings):
                self.pause()
            return
        try:
            for _step in self._steps:
                if time.monotonic() > deadline:
                    break
            else:
                self.settled = True
        except UserError as error:
            self.problem, self.settled, self.complete = str(error), True, True
        if self.settled or len(self.lines) > had or not self.lines:
            self.advanced.emit()
