"""Word documents: the body's text with its tracked changes accepted, and its tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nahgui.formats.limits import MEGABYTE, office_file
from nahgui.formats.sheet import Row, Sheet, trimmed

# The whole document is held as a tree, which takes many times the size of its XML.
MAX_UNPACKED_BYTES = 200 * MEGABYTE
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SIGNS = {f"{_W}tab": "\t", f"{_W}br": " ", f"{_W}cr": " ", f"{_W}noBreakHyphen": "-"}
_UNSEEN = {f"{_W}{tag}" for tag in ("pPr", "del", "moveFrom", "txbxContent", "rt")}


@dataclass(frozen=True)
class Document:
    paragraphs: list[str]  # All of them, those in tables too.
    outside: list[str]  # Those that are in no table.
    tables: list[Sheet]  # Tables of one width are one, as page breaks and chapters cut them.


def is_docx(path: Path) -> bool:
    return path.suffix.lower() == ".docx"


def read_document(path: Path) -> Document:
    with office_file(path, MAX_UNPACKED_BYTES), path.open("rb") as file:
        import docx

        blocks = list(_find(docx.Document(file).element.body, "p", "tbl"))
        by_width: dict[int, list[Row]] = {}
        for table in (block for block in blocks if block.tag == f"{_W}tbl"):
            rows = [_row(row) for row in _find(table, "tr")]
            width = max(map(len, rows), default=0)
            by_width.setdefault(width, []).extend(map(trimmed, rows))
        return Document(
            paragraphs=[_text(part) for block in blocks for part in _paragraphs(block)],
            outside=[_text(block) for block in blocks if block.tag == f"{_W}p"],
            tables=[Sheet(rows, str(n)) for n, rows in enumerate(by_width.values(), 1)],
        )


def _find(element: Any, *names: str) -> Iterator[Any]:
    """The nearest descendants with these names, through wrappers such as content controls."""
    for child in element:
        if child.tag in [f"{_W}{name}" for name in names]:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _find(child, *names)


def _paragraphs(block: Any) -> list[Any]:
    return [block] if block.tag == f"{_W}p" else list(_find(block, "p"))


def _row(row: Any) -> Row:
    def count(element: Any, path: str, default: int) -> int:
        found = element.find(path)
        return default if found is None else min(int(found.get(f"{_W}val")), 64)

    cells = [""] * count(row, f"{_W}trPr/{_W}gridBefore", 0)
    for cell in _find(row, "tc"):
        cells.append(" ".join(map(_text, _paragraphs(cell))))
        cells += [""] * (count(cell, f"{_W}tcPr/{_W}gridSpan", 1) - 1)
    return cells


def _text(element: Any) -> str:
    if element.tag == f"{_W}t":
        return element.text or ""
    if element.tag in _UNSEEN or (element.tag == f"{_W}r" and _hidden(element)):
        return ""
    return _SIGNS.get(element.tag) or "".join(map(_text, element))


def _hidden(run: Any) -> bool:
    vanish = run.find(f"{_W}rPr/{_W}vanish")
    return vanish is not None and vanish.get(f"{_W}val") not in ("0", "false", "off")
