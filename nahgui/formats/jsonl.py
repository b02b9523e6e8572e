"""JSON Lines, and a JSON list of the same records."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path

from nahgui.errors import UserError
from nahgui.formats.plain import read_text, write_lines
from nahgui.formats.sheet import Sheet, labelled_sheet
from nahgui.i18n import _

_NOT_SPACE = re.compile(r"[^ \t\r\n]")
# Numbers stay as they were typed.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)


def read_jsonl(path: Path, column_of: Callable[[str], str]) -> Sheet:
    """A column for each key. Lists of strings, such as `["atl", "agua"]`, are plain rows."""
    try:
        records = _records(read_text(path))
        first = next(records, {})
        if isinstance(first, list):
            rows = chain([first], records)
            return Sheet([[*map(_cell, row)] if isinstance(row, list) else [] for row in rows])
        flat = map(_flattened, chain([first], records))
        return labelled_sheet(path.name, (_by_language(record, column_of) for record in flat))
    except json.JSONDecodeError as error:
        raise UserError(
            _("Line {line} of {name} is not valid JSON.", line=error.lineno, name=path.name)
        ) from error
    except RecursionError as error:
        raise UserError(_("{name} is nested too deeply to read.", name=path.name)) from error


def _records(text: str) -> Iterator[object]:
    position = 0
    while start := _NOT_SPACE.search(text, position):
        value, position = _DECODER.raw_decode(text, start.start())
        if isinstance(value, list) and value and isinstance(value[0], dict | list):
            yield from value
        else:
            yield value


def _flattened(record: object) -> dict[str, str]:
    """`{"translation": {"nci": …}}` gets the heading `translation nci`."""
    if not isinstance(record, dict):
        return {"text": _cell(record)}
    cells: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            cells |= {f"{key} {inner}": cell for inner, cell in _flattened(value).items()}
        else:
            cells[key] = value if isinstance(value, str) else _cell(value)
    return cells


def _by_language(record: dict[str, str], column_of: Callable[[str], str]) -> dict[str, str]:
    """A record that states its two languages is believed, whatever its words look like."""
    for side in "source", "target":
        code = record.get(f"{side}_language") or record.get(f"{side}_lang")
        if code and side in record:
            record[column_of(code)] = record.pop(side)
    return record


def _cell(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_cell, value))
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def write_jsonl(path: Path, records: Iterable[Mapping[str, object]]) -> None:
    write_lines(path, map(json.JSONEncoder(ensure_ascii=False).encode, records))
