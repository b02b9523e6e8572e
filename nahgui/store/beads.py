"""Beads: runs of source and target sentences, in their text's order."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any, Literal, NamedTuple

from nahgui.errors import UserError
from nahgui.i18n import _
from nahgui.store.database import EACH, Database, each
from nahgui.store.history import Stamp
from nahgui.store.lazy_keys import LazyKeys

SOURCE, TARGET = 0, 1

# Only a proposed bead is the machine's. An edited one was shaped by a person, not yet judged.
Status = Literal["proposed", "edited", "confirmed", "rejected"]
NOT_REJECTED: tuple[Status, ...] = ("proposed", "edited", "confirmed")

COLUMNS = (
    "id, text_id, position, passage, source, target, marks, "
    "status, confidence, reason, note, author, time, manner"
)
_INSERT = f"INSERT INTO beads ({COLUMNS}, shape) VALUES ({', '.join('?' * 15)})"
_UPDATE = (
    f"UPDATE beads SET ({COLUMNS.removeprefix('id, ')}, shape) = "
    f"({', '.join(f'?{n}' for n in range(2, 16))}) WHERE id = ?1"
)
_ROOM = 1024  # Positions for each character, so that a text never needs renumbering.


class Sentence(NamedTuple):
    text: str  # Tidied, so it has no line break. Empty only if a correction removed it.
    original: str | None = None  # As imported, once `text` is a correction of it.
    starts_paragraph: bool = False

    @property
    def imported(self) -> str:
        return self.text if self.original is None else self.original

    def corrected(self, text: str) -> "Sentence":
        return self._replace(text=text, original=None if text == self.imported else self.imported)


@dataclass(frozen=True, slots=True)
class Bead:
    source: tuple[Sentence, ...]
    target: tuple[Sentence, ...]
    passage: int = 0  # A stretch whose two ends are known to correspond, such as a table's row.
    status: Status = "proposed"
    confidence: float | None = None  # None until an aligner has looked at it.
    reason: str = ""
    note: str = ""
    stamp: Stamp | None = None
    id: int = 0  # This and the next two are given by the store.
    text_id: int = 0
    position: int = 0

    def sentences(self, side: int) -> tuple[Sentence, ...]:
        return self.target if side else self.source

    def text(self, side: int) -> str:
        return " ".join(sentence.text for sentence in self.sentences(side) if sentence.text)

    @property
    def was_read(self) -> bool:
        """Confirmed by someone who looked at this very bead."""
        return self.status == "confirmed" and not self.in_bulk

    @property
    def in_bulk(self) -> bool:
        return self.status == "confirmed" and self.stamp is not None and self.stamp.manner == "bulk"

    def with_side(self, side: int, sentences: Iterable[Sentence]) -> "Bead":
        new = tuple(sentences)
        return replace(self, target=new) if side else replace(self, source=new)


class Pair(NamedTuple):
    """A bead as plain text."""

    id: int
    text_id: int
    source: str
    target: str
    status: Status

    def text(self, side: int) -> str:
        return self.target if side else self.source


@dataclass(frozen=True)
class Selection:
    """Which beads are meant. By default, every two-sided pair that is not rejected."""

    texts: Sequence[int] | None = None
    dialects: Sequence[str] | None = None
    statuses: Sequence[Status] | None = NOT_REJECTED
    one_sided: bool = False  # This and the next: whether to include those too.
    monolingual: bool = False
    private: bool = True

    def where(self) -> tuple[str, list[Any]]:
        """The condition on `beads` (or `bead_counts`, but for `one_sided`), and its values."""
        texts, values = ["true"], []
        for column, chosen in ("id", self.texts), ("dialect", self.dialects):
            if chosen is not None:
                texts.append(f"{column} IN {EACH}")
                values.append(each(chosen))
        texts += ["NOT monolingual"] * (not self.monolingual) + ["NOT private"] * (not self.private)
        sql = f"text_id IN (SELECT id FROM texts WHERE {' AND '.join(texts)})"
        if self.statuses is not None:
            sql += f" AND +status IN {EACH}"
            values.append(each(self.statuses))
        return sql + ("" if self.one_sided else f" AND {TWO_SIDED}"), values


TWO_SIDED = "shape GLOB '[1-9]*:[1-9]*'"
PAIRS = Selection()
ALL_BEADS = Selection(statuses=None, one_sided=True)
EVERYTHING = Selection(statuses=None, one_sided=True, monolingual=True)


def _row(bead: Bead, bead_id: int, text_id: int, position: int) -> tuple[Any, ...]:
    sides = bead.source, bead.target
    marks = [
        (side, index, sentence.original, sentence.starts_paragraph)
        for side, sentences in enumerate(sides)
        for index, sentence in enumerate(sentences)
        if sentence.original is not None or sentence.starts_paragraph
    ]
    source, target = ([sentence.text for sentence in sentences] for sentences in sides)
    return (
        *(bead_id, text_id, position, bead.passage, "\n".join(source), "\n".join(target)),
        json.dumps(marks, ensure_ascii=False) if marks else None,
        *(bead.status, bead.confidence, bead.reason, bead.note),
        *(astuple(bead.stamp) if bead.stamp else ("", "", "")),
        f"{sum(map(bool, source))}:{sum(map(bool, target))}",
    )


def from_row(row: Sequence[Any]) -> Bead:
    """A bead from the values of `COLUMNS`."""
    bead_id, text_id, position, passage, source, target, marks, status, confidence = row[:9]
    sides = [[*map(Sentence, text.split("\n"))] if text else [] for text in (source, target)]
    for side, index, original, starts_paragraph in json.loads(marks) if marks else ():
        sentences = sides[side] = sides[side] or [Sentence("")]
        sentences[index] = Sentence(sentences[index].text, original, starts_paragraph)
    stamp = Stamp(*row[11:14]) if row[13] else None
    return Bead(
        *(tuple(sides[0]), tuple(sides[1]), passage, status, confidence, row[9], row[10], stamp),
        *(bead_id, text_id, position),
    )


def _weight(bead: Bead) -> int:
    return 1 + sum(len(sentence.imported) for sentence in bead.source + bead.target)


def append(db: Database, text_id: int, beads: Iterable[Bead]) -> None:
    """Fill a text that has no beads yet."""

    def rows() -> Iterator[tuple[Any, ...]]:
        position = 0
        for bead in beads:
            yield _row(bead, db.new_id(), text_id, position)
            position += _ROOM * _weight(bead)

    db.execute_many(_INSERT, rows())


def update(db: Database, beads: Iterable[Bead]) -> None:
    """Store changed copies of stored beads, in their places."""
    rows = [_row(bead, bead.id, bead.text_id, bead.position) for bead in beads]
    if db.execute_many(_UPDATE, rows) != len(rows):
        raise stale()


def stale() -> UserError:
    return UserError(_("Those sentences have changed in the meantime. Look at them again."))


def _imported_letters(beads: Sequence[Bead], side: int) -> str:
    return "".join(s.imported for bead in beads for s in bead.sentences(side)).replace(" ", "")


def overruled(db: Database, step: int) -> bool:
    """Whether a step changed a bead that a person had decided on."""
    sql = "SELECT 1 FROM undo_beads WHERE undo_step = ? AND status != 'proposed' LIMIT 1"
    return bool(db.value(sql, [step]))


def replace_run(db: Database, old: Sequence[Bead], new: Sequence[Bead]) -> list[Bead]:
    """Put `new` in the place of consecutive beads. One with an old one's sentences keeps its id."""
    text_id, start = old[0].text_id, old[0].position
    if neighbours(db, old[0], 0, len(old) - 1) != list(old):
        raise stale()
    for side in (SOURCE, TARGET):
        if _imported_letters(old, side) != _imported_letters(new, side):
            raise ValueError("a new alignment must keep the imported text, whole and in order")
    total = sum(map(_weight, new))
    end = db.value(
        "SELECT min(position) FROM beads WHERE text_id = ? AND position > ?",
        (text_id, old[-1].position),
        default=start + _ROOM * total,
    )
    reusable: dict[tuple[Any, ...], list[int]] = {}
    for bead in reversed(old):
        reusable.setdefault((bead.source, bead.target), []).append(bead.id)
    placed, before = [], 0
    for bead in new:
        same = reusable.get((bead.source, bead.target))
        position = start + (end - start) * before // total
        bead_id = same.pop() if same else db.new_id()
        placed.append(replace(bead, id=bead_id, text_id=text_id, position=position))
        before += _weight(bead)
    gone = {bead.id for bead in old} - {bead.id for bead in placed}
    db.execute(f"DELETE FROM beads WHERE id IN {EACH}", [each(gone)])
    stored = {bead.id: bead for bead in old}
    update(db, (bead for bead in placed if stored.get(bead.id, bead) != bead))
    added = (bead for bead in placed if bead.id not in stored)
    db.execute_many(_INSERT, (_row(bead, bead.id, text_id, bead.position) for bead in added))
    return placed


