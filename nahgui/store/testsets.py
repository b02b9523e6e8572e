"""Splits, the pairs drawn for them, frozen test sets, and the leaks last found."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from typing import Any, NamedTuple

from nahgui.store.beads import Bead, Pair, Status
from nahgui.store.database import EACH, Database, each
from nahgui.store.history import Stamp

Sides = tuple[tuple[str, ...], tuple[str, ...]]
NOTHING: Sides = ((), ())


@dataclass(frozen=True, slots=True)
class HeldPair:
    """A development, test or frozen pair. `id` is that of the bead that it was drawn as."""

    id: int
    text_id: int
    source: str
    target: str
    status: Status = "proposed"
    references: Sides = NOTHING  # Each side's further translations.
    verified: bool = False
    private: bool = False
    live: bool = True  # False for a frozen pair, and for a copy whose bead was realigned.
    sentences: Sides = NOTHING
    imported: Sides = NOTHING
    position: int = 0  # In its text, when it was drawn.
    verifier: str = ""

    @property
    def pair(self) -> Pair:
        return Pair(self.id, self.text_id, self.source, self.target, self.status)

    def text(self, side: int) -> str:
        return self.target if side else self.source

    def all_references(self, side: int) -> tuple[str, ...]:
        return self.text(side), *self.references[side]


@dataclass(frozen=True)
class FrozenSet:
    id: int
    name: str
    checksum: str
    size: int
    verified: int
    author: str
    time: str


class KeptOut(NamedTuple):
    """A bead that resembles a held pair, and so is left out of `part`."""

    bead_id: int
    part: str
    held_id: int
    held_part: str  # "dev", "test" or "frozen".
    held_source: str
    held_target: str
    source: str
    target: str
    kind: str
    side: int
    similarity: float

    @property
    def texts(self) -> tuple[tuple[str, str], tuple[str, str]]:
        """For each side, the held pair's text and this one's."""
        return (self.held_source, self.source), (self.held_target, self.target)


def _json(sides: Sides) -> str:
    return json.dumps(sides, ensure_ascii=False) if any(sides) else ""


def _sides(stored: str) -> Sides:
    return tuple(map(tuple, json.loads(stored))) if stored else NOTHING  # type: ignore[return-value]


def _copy(bead: Bead) -> tuple[str, str, str]:
    source, target = ("\n".join(s.text for s in side) for side in (bead.source, bead.target))
    imported = tuple(s.imported for s in bead.source), tuple(s.imported for s in bead.target)
    return source, target, _json(imported)


def _held(row: Sequence[Any]) -> HeldPair:
    bead_id, text_id, source, target, imported, extra, status, verified, private, live = row[:10]
    a, b = (tuple(filter(None, side.split("\n"))) for side in (source, target))
    texts, states = (" ".join(a), " ".join(b)), (bool(verified), bool(private), bool(live))
    return HeldPair(
        bead_id,
        text_id,
        *texts,
        status,
        _sides(extra),
        *states,
        (a, b),
        _sides(imported),
        *row[10:],
    )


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
            + (("", "", "") if part == "reserve" else _copy(bead))
            for place, (bead, band) in enumerate(drawn, first)
        ),
    )


# A drawn pair counts while its text is in the project, and its bead, if any, is a usable pair.
_DRAWN = """
    FROM split_pairs AS drawn JOIN texts ON texts.id = drawn.text_id
    LEFT JOIN beads ON beads.id = bead_id
    WHERE split_id = ? AND (beads.id ISNULL OR status != 'rejected' AND shape GLOB '[1-9]*:[1-9]*')
"""
_VERIFIED = """iif(beads.id ISNULL, verified = 'copy',
    verified = 'bead' AND beads.source = drawn.source AND beads.target = drawn.target)"""
_HELD = f"""SELECT bead_id, drawn.text_id, coalesce(beads.source, drawn.source),
    coalesce(beads.target, drawn.target), imported, extra, coalesce(status, 'proposed'),
    {_VERIFIED}, private, beads.id NOTNULL, drawn.position, drawn.author {_DRAWN}"""


def held(db: Database, split_id: int, part: str) -> list[HeldPair]:
    return list(map(_held, db.stream(f"{_HELD} AND part = ? ORDER BY place", (split_id, part))))


def held_by_id(db: Database, split_id: int, ids: Iterable[int]) -> dict[int, HeldPair]:
    sql = f"{_HELD} AND bead_id IN {EACH} AND +part IN ('dev', 'test')"
    return {row[0]: _held(row) for row in db.rows(sql, (split_id, each(ids)))}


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


def passages(db: Database) -> Iterator[tuple[int, int, list[str]]]:
    """The bead, the side and its sentences, wherever a side has several."""
    for bead_id, *sides in db.stream("SELECT id, source, target FROM beads WHERE shape != '1:1'"):
        yield from ((bead_id, n, text.split("\n")) for n, text in enumerate(sides) if "\n" in text)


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
        (split_id, spare.id, *_copy(spare), instead_of),
    )


def set_copy(db: Database, split_id: int, bead: Bead, verified: str, stamp: Stamp) -> None:
    db.execute(
        "UPDATE split_pairs SET source = ?, target = ?, verified = ?, author = ?, time = ? "
        "WHERE split_id = ? AND bead_id = ?",
        (*_copy(bead)[:2], verified, stamp.author, stamp.time, split_id, bead.id),
    )


def set_references(db: Database, split_id: int, bead_id: int, references: Sides) -> None:
    sql = "UPDATE split_pairs SET extra = ? WHERE split_id = ? AND bead_id = ?"
    db.execute(sql, (_json(references), split_id, bead_id))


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
                *(_json(pair.imported), _json(pair.references), pair.verified, pair.private),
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
    return list(map(_held, rows))


def save_leaks(db: Database, split_id: int, found: Iterable[KeptOut]) -> None:
    db.execute("DELETE FROM leaks WHERE split_id = ?", [split_id])
    rows = ((split_id, *leak) for leak in found)
    db.execute_many("INSERT INTO leaks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def leak_ids(db: Database, split_id: int) -> Sequence[int]:
    sql = "SELECT bead_id FROM leaks WHERE split_id = ? ORDER BY similarity DESC, held_id"
    return db.ids(sql, [split_id])


def leaks(db: Database, split_id: int, ids: Iterable[int]) -> Iterator[KeptOut]:
    sql = f"SELECT * FROM leaks WHERE split_id = ? AND bead_id IN {EACH}"
    return (KeptOut(*row[1:]) for row in db.rows(sql, (split_id, each(ids))))


def leak_counts(db: Database, split_id: int) -> dict[str, int]:
    sql = "SELECT part, count(*) FROM leaks WHERE split_id = ? GROUP BY part"
    return dict(db.rows(sql, [split_id]))
