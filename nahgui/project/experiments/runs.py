"""Running, scoring and keeping experiments."""

import shutil
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from nahgui.errors import UserError
from nahgui.formats.plain import read_lines, write_lines
from nahgui.i18n import _
from nahgui.progress import Progress, part
from nahgui.project.core import Change, Project
from nahgui.project.experiments import data, grid
from nahgui.project.experiments.data import Setup
from nahgui.project.tasks import Task
from nahgui.store import experiments as stored
from nahgui.store.experiments import TABLES, Translated
from nahgui.store.testsets import HeldPair
from nahgui.text.folding import tidy
from nahgui.translation import systems
from nahgui.translation.recipe import Recipe, TrainingData
from nahgui.translation.storage import write_json

NORMALISED = "normalised"  # The style of the scores on normalised text.
_CACHE_DAYS = 7


@dataclass(frozen=True)
class Run:
    id: int
    name: str
    setup: Setup
    recipe: Recipe | None  # None for an outside system.
    checksums: dict[str, str]
    facts: dict[str, Any]
    author: str = ""
    time: str = ""

    @property
    def title(self) -> str:
        return self.name or (grid.title(self.setup, self.recipe) if self.recipe else "")


@dataclass(frozen=True)
class _Scored:
    run: Run
    scores: list[tuple[Any, ...]]
    lines: list[Translated]
    model: Path | None = None


def runs(project: Project, setup: Setup | None = None) -> list[Run]:
    """The oldest first."""
    found = [
        Run(run_id, name, Setup(**of), recipe and Recipe.from_json(recipe), *rest)
        for run_id, name, of, recipe, *rest in stored.runs(project.db)
    ]
    return [run for run in found if setup in (None, run.setup)]


def find(project: Project, setup: Setup, name: str) -> Run:
    """The newest run with that title or id."""
    for run in reversed(runs(project, setup)):
        if name.lower() in (run.title.lower(), str(run.id)):
            return run
    raise UserError(_("This table has no row “{name}”.", name=name))


def model_folder(project: Project, run: Run) -> Path:
    if not isinstance(run.id, int):  # Removing a run called ".." would remove the project.
        raise UserError(_("{path} is not a nahgui project.", path=project.folder))
    return project.path("runs", str(run.id))


def stale(project: Project, setup: Setup) -> dict[int, list[str]]:
    """For each run, the kinds of data that have changed since. It reads the whole corpus."""
    found = runs(project, setup)
    kinds = [kind for kind in data.KINDS if any(kind in run.checksums for run in found)]
    now = data.checksums(project, setup, kinds)
    return {
        run.id: [kind for kind in kinds if run.checksums.get(kind, now[kind]) != now[kind]]
        for run in found
    }


def pending(project: Project, setup: Setup) -> tuple[list[grid.GridRow], dict[str, str]]:
    """As `grid.grid`, without the rows that have an up-to-date run."""
    data.check_size(project, setup)
    changed = stale(project, setup)
    fresh = [run.recipe for run in runs(project, setup) if not changed[run.id]]
    rows, lacking = grid.grid(project, setup)
    return [row for row in rows if row.recipe not in fresh], lacking


def training(setup: Setup, recipe: Recipe, name: str = "") -> Task[Run]:
    """Train, translate the test pairs and score them. A stopped neural run goes on from there."""
    run = Run(0, tidy(name), setup, recipe, {}, {})
    return Task(_("Experiment: {name}", name=run.title), partial(_train, run), _keep, derives=True)


def adding_output(setup: Setup, path: Path, name: str = "") -> Task[Run]:
    """Score an outside system's file: a line for each line of `export_sources`."""
    run = Run(0, tidy(name) or path.stem, setup, None, {}, {})
    return Task(
        _("Scoring {name}", name=path.name), partial(_read_output, run, path), _keep, derives=True
    )


def scoring_again(setup: Setup) -> Task[list[str]]:
    """Bring the rows to today's references, untrained. The result names those that cannot be."""
    return Task(_("Scoring again"), partial(_score_again, setup), _keep_scores, derives=True)


