"""Word classes. A name is a decision about words, so it outlives the run that suggested it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from nahgui.errors import UserError
from nahgui.i18n import N_, _
from nahgui.lexicon.evaluation import ClassScores, score_sweep
from nahgui.lexicon.methods import ClassSettings
from nahgui.progress import Progress, part
from nahgui.project import corpus, words
from nahgui.project.changes import Topic
from nahgui.project.core import Change, Project
from nahgui.project.gate import Gate, Written
from nahgui.project.tasks import Task
from nahgui.store import judgements
from nahgui.store import word_classes as stored
from nahgui.store.beads import SOURCE, TARGET, Selection
from nahgui.store.judgements import Kind
from nahgui.store.word_classes import Placement
from nahgui.text.folding import fold, tidy
from nahgui.text.tokens import forms, tokens

_RUNNING_TEXT = Selection(one_sided=True, monolingual=True)
_DEFAULTS = ClassSettings()


@dataclass(frozen=True)
class Word:
    form: str
    count: int
    proposed: int = 0  # The machine's class; 0 for a named word that the latest run left out.
    x: float = 0
    y: float = 0
    before: dict[str, float] = field(default_factory=dict)
    after: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class WordClass:
    """All the words with one name, or what has no name yet of one of the machine's classes."""

    key: str | int  # The name, or the machine's number.
    words: tuple[Word, ...]  # The most frequent first.
    suggestion: str = ""  # The commonest name among the words that the machine put with these.
    moved: frozenset[str] = frozenset()  # Forms that a person put here without naming them.

    @property
    def name(self) -> str:
        return self.key if isinstance(self.key, str) else ""

    @property
    def title(self) -> str:
        return self.name or _("Class {number}", number=self.key)

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]


def typical_contexts(of: Iterable[Word], most: int = 8) -> tuple[list[str], list[str]]:
    """The tokens most typical just before and just after. The sentence's edge is empty."""
    before, after = Counter[str](), Counter[str]()
    for word in of:
        before.update(word.before)
        after.update(word.after)
    return [t for t, _n in before.most_common(most)], [t for t, _n in after.most_common(most)]


def propose(side: int, settings: ClassSettings = _DEFAULTS) -> Task[None]:
    compute = partial(_found, side, settings)
    return Task(_("Finding word classes"), compute, partial(_keep, side, settings), derives=True)


find_classes = propose  # The name that earlier manuals gave it.


def _found(
    side: int, settings: ClassSettings, project: Project, scratch: Path, progress: Progress
) -> tuple[Any, Any]:
    from nahgui.lexicon.classes import word_space

    total, profile = corpus.count(project, _RUNNING_TEXT), project.profiles[side]

    def sentences() -> Iterable[list[str]]:
        for done, pair in enumerate(corpus.pairs(project, _RUNNING_TEXT)):
            if done % 5000 == 0:
                progress(0.2 * done / total)
            if text := pair.text(side):
                yield tokens(text, profile)

    space = word_space(sentences(), settings, part(progress, 0.2, 0.6))
    sweep = space.sweep(part(progress, 0.6, 0.8))
    x, y = space.places().astype(float).round(2).T.tolist()
    columns = space.forms, space.counts, sweep[settings.classes], x, y
    return list(zip(*columns, space.typical(-1), space.typical(1), strict=True)), sweep


def _keep(side: int, settings: ClassSettings, project: Project, found: tuple[Any, Any]) -> None:
    with project.derive(Topic.CLASS_PROPOSALS):
        stored.save_run(project.db, side, asdict(settings), *found)


def settings(project: Project, side: int) -> ClassSettings:
    """Those of the latest run, or the defaults."""
    return ClassSettings(**stored.settings(project.db, side))


def classified_words(project: Project, side: int) -> list[Word]:
    return [Word(*row) for row in stored.words(project.db, side)]


def classes(project: Project, side: int, run: Sequence[Word] | None = None) -> list[WordClass]:
    """The unnamed classes by number, then the named ones. `run` saves reading the words again."""
    known = {w.form: w for w in (classified_words(project, side) if run is None else run)}
    placed = stored.placements(project.db, side)
    absent = [form for form in placed if form not in known and placed[form].name]
    counts = words.form_counts(project, side, absent)
    members: defaultdict[str | int, list[Word]] = defaultdict(list)
    votes: defaultdict[str | int, Counter[str]] = defaultdict(Counter)
    for word in [*known.values(), *(Word(form, counts.get(form, 0)) for form in absent)]:
        name, beside = placed.get(word.form, Placement())
        members[name or known.get(beside, word).proposed].append(word)
        if name:
            votes[word.proposed][name] += 1
    return [
        WordClass(
            key,
            tuple(members[key]),
            max(votes[key], key=votes[key].__getitem__, default=""),
            frozenset(w.form for w in members[key] if placed.get(w.form, Placement()).beside),
        )
        for key in sorted(members, key=lambda k: (1, fold(k)) if isinstance(k, str) else (0, k))
    ]


