"""Batched beam search over an ensemble, and the scores of given translations."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import torch
from torch import Tensor

from nahgui.translation.neural.examples import Batch, padded
from nahgui.translation.neural.hardware import fast_arithmetic
from nahgui.translation.neural.network import Network, Step
from nahgui.translation.neural.subwords import END, FRAGMENT, PAD, START

_SLACK = 2.0  # How far behind the best finished translation the search gives up.


@dataclass(frozen=True)
class Search:
    beam: int = 6
    # For each piece written: a small model finds it likelier to leave out what is hard.
    reward: float = 3.0


def _agreed(steps: Sequence[Step]) -> Tensor:
    """The ensemble's log probabilities: the members' geometric mean, normalised."""
    return torch.stack([step.logits for step in steps]).mean(0).log_softmax(-1)


@torch.inference_mode()
def forced(networks: Sequence[Network], data: Batch) -> tuple[Tensor, Tensor]:
    """The log probability of each target, and the attention behind each of its pieces."""
    # The translations of an n-best list share their source, which is then encoded once.
    source = data.source[:1] if (data.source == data.source[0]).all() else data.source
    with fast_arithmetic(source.device):
        steps = [n.decode(n.encode(source), data.target[:, :-1], None) for n in networks]
    wanted = data.target[:, 1:]
    scores = _agreed(steps).gather(-1, wanted[..., None])[..., 0] * (wanted != PAD)
    return scores.sum(1), torch.stack([step.ahead for step in steps]).mean(0)


@torch.inference_mode()
def beam_search(
    networks: Sequence[Network], sources: Sequence[list[int]], search: Search
) -> list[list[int]]:
    device, beam = networks[0].device, search.beam
    found: list[list[int]] = [[] for _source in sources]
    live = torch.arange(len(sources), device=device)
    limits = torch.tensor([2 * len(source) + 4 for source in sources], device=device)
    best = torch.full((len(sources),), -math.inf, device=device)  # Among the finished.
    written = torch.full((len(sources) * beam, 1), START, device=device)
    scores = torch.full((len(sources), beam), -math.inf, device=device)
    scores[:, 0] = 0
    states: list[list[Tensor] | None] = [None] * len(networks)
    with fast_arithmetic(device):
        memories = [network.encode(padded(sources).to(device)) for network in networks]
        for length in count():
            steps = [
                network.decode(memory, written[:, -1:], state)
                for network, memory, state in zip(networks, memories, states, strict=True)
            ]
            following = _agreed(steps)[:, 0]
            _discourage_loops(following, written)
            ending = following[:, END].clone()
            following[:, [PAD, START, END, FRAGMENT]] = -math.inf
            likeliest, pieces = following.topk(beam)
            # Past the source's own length, the reward would only pay for loops.
            bonus = search.reward * limits[live, None].div(2).clamp(max=length)
            totals = scores[..., None] + likeliest.view(-1, beam, beam)
            leading, chosen = (totals.flatten(1) + bonus).topk(beam)
            ended, places = (scores + bonus + ending.view(-1, beam)).max(1)
            # To end must be among the likeliest things to do, or every prefix would compete.
            ends = ((ended >= leading[:, -1]) | (length == limits[live])) & (ended > best[live])
            for row in ends.nonzero()[:, 0].tolist() if length else ():
                best[live[row]] = ended[row]
                found[live[row]] = written[row * beam + places[row], 1:].tolist()
            rows = ((leading[:, 0] + _SLACK > best[live]) & (length < limits[live])).nonzero()[:, 0]
            if not len(rows):
                break
            if len(rows) < len(live):
                live, memories = live[rows], [memory.rows(rows) for memory in memories]
            chosen = (chosen[rows] + rows[:, None] * beam * beam).flatten()
            scores, parents = totals.flatten()[chosen].view(-1, beam), chosen // beam
            written = torch.cat([written[parents], pieces.flatten()[chosen, None]], 1)
            states = [[part[:, parents] for part in step.state] for step in steps]
    return found


def _discourage_loops(following: Tensor, written: Tensor, order: int = 4) -> None:
    """Make a run of pieces dearer each time it comes again: small networks tend to loop."""
    if written.shape[1] > order:
        runs = written.unfold(1, order, 1)
        again = (runs[..., :-1] == written[:, None, 1 - order :]).all(-1)
        following.scatter_add_(1, runs[..., -1], -1.0 * again)