def not_scored(titles: list[str]) -> str:
    return _("The test has new pairs, so these have to run again: {rows}", rows="; ".join(titles))


def export_sources(project: Project, setup: Setup, path: Path) -> None:
    write_lines(path, (pair.text(setup.side) for pair in data.tested_pairs(project, setup)))


def translating(run: Run, source: Path, output: Path) -> Task[int]:
    return Task(_("Translating {name}", name=source.name), partial(_translate, run, source, output))


def rename(project: Project, run: Run, name: str) -> Change:
    with project.derive(*TABLES) as change:
        stored.rename(project.db, run.id, tidy(name) or ("" if run.recipe else run.name))
    return change


def remove(project: Project, run: Run) -> Change:
    """Delete a row and its model. This is no decision, and cannot be undone."""
    with project.derive(*TABLES) as change:
        stored.remove(project.db, run.id)
    shutil.rmtree(model_folder(project, run), ignore_errors=True)
    return change


def _train(run: Run, project: Project, scratch: Path, progress: Progress) -> _Scored:
    assert run.recipe
    started, setup, recipe = time.monotonic(), run.setup, run.recipe
    data.check_size(project, setup)
    cache = _cache(project)
    seen = data.training_data(project, setup, recipe, cache, part(progress, 0, 0.04))
    folder = scratch / "model"
    if recipe.system == "neural" or recipe.rescoring.neural:
        # Outside the scratch folder, so that a checkpoint outlives a cancelled or killed job.
        untimed = replace(recipe, neural=replace(recipe.neural, minutes=1, rounds=0))
        folder = project.path("runs", "cache", f"unfinished-{data.checksum([seen, untimed])}")
    report = systems.train(seen, recipe, folder, part(progress, 0.04, 0.85), cache)
    write_json(folder / "data.json", asdict(seen))
    test = data.tested_pairs(project, setup)
    progress(0.85, _("Translating the test pairs"))
    sources = [pair.text(setup.side) for pair in test]
    outputs = systems.load(folder).translate(sources, part(progress, 0.85, 0.93))
    facts = {
        "pairs": len(seen.pairs),
        "dev": len(seen.dev),
        "coverage": _coverage(seen, recipe, setup, test, cache),
        "report": report,
        "seconds": round(time.monotonic() - started),
        "version": version("nahgui"),
    }
    trained = replace(
        run, checksums=data.checksums(project, setup, data.kinds_of(recipe)), facts=facts
    )
    return replace(_score(project, trained, test, outputs, part(progress, 0.95, 1)), model=folder)


def _cache(project: Project) -> Path:
    cache = project.path("runs", "cache")
    cache.mkdir(parents=True, exist_ok=True)
    for path in cache.iterdir():
        if path.is_symlink():
            path.unlink()
        elif time.time() - path.stat().st_mtime > _CACHE_DAYS * 86400:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    return cache


def _coverage(
    seen: TrainingData, recipe: Recipe, setup: Setup, test: list[HeldPair], cache: Path
) -> list[dict[str, float]]:
    from nahgui.translation.preprocessing.preprocessor import Preprocessor, coverage

    found = []
    for at, (side, language, options) in enumerate(
        [(setup.side, seen.source, recipe.source), (setup.target, seen.target, recipe.target)]
    ):
        lines = [pair[at] for pair in seen.pairs]
        fitted = Preprocessor.fit(lines, language, options, cache)
        found.append(asdict(coverage(fitted, lines, (pair.text(side) for pair in test))))
    return found


def _read_output(
    run: Run, path: Path, project: Project, scratch: Path, progress: Progress
) -> _Scored:
    from nahgui.project.experiments.files import read_like

    test = data.tested_pairs(project, run.setup)
    return _score(project, run, test, [*map(tidy, read_like(path, len(test)))], progress)


