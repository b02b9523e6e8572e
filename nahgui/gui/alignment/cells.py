"""How a bead's state and sentences read in a table."""

from nahgui.alignment import reasons
from nahgui.alignment.matches import Matcher
from nahgui.alignment.reasons import DOUBTFUL, explain
from nahgui.gui.widgets.captions import percent
from nahgui.gui.widgets.cells import Cell, Mark
from nahgui.gui.widgets.pairs import state_cell
from nahgui.i18n import _
from nahgui.project import SOURCE, TARGET, Bead

LOOSE = "≈"
STANDING_WIDTH = 68  # Pixels, for the sign and the word under it.


def confidence_tone(confidence: float) -> str:
    return "bad" if confidence < 0.6 else "warn" if confidence < DOUBTFUL else "muted"


def is_doubtful(bead: Bead) -> bool:
    return bead.status == "proposed" and bead.confidence is not None and bead.confidence < DOUBTFUL


def standing(bead: Bead) -> Cell:
    """The confidence of a proposal, or the sign of a decision."""
    loose = f"{LOOSE} {_('loose')}" * bead.loose
    if bead.status == "proposed" and bead.confidence is not None:
        tone = confidence_tone(bead.confidence)
        return Cell(percent(bead.confidence), tone=tone, note=loose, strong=is_doubtful(bead))
    sign = state_cell(bead.status, sign_only=True)
    bulk = f"{LOOSE} " * bead.loose + _("bulk")  # There is room for one word.
    return Cell(sign.text, tone=sign.tone, note=bulk if bead.in_bulk else loose)


def lines(bead: Bead, side: int) -> list[str]:
    return [sentence.text or _("(removed)") for sentence in bead.sentences(side)]


def side_cells(bead: Bead, matcher: Matcher) -> list[Cell]:
    texts = ["\n".join(lines(bead, side)) for side in (SOURCE, TARGET)]
    notes = f"✎ {bead.note}" * bool(bead.note), explain(bead.reason) * is_doubtful(bead)
    rejected = bead.status == "rejected"
    return [
        Cell(
            text or "—",
            [Mark(m.start, m.end, "info" if m.listed else "mark") for m in matches if not rejected],
            "faint" if not text else "muted" if rejected else "text",
            note,
            struck=rejected and bool(text),
        )
        for text, matches, note in zip(texts, matcher(*texts), notes, strict=True)
    ]


def state(bead: Bead) -> Cell:
    cell = state_cell(bead.status)
    is_explained = bead.status == "proposed" and bead.reason == reasons.LOOSE  # By its account.
    loose = f"   {LOOSE} {_('Loose translation')}" * (bead.loose and not is_explained)
    return Cell(cell.text + loose, tone=cell.tone)


def account(bead: Bead) -> str:
    """Who or what stands behind a bead."""
    if bead.status == "proposed":
        if bead.confidence is None:
            return _("The aligner has not looked at this yet.")
        sure = _("Confidence: {percent}.", percent=percent(bead.confidence))
        return f"{sure} {explain(bead.reason)}"
    manner = _("in bulk") if bead.stamp and bead.stamp.manner == "bulk" else ""
    parts = (bead.stamp.author, bead.stamp.time[:10], manner) if bead.stamp else ()
    return " · ".join(filter(None, parts))
