"""Finished experiments: their settings, scores and translations."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from nahgui.store.database import EACH, Database, each

_KEPT = "FROM runs WHERE id NOT IN (SELECT run_id FROM deleted_runs)"


class Translated(NamedTuple):
    """A test pair and what one system made of it."""

    bead_id: int
    text_id: int
    source: str
    reference: str
    output: str
    chrf: float


def runs(db: Database) -> list[tuple[Any, ...]]:
    """Id, name, setup, recipe, checksums, facts, author and time; the oldest first."""
    rows = db.rows(f"SELECT * {_KEPT} ORDER BY id")
    return [(*row[:2], *map(json.loads, row[2:6]), *row[6:]) for row in rows]


def count(db: Database) -> int:
    return int(db.value(f"SELECT count(*) {_KEPT}"))


def add(
    db: Database, run_id: int, name: str, details: Iterable[Any], author: str, time: str
) -> None:
    """`details` are the setup, recipe, checksums and facts."""
    row = run_id, name, *map(json.dumps, details), author, time
    db.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def rename(db: Database, run_id: int, name: str) -> None:
    db.execute("UPDATE runs SET name = ? WHERE id = ?", (name, run_id))


def update(db: Database, run_id: int, checksums: Any, facts: Any) -> bool:
    values = json.dumps(checksums), json.dumps(facts), run_id
    return bool(db.execute("UPDATE runs SET checksums = ?, facts = ? WHERE id = ?", values))


def mark_deleted(db: Database, run_id: int, title: str, time: str) -> None:
    db.execute("INSERT OR IGNORE INTO deleted_runs VALUES (?, ?, ?)", (run_id, title, time))


def deleted_days_ago(db: Database, days: int) -> list[int]:
    return db.column(
        "SELECT CAST(run_id AS INTEGER) FROM deleted_runs WHERE julianday() - julianday(time) > ?",
        [days],
    )


def remove(db: Database, run_id: int) -> None:
    set_results(db, run_id, (), ())
    db.execute("DELETE FROM runs WHERE id = ?", [run_id])


def set_results(
    db: Database, run_id: int, scores: Iterable[tuple[Any, ...]], lines: Iterable[Translated]
) -> None:
    for table in "run_scores", "run_sentences":
        db.execute(f"DELETE FROM {table} WHERE run_id = ?", [run_id])
    db.execute_many(
        "INSERT INTO run_scores VALUES (?, ?, ?, ?, ?, ?)", ((run_id, *row) for row in scores)
    )
    db.execute_many(
        "INSERT INTO run_sentences VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        ((run_id, place, *line) for place, line in enumerate(lines)),
    )


def scores(db: Database, run_id: int, style: str) -> list[tuple[str, float, str, bytes]]:
    sql = "SELECT metric, value, signature, samples FROM run_scores WHERE run_id = ? AND style = ?"
    return db.rows(sql, (run_id, style))


def sentences(db: Database, run_id: int) -> list[Translated]:
    sql = f"SELECT {', '.join(Translated._fields)} FROM run_sentences WHERE run_id = ?"
    return [Translated._make(row) for row in db.rows(f"{sql} ORDER BY place", [run_id])]


def outputs(db: Database, run_id: int) -> list[str]:
    """In one row, since the window would wait for its other threads after each."""
    lines = "SELECT output FROM run_sentences WHERE run_id = ? ORDER BY place"
    return json.loads(db.value(f"SELECT json_group_array(output) FROM ({lines})", [run_id]))


def outputs_for(db: Database, run_id: int, sources: Iterable[str]) -> dict[str, str]:
    sql = f"SELECT source, output FROM run_sentences WHERE run_id = ? AND source IN {EACH}"
    return dict(db.rows(f"{sql} ORDER BY place", (run_id, each(sources))))


def sources(db: Database, run_id: int) -> list[str]:
    return db.column("SELECT source FROM run_sentences WHERE run_id = ?", [run_id])
