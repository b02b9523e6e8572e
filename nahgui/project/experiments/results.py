"""The results table, and its exports."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, field
from pathlib import Path

import numpy as np

from nahgui.errors import UserError
from nahgui.formats.latex import write_latex
from nahgui.formats.tables import write_table
from nahgui.i18n import N_, _, translated
from nahgui.project.changes import Topic
from nahgui.project.core import Project
from nahgui.project.experiments import grid, rating, records, scoring
from nahgui.project.experiments.data import KINDS, Setup
from nahgui.project.experiments.records import Run
from nahgui.project.gate import Gate, Written
from nahgui.store import experiments as stored
from nahgui.translation.recipe import BASELINE
from nahgui.translation.reports import describe_adapting, describe_corpora
from nahgui.translation.scoring.scores import (
    ERROR_RATES,
    METRICS,
    PLAIN,
    SIGNIFICANT,
    Score,
    Style,
    decimals,
    p_value,
)

_BASELINES = "experiment_baselines"


@dataclass(frozen=True)
class Result:
    run: Run
    scores: dict[str, Score]
    normalised: Score | None  # BLEU with both the output and the references normalised.
    is_baseline: bool
    baseline: dict[str, Score]  # Empty unless there is one, scored on the same references.
    stale: Sequence[str] = ()  # The kinds of data that have changed since.
    ratings: dict[str, rating.Mean] = field(default_factory=dict)  # People's, by criterion.

    def p(self, metric: str) -> float | None:
        is_paired = metric in self.scores and metric in self.baseline
        return p_value(self.scores[metric], self.baseline[metric]) if is_paired else None

    @property
    def lacks_measures(self) -> bool:
        """It was scored by a release that had fewer."""
        return not self.scores.keys() >= set(METRICS)

    def verdict(self, metric: str) -> str:
        """▲ if significantly better than the baseline, ▼ if worse."""
        if (self.p(metric) or 1) >= SIGNIFICANT:
            return ""
        higher = self.scores[metric].value > self.baseline[metric].value
        return "▲" if higher != (metric in ERROR_RATES) else "▼"

    def shown(self, metric: str) -> tuple[str, str]:
        """The value with its verdict, and its margin."""
        if metric not in self.scores:
            return "—", ""
        found, places = self.scores[metric], decimals(metric)
        return (
            f"{self.verdict(metric)} {found.value:.{places}f}".strip(),
            f"±{found.margin:.{places}f}",
        )

    def rated(self, criterion: str) -> tuple[str, str]:
        """People's mean, and its interval."""
        return self.ratings[criterion].shown if criterion in self.ratings else ("—", "")

    def sizes(self, side: int) -> tuple[str, str, str]:
        """Tokens, types and test coverage of the source (0) or the target (1)."""
        if "coverage" not in self.run.facts:
            return "", "", ""
        found = self.run.facts["coverage"][side]
        return f"{found['tokens']:,}", f"{found['types']:,}", f"{found['token_coverage']:.1%}"

    @property
    def changes(self) -> str:
        return ", ".join(_(KINDS[kind]) for kind in self.stale)


def choose_baseline(project: Project, run: Run) -> None:
    others = {other.id for other in records.runs(project) if other.setup != run.setup}
    kept = [run_id for run_id in project.remembered(_BASELINES, []) if run_id in others]
    with project.derive(Topic.RUNS):
        project.remember(_BASELINES, [*kept, run.id])


def baseline(project: Project, among: Sequence[Run]) -> Run:
    """The row chosen as such, or else the newest plain baseline, or else the first row."""
    chosen = project.remembered(_BASELINES, [])
    plain = [run for run in among if run.recipe == BASELINE]
    return [among[0], *plain, *(run for run in among if run.id in chosen)][-1]


def findings(run: Run) -> list[str]:
    """What training found on the development pairs, in words."""
    report = run.facts.get("report", {})
    said = describe_corpora(report) if len(report.get("corpora", ())) > 1 else []
    said += describe_adapting(report)
    if "best_round" in report:
        said.append(_("The weights are of round {best_round} of {rounds}.", **report))
    return said


def _scores(project: Project, run: Run, style: str) -> dict[str, Score]:
    # The normalised score is of respelt outputs, which are not kept, and it has no p-value.
    outputs = () if style == scoring.NORMALISED else stored.outputs(project.db, run.id)
    return {
        metric: Score(value, signature, np.frombuffer(samples, "<f8"), outputs)
        for metric, value, signature, samples in stored.scores(project.db, run.id, style)
    }


def results(
    project: Project, setup: Setup, style: Style = PLAIN, stale: dict[int, list[str]] | None = None
) -> list[Result]:
    """Give `stale` when it is known: finding it reads the whole corpus."""
    found = records.runs(project, setup)
    if not found:
        return []
    stale = records.stale(project, setup) if stale is None else stale
    base = baseline(project, found)
    scores = {run.id: _scores(project, run, style.key) for run in found}
    against, means = scores[base.id], rating.means(project, found)
    return [
        Result(
            run,
            scores[run.id],
            _scores(project, run, scoring.NORMALISED).get("BLEU"),
            run is base,
            against if run is not base and run.checksums["test"] == base.checksums["test"] else {},
            stale.get(run.id, ()),
            means.get(run.id, {}),
        )
        for run in found
    ]


