"""Beads as the alignment's reviewer wants them: the doubtful first, the next one, a sample."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nahgui.store import beads
from nahgui.store.beads import Bead, Selection
from nahgui.store.database import Database
from nahgui.store.lazy_keys import LazyKeys

# Spelt as in the partial indexes, or SQLite will not use them.
_OPEN = "status IN ('proposed', 'edited')"
_KINDS = {
    "doubtful": f"{_OPEN} AND confidence < :doubt",
    "unconfirmed": _OPEN,
    "uneven": "shape != '1:1'",
}


def _scope(text_id: int | None) -> str:
    if text_id is None:
        return "+text_id NOT IN (SELECT id FROM texts WHERE monolingual)"
    return f"text_id = {text_id:d}"


def selection(text_id: int | None, statuses: Any = None) -> Selection:
    return Selection(None if text_id is None else [text_id], statuses=statuses, one_sided=True)


def in_order(db: Database, text_id: int) -> LazyKeys:
    sql = "SELECT id FROM beads WHERE text_id = ? ORDER BY position"
    return LazyKeys(db, sql, [text_id], beads.count(db, selection(text_id)))


def worst_first(db: Database, text_id: int | None) -> LazyKeys:
    sql = f"SELECT id FROM beads WHERE {_OPEN} AND {_scope(text_id)} ORDER BY confidence"
    return LazyKeys(db, sql, count=beads.count(db, selection(text_id, ("proposed", "edited"))))


def with_notes(db: Database, text_id: int | None) -> LazyKeys:
    noted = "SELECT bead_id FROM notes CROSS JOIN sentences ON sentences.id = sentence_id"
    where = f"id IN ({noted}) AND {_scope(text_id)}"
    return LazyKeys(
        db, f"SELECT id FROM beads NOT INDEXED WHERE {where} ORDER BY text_id, position"
    )


def loose(db: Database, text_id: int | None) -> LazyKeys:
    where = f"loose AND status != 'rejected' AND {_scope(text_id)}"
    sql = f"SELECT id FROM beads INDEXED BY beads_loose WHERE {where} ORDER BY text_id, position"
    return LazyKeys(db, sql)


def doubtful_count(db: Database, doubt: float) -> int:
    """With those that have no confidence, such as edited ones."""
    counted = f"SELECT count(*) FROM beads WHERE {_OPEN} AND {_scope(None)} AND confidence"
    return int(db.value(f"SELECT ({counted} IS NULL) + ({counted} < ?)", [doubt]))


def has_confirmed_in_bulk(db: Database) -> bool:
    return bool(
        db.value("SELECT 1 FROM beads WHERE status = 'confirmed' AND manner = 'bulk' LIMIT 1")
    )


def has_unrated(db: Database, text_id: int | None) -> bool:
    where = f"{_OPEN} AND confidence IS NULL AND +status = 'proposed' AND {_scope(text_id)}"
    return bool(db.value(f"SELECT 1 FROM beads WHERE {where} LIMIT 1"))


def following(db: Database, bead: Bead, kind: str, forward: bool, doubt: float) -> int | None:
    sign, order = (">", "") if forward else ("<", "DESC")
    found: int | None = db.value(
        f"SELECT id FROM beads INDEXED BY beads_in_order WHERE text_id = :text "
        f"AND position {sign} :position AND {_KINDS[kind]} ORDER BY position {order} LIMIT 1",
        {"text": bead.text_id, "position": bead.position, "doubt": doubt},
    )
    return found


def _sure(text_id: int | None) -> str:
    return f"{_OPEN} AND +status = 'proposed' AND confidence >= ? AND {_scope(text_id)}"


def sure(
    db: Database, text_id: int | None, least: float, most: int
) -> tuple[int, float, list[int], int]:
    """How many there are, the errors to expect, the least sure of them, and how many are loose."""
    rows = f"FROM beads WHERE {_sure(text_id)}"
    totals = db.rows(f"SELECT count(*), total(1 - confidence), total(loose) {rows}", [least])[0]
    weakest = db.column(f"SELECT id {rows} ORDER BY confidence LIMIT ?", (least, most))
    return totals[0], totals[1], weakest, int(totals[2])


def confirm_sure(db: Database, text_id: int | None, least: float) -> None:
    sure = db.ids(f"SELECT id FROM beads WHERE {_sure(text_id)}", [least])
    beads.judge(db, sure, "confirmed")


def rate(db: Database, rated: Iterable[Bead]) -> None:
    """Store only what the aligner says of beads."""
    db.execute_many(
        "UPDATE beads SET (confidence, reason, loose) = (?, ?, ?) WHERE id = ?",
        ((bead.confidence, bead.reason, bead.loose, bead.id) for bead in rated),
    )


def unread(db: Database, text_id: int | None) -> Sequence[int]:
    where = "(status = 'proposed' OR status = 'confirmed' AND manner != 'single')"
    return db.ids(f"SELECT id FROM beads WHERE {where} AND {_scope(text_id)} ORDER BY id")


def between(db: Database, first: Bead, last: Bead) -> int:
    """How many beads there are from one up to the other."""
    sql = "SELECT count(*) FROM beads WHERE text_id = ? AND position >= ? AND position < ?"
    return int(db.value(sql, (first.text_id, *sorted((first.position, last.position)))))


def sentences(db: Database, text_id: int | None) -> Iterator[tuple[int, str, str]]:
    """Each bead's id and sides, with a sentence to a line, in order."""
    where, values = selection(text_id).where()
    sql = f"SELECT id, source, target FROM beads WHERE {where} ORDER BY text_id, position"
    return db.stream(sql, values)


def outline(db: Database, text_id: int) -> list[tuple[int, str, str, str, float | None, int]]:
    """The id, shape, status, manner and confidence of each bead, and if it is loose, in order."""
    sql = "SELECT id, shape, status, manner, confidence, loose FROM beads WHERE text_id = ?"
    return db.rows(f"{sql} ORDER BY position", [text_id])


def read_count(db: Database, most: int) -> int:
    """Beads decided one by one, counted up to so many."""
    sql = "SELECT 1 FROM beads WHERE manner = 'single' AND status != 'proposed' LIMIT ?"
    return int(db.value(f"SELECT count(*) FROM ({sql})", [most]))
