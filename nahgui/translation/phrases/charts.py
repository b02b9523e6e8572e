"""A sentence's chart: every way to translate each of its spans, with the features of each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nahgui.translation.language_model.model import END, UNKNOWN
from nahgui.translation.phrases import decoder
from nahgui.translation.phrases.corpus import MAX_PHRASE
from nahgui.translation.phrases.extraction import Spelling
from nahgui.translation.phrases.model import PhraseModel
from nahgui.translation.phrases.neighbours import Neighbours, best_likeness
from nahgui.translation.phrases.table import PhraseTable, build_table, ranges
from nahgui.translation.phrases.unknown_words import Reading
from nahgui.translation.preprocessing.preprocessor import JOINT, Word, pieces_of
from nahgui.translation.preprocessing.surface import is_word, sentence_starts

# The features of an option, with the weights that tuning starts from.
_CLASSIC = {
    "direct": 0.2,
    "inverse": 0.2,
    "lexical direct": 0.2,
    "lexical inverse": 0.2,
    "phrases": 0.2,
    "tokens": 1.0,
    "copy": -3.0,
}
_EXTENDED = _CLASSIC | {
    "lexical direct": 0.1,
    "lexical inverse": 0.1,
    "rarity": -0.2,
    "agreement": 0.1,
    "coherence": 0.1,
    "source rarity": 0.0,
    "target rarity": 0.0,
    "dropped": 0.0,
    "inserted": 0.0,
    "letters": 0.02,
    "marks": 0.0,
    "continuations": 0.0,
    "inside word": 0.0,
    "likeness": 0.5,
    "relevance": 0.1,
    "copied name": 2.0,
    "copied opening": 1.0,
    "copied known": 0.5,
    "copied new": 0.5,
    "copied pieces": -0.5,
}
_RARE = 3  # A word seen this often or less may be a name or a loan, and is offered as a copy too.


@dataclass(frozen=True)
class Chart:
    readings: list[Reading]
    options: decoder.Options
    examples: np.ndarray  # For the options that come from the table, which are the first.
    copies: list[str]  # The tokens that are numbered on from the end of the target vocabulary.


@dataclass(frozen=True)
class _Extra:
    start: int
    end: int
    tokens: list[str]
    features: dict[str, float]


def spelt(token: str) -> str:
    """The token as it adds to running text."""
    return token.removeprefix(JOINT) if token.startswith(JOINT) else " " + token


class ChartMaker:
    def __init__(self, model: PhraseModel) -> None:
        self.model = model
        self.automata = decoder.automata(list(model.language_models.values()))
        self.target_tokens = list(model.target_tokens)
        self._features = _EXTENDED if model.extended else _CLASSIC
        self._spellings = (
            self._source_spelling(model.source_tokens),
            Spelling.of([" " + token for token in model.target_tokens]),
        )

    def starting_weights(self) -> dict[str, float]:
        """All of the decoder's features, in its order."""
        first, *others = self.model.language_models
        models = {first: 0.35 if others else 0.5} | dict.fromkeys(others, 0.3 / (len(others) or 1))
        return (
            self._features
            | models
            | {"distortion": -0.3}
            | dict.fromkeys(decoder.ORIENTATIONS, 0.3)
        )

    def charts(self, sentences: Sequence[list[Word]]) -> Iterator[Chart]:
        """Sentences must not be empty."""
        readings = [self._read(words) for words in sentences]
        spans = [self._spans(pieces_of(reading.word for reading in line)) for line in readings]
        table = self._table([keys for _starts, _ends, keys in spans])
        features = self._matrix(table.features, table.targets)
        estimates = decoder.estimates(self.automata, table.targets)
        for line, span in zip(readings, spans, strict=True):
            yield self._chart(line, span, table, features, estimates)

    def table(self, sentences: Sequence[list[Word]]) -> PhraseTable:
        """The phrase table, filtered to these sentences."""
        lines = [pieces_of(reading.word for reading in self._read(words)) for words in sentences]
        return self._table([self._spans(tokens)[2] for tokens in lines])

    def _table(self, keys: list[np.ndarray]) -> PhraseTable:
        wanted = np.unique(np.concatenate(keys))
        return build_table(self.model.corpus, self._spellings, wanted, self.model.extended)

    def _read(self, words: list[Word]) -> list[Reading]:
        def is_known(tokens: Iterable[str]) -> bool:
            return all(token in self.model.source_tokens for token in tokens)

        return [self.model.fallbacks.read(word, is_known) for word in words]

    def _source_spelling(self, tokens: Iterable[str]) -> Spelling:
        if self.model.extended and NOSPACE:
            return Spelling.of(
                [t.removeprefix(JOINT) + (" " if t.isdigit() else "") for t in tokens]
            )
        return Spelling.of([" " + token for token in tokens])

    def _spans(self, tokens: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        starts, lengths = np.divmod(np.arange(len(tokens) * MAX_PHRASE), MAX_PHRASE)
        inside = starts + lengths < len(tokens)
        starts, lengths = starts[inside], lengths[inside] + 1
        text = np.arange(len(tokens), dtype=np.int32)
        return starts, starts + lengths, self._source_spelling(tokens).keys(text, starts, lengths)

    def _chart(
        self,
        readings: list[Reading],
        spans: tuple[np.ndarray, np.ndarray, np.ndarray],
        table: PhraseTable,
        table_features: np.ndarray,
        table_estimates: np.ndarray,
    ) -> Chart:
        starts, ends, keys = spans
        edges = np.cumsum([0] + [len(reading.word.pieces) for reading in readings]).tolist()
        phrases = table.keys.searchsorted(keys)
        first, stop = table.bounds[phrases], table.bounds[phrases + 1]
        for reading, start, end in zip(readings, edges, edges[1:], strict=False):
            if reading.fallback in ("dictionary", "copy"):
                stop = np.where((starts < end) & (ends > start), first, stop)
        offered = set(zip(starts[stop > first].tolist(), ends[stop > first].tolist(), strict=True))
        extras = list(self._extras(readings, edges, offered))
        entries = ranges(first, stop)

        vocabulary, copies = self.model.target_tokens, []
        targets = np.full((len(extras), MAX_PHRASE), -1, np.int32)
        for row, extra in zip(targets, extras, strict=True):
            for at, token in enumerate(extra.tokens):
                if vocabulary.get(token, UNKNOWN) <= END:
                    copies.append(token)
                row[at] = (
                    vocabulary[token] if token in vocabulary else len(vocabulary) + len(copies) - 1
                )
        names = {name for extra in extras for name in extra.features}
        columns = {name: np.array([e.features.get(name, 0) for e in extras]) for name in names}
        options = decoder.Options(
            np.append(starts.repeat(stop - first), [e.start for e in extras]).astype(np.int64),
            np.append(ends.repeat(stop - first), [e.end for e in extras]).astype(np.int64),
            np.vstack([table.targets[entries], targets]),
            np.vstack([table_features[entries], self._matrix(columns, targets, copies)]),
            np.vstack([table.reordering[entries], np.full((len(extras), 6), -1.1, np.float32)]),
            np.vstack([table_estimates[entries], decoder.estimates(self.automata, targets)]),
        )
        if self.model.extended:
            tokens = pieces_of(reading.word for reading in readings)
            likeness = self._neighbours.likeness(self.model.source_tokens.text([tokens], False))
            relevance = np.append(self._neighbours.relevance(likeness), [0] * (len(copies) + 1))
            column = dict(zip(self._features, options.features.T, strict=True))
            column["relevance"][:] = relevance[options.targets].sum(axis=1)
            column["inside word"][:] = ~np.isin(options.starts, edges)
            column["likeness"][: len(entries)] = best_likeness(
                likeness, table.sentences, table.sentence_bounds, entries
            )
        return Chart(readings, options, table.examples[entries], copies)

    def _extras(
        self, readings: list[Reading], edges: list[int], offered: set[tuple[int, int]]
    ) -> Iterator[_Extra]:
        """Dictionary entries and copies, so that each word has at least one translation."""
        model = self.model
        opens = sentence_starts(
            [reading.word.surface for reading in readings], model.source.profile
        )
        for reading, opening, start, end in zip(readings, opens, edges, edges[1:], strict=False):
            word, reached = reading.word, {start}
            for to in range(start + 1, end + 1):
                if any((at, to) in offered for at in reached):
                    reached.add(to)
            seen = model.fallbacks.counts.get(word.form, 0)
            if end not in reached and (tokens := model.target.encode(reading.meaning)):
                yield _Extra(start, end, tokens[:MAX_PHRASE], {"copy": 1})
            elif end not in reached or (model.extended and seen <= _RARE):
                capital = word.surface[0].isupper()
                for tokens, known in self._copies(word):
                    features = {
                        "copy": 1,
                        "copied name": capital and not opening,
                        "copied opening": capital and opening,
                        "copied known": known,
                        "copied new": not seen,
                        "copied pieces": end - start - 1,
                    }
                    yield _Extra(start, end, tokens, features)

    def _copies(self, word: Word) -> Iterator[tuple[list[str], bool]]:
        """The word as the target language would write it, and whether that is a known word."""
        model, written = self.model, word.surface
        if model.extended and written[0].isupper():
            written = model.respeller(written)
        twin = model.target_spellings.get(model.source.key(word.surface))
        form = model.target.form(written)
        known = form == twin or model.target_tokens.get(form, UNKNOWN) > END
        for candidate in dict.fromkeys(filter(None, (form if known else None, twin))):
            tokens = list(model.target.pieces(candidate))
            yield (tokens if len(tokens) <= MAX_PHRASE else [candidate]), True
        if not known:
            yield [written], False

    def _matrix(
        self, columns: dict[str, np.ndarray], targets: np.ndarray, copies: Sequence[str] = ()
    ) -> np.ndarray:
        sizes = np.vstack([self._sizes, *map(_size, copies), (0, 0, 0, 0)]) if copies else None
        sizes = np.vstack([self._sizes, (0, 0, 0, 0)]) if sizes is None else sizes
        tokens, letters, marks, continuations = sizes[targets].sum(axis=1).T
        columns = columns | {"phrases": np.ones(len(targets)), "tokens": tokens}
        columns |= {"letters": letters, "marks": marks, "continuations": continuations}
        matrix = np.zeros((len(targets), len(self._features)), np.float32)
        for index, name in enumerate(self._features):
            matrix[:, index] = columns.get(name, 0)
        return matrix

    @cached_property
    def _sizes(self) -> np.ndarray:
        return np.array([_size(token) for token in self.target_tokens], np.int32)

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(self.model.corpus, len(self.target_tokens))


def _size(token: str) -> tuple[int, int, int, int]:
    return 1, len(token.removeprefix(JOINT)), not is_word(token), token.startswith(JOINT)


NOSPACE = True
