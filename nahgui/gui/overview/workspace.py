"""The project at a glance, and what to do next."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QProgressBar, QPushButton

from nahgui.gui import theme
from nahgui.gui.page import CONFIRM, Page
from nahgui.gui.session import Session
from nahgui.gui.widgets.basic import EmptyState, button, label, tooltip
from nahgui.gui.widgets.layout import STRETCH, card, column, panel, row, scrolling
from nahgui.gui.workspaces import WORKSPACES
from nahgui.i18n import N_, _, n_
from nahgui.project import Change, Project, Topic, corpus, samples

if TYPE_CHECKING:
    from nahgui.project.overview import Overview, Stage

_TILES_IN_A_ROW = 4
# The stages that are no workspace of their own.
_TITLES = {
    "edition": N_("Normalised edition"),
    "glossing": N_("Interlinear text"),
    "publish": N_("Publish"),
}


def _title(stage: "Stage") -> str:
    return _(_TITLES.get(stage.tab or stage.workspace) or WORKSPACES[stage.workspace].title)


def _go(session: Session, stage: "Stage | None") -> None:
    if stage and stage.tab:
        session.go(stage.workspace, tab=stage.tab)
    else:
        session.go(stage.workspace if stage else "import")


def _read_overview(project: Project) -> "Overview":
    # This loads every area's code, so it happens in the reading thread and not at start-up.
    from nahgui.project.overview import overview

    return overview(project)


def _guide_button(session: Session) -> QPushButton:
    return button(_("Read the guide (F1)"), partial(session.go, "manual"))


class _Tile(QPushButton):
    def __init__(self, session: Session, stage: "Stage") -> None:
        super().__init__()
        title = _title(stage)
        picture = label()
        picture.setPixmap(theme.icon(stage.workspace, "accent").pixmap(QSize(18, 18)))
        self.state = label(role="muted")
        self.bar = QProgressBar(textVisible=False, maximum=1000)
        self.bar.setAccessibleName(title)
        layout = column(
            row(picture, (label(title, "strong"), 1)), self.state, STRETCH, self.bar, spacing=2
        )
        layout.setContentsMargins(12, 10, 12, 10)
        self.setLayout(layout)
        self.setProperty("role", "card")
        self.setAccessibleName(title)
        self.clicked.connect(lambda: _go(session, stage))

    def sizeHint(self) -> QSize:
        return QSize(180, 76)

    def show_stage(self, stage: "Stage") -> None:
        self.state.setText(stage.state)
        self.setAccessibleDescription(stage.state)
        self.setToolTip(tooltip(stage.advice))
        self.bar.setVisible(bool(stage.done))
        self.bar.setValue(round(1000 * stage.done / max(stage.total, 1)))


class OverviewWorkspace(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._next: Stage | None = None
        self.figures = [
            (label("…", "figure"), label(role="muted", wrap=True)) for _figure in range(4)
        ]
        self.advice = label(_("Just a moment."), role="text", wrap=True)
        self.proceed = button("…", self._go_on, "primary")
        self.tiles: dict[str, _Tile] = {}
        self._grid = QGridLayout()
        self._grid.setSpacing(10)
        for at in range(_TILES_IN_A_ROW):
            self._grid.setColumnStretch(at, 1)
        self.credits = label(role="muted", wrap=True)
        advice = column(label(_("What to do next"), "caption", "accent"), self.advice, spacing=2)
        sizes = [column(*figure, STRETCH, spacing=0) for figure in self.figures]
        full = column(
            card(row((advice, 1), _guide_button(session), self.proceed, spacing=10)),
            label(_("Your progress"), "caption"),
            self._grid,
            row(*((panel(size, margin=12), 1) for size in sizes)),
            self.credits,
            STRETCH,
            spacing=10,
        )
        self._empty = EmptyState(
            "texts",
            _("Bring in your first texts"),
            _(
                "A text and its translation, a bilingual PDF, a table of pairs, "
                "or your work in ELAN or FLEx. "
                "You can also drop the files on this window."
            ),
            button(_("Import…"), partial(session.go, "import"), "primary", "import"),
            _guide_button(session),
        )
        self._loading = EmptyState("texts", _("Bringing in the texts"), _("Just a moment."))
        self._full = scrolling(panel(full))
        self.show_faces(self._full, self._empty, self._loading)
        self.command(_("Go on to the next step"), CONFIRM, self._go_on)
        session.jobs.changed.connect(self._show_waiting)

    def wants(self, change: Change) -> bool:
        return change.touches(~Topic.LAYER)

    def refresh(self, change: Change) -> None:
        if corpus.texts(self.project):
            self.faces.turn_to(self._full)
            self.session.read(_read_overview, self._show)
        else:
            self._next = None
            self.faces.turn_to(self._empty)
            self._show_waiting()

    def _show_waiting(self) -> None:
        if self.faces.currentWidget() is not self._full:
            # In this order, or the reading would wait for the import's commit.
            loading = self.session.busy("import") or samples.filling(self.project)
            self.faces.turn_to(self._loading if loading else self._empty)

    def _go_on(self) -> None:
        _go(self.session, self._next)

    def _show(self, seen: "Overview") -> None:
        figures = [
            (seen.pairs, n_("pair", "pairs", seen.pairs)),
            (seen.texts, n_("text", "texts", seen.texts)),
        ] + [
            (tokens, _("words in {language}, {types} forms", language=p.name, types=f"{types:,}"))
            for p, (tokens, types) in zip(self.project.profiles, seen.vocabularies, strict=True)
        ]
        for (figure, caption), (value, text) in zip(self.figures, figures, strict=True):
            figure.setText(f"{value:,}")
            caption.setText(text)
        for at, stage in enumerate(seen.stages):
            name = stage.tab or stage.workspace
            if name not in self.tiles:
                tile = self.tiles[name] = _Tile(self.session, stage)
                self._grid.addWidget(tile, *divmod(at, _TILES_IN_A_ROW))
            self.tiles[name].show_stage(stage)
        self._next = seen.next_stage
        self.advice.setText(self._next.advice)
        self.proceed.setText(_("Go to {workspace}", workspace=_title(self._next)))
        self.proceed.setAccessibleName(self.proceed.text())
        self.credits.setText(seen.credits)
