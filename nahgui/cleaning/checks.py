"""The checks, and how each explains a flag. Light enough for the window to import."""

from dataclasses import dataclass

from nahgui.cleaning import marks
from nahgui.cleaning.numbers import unmatched
from nahgui.errors import UserError
from nahgui.i18n import N_, _


@dataclass(frozen=True)
class Check:
    """A pair is flagged when its score, from 0 to 1, reaches the threshold."""

    name: str
    title: str
    measure: str  # What the score means, for the histogram's axis.
    threshold: float
    fixes: tuple[str, ...] = ("reject",)  # The likeliest first.
    lowest: float = 0.0  # Scores below this are not measured.


CHECKS = {
    check.name: check
    for check in (
        Check("duplicate", N_("Duplicates"), N_("Likeness to an earlier pair"), 0.95, lowest=0.8),
        Check("untranslated", N_("Untranslated"), N_("Likeness of the two sides"), 0.9),
        Check("swapped", N_("Swapped sides"), N_("How much each side looks like the other language"), 0.03, ("swap", "reject")),
        Check("language", N_("Wrong language"), N_("How foreign one side looks"), 0.2),
        Check("length", N_("Odd lengths"), N_("How unusual the ratio of lengths is"), 0.35),
        Check("numbers", N_("Mismatched numbers"), N_("How much the numbers disagree"), 0.5),
        Check("brackets", N_("Editorial brackets"), N_("Share of the pair in brackets"), 0.01, ("open-brackets", "remove-bracketed", "reject")),
        Check("footnotes", N_("Footnote marks"), N_("Share of the pair that is marks"), 0.01, ("remove-footnotes", "reject")),
        Check("garbled", N_("Garbled encoding"), N_("Share of the pair that is garbled"), 0.01, ("repair-encoding", "reject")),
        Check("unlikely", N_("Unlikely translation"), N_("How unrelated the words seem"), 0.56),
    )
}  # fmt: skip
MARKS = {"brackets": marks.brackets, "footnotes": marks.footnotes, "garbled": marks.garbled}


def check_named(name: str) -> Check:
    if name not in CHECKS:
        raise UserError(
            _(
                "There is no check “{name}”. Choose from: {names}.",
                name=name,
                names=", ".join(CHECKS),
            )
        )
    return CHECKS[name]


def reason(check: str, source: str, target: str, score: float, detail: int) -> str:
    """Why a pair is flagged, in a sentence. `detail` is as `scan.Scores` describes it."""
    if check in MARKS:
        found = list(dict.fromkeys(MARKS[check](source) + MARKS[check](target)))
        return _("Contains {marks}", marks="  ".join(map(_visible, found[:5])))
    match check:
        case "duplicate" if score == 1:
            return _("Repeats an earlier pair, apart from any spelling and punctuation.")
        case "duplicate":
            return _("{percent}% the same as an earlier pair.", percent=int(100 * score))
        case "untranslated":
            return _("The two sides are {percent}% the same.", percent=int(100 * score))
        case "swapped":
            return _("Each side looks like the other side's language.")
        case "language":
            return _(_LANGUAGE_REASONS[detail])
        case "length":
            return _(
                "{source} characters against {target}, where about {usual} is usual in this corpus.",
                source=len(source), target=len(target), usual=detail,
            )  # fmt: skip
        case "numbers":
            a, b = (", ".join(sorted(only)) or "—" for only in unmatched(source, target)[:2])
            return _(
                "Only in the source: {source}. Only in the target: {target}.", source=a, target=b
            )
    return _("Elsewhere in the corpus, these words do not translate each other.")


def _visible(mark: str) -> str:
    shown = "".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in mark[:40])
    return shown + "…" * (len(mark) > 40)


_LANGUAGE_REASONS = (
    N_("The source looks like the target's language."),
    N_("The target looks like the source's language."),
    N_("The source looks like neither language."),
    N_("The target looks like neither language."),
)
