"""Plain text files, and text as it is stored."""

import hashlib
import math
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from charset_normalizer import from_bytes

from nahgui.errors import UserError
from nahgui.formats.atomic import replacing
from nahgui.formats.limits import check_file, check_shape
from nahgui.i18n import _
from nahgui.text.folding import tidy

_NOT_TEXT = ("%PDF-", "{\\rtf", "PK\x03\x04")
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\ud800-\udfff\ufeff\ufffe\uffff]")


def read_text(path: Path) -> str:
    check_file(path)
    data = path.read_bytes()
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
    # The library ranks by how ordinary the letters look, and a linguist's often do not.
    best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    text = "" if best is None else str(best)
    if best is None or text.count("\0") > max(2, len(text) // 10) or text.startswith(_NOT_TEXT):
        raise UserError(
            _("{name} is not a plain text file. Save it as text, in UTF-8.", name=path.name)
        )
    check_shape(path.name, max(text.count("\n"), text.count("\r")))
    return _with_line_feeds(text)


def _with_line_feeds(text: str) -> str:
    """A lone carriage return ends a line only where most lines end so, as old Macs had them."""
    if "\r" in text and text.count("\r") - text.count("\r\n") > text.count("\n"):
        return text.replace("\r\n", "\n").replace("\r", "\n")
    return text


def split_lines(text: str) -> list[str]:
    """Lines end at a line feed alone, so that line-aligned files stay in step."""
    lines = text.removesuffix("\n").split("\n") if text else []
    return [line.rstrip("\r") for line in lines]


def read_lines(path: Path) -> list[str]:
    return split_lines(read_text(path))


def without_codes(text: str) -> str:
    """Drop the control codes that no reader of the text ever saw."""
    return text if text.isprintable() else _UNSEEN.sub("", text)


def clean(text: str) -> str:
    """Text as it is stored."""
    if text.isprintable() and "  " not in text:  # Nearly always, and three times as quick.
        return unicodedata.normalize("NFC", text.strip())
    return tidy(without_codes(text))


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)
