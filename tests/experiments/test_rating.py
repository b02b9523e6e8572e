import json
import zipfile

import pytest
from typer.testing import CliRunner

from nahgui.cli import application
from nahgui.errors import UserError
from nahgui.formats.tables import read_table
from nahgui.project import Project, corpus, shelf, team
from nahgui.project.experiments import data, rating, records, results, scoring
from nahgui.project.team import agreement, assignments, conflicts, packages


@pytest.fixture
def rows(bench, setup, poor_output):
    scoring.adding_output(setup, poor_output, "Halves").run(bench)
    return records.runs(bench)


def outputs(project):
    return [one for some in rating.sentences(project, rating.evaluation(project)) for one in some]


def is_poor(one):
    return len(one.output.split()) == 3


def rate_all(project, poor):
    for one in outputs(project):
        rating.rate(project, one.id, meaning=poor if is_poor(one) else 5, fluency=3)


def test_the_sample_follows_its_seed_and_hides_the_systems(bench, rows):
    def drawn(of, seed):
        made = rating.draw(bench, of, 10, seed)
        return [[one.output for one in some] for some in rating.sentences(bench, made)]

    first = drawn(rows, 1)
    assert first == drawn([*rows[::-1], rows[0]], 1) != drawn(rows, 2)
    assert [*map(len, first)] == [2] * 10
    assert {len(some[0].split()) == 3 for some in first} == {True, False}
    for wrong in {"meaning": 6}, {"meaning": 2.5}, {"beauty": 1}:
        with pytest.raises(UserError):
            rating.rate(bench, outputs(bench)[0].id, **wrong)
    with pytest.raises(UserError, match="Choose systems"):
        rating.draw(bench, [])


def test_colleagues_rate_blind_and_their_means_stand_in_the_table(bench, setup, rows, tmp_path):
    rating.draw(bench, rows)
    rate_all(bench, 1)
    (assigned,) = assignments.assign(bench, assignments.Plan("ratings", ["Ana"]))
    packages.write(bench, assigned.id, tmp_path / "sent")
    sent = json.loads(zipfile.ZipFile(tmp_path / "sent").read("changes.json"))
    assert "Halves" not in str(sent) and "ratings" not in {row[1] for row in sent["judgements"]}
    packages.unpack(tmp_path / "sent", tmp_path / "ana")
    with Project.open(tmp_path / "ana") as ana:
        assert outputs(ana) == outputs(bench) and not corpus.texts(ana)
        rate_all(ana, 2)
        assert not team.export_changes(ana, tmp_path / "back").withheld
    team.merge(bench, tmp_path / "back")
    assert not conflicts.waiting(bench) and len(corpus.texts(bench)) == 2
    assert assignments.review_progress(bench, assigned) == (14, 14)
    good, poor = (row.ratings["meaning"] for row in results.results(bench, setup))
    assert (good.value, poor.value, poor.sentences, poor.raters) == (5, 1.5, 14, 2)
    assert poor.low < 1.5 < poor.high < good.low < 5
    (measured,) = (one for one in agreement.measure(bench) if one.work == "meaning")
    figures = measured.figures[0].estimates
    assert figures["observed"].value == 0.5 and figures["alpha"].value > figures["kappa"].value
    results.export(results.results(bench, setup), tmp_path / "table.csv")
    assert read_table(tmp_path / "table.csv", ["system", "meaning"])[1] == ("Halves", "1.5")
    rating.remove(bench, rating.evaluation(bench))
    assert "Meaning" not in results.summary(results.results(bench, setup))[0]

    shelf.describe(bench, [data.tested_pairs(bench, setup)[0].text_id], private=True)
    assert packages.write(bench, assigned.id, tmp_path / "again").refused


def test_a_row_that_was_not_in_the_evaluation_has_no_mean(bench, setup, rows):
    rating.draw(bench, rows[:1], 5)
    first = outputs(bench)[0]
    bench.close()
    for line in ["ratings", "give", first.id, 4, 2], ["experiments", "table"]:
        words = [*line[:2], bench.folder, *line[2:]]
        done = CliRunner().invoke(application(), [*map(str, words)], catch_exceptions=False)
    _header, baseline, halves = done.stdout.splitlines()[:3]
    assert "4.00 (1." in baseline and halves.count("—") == 2


def test_a_sentence_counts_once_a_person_has_rated_all_its_translations(bench, rows):
    first, second, *_rest = rating.sentences(bench, rating.draw(bench, rows))
    rating.rate(bench, first[0].id, meaning=5)
    assert rating.means(bench, rows) == {}
    rating.rate(bench, first[1].id, meaning=2)
    rating.rate(bench, second[0].id, meaning=1, fluency=1)
    means = [mean for by in rating.means(bench, rows).values() for mean in by.values()]
    assert sorted((mean.value, mean.sentences) for mean in means) == [(2, 1), (5, 1)]


def test_rating_in_the_window(user, bench, rows):
    workspace = user.open(bench, "experiments")
    page = workspace.sections.tab("rate")
    user.click("New evaluation…")
    user.click("Draw the sample")
    first, second, *_rest = outputs(user.project)
    assert page.output.cell.text == first.output
    user.press("4", "2", "5", "1", "Ctrl+Z", "3")
    assert rating.own_ratings(user.project, [first.id, second.id]) == {
        first.id: {"meaning": 4, "fluency": 2},
        second.id: {"meaning": 5, "fluency": 3},
    }
    assert page.pane.meter.caption.text() == "2 of 28 rated"
    table = workspace.sections.tab("results").table
    at = [column.title for column in table.columns].index("Meaning")
    assert {table.rows.cell(row, at).text for row in (0, 1)} == {"4.00", "5.00"}
