"""Every check's flags in memory, so that a threshold's count follows the hand."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Sequence

from nahgui.project import Project, cleaning
from nahgui.project.cleaning import CHECKS, Flag

# A flag is kept as one number that sorts the worst first: a million cost the collector nothing.
_ID_BITS = 64


def _packed(score: int, bead_id: int) -> int:
    return (100 - score) << _ID_BITS | bead_id


class Queues:
    def __init__(self, project: Project) -> None:
        self.scan = cleaning.last_scan(project)
        self.changed = 0  # Flags whose pairs no longer read as they did.
        self._lists: dict[tuple[str, bool], list[int]] = {
            (check, decided): [] for check in CHECKS for decided in (False, True)
        }
        for name, check in CHECKS.items():
            for flag in cleaning.flags(project, name, check.lowest):
                if (found := self._list_for(flag)) is not None:
                    found.append(_packed(flag.score, flag.bead_id))

    def _list_for(self, flag: Flag) -> list[int] | None:
        self.changed += flag.state == "changed"
        return None if flag.state == "changed" else self._lists[flag.kind, flag.state != "open"]

    def update(self, flags: Iterable[Flag]) -> None:
        """Put these flags where their present states belong."""
        for flag in flags:
            packed = _packed(flag.score, flag.bead_id)
            for decided in False, True:
                listed = self._lists[flag.kind, decided]
                if listed[(at := bisect_left(listed, packed)) : at + 1] == [packed]:
                    del listed[at]
            if (found := self._list_for(flag)) is not None:
                insort(found, packed)

    def count(self, check: str, threshold: int, decided: bool = False) -> int:
        return bisect_right(self._lists[check, decided], _packed(threshold, 2**_ID_BITS - 1))

    def ids(self, check: str, threshold: int, decided: bool = False) -> Sequence[int]:
        listed = self._lists[check, decided][: self.count(check, threshold, decided)]
        return [packed & (2**_ID_BITS - 1) for packed in listed]
