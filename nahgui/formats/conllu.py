"""CoNLL-U, the format of Universal Dependencies treebanks."""

from pathlib import Path

from nahgui.errors import UserError
from nahgui.formats.plain import clean, read_lines
from nahgui.i18n import _


def read_tagged_words(path: Path) -> list[tuple[str, str]]:
    """Each word with its universal part of speech, or else the treebank's own.

    A contraction such as Spanish `del` stands in the text as one word, and its parts do not, so
    it is given the tag of its first part.
    """
    tagged, contraction, last_part = [], "", 0
    for number, line in enumerate(read_lines(path), 1):
        cells = [clean(cell) for cell in line.split("\t")]
        if not any(cells) or cells[0].startswith("#"):
            last_part = 0
            continue
        first, dash, last = cells[0].partition("-")
        if len(cells) < 5 or not (first.replace(".", "", 1) + last).isdecimal():
            raise UserError(
                _(
                    "Line {line} of {name} is not CoNLL-U: a word needs its number, form, lemma "
                    "and tags, separated by tabs.",
                    line=number,
                    name=path.name,
                )
            )
        if "." in first:  # An empty node is not in the text.
            continue
        if dash:
            contraction, last_part = cells[1], int(last or 0)
        elif contraction or int(first or 0) > last_part:
            tag = cells[3] if cells[3] != "_" else cells[4]
            if tag != "_":
                tagged.append((contraction or cells[1], tag))
            contraction = ""
    return tagged
