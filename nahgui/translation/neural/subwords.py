"""One vocabulary of subword pieces for both languages."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

PAD, UNKNOWN, START, END, FRAGMENT = range(5)
WORD_START = "▁"


class Subwords:
    def __init__(self, serialised: bytes) -> None:
        self.serialised = serialised
        self._model = SentencePieceProcessor(model_proto=serialised)
        self.pieces = [self._model.id_to_piece(n) for n in range(len(self._model))]

    @classmethod
    def learn(cls, words: Iterable[str], size: int) -> "Subwords":
        counts = Counter(words)
        letters = {letter for word in counts for letter in word}
        written = io.BytesIO()
        SentencePieceTrainer.train(
            sentence_iterator=iter(counts.elements()),
            model_writer=written,
            model_type="bpe",
            vocab_size=max(size, len(letters) + 16),
            hard_vocab_limit=False,
            # The rarest letters stay unknown, so that the network learns to copy such letters.
            character_coverage=0.9999,
            normalization_rule_name="identity",
            split_by_unicode_script=False,
            pad_id=PAD,
            unk_id=UNKNOWN,
            bos_id=START,
            eos_id=END,
            control_symbols=["<fragment>"],
            num_threads=1,
            minloglevel=2,
        )
        return cls(written.getvalue())

    def __len__(self) -> int:
        return len(self.pieces)

    def encode(self, words: Sequence[str]) -> list[int]:
        return self._model.encode(" ".join(words))

    def spell(self, words: Sequence[str]) -> list[str]:
        """The text of each piece of `encode`, unknown ones included."""
        return self._model.encode(" ".join(words), out_type=str)

    def splits(self, word: str) -> list[list[int]]:
        """A word's usual pieces, then each way to undo the last merge of one of them."""
        usual = self._model.encode(word)
        return [usual] + [
            [*usual[:at], *self._halves[piece], *usual[at + 1 :]]
            for at, piece in enumerate(usual)
            if piece in self._halves
        ]

    @cached_property
    def _halves(self) -> dict[int, tuple[int, int]]:
        # Pieces are numbered in the order of their merges, with the single letters last.
        numbers = {piece: n for n, piece in enumerate(self.pieces) if piece != WORD_START}
        halves = {}
        for piece, number in numbers.items():
            cuts = [(piece[:at], piece[at:]) for at in range(1, len(piece))]
            known = [(numbers[a], numbers[b]) for a, b in cuts if a in numbers and b in numbers]
            if known and number > FRAGMENT:
                halves[number] = min(known, key=max)
        return halves


def join(pieces: Iterable[str]) -> list[str]:
    """The words that the pieces spell."""
    return "".join(pieces).replace(WORD_START, " ").split()
