"""Importing files: previewed, all or nothing, and one step of undo."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from nahgui.errors import UserError
from nahgui.formats.incoming import Couple, IncomingText, Reading
from nahgui.formats.naming import readable
from nahgui.formats.plain import checksum
from nahgui.formats.plans import KINDS, Kind, Plan, guess_plans, no_partner
from nahgui.formats.reading import read_plan
from nahgui.formats.states import state_named
from nahgui.i18n import N_, _, n_
from nahgui.progress import Progress, silent
from nahgui.project import corpus, shelf
from nahgui.project.core import Project
from nahgui.project.tasks import Task
from nahgui.store import imports
from nahgui.store.beads import Bead, Sentence
from nahgui.store.history import Stamp
from nahgui.store.imports import Origin
from nahgui.store.texts import TextDetails

__all__ = ["KINDS", "Kind", "Plan"]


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


def origin(project: Project, text_id: int) -> Origin | None:
    return imports.of_text(project.db, text_id)


def imported_before(project: Project, digest: str) -> str:
    """When and as what, or nothing if the project does not have these words."""
    if (earlier := imports.with_checksum(project.db, digest)) is None:
        return ""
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
        if reading.table and reading.table.is_review and not plan.columns:
            raise UserError(
                _(
                    "{name} is a review workbook, so its pairs are in a project already. Take it "
                    "in as a review, or choose its columns to import them as new pairs.",
                    name=plan.name,
                )
            )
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
            earlier = ["" if again else imported_before(project, t.checksum) for t in reading.texts]
            notices = [f"{told} {_('Skipped.')}" for told in earlier if told]
            files = [readable(f"{copy.parent.name}/{copy.name}") for copy in copies]
            for text, before in zip(reading.texts, earlier, strict=True):
                if not before:
                    beads = _beads(project, plan.kind, text, change.stamp)
                    text_id = corpus.add_text(project, details_of(plan, text), beads)
                    imports.record(project.db, text_id, text.checksum, files, change.stamp.time)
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


def details_of(plan: Plan, text: IncomingText) -> TextDetails:
    return shelf.changed(TextDetails("", monolingual=plan.kind == "monolingual"), **text.details)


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