def by_id(db: Database, ids: Iterable[int]) -> dict[int, Bead]:
    rows = db.rows(f"SELECT {COLUMNS} FROM beads WHERE id IN {EACH}", [each(ids)])
    return {row[0]: from_row(row) for row in rows}


def _in_order(columns: str, selection: Selection) -> tuple[str, list[Any]]:
    where, values = selection.where()
    return f"SELECT {columns} FROM beads WHERE {where} ORDER BY text_id, position", values


def beads(db: Database, selection: Selection) -> Iterator[Bead]:
    return map(from_row, db.stream(*_in_order(COLUMNS, selection)))


def _flat(column: str) -> str:
    return f"trim(replace(replace({column}, char(10, 10), char(10)), char(10), ' '))"


_PAIR = f"id, text_id, {_flat('source')}, {_flat('target')}, status"


def pairs(db: Database, selection: Selection) -> Iterator[Pair]:
    return map(Pair._make, db.stream(*_in_order(_PAIR, selection)))


def pairs_by_id(db: Database, ids: Iterable[int]) -> dict[int, Pair]:
    rows = db.rows(f"SELECT {_PAIR} FROM beads WHERE id IN {EACH}", [each(ids)])
    return {row[0]: Pair._make(row) for row in rows}


def count(db: Database, selection: Selection) -> int:
    where, values = replace(selection, one_sided=True).where()
    where += "" if selection.one_sided else " AND two_sided"
    return int(db.value(f"SELECT total(count) FROM bead_counts WHERE {where}", values))


