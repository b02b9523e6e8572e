"""A list of keys that is read only where it is looked at."""

from collections.abc import Iterator, Sequence
from typing import Any, overload

from nahgui.store.database import Database


class LazyKeys(Sequence[Any]):
    """The first column of an ordered query, read a page at a time: a million rows open at once.

    It follows the live database, so make a new one after a change to the rows that it lists.
    """

    PAGE = 512

    def __init__(
        self, db: Database, sql: str, parameters: Sequence[Any] = (), count: int | None = None
    ) -> None:
        self._db, self._sql, self._parameters = db, sql, parameters
        counting = f"SELECT count(*) FROM ({sql})"
        self._count: int = db.value(counting, parameters) if count is None else count
        self._pages: dict[int, list[Any]] = {}

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Any]:
        return iter(self._db.column(self._sql, self._parameters))

    def __contains__(self, key: object) -> bool:
        return any(key == listed for listed in self)

    def index(self, key: Any, start: int = 0, stop: int | None = None) -> int:
        for number, page in self._pages.items():
            if key in page:
                return number * self.PAGE + page.index(key)
        return list(self).index(key)

    @overload
    def __getitem__(self, at: int) -> Any: ...
    @overload
    def __getitem__(self, at: slice) -> list[Any]: ...
    def __getitem__(self, at: int | slice) -> Any:
        if isinstance(at, slice):
            rows = range(len(self))[at]
            if rows.step == 1 and len(rows) > self.PAGE:
                return self._stretch(rows.start, len(rows))
            return [self[row] for row in rows]
        number, offset = divmod(range(len(self))[at], self.PAGE)
        if number not in self._pages:
            self._pages[number] = self._stretch(number * self.PAGE, self.PAGE)
        page = self._pages[number]
        return page[offset] if offset < len(page) else None

    def _stretch(self, start: int, most: int) -> list[Any]:
        return self._db.column(f"{self._sql} LIMIT {most:d} OFFSET {start:d}", self._parameters)
