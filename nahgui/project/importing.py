"""Importing files: previewed, all or nothing, and one step of undo."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from nahgui.errors import UserError
from nahgui.formats.incoming import Couple, IncomingText, Reading, TableView
from nahgui.formats.naming import Languages, readable
from nahgui.formats.plain import checksum
from nahgui.formats.plans import KINDS, Kind, Plan, guess_plans, no_partner
from nahgui.formats.reading import read_plan
from nahgui.formats.states import state_named
from nahgui.i18n import N_, _, n_
from nahgui.progress import Progress, silent
from nahgui.project import corpus
from nahgui.project.core import Project
from nahgui.project.tasks import Task
from nahgui.store import imports
from nahgui.store.beads import Bead, Sentence
from nahgui.store.history import Stamp
from nahgui.store.imports import Origin
from nahgui.store.texts import TextDetails

__all__ = ["KINDS", "Kind", "Plan"]

PREVIEW_PAIRS = 200


@dataclass(frozen=True)
class Preview:
    """What a plan would add. It holds only the first rows, however large the file."""

    plan: Plan
    texts: Sequence[TextDetails] = ()
    rows: Sequence[Couple] = ()
    sizes: tuple[int, int, int] = (0, 0, 0)  # Rows with a source, with a target, and with both.
    checksums: Sequence[str] = ()
    notices: Sequence[str] = ()
    table: TableView | None = None
    refusal: str = ""

    def summary(self) -> str:
        source, target, pairs = self.sizes
        if self.plan.kind == "prose":
            return _("{source:,} and {target:,} paragraphs", source=source, target=target)
        if self.plan.kind == "monolingual":
            return n_("{n} paragraph", "{n} paragraphs", source + target)
        return n_("{n} pair", "{n} pairs", pairs)


@dataclass
class Imported:
    texts: list[int] = field(default_factory=list)
    unaligned: list[int] = field(default_factory=list)  # Running texts, still one bead each.
    pairs: int = 0
    notices: list[str] = field(default_factory=list)

    def summary(self) -> str:
        texts = n_("{n} text", "{n} texts", len(self.texts))
        if not self.pairs:
            return _("Imported {texts}.", texts=texts)
        pairs = n_("{n} pair", "{n} pairs", self.pairs)
        return _("Imported {pairs} in {texts}.", pairs=pairs, texts=texts)


def import_files(
    project: Project,
    paths: Iterable[Path | str],
    kind: Kind | None = None,
    *,
    again: bool = False,
    progress: Progress = silent,
    **details: str | bool,
) -> Imported:
    """Import with the guessed plans. The details are those of `TextDetails`, such as `dialect`."""
    chosen = [replace(plan, details=details) for plan in plans(project, paths, kind)]
    return importing(chosen, again).run(project, progress)


def plans(
    project: Project,
    paths: Iterable[Path | str],
    kind: Kind | None = None,
    keep_order: bool = False,
) -> list[Plan]:
    """With nobody to see a preview, a file is monolingual only if `kind` says so."""
    guessed = guess_plans([Path(path) for path in paths], project.profiles, kind, keep_order)
    for plan in guessed:
        if plan.kind == "monolingual" and kind is None:
            raise UserError(no_partner(plan.paths[0]))
    return guessed


def preview(plan: Plan, languages: Languages) -> Preview:
    try:
        reading = read_plan(plan, languages)
    except (UserError, OSError) as error:
        return Preview(plan, refusal=str(error))
    rows = [row for text in reading.texts for row in text.rows]
    return Preview(
        plan,
        [_details(plan, text) for text in reading.texts],
        [(source[:500], target[:500]) for source, target in rows[:PREVIEW_PAIRS]],
        (sum(bool(r[0]) for r in rows), sum(bool(r[1]) for r in rows), sum(map(all, rows))),
        [text.checksum() for text in reading.texts],
        reading.notices,
        reading.table,
        reading.refusal,
    )


def imported_before(project: Project, checksums: Iterable[str]) -> list[Origin]:
    return [found for each in checksums if (found := imports.with_checksum(project.db, each))]


def origin(project: Project, text_id: int) -> Origin | None:
    return imports.of_text(project.db, text_id)


def told_again(earlier: Origin) -> str:
    return _(
        "Imported before, on {date}, as “{title}”.", date=earlier.time[:10], title=earlier.title
    )


def importing(chosen: Sequence[Plan], again: bool = False) -> Task[Imported]:
    """Texts that the project already has are skipped, unless `again`."""
    return Task(_("Importing"), partial(_read, chosen), partial(_store, again))


_Read = tuple[Plan, Reading, list[Path]]


def _read(
    chosen: Sequence[Plan], project: Project, scratch: Path, progress: Progress
) -> list[_Read]:
    read = []
    for number, plan in enumerate(chosen):
        progress(number / len(chosen), readable(plan.name))
        reading = read_plan(plan, project.profiles)
        if reading.refusal:
            raise UserError(reading.refusal)
        read.append((plan, reading, [_copy(path, scratch) for path in plan.paths]))
    return read


def _copy(path: Path, scratch: Path) -> Path:
    folder = scratch / checksum(path)[:12]
    folder.mkdir(exist_ok=True)
    return Path(shutil.copyfile(path, folder / path.name))


def _store(again: bool, project: Project, read: list[_Read]) -> Imported:
    done = Imported()
    subject = readable(", ".join(plan.name for plan, _reading, _copies in read))
    copies_to_keep: set[Path] = set()
    with project.edit(N_("Import"), subject, "bulk") as change:
        for plan, reading, copies in read:
            checksums = [text.checksum() for text in reading.texts]
            earlier = [None if again else imports.with_checksum(project.db, c) for c in checksums]
            notices = [f"{told_again(e)} {_('Skipped.')}" for e in earlier if e]
            files = [readable(f"{copy.parent.name}/{copy.name}") for copy in copies]
            for text, digest, before in zip(reading.texts, checksums, earlier, strict=True):
                if before is None:
                    beads = _beads(project, plan.kind, text, change.stamp)
                    text_id = corpus.add_text(project, _details(plan, text), beads)
                    imports.record(project.db, text_id, digest, files, change.stamp.time)
                    done.texts.append(text_id)
                    done.unaligned += [text_id] * (plan.kind == "prose")
                    done.pairs += text.pairs * (plan.kind != "prose")
                    copies_to_keep.update(copies)
            notices += [] if all(earlier) else reading.notices
            done.notices += [f"{readable(plan.name)}: {notice}" for notice in notices]
        if not done.texts:
            raise UserError("\n".join([*done.notices, _("There is nothing new to import.")]))
        for copy in copies_to_keep:
            kept = project.path("sources", copy.parent.name, copy.name)
            kept.parent.mkdir(parents=True, exist_ok=True)
            copy.replace(kept)
    return done


def _details(plan: Plan, text: IncomingText) -> TextDetails:
    details: dict[str, Any] = dict(text.details)
    return TextDetails(**details, monolingual=plan.kind == "monolingual")


def _beads(project: Project, kind: Kind, text: IncomingText, stamp: Stamp) -> Iterator[Bead]:
    if kind == "prose":
        source, target = (_running(project, side, text.rows) for side in (0, 1))
        yield Bead(source, target)
        return
    for bead in corpus.passages(project, text.rows):
        status = state_named(text.states[bead.passage]) if text.states else None
        yield replace(bead, status=status, stamp=stamp) if status and status != "proposed" else bead


def _running(project: Project, side: int, rows: list[Couple]) -> tuple[Sentence, ...]:
    return tuple(
        sentence._replace(starts_paragraph=index == 0)
        for row in rows
        for index, sentence in enumerate(corpus.split_sentences(row[side], project.profiles[side]))
    )
