"""How a long computation reports, without knowing who listens."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, fraction: float, message: str = "", data: object = None) -> None:
        """Report the share done, a line for the log, and live data such as a point of a curve.

        Raises `Cancelled` once the user has asked to stop, so call it at least every second.
        """


def silent(fraction: float, message: str = "", data: object = None) -> None:
    """Report to nobody."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Give one stage the stretch from `start` to `end` of its caller's bar."""

    def report(fraction: float, message: str = "", data: object = None) -> None:
        progress(start + (end - start) * fraction, message, data)

    return report
