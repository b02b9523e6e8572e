"""Everything known about a pair of forms, as numbers for the classifier."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from nahgui.text.spelling import Spelling
from nahgui.variants import candidates
from nahgui.variants.decisions import is_word
from nahgui.variants.edits import EDGE, FINAL, GAP, INITIAL, MEDIAL, SWAP, Edits, Letters, cosines
from nahgui.variants.vocabulary import Vocabulary, numbers

BUCKETS = 1 << 20
_SAMPLE = 400_000  # Pairs from which the habits of the whole corpus are read.


def _hashed(*parts: np.ndarray | int) -> np.ndarray:
    code = np.int64(0)
    for part in parts:
        code = (code + part + 1) * np.int64(0x2545F4914F6CDD1D)
    return (code >> 40) & (BUCKETS - 1)


class Keys:
    """The vocabulary under the spelling rules."""

    def __init__(self, forms: Sequence[str], spelling: Spelling) -> None:
        layers = spelling.layers(forms)
        self.strings, self.ruled = next(layers), bool(spelling.rules)
        self.letters = Letters.of(self.strings)
        # One row for the rules that always hold, and one more for each optional rule.
        self.numbers = np.array([numbers(keys) for keys in chain([self.strings], layers)])

    def meetings(self, pairs: np.ndarray) -> np.ndarray:
        """The first row of `numbers` in which each pair meets, or -1."""
        met = np.full(len(pairs), -1)
        for row in reversed(range(len(self.numbers))):
            met[self.numbers[row, pairs[:, 0]] == self.numbers[row, pairs[:, 1]]] = row
        return met

    def pairs(self) -> np.ndarray:
        forms = np.arange(len(self.strings))
        return candidates.distinct(candidates.sharing(forms, row, 40) for row in self.numbers)


class Evidence:
    def __init__(self, vocabulary: Vocabulary, keys: Keys, learnt: Spelling) -> None:
        self.vocabulary, self.keys = vocabulary, keys
        self.forms = Letters.of(vocabulary.forms)
        loose = learnt.keys(keys.strings)
        self.loose = Letters.of(loose)
        self.neighbours = vocabulary.neighbours(loose)
        self.oddness, self.surprise = _surprise(self.loose, kinds := numbers(loose))
        self.family = np.log(np.bincount(kinds, vocabulary.counts + 0.0)[kinds] + 0.5)
        self.spellings = np.bincount(kinds)[kinds]
        near = [keys.pairs(), candidates.one_apart(self.loose)]
        if learnt.rules:
            near += [candidates.one_apart(keys.letters), candidates.contractions(keys.strings)]
        pairs = candidates.distinct(near)
        self.pairs = pairs[np.fromiter(map(is_word, vocabulary.forms), bool)[pairs].all(axis=1)]
        self._read_habits(self.pairs[:: len(self.pairs) // _SAMPLE + 1])

    def support(self, pairs: np.ndarray) -> np.ndarray:
        """How alike each pair's contexts are, and its translations."""
        translations = self.vocabulary.translations
        translated = np.zeros(len(pairs)) if translations is None else cosines(translations, pairs)
        return np.column_stack([cosines(self.neighbours, pairs), translated])

    def _read_habits(self, pairs: np.ndarray) -> None:
        """A spelling habit parts many long words, anywhere in them, and leaves contexts alike."""
        edits = Edits.between(self.keys.letters, pairs)
        alone = np.bincount(edits.pair, minlength=len(pairs))[edits.pair] == 1
        long = self.keys.letters.lengths[pairs].max(axis=1, initial=0)[edits.pair] >= 6
        kind = _hashed(edits.one, edits.other, edits.doubles, edits.place)
        self._habit = np.bincount(kind[alone & long], minlength=BUCKETS)
        self._letters = np.bincount(self.keys.letters.points) + 20.0
        alike = np.sqrt(cosines(self.neighbours, pairs))
        size = np.minimum(np.log2(self.vocabulary.counts[pairs] + 1).astype(int), 7) @ [8, 1]
        usual = np.bincount(size, alike, 64) / np.maximum(np.bincount(size, minlength=64), 1)
        beyond = (alike - usual[size])[edits.pair]
        self._usual = usual
        self._alike = np.bincount(kind[alone], beyond[alone], BUCKETS) / (
            np.bincount(kind[alone], minlength=BUCKETS) + 15
        )

    def measures(self, pairs: np.ndarray) -> tuple[dict[str, np.ndarray], sparse.csr_array]:
        """Named measures, and a sparse row of hashed edits, for each pair."""
        size = len(pairs)
        raw, keyed, loose = (
            Edits.between(letters, pairs) for letters in (self.forms, self.keys.letters, self.loose)
        )
        met = self.keys.meetings(pairs)
        unruled = met < 0

        def total(edits: Edits, values: np.ndarray | None = None) -> np.ndarray:
            return np.bincount(edits.pair, values, size)

        def mean(values: np.ndarray) -> np.ndarray:
            return total(keyed, values) / np.maximum(distance, 1)

        distance, left = total(keyed), total(loose)
        length = self.keys.letters.lengths[pairs].max(axis=1)
        short = 4 / (length + 1) - 0.45
        counts = self.vocabulary.counts[pairs]
        common, rare = np.log(np.maximum(counts, 1)).T
        cell = np.minimum(np.log2(counts + 1).astype(int), 7) @ [8, 1]
        context = np.sqrt(cosines(self.neighbours, pairs)) - self._usual[cell]
        chances = self._letters[keyed.one]
        chances = np.where(
            keyed.other > SWAP, np.minimum(chances, self._letters[keyed.other]), chances
        )
        here = _hashed(keyed.one, keyed.other, keyed.doubles, keyed.place)
        inside = _hashed(keyed.one, keyed.other, keyed.doubles, MEDIAL)
        odd = self.oddness[pairs]
        family = self.family[pairs]
        adds = total(keyed, keyed.adds)
        cut = (np.abs(adds) == distance) & (distance > 1) & (left > 0)
        shorter = np.where(total(loose, loose.adds) < 0, 0, 1)
        each = np.arange(size)
        far = unruled & (left > 0)
        near = ~far & (met != 0)
        named = {
            "bias": np.ones(size),
            "same key": met == 0,
            "optional rule": met > 0,
            "learnt rule": unruled & (left == 0),
            "edits": np.minimum(distance, 4) * unruled,
            "edits left": np.minimum(left, 4) * far,
            "written edits": (np.minimum(total(raw), 4) - 1) * (met != 0),
            "short": short * far,
            "short, same key": short * (met == 0),
            "short, by rule": short * near,
            "at an edge, by rule": (total(keyed, keyed.place != MEDIAL) > 0) * near,
            "doubling, same key": total(raw, raw.doubles) / np.maximum(total(raw), 1) * (met == 0),
            "gap, short, same key": (total(raw, raw.other == GAP) > 0) * (length < 4) * (met == 0),
            "rarer is shorter, by rule": np.sign(adds) * np.minimum(common - rare, 2) / 2 * near,
            "beyond the rules": far * self.keys.ruled,
            "common": family.max(axis=1) / 2 * far,
            "common, by rule": common / 2 * near,
            "rare": family.min(axis=1) / 2 * far,
            "rare, by rule": rare / 2 * near,
            "spellings": np.log(self.spellings[pairs]).min(axis=1) * far,
            "context": 3 * context,
            "context, well attested": 3 * context * np.minimum(rare, 2),
            "habit": mean(np.log(300 * (self._habit[here] + 0.3) / chances + 0.1)) / 2,
            "habit inside": mean(np.log(300 * (self._habit[inside] + 0.3) / chances + 0.1)) / 2,
            "habit's contexts": mean(self._alike[here]) * 20,
            "initial": total(loose, loose.place == INITIAL) * far,
            "final": total(loose, loose.place == FINAL) * far,
            "change": total(loose, loose.other > SWAP) * far,
            "rarer is shorter": np.clip(total(loose, loose.adds), -1, 1) * far,
            "doubling": total(loose, loose.doubles) * far,
            "swap": total(loose, loose.other == SWAP) * far,
            "odd": (odd.max(axis=1) - 3) / 2 * far,
            "odder": (odd[:, 1] - odd[:, 0]) / 2 * far,
            "stranger": np.clip(self.surprise[pairs] @ [-1, 1], -10, 10) / 4 * far,
            "contraction": cut,
            "contraction, odd": cut * (odd[each, shorter] - 3) / 2,
            "contraction, common": cut * family[each, 1 - shorter] / 2,
            "cuts": total(keyed, ~keyed.joined) * far,
            **self._translation(pairs, rare),
        }
        rows = [np.flatnonzero(met > 0)]
        columns = [_hashed(0, met[met > 0])]
        for space, edits in enumerate((raw, keyed), 1):
            for code in _edit_codes(space, edits):
                rows.append(edits.pair)
                columns.append(code)
        where = np.concatenate(rows), np.concatenate(columns)
        return named, sparse.coo_array((np.ones(len(where[0]), np.float32), where), (size, BUCKETS))

    def _translation(self, pairs: np.ndarray, rare: np.ndarray) -> dict[str, np.ndarray]:
        rows = self.vocabulary.translations
        if rows is None:
            return {}
        alike = cosines(rows, pairs)
        known = (np.diff(rows.indptr)[pairs] > 0).all(axis=1)
        return {
            "translated alike": np.sqrt(alike),
            "translated differently": known * np.minimum(rare + 0.3, 2.5) * np.exp(-alike / 0.05),
        }


