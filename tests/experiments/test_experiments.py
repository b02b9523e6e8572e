from dataclasses import replace

import openpyxl
import pytest

from nahgui import i18n
from nahgui.errors import UserError
from nahgui.formats.plain import read_lines
from nahgui.formats.tables import read_table
from nahgui.project import Project, alignment, corpus, morphology, variants
from nahgui.project.experiments import comparison, data, grid, records, results, runs, scoring
from nahgui.project.lexicon import dictionary
from nahgui.project.testsets import splits, training, verification
from nahgui.project.variant_exceptions import set_exception
from nahgui.store.beads import Bead, Sentence
from nahgui.store.texts import TextDetails
from nahgui.translation.preprocessing.preprocessor import Preprocessor
from nahgui.translation.recipe import BASELINE, Preprocessing, Recipe


def add_pair(project, source, target):
    corpus.add_text(project, TextDetails("More"), corpus.passages(project, [(source, target)]))


def reword_reference(project, setup, text):
    pair = data.tested_pairs(project, setup)[0]
    verification.edit(project, splits.split(project), pair.id, targets=[text])
    return pair


def test_a_run_records_what_it_saw_and_gives_the_same_result_again(bench, setup):
    (before,) = results.results(bench, setup)
    assert (before.run.title, before.stale, before.is_baseline) == ("Baseline", [], True)
    assert before.scores["BLEU"].value > 80
    assert (before.run.facts["pairs"], before.sizes(0)[1:]) == (74, ("41", "100.0%"))
    again = runs.training(setup, before.run.recipe).run(bench)
    (after,) = results.results(bench, setup)
    assert after.run.id == again.id != before.run.id
    assert all(one.gain == 0 for one in comparison.compare(bench, again, again))
    assert (after.scores["chrF"].samples == before.scores["chrF"].samples).all()
    assert (records.model_folder(bench, again) / "data.json").is_file()
    assert not records.model_folder(bench, before.run).exists()


def test_only_data_that_a_run_used_makes_it_stale(bench, setup):
    (run,) = records.runs(bench)
    first, second = next(iter(corpus.pairs(bench))).source.lower().split()[:2]
    variants.accept(bench, [first, second], first)
    verification.verify(bench, splits.split(bench), data.tested_pairs(bench, setup)[0].id)
    assert records.stale(bench, setup) == {run.id: []}
    assert BASELINE not in [row.recipe for row in runs.pending(bench, setup)[0]]
    add_pair(bench, "Yancuic.", "Nuevo.")
    assert records.stale(bench, setup) == {run.id: ["pairs"]}
    assert BASELINE in [row.recipe for row in runs.pending(bench, setup)[0]]
    bench.undo()
    assert records.stale(bench, setup) == {run.id: []}


def test_a_fixed_reference_is_scored_again_without_training(bench, setup, poor_output):
    reword_reference(bench, setup, "Otra cosa muy distinta.")
    scoring.adding_output(setup, poor_output).run(bench)
    old, outside = results.results(bench, setup)
    assert "test" in old.stale and "pairs" not in old.stale and outside.p("BLEU") is None
    assert scoring.scoring_again(setup).run(bench) == []
    new, outside = results.results(bench, setup)
    assert not new.stale and new.scores["BLEU"].value < old.scores["BLEU"].value
    assert [outside.verdict(metric) for metric in ("BLEU", "TER")] == ["▼", "▼"]


def test_a_model_is_not_scored_on_pairs_that_it_may_have_seen(bench, setup):
    split = splits.split(bench)
    assert verification.reject(bench, split, data.tested_pairs(bench, setup)[0].id)
    assert scoring.scoring_again(setup).run(bench) == ["Baseline"]


def test_nothing_is_learnt_from_the_test_references(bench, setup):
    pair = reword_reference(bench, setup, "Secreto y oculto queda todo lo dicho.")
    word = pair.source.split()[1]
    variants.accept(bench, ["secreto", "sekreto"], "secreto", side=1)
    variants.accept(bench, ["casa", "kasa"], "casa", side=1)
    morphology.confirm(bench, {"oculto": ["ocult", "o"]}, side=1)
    dictionary.write_entry(bench, word, "secreto")
    dictionary.write_entry(bench, "atl", "agua")
    lines = "Secreto y oculto queda todo lo dicho.", "Una frase inocente."
    beads = [Bead((), (Sentence(line),)) for line in lines]
    corpus.add_text(bench, TextDetails("Mono", monolingual=True), beads)
    recipe = Recipe(target=Preprocessing("standard", "semi-supervised"))
    seen = data.training_data(bench, setup, recipe)
    assert "secreto" not in repr(seen).lower() and "oculto" not in repr(seen)
    assert seen.dictionary == {"atl": "agua"} and seen.target.standard_forms["kasa"] == "casa"
    assert seen.monolingual == {"Mono": ["Una frase inocente."]}


