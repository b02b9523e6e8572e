"""Sentences. Whatever hangs on one hangs on its id, through corrections and realignment."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, takewhile
from math import inf
from typing import Any, Literal, NamedTuple

from nahgui.store import annotations, judgements, sections
from nahgui.store.database import EACH, Database, as_json, each, id_for
from nahgui.store.history import Stamp
from nahgui.store.judgements import Kind
from nahgui.text.references import NOWHERE, Reference

Origin = Literal["file", "person", "machine", "redacted"]

_CORRECTED = f"""
    SELECT json_extract(subject, '$[0]') AS id, json_extract(verdict, '$[0]') AS wording
    FROM judgements WHERE kind = '{Kind.CORRECTION}' AND verdict NOTNULL"""
_LAST_BEFORE = """SELECT json_extract(link, printf('$[%d][#-1]', ?1)) AS last FROM beads
    WHERE text_id = ?2 AND position < ?3 AND last NOTNULL ORDER BY position DESC LIMIT 1"""
_FIRST_AFTER = """SELECT json_extract(link, printf('$[%d][0]', ?1)) AS first FROM beads
    WHERE text_id = ?2 AND position > ?3 AND first NOTNULL ORDER BY position LIMIT 1"""
_AFTER_CHILDREN = 10**6  # More than any sentence is cut into at once.
# Neighbouring sentences mostly share their reference.
_reference_from, _stored_reference = lru_cache(Reference.from_json), lru_cache(Reference.to_json)


class Sentence(NamedTuple):
    text: str  # Tidied, so it has no line break. Empty only if a correction removed it.
    original: str | None = None  # As imported, once `text` is a correction of it.
    starts_paragraph: bool = False
    heading: int = 0  # Its level, if it is one.
    reference: Reference = NOWHERE
    note: str = ""
    origin: Origin = "file"
    id: int = 0  # Given by the store.
    parents: tuple[int, ...] = ()  # The sentences that it was split or joined from.

    @property
    def imported(self) -> str:
        return self.text if self.original is None else self.original

    def corrected(self, text: str) -> "Sentence":
        return self._replace(text=text, original=None if text == self.imported else self.imported)


class Placed(NamedTuple):
    sentence: Sentence
    text_id: int
    bead_id: int
    side: int
    position: int  # The bead's.


def typed(bead_id: int, side: int, from_draft: bool = False) -> Sentence:
    """An empty sentence, for words that a person gives to a side that had none."""
    if from_draft:
        return Sentence("", origin="machine", id=id_for(bead_id, side, "machine"))
    return Sentence("", origin="person", id=id_for(bead_id, side))


def successors(old: Sequence[Sentence], wordings: Sequence[tuple[str, str]]) -> list[Sentence]:
    """What splitting or joining makes of sentences. A wording is as imported, then as corrected."""
    first, parents = old[0], tuple(sentence.id for sentence in old)
    note = " · ".join(sentence.note for sentence in old if sentence.note)
    boxes = tuple(dict.fromkeys(box for sentence in old for box in sentence.reference.boxes))
    like = first._replace(original=None, reference=replace(first.reference, boxes=boxes))
    return [
        like._replace(
            text=imported,
            starts_paragraph=first.starts_paragraph and not number,
            note="" if number else note,
            id=id_for(parents, number, imported),
            parents=parents,
        ).corrected(text)
        for number, (imported, text) in enumerate(wordings)
    ]


def by_id(db: Database, ids: Iterable[int]) -> dict[int, Sentence]:
    rows = db.rows(
        f"""
        SELECT id, imported, text, starts_paragraph, heading,
            coalesce(edited.reference, sentences.reference), note, origin, parents
        FROM sentences LEFT JOIN corrections ON corrections.sentence_id = id
        LEFT JOIN notes ON notes.sentence_id = id
        LEFT JOIN edited_references AS edited ON edited.sentence_id = id WHERE id IN {EACH}
        """,
        [each(ids)],
    )
    found = {}
    for key, imported, text, starts, heading, reference, note, origin, parents in rows:
        found[key] = Sentence(
            imported if text is None else text,
            None if text is None else imported,
            bool(starts),
            heading,
            _reference_from(reference),
            note or "",
            origin,
            key,
            tuple(json.loads(parents)) if parents else (),
        )
    return found


def references(db: Database, ids: Iterable[int]) -> dict[int, Reference]:
    """Those of these sentences that have one."""
    rows = db.rows(
        "SELECT id, coalesce(edited.reference, sentences.reference) AS known FROM sentences "
        "LEFT JOIN edited_references AS edited ON sentence_id = id "
        f"WHERE id IN {EACH} AND known != ''",
        [each(ids)],
    )
    return {key: _reference_from(known) for key, known in rows}


def corrected(db: Database) -> list[tuple[str, str]]:
    """Each wording that a correction replaced, beside the sentence as it reads now."""
    return db.rows(
        f"""
        WITH earlier (id, wording) AS (
            {_CORRECTED}
            UNION SELECT id, imported FROM corrections JOIN sentences ON id = sentence_id
        )
        SELECT wording, coalesce(text, imported) AS now FROM earlier JOIN sentences USING (id)
        LEFT JOIN corrections ON sentence_id = id WHERE wording != now
        """
    )


def removed(db: Database) -> set[int]:
    """Those that a correction left empty. They keep their place in their beads."""
    return set(db.column("SELECT sentence_id FROM corrections WHERE text = ''"))


def every_wording(db: Database, text_ids: Sequence[int]) -> Iterator[str]:
    """Of these texts' sentences, as imported and as ever corrected."""
    if text_ids:
        own = f"FROM sentences WHERE text_id IN {EACH}"
        sql = f"SELECT wording FROM ({_CORRECTED}) WHERE id IN (SELECT id {own})"
        sql += f" UNION ALL SELECT imported {own}"
        yield from (row[0] for row in db.stream(sql, [each(text_ids)] * 2))


