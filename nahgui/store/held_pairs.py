"""A development, test or frozen pair, and how its own copy of the text is stored."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nahgui.store.beads import Bead, Pair, Status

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


def sides_json(sides: Sides) -> str:
    return json.dumps(sides, ensure_ascii=False) if any(sides) else ""


def _sides(stored: str) -> Sides:
    return tuple(map(tuple, json.loads(stored))) if stored else NOTHING  # type: ignore[return-value]


def copy_of(bead: Bead) -> tuple[str, str, str]:
    source, target = ("\n".join(s.text for s in side) for side in (bead.source, bead.target))
    imported = tuple(s.imported for s in bead.source), tuple(s.imported for s in bead.target)
    return source, target, sides_json(imported)


def held_from_row(row: Sequence[Any]) -> HeldPair:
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
