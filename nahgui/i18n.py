"""Interface translation. Each language but English has a gettext catalogue."""

import gettext
import locale
from collections.abc import Mapping
from string import Formatter
from typing import TypeVar

from nahgui.bundled import RESOURCES

LANGUAGES = {"en": "English", "es": "Español"}
DOMAIN, TRANSLATIONS = "nahgui", RESOURCES / "translations"
Key = TypeVar("Key")

_language = "en"
_catalogue = gettext.NullTranslations()


class _Filler(Formatter):
    """A catalogue may ask for `{field!l}`, in lower case, as Spanish names a language."""

    def convert_field(self, value: object, conversion: str | None) -> object:
        return str(value).lower() if conversion == "l" else super().convert_field(value, conversion)


def set_language(language: str) -> None:
    global _language, _catalogue
    _language = language if language in LANGUAGES else "en"
    _catalogue = gettext.translation(DOMAIN, TRANSLATIONS, [_language], fallback=True)


def system_language() -> str:
    # Windows names its locales in words, as in "Spanish_Mexico".
    name = (locale.getlocale()[0] or "").lower()
    return "es" if name.startswith(("es_", "es-", "spanish")) else "en"


def language() -> str:
    return _language


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill its `{fields}`."""
    translated = message and _catalogue.gettext(message)  # Under "" is the catalogue's header.
    return _Filler().format(translated, **values) if values else translated


def n_(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate the singular or the plural; the count is the field `{n}`."""
    return _Filler().format(_catalogue.ngettext(one, many, int(n)), n=f"{n:,}", **values)


def N_(message: str) -> str:
    """Mark a message that is stored or declared now, and passed to `_` when it is shown."""
    return message


def in_every_language(message: str) -> list[str]:
    return [
        gettext.translation(DOMAIN, TRANSLATIONS, [code], fallback=True).gettext(message)
        for code in LANGUAGES
    ]


def translated(titles: Mapping[Key, str]) -> dict[Key, str]:
    """A table of `N_` messages, in the present language."""
    return {key: _(title) for key, title in titles.items()}
