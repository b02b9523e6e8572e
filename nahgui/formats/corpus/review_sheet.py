"""The workbook in which a colleague with only Excel reviews pairs."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from nahgui.errors import UserError
from nahgui.formats.corpus.naming import Languages
from nahgui.formats.corpus.states import verdict_named
from nahgui.formats.plain import clean
from nahgui.formats.tables import read_numbered
from nahgui.formats.workbook import Page, write_workbook
from nahgui.i18n import N_, _

VERDICTS = {"confirmed": N_("confirmed"), "rejected": N_("rejected")}
_VERDICT_COLUMN = 3


class Entry(NamedTuple):
    """What a colleague may change. The verdict is a key of `VERDICTS`, or empty."""

    source: str
    target: str
    verdict: str
    note: str

    def prints(self) -> list[str]:
        """Short fingerprints, which tell later who changed which cell."""
        return [_print(clean(cell)) for cell in self]


@dataclass(frozen=True)
class Returned:
    row: int
    id: str
    entry: Entry  # A verdict that is not understood stays as it was typed.
    sent: Sequence[str]  # The fingerprints as sent; empty if the row is not one that was sent.


def _print(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=5).hexdigest()


def write_review(path: Path, languages: Languages, rows: Iterable[tuple[str, str, Entry]]) -> None:
    """Each row is an id, its text's title, and the entry."""

    def table() -> Iterator[Sequence[str]]:
        names = [f"{language.name} ({language.code})" for language in languages]
        yield ["id", *names, _("Verdict"), _("Note"), _("Text"), "check"]
        for identifier, title, entry in rows:
            shown = entry._replace(verdict=_(VERDICTS[entry.verdict]) if entry.verdict else "")
            yield [identifier, *shown, title, "/".join([_print(identifier), *entry.prints()])]

    verdicts = [_(verdict) for verdict in VERDICTS.values()]
    advice = [
        _("How to review"),
        _("Correct either text in its own cell."),
        _(
            "Under Verdict, choose “{yes}” for a true translation and “{no}” for one that is not.",
            yes=verdicts[0],
            no=verdicts[1],
        ),
        _("Write any remark under Note."),
        _("You may sort, filter or delete whole rows. Keep the id and the hidden column."),
        _("Save the file as an Excel workbook and send it back."),
    ]
    pages = {
        _("Pairs to review"): Page(
            table(), [8, 60, 60, 14, 32, 24, 0], {_VERDICT_COLUMN: verdicts}
        ),
        _("Instructions"): Page([[line] for line in advice], [110]),
    }
    write_workbook(path, pages)


def read_review(path: Path, languages: Languages) -> list[Returned]:
    names = [
        "|".join([each.code, *(f"{name} ({each.code})" for name in (each.name, *each.aliases))])
        for each in languages
    ]
    returned = []
    for row, cells in read_numbered(
        path, ["id", *names, "verdict|veredicto", "note|nota", "check"]
    ):
        identifier, source, target, verdict, note, check = cells
        seal, *sent = check.split("/")
        entry = Entry(source, target, verdict_named(verdict) or verdict, note)
        whole = seal == _print(identifier) and len(sent) == len(entry)
        returned.append(Returned(row, identifier, entry, sent if whole else ()))
    _refuse_slipped(path, [each for each in returned if each.sent])
    return returned


def _refuse_slipped(path: Path, rows: list[Returned]) -> None:
    """Sorting one column, or deleting one cell, puts texts beside the wrong translations."""
    for side in 0, 1:
        sent = {each.sent[side] for each in rows}
        slipped = [
            each.row
            for each in rows
            if (now := _print(each.entry[side])) != each.sent[side] and now in sent
        ]
        if len(slipped) > max(2, len(rows) // 20):
            raise UserError(
                _(
                    "From row {row} of {name}, texts have moved to other rows. A column was "
                    "sorted alone, or cells were inserted or deleted. Put them back in Excel.",
                    row=slipped[0],
                    name=path.name,
                )
            )
