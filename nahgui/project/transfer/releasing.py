"""A release: one folder with the splits, the gold standards, checksums and a datasheet."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from nahgui.formats.atomic import new_folder
from nahgui.formats.corpus.datasheet import Datasheet, Tally, write_datasheet
from nahgui.formats.corpus.naming import readable
from nahgui.formats.plain import checksum, write_lines
from nahgui.formats.tables import write_table
from nahgui.i18n import _, n_
from nahgui.progress import Progress, part, silent
from nahgui.project import alignment, corpus, morphology, variants
from nahgui.project.core import Project
from nahgui.project.layers import LAYERS
from nahgui.project.lexicon import dictionary, word_classes
from nahgui.project.testsets import frozen, splits, training
from nahgui.project.transfer import exporting
from nahgui.project.transfer.exporting import SHARED, Choice, Chosen, Exported
from nahgui.store.beads import Selection
from nahgui.text.folding import fold
from nahgui.text.tokens import forms

_WORDED = "form", "cluster", "standard"  # Columns of gold tables that hold words of the corpus.
_PERSONAL = "author", "time"  # A login name and working hours are not for publication.
_Table = tuple[Sequence[str], Sequence[Sequence[Any]]]


def release(
    project: Project, folder: Path | str, choice: Choice = SHARED, progress: Progress = silent
) -> Exported:
    """Write a new folder, whole or not at all. It has the choice's split, or else the newest."""
    folder, choice = Path(folder), replace(choice, part=None, frozen=None)
    exporting.check_destination(project, folder)
    with new_folder(folder) as draft:
        parts, facts = _corpus(project, choice, part(progress, 0, 0.5))
        tests = _frozen(project, choice, facts)
        for number, (name, chosen) in enumerate((parts | tests).items()):
            progress(0.5 + 0.3 * number / len(parts | tests), name)
            (draft / name).parent.mkdir(exist_ok=True)
            for suffix in "txt", "tsv":
                exporting.write(project, draft / f"{name}.{suffix}", chosen)
        progress(0.8, _("Gold standards"))
        gold = []
        for name, what, (header, rows) in _gold(project, choice):
            if rows:
                (draft / "gold").mkdir(exist_ok=True)
                write_table(draft / f"gold/{name}.tsv", header, rows)
                gold.append((f"gold/{name}.tsv", what, len(rows)))
        progress(0.9)
        withheld = sum(chosen.withheld for chosen in parts.values())
        facts += filter(None, [exporting.told_withheld(withheld)])
        write_datasheet(draft / "DATASHEET.md", _datasheet(project, parts, tests, facts, gold))
        files = sorted(path.relative_to(draft).as_posix() for path in draft.rglob("*.*"))
        write_lines(draft / "SHA256SUMS", (f"{checksum(draft / name)}  {name}" for name in files))
    return Exported(sum(chosen.count for chosen in parts.values()), [folder], withheld)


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


def _gold(project: Project, choice: Choice) -> Iterator[tuple[str, str, _Table]]:
    titles = {text.title for text in corpus.texts(project) if choice.takes(text.id, text.details)}
    columns, beads = alignment.gold_table(project)  # It never has private texts.
    yield (
        "alignment",
        _("Confirmed and rejected beads"),
        (columns, [b for b in beads if b[0] in titles]),
    )
    tables: list[tuple[str, str, _Table]] = [
        ("dictionary", _("Confirmed dictionary entries"), dictionary.gold_table(project)),
        ("word-classes", _("Named word classes"), word_classes.gold_table(project)),
    ]
    for side, code in enumerate(project.languages):
        tables += [
            (
                f"variants.{code}",
                _("Accepted spelling variants"),
                variants.gold_table(project, side),
            ),
            (f"morphs.{code}", _("Confirmed segmentations"), morphology.gold_table(project, side)),
        ]
    secret = set() if choice.private else _words_not_to_share(project)
    for name, what, (header, rows) in tables:
        worded = [n for n, title in enumerate(header) if title in (*_WORDED, *project.languages)]
        public = [row for row in rows if all(secret.isdisjoint(row[n].split()) for n in worded)]
        kept = [n for n, title in enumerate(header) if title not in _PERSONAL]
        yield name, what, ([header[n] for n in kept], [[row[n] for n in kept] for row in public])


def _words_not_to_share(project: Project) -> set[str]:
    """Words that only private texts have, such as the names of people."""

    def words(selection: Selection) -> set[str]:
        return {
            form
            for pair in corpus.pairs(project, selection)
            for text, profile in zip((pair.source, pair.target), project.profiles, strict=True)
            for form in forms(text, profile)
        }

    private = [text.id for text in corpus.texts(project) if text.details.private]
    secret = words(replace(corpus.EVERYTHING, texts=private))
    return secret - words(replace(corpus.EVERYTHING, private=False)) if secret else secret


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
        [f"{profile.name} ({profile.code})" for profile in project.profiles],
        facts,
        list(by_part.items()),
        texts,
        gold,
        project.remembered("credits", ""),
    )
