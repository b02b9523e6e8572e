"""Facts about a language, read from its folder of TOML files."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from nahgui.bundled import RESOURCES
from nahgui.errors import UserError
from nahgui.i18n import _, language

UNDETERMINED = "und"


@dataclass(frozen=True)
class Profile:
    code: str
    name: str
    folder: Path
    aliases: tuple[str, ...] = ()  # Other codes and names, as file headers have them.
    letters: str = ""  # Signs that are letters anywhere in a word.
    inner_letters: str = ""  # Signs that are letters only between two others.
    abbreviations: frozenset[str] = frozenset()  # Lower case, without the full stop.

    def table(self, name: str) -> dict[str, Any]:
        """Another file of the profile, such as `spelling`; empty if the language has none."""
        return _read(self.folder / f"{name}.toml")


def user_folder() -> Path:
    """Where a linguist adds a language, or overrides a bundled one."""
    return user_config_path("nahgui", False) / "languages"


@cache
def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.is_file() else {}
    except ValueError as error:
        raise UserError(
            _("The language profile {path} cannot be read: {error}", path=path, error=error)
        ) from error


def _load(folder: Path, code: str, name: str = "") -> Profile:
    facts = _read(folder / "profile.toml")
    names = facts.get("names", {})
    return Profile(
        code=code,
        name=name or names.get(language()) or names.get("en", code),
        folder=folder,
        aliases=(folder.name, *names.values(), *facts.get("aliases", ())),
        letters=facts.get("letters", ""),
        inner_letters=facts.get("inner_letters", ""),
        abbreviations=frozenset(facts.get("abbreviations", ())),
    )


@cache
def _folders() -> dict[str, Path]:
    return {
        path.parent.name: path.parent
        for root in (RESOURCES / "languages", user_folder())
        for path in sorted(root.glob("*/profile.toml"))
    }


def known_profiles() -> list[Profile]:
    return [_load(folder, code) for code, folder in _folders().items() if code != UNDETERMINED]


def profile(code: str = UNDETERMINED) -> Profile:
    """The profile for a language code. A language without one gets the neutral rules."""
    base = code.lower().replace("_", "-").partition("-")[0]
    if base in _folders():
        return _load(_folders()[base], code)
    for known in known_profiles():
        if base in known.aliases:
            return _load(known.folder, code)
    return _load(_folders()[UNDETERMINED], code, name=code)
