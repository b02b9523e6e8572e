"""Reviewing the morphs of a project's words. `side` is 0 for the source and 1 for the target."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path
from typing import Any

from rapidfuzz.distance import LCSseq

from nahgui.errors import UserError
from nahgui.i18n import N_, _, n_
from nahgui.morphology.boundaries import Annotations, Morphs, parse_morphs, unmarked
from nahgui.morphology.spellings import carry
from nahgui.project import spelling
from nahgui.project.core import Change, Project
from nahgui.project.gate import Gate, Written
from nahgui.store import judgements, layers
from nahgui.store import morphology as stored
from nahgui.store.history import Manner
from nahgui.store.judgements import Kind
from nahgui.store.morphology import Listing, Word
from nahgui.text.folding import fold, tidy


@dataclass(frozen=True)
class Imported:
    added: int
    unchanged: int
    conflicts: list[str]  # Words that the project had decided otherwise.

    def kept(self) -> str:
        return n_(
            "{n} word is cut differently in the file, and keeps your decision: {words}",
            "{n} words are cut differently in the file, and keep your decisions: {words}",
            len(self.conflicts),
            words=", ".join(self.conflicts[:12]),
        )


@dataclass(frozen=True)
class Option:
    morphs: Morphs
    chance: float = 0.0
    spelling: str = ""  # Another spelling that was confirmed so, if that is where it comes from.


def as_form(typed: str) -> str:
    return tidy(typed).lower()


def words(project: Project, forms: Iterable[str], side: int = 0) -> dict[str, Word]:
    return stored.words(project.db, side, forms)


def word(project: Project, form: str, side: int = 0) -> Word:
    return words(project, [form], side)[form]


def listed(
    project: Project, listing: Listing = "queue", containing: str = "", side: int = 0
) -> list[str]:
    """The queue has the undecided forms, first those that would teach the model most."""
    typed = fold(tidy(containing))
    found = stored.listed(project.db, side, listing, typed)
    if not found and (uncut := unmarked(typed)) not in (typed, ""):
        # A word may be sought as it is shown, cut into morphs.
        return stored.listed(project.db, side, listing, uncut)
    return found


def annotations(project: Project, side: int = 0) -> dict[str, Morphs]:
    """The gold standard: the words that a person confirmed as a whole."""
    return stored.decisions(project.db, side, whole=True)


def review_progress(project: Project, side: int = 0) -> tuple[int, int]:
    """Confirmed words, and the words that have been segmented."""
    confirmed = stored.confirmed_count(project.db, side)
    return confirmed, max(confirmed, last_training(project, side).get("words", 0))


def last_training(project: Project, side: int = 0) -> dict[str, Any]:
    """Its `settings`, and how many `words` and `confirmed` words there were. Empty before one."""
    return project.remembered(f"morph_model:{side}", {})


def unsegmented(project: Project, side: int = 0) -> int:
    """How many words have no proposal, having come after the last training."""
    return stored.unsegmented_count(project.db, side)


def checked(form: str, morphs: Sequence[str]) -> Morphs:
    """The form, cut as these morphs say."""
    found = None if " " in form else parse_morphs(form, as_form(" ".join(morphs)))
    if not found:
        raise UserError(
            _("The morphs “{morphs}” do not spell “{word}”.", morphs=" ".join(morphs), word=form)
        )
    return found


def confirm(project: Project, analyses: Annotations, side: int = 0) -> Change:
    """Settle each form's morphs, wherever it occurs. No training changes them."""
    settled = {as_form(form): checked(as_form(form), morphs) for form, morphs in analyses.items()}
    subject = ", ".join("-".join(morphs) for morphs in list(settled.values())[:20])
    manner: Manner = "single" if len(settled) == 1 else "bulk"
    with project.edit(N_("Confirm morphs"), subject, manner) as change:
        stored.decide(project.db, side, settled, whole=True)
    return change


def reopen(project: Project, forms: Sequence[str], side: int = 0) -> Change:
    """Take decisions back, so that the model's proposals apply again."""
    with project.edit(N_("Reopen a word's morphs"), ", ".join(forms)) as change:
        judgements.withdraw(project.db, Kind.MORPHS, ((side, as_form(form)) for form in forms))
    return change


def other_spellings(project: Project, form: str, side: int = 0) -> list[Word]:
    """The form's accepted variants and the forms with its spelling key, the commonest first."""
    alike = stored.forms_with_key(project.db, side, spelling.rules(project, side).key(form))
    found = words(project, {*spelling.variants_of(project, side, [form]), *alike} - {form}, side)
    return sorted(found.values(), key=lambda other: (-other.count, other.form))


