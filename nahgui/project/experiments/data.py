"""What an experiment sees of a project, and checksums that tell when that has changed."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from nahgui.errors import UserError
from nahgui.i18n import N_, _
from nahgui.progress import Progress, silent
from nahgui.project import corpus, morphology, spelling
from nahgui.project.changes import Topic
from nahgui.project.core import Project
from nahgui.project.layers import accepted_spans, rewriter
from nahgui.project.lexicon import dictionary
from nahgui.project.testsets import frozen, splits, training
from nahgui.project.testsets.held import held_in_layer
from nahgui.store.beads import Pair, Selection, loose_ids
from nahgui.store.drafts import once_monolingual
from nahgui.store.held_pairs import HeldPair
from nahgui.text.tokens import forms
from nahgui.translation.recipe import Language, Recipe, TrainingData
from nahgui.translation.storage import cached
from nahgui.translation.systems import check_trainable

# The kinds of data that a run may depend on. Scoring again catches up with the first two.
KINDS = {
    "test": N_("the test pairs"),
    "normalised": N_("the normalised references"),
    "pairs": N_("the training or development pairs"),
    "spellings": N_("the standard forms or the spelling rules"),
    "morphs": N_("the confirmed morphs"),
    "dictionary": N_("the dictionary"),
    "monolingual": N_("the monolingual text"),
}
SCORING = "test", "normalised"
TOPICS = Topic.BEADS | Topic.TEXTS | Topic.SPLITS | Topic.HELD_PAIRS | Topic.FROZEN_SETS
TOPICS |= Topic.SETTINGS | Topic.STANDARDS | Topic.MORPHS | Topic.DICTIONARY


@dataclass(frozen=True)
class Setup:
    """What the rows of one results table share."""

    split: int
    side: int = 0  # The side that is translated.
    dialect: str = ""  # Only the texts of this dialect.
    frozen: int = 0  # A frozen test set, in place of the split's test pairs.

    @property
    def target(self) -> int:
        return 1 - self.side


def choose(
    project: Project,
    split: str | None = None,
    reverse: bool = False,
    dialect: str = "",
    frozen_set: str = "",
) -> Setup:
    """A setup from names. With none, the newest split, from the project's first language."""
    return Setup(
        splits.split(project, split).id,
        int(reverse),
        dialect and corpus.dialects_named(project, dialect)[0],
        frozen.frozen_set(project, frozen_set).id if frozen_set else 0,
    )


def _texts(project: Project, setup: Setup) -> set[int]:
    """The parallel texts that take part."""
    return {
        text.id
        for text in corpus.texts(project)
        if not text.details.monolingual and setup.dialect in ("", text.details.dialect)
    }


def _held(project: Project, setup: Setup, part: str) -> list[HeldPair]:
    if part == "test" and setup.frozen:
        pairs = frozen.frozen_pairs(project, frozen.frozen_set(project, setup.frozen))
    else:
        pairs = splits.held(project, splits.split(project, setup.split), part)
    texts = _texts(project, setup)
    return [pair for pair in pairs if not setup.dialect or pair.text_id in texts]


def tested_pairs(project: Project, setup: Setup) -> list[HeldPair]:
    pairs = _held(project, setup, "test")
    if not pairs:
        raise UserError(_("There are no test pairs for this choice of split and dialect."))
    return pairs


def check_size(project: Project, setup: Setup) -> None:
    """A quick refusal of too little data. Leaks, found later, may leave less."""
    dev, test = _held(project, setup, "dev"), tested_pairs(project, setup)
    pairs = corpus.count(project, Selection([*_texts(project, setup)]))
    try:
        check_trainable(max(0, pairs - len(dev) - len(test)), len(dev))
    except UserError as error:
        advice = _("Draw a split with other sizes in Test sets, or import more pairs.")
        raise UserError(f"{error} {advice}") from error


def normalised(
    project: Project, setup: Setup, lines: Sequence[str], test: Sequence[HeldPair]
) -> list[str]:
    """A system's output. Words that it shares with its reference are spelt as they are there."""
    rewrite = rewriter(project, setup.target, "normalised", list(lines), test)
    return [rewrite(line, pair.id) for line, pair in zip(lines, test, strict=True)]


