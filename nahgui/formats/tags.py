"""Reference tags for words, from a table or a treebank."""

from pathlib import Path

from nahgui.formats.conllu import read_tagged_words
from nahgui.formats.tables import read_table
from nahgui.lexicon.evaluation import commonest_tags

_COLUMNS = [
    "form|forma|word|palabra",
    "tag|etiqueta|pos|upos|category|categoría|name|nombre|class|clase|cluster|grupo",
]


def read_tags(path: Path) -> dict[str, str]:
    """Each lower-cased form with its commonest tag."""
    if path.suffix.lower() in (".conllu", ".conll"):
        return commonest_tags(read_tagged_words(path))
    return commonest_tags((form, tag) for form, tag in read_table(path, _COLUMNS, headerless=True))
