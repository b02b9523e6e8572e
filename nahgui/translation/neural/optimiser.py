"""Adam, or Muon for the hidden matrices and Adam for the rest, with the rate's schedule."""

from collections.abc import Mapping

import torch
from torch import Tensor

from nahgui.translation.neural.hardware import fast_type
from nahgui.translation.neural.settings import Preset

_WARM_UP = 100
_STEADY = 500  # After this many updates the rate falls with their square root.
_BESIDE_MUON = 2  # Embeddings and biases take larger steps than the matrices.


class Optimiser:
    def __init__(self, weights: Mapping[str, Tensor], preset: Preset) -> None:
        self._weights, self._preset = weights, preset
        self.updates = torch.zeros((), dtype=torch.int64)
        # Running means of each gradient and, where Adam steps, of its square.
        self.first = {name: torch.zeros_like(weight) for name, weight in weights.items()}
        self.second = {
            name: torch.zeros_like(weight)
            for name, weight in weights.items()
            if not (preset.orthogonal and _is_hidden_matrix(name, weight))
        }

    @torch.no_grad()
    def step(self) -> None:
        """Follow the weights' gradients, and clear them."""
        self.updates += 1
        count, preset = int(self.updates), self._preset
        falling = (_STEADY / count) ** 0.5 if preset.orthogonal else 1
        rate = preset.learning_rate * min(count / _WARM_UP, 1, falling)
        unbiased = (1 - 0.98**count) ** 0.5 / (1 - 0.9**count)
        adam_rate = rate * unbiased * (_BESIDE_MUON if preset.orthogonal else 1)
        torch.nn.utils.clip_grad_norm_(self._weights.values(), 1.0)
        for name, weight in self._weights.items():
            gradient, weight.grad = weight.grad, None
            assert gradient is not None
            first = self.first[name].lerp_(gradient, 0.1)
            weight.mul_(1 - rate * preset.weight_decay)
            if name in self.second:
                second = self.second[name].mul_(0.98).addcmul_(gradient, gradient, value=0.02)
                weight.addcdiv_(first, second.sqrt().add_(1e-9), value=-adam_rate)
            else:
                direction = _orthogonalised(gradient.lerp_(first, 0.9))
                weight.add_(direction, alpha=-rate * 0.2 * max(weight.shape) ** 0.5)


def _is_hidden_matrix(name: str, weight: Tensor) -> bool:
    return weight.ndim == 2 and min(weight.shape) >= 32 and "embedding" not in name


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Muon's step: Newton-Schulz iterations bring every singular value near one."""
    tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix / (matrix.norm() + 1e-12)).to(fast_type(matrix.device))
    x = x.T.contiguous() if tall else x
    for _step in range(4):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.T if tall else x
