"""Review states as people write them in a cell."""

from functools import cache
from typing import Literal

from nahgui.formats.tables import heading

State = Literal["proposed", "edited", "confirmed", "rejected"]

_STATES: dict[State, set[str]] = {
    "proposed": {"proposed", "propuesto", "propuesta"},
    "edited": {"edited", "editado", "editada"},
    "confirmed": {"confirmed", "confirmado", "confirmada"},
    "rejected": {"rejected", "rechazado", "rechazada"},
}
# Under the heading of a verdict, shorter answers are as clear.
_VERDICTS: dict[State, set[str]] = {
    "confirmed": {"confirm", "confirmar", "ok", "yes", "si", "good", "bien", "correct", "correcto"},
    "rejected": {"reject", "rechazar", "no", "bad", "mal", "wrong", "incorrect", "incorrecto"},
}


@cache
def state_named(cell: str) -> State | None:
    return next((state for state, names in _STATES.items() if heading(cell) in names), None)


def verdict_named(cell: str) -> State | None:
    name = heading(cell).strip(".!¡")
    return state_named(name) or next((s for s, names in _VERDICTS.items() if name in names), None)
