import pytest

from nahgui.errors import UserError
from nahgui.text import profiles
from nahgui.text.profiles import profile
from nahgui.text.sentences import sentences
from nahgui.text.tokens import is_word


@pytest.fixture
def add_language(tmp_path, monkeypatch):
    def add_language(code, **files):
        (tmp_path / code).mkdir()
        for name, text in ({"profile": ""} | files).items():
            (tmp_path / code / f"{name}.toml").write_text(text, encoding="utf-8")
        profiles._folders.cache_clear()

    monkeypatch.setattr(profiles, "user_folder", lambda: tmp_path)
    yield add_language
    profiles._folders.cache_clear()


@pytest.mark.parametrize("code", ["NCI", "nhe_MX", "Nahuatl", "náhuatl"])
def test_a_language_is_found_by_any_code_or_name(code):
    assert profile(code).folder == profile("nci").folder


def test_a_profile_as_people_type_it(add_language):
    add_language("OTO", profile='abbreviations = ["Sr."]')
    assert sentences("Sr. Pérez. Hä.", profile("oto")) == ["Sr. Pérez.", "Hä."]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("profile", 'abbreviations = "sr, dr"', r"abbreviations = \["),
        ("profile", 'letters = ["’"]', 'letters = "'),
        ("profile", 'names = "Otomí"', "names = {"),
        ("profile", "aliases = [639]", r"aliases = \["),
        ("spelling", 'rules = ["ç > s"]', 'rules = "'),
        ("cues", 'words = ["(ra|ya"]', "missing"),
    ],
)
def test_a_fact_of_the_wrong_shape_is_named(add_language, name, text, cause):
    add_language("oto", **{name: text})
    with pytest.raises(UserError, match=rf"{name}\.toml.*{cause}"):
        profile("oto").table(name)


def test_a_raised_tone_does_not_make_a_number():
    assert [form for form in ("ka³ni²", "12r", "1521", "atl") if is_word(form)] == ["ka³ni²", "atl"]