def ids(db: Database, selection: Selection) -> LazyKeys:
    return LazyKeys(db, *_in_order("id", selection), count=count(db, selection))


def row_in_text(db: Database, bead: Bead) -> int:
    sql = "SELECT count(*) FROM beads WHERE text_id = ? AND position < ?"
    return int(db.value(sql, (bead.text_id, bead.position)))


def neighbours(db: Database, bead: Bead, before: int, after: int) -> list[Bead]:
    """The bead as stored, with up to so many beads of its text on each side."""
    sql = f"SELECT {COLUMNS} FROM beads WHERE text_id = ? AND position"
    place = bead.text_id, bead.position
    earlier = db.rows(f"{sql} < ? ORDER BY position DESC LIMIT ?", (*place, before))
    later = db.rows(f"{sql} >= ? ORDER BY position LIMIT ?", (*place, after + 1))
    return [from_row(row) for row in [*reversed(earlier), *later]]


def passages(db: Database) -> Iterator[tuple[int, int, list[str]]]:
    """The bead, the side and its sentences, wherever a side has several."""
    for bead_id, *sides in db.stream("SELECT id, source, target FROM beads WHERE shape != '1:1'"):
        yield from ((bead_id, n, text.split("\n")) for n, text in enumerate(sides) if "\n" in text)
