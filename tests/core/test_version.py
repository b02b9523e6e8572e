from pathlib import Path

import pytest

from nahgui import __version__

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("name", "line"), [("CITATION.cff", "version: {}"), ("CHANGELOG.md", "## {}")]
)
def test_the_version_that_exports_name_is_the_one_released(name, line):
    lines = (ROOT / name).read_text(encoding="utf-8").splitlines()
    first = next(each for each in lines if each.startswith(line.format("")))
    assert first == line.format(__version__)
