"""Frozen test sets."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass

from nahgui.store.database import EACH, Database, each
from nahgui.store.held_pairs import HeldPair, held_from_row, sides_json


@dataclass(frozen=True)
class FrozenSet:
    id: int
    name: str
    checksum: str
    size: int
    verified: int
    author: str
    time: str


def frozen_sets(db: Database) -> list[FrozenSet]:
    return [FrozenSet(*row) for row in db.rows("SELECT * FROM frozen_sets ORDER BY id")]


def freeze(db: Database, frozen: FrozenSet, pairs: Iterable[HeldPair]) -> None:
    db.execute("INSERT INTO frozen_sets VALUES (?, ?, ?, ?, ?, ?, ?)", astuple(frozen))
    db.execute_many(
        "INSERT INTO frozen_pairs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (
                *(frozen.id, place, pair.id, pair.text_id, pair.position),
                *map("\n".join, pair.sentences),
                *(
                    sides_json(pair.imported),
                    sides_json(pair.references),
                    pair.verified,
                    pair.private,
                ),
            )
            for place, pair in enumerate(pairs)
        ),
    )


def remove_frozen(db: Database, set_id: int) -> None:
    db.execute("DELETE FROM frozen_pairs WHERE set_id = ?", [set_id])
    db.execute("DELETE FROM frozen_sets WHERE id = ?", [set_id])


def frozen_pairs(db: Database, set_id: int, places: Sequence[int] | None = None) -> list[HeldPair]:
    some = "" if places is None else f"AND place IN {EACH}"
    rows = db.stream(
        f"""
        SELECT bead_id, text_id, pairs.source, target, imported, extra,
            iif(verified, 'confirmed', 'proposed'), verified,
            coalesce(texts.private, pairs.private), false, position, ''
        FROM frozen_pairs AS pairs LEFT JOIN texts ON id = text_id
        WHERE set_id = ? {some} ORDER BY place
        """,
        [set_id] if places is None else [set_id, each(places)],
    )
    return list(map(held_from_row, rows))
