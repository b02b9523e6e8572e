"""Choosing a split's pairs from the corpus. This is the heavy half of `splits`."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from nahgui.errors import UserError
from nahgui.i18n import _
from nahgui.progress import Progress, part
from nahgui.project import corpus
from nahgui.project.core import Project
from nahgui.project.sides import read_sides
from nahgui.project.testsets import frozen, training
from nahgui.project.testsets.splits import Split
from nahgui.store import testsets as stored
from nahgui.store.beads import Bead, Pair
from nahgui.store.testsets import HeldPair
from nahgui.testsets.draw import bands, draw, whole_texts
from nahgui.testsets.plan import TELLING, Plan

_RESERVE = 3000  # Replacements drawn ahead, so that rejecting a pair needs no search.
_LONGEST = 2000  # Characters. Nobody verifies a longer pair, and it would swamp a score.


@dataclass(frozen=True)
class Drawn:
    plan: Plan
    dev: int
    test: int
    pairs: dict[str, list[tuple[Bead, int]]]  # For each part, beads with their bands of length.


def draw_split(project: Project, plan: Plan, old: Split | None, progress: Progress) -> Drawn:
    """A new split's pairs, or those that an old one lacks."""
    progress(0, _("Reading the pairs"))
    pairs = list(corpus.pairs(project))
    if not pairs:
        raise UserError(_("There are no pairs to split. Import or align some first."))
    lengths = np.array([len(pair.source) + len(pair.target) for pair in pairs])
    rng = np.random.default_rng(abs(plan.seed))
    if plan.by == "texts":
        plan = plan if old else _with_texts(plan, pairs, rng)
        texts = np.array([pair.text_id for pair in pairs])
        rows = {
            "test": np.flatnonzero(np.isin(texts, plan.test_texts) & (old is None)),
            "dev": np.flatnonzero(np.isin(texts, plan.dev_texts) & (old is None)),
        }
        dev, test = len(rows["dev"]), len(rows["test"])
    else:
        dev, test = (old.dev, old.test) if old else plan.sizes(len(pairs))
        rows = _stratified(project, pairs, lengths, {"test": test, "dev": dev}, old, rng, progress)
    beads = corpus.beads_by_id(project, (pairs[row].id for some in rows.values() for row in some))
    band = bands(lengths).tolist()
    found = {name: [(beads[pairs[r].id], band[r]) for r in some] for name, some in rows.items()}
    return Drawn(plan, dev, test, found)


def _with_texts(plan: Plan, pairs: list[Pair], rng: np.random.Generator) -> Plan:
    sizes = Counter(pair.text_id for pair in pairs)
    if not plan.dev_texts and not plan.test_texts:
        dev, test = whole_texts(sizes, *plan.sizes(len(pairs)), rng)
        return replace(plan, dev_texts=tuple(dev), test_texts=tuple(test))
    plan.text_sizes(sizes)
    return plan


def _stratified(
    project: Project,
    pairs: list[Pair],
    lengths: np.ndarray,
    goals: dict[str, int],
    old: Split | None,
    rng: np.random.Generator,
    progress: Progress,
) -> dict[str, np.ndarray]:
    held = {name: stored.held(project.db, old.id, name) if old else [] for name in goals}
    taken = stored.parts_of(project.db, old.id) if old else {}
    kept = [p for s in frozen.frozen_sets(project) for p in frozen.frozen_pairs(project, s)]
    kept += held["dev"] + held["test"]
    families, guarded = np.split(_families(project, pairs, kept, progress), [len(pairs)])
    ids = np.array([pair.id for pair in pairs])
    guarded = np.append(guarded, families[np.isin(ids, list(training.traced(project, kept)))])
    free = ~np.isin(families, guarded)
    free &= ~np.isin(ids, [bead_id for bead_id, name in taken.items() if name != "reserve"])
    free &= lengths <= _LONGEST
    texts = corpus.texts(project)
    dialects = sorted({text.details.dialect for text in texts})
    places = {text.id: (dialects.index(text.details.dialect), n) for n, text in enumerate(texts)}
    strata = np.vstack([np.array([places[pair.text_id] for pair in pairs]).T, bands(lengths)])
    rows = {}
    for name, goal in goals.items():
        wanted = max(0, goal - len(held[name]))
        rows[name] = draw(strata, families, free, wanted, rng)
        free &= ~np.isin(families, families[rows[name]])
        if len(rows[name]) < wanted:
            raise UserError(
                _(
                    "Too few pairs are left to draw: the others are frozen, passed over, alike, "
                    "or longer than {n} characters. Ask for fewer, or align the texts first.",
                    n=_LONGEST,
                )
            )
    rows["reserve"] = draw(strata, families, free, min(_RESERVE, 100 + sum(goals.values())), rng)
    return rows


def _families(
    project: Project, pairs: list[Pair], kept: list[HeldPair], progress: Progress
) -> np.ndarray:
    """For the pairs, then those held already, since nothing like them may be drawn."""
    from nahgui.testsets.leaks import LeakFinder

    texts = [[pair.text(side) for pair in pairs] + [p.text(side) for p in kept] for side in (0, 1)]
    origins = list(range(len(texts[0])))
    rows = {pair.id: row for row, pair in enumerate(pairs)}
    for bead_id, side, sentences in stored.passages(project.db):
        for sentence in sentences:
            if len(sentence) >= TELLING and bead_id in rows:
                texts[side].append(sentence)
                texts[1 - side].append("")
                origins.append(rows[bead_id])
    sides = read_sides(project, texts[0], texts[1], part(progress, 0.05, 0.4))
    progress(0.4, _("Looking for pairs that resemble each other"))
    finder = LeakFinder(sides[0], sides[1], np.array(origins))
    return finder.families(part(progress, 0.4, 0.95))[: len(pairs) + len(kept)]
