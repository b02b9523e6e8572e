from dataclasses import replace

import pytest

from nahgui.project import TextDetails, corpus
from nahgui.store import beads


@pytest.fixture
def judge():
    def judge(project, bead_id, status):
        with project.edit("Judge") as change:
            bead = corpus.bead(project, bead_id)
            beads.update(project.db, [replace(bead, status=status, stamp=change.stamp)])

    return judge


@pytest.fixture
def small(project, judge):
    """Three texts, the last private. The first pair is confirmed and the second rejected."""
    texts = {
        TextDetails("Cuento | <uno>", "Huasteca", "Libreta 3", "CC BY 4.0"): [
            ('"In ātl, nocniuh', '"El agua, amigo'),
            ("calli", "perro"),
            ("Ce tonalli. Ome yohualli.", "Un día. Dos noches."),
            ("-tzin", "=reverencial"),
            ("zan ce", ""),
        ],
        TextDetails("Frases", "Milpa Alta"): [("nan", "NA"), ("chicome", "007")],
        TextDetails("Carta", "Huasteca", private=True): [("Xochitzin calli", "Casa de Flor")],
    }
    for details, rows in texts.items():
        corpus.add_text(project, details, corpus.passages(project, rows))
    first, second = corpus.bead_ids(project)[:2]
    judge(project, first, "confirmed")
    judge(project, second, "rejected")
    return project
