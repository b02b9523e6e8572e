"""Which language or detail a heading or a file's name stands for."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nahgui.formats.tables import heading
from nahgui.text.folding import fold
from nahgui.text.profiles import UNDETERMINED, Profile, base_code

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
# Certainties, as of `Español moderno`, `Texto en español`, `Español` or `es-MX`, and the very code.
MENTIONED, DESCRIBED, NAMED, CODED = range(1, 5)
WORD = re.compile(r"[^\W\d_]+")


class Named(NamedTuple):
    """The side whose language a heading names, and how surely. The certainty is 0 for neither."""

    side: int
    certainty: int

    def surely(self, side: int) -> bool:
        return self.side == side and self.certainty >= NAMED


@cache
def _names(language: Profile) -> frozenset[str]:
    base = base_code(language.code)
    known = (names for names in _NEIGHBOURS if base in names)
    return frozenset({base, *map(fold, language.aliases)}.union(*known) - {UNDETERMINED})


def _match(name: str, names: frozenset[str] | set[str]) -> int:
    tag = re.fullmatch(r"([a-z]{2,3})-\w{2,4}", name)
    if name in names or (tag and tag[1] in names):
        return NAMED
    words = WORD.findall(name)
    if len(words) > 6 or name.endswith(("?", "!", ".")):
        return 0
    rest = [word for word in words if word not in _FILLERS.union(*_SIDES)]
    if rest and names.issuperset(rest):
        return DESCRIBED
    return MENTIONED if rest and len(rest[0]) > 3 and rest[0] in names else 0


def side_named(cell: str, languages: Languages) -> Named:
    name = heading(re.sub(r"^(\w{2,3})_([A-Za-z]{2})$", r"\1-\2", cell.strip()))
    source, target = (
        CODED if name == fold(language.code) else _match(name, _names(language))
        for language in languages
    )
    return Named(0, source) if source > target else Named(1, target if target > source else 0)


def side_described(cell: str) -> int | None:
    """The side that a heading such as `source` or `Traducción` stands for."""
    words = set(WORD.findall(name := heading(cell))) if len(cell) < 40 else set()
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


def names_any_language(cell: str, languages: Languages) -> bool:
    """One of the project's two, or another that such tables often have."""
    name = heading(cell)
    other = any(_match(name, names) for names in _NEIGHBOURS)
    return other or side_named(cell, languages).certainty > 0


def detail_named(cell: str) -> str | None:
    name = heading(cell).removeprefix("x-")
    return next((detail for detail, names in DETAILS.items() if name in names), None)


def is_aside(cell: str) -> bool:
    """Whether a heading says that its column is not one of the two texts."""
    name = heading(cell).strip(".º° ")
    return name in _OTHER_COLUMNS or name.startswith("x-") or detail_named(cell) is not None


def split_name(path: Path, languages: Languages) -> tuple[str, int | None]:
    """A file's title and side: `cuentos.nci.txt` and `Cuentos (español).docx` have both."""
    has_suffix = not side_named(path.suffix[1:], languages).certainty
    name = path.stem if has_suffix else path.name
    words = list(re.finditer(r"[^\W_]+", name))
    # A code counts only at either end, as `es` is also a word.
    for word in (*words[-1:], *words[:1], *(word for word in words if len(word[0]) > 3)):
        side, certainty = side_named(word[0], languages)
        if certainty:
            title = f"{name[: word.start()].rstrip(' ._-([')} {name[word.end() :].lstrip(' ._-)]')}"
            return title.strip(), side
    return name, None


def readable(name: str) -> str:
    """A file's name as valid text, even if the system could not decode it."""
    return name.encode(errors="surrogateescape").decode(errors="replace")
