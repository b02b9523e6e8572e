"""The project's one lexicon: its morphemes, and the dictionary's words with their senses."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, get_args

from nahgui.errors import UserError, check_choice
from nahgui.formats.plain import clean
from nahgui.glossing.analysis import Analysis, Morph
from nahgui.i18n import N_, _
from nahgui.lexicon.entries import Entry, Example, MorphType, Sense, marked, word_pairs
from nahgui.project.core import Change, Project
from nahgui.project.words import form_counts
from nahgui.store import analyses, annotations, dictionary, judgements, lexicon
from nahgui.store.history import Manner, Stamp
from nahgui.store.judgements import Kind
from nahgui.text.folding import fold, tidy
from nahgui.text.profiles import profile

__all__ = ["Entry", "Example", "Sense"]

KINDS: dict[MorphType, str] = {
    "stem": N_("stem"),
    "prefix": N_("prefix"),
    "suffix": N_("suffix"),
    "infix": N_("infix"),
    "clitic": N_("clitic"),
    "word": N_("word"),
    "phrase": N_("phrase"),
    "": N_("morph"),
}


class Use(NamedTuple):
    form: str
    analysis: Analysis
    occurrences: int


class Added(NamedTuple):
    entries: list[Entry]  # One for each that was given, as the lexicon now has it.
    new: int


def gloss_language(project: Project, side: int = 0) -> str:
    """The language in which glosses are shown and typed: by default the project's other one."""
    return str(project.setting(f"glossing.{side}.language") or project.languages[1 - side])


def set_gloss_language(project: Project, language: str, side: int = 0) -> Change:
    with project.edit(N_("Change the language of glosses"), language) as change:
        project.set_setting(f"glossing.{side}.language", language_code(language))
    return change


def entries(project: Project, side: int = 0) -> list[Entry]:
    """By headword."""
    found = lexicon.everything(project.db, side).values()
    return sorted(found, key=lambda e: (fold(e.lemma or e.form), e.kind, e.id))


def containing(among: Iterable[Entry], sought: str) -> list[Entry]:
    """Those with these letters in a form or a gloss, ignoring case and accents."""
    wanted = fold(tidy(sought))

    def has(entry: Entry) -> bool:
        glosses = (gloss for sense in entry.senses for gloss in sense.glosses.values())
        return wanted in fold(" ".join([entry.headword, *entry.forms, *glosses]))

    return list(filter(has, among) if wanted else among)


def language_name(code: str) -> str:
    name = profile(code).name
    return _("English") if name == code == "en" else name


def language_code(typed: str) -> str:
    if not re.fullmatch(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{1,8})*", code := tidy(typed)):
        raise UserError(_("“{code}” is no language code. English is en.", code=code))
    return code.lower() if code.isalpha() else code


def languages(project: Project, side: int = 0) -> list[str]:
    """Those of the lexicon's glosses, first the one that is shown."""
    own = gloss_language(project, side), project.languages[1 - side]
    return list(dict.fromkeys([*own, *lexicon.languages(project.db)]))


def parts_of_speech(project: Project, side: int = 0) -> list[str]:
    """Those in use, the commonest first."""
    return lexicon.parts_of_speech(project.db, side)


def unused(project: Project, among: Iterable[Entry]) -> list[Entry]:
    """Those that no analysis or citation refers to."""
    used = analyses.senses_in_use(project.db)
    return [one for one in among if used.isdisjoint(sense.id for sense in one.senses)]


def by_id(project: Project, ids: Iterable[int]) -> dict[int, Entry]:
    return lexicon.by_id(project.db, ids)


def entry(project: Project, entry_id: int) -> Entry:
    found = by_id(project, [entry_id])
    if not found:
        raise UserError(_("That entry is no longer in the lexicon."))
    return found[entry_id]


def with_form(project: Project, form: str, side: int = 0) -> list[Entry]:
    """The homophones that have this form, allomorph or lemma."""
    return lexicon.with_forms(project.db, side, [tidy(form)])


