"""A release: one folder with the splits, the gold standards, checksums and a datasheet."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from nahgui.errors import check_choice
from nahgui.formats.atomic import new_folder
from nahgui.formats.corpus.datasheet import Datasheet, Tally, write_datasheet
from nahgui.formats.corpus.naming import readable
from nahgui.formats.corpus.writing import write_pairs
from nahgui.formats.plain import checksum, write_lines
from nahgui.formats.tables import write_table
from nahgui.i18n import _, n_
from nahgui.progress import Progress, part, silent
from nahgui.project import alignment, corpus, edition, morphology, variants
from nahgui.project.alignment import review
from nahgui.project.core import Project
from nahgui.project.gate import Gate
from nahgui.project.layers import LAYERS
from nahgui.project.lexicon import dictionary, word_classes
from nahgui.project.team import agreement, annotators
from nahgui.project.testsets import frozen, splits, training
from nahgui.project.transfer import exporting
from nahgui.project.transfer.exporting import SHARED, Choice, Chosen, Exported
from nahgui.store.beads import Selection, loose_ids
from nahgui.store.judgements import Kind
from nahgui.text.folding import fold

_PERSONAL = "author", "time"  # Who worked when is not for publication.
_Table = tuple[Sequence[str], Sequence[Sequence[Any]]]


def release(
    project: Project, folder: Path | str, choice: Choice = SHARED, progress: Progress = silent
) -> Exported:
    """Write a new folder, whole or not at all. It has the choice's split, or else the newest."""
    gate = Gate(project, choice.private)
    folder, choice = gate.destination(folder), replace(choice, part=None, frozen=None)
    for column in choice.columns:
        check_choice(column, exporting.other_columns(project, choice))
    selection = exporting.selected(project, choice)
    with new_folder(folder) as draft:
        parts, facts = _corpus(project, choice, part(progress, 0, 0.5))
        tests = _frozen(project, choice, facts)
        for number, (name, chosen) in enumerate((parts | tests).items()):
            progress(0.5 + 0.3 * number / len(parts | tests), name)
            (draft / name).parent.mkdir(exist_ok=True)
            names, table = exporting.pair_table(project, chosen, gate, published=choice.columns)
            rows = list(table)
            for suffix in "txt", "tsv":
                write_pairs(draft / f"{name}.{suffix}", project.languages, names, rows)
        progress(0.8, _("Gold standards"))
        gold = []
        for name, what, (header, decided) in _gold(project, choice, gate, selection.ids):
            if decided:
                (draft / "gold").mkdir(exist_ok=True)
                write_table(draft / f"gold/{name}.tsv", header, decided)
                gold.append((f"gold/{name}.tsv", what, len(decided)))
        progress(0.9)
        withheld = sum(chosen.withheld for chosen in parts.values())
        alone = exporting.count_one_sided(project, selection)
        alone *= not (choice.one_sided and len(parts) == 1)
        facts += filter(None, [exporting.told_left_out(withheld, alone)])
        texts = {text.id for text in corpus.texts(project) if choice.takes(text.id, text.details)}
        facts += _audits(project, choice)
        sheet = _datasheet(project, parts, tests, facts, gold)
        sheet = replace(sheet, annotation=annotators.account(project, gate, texts))
        write_datasheet(draft / "DATASHEET.md", sheet)
        files = sorted(path.relative_to(draft).as_posix() for path in draft.rglob("*.*"))
        write_lines(draft / "SHA256SUMS", (f"{checksum(draft / name)}  {name}" for name in files))
    return Exported(sum(chosen.count for chosen in parts.values()), [folder], withheld, alone)


def _corpus(
    project: Project, choice: Choice, progress: Progress
) -> tuple[dict[str, Chosen], list[str]]:
    facts = [f"{_(LAYERS[choice.layer])}."]
    if choice.split is None and not splits.splits(project):
        whole = exporting.choose(project, choice)
        facts.append(_("The corpus is not split, and any frozen test pairs are also in it."))
        return {"corpus/all": replace(whole, pairs=list(whole.pairs))}, facts
    split = splits.split(project, choice.split)
    found = training.parts(project, split, choice.layer, progress)
    facts.append(
        _("The split is “{name}”, drawn with seed {seed}.", name=split.name, seed=split.plan.seed)
    )
    if found.kept_out:
        facts.append(
            n_(
                "{n} pair is in no part, because it repeats or resembles a held-out pair.",
                "{n} pairs are in no part, because they repeat or resemble held-out pairs.",
                len(found.kept_out),
            )
        )
    if loose := 0 if split.plan.loose else len(loose_ids(project.db)):
        facts.append(
            n_(
                "{n} loose translation is in no part.",
                "{n} loose translations are in no part.",
                loose,
            )
        )
    return {
        f"corpus/{n}": exporting.among(project, found[n], choice) for n in exporting.PARTS
    }, facts


