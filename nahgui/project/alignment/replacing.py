"""Find and replace in the sentences. Each keeps its imported text beside the correction."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import regex

from nahgui.errors import UserError
from nahgui.formats.plain import clean
from nahgui.i18n import N_, _
from nahgui.project import corpus
from nahgui.project.alignment.edits import Place
from nahgui.project.core import Project
from nahgui.store import alignment as queries
from nahgui.store import beads as stored
from nahgui.store.beads import SOURCE, TARGET

_SECONDS = 1.0  # For one sentence: only a runaway expression takes longer.


@dataclass(frozen=True)
class Query:
    find: str
    replacement: str = ""
    is_regex: bool = False
    match_case: bool = True
    sides: tuple[int, ...] = (SOURCE, TARGET)
    text_id: int | None = None


class Replacement(NamedTuple):
    place: Place
    before: str
    after: str
    spans: list[tuple[int, int]]  # Of the matches in `before`.


def preview(project: Project, query: Query, most: int | None = None) -> list[Replacement]:
    """Every sentence that matches, in order, or the first so many."""
    find, template = unicodedata.normalize("NFC", query.find), query.replacement
    if not query.is_regex:
        find, template = regex.escape(find), template.replace("\\", "\\\\")
    found: list[Replacement] = []
    try:
        pattern = regex.compile(find, 0 if query.match_case else regex.IGNORECASE)
        for bead_id, *sides in queries.sentences(project.db, query.text_id) if find else ():
            for side in query.sides:
                for number, text in enumerate(sides[side].split("\n")):
                    if text and pattern.search(text, timeout=_SECONDS):
                        spans = [m.span() for m in pattern.finditer(text, timeout=_SECONDS)]
                        after = clean(pattern.sub(template, text, timeout=_SECONDS))
                        found.append(Replacement(Place(bead_id, side, number), text, after, spans))
            if most is not None and len(found) >= most:
                return found[:most]
    except (regex.error, IndexError) as error:
        raise UserError(
            _("The expression or its replacement is not valid: {error}", error=error)
        ) from None
    except TimeoutError:
        raise UserError(_("That expression takes too long. Make it simpler.")) from None
    return found


def apply(project: Project, query: Query, replacements: Sequence[Replacement] | None = None) -> int:
    """Replace everywhere, or only as previewed, and return how many sentences changed.

    A previewed sentence that has changed since is left alone.
    """
    changed, count = {}, 0
    with project.edit(N_("Find and replace"), f"{query.find} → {query.replacement}", "bulk"):
        replacements = preview(project, query) if replacements is None else replacements
        beads = corpus.beads_by_id(project, {each.place.bead_id for each in replacements})
        for (bead_id, side, number), before, after, _spans in replacements:
            sentences = list(beads[bead_id].sentences(side)) if bead_id in beads else []
            if number < len(sentences) and sentences[number].text == before != after:
                sentences[number] = sentences[number].corrected(after)
                changed[bead_id] = beads[bead_id] = beads[bead_id].with_side(side, sentences)
                count += 1
        stored.update(project.db, changed.values())
    return count
