"""How good an alignment is."""

from dataclasses import dataclass
from math import sqrt

_Z = 1.96


@dataclass(frozen=True)
class Share:
    count: int
    out_of: int

    @property
    def rate(self) -> float:
        return self.count / self.out_of if self.out_of else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest when the count is zero."""
        if not self.out_of:
            return 0.0, 1.0
        n, rate = self.out_of, self.rate
        middle = rate + _Z**2 / (2 * n)
        half = _Z * sqrt(rate * (1 - rate) / n + _Z**2 / (4 * n**2))
        scale = 1 + _Z**2 / n
        return max(0.0, (middle - half) / scale), min(1.0, (middle + half) / scale)


def roughly(expected: float) -> str:
    """An expected count. Its decimal says something only below one."""
    return f"{expected:.1f}" if expected < 1 else f"{expected:,.0f}"
