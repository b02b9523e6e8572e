"""A model's tables as text that other tools read."""

from collections.abc import Iterator, Sequence

import numpy as np

from nahgui.translation.language_model.arpa import to_arpa
from nahgui.translation.phrases.charts import ChartMaker
from nahgui.translation.phrases.translator import parts

_MOSES_ORDER = ("inverse", "lexical inverse", "direct", "lexical direct")


def language_model_lines(maker: ChartMaker) -> Iterator[str]:
    (model, _numbers), *_others = maker.model.language_models.values()
    return to_arpa(model, maker.target_tokens)


def phrase_table_lines(maker: ChartMaker, lines: Sequence[str]) -> list[str]:
    """The pairs that can translate these lines, in Moses's format."""
    model = maker.model
    sentences = [part for words in model.source.words_of(lines) for part in parts(words)]
    if not sentences:
        return []
    table, words = maker.table(sentences), list(model.source_tokens)
    scores = np.exp([table.features[name] for name in _MOSES_ORDER]).T
    rows = zip(table.examples.tolist(), table.targets.tolist(), scores.tolist(), strict=True)
    return sorted(
        " ||| ".join(
            [
                " ".join(
                    words[token] for token in model.corpus.source_text[start : start + length]
                ),
                " ".join(maker.target_tokens[token] for token in target if token >= 0),
                " ".join(f"{score:.4g}" for score in row),
            ]
        )
        for (_alignment, start, length, _target_start), target, row in rows
    )