def _edit_codes(space: int, edits: Edits) -> list[np.ndarray]:
    edit = _hashed(space, edits.one, edits.other, edits.doubles)
    following = np.where(edits.joined, np.roll(edit, -1), 0)
    return [
        edit,
        _hashed(edit, 1, edits.before),
        _hashed(edit, 2, edits.after),
        _hashed(edit, 3, edits.place),
        _hashed(edit, 4, following),
    ]


def _surprise(keys: Letters, kinds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How foreign each key looks beside all the others: at its worst letter, and in all.

    Slips and abbreviations look foreign; inflections do not.
    """
    points = np.insert(keys.points.astype(np.int64), keys.starts[1:], EDGE)
    share = np.repeat(1 / np.bincount(kinds)[kinds], keys.lengths + 1)
    chance = np.bincount(points)[points] / len(points)
    history, earlier = np.zeros_like(points), points
    for _order in range(3):
        earlier = np.where((earlier == EDGE) & (history != 0), EDGE, np.roll(earlier, 1))
        history = _hashed(history, earlier)
        gram = _hashed(history, points)
        seen, chances = (np.maximum(np.bincount(c, share)[c] - 1, 0) for c in (gram, history))
        chance = (seen + 5 * chance) / (chances + 5)
    surprise, starts = -np.log(chance), keys.starts[:-1] + np.arange(len(kinds))
    return np.maximum.reduceat(surprise, starts) / 1.5, np.add.reduceat(surprise, starts)
