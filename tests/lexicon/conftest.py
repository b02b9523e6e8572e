"""A model-written toy corpus, whose dictionary and word classes are known."""

from itertools import product

import pytest

from nahgui.project import TextDetails, corpus

_NOUNS = {
    "cihuatl": "la mujer",
    "tlacatl": "el hombre",
    "chichi": "el perro",
    "mazatl": "el venado",
    "pilli": "el niño",
    "tochtli": "el conejo",
}
_VERBS = {"cochi": "duerme", "choca": "llora", "cuica": "canta", "paqui": "ríe", "nemi": "vive"}
_TIMES = {"axcan": "hoy", "mochipa": "siempre", "huiptla": "pasado mañana", "nican": "aquí"}
_MODERN = [
    ("Kwali tonali, siwatl.", "Buen día, señora."),
    ("In siwatl kochi.", "La señora duerme."),
    ("Āmo cualli in ātl.", "No es buena el agua."),
    ("Qualli in atl, qualli.", "Es buena el agua, buena."),
    ("Noconetzin, <b>nonantzin</b>.", "Mi hijito, <b>mi madre</b>."),
    ("Nican ca Xochimilco.", "Aquí está Xochimilco."),
]


@pytest.fixture
def tags():
    groups = {"NOUN": _NOUNS, "VERB": _VERBS, "ADV": _TIMES, "DET": ["in"]}
    return {word: tag for tag, words in groups.items() for word in words}


@pytest.fixture
def rows():
    return [
        (f"In {noun} {verb} {time}.", f"{_NOUNS[noun]} {_VERBS[verb]} {_TIMES[time]}.")
        for noun, verb, time in product(_NOUNS, _VERBS, _TIMES)
    ]


@pytest.fixture
def toy(project, rows):
    corpus.add_text(project, TextDetails("Drill", "Clásico"), corpus.passages(project, rows))
    corpus.add_text(project, TextDetails("Talk", "Huasteca"), corpus.passages(project, _MODERN))
    return project