def kinds_of(recipe: Recipe | None) -> list[str]:
    """Only what a recipe uses can make its run stale."""
    if recipe is None:
        return [*SCORING]
    sides, phrases = (recipe.source, recipe.target), recipe.system == "phrases"
    used = {
        "spellings": any(side.spelling != "original" for side in sides),
        "morphs": any(side.segmentation == "semi-supervised" for side in sides),
        "dictionary": phrases and recipe.extended,
        "monolingual": phrases and recipe.monolingual,
    }
    return [kind for kind in KINDS if used.get(kind, True)]


def checksum(rows: Iterable[Any]) -> str:
    digest = hashlib.sha256()
    for row in rows:
        digest.update(repr(row).encode("utf-8", "replace"))
    return digest.hexdigest()[:16]


def checksums(project: Project, setup: Setup, kinds: Iterable[str]) -> dict[str, str]:
    """Confirming a pair changes none of them: they cover only what a system can notice."""
    split, texts = splits.split(project, setup.split), _texts(project, setup)
    test = _held(project, setup, "test")
    sets = frozen.frozen_sets(project)
    tested = {pair.id for pair in [*test, *splits.held(project, split, "test")]}

    def pairs() -> Iterable[Any]:
        yield [one.checksum for one in sets]
        yield [(pair.source, pair.target) for pair in _held(project, setup, "dev")]
        for pair in corpus.pairs(project, Selection([*texts])):
            if pair.id not in tested:
                yield pair.source, pair.target

    def by_side(read: Any) -> Iterable[Any]:
        return (sorted(read(side).items()) for side in (0, 1))

    def spellings() -> Iterator[Any]:
        yield from by_side(lambda side: spelling.Normalised(project, side).anywhere())
        for side in 0, 1:
            own = corpus.pairs(project, Selection([*texts]))
            yield from sorted(_respelt(project, side, own, test).items())
            yield from filter(None, [spelling.own_rules(project, side)])

    rows: dict[str, Callable[[], Iterable[Any]]] = {
        "test": lambda: ((p.text(setup.side), *p.all_references(setup.target)) for p in test),
        "normalised": lambda: (
            pair.text(setup.target) for pair in held_in_layer(project, test, "normalised")
        ),
        "pairs": pairs,
        "spellings": spellings,
        "morphs": lambda: by_side(lambda side: morphology.annotations(project, side)),
        "dictionary": lambda: sorted(dictionary.confirmed_entries(project)),
        "monolingual": lambda: (pair.text(setup.target) for pair in further_text(project, setup)),
    }
    return {kind: checksum(rows[kind]()) for kind in kinds}


def _respelt(
    project: Project, side: int, pairs: Iterable[Pair], held: Sequence[HeldPair]
) -> dict[str, str]:
    """In the normalised layer, the lines that take more than a standard for each form."""
    normalised, found = spelling.Normalised(project, side), {}
    spans = accepted_spans(project, side, normalised, held)
    for pair in chain(pairs, (one.pair for one in held)) if normalised.is_local else ():
        accepted = spans(line := pair.text(side), pair.id)
        if any(
            one.ground not in ("cluster", "everywhere") or " " in line[one.start : one.stop]
            for one in accepted
        ):
            found[line] = spelling.respelt(line, accepted)
    return found


def further_text(project: Project, setup: Setup) -> Iterable[Pair]:
    """Target-language text outside the experiment: monolingual texts, and other dialects' pairs.

    What is still untranslated of a monolingual text stays such text.
    """
    others = {text.id for text in corpus.texts(project)} - _texts(project, setup)
    chosen = Selection([*others | once_monolingual(project.db)], one_sided=True, monolingual=True)
    return (
        pair
        for pair in corpus.pairs(project, chosen)
        if pair.text(setup.target) and (pair.text_id in others or not pair.text(setup.side))
    )