def named(project: Project, headword: str, side: int = 0) -> Entry:
    """By its form or, to tell homophones apart, by its form and a gloss: `ti/2SG`."""
    form, _slash, gloss = tidy(headword).partition("/")
    found = [
        one
        for one in with_form(project, form.strip("-=") or form, side)
        if form in (one.headword, marked(one.form, one.kind), *one.forms)
        and (not gloss or any(gloss in sense.glosses.values() for sense in one.senses))
    ]
    if not found:
        raise UserError(_("The lexicon has no entry “{name}”.", name=headword))
    if found[1:]:
        names = (f"{form}/{sense.gloss('')}" for one in found for sense in one.senses[:1])
        raise UserError(_("Several entries fit. Name one of: {names}", names=", ".join(names)))
    return found[0]


def meanings(project: Project, senses: Iterable[int]) -> lexicon.Meanings:
    """For each sense's id, its entry and itself."""
    return lexicon.meanings(project.db, senses)


def glossed(
    project: Project, stored: Iterable[str], side: int = 0, language: str = ""
) -> dict[str, Analysis]:
    """Stored analyses as the lexicon now glosses them. A sense that it lacks is 0, with a gloss."""
    decoded = {value: analyses.decode(value) for value in set(stored)}
    senses = {morph.sense for analysis in decoded.values() for morph in analysis} - {0}
    known, language = meanings(project, senses), language or gloss_language(project, side)
    former = lexicon.former_glosses(project.db, senses - known.keys())

    def filled(morph: Morph) -> Morph:
        if morph.sense not in known:
            return morph._replace(gloss=former.get(morph.sense, ""), sense=0)
        of, sense = known[morph.sense]
        return Morph(morph.form, sense.gloss(language), of.kind, of.pos, morph.joint, sense.id)

    return {value: tuple(map(filled, analysis)) for value, analysis in decoded.items()}


def is_used(project: Project, of: Entry, times: int = 1) -> bool:
    """Whether at least so many analyses refer to it."""
    return analyses.count_with(project.db, of.side, [s.id for s in of.senses], times) == times


def uses(project: Project, of: Entry) -> list[Use]:
    """The analysed words that have one of its senses, the commonest first."""
    db, senses = project.db, [sense.id for sense in of.senses]
    own = analyses.occurrences_with(db, of.side, senses)
    counts = Counter((one.form, one.value) for one in own)
    usual = {form: row[0] for form, row in analyses.forms_with(db, of.side, senses).items()}
    rest = Counter(form_counts(project, of.side, usual))
    for (form, _value), count in analyses.counts(db, of.side, usual).items():
        rest[form] -= count
    for form, value in usual.items():
        counts[form, value] += max(rest[form], 0)
    shown = glossed(project, (value for _form, value in counts), of.side)
    return [Use(form, shown[value], count) for (form, value), count in counts.most_common()]


def preview(project: Project, changed: Entry) -> list[tuple[Use, Analysis]]:
    """Each word that would read otherwise if the entry were saved, and how it would read."""
    old, language = entry(project, changed.id), gloss_language(project, changed.side)
    changed = checked(changed)
    senses, respell = {sense.id: sense for sense in changed.senses}, _respelling(old, changed)

    def after(morph: Morph) -> Morph:
        if not morph.sense or morph.sense not in senses:
            return morph
        gloss = senses[morph.sense].gloss(language)
        return respell(morph)._replace(gloss=gloss, kind=changed.kind, pos=changed.pos)

    found = ((use, tuple(map(after, use.analysis))) for use in uses(project, old))
    return [(use, new) for use, new in found if new != use.analysis]


def save(project: Project, new: Entry) -> Entry:
    """Add an entry or, if it has an id, change it in every word that has it."""
    new = checked(new)
    label = N_("Change an entry") if new.id else N_("Add an entry to the lexicon")
    with project.edit(label, new.headword):
        if new.id:
            old = entry(project, new.id)
            if {sense.id for sense in new.senses} - {0, *(sense.id for sense in old.senses)}:
                raise UserError(_("That entry has changed in the meantime. Open it again."))
            _check_unused(project, old, but=new.senses)
            if old.form not in new.forms:
                _rewrite(project, old, _respelling(old, new))
        return entry(project, store(project, [new])[0].id)


