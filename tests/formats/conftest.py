import tracemalloc
from contextlib import contextmanager

import pytest

from nahgui.errors import UserError
from nahgui.formats.corpus.plans import guess_plans
from nahgui.formats.corpus.reading import read_plan
from nahgui.text.profiles import profile


@pytest.fixture
def memory_cap():
    @contextmanager
    def memory_cap(megabytes):
        tracemalloc.start()
        try:
            yield
            assert tracemalloc.get_traced_memory()[1] < megabytes * 1_000_000
        finally:
            tracemalloc.stop()

    return memory_cap


@pytest.fixture
def save(tmp_path):
    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture(scope="session")
def read():
    def read(*paths, kind=None, languages=("nci", "es")):
        profiles = tuple(map(profile, languages))
        (plan,) = guess_plans(paths, profiles, kind)
        reading = read_plan(plan, profiles)
        if reading.refusal:
            raise UserError(reading.refusal)
        return reading

    return read


@pytest.fixture(scope="session")
def pairs_of(read):
    def pairs_of(*paths, **options):
        return [row for text in read(*paths, **options).texts for row in text.rows if all(row)]

    return pairs_of