def _frozen(project: Project, choice: Choice, facts: list[str]) -> dict[str, Chosen]:
    tests = {}
    for number, kept in enumerate(frozen.frozen_sets(project), 1):
        chosen = exporting.choose(project, replace(choice, frozen=kept.id))
        if chosen.count:
            # The user's name for it may hold anything, and a file's name may not.
            name = (
                "frozen/" + "-".join([str(number), *re.findall("[a-z0-9]+", fold(kept.name))])[:60]
            )
            tests[name] = chosen
            facts.append(
                _(
                    "{files} has {count:,} of the {size:,} pairs of the test set “{name}”, frozen "
                    "on {date} with the checksum {checksum}.",
                    files=name,
                    count=chosen.count,
                    size=kept.size,
                    name=kept.name,
                    date=kept.time[:10],
                    checksum=kept.checksum,
                )
            )
    return tests


def _gold(
    project: Project, choice: Choice, gate: Gate, ids: Collection[int] | None
) -> Iterator[tuple[str, str, _Table]]:
    texts = {text.id for text in corpus.texts(project) if choice.takes(text.id, text.details)}
    basis = agreement.basis_of(project)

    def based(
        table: _Table, kind: Kind, subject: Callable[[Sequence[Any]], Sequence[Any]]
    ) -> _Table:
        return [*table[0], "basis"], [[*row, basis(kind, subject(row))] for row in table[1]]

    def of_forms(table: _Table, kind: Kind, side: int) -> _Table:
        return based(table, kind, lambda row: (side, row[0]))

    beads = alignment.gold_table(project, gate, texts, ids, basis)
    entries = based(dictionary.gold_table(project, gate), Kind.ENTRY, lambda row: row[:2])
    classes = based(
        word_classes.gold_table(project, gate),
        Kind.CLASS,
        lambda row: (project.languages.index(row[0]), row[1]),
    )
    tables: list[tuple[str, str, _Table]] = [
        ("alignment", _("Confirmed and rejected beads"), beads),
        ("dictionary", _("Confirmed dictionary entries"), entries),
        ("word-classes", _("Named word classes"), classes),
    ]
    for side, code in enumerate(project.languages):
        clusters = of_forms(variants.gold_table(project, side, gate), Kind.VARIANT, side)
        tables.append((f"variants.{code}", _("Accepted spelling variants"), clusters))
        spelt = edition.gold_table(project, side, gate, texts, ids, basis)
        tables.append((f"normalised.{code}", _("Words with their normalised spellings"), spelt))
        morphs = of_forms(morphology.gold_table(project, side, gate), Kind.MORPHS, side)
        tables.append((f"morphs.{code}", _("Confirmed segmentations"), morphs))
    for name, what, (header, rows) in tables:
        kept = [n for n, title in enumerate(header) if title not in _PERSONAL]
        yield name, what, ([header[n] for n in kept], [[row[n] for n in kept] for row in rows])


def _audits(project: Project, choice: Choice) -> Iterator[str]:
    """The error rates that were measured on released texts alone."""
    texts = corpus.texts(project)
    titles: dict[int | None, str] = {
        text.id: text.title
        for text in texts
        if choice.takes(text.id, text.details) and (choice.private or not text.details.private)
    }
    if len(titles) == len(texts):
        titles[None] = readable(project.name)
    for scope, audit in review.audits(project).items():
        if scope in titles and audit.errors.out_of:
            yield _(
                "Random audit of the alignment of “{title}”: {result}",
                title=titles[scope],
                result=audit.summary(),
            )


def _datasheet(
    project: Project,
    parts: dict[str, Chosen],
    tests: dict[str, Chosen],
    facts: list[str],
    gold: list[tuple[str, str, int]],
) -> Datasheet:
    confirmed = corpus.beads(project, Selection(statuses=["confirmed"]))
    manners = {bead.id: bead.stamp.manner for bead in confirmed if bead.stamp}
    by_part: dict[str, Tally] = {name: Tally(knows_bulk=name in parts) for name in parts | tests}
    by_text: dict[int, Tally] = defaultdict(Tally)
    for name, chosen in (parts | tests).items():
        for pair in chosen.pairs:
            # A frozen pair is not vouched for by what was confirmed after it was frozen.
            manner = manners.get(pair.id) if getattr(pair, "live", True) else None
            single = getattr(pair, "verified", False) or manner == "single"
            source, target = pair.source.count(" ") + 1, pair.target.count(" ") + 1
            for tally in (by_part[name], by_text[pair.text_id])[: 1 + (name in parts)]:
                tally.pairs += 1
                tally.source_words += source
                tally.target_words += target
                tally.one_by_one += single
                tally.in_bulk += manner == "bulk" and not single
    texts = [
        (
            (text.title, text.details.dialect, text.details.source, text.details.licence),
            by_text[text.id],
        )
        for text in corpus.texts(project)
        if text.id in by_text
    ]
    return Datasheet(
        readable(project.name),
        date.today().isoformat(),
        [p.code if p.name == p.code else f"{p.name} ({p.code})" for p in project.profiles],
        facts,
        list(by_part.items()),
        texts,
        gold,
        _(project.remembered("credits", "")),
    )
