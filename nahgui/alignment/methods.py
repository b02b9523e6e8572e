"""The methods that a user can choose. Each is imported when it is first used."""

from dataclasses import dataclass

from nahgui.errors import check_choice
from nahgui.i18n import N_

DEFAULT = "combined"


@dataclass(frozen=True)
class Method:
    title: str
    summary: str
    function: str  # Of a `Bitext` and a `Progress`, giving a `Found`.


METHODS = {
    DEFAULT: Method(
        N_("Combined (recommended)"),
        N_("Lengths, punctuation, names, numbers and learnt words"),
        "combined:combined",
    ),
    "gale-church": Method(
        "Gale & Church 1993", N_("Lengths in characters"), "published:gale_church"
    ),
    "gale-church-fitted": Method(
        N_("Gale & Church 1993, fitted"),
        N_("Lengths in characters, fitted to the text"),
        "published:gale_church_fitted",
    ),
    "brown": Method("Brown, Lai & Mercer 1991", N_("Lengths in words"), "published:brown"),
    "wu": Method("Wu 1994", N_("Lengths and a few cue words"), "published:wu"),
    "chen": Method("Chen 1993", N_("A word-to-word translation model"), "published:chen"),
    "church": Method("Church 1993", N_("Shared runs of four letters"), "published:church"),
    "fung-mckeown": Method(
        "Fung & McKeown 1994", N_("Words that recur at like intervals"), "published:fung_mckeown"
    ),
    "kay-roscheisen": Method(
        "Kay & Röscheisen 1993", N_("Words that occur together"), "published:kay_roscheisen"
    ),
    "haruno-yamazaki": Method(
        "Haruno & Yamazaki 1996",
        N_("Content words and the dictionary"),
        "published:haruno_yamazaki",
    ),
}


def method(name: str) -> Method:
    check_choice(name, METHODS)
    return METHODS[name]
