"""Training a translation system on files, and translating with it."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from nahgui.cli.arguments import Output, given
from nahgui.cli.bar import progress_bar
from nahgui.errors import UserError
from nahgui.i18n import _
from nahgui.translation.recipe import (
    RECIPES,
    Aligner,
    Language,
    Preprocessing,
    Rescoring,
    Segmentation,
    Spelling,
    TrainingData,
    Tuner,
)
from nahgui.translation.reports import describe_corpora

if TYPE_CHECKING:
    from nahgui.formats.corpus.naming import Languages
    from nahgui.translation.phrases.charts import ChartMaker

app = typer.Typer()

Model = Annotated[Path, typer.Argument(help="A folder that `train` wrote.")]
Files = Annotated[list[Path] | None, typer.Option(help="Target text or an ARPA file; repeatable.")]
Cutoffs = Annotated[list[int] | None, typer.Option(help="A count cut-off to try; repeatable.")]
Tags = Annotated[tuple[Path, Path] | None, typer.Option(help="Source and target form, tag tables.")]


@app.command()
def train(
    source: Annotated[Path, typer.Argument(help="A sentence a line.")],
    target: Annotated[Path, typer.Argument(help="Their translations, line by line.")],
    dev: Annotated[tuple[Path, Path], typer.Option(help="Two more such files, for tuning.")],
    langs: Annotated[tuple[str, str], typer.Option(help="The source and target language codes.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model folder to write.")],
    system: Literal["default", "baseline", "neural"] = "default",
    source_spelling: Spelling | None = None,
    target_spelling: Spelling | None = None,
    source_segmentation: Segmentation | None = None,
    target_segmentation: Segmentation | None = None,
    source_morphs: Annotated[Path | None, typer.Option(help="Annotated source words.")] = None,
    target_morphs: Annotated[Path | None, typer.Option(help="Annotated target words.")] = None,
    dictionary: Annotated[Path | None, typer.Option(help="A source, target table.")] = None,
    aligner: Aligner | None = None,
    tuner: Tuner | None = None,
    order: Annotated[int, typer.Option(help="Of the language model.")] = 5,
    spell_out: Annotated[bool, typer.Option(help="Numbers and abbreviations as words.")] = False,
    monolingual: Files = None,
    cutoff: Cutoffs = None,
    filter_to: Annotated[Path | None, typer.Option(help="Write this text's phrase table.")] = None,
    rescore: Annotated[int, typer.Option(help="Rescore this many translations.")] = 0,
    rescore_neural: Annotated[bool, typer.Option(help="With a neural model too.")] = False,
    tags: Tags = None,
    preset: Annotated[str | None, typer.Option(help="Neural: default or reference.")] = None,
    attention: Annotated[str | None, typer.Option(help="Neural: global or local.")] = None,
    minutes: Annotated[float | None, typer.Option(help="Neural: the time budget.")] = None,
    rounds: Annotated[int, typer.Option(help="Neural: stop after so many rounds instead.")] = 0,
    seed: int = 0,
) -> None:
    """Train a translation system on line-aligned files."""
    from nahgui.formats.documents import read_segments
    from nahgui.formats.plain import read_lines
    from nahgui.formats.word_lists import read_confirmed
    from nahgui.text.profiles import profile
    from nahgui.translation import systems

    if output.is_dir() and any(output.iterdir()) and not (output / systems.MANIFEST).exists():
        raise UserError(_("{folder} is not empty, and holds no model to replace.", folder=output))
    recipe = RECIPES[system]
    recipe = replace(
        recipe,
        **given(aligner=aligner, tuner=tuner, cutoffs=tuple(cutoff) if cutoff else None),
        source=_side(recipe.source, source_spelling, source_segmentation, source_morphs, spell_out),
        target=_side(recipe.target, target_spelling, target_segmentation, target_morphs, spell_out),
        order=order,
        monolingual=recipe.monolingual or bool(monolingual),
        filter_table=bool(filter_to),
        rescoring=Rescoring(rescore or 100 * rescore_neural, neural=rescore_neural),
        neural=replace(
            recipe.neural,
            **given(preset=preset, attention=attention, minutes=minutes),
            rounds=rounds,
        ),
        seed=seed,
    )
    profiles = profile(langs[0]), profile(langs[1])
    entries = read_confirmed(dictionary, profiles) if dictionary else []
    data = TrainingData(
        _language(langs[0], source_morphs, tags[0] if tags else None),
        _language(langs[1], target_morphs, tags[1] if tags else None),
        _pairs((source, target), profiles),
        _pairs(dev, profiles),
        {str(path): read_lines(path) for path in monolingual or ()},
        {form.lower(): meaning for form, meaning in reversed(entries)},
        read_segments(filter_to) if filter_to else (),
    )
    with progress_bar(_("Training")) as progress:
        report = systems.train(data, recipe, output, progress)
    for line in describe_corpora(report) if monolingual else ():
        typer.echo(line)
    if left_out := report.get("too_long"):
        typer.echo(_("Pairs too long to take phrases from: {count:,}", count=left_out), err=True)


@app.command()
def translate(
    model: Model,
    text: Annotated[Path, typer.Argument(help="A sentence a line.")],
    output: Output,
) -> None:
    """Translate a file, line by line."""
    from nahgui.formats.documents import read_segments
    from nahgui.formats.plain import write_lines
    from nahgui.translation import systems

    lines = read_segments(text)
    with progress_bar(_("Translating")) as progress:
        write_lines(output, systems.load(model).translate(lines, progress))


@app.command()
def arpa(model: Model, output: Output) -> None:
    """Write a phrase-based model's language model in the ARPA format."""
    from nahgui.formats.plain import write_lines
    from nahgui.translation.phrases.export import language_model_lines

    write_lines(output, language_model_lines(_phrases(model)))


@app.command()
def phrase_table(
    model: Model,
    text: Annotated[Path, typer.Argument(help="The source text to filter the table to.")],
    output: Output,
) -> None:
    """Write the phrase pairs that can translate a text, in Moses's format."""
    from nahgui.formats.documents import read_segments
    from nahgui.formats.plain import write_lines
    from nahgui.translation.phrases.export import phrase_table_lines

    write_lines(output, phrase_table_lines(_phrases(model), read_segments(text)))


def _phrases(model: Path) -> "ChartMaker":
    from nahgui.translation import systems
    from nahgui.translation.phrases.translator import PhraseTranslator

    translator = systems.load(model)
    if not isinstance(translator, PhraseTranslator):
        raise UserError(_("{folder} is not a phrase-based model.", folder=model))
    return translator.maker


def _side(
    usual: Preprocessing,
    spelling: str | None,
    segmentation: str | None,
    morphs: Path | None,
    spell_out: bool,
) -> Preprocessing:
    segmentation = segmentation or ("semi-supervised" if morphs else None)
    return replace(
        usual, **given(spelling=spelling, segmentation=segmentation), spell_out=spell_out
    )


def _language(code: str, morphs: Path | None, tags: Path | None) -> Language:
    from nahgui.formats.annotations import read_annotations
    from nahgui.formats.tags import read_tags

    annotated = read_annotations(morphs) if morphs else {}
    return Language(code, morphs=annotated, tags=read_tags(tags) if tags else {})


def _pairs(paths: tuple[Path, Path], profiles: "Languages") -> list[tuple[str, str]]:
    from nahgui.formats.corpus.plans import Plan
    from nahgui.formats.corpus.reading import read_plan

    reading = read_plan(Plan(paths, "lines"), profiles)
    return [row for text in reading.texts for row in text.rows]