def texts_of(db: Database, ids: Iterable[int]) -> dict[int, int]:
    return dict(db.rows(f"SELECT id, text_id FROM sentences WHERE id IN {EACH}", [each(ids)]))


def every_text(db: Database) -> dict[int, int]:
    """By sentence."""
    return dict(db.rows("SELECT id, text_id FROM sentences"))


def rehome(db: Database, homes: Mapping[int, int]) -> None:
    """Give each of these sentences its bead, or 0."""
    rows = db.rows(f"SELECT id, bead_id FROM sentences WHERE id IN {EACH}", [each(homes)])
    moved = ((homes[key], key) for key, bead_id in rows if homes[key] != bead_id)
    db.execute_many("UPDATE sentences SET bead_id = ? WHERE id = ?", moved)


def lineage(db: Database) -> dict[int, list[int]]:
    """What each split or joined sentence became."""
    children = defaultdict(list)
    for child, parents in db.rows("SELECT id, parents FROM sentences WHERE parents != ''"):
        for parent in json.loads(parents):
            children[parent].append(child)
    return dict(children)


def descendants(ids: Iterable[int], children: Mapping[int, Sequence[int]]) -> set[int]:
    """These sentences, and all that were made from them."""
    found, waiting = set(), list(ids)
    while waiting:
        if (one := waiting.pop()) not in found:
            found.add(one)
            waiting += children.get(one, ())
    return found


def relatives(db: Database, ids: Iterable[int]) -> set[int]:
    """These sentences, and all that splits and joins connect with them."""
    related = defaultdict(list, children := lineage(db))
    for parent, child in [(key, child) for key, some in children.items() for child in some]:
        related[child].append(parent)
    return descendants(ids, related)


