"""The queue of proposed clusters."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from nahgui.store.database import EACH, Database, each
from nahgui.store.lazy_keys import LazyKeys

Order = Literal["tokens", "doubt"]
_ORDERS = {"tokens": "tokens DESC, head", "doubt": "confidence, head"}


class Member(NamedTuple):
    form: str
    alike: str = ""
    similarity: float = 1.0
    context: float = 0.0
    translation: float = 0.0


class Proposal(NamedTuple):
    head: str
    tokens: int
    confidence: float
    pattern: str
    members: list[Member]


def replace(db: Database, side: int, proposals: Sequence[Proposal]) -> None:
    for table in ("variant_proposals", "variant_members"):
        db.execute(f"DELETE FROM {table} WHERE side = ?", [side])
    db.execute_many(
        "INSERT INTO variant_proposals VALUES (?, ?, ?, ?, ?, ?)",
        ((side, p.head, len(p.members), p.tokens, p.confidence, p.pattern) for p in proposals),
    )
    db.execute_many(
        "INSERT INTO variant_members VALUES (?, ?, ?, ?, ?, ?, ?)",
        ((side, member.form, p.head, *member[1:]) for p in proposals for member in p.members),
    )


def by_head(db: Database, side: int, heads: Iterable[str]) -> dict[str, Proposal]:
    rows = db.rows(
        "SELECT head, tokens, confidence, pattern, form, alike, similarity, context, translation "
        "FROM variant_proposals CROSS JOIN variant_members INDEXED BY variant_members_by_head "
        f"USING (side, head) WHERE side = ? AND head IN {EACH}",
        (side, each(heads)),
    )
    found: dict[str, Proposal] = {}
    for row in rows:
        found.setdefault(row[0], Proposal(*row[:4], [])).members.append(Member(*row[4:]))  # type: ignore[call-arg]
    return found


def heads_of(db: Database, side: int, forms: Iterable[str]) -> list[str]:
    sql = f"SELECT DISTINCT +head FROM variant_members WHERE side = ? AND form IN {EACH}"
    return db.column(sql, (side, each(forms)))


def settled(db: Database, side: int) -> list[str]:
    """Proposals whose forms have since been judged side by side. It follows undo by itself."""
    return db.column(
        "SELECT DISTINCT p.head FROM variant_comparisons AS c CROSS JOIN variant_proposals AS p "
        "ON p.side = c.side AND p.head = c.form WHERE c.side = ? AND p.size = (SELECT count(*) "
        "FROM variant_members AS m INDEXED BY variant_members_by_head "
        "CROSS JOIN variant_comparisons AS other USING (side, form) "
        "WHERE m.side = p.side AND m.head = p.head AND other.comparison = c.comparison)",
        [side],
    )


def count(db: Database, side: int) -> int:
    return db.value("SELECT count(*) FROM variant_proposals WHERE side = ?", [side])


def open_heads(db: Database, side: int, order: Order, only: Collection[str] | None) -> LazyKeys:
    """With `only`, those that have one of these forms."""
    done = settled(db, side)
    sql = f"SELECT head FROM variant_proposals WHERE side = ? AND head NOT IN {EACH}"
    ordered = f"ORDER BY {_ORDERS[order]}"
    if only is None:
        return LazyKeys(db, f"{sql} {ordered}", (side, each(done)), count(db, side) - len(done))
    values = side, each(done), each(heads_of(db, side, only))
    return LazyKeys(db, f"{sql} AND head IN {EACH} {ordered}", values)


def untouched_with(db: Database, side: int, pattern: str, most: int) -> list[str]:
    """Proposals of a pattern with no decision on any of their forms."""
    return db.column(
        "SELECT head FROM variant_proposals AS p INDEXED BY variant_proposals_by_pattern "
        "WHERE side = ? AND pattern = ? AND NOT EXISTS (SELECT 1 FROM variant_members AS m "
        "INDEXED BY variant_members_by_head CROSS JOIN variant_decisions USING (side, form) "
        "WHERE m.side = p.side AND m.head = p.head) ORDER BY confidence, head LIMIT ?",
        (side, pattern, most),
    )
