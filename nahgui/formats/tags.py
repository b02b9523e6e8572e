"""Reference tags for words, from a table or a treebank."""

from collections import Counter, defaultdict
from pathlib import Path

from nahgui.errors import UserError
from nahgui.formats.conllu import read_tagged_words
from nahgui.formats.tables import read_table
from nahgui.i18n import _

_COLUMNS = [
    "form|forma|word|palabra",
    "tag|etiqueta|pos|upos|category|categoría|name|nombre|class|clase|cluster|grupo",
]


def read_tags(path: Path) -> dict[str, str]:
    """Each lower-cased form with its commonest tag."""
    treebank = path.suffix.lower() in (".conllu", ".conll")
    rows = read_tagged_words(path) if treebank else read_table(path, _COLUMNS, headerless=True)
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for form, tag in rows:
        if form and tag:
            seen[form.lower()][tag] += 1
    if not seen:
        raise UserError(_("{name} has no tagged words.", name=path.name))
    return {form: tags.most_common(1)[0][0] for form, tags in seen.items()}