def save(
    db: Database, old: Mapping[int, Placed], new: Mapping[int, Placed], by: Stamp | None
) -> None:
    """Make stored sentences into these, with whatever hangs on them."""
    places = _places(db, old, new)
    born = (_row(placed, places.get(key)) for key, placed in new.items() if key not in old)
    db.execute_many(f"REPLACE INTO sentences VALUES ({', '.join('?' * 11)})", born)
    homes = ((new[key].bead_id if key in new else 0, key) for key in old)
    moved = [(bead_id, key) for bead_id, key in homes if bead_id != old[key].bead_id]
    db.execute_many("UPDATE sentences SET bead_id = ? WHERE id = ?", moved)

    families: dict[tuple[int, ...], list[Sentence]] = defaultdict(list)
    verdicts: dict[Kind, dict[Any, Any]] = defaultdict(dict)
    for key, (now, *_where) in new.items():
        if key in old:
            was = old[key].sentence
        else:
            was = Sentence(now.imported, reference=now.reference)
            families[now.parents].append(now)
        is_made = bool(now.parents) and key not in old  # A merge may have brought it before.
        if is_made or now.text != was.text:
            verdicts[Kind.CORRECTION][key,] = None if now.original is None else (now.text,)
            if key in old:
                families[key,].append(now)
        if is_made or now.note != was.note:
            verdicts[Kind.NOTE][key,] = (now.note,) if now.note else None
        if now.reference is not was.reference and now.reference != was.reference:
            verdicts[Kind.REFERENCE][key,] = (now.reference.to_json(),)
    families.pop((), None)
    divided = {p: [s.id for s in now] for ps, now in families.items() for p in ps if p not in new}
    verdicts[Kind.NOTE].update({(parent,): None for parent in divided})
    judgements.log(db, Kind.DIVISION, [((p,), became, None) for p, became in divided.items()])
    for kind, some in verdicts.items():
        judgements.record(db, kind, some, by)
    sections.follow(db, divided, by)
    annotations.follow(
        db,
        [
            ({p: old[p].sentence.text for p in parents}, {s.id: s.text for s in now})
            for parents, now in families.items()
        ],
    )


def _places(db: Database, old: Mapping[int, Placed], new: Mapping[int, Placed]) -> dict[int, Any]:
    """For new sentences that were not imported: within their first parent, or after a neighbour."""
    places: dict[int, Any] = {}
    siblings: Counter[tuple[int, ...]] = Counter()

    def place(key: int) -> Any:
        stored = db.value("SELECT place FROM sentences WHERE id = ?", [key])
        return places.get(key) or json.loads(stored or f"[{key}]")

    for last, (s, text_id, bead_id, side, position) in pairwise([None, *new.values()]):  # type: ignore[misc]
        if s.id not in old and s.parents:
            places[s.id] = [*place(s.parents[0]), siblings[s.parents]]
            siblings[s.parents] += 1
        elif s.id not in old and s.origin != "file":
            where, in_bead = (side, text_id, position), last and last[2:4] == (bead_id, side)
            before = place(last[0].id if last and in_bead else db.value(_LAST_BEFORE, where, 0))
            following = db.value(_FIRST_AFTER, where)
            facing = (k for k, p in new.items() if p.bead_id == bead_id and p.side != side)
            original = next(map(place, facing), [position])
            places[s.id] = _between(before, place(following) if following else [inf], original)
    return places


def _between(before: list[Any], after: list[Any], original: list[int]) -> list[int]:
    """A place for a typed sentence. Where it can, it goes by its original's place, so that copies
    which translate different sentences agree on their order."""
    imported = takewhile(lambda number: number != _AFTER_CHILDREN, before)
    choices = [*imported, _AFTER_CHILDREN, *original], [*before, _AFTER_CHILDREN, 0]
    return next((one for one in choices if before < one < after), [*after[:-1], after[-1] - 1])


def _row(placed: Placed, place: Sequence[int] | None) -> tuple[Any, ...]:
    s, text_id, bead_id, side, _position = placed
    return (
        *(s.id, text_id, bead_id, side, s.imported, s.starts_paragraph, s.heading, s.origin),
        *(_stored_reference(s.reference), *(as_json(v) if v else "" for v in (s.parents, place))),
    )
