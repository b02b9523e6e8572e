"""Files and folders that appear whole or not at all. Every writer uses these."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nahgui.errors import UserError
from nahgui.i18n import _


def _draft(path: Path) -> Path:
    return path.with_name(f".{os.getpid()}.{path.name}")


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
    temporary = _draft(path)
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
    draft = _draft(path)
    draft.mkdir(parents=True)
    try:
        yield draft
        if path.exists():
            path.rmdir()
        draft.rename(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
