"""Embeddings made partly of letter runs, so that pieces spelt alike learn from each other."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor, nn

from nahgui.text.folding import fold

_LONGEST_RUN = 4


class SpeltEmbedding(nn.Module):
    """Each piece's own vector plus those of its runs. Only training needs it: the sum is saved."""

    runs_of: Tensor
    starts: Tensor
    shares: Tensor

    def __init__(self, pieces: Sequence[str], width: int) -> None:
        super().__init__()
        runs = [_runs(fold(piece)) for piece in pieces]
        counts = Counter(run for some in runs for run in some)
        numbers = {run: n for n, run in enumerate(run for run in counts if counts[run] > 1)}
        shared = [[numbers[run] for run in some if run in numbers] for some in runs]
        self.own_embedding = nn.Parameter(torch.randn(len(pieces), width) * width**-0.5)
        self.run_embedding = nn.Parameter(torch.randn(len(numbers), width) * width**-0.5)
        for name, values in {
            "runs_of": [number for some in shared for number in some],
            "starts": [0, *accumulate(map(len, shared[:-1]))],
            "shares": [len(some) ** -0.5 for some in shared for _number in some],
        }.items():
            self.register_buffer(name, torch.tensor(values), persistent=False)

    def forward(self) -> Tensor:
        spelt = nn.functional.embedding_bag(
            self.runs_of,
            self.run_embedding,
            self.starts,
            mode="sum",
            per_sample_weights=self.shares,
        )
        return (self.own_embedding + spelt) * 0.7


def _runs(piece: str) -> list[str]:
    lengths = range(1, _LONGEST_RUN + 1)
    return sorted({piece[at : at + n] for n in lengths for at in range(len(piece) - n + 1)})