def remove(project: Project, entry_id: int) -> Change:
    """Only one that no analysis uses."""
    old = entry(project, entry_id)
    with project.edit(N_("Remove an entry"), old.headword) as change:
        _check_unused(project, old)
        store(project, [], [entry_id])
    return change


def merge(project: Project, entry_id: int, into: int) -> Entry:
    """Make two entries one. The first's forms become allomorphs, and equal senses become one."""
    if entry_id == into:
        raise UserError(_("Choose two different entries."))
    gone, kept = entry(project, entry_id), entry(project, into)
    with project.edit(N_("Merge two entries"), f"{gone.headword}, {kept.headword}"):
        both, same = _united(kept, gone)
        _rewrite(project, gone, lambda m: m._replace(sense=same.get(m.sense, m.sense)))
        for sense, word in analyses.citations(project.db, same):
            annotations.remove(project.db, [word])
            annotations.add(project.db, word._replace(tier=analyses.citing(same[sense])))
        store(project, [both], [entry_id])
        return entry(project, into)


def add(project: Project, given: Iterable[Entry], source: str = "") -> Added:
    """Add entries in bulk, under a source's name. Nothing that the lexicon has is changed.

    One with the form, kind and a gloss of an entry that was there fills that entry's gaps.
    """
    given = [
        checked(replace(e, id=0, senses=tuple(replace(s, id=0) for s in e.senses))) for e in given
    ]
    with project.edit(N_("Add entries to the lexicon"), source, "bulk"):
        known: dict[tuple[int, str], list[Entry]] = {}
        for side in {one.side for one in given}:
            for old in lexicon.with_forms(project.db, side, (one.form for one in given)):
                known.setdefault((side, old.form), []).append(old)
        new = []
        for one in given:
            rivals = known.get((one.side, one.form), [])
            twin = next((old for old in rivals if _is_same(old, one)), None)
            new.append(_united(twin, one)[0] if twin else one)
            rivals[:] = [old for old in rivals if old is not twin]
        saved = store(project, new, by=stamp(project, source))
    return Added(saved, sum(not one.id for one in new))


def stamp(project: Project, source: str, manner: Manner = "bulk") -> Stamp:
    return project.stamp(manner)._replace(author=source or project.author)


def store(
    project: Project, new: Sequence[Entry], removed: Sequence[int] = (), by: Stamp | None = None
) -> list[Entry]:
    """Inside an edit. The dictionary's pairs follow, but work `by` a source reopens none."""
    db, old = project.db, by_id(project, [*removed, *(one.id for one in new)]).values()
    saved = lexicon.save(db, new, removed, by)
    dropped = {s.id for e in old for s in e.senses} - {s.id for e in saved for s in e.senses}
    annotations.remove(db, (word for _sense, word in analyses.citations(db, dropped)))

    def pairs(of: Iterable[Entry]) -> dict[tuple[str, str], int]:
        return {pair: sense.id for one in of for pair, sense in word_pairs(one, project.profiles)}

    before, after = pairs(old), pairs(saved)
    lost = before.keys() - after.keys()
    lost -= pairs(lexicon.with_forms(db, 0, (source for source, _target in lost))).keys()
    decided = dictionary.decisions(db, before.keys() ^ after.keys())
    notes = {before[pair]: decided[pair][1] for pair in lost & decided.keys()}
    verdicts: dict[tuple[str, str], Sequence[str] | None] = {
        pair: None for pair in lost & decided.keys() if decided[pair][0] == "confirmed"
    }
    for pair in after.keys() - before.keys() - (decided.keys() if by else set()):
        verdicts[pair] = (
            "confirmed",
            decided[pair][1] if pair in decided else notes.get(after[pair], ""),
        )
    judgements.record(db, Kind.ENTRY, dict(sorted(verdicts.items())), by)
    return saved