def test_a_dialect_and_a_direction_have_their_own_data(bench):
    setup = data.choose(bench, "main", reverse=True, dialect="north")
    seen = data.training_data(bench, setup, Recipe())
    north = {
        (p.target, p.source) for p in corpus.pairs(bench) if p.text_id == corpus.texts(bench)[0].id
    }
    assert seen.source.code == "es" and {*seen.pairs, *seen.dev} < north
    assert list(seen.monolingual) == ["Other dialects"] and not records.runs(bench, setup)
    rows, lacking = grid.grid(bench, setup)
    assert rows[1].recipe.target.segmentation == "unsupervised"
    assert lacking["Normalised"] == "accept some spelling variants"


def test_the_normalised_score_is_a_column_of_its_own(bench, setup, poor_output):
    words = poor_output.read_text(encoding="utf-16").lower().split()
    variants.accept(bench, words[:2], words[0], side=1)
    before = results.results(bench, setup)[0]
    scoring.scoring_again(setup).run(bench)
    (after,) = results.results(bench, setup)
    assert before.normalised is None and after.normalised
    assert after.scores["chrF"].value == before.scores["chrF"].value
    assert "BLEU, normalised text" in results.summary([after])[0]


def test_too_little_data_is_refused_with_the_minimum(project):
    rows = [(f"ce {word}", f"un {word}") for word in ("atl", "kali", "tetl", "mestli", "ojtli")]
    corpus.add_text(project, TextDetails("Few"), corpus.passages(project, rows))
    splits.create(project, "Few", splits.Plan("count", 1, 1))
    with pytest.raises(UserError, match="at least 20 pairs"):
        runs.training(data.choose(project), BASELINE).run(project)


def test_exports(bench, setup, poor_output, tmp_path):
    scoring.adding_output(setup, poor_output, "=A_1 & 50%").run(bench)
    rows = results.results(bench, setup)
    for suffix in "xlsx", "csv", "tex":
        results.export(rows, tmp_path / f"table.{suffix}")
    header, base, _outside = openpyxl.load_workbook(tmp_path / "table.xlsx").active.values
    assert base[header.index("BLEU")] == round(rows[0].scores["BLEU"].value, 4)
    assert read_table(tmp_path / "table.csv", ["system", "BLEU p"])[1] == ("=A_1 & 50%", "0.001")
    assert r"=A\_1 \& 50\% & $\bigtriangledown$" in (tmp_path / "table.tex").read_text(
        encoding="utf-8"
    )


def test_the_workbook_has_spanish_headings_and_the_csv_keeps_its_own(bench, setup, tmp_path):
    rows = results.results(bench, setup)
    i18n.set_language("es")
    for suffix in "xlsx", "csv":
        results.export(rows, tmp_path / f"table.{suffix}")
    header = next(openpyxl.load_workbook(tmp_path / "table.xlsx").active.values)
    keys = (tmp_path / "table.csv").read_text(encoding="utf-8-sig").splitlines()[0].split(",")
    spanish = dict(zip(keys, header, strict=True))
    assert spanish["system"] == "sistema"
    assert spanish["meaning low"] == "sentido, límite inferior"
    assert spanish["target type coverage"] == "cobertura de tipos de destino"


def test_comparison(bench, setup, poor_output):
    outside = scoring.adding_output(setup, poor_output).run(bench)
    found = comparison.compare(bench, outside, records.find(bench, setup, "baseline"))
    gains = [one.gain for one in found]
    assert len(gains) == 14 and gains == sorted(gains, reverse=True) and gains[-1] > 0
    groups = comparison.grouped(found, "dialect")
    assert {group.name for group in groups} == {"North", "South"}
    assert sum(len(group.rows) for group in groups) == 14


def test_a_recipe_off_the_grid_is_named_by_its_changes(setup):
    assert grid.title(setup, replace(BASELINE, seed=3)) == "Classic phrase-based, seed 3"


