"""What splits and frozen test sets share: their names, and their pairs in a spelling layer."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import Protocol, TypeVar

from nahgui.errors import UserError
from nahgui.i18n import _
from nahgui.project.core import Project
from nahgui.project.layers import Layer, rewriter
from nahgui.store.held_pairs import HeldPair
from nahgui.text.folding import tidy


class Named(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...


Item = TypeVar("Item", bound=Named)


def named(items: Sequence[Item], name_or_id: int | str) -> Item | None:
    wanted = tidy(str(name_or_id)).casefold()
    return next((item for item in items if wanted in (str(item.id), item.name.casefold())), None)


def new_name(name: str, taken: Sequence[Named]) -> str:
    if not tidy(name):
        raise UserError(_("Give it a name."))
    if named(taken, name):
        raise UserError(_("The name “{name}” is taken. Choose another.", name=tidy(name)))
    return tidy(name)


def suggested_name(pattern: str, taken: Sequence[Named]) -> str:
    """The pattern, with the first number for its `{n}` that gives a free name."""
    names = (pattern.format(n=n) for n in count(len(taken) + 1))
    return next(name for name in names if not named(taken, name))


def held_in_layer(project: Project, pairs: Iterable[HeldPair], layer: Layer) -> list[HeldPair]:
    if layer == "original":
        return list(pairs)
    source, target = rewriter(project, 0, layer), rewriter(project, 1, layer)
    return [
        replace(
            pair,
            source=source(pair.source, pair.id),
            target=target(pair.target, pair.id),
            references=(
                tuple(source(text, 0) for text in pair.references[0]),
                tuple(target(text, 0) for text in pair.references[1]),
            ),
        )
        for pair in pairs
    ]
