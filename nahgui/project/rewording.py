"""Correcting a whole side of a bead, without losing its sentences as they were imported."""

from difflib import SequenceMatcher

from nahgui.formats.plain import clean
from nahgui.store.beads import Bead, Sentence


def reworded(bead: Bead, side: int, text: str) -> Bead:
    """Each new word goes to the sentence of the word that it replaces or follows."""
    words = clean(text).split()
    if words == bead.text(side).split():
        return bead
    old = bead.sentences(side) or (Sentence(""),)
    old_words = [word for sentence in old for word in sentence.text.split()]
    owners = [n for n, sentence in enumerate(old) for _word in sentence.text.split()] or [0]
    shares: list[list[str]] = [[] for _sentence in old]
    for _tag, start, end, new_start, new_end in SequenceMatcher(
        None, old_words, words
    ).get_opcodes():
        for offset, word in enumerate(words[new_start:new_end]):
            place = start + offset * (end - start) // (new_end - new_start) - (start == end)
            shares[owners[max(place, 0)]].append(word)
    return bead.with_side(side, map(Sentence.corrected, old, map(" ".join, shares)))
