import random

import pytest

from nahgui.project import TextDetails, corpus


def sentence(rng, syllables, words):
    made = ("".join(rng.choices(syllables.split(), k=rng.randint(2, 4))) for _ in range(words))
    return " ".join(made).capitalize() + "."


@pytest.fixture
def library(project):
    """400 unlike pairs of nonsense, two sentences each, in four texts and two dialects."""
    rng = random.Random(1)
    sides = "tla qui hua cal mo ne xi tzin pa te yo", "de ra mien to sa bri go len fu ce dor"
    for n, size in enumerate([200, 120, 60, 20]):
        lengths = [rng.choice([2, 8]) for _ in range(size)]
        rows = [
            tuple(" ".join(sentence(rng, side, words) for _ in range(2)) for side in sides)
            for words in lengths
        ]
        details = TextDetails(f"Texto {n}", ["Huasteca", "Puebla"][n % 2])
        corpus.add_text(project, details, corpus.passages(project, rows))
    return project
