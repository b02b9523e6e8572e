"""The files of a model, JSON and arrays only, and the cache of stages that runs share."""

import hashlib
import json
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nahgui.errors import UserError
from nahgui.i18n import _

_DAMAGE = OSError, EOFError, ValueError, LookupError, TypeError, AttributeError, zipfile.BadZipFile


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False), encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


@contextmanager
def reading_model(folder: Path) -> Iterator[None]:
    """Models come from colleagues and USB sticks, so what is wrong inside one is no bug."""
    try:
        yield
    except _DAMAGE as error:
        raise UserError(
            _("The model in {folder} is damaged: {error}", folder=folder, error=error)
        ) from error


def check_links(folder: Path) -> None:
    """Someone else's model must not make us read or write a file anywhere else."""
    for path in folder.rglob("*"):
        if path.is_symlink() and not path.resolve().is_relative_to(folder.resolve()):
            raise UserError(_("{path} leads outside the model's folder.", path=path))


def cached(cache: Path | None, name: str, key: object, compute: Callable[[], bytes]) -> bytes:
    """Compute a stage, unless a run has done so for the same `key`: its input, as JSON data."""
    if cache is None:
        return compute()
    digest = hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()
    path = cache / f"{name}-{digest[:24]}"
    # The checksum makes a file that a killed run left half written a miss.
    stored = path.read_bytes() if path.is_file() else b""
    if stored[:32] == hashlib.sha256(stored[32:]).digest():
        return stored[32:]
    result = compute()
    cache.mkdir(parents=True, exist_ok=True)
    path.write_bytes(hashlib.sha256(result).digest() + result)
    return result
