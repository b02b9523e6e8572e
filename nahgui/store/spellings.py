"""Accepted spellings: those of single occurrences, and those that hold more widely."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nahgui.store import annotations, judgements
from nahgui.store.annotations import EDITION, Annotation
from nahgui.store.database import EACH, Database, each
from nahgui.store.history import Stamp
from nahgui.store.judgements import Kind

Run = Sequence[tuple[int, str]]  # Sentences in order: each one's id and text.


class FormSpelling(NamedTuple):
    side: int
    form: str
    orthography: str
    text_id: int
    dialect: str
    spelling: str
    stamp: Stamp | None = None


def tier(side: int, orthography: str) -> str:
    """Each orthography has its own, so that choosing another never mixes the two."""
    return f"{EDITION[side]} {orthography}".strip()


def tiers(side: int, orthography: str) -> list[str]:
    """Those in force, the nearest first: what was decided with no orthography holds in any."""
    return list(dict.fromkeys([tier(side, orthography), tier(side, "")]))


def of_forms(
    db: Database, side: int, orthography: str, only: Iterable[str] | None = None
) -> list[FormSpelling]:
    """Those in force, the nearest orthography last. With `only`, every phrase comes too."""
    own = "side = ?1 AND orthography IN ('', ?2)"
    if only is None:
        rows = db.rows(f"SELECT * FROM form_spellings WHERE {own} ORDER BY 3", (side, orthography))
    else:
        rows = db.rows(
            f"SELECT * FROM form_spellings WHERE {own} AND form IN {EACH} UNION "
            "SELECT * FROM form_spellings INDEXED BY form_spellings_of_phrases "
            f"WHERE {own} AND instr(form, ' ') ORDER BY 3",
            (side, orthography, each(only)),
        )
    return [FormSpelling._make((*row[:6], Stamp(*row[6:]))) for row in rows]


def forms_spelt(db: Database, side: int, orthography: str, spellings: list[str]) -> list[str]:
    """The single words that are somewhere spelt in one of these ways."""
    return db.column(
        "SELECT form FROM form_spellings INDEXED BY form_spellings_by_spelling WHERE side = ? "
        f"AND spelling IN {EACH} AND orthography IN ('', ?) AND NOT instr(form, ' ')",
        (side, each(spellings), orthography),
    )


def save(db: Database, new: FormSpelling) -> None:
    judgements.record(db, Kind.SPELLING, {new[:5]: [new.spelling]})


def withdraw(db: Database, old: Iterable[FormSpelling]) -> None:
    judgements.withdraw(db, Kind.SPELLING, (one[:5] for one in old))


def any_on(db: Database, tiers: Sequence[str]) -> bool:
    sql = f"SELECT 1 FROM word_annotations WHERE tier IN {EACH} LIMIT 1"
    return bool(db.value(sql, [each(tiers)]))


def on_sentences(db: Database, ids: Iterable[int], tiers: Sequence[str]) -> list[Annotation]:
    condition = f"sentence_id IN {EACH} AND +tier IN {EACH}"
    return annotations.where(db, condition, each(ids), each(tiers))


def lapsed(db: Database, tiers: Sequence[str]) -> list[Annotation]:
    """But for those that nobody had read."""
    return annotations.where(db, f"lapsed AND +tier IN {EACH} AND manner = 'single'", each(tiers))


def read_in(db: Database, tiers: Sequence[str]) -> dict[int, int]:
    """For each sentence of the project that has any, its spellings accepted one by one."""
    rows = db.rows(
        "SELECT id, count(*) FROM word_annotations CROSS JOIN sentences ON id = sentence_id "
        f"WHERE +tier IN {EACH} AND manner = 'single' AND NOT lapsed "
        "AND text_id IN (SELECT id FROM texts) GROUP BY id",
        [each(tiers)],
    )
    return dict(rows)


def dialect_forms(db: Database, side: int, only: Iterable[str]) -> set[str]:
    sql = "SELECT form FROM variant_decisions WHERE side = ? AND relation = 'dialect' AND form IN"
    return set(db.column(f"{sql} {EACH}", (side, each(only))))


def dialects(db: Database) -> dict[int, str]:
    return dict(db.rows("SELECT id, dialect FROM texts"))


def _runs(db: Database, side: int, where: str, value: int) -> Iterator[tuple[int, Run]]:
    sql = f"SELECT text_id, link, {('source', 'target')[side]} FROM beads WHERE {where}"
    rows = db.rows(sql, [value])
    links = json.loads(f"[{','.join(row[1] for row in rows)}]")
    for (text_id, _link, lines), link in zip(rows, links, strict=True):
        yield text_id, [one for one in zip(link[side], lines.split("\n"), strict=False) if one[1]]


def of_bead(db: Database, side: int, bead_id: int) -> tuple[int, Run]:
    """Its text's id, and one side of it."""
    return next(_runs(db, side, "id = ?", bead_id), (0, []))


def of_text(db: Database, side: int, text_id: int) -> Run:
    runs = _runs(db, side, "text_id = ? ORDER BY position", text_id)
    return [sentence for _text_id, run in runs for sentence in run]


def by_id(db: Database, side: int, ids: Iterable[int]) -> dict[int, tuple[int, str]]:
    """The text's id and the wording of those that are still in the project, on that side."""
    rows = db.rows(
        "SELECT sentences.id, sentences.text_id, coalesce(corrections.text, imported) "
        "FROM sentences CROSS JOIN beads ON beads.id = bead_id "
        "LEFT JOIN corrections ON sentence_id = sentences.id "
        f"WHERE sentences.id IN {EACH} AND side = ?",
        (each(ids), side),
    )
    return {row[0]: row[1:] for row in rows}
