"""Sentences word by word: with the accepted spelling of each, or else the proposed one."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from nahgui.normalising.words import Spelt
from nahgui.project import corpus, spelling
from nahgui.project.core import Project
from nahgui.project.spelling import Ground, Normalised
from nahgui.store import beads, sentences, spelling_proposals, spellings
from nahgui.store.annotations import Annotation
from nahgui.store.beads import SOURCE, Bead
from nahgui.store.spellings import FormSpelling
from nahgui.text.casing import form_of, in_place_of, whole_words
from nahgui.text.tokens import has_letter

DOUBTFUL = 0.9  # A proposal with less confidence than this is one to read.
_BATCH = 2000  # Sentences that are read together.


class Word(NamedTuple):
    """What stands between two offsets: one word, or several that are joined."""

    start: int
    stop: int
    spelling: str
    ground: Ground | None = None  # None until it is accepted.
    decision: Annotation | FormSpelling | None = None
    confidence: float | None = None  # Of a proposal. With neither, the word is as written.
    others: Sequence[Spelt] = ()

    @property
    def is_accepted(self) -> bool:
        return self.ground is not None

    @property
    def was_read(self) -> bool:
        """Someone decided on this word, or on its form."""
        return self.ground not in (None, "bulk")

    @property
    def is_doubtful(self) -> bool:
        """A cluster's word is, where it may be part of a longer one."""
        return bool(self.others) if self.is_accepted else (self.confidence or 0) < DOUBTFUL


@dataclass(frozen=True)
class Line:
    id: int  # The sentence's.
    text_id: int
    text: str
    words: Sequence[Word]

    def normalised(self, proposals: bool = False) -> str:
        return spelling.respelt(self.text, (w for w in self.words if proposals or w.is_accepted))

    def written(self, word: Word | Spelt) -> str:
        return self.text[word.start : word.stop]

    def spelt(self, word: Word | Spelt) -> str:
        """With the capitals that it is written with."""
        return in_place_of(self.written(word), word.spelling)

    def word_at(self, offset: int) -> Word | None:
        """The word there, or else the next, or else the last."""
        following = (word for word in self.words if word.stop > offset)
        return next(following, self.words[-1] if self.words else None)


def text_ids(project: Project, text_id: int | None) -> list[int]:
    if text_id is None:
        return [text.id for text in corpus.texts(project)]
    return [corpus.text(project, text_id).id]


def sentence_ids(project: Project, text_id: int, side: int = SOURCE) -> list[int]:
    """In order."""
    ids = beads.sentence_ids(project.db, replace(beads.EVERYTHING, texts=[text_id]), side)
    removed = sentences.removed(project.db)
    return [key for key in ids if key not in removed]


def bead_of(project: Project, sentence_id: int) -> Bead:
    return beads.holding(project.db, [sentence_id])[sentence_id]


def lines(project: Project, ids: Iterable[int], side: int = SOURCE) -> dict[int, Line]:
    """Those of these sentences that are still in the project."""
    placed = spellings.by_id(project.db, side, ids)
    normalised = Normalised(project, side, [text for _text_id, text in placed.values()])
    return {line.id: line for line in _lines(project, side, normalised, placed)}


def all_lines(
    project: Project, texts: Iterable[int], side: int = SOURCE, only: Container[int] | None = None
) -> Iterator[Line]:
    """In order: all the sentences of these texts, or `only` some."""
    normalised = Normalised(project, side)
    for text_id in texts:
        run = spellings.of_text(project.db, side, text_id)
        run = run if only is None else [one for one in run if one[0] in only]
        for at in range(0, len(run), _BATCH):
            placed = {key: (text_id, text) for key, text in run[at : at + _BATCH]}
            yield from _lines(project, side, normalised, placed)


def _lines(
    project: Project, side: int, normalised: Normalised, placed: Mapping[int, tuple[int, str]]
) -> Iterator[Line]:
    accepted, pattern = normalised.of_sentences(placed), whole_words(project.profiles[side])
    texts = {key: text for key, (_text_id, text) in placed.items()}
    chosen = spelling.orthography(project, side)
    proposed = spelling_proposals.of_sentences(project.db, texts, chosen)
    for key, (text_id, text) in placed.items():
        words = [Word(*one) for one in accepted[key] if has_letter(text[one.start : one.stop])]
        for start, stop, spelt, confidence, others in proposed.get(key, ()):
            others = others and [Spelt(*one) for one in others]
            words.append(Word(start, stop, spelt, None, None, confidence, others))
        joins = [word for word in words if not word.ground and " " in text[word.start : word.stop]]
        words = spelling.apart(text, words) if accepted[key] else words
        edges = [0, *(edge for word in words for edge in word[:2]), len(text)]
        if has_letter("".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))):
            found = (word for word in pattern.finditer(text) if has_letter(word[0]))
            plain = (Word(word.start(), word.end(), form_of(word[0])) for word in found)
            words = spelling.apart(text, [*words, *plain])
        for join in (join for join in joins if join not in words):
            words = _offered(words, Spelt(*join[:3]))
        yield Line(key, text_id, text, words)


def _offered(words: list[Word], join: Spelt) -> list[Word]:
    """A proposed join never displaces a cluster's standard, but is offered beside it."""
    parts = [word for word in words if word.start < join.stop and join.start < word.stop]
    is_open = all(word.ground in (None, "cluster") for word in parts)
    return [w._replace(others=[join]) if is_open and w in parts else w for w in words]
