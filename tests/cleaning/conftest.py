import random

import pytest

from nahgui.project import TextDetails, corpus

GLOSSARY = """tlacatl:hombre cihuatl:mujer calli:casa atl:agua tepetl:cerro cuahuitl:árbol
xochitl:flor tonatiuh:sol metztli:luna itzcuintli:perro tototl:pájaro michin:pescado
tlaxcalli:tortilla quiahuitl:lluvia ohtli:camino milli:milpa tletl:fuego yohualli:noche
cualli:bueno huei:grande quicua:come cochi:duerme nehnemi:anda quitta:mira ihuan:también
nican:aquí axcan:ahora moztla:mañana piltontli:niño citlalin:estrella"""
WORDS = dict(pair.split(":") for pair in GLOSSARY.split())


def ordinary(count):
    """Model-made pairs of word-for-word strings."""
    rng = random.Random(1)
    for _ in range(count):
        words = rng.sample(sorted(WORDS), rng.randint(6, 9))
        yield " ".join(words), " ".join(map(WORDS.get, words))


FAULTS = {
    "duplicate": (
        "Tlakatl kikua kualli tlaxkalli iwan atl",
        "hombre come bueno tortilla tambien agua",
    ),
    "untranslated": ("Juan Pérez, 1990", "Juan Pérez, 1990"),
    "swapped": ("mujer mira grande luna aquí", "cihuatl quitta huei metztli nican"),
    "language": ("perro duerme aquí casa grande", "niño mira estrella ahora noche"),
    "length": ("tototl quicua", "pájaro come " + "grande " * 12 + "flor"),
    "numbers": ("12 tototl nehnemi ohtli", "21 pájaro anda camino"),
    "brackets": ("itzcuintli cochi nican", "perro [sic] duerme aquí"),
    "footnotes": ("huei tepetl ihuan cuahuitl", "grande cerro¹ también árbol"),
    "garbled": ("moztla piltontli quicua michin", "maÃ±ana niÃ±o come pescado"),
    "unlikely": ("xochitl tonatiuh milli tletl ohtli atl", "perro niño lluvia luna cerro casa"),
}


@pytest.fixture
def faulty(project):
    """The project, and the id of the pair with each check's fault."""
    first = (
        "Tlacatl quicua cualli tlaxcalli ihuan atl.",
        "Hombre come bueno tortilla también agua.",
    )
    rows = [first, *ordinary(200), *FAULTS.values()]
    corpus.add_text(project, TextDetails("Frases"), corpus.passages(project, rows))
    ids = list(corpus.bead_ids(project))
    return project, {"first": ids[0], **dict(zip(FAULTS, ids[-len(FAULTS) :], strict=True))}
