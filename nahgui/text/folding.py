"""The ways in which two strings count as the same."""

import unicodedata


class _Folds(dict[int, str]):
    def __missing__(self, point: int) -> str:
        parts = unicodedata.normalize("NFD", chr(point).casefold())
        self[point] = "".join(c for c in parts if not unicodedata.combining(c))
        return self[point]


_FOLDS = _Folds({ord(saltillo): "'" for saltillo in "’ʼꞌꞋ"})


def fold(text: str) -> str:
    """Drop case, accents and the differences between saltillos, for searching."""
    return text.lower() if text.isascii() else text.translate(_FOLDS)


def tidy(text: str) -> str:
    """Compose accents and make each run of white space one space, as text is stored."""
    return " ".join(unicodedata.normalize("NFC", text).split())