def test_commands(bench, poor_output, nahgui, tmp_path):
    bench.close()
    folder, sources = bench.folder, tmp_path / "sources.txt"
    nahgui("experiments", "sources", folder, "-o", sources)
    assert len(read_lines(sources)) == 14
    assert "▼" in nahgui("experiments", "add", folder, poor_output, "--name", "Mine").stdout
    refused = nahgui("experiments", "--reverse", "table", folder, check=False)
    assert refused.returncode and "No experiment" in refused.stderr


def test_scoring_files(nahgui, tmp_path):
    output, references = tmp_path / "out.txt", tmp_path / "ref.txt"
    references.write_bytes("El niño ve la casa.\r\nLlueve mucho hoy aquí.\r\n".encode("cp1252"))
    output.write_text("el niño ve la casa.\nLlueve mucho hoy aquí.\n\n", encoding="utf-8-sig")
    assert nahgui("score", output, references).stdout.split()[:2] == ["BLEU", "100.00"]
    output.write_text("una\n", encoding="utf-8")
    assert "out.txt: There are 1 lines" in nahgui("score", output, references, check=False).stderr


def test_a_leak_that_accepted_variants_reveal_is_not_trained_on(bench, setup, tmp_path):
    words = data.tested_pairs(bench, setup)[0].source.rstrip(".").lower().split()
    others = [f"{word[::-1]}po" for word in words]
    add_pair(bench, " ".join(others), "Nada que ver.")

    def trained():
        return (
            "Nada que ver."
            in dict(data.training_data(bench, setup, BASELINE, tmp_path).pairs).values()
        )

    assert trained()
    for word, other in zip(words, others, strict=True):
        variants.accept(bench, [word, other], word)
    assert not trained()


def test_an_experiment_sees_the_projects_rules_and_exceptions(bench, setup):
    pair = training.parts(bench, splits.split(bench)).train[0]
    form = pair.source.split()[1]
    variants.accept(bench, [form], standard="otra")
    variants.set_rules(bench, "otra > nueva")
    before = data.checksums(bench, setup, ["spellings"])
    set_exception(bench, pair.id, form)
    assert data.checksums(bench, setup, ["spellings"]) != before
    seen = data.training_data(bench, setup, Recipe())
    fitted = Preprocessor.fit([pair.source], seen.source, Recipe().source)
    assert [fitted.words(line)[1].form for line in (pair.source, f"a {form}")] == [form, "nueva"]
    assert alignment.running.knowledge(bench, ()).source_key([form.upper()]) == ["nueva"]


def test_a_row_of_an_earlier_release_gets_chrf_plus_plus_when_scored_again(
    bench, setup, poor_output, tmp_path
):
    new = scoring.adding_output(setup, poor_output).run(bench)
    old, _new = results.results(bench, setup)
    with bench.derive():
        sql = "DELETE FROM run_scores WHERE metric = 'chrF++' AND run_id = ?"
        bench.db.execute(sql, [old.run.id])
    rows = results.results(bench, setup)
    assert results.summary(rows)[1][0][3] == "—" and rows[1].p("chrF++") is None
    assert results.contrast(bench, old.run, new) == ""
    results.export(rows, tmp_path / "table.csv")
    assert read_table(tmp_path / "table.csv", ["system", "chrF++"])[0] == ("Baseline", "")
    scoring.scoring_again(setup).run(bench)
    again, outside = results.results(bench, setup)
    assert again.scores["chrF++"].value == old.scores["chrF++"].value
    assert outside.verdict("chrF++") == "▼"
    assert results.contrast(bench, old.run, new).endswith("p = 0.001")


def test_a_deleted_row_comes_back_and_its_model_is_freed_after_a_month(bench, setup, monkeypatch):
    (before,) = results.results(bench, setup)
    model = records.model_folder(bench, before.run)
    records.remove(bench, before.run)
    bench.close()
    with Project.open(bench.folder) as project:
        assert results.results(project, setup) == []
        project.undo()
        assert records.runs(project) == [before.run] and (model / "model.json").is_file()
        long_ago = project.stamp("single")._replace(time="2020-01-01T00:00:00+00:00")
        monkeypatch.setattr(project, "stamp", lambda _manner: long_ago)
        records.remove(project, before.run)
    with Project.open(bench.folder) as project:
        project.undo()
        (after,) = results.results(project, setup)
        assert after.shown("BLEU") == before.shown("BLEU") and not model.exists()