def checked(one: Entry) -> Entry:
    check_choice(one.kind, get_args(MorphType))

    def bare(form: str) -> str:
        return clean(form).strip("-=") or clean(form)

    def texts(by_language: Mapping[str, str]) -> dict[str, str]:
        return {clean(code): clean(text) for code, text in by_language.items() if clean(text)}

    def sense(old: Sense) -> Sense:
        examples = (Example(*map(clean, example)) for example in old.examples)
        kept = tuple(example for example in examples if example.text)
        return Sense(texts(old.glosses), texts(old.definitions), kept, old.id)

    if not (form := bare(one.form)):
        raise UserError(_("An entry needs a form."))
    return replace(
        one,
        form=form,
        senses=tuple(map(sense, one.senses)),
        pos=clean(one.pos),
        lemma=clean(one.lemma),
        allomorphs=tuple(sorted(set(map(bare, one.allomorphs)) - {form, ""})),
        note=clean(one.note),
    )


def _check_unused(project: Project, old: Entry, but: Sequence[Sense] = ()) -> None:
    kept = {sense.id for sense in but}
    going = replace(old, senses=tuple(sense for sense in old.senses if sense.id not in kept))
    if going.senses and (found := uses(project, going)):
        raise UserError(
            _(
                "These words are analysed with it: {words}. Change them first, or merge the entry "
                "into another.",
                words=", ".join(use.form for use in found[:8]) + "…" * (len(found) > 8),
            )
        )


def _respelling(old: Entry, new: Entry) -> Callable[[Morph], Morph]:
    """A form that is replaced is replaced in the words too. One that stays an allomorph is not."""
    own = {sense.id for sense in old.senses} if old.form not in new.forms else set()
    return lambda m: m._replace(form=new.form) if m.sense in own and m.form == old.form else m


def _rewrite(project: Project, of: Entry, change: Callable[[Morph], Morph]) -> None:
    """Each analysis stays its author's."""
    db, senses = project.db, [sense.id for sense in of.senses]

    def changed(stored: str) -> str:
        return analyses.encode([*map(change, analyses.decode(stored))])

    own = analyses.occurrences_with(db, of.side, senses)
    annotations.add(db, *(one._replace(value=changed(one.value)) for one in own))
    for form, (stored, by) in analyses.forms_with(db, of.side, senses).items():
        analyses.set_forms(db, of.side, {form: changed(stored)}, by)


def _share_a_gloss(one: Sense, other: Sense) -> bool:
    if not (one.glosses or other.glosses):
        return one.definitions == other.definitions
    return not one.glosses.items().isdisjoint(other.glosses.items())


def _is_same(old: Entry, new: Entry) -> bool:
    kinds = {old.kind, new.kind} - {""}
    alike = len(kinds) < 2 or kinds == {"stem", "word"}
    shared = (_share_a_gloss(one, other) for one in old.senses for other in new.senses)
    return alike and (any(shared) or not (old.senses or new.senses))


def _united(kept: Entry, other: Entry) -> tuple[Entry, dict[int, int]]:
    """With the sense that stands for each of the other's that it had already."""
    senses, same = list(kept.senses), {}
    for sense in other.senses:
        for at, own in enumerate(kept.senses):
            agree = all(own.glosses.get(code, g) == g for code, g in sense.glosses.items())
            if _share_a_gloss(own, sense) and (agree or not sense.id):
                own, same[sense.id] = senses[at], own.id
                senses[at] = Sense(
                    {**sense.glosses, **own.glosses},
                    {**sense.definitions, **own.definitions},
                    tuple({one.text: one for one in sense.examples + own.examples}.values()),
                    own.id,
                )
                break
        else:
            senses.append(sense)
    # A word of the dictionary is the citation form of the stem that takes it in.
    word = other.form if other.kind == "word" != kept.kind else ""
    both = replace(
        kept,
        senses=tuple(senses),
        kind=kept.kind or other.kind,
        pos=kept.pos or other.pos,
        lemma=kept.lemma or other.lemma or word,
        allomorphs=tuple(sorted({*kept.allomorphs, *other.forms} - {kept.form})),
        note=kept.note if other.note in kept.note else f"{kept.note} {other.note}".strip(),
    )
    return both, same
