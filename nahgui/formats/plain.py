"""Plain text files, and the atomic replacement that every writer uses."""

import hashlib
import math
import os
import re
import shutil
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from nahgui.errors import UserError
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
    return text


def with_line_feeds(text: str) -> str:
    """A lone carriage return ends a line only where most lines end so, as old Macs had them."""
    if "\r" in text and text.count("\r") - text.count("\r\n") > text.count("\n"):
        return text.replace("\r\n", "\n").replace("\r", "\n")
    return text


def split_lines(text: str) -> list[str]:
    """Lines end at a line feed alone, so that line-aligned files stay in step."""
    lines = with_line_feeds(text).removesuffix("\n").split("\n") if text else []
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


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a temporary path that takes the place of `path` only once it is whole."""
    if not path.parent.is_dir():
        raise UserError(_("The folder {path} does not exist.", path=path.parent))
    if path.is_dir():
        raise UserError(_("{name} is a folder, not a file.", name=path.name))
    if path.exists() and not path.is_file():
        yield path  # A device or a pipe is written to, never replaced.
        return
    temporary = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield temporary
        with temporary.open("rb+") as file:
            os.fsync(file.fileno())
        temporary.replace(path)
    except PermissionError as error:
        raise UserError(
            _(
                "{name} cannot be written. Close it if it is open in another program, "
                "or choose another folder.",
                name=path.name,
            )
        ) from error
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Give a temporary folder that becomes `path` only once it is whole."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise UserError(_("{path} is not empty. Choose a new or empty folder.", path=path))
    path = path.resolve()
    draft = path.with_name(f".{os.getpid()}.{path.name}")
    draft.mkdir(parents=True)
    try:
        yield draft
        if path.exists():
            path.rmdir()
        draft.rename(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)
