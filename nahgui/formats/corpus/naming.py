"""Which language or detail a heading, a file's name or a stretch of text belongs to."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from nahgui.formats.tables import heading
from nahgui.text.folding import fold
from nahgui.text.profiles import Profile

Languages = tuple[Profile, Profile]

# Headings come in the languages of the interface, whatever those of the corpus.
_SIDES = (
    {"source", "src", "original", "origen", "fuente", "l1", "partida"},
    {"target", "tgt", "trg", "translation", "traduccion", "destino", "meta", "l2", "llegada"},
)
_FILLERS = {
    *("text", "sentence", "phrase", "word", "segment", "language", "lang", "in", "into", "to"),
    *("texto", "oracion", "frase", "palabra", "segmento", "lengua", "idioma", "en", "al", "de"),
    *("version", "transcripcion", "transcription", "free", "libre", "enunciado", "ejemplo"),
}
_GLOSSES = {"meaning", "gloss", "significado", "glosa"}
DETAILS = {
    "title": {"title", "titulo", "document", "documento", "document name", "doc", "text", "texto"},
    "dialect": {"dialect", "dialecto", "variety", "variante", "variedad"},
    "source": {"source", "fuente", "provenance", "procedencia", "citation"},
    "licence": {"licence", "license", "licencia"},
    "private": {"private", "privado"},
    "state": {"state", "estado"},
}
_OTHER_COLUMNS = {
    *("id", "no", "n", "num", "numero", "number", "ref", "page", "pagina", "date", "fecha"),
    *("notes", "note", "notas", "nota", "remarks", "comments", "comentarios", "observaciones"),
    *("speaker", "hablante", "author", "autor", "split", "particion"),
}
# Languages that often have a column in such tables, and have no profile here.
_NEIGHBOURS = (
    {"en", "eng", "english", "ingles"},
    {"fr", "fra", "french", "frances", "francais"},
    {"de", "deu", "german", "aleman", "deutsch"},
    {"pt", "por", "portuguese", "portugues"},
    {"it", "ita", "italian", "italiano"},
    {"la", "lat", "latin"},
    {"oto", "ote", "otq", "ots", "otomi", "hnahnu"},
    {"mix", "mig", "mixtec", "mixteco"},
    {"zap", "zai", "zapotec", "zapoteco"},
    {"yua", "maya"},
)
_WORD = re.compile(r"[^\W\d_]+")
_CUE_SAMPLE = 300


@cache
def _names(language: Profile) -> frozenset[str]:
    base = fold(language.code).replace("_", "-").partition("-")[0]
    known = (names for names in _NEIGHBOURS if base in names)
    return frozenset({base, *map(fold, language.aliases)}.union(*known) - {"und"})


def _match(name: str, names: frozenset[str] | set[str]) -> int:
    """3 for `Español` or `es-MX`, 2 for `Texto en español`, 1 for `Español moderno`."""
    if name in names or (
        (tag := re.fullmatch(r"([a-z]{2,3})[- ]\w{2,4}", name)) and tag[1] in names and "-" in name
    ):
        return 3
    words = _WORD.findall(name)
    if len(words) > 6 or name.endswith(("?", "!", ".")):
        return 0
    rest = [word for word in words if word not in _FILLERS.union(*_SIDES)]
    if rest and names.issuperset(rest):
        return 2
    return int(bool(rest) and len(rest[0]) > 3 and rest[0] in names)


def side_named(cell: str, languages: Languages) -> tuple[int, int]:
    """The side whose language a heading names, and how surely. The certainty is 0 for neither."""
    name = heading(re.sub(r"^(\w{2,3})_([A-Za-z]{2})$", r"\1-\2", cell.strip()))
    source, target = (
        4 if name == fold(language.code) else _match(name, _names(language))
        for language in languages
    )
    return (0, source) if source > target else (1, target if target > source else 0)


def side_described(cell: str) -> int | None:
    """The side that a heading such as `source` or `Traducción` stands for."""
    words = set(_WORD.findall(name := heading(cell))) if len(cell) < 40 else set()
    if not words:
        return None
    for side, names in enumerate((_SIDES[0], _SIDES[1] | _GLOSSES)):
        if name in names or (words & names and words <= names | _FILLERS):
            return side
    return 0 if words <= _FILLERS and name not in ("en", "de", "al", "in") else None


def vagueness(cell: str) -> tuple[bool, ...]:
    """Orders headings of one side: `text` may be a title, and `source lang` a language's code."""
    name = heading(cell)
    return name not in ("source", "target"), name in DETAILS["title"] | _GLOSSES, "lang" in name


def names_other_language(cell: str, languages: Languages) -> bool:
    name = heading(cell)
    return not side_named(cell, languages)[1] and any(_match(name, names) for names in _NEIGHBOURS)


def detail_named(cell: str) -> str | None:
    name = heading(cell).removeprefix("x-")
    return next((detail for detail, names in DETAILS.items() if name in names), None)


def is_aside(cell: str) -> bool:
    """Whether a heading says that its column is not one of the two texts."""
    name = heading(cell).strip(".º° ")
    return name in _OTHER_COLUMNS or name.startswith("x-") or detail_named(cell) is not None


def split_name(path: Path, languages: Languages) -> tuple[str, int | None]:
    """A file's title and side: `cuentos.nci.txt` and `Cuentos (español).docx` have both."""
    has_suffix = not side_named(path.suffix[1:], languages)[1]
    name = path.stem if has_suffix else path.name
    words = list(re.finditer(r"[^\W_]+", name))
    # A code counts only at either end, as `es` is also a word.
    for word in (*words[-1:], *words[:1], *(word for word in words if len(word[0]) > 3)):
        side, certainty = side_named(word[0], languages)
        if certainty:
            title = f"{name[: word.start()].rstrip(' ._-([')} {name[word.end() :].lstrip(' ._-)]')}"
            return title.strip(), side
    return name, None


def title_of(path: Path, languages: Languages) -> str:
    title = split_name(path, languages)[0]
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".tmx", ".jsonl") or not title:
        title = path.stem  # The languages in a table's name are part of it.
    return readable(title)


def readable(name: str) -> str:
    """A file's name as valid text, even if the system could not decode it."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


@cache
def _cues(language: Profile) -> re.Pattern[str] | None:
    words = language.table("cues").get("words")
    return re.compile("|".join(words)) if words else None


def leaning(texts: Iterable[str], languages: Languages) -> float:
    """From 1, when every word gives away the source language, to -1 for the target."""
    words = [
        word for text in islice(texts, _CUE_SAMPLE) for word in _WORD.findall(text[:500].lower())
    ]
    source, target = (
        sum(bool(cues.fullmatch(word)) for word in words) if (cues := _cues(language)) else 0
        for language in languages
    )
    return (source - target) / (len(words) + 8)  # A handful of words proves little.


def look_swapped(first: Sequence[str], second: Sequence[str], languages: Languages) -> bool:
    return leaning(second, languages) - leaning(first, languages) > 0.15
