"""Times, chances and titles, written the same way everywhere."""

from datetime import datetime
from math import floor

from nahgui.project import TextDetails


def local_time(stored: str) -> str:
    return f"{datetime.fromisoformat(stored).astimezone():%Y-%m-%d %H:%M}"


def percent(chance: float) -> str:
    """Rounded down: a machine is never quite sure."""
    whole = floor(chance * 100 + 1e-6)
    return f"{min(whole, 99)}%" if whole else "<1%"


def short(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most].rstrip()}…"


def origin(details: TextDetails) -> str:
    return " · ".join(filter(None, (short(details.title, 120), details.dialect)))
