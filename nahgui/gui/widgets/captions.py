"""Times, chances and titles, written the same way everywhere."""

from datetime import datetime
from math import floor

from nahgui.i18n import _
from nahgui.project import TextDetails
from nahgui.text.references import Reference


def local_time(stored: str) -> str:
    """Empty if it is no time, as one from someone else's copy may be."""
    try:
        return f"{datetime.fromisoformat(stored).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError, OSError):
        return ""


def percent(chance: float) -> str:
    """Rounded down: a machine is never quite sure."""
    whole = floor(chance * 100 + 1e-6)
    return f"{min(whole, 99)}%" if whole else "<1%"


def short(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most].rstrip()}…"


def origin(details: TextDetails, *sides: Reference) -> str:
    """With the reference of the first of these sides that has one."""
    where = next(filter(None, (side.caption() for side in sides)), "")
    return " · ".join(filter(None, (short(details.title, 120), details.dialect, short(where, 80))))


def confirmed_by(author: str, time: str) -> str:
    """People need not give their name."""
    if not author:
        return f"{_('Confirmed')}, {time[:10]}"
    return _("Confirmed by {author}, {date}", author=author, date=time[:10])
