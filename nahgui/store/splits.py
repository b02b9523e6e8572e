"""Splits, and the pairs drawn for them."""

import json
from collections.abc import Iterable
from typing import Any

from nahgui.store.beads import TWO_SIDED, Bead
from nahgui.store.database import EACH, Database, each
from nahgui.store.held_pairs import HeldPair, Sides, copy_of, held_from_row, sides_json
from nahgui.store.history import Stamp


def splits(db: Database) -> list[tuple[int, str, dict[str, Any], int, int]]:
    rows = db.rows("SELECT id, name, plan, dev, test FROM splits ORDER BY id")
    return [(row[0], row[1], json.loads(row[2]), row[3], row[4]) for row in rows]


def save_split(
    db: Database, split_id: int, name: str, plan: dict[str, Any], dev: int, test: int
) -> None:
    db.execute(
        "REPLACE INTO splits VALUES (?, ?, ?, ?, ?)", (split_id, name, json.dumps(plan), dev, test)
    )


def remove_split(db: Database, split_id: int) -> None:
    db.execute("DELETE FROM split_pairs WHERE split_id = ?", [split_id])
    db.execute("DELETE FROM splits WHERE id = ?", [split_id])


def add(db: Database, split_id: int, part: str, drawn: Iterable[tuple[Bead, int]]) -> None:
    """Put beads, each with its band, at the end of a part."""
    sql = "SELECT max(place) + 1 FROM split_pairs WHERE split_id = ? AND part = ?"
    first = db.value(sql, (split_id, part), default=0)
    db.execute_many(
        "REPLACE INTO split_pairs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', '', '', '')",
        (
            (split_id, bead.id, part, place, bead.text_id, bead.position, band)
            + (("", "", "") if part == "reserve" else copy_of(bead))
            for place, (bead, band) in enumerate(drawn, first)
        ),
    )


# A drawn pair counts while its text is in the project, and its bead, if any, is a usable pair.
_DRAWN = f"""
    FROM split_pairs AS drawn JOIN texts ON texts.id = drawn.text_id
    LEFT JOIN beads ON beads.id = bead_id
    WHERE split_id = ? AND (beads.id ISNULL OR status != 'rejected' AND {TWO_SIDED})
"""
_VERIFIED = """iif(beads.id ISNULL, verified = 'copy',
    verified = 'bead' AND beads.source = drawn.source AND beads.target = drawn.target)"""
_HELD = f"""SELECT bead_id, drawn.text_id, coalesce(beads.source, drawn.source),
    coalesce(beads.target, drawn.target), imported, extra, coalesce(status, 'proposed'),
    {_VERIFIED}, private, beads.id NOTNULL, drawn.position, drawn.author {_DRAWN}"""


def held(db: Database, split_id: int, part: str) -> list[HeldPair]:
    return list(
        map(held_from_row, db.stream(f"{_HELD} AND part = ? ORDER BY place", (split_id, part)))
    )


def held_by_id(db: Database, split_id: int, ids: Iterable[int]) -> dict[int, HeldPair]:
    sql = f"{_HELD} AND bead_id IN {EACH} AND +part IN ('dev', 'test')"
    return {row[0]: held_from_row(row) for row in db.rows(sql, (split_id, each(ids)))}


def verdicts(db: Database, split_id: int, part: str) -> dict[int, bool]:
    sql = f"SELECT bead_id, {_VERIFIED} {_DRAWN} AND part = ? ORDER BY place"
    return {bead_id: bool(verified) for bead_id, verified in db.rows(sql, (split_id, part))}


def verified_count(db: Database, split_id: int) -> int:
    # Only so does SQLite use the small index of verified pairs.
    drawn = _DRAWN.replace("AS drawn", "AS drawn INDEXED BY split_pairs_verified")
    sql = f"SELECT total({_VERIFIED}) {drawn} AND part = 'test' AND verified != ''"
    return int(db.value(sql, [split_id]))


def part_of(db: Database, split_id: int, bead_id: int) -> str:
    sql = "SELECT part FROM split_pairs WHERE split_id = ? AND bead_id = ?"
    return str(db.value(sql, (split_id, bead_id)))


def lower_goal(db: Database, split_id: int, part: str) -> None:
    sql = "UPDATE splits SET dev = dev - (?1 = 'dev'), test = test - (?1 = 'test') WHERE id = ?2"
    db.execute(sql, (part, split_id))


def tally(db: Database, split_id: int, part: str) -> tuple[int, int]:
    """A part's pairs, and those of them that still are beads."""
    sql = f"SELECT count(*), count(beads.id) {_DRAWN} AND part = ?"
    pairs, live = db.rows(sql, (split_id, part))[0]
    return pairs, live


def parts_of(db: Database, split_id: int) -> dict[int, str]:
    return dict(db.rows("SELECT bead_id, part FROM split_pairs WHERE split_id = ?", [split_id]))


def move(db: Database, split_id: int, ids: Iterable[int], part: str) -> None:
    sql = f"UPDATE split_pairs SET part = ? WHERE split_id = ? AND bead_id IN {EACH}"
    db.execute(sql, (part, split_id, each(ids)))


def drop_reserve(db: Database, split_id: int) -> None:
    db.execute("DELETE FROM split_pairs WHERE split_id = ? AND part = 'reserve'", [split_id])


def spare_for(db: Database, split_id: int, bead_id: int) -> int | None:
    """The pair in reserve that is most like this one in text, dialect and length."""
    text_id, band, dialect = db.rows(
        "SELECT text_id, band, dialect FROM split_pairs JOIN texts ON id = text_id "
        "WHERE split_id = ? AND bead_id = ?",
        (split_id, bead_id),
    )[0]
    spare: int | None = db.value(
        f"SELECT bead_id {_DRAWN} AND part = 'reserve' AND beads.id NOTNULL "
        "ORDER BY drawn.text_id != ?, dialect != ?, abs(band - ?), place LIMIT 1",
        (split_id, text_id, dialect, band),
    )
    return spare


def promote(db: Database, split_id: int, spare: Bead, instead_of: int) -> None:
    db.execute(
        "UPDATE split_pairs SET source = ?3, target = ?4, imported = ?5, (part, place) = "
        "(SELECT part, place FROM split_pairs WHERE split_id = ?1 AND bead_id = ?6) "
        "WHERE split_id = ?1 AND bead_id = ?2",
        (split_id, spare.id, *copy_of(spare), instead_of),
    )


def set_copy(db: Database, split_id: int, bead: Bead, verified: str, stamp: Stamp) -> None:
    db.execute(
        "UPDATE split_pairs SET source = ?, target = ?, verified = ?, author = ?, time = ? "
        "WHERE split_id = ? AND bead_id = ?",
        (*copy_of(bead)[:2], verified, stamp.author, stamp.time, split_id, bead.id),
    )


def set_references(db: Database, split_id: int, bead_id: int, references: Sides) -> None:
    sql = "UPDATE split_pairs SET extra = ? WHERE split_id = ? AND bead_id = ?"
    db.execute(sql, (sides_json(references), split_id, bead_id))
