"""Choose a split and a direction, and queue experiments."""

from dataclasses import astuple
from functools import partial
from typing import Any

from nahgui.gui.experiments.bench import LANE, Bench
from nahgui.gui.experiments.comparison import ComparisonPage
from nahgui.gui.experiments.curves import CurvesPage
from nahgui.gui.experiments.file_scores import score_files
from nahgui.gui.experiments.rating import RatingPage
from nahgui.gui.experiments.recipe_dialog import RecipeDialog
from nahgui.gui.experiments.results import ResultsPage
from nahgui.gui.experiments.trying import TryingPage
from nahgui.gui.page import RUN, Page, TabbedPage
from nahgui.gui.session import Session
from nahgui.gui.widgets import dialogs
from nahgui.gui.widgets.basic import Choice, EmptyState, button
from nahgui.gui.widgets.layout import STRETCH, column, focused_on, row
from nahgui.i18n import _, n_
from nahgui.project import Change, Topic, corpus
from nahgui.project.experiments import data, rating, records, runs
from nahgui.project.experiments.data import Setup
from nahgui.project.experiments.grid import GridRow
from nahgui.project.testsets import frozen, splits


class ExperimentsWorkspace(Page):
    watches = data.TOPICS | Topic.RUNS | Topic.EVALUATIONS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.bench = Bench(session)
        self.bench.setParent(self)
        first, second = (profile.name for profile in self.project.profiles)
        directions = {0: f"{first} → {second}", 1: f"{second} → {first}"}
        self.choices = (
            Choice(_("Data split")),
            Choice(_("Direction"), directions),
            Choice(_("Dialect")),
            Choice(_("Test set")),
        )
        for choice in self.choices:
            choice.chosen.connect(self._choose)
        new = self.command(_("New experiment…"), "Ctrl+T", self._ask_recipe)
        grid = self.command(_("Run the grid"), RUN, self._plan_grid)
        files = self.command(_("Score a file of translations…"), (), partial(score_files, self))
        self._training = new, grid

        def tab(page: Any, *more: Any) -> Any:
            return lambda _session: page(self.bench, *more)

        self.sections = TabbedPage(
            session,
            {
                "results": (_("Results"), tab(ResultsPage, grid, files)),
                "compare": (_("Compare"), tab(ComparisonPage)),
                "try": (_("Try a sentence"), tab(TryingPage)),
                "curves": (_("Learning curves"), tab(CurvesPage)),
                "rate": (_("Rate blind"), tab(RatingPage)),
            },
        )
        self.bench.wants_comparison.connect(self._compare)
        bar = row(*self.choices, STRETCH, button(new), button(grid, role="primary", icon="play"))
        self._filled = focused_on(self.sections, column(bar, (self.sections, 1)))
        self._empty = EmptyState(
            "experiments",
            _("Did your work help a translator?"),
            _(
                "An experiment trains a translation system on your corpus, and scores it on pairs "
                "that it has never seen. First set those pairs aside."
            ),
            button(_("Go to Test sets"), partial(session.go, "testsets"), "primary"),
            button(files),
        )
        self.show_faces(self._empty, self._filled)

    def refresh(self, change: Change) -> None:
        known, sets = splits.splits(self.project), frozen.frozen_sets(self.project)
        dialects = [name for name in corpus.dialects(self.project) if name]
        split, _direction, dialect, test = self.choices
        is_new = len(known) > split.count()  # It was drawn in order to be used.
        split.set_options({one.id: one.name for one in reversed(known)})
        if is_new:
            split.set_value(known[-1].id)
        dialect.set_options({"": _("All dialects")} | {name: name for name in dialects})
        test.set_options({0: _("The split's test pairs")} | {one.id: one.name for one in sets})
        for choice in self.choices[:2]:
            choice.setVisible(bool(known))
        dialect.setVisible(len(dialects) > 1)
        test.setVisible(bool(sets))
        if self.bench.setup is None and (earlier := records.runs(self.project)):
            for choice, value in zip(self.choices, astuple(earlier[-1].setup), strict=True):
                choice.set_value(value)
        self.faces.turn_to(
            self._filled if known or rating.evaluations(self.project) else self._empty
        )
        for action in self._training:
            action.setEnabled(bool(known))
        self._choose()

    def reveal(self, *arguments: Any, **target: Any) -> None:
        self.sections.reveal(**target)

    def _choose(self) -> None:
        values = [choice.value() for choice in self.choices]
        self.bench.choose(Setup(*values) if values[0] else None)

    def _compare(self, run: records.Run) -> None:
        self.sections.reveal("compare", run=run)

    def _ask_recipe(self) -> None:
        assert self.bench.setup
        self.bench.check_size()
        RecipeDialog(self, self.bench.setup, self._train).open()

    def _train(self, recipe: Any, name: str) -> None:
        self.bench.train(recipe, name)
        if recipe.system == "neural":
            self.sections.tab("curves")

    def _plan_grid(self) -> None:
        if self.session.busy(LANE):
            self.session.notify(_("Wait for the experiments that are running, or cancel them."))
        else:
            setup = self.bench.setup
            assert setup
            query = partial(runs.pending, setup=setup)
            self.bench.survey(_("Planning the grid"), query, partial(self._queue, setup))

    def _queue(self, setup: Setup, planned: tuple[list[GridRow], dict[str, str]]) -> None:
        rows, lacking = planned
        if self.session.busy(LANE):  # It was asked for twice.
            return
        for one in rows:
            self.session.run(runs.training(setup, one.recipe), lane=LANE)
        queued = (
            n_("{n} experiment is queued.", "{n} experiments are queued.", len(rows))
            if rows
            else _("Every row that can run is up to date.")
        )
        if lacking:
            steps = (_("For “{row}”, first {step}.", row=r, step=s) for r, s in lacking.items())
            dialogs.tell(self, queued, "\n\n".join(steps))
        else:
            self.session.notify(queued)