def contrast(project: Project, first: Run, second: Run, metric: str = "chrF++") -> str:
    """Two rows over the whole test, if they were scored on the same references."""
    a, b = (_scores(project, run, PLAIN.key).get(metric) for run in (first, second))
    if not (a and b) or first.checksums["test"] != second.checksums["test"]:
        return ""
    return f"{metric}: A {a.value:.1f}, B {b.value:.1f}, p = {p_value(a, b):.3f}"


def rated_criteria(rows: Sequence[Result]) -> dict[str, str]:
    """With their titles, once anyone has rated one of these rows."""
    return translated(rating.CRITERIA) if any(row.ratings for row in rows) else {}


def summary(rows: Sequence[Result]) -> tuple[list[str], list[list[str]]]:
    """The table as it is printed."""
    normalised = any(row.normalised for row in rows)
    criteria = rated_criteria(rows)
    header = [_("System"), *METRICS, *criteria.values(), *[_("BLEU, normalised text")] * normalised]
    lines = [
        [row.run.title + (f" ({_('stale')})" if row.stale else "")]
        + [" ".join(row.shown(metric)).strip() for metric in METRICS]
        + ["{} ({})".format(*row.rated(name)).removesuffix(" ()") for name in criteria]
        + [f"{row.normalised.value:.1f}" if row.normalised else ""] * normalised
        + [*row.sizes(0)]
        for row in rows
    ]
    return [*header, _("Tokens"), _("Types"), _("Coverage")], lines


def legend() -> str:
    return _("± is the 95% interval. ▲ is better and ▼ worse than the baseline, with p < 0.05.")


def signatures(row: Result) -> list[str]:
    return [
        f"{metric}|{row.scores[metric].signature}" for metric in METRICS if metric in row.scores
    ]


def export(rows: Sequence[Result], path: Path) -> None:
    """LaTeX gets the printed table. XLSX, CSV and TSV get every figure as a number."""
    if not rows:
        raise UserError(_("There are no results to export."))
    if path.suffix.lower() == ".tex":
        write_latex(path, *summary(rows), legend(), notes=signatures(rows[-1]))
        return
    # A workbook is for people. Programs read the others, by their English headings.
    say = _ if path.suffix.lower() == ".xlsx" else str.format
    lines = [_record(row, say) for row in rows]
    write_table(path, list(lines[0]), [list(line.values()) for line in lines])


def export_table(
    project: Project,
    setup: Setup,
    path: Path,
    style: Style,
    stale: dict[int, list[str]] | None = None,
) -> Written:
    rows = results(project, setup, style, stale)
    export(rows, Gate(project).destination(path))
    return Written(path, len(rows))


def _record(row: Result, say: Callable[..., str]) -> dict[str, str | float]:
    """`say` words each heading, as `_` does."""
    run = row.run
    record: dict[str, str | float | None] = {say(N_("system")): run.title}
    for metric in METRICS:
        found = row.scores.get(metric)
        figures = (found.value, *found.interval, row.p(metric)) if found else [None] * 4
        names = metric, *(say(end, measure=metric) for end in _INTERVAL), f"{metric} p"
        record.update(zip(names, figures, strict=True))
    for criterion, title in rating.CRITERIA.items():
        mean, measure = row.ratings.get(criterion), say(title).lower()
        names = measure, *(say(end, measure=measure) for end in (*_INTERVAL, *_RATED))
        record.update(zip(names, astuple(mean) if mean else [None] * len(names), strict=True))
    record[say(N_("BLEU on normalised text"))] = row.normalised.value if row.normalised else None
    sides = say(N_("source")), say(N_("target"))
    for side, sizes in zip(sides, run.facts.get("coverage", [{}, {}]), strict=True):
        record |= {say(name, side=side): sizes.get(key) for key, name in _SIZES.items()}
    record |= {say(name): run.facts.get(key) for key, name in _PARTS.items()}
    record |= {
        say(N_("baseline")): say(N_("yes")) if row.is_baseline else "",
        say(N_("stale")): row.changes,
        say(N_("settings")): "; ".join(grid.settings(run.recipe)) if run.recipe else "",
        say(N_("test checksum")): run.checksums["test"],
        say(N_("time")): run.time,
        say(N_("signatures")): " ".join(signatures(row)),
    }
    return {
        name: "" if value is None else round(value, 4) if isinstance(value, float) else value
        for name, value in record.items()
    }


_INTERVAL = N_("{measure} low"), N_("{measure} high")
_RATED = N_("{measure} sentences"), N_("{measure} raters")
_SIZES = {
    "tokens": N_("{side} tokens"),
    "types": N_("{side} types"),
    "token_coverage": N_("{side} token coverage"),
    "type_coverage": N_("{side} type coverage"),
}
_PARTS = {"pairs": N_("training pairs"), "dev": N_("development pairs"), "test": N_("test pairs")}
