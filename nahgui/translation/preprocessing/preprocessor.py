"""One side's way from text to tokens and back."""

import base64
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from nahgui.progress import Progress, silent
from nahgui.text.folding import tidy
from nahgui.text.profiles import Profile, profile
from nahgui.text.spelling import spelling_key
from nahgui.text.tokens import tokens
from nahgui.translation.preprocessing import subwords
from nahgui.translation.preprocessing.spelling_out import speller
from nahgui.translation.preprocessing.surface import (
    Detokeniser,
    Recaser,
    capitalised,
    is_word,
    sentence_starts,
)
from nahgui.translation.recipe import Language, Preprocessing
from nahgui.translation.storage import cached, read_json, write_json

JOINT = "##"  # Starts a piece that continues a word. No word does: "#" is a token of its own.
_LONGEST_CUT = 60


@dataclass(frozen=True)
class Word:
    surface: str
    form: str
    pieces: tuple[str, ...]


@dataclass(frozen=True)
class Preprocessor:
    code: str
    options: Preprocessing
    standard_forms: Mapping[str, str]
    merges: Sequence[subwords.Merge] = ()
    segmenter: bytes = b""
    recaser: Recaser = field(default_factory=lambda: Recaser({}))
    detokeniser: Detokeniser = field(default_factory=lambda: Detokeniser({}))
    _pieces: dict[str, tuple[str, ...]] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def fit(
        cls,
        lines: Sequence[str],
        language: Language,
        options: Preprocessing,
        cache: Path | None = None,
        progress: Progress = silent,
    ) -> "Preprocessor":
        standard = {} if options.spelling == "original" else dict(language.standard_forms)
        plain = cls(language.code, options, standard)
        lines = [plain._written(line) for line in lines]
        written = [tokens(line, plain.profile) for line in lines]
        forms = [[plain.form(token) for token in line] for line in written]
        progress(0.1)
        fitted = replace(
            plain,
            recaser=Recaser.fit(zip(written, forms, strict=True), plain.profile),
            detokeniser=Detokeniser.fit(zip(lines, written, strict=True)),
        )
        progress(0.2)
        counts = Counter(form for line in forms for form in line)
        counts = Counter({form: count for form, count in counts.items() if _can_cut(form)})
        if options.segmentation == "none":
            return fitted
        if options.segmentation == "subwords":
            return replace(fitted, merges=subwords.learn_merges(counts, options.pieces))

        from nahgui.morphology.segmenter import learn

        taught = language.morphs if options.segmentation == "semi-supervised" else {}
        morphs = {plain.form(w): _carry_cuts(cuts, plain.form(w)) for w, cuts in taught.items()}
        words = sorted(counts)
        learnt = cached(
            cache,
            "morphs",
            [words, morphs],
            lambda: learn(words, morphs or None, progress=progress).to_bytes(),
        )
        return replace(fitted, segmenter=learnt)

    @cached_property
    def profile(self) -> Profile:
        return profile(self.code)

    @cached_property
    def key(self) -> Callable[[str], str]:
        return spelling_key(self.profile)

    def form(self, token: str) -> str:
        """The token lower-cased and normalised."""
        lower = token.lower()
        form = self.standard_forms.get(lower, lower)
        return self.key(form) if self.options.spelling == "key" and is_word(form) else form

    def words_of(self, lines: Iterable[str]) -> list[list[Word]]:
        written = [tokens(self._written(line), self.profile) for line in lines]
        forms = {token: self.form(token) for token in set().union(*written)}
        self._cut(sorted(set(forms.values()) - self._pieces.keys()))
        words = {token: Word(token, form, self._pieces[form]) for token, form in forms.items()}
        return [[words[token] for token in line] for line in written]

    def words(self, line: str) -> list[Word]:
        return self.words_of([line])[0]

    def pieces(self, form: str) -> tuple[str, ...]:
        if form not in self._pieces:
            self._cut([form])
        return self._pieces[form]

    def encode_all(self, lines: Iterable[str]) -> list[list[str]]:
        return [pieces_of(words) for words in self.words_of(lines)]

    def encode(self, line: str) -> list[str]:
        return pieces_of(self.words(line))

    def decode(self, pieces: Sequence[str], like: str = "") -> str:
        """Rejoin, recase and detokenise. The text starts in lower case if `like` does."""
        words = self.recaser(rejoin(pieces))
        lower = next((letter.islower() for letter in like if letter.isalpha()), False)
        for at, starts in enumerate(list(sentence_starts(words, self.profile))):
            if starts:
                words[at], lower = words[at] if lower else capitalised(words[at]), False
        return self.detokeniser(words)

    def save(self, path: Path) -> None:
        stored = {
            "code": self.code,
            "options": asdict(self.options),
            "standard_forms": self.standard_forms,
            "merges": self.merges,
            "segmenter": base64.b64encode(self.segmenter).decode("ascii"),
            "spellings": self.recaser.spellings,
            "spacing": self.detokeniser.spacing,
        }
        write_json(path, stored)

    @classmethod
    def load(cls, path: Path) -> "Preprocessor":
        stored = read_json(path)
        return cls(
            stored["code"],
            Preprocessing(**stored["options"]),
            stored["standard_forms"],
            [(left, right) for left, right in stored["merges"]],
            base64.b64decode(stored["segmenter"]),
            Recaser(stored["spellings"]),
            Detokeniser(stored["spacing"]),
        )

    def _written(self, line: str) -> str:
        return self._spell_out(tidy(line)) if self.options.spell_out else tidy(line)

    @cached_property
    def _spell_out(self) -> Callable[[str], str]:
        return speller(self.profile)

    @cached_property
    def _segment(self) -> Callable[[list[str]], Mapping[str, Sequence[str]]]:
        if self.segmenter:
            from nahgui.morphology.segmenter import Segmenter

            return Segmenter.from_bytes(self.segmenter).segment
        if self.options.segmentation != "subwords":
            return lambda forms: {}
        ranks = {merge: rank for rank, merge in enumerate(self.merges)}
        return lambda forms: {form: subwords.cut(form, ranks) for form in forms}

    def _cut(self, forms: list[str]) -> None:
        long = [form for form in forms if _can_cut(form)]
        cuts = self._segment(long) if long else {}
        for form in forms:
            # A standard form may be several words.
            first, *rest = cuts.get(form) or [form]
            self._pieces[form] = (*first.split(), *(JOINT + piece for piece in rest))