def name_words(project: Project, side: int, of: Sequence[str], name: str) -> Change:
    """Put words into the class with this name, which need not exist yet."""
    if not tidy(name):
        raise UserError(_("A class needs a name."))
    return _place(project, side, of, Placement(name=tidy(name)), N_("Name a word class"))


def move_words(project: Project, side: int, of: Sequence[str], to: WordClass) -> Change:
    """In an unnamed class, the words stay beside its most frequent word through later runs."""
    anchors = [word.form for word in to.words if word.proposed == to.key] or to.forms
    where = Placement(name=to.name) if to.name else Placement(beside=anchors[0])
    return _place(project, side, of, where, N_("Move words to another class"))


def release_words(project: Project, side: int, of: Sequence[str]) -> Change:
    """Forget where the user put these words."""
    chosen = _forms(project, side, of)
    with project.edit(N_("Return words to their proposed class"), ", ".join(chosen)) as change:
        judgements.withdraw(project.db, Kind.CLASS, ((side, form) for form in chosen))
    return change


def _place(project: Project, side: int, of: Sequence[str], where: Placement, label: str) -> Change:
    placed = stored.placements(project.db, side)
    chosen = [form for form in _forms(project, side, of) if placed.get(form) != where]
    subject = f"{where.name or where.beside}: {', '.join(chosen)}"
    with project.edit(label, subject, "bulk" if len(of) > 1 else "single") as change:
        judgements.record(project.db, Kind.CLASS, {(side, form): where for form in chosen})
    return change


def _forms(project: Project, side: int, typed: Sequence[str]) -> list[str]:
    found = [tidy(word).lower() for word in typed]
    for form in found:
        if len(forms(form, project.profiles[side])) != 1:
            raise UserError(_("“{text}” is not one word.", text=form))
    return found


def load_tags(project: Project, side: int, path: Path) -> int:
    """Keep the tags of a table or a CoNLL-U file to score against. Return how many forms."""
    from nahgui.formats.tags import read_tags

    tags = read_tags(path)
    with project.derive(Topic.CLASS_PROPOSALS):
        stored.save_tags(project.db, side, tags)
        project.remember(f"reference_tags.{side}", path.name)
    return len(tags)


def tags_file(project: Project, side: int) -> str:
    return project.remembered(f"reference_tags.{side}", "")


def scores(project: Project, side: int, from_file: bool = False) -> dict[int, ClassScores]:
    """For each K, the machine's own classes against the user's names, or the loaded tags."""
    found = [row[0] for row in stored.words(project.db, side)]
    if not found:
        raise UserError(_("Find the word classes first."))
    if from_file:
        tags = stored.tags(project.db, side, found)
    else:
        tags = {
            form: at.name for form, at in stored.placements(project.db, side).items() if at.name
        }
    return score_sweep(found, stored.sweep(project.db, side), tags)


def export_classes(project: Project, side: int, path: Path, private: bool = False) -> Written:
    gate = Gate(project, private)
    rows = [
        (word.form, each.name, word.proposed or "", word.count)
        for each in classes(project, side)
        for word in each.words
    ]
    rows = gate.passing(rows, lambda r: (gate.lets_words if r[1] else gate.lets_proposal)(r[0]))
    return gate.write_table(path, ["form", "tag", "proposed", "count"], rows)


def export_scores(project: Project, side: int, path: Path, from_file: bool = False) -> Written:
    from nahgui.lexicon.evaluation import sweep_table

    return Gate(project).write_report(path, *sweep_table(scores(project, side, from_file)))


def gold_table(
    project: Project, gate: Gate | None = None
) -> tuple[list[str], list[tuple[str, str, str]]]:
    """Every named word of both languages."""
    gate = gate or Gate(project)
    rows = [
        (project.languages[side], form, at.name)
        for side in (SOURCE, TARGET)
        for form, at in stored.placements(project.db, side).items()
        if at.name
    ]
    return ["language", "form", "tag"], gate.passing(rows, lambda row: gate.lets_words(row[1]))