def offer(
    project: Project, morphs: Sequence[str], side: int = 0, only_accepted: bool = False
) -> dict[str, Morphs]:
    """An analysis, carried over to the word's other spellings that are still undecided."""
    others = other_spellings(project, "".join(morphs), side)
    if only_accepted:
        accepted = spelling.variants_of(project, side, ["".join(morphs)])
        others = [other for other in others if other.form in accepted]
    return {other.form: carry(morphs, other.form) for other in others if not other.stamp}


def options(project: Project, of: Word, most: int = 4, side: int = 0) -> list[Option]:
    """To choose from: how its other spellings were confirmed, then the rest by probability."""
    found: dict[Morphs, Option] = {}
    for other in other_spellings(project, of.form, side):
        if other.confirmed:
            morphs = carry(other.morphs, of.form)
            found.setdefault(morphs, Option(morphs, spelling=other.form))
    if of.proposal:
        # The proposal weighs each boundary alone, so it may not be the likeliest whole.
        proposed = Option(of.proposal.morphs, of.proposal.confidence())
        for option in proposed, *starmap(Option, of.proposal.alternatives(most)):
            found.setdefault(option.morphs, option)
    return sorted(list(found.values())[:most], key=lambda one: (not one.spelling, -one.chance))


def similar_confirmed(project: Project, form: str, most: int = 6, side: int = 0) -> list[Morphs]:
    """Confirmed words that share long stretches with this one: how was it done before?"""
    parts = {form[at : at + size] for size in (3, 5) for at in range(max(len(form) - size, 0) + 1)}
    found = [tuple(m.split()) for m in stored.confirmed_containing(project.db, side, parts, 30)]
    found = [morphs for morphs in found if "".join(morphs) != form]
    return sorted(found, key=lambda m: LCSseq.normalized_distance("".join(m), form))[:most]


def read_gold(path: Path) -> dict[str, Morphs]:
    """An annotation file, with its words as the project has them: composed, in lower case."""
    from nahgui.formats.annotations import read_annotations

    found: dict[str, Morphs] = {}
    for listed_word, morphs in read_annotations(Path(path)).items():
        found.setdefault(as_form(listed_word), checked(as_form(listed_word), morphs))
    return found


def import_annotations(
    project: Project, path: Path, replace: bool = False, side: int = 0
) -> Imported:
    """Confirm a file's words. Those decided otherwise here stay so, unless `replace`."""
    given = read_gold(path)
    mine = annotations(project, side)
    changed = stored.decisions(project.db, side, whole=False) | mine
    conflicts = [form for form, morphs in given.items() if changed.get(form, morphs) != morphs]
    new = {
        form: morphs
        for form, morphs in given.items()
        if mine.get(form) != morphs and (replace or changed.get(form, morphs) == morphs)
    }
    with project.edit(N_("Import segmented words"), Path(path).name, "bulk"):
        stored.decide(project.db, side, new, whole=True)
    return Imported(len(new), sum(mine.get(form) == given[form] for form in given), conflicts)


def gold_table(
    project: Project, side: int = 0, gate: Gate | None = None
) -> tuple[Sequence[str], Sequence[Sequence[str]]]:
    gate = gate or Gate(project)
    rows = gate.passing(stored.gold_rows(project.db, side), lambda row: gate.lets_words(row[0]))
    return ("form", "morphs", "author", "time"), [
        (form, morphs, gate.pseudonym("annotator", author), time)
        for form, morphs, author, time in rows
    ]


def shared_analyses(project: Project, side: int, gate: Gate) -> dict[str, str]:
    """Each form that may leave the project, with its morphs as decided or else as proposed."""
    every, decided = layers.morphs(project.db, side), annotations(project, side)
    shared = gate.passing(
        sorted(every), lambda f: gate.lets_words(f) if f in decided else gate.lets_proposal(f)
    )
    return {form: every[form] for form in shared}


def export_annotations(
    project: Project, path: Path, proposed: bool = False, side: int = 0, private: bool = False
) -> Written:
    """Write the confirmed words, or every word if `proposed`."""
    from nahgui.formats.annotations import write_annotations

    gate = Gate(project, private)
    if proposed:
        rows: Iterable[Sequence[str]] = shared_analyses(project, side, gate).items()
    else:
        rows = gold_table(project, side, gate)[1]
    analyses = {form: morphs.split() for form, morphs, *_who in rows}
    if not analyses and not gate.withheld:
        raise UserError(_("There are no segmented words to export yet."))
    write_annotations(gate.destination(path), analyses)
    return Written(Path(path), len(analyses), gate.withheld)