def pieces_of(words: Iterable[Word]) -> list[str]:
    return [piece for word in words for piece in word.pieces]


def rejoin(pieces: Iterable[str]) -> list[str]:
    words: list[str] = []
    for piece in pieces:
        if piece.startswith(JOINT) and words and is_word(words[-1]):
            words[-1] += piece.removeprefix(JOINT)
        else:
            words.append(piece.removeprefix(JOINT))
    return words


def _can_cut(form: str) -> bool:
    return 1 < len(form) <= _LONGEST_CUT and not any(c.isdigit() or c == " " for c in form)


def _carry_cuts(morphs: Sequence[str], form: str) -> list[str]:
    """Cut a word's normalised form where the linguist cut its original spelling."""
    original = "".join(morphs)
    moved = {}
    for block in Levenshtein.opcodes(original, form):
        for step in range(block.src_end - block.src_start):
            moved[block.src_start + step] = min(block.dest_start + step, block.dest_end)
    cuts = {0, len(form), *(moved.get(at, 0) for at in accumulate(map(len, morphs)))}
    return [form[start:end] for start, end in pairwise(sorted(cuts))]


@dataclass(frozen=True)
class Coverage:
    """The size of the training text, and the share of a test text that occurs in it."""

    tokens: int
    types: int
    token_coverage: float
    type_coverage: float


def coverage(side: Preprocessor, train: Iterable[str], test: Iterable[str]) -> Coverage:
    seen, asked = (
        Counter(piece for line in side.encode_all(lines) for piece in line)
        for lines in (train, test)
    )
    known = [count for piece, count in asked.items() if piece in seen]
    return Coverage(
        seen.total(), len(seen), sum(known) / (asked.total() or 1), len(known) / (len(asked) or 1)
    )