def _score(
    project: Project, run: Run, test: list[HeldPair], outputs: Sequence[str], progress: Progress
) -> _Scored:
    from nahgui.translation.scoring.scores import STYLES, score
    from nahgui.translation.scoring.sentences import sentence_scores

    setup, profile = run.setup, project.profiles[run.setup.target]
    references = [pair.all_references(setup.target) for pair in test]
    progress(0, _("Scoring"))
    by_style = {
        style.key: score(
            outputs, references, style, profile, progress=part(progress, n / 5, (n + 1) / 5)
        )
        for n, style in enumerate(STYLES)
    }
    written = [line for lines in references for line in lines]
    standard = dict(zip(written, data.normalised(project, setup, written), strict=True))
    if any(line != spelt for line, spelt in standard.items()):
        by_style[NORMALISED] = score(
            data.normalised(project, setup, outputs),
            [[standard[line] for line in lines] for lines in references],
            metrics=["BLEU"],
        )
    scores = [
        (style, metric, found.value, found.signature, found.samples.astype("<f8").tobytes())
        for style, metrics in by_style.items()
        for metric, found in metrics.items()
    ]
    lines = [
        Translated(
            pair.id, pair.text_id, pair.text(setup.side), pair.text(setup.target), line, chrf
        )
        for pair, line, chrf in zip(
            test, outputs, sentence_scores(outputs, references), strict=True
        )
    ]
    checksums = run.checksums | data.checksums(project, setup, data.SCORING)
    return _Scored(
        replace(run, checksums=checksums, facts=run.facts | {"test": len(test)}), scores, lines
    )


def _keep(project: Project, scored: _Scored) -> Run:
    """A run of the same settings on the same data takes the place of the earlier one."""
    stamp = project.stamp("machine")
    run = replace(scored.run, id=project.db.new_id(), author=stamp.author, time=stamp.time)
    same = [
        old
        for old in runs(project, run.setup)
        if (old.name, old.recipe, old.checksums) == (run.name, run.recipe, run.checksums)
    ]
    details = asdict(run.setup), run.recipe and run.recipe.to_json(), run.checksums, run.facts
    with project.derive(*TABLES):
        stored.add(project.db, run.id, run.name, details, run.author, run.time)
        stored.set_results(project.db, run.id, scored.scores, scored.lines)
        for old in same:
            stored.remove(project.db, old.id)
        if scored.model:
            for checkpoint in scored.model.rglob("checkpoint.safetensors"):
                checkpoint.unlink()
            scored.model.rename(model_folder(project, run))
    for old in same:
        shutil.rmtree(model_folder(project, old), ignore_errors=True)
    return run


def _score_again(
    setup: Setup, project: Project, scratch: Path, progress: Progress
) -> tuple[list[_Scored], list[str]]:
    test, now = data.tested_pairs(project, setup), data.checksums(project, setup, data.SCORING)
    behind = [run for run in runs(project, setup) if not now.items() <= run.checksums.items()]
    scored, refused = [], []
    for done, run in enumerate(behind):
        before = {line.bead_id: line for line in stored.sentences(project.db, run.id)}
        # A pair that has joined the test since may be one that the model was trained on.
        if any(pair.id not in before for pair in test):
            refused.append(run.title)
            continue
        outputs = {pair.id: before[pair.id].output for pair in test}
        edited = {
            p.id: p.text(setup.side) for p in test if p.text(setup.side) != before[p.id].source
        }
        if edited and run.recipe:
            translator = systems.load(model_folder(project, run))
            outputs.update(zip(edited, translator.translate([*edited.values()]), strict=True))
        stage = part(progress, done / len(behind), (done + 1) / len(behind))
        scored.append(_score(project, run, test, [*outputs.values()], stage))
    return scored, refused


def _keep_scores(project: Project, computed: tuple[list[_Scored], list[str]]) -> list[str]:
    with project.derive(*TABLES):
        for one in computed[0]:
            if stored.update(project.db, one.run.id, one.run.checksums, one.run.facts):
                stored.set_results(project.db, one.run.id, one.scores, one.lines)
    return computed[1]


def _translate(
    run: Run, source: Path, output: Path, project: Project, scratch: Path, progress: Progress
) -> int:
    if output.exists() and output.samefile(source):
        raise UserError(_("Choose another name: the translation would replace the original."))
    lines = read_lines(source)
    write_lines(output, systems.load(model_folder(project, run)).translate(lines, progress))
    return len(lines)
