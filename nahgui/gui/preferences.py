"""What the window remembers between runs. It belongs to the user, not to a project."""

import os
from pathlib import Path

from platformdirs import user_config_path
from PySide6.QtCore import QSettings

_MOST_RECENT = 8


def preferences() -> QSettings:
    path = os.environ.get("NAHGUI_PREFERENCES") or user_config_path("nahgui", False) / "window.ini"
    return QSettings(str(path), QSettings.Format.IniFormat)


def preference(key: str, default: str = "") -> str:
    return str(preferences().value(key, default))


def recent_projects() -> list[Path]:
    return [Path(line) for line in preference("recent").split("\n") if line]


def add_recent_project(folder: Path) -> None:
    folders = list(dict.fromkeys([folder, *recent_projects()]))[:_MOST_RECENT]
    preferences().setValue("recent", "\n".join(map(str, folders)))