def training_data(
    project: Project,
    setup: Setup,
    recipe: Recipe,
    cache: Path | None = None,
    progress: Progress = silent,
) -> TrainingData:
    """Free of the test references, and of whatever only they could have taught."""
    train_ids, dev_ids, withheld = _parts(project, setup, cache, progress)
    texts, kinds = _texts(project, setup), kinds_of(recipe)
    train = [pair for pair in corpus.pairs(project, Selection([*texts])) if pair.id in train_ids]
    dev = [pair for pair in _held(project, setup, "dev") if pair.id in dev_ids]
    test = tested_pairs(project, setup)
    profile = project.profiles[setup.target]
    references = [set(forms(" ".join(p.all_references(setup.target)), profile)) for p in test]
    secret = set().union(*references)
    for pair in train:
        secret.difference_update(forms(pair.text(setup.target), profile))

    def language(side: int) -> Language:
        hidden = secret if side == setup.target else set()
        respells = "spellings" in kinds
        standards = spelling.Normalised(project, side).anywhere() if respells else {}
        morphs = morphology.annotations(project, side) if "morphs" in kinds else {}
        held = [*dev, *(test if side == setup.side else ())]
        return Language(
            project.languages[side],
            {form: to for form, to in standards.items() if hidden.isdisjoint((form, to))},
            {form: cut for form, cut in morphs.items() if form not in hidden},
            rules=spelling.own_rules(project, side),
            respelt=_respelt(project, side, train, held) if respells else {},
        )

    monolingual: dict[str, list[str]] = {}
    if "monolingual" in kinds:
        alone = once_monolingual(project.db)
        names = {
            text.id: text.title
            if text.details.monolingual or text.id in alone
            else _("Other dialects")
            for text in corpus.texts(project)
        }
        for pair in further_text(project, setup):
            if pair.id not in withheld:
                monolingual.setdefault(names[pair.text_id], []).append(pair.text(setup.target))
    return TrainingData(
        language(setup.side),
        language(setup.target),
        pairs=[(pair.text(setup.side), pair.text(setup.target)) for pair in train],
        dev=[(pair.text(setup.side), pair.text(setup.target)) for pair in dev],
        monolingual=monolingual,
        dictionary=_dictionary(project, setup, train, test) if "dictionary" in kinds else {},
        to_translate=[pair.text(setup.side) for pair in test] if recipe.filter_table else (),
    )


def _parts(
    project: Project, setup: Setup, cache: Path | None, progress: Progress
) -> list[set[int]]:
    """The ids for training, for development, and withheld. The rows of a grid search only once."""
    split = splits.split(project, setup.split)

    def search() -> bytes:
        found = training.parts(project, split, progress=progress)
        ids = [p.id for p in found.train], [p.id for p in found.dev], sorted(found.withheld)
        return json.dumps(ids).encode()

    held = [splits.held(project, split, part) for part in ("dev", "test")]
    state: list[Any] = [split, *held, frozen.frozen_sets(project), corpus.texts(project)]
    for side in 0, 1:  # What counts as a leak depends on which spellings are one.
        state += sorted(spelling.standards(project, side).items())
        state.append(spelling.written_rules(project, side))
    state.append(sorted(loose_ids(project.db)))
    key = checksum(state), checksum(corpus.pairs(project, corpus.EVERYTHING))
    return [set(ids) for ids in json.loads(cached(cache, "parts", key, search))]


def _dictionary(
    project: Project, setup: Setup, train: list[Pair], test: list[HeldPair]
) -> dict[str, str]:
    """Without the entries that a test pair attests and no training pair does.

    They may have been extracted from that pair before the split was drawn.
    """
    entries: dict[str, list[str]] = {}
    for entry in dictionary.confirmed_entries(project):
        entries.setdefault(entry[setup.side], []).append(entry[setup.target])

    def attested(pairs: Iterable[Pair | HeldPair]) -> set[tuple[str, str]]:
        found = set()
        for pair in pairs if entries else ():
            source, target = (forms(pair.text(s), project.profiles[s]) for s in (0, 1))
            source, target = (target, source) if setup.side else (source, target)
            line = f" {' '.join(target)} "
            found |= {(s, t) for s in source for t in entries.get(s, ()) if f" {t} " in line}
        return found

    leaked = attested(test) - attested(train)
    return {
        source: target
        for source, targets in entries.items()
        for target in reversed(targets)
        if " " not in source and (source, target) not in leaked
    }
