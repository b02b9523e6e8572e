"""The settings of the default method, and where each came from.

"Tuned" values were searched on the development texts that docs/methods/alignment.md lists.
"Judged" ones were set by reasoning, and kept because those texts did not object.
"""

from dataclasses import dataclass

from nahgui.alignment.lattice import Transitions
from nahgui.alignment.lengths import Spreads
from nahgui.alignment.tables import Diagonal

Priors = dict[tuple[int, int], float]


def _mirrored(half: Priors) -> Priors:
    return half | {(target, source): prior for (source, target), prior in half.items()}


@dataclass(frozen=True)
class Style:
    """A manner of translating. Its limits keep it from being fitted into the other one."""

    shapes: Priors
    prior_beads: float  # What those priors are worth, against the shapes that a text shows.
    most_omitted: float  # The share of beads with no source, and that with no target.
    spreads: Spreads
    sketched: float  # The confidence of a pair that is only sketched.


@dataclass(frozen=True)
class Settings:
    # After Gale and Church's counts, with rarer shapes and more omissions. The limits are a little
    # past what the close development texts reach.
    close: Style = Style(
        _mirrored(
            {(1, 1): 0.78, (1, 0): 0.025, (2, 1): 0.06, (2, 2): 0.015, (3, 1): 0.008}
            | {(3, 2): 0.003, (3, 3): 0.001, (4, 1): 0.002, (4, 2): 0.0004, (5, 1): 0.0005}
        ),
        prior_beads=60,
        most_omitted=0.05,
        spreads=Spreads(0.3, 1.0, 1.6),
        sketched=0.6,
    )
    # The shapes are judged. The limits are tuned.
    loose: Style = Style(
        _mirrored(
            {(1, 1): 0.5, (1, 0): 0.08, (2, 1): 0.11, (2, 2): 0.03, (3, 1): 0.025}
            | {(3, 2): 0.008, (4, 1): 0.006}
        ),
        prior_beads=100,
        most_omitted=0.08,
        spreads=Spreads(2.4, 2.8, 4.0),
        sketched=0.1,
    )
    # Judged: an omitted passage or a change of style comes once in some thousands of beads.
    transitions: Transitions = Transitions(-9.0, -0.25, -8.0, -3.0)

    # The weights of the evidence, which overlaps. Tuned.
    lengths: float = 1.0
    agreement: float = 0.6  # Of how the two sides begin and end.
    seams: float = 0.8  # Of the sentence ends that a bead spans.
    paused: float = 0.55  # The share of those that face a mark in a close translation,
    pause_spread: float = 2.2  # and how far from it, over the root of the characters.
    cognate_stems: float = 0.4
    cognate_pieces: float = 0.4
    learnt: float = 1.3
    roots: float = 0.6
    learnt_order: Diagonal = Diagonal(0.9, 40.0)
    cognate_order: Diagonal = Diagonal(0.75, 8.0)
    mismatch: tuple[float, float] = 0.7, 0.6  # Of words that do not match, in each style.
    temper: float = 0.75  # Of all the evidence together, when beads are chosen.
    wordless: float = 5.0  # The log odds that a line without words has no partner,
    unstopped: float = 2.5  # and that one without a final mark has none, where that is rare.
    # Judged: how often a bead spans the stop of a likely abbreviation, and one in mid-sentence.
    abbreviated: float = 0.8
    broken: float = 0.97

    # Learning. Judged.
    known_beads: float = 100  # Known pairs may be in another style, so they count for no more.
    least_counted: float = 0.02  # The posterior that a bead needs to teach lengths and marks,
    least_taught: float = 0.1  # and words.
    most_passes: int = 4
    settled: float = 0.03  # Stop once a pass moves less than this share of the pairs.

    # The band. Judged, for speed: a wider one aligned no better.
    narrowest: int = 3  # Its radius in sentences,
    widening: float = 25  # and what utter doubt adds to it,
    doubt_window: int = 15  # averaged over so many beads.
    gap_window: int = 301  # Or it is the sentences of omitted passages among so many beads,
    shortest_gap: int = 5  # of those passages that have so many in a row.
    extra_cells: int = 100_000  # So that a hopeless text takes little memory.
    slack: float = 0.1  # See `lattice.Limits`.
    pruning_temper: float = 0.6  # Words are only scored in beads that have,
    least_searched: float = 1e-5  # by the other evidence so tempered, this posterior.
    pruning_transitions: Transitions = Transitions(-5.0, -0.25, -5.0, -3.0)  # Words may yet pay.
    # By form alone, a long omission costs less than free pairs. So the pairs are also kept that
    # would be likely if it cost more.
    costly_gaps: Transitions = Transitions(-9.0, -1.5, -5.0, -3.0)

    # Run-on sentences. Tuned.
    run_on: float = 3  # Times the usual length,
    shortest_run_on: int = 500  # and at least so many characters.
    shortest_clause: int = 80

    # Choosing beads.
    worth_keeping: float = 0.45  # The posterior at which a bead helps F1: about half of that F1.
    alone_worth: float = 0.5  # A sentence without a partner adds to precision, but not to recall.
    pairing: float = 0.3  # Judged: what a likely pair adds to a loose path, against a sure corner.
    dilution: float = 0.7  # Tuned: two loose pairs are joined if that makes them 1.6 times as sure.
    omitted_cost: float = 0.5  # Tuned: a sentence joins a loose pair unless 2 to 1 untranslated.
    longest_loose: int = 1200  # Judged: characters on both sides that are read at a glance.


SETTINGS = Settings()
