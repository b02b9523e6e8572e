"""What follows the interface's language outside the window, and what stays for programs."""

import pytest
import typer
from openpyxl import load_workbook

from nahgui import i18n
from nahgui.cli import application
from nahgui.cli.help import run
from nahgui.project import corpus, edition, samples
from nahgui.project.lexicon import word_classes
from nahgui.project.lexicon.entries import language_name
from nahgui.project.overview import overview


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("es", ["Uso:", "Deshace el último", "La carpeta del proyecto", "Muestra esta ayuda"]),
        ("en", ["Usage:", "Undo the last", "The project's folder", "Show this message"]),
    ],
)
def test_help_follows_the_language(nahgui, monkeypatch, language, words):
    monkeypatch.setenv("NAHGUI_LANGUAGE", language)
    shown = nahgui("undo", "--help").stdout
    assert [each for each in words if each not in shown] == []


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("texts", "Muestra, describe y quita textos."),
        ("undo", "Falta el argumento 'DIR'."),
        ("undoo", "No existe el comando 'undoo'. ¿Quisiste decir 'undo'?"),
        ("undo a b", "Sobran argumentos: (b)"),
        ("history a --mots 1", "No existe la opción --mots (Opciones parecidas: --most)"),
        ("history a --most", "La opción '--most' necesita un valor."),
        ("history a --most x", "Valor no válido para '--most': debe ser un número entero"),
        ("history a --most 0", "debe ser mayor o igual que 1"),
        ("export a --layer {x}", "'{x}' no está entre las opciones: 'original'"),
    ],
)
def test_a_mistyped_command_is_answered_in_spanish(capsys, typed, said):
    i18n.set_language("es")
    with pytest.raises(SystemExit) as ended:
        run(typer.main.get_command(application()), typed.split())
    shown = " ".join("".join(capsys.readouterr()).replace("│", "").split())
    assert ended.value.code == 2
    assert said in shown
    assert [english for english in ("Usage", "OPTIONS", "Try") if english in shown] == []


def test_a_sample_is_named_in_the_language_and_found_again_in_the_other(tmp_path):
    assert samples.folder_for("primer", tmp_path).name == "Primer"
    i18n.set_language("es")
    assert samples.folder_for("primer", tmp_path).name == "Cartilla"
    samples.create_empty("primer", tmp_path / "Cartilla")
    i18n.set_language("en")
    assert samples.folder_for("primer", tmp_path).name == "Cartilla"


def test_the_languages_of_glosses_are_named_in_spanish():
    i18n.set_language("es")
    assert list(map(language_name, ["en", "es", "fr"])) == ["Inglés", "Español", "fr"]


def test_a_sample_is_described_in_spanish_and_answers_to_english_dialects(tmp_path):
    i18n.set_language("es")
    with samples.create("primer", tmp_path / "cartilla") as project:
        assert corpus.dialects(project) == ["Ortografía clásica", "Ortografía moderna"]
        assert corpus.dialects_named(project, "Modern spelling") == ["Ortografía moderna"]
        assert overview(project).credits.startswith("Un modelo escribió esta cartilla")
        i18n.set_language("en")
        assert overview(project).credits.startswith("This primer")


def test_a_workbook_to_read_has_spanish_headings_and_a_tsv_keeps_its_keys(primer, tmp_path):
    i18n.set_language("es")
    for name in "edition.xlsx", "edition.tsv":
        edition.export(primer, tmp_path / name)
    header = next(load_workbook(tmp_path / "edition.xlsx").active.values)
    assert header[:4] == ("texto", "referencia", "original", "normalizado")
    assert (tmp_path / "edition.tsv").read_text(encoding="utf-8").startswith("text\treference\t")


def test_so_have_the_scores_of_word_classes(primer, tmp_path):
    word_classes.propose(0).run(primer)
    word_classes.name_words(primer, 0, ["calli", "atl"], "N")
    i18n.set_language("es")
    for name in "scores.xlsx", "scores.tsv":
        word_classes.export_scores(primer, 0, tmp_path / name)
    header = next(load_workbook(tmp_path / "scores.xlsx").active.values)
    assert header[:3] == ("k", "exactitud", "F ponderada")
    assert (tmp_path / "scores.tsv").read_text(encoding="utf-8").startswith("k\taccuracy\t")
