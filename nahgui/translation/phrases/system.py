"""Training and loading the phrase-based system."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from nahgui.errors import UserError
from nahgui.i18n import _
from nahgui.progress import Progress, part
from nahgui.translation import neural
from nahgui.translation.parallel import in_parallel
from nahgui.translation.phrases import objective, optimisers, tuning
from nahgui.translation.phrases.charts import Chart, ChartMaker
from nahgui.translation.phrases.decoder import Search
from nahgui.translation.phrases.export import phrase_table_lines
from nahgui.translation.phrases.learning import learn, word_classes
from nahgui.translation.phrases.model import PhraseModel
from nahgui.translation.phrases.rescoring import CLASSES, Rescorer, SentenceModel
from nahgui.translation.phrases.translator import MAX_TOKENS, PhraseTranslator
from nahgui.translation.preprocessing.preprocessor import pieces_of, rejoin
from nahgui.translation.recipe import MIN_DEV_PAIRS, Recipe, TrainingData
from nahgui.translation.storage import read_json, write_json
from nahgui.translation.systems import mark_unfinished

MAX_DEV_PAIRS = 1000  # More would take longer, and hardly move a few dozen weights.
_TABLE = "phrase-table.txt"


@dataclass(frozen=True)
class _Development:
    charts: list[Chart]
    references: list[str]


def train(
    data: TrainingData, recipe: Recipe, folder: Path, progress: Progress, cache: Path | None
) -> dict[str, Any]:
    if recipe.rescoring.nbest and recipe.rescoring.neural:
        (folder / "neural").mkdir(exist_ok=True)
        whole = (replace(side, segmentation="none") for side in (recipe.source, recipe.target))
        own = replace(recipe, source=next(whole), target=next(whole))  # It cuts its own subwords.
        neural.train(data, own, folder / "neural", part(progress, 0, 0.8), cache)
        progress = part(progress, 0.8, 1)
    tuned = 0.8 if recipe.rescoring.nbest else 1.0
    model, report = learn(data, recipe, part(progress, 0, 0.4), cache)
    progress(0.4, _("Extracting phrases"))
    maker = ChartMaker(model)
    dev, start = _development(data, recipe, maker), maker.starting_weights()
    search = _search(recipe)._replace(pops=120, beam=40)
    untuned = PhraseTranslator(maker, np.array(list(start.values())), search)

    def decode(sentence: int, weights: np.ndarray) -> tuple[list[str], np.ndarray]:
        found = replace(untuned, weights=weights).candidates(dev.charts[sentence], tuning.NBEST)
        return found.texts, found.features

    weights, rounds = tuning.tune(
        decode, dev.references, untuned.weights, recipe, part(progress, 0.45, tuned)
    )
    named = dict(zip(start, weights.tolist(), strict=True))
    report |= {"rounds": list(map(asdict, rounds)), "weights": named}
    mark_unfinished(folder)
    (folder / _TABLE).unlink(missing_ok=True)
    model.save(folder)
    write_json(folder / "weights.json", named)
    if recipe.rescoring.nbest:
        progress(tuned, _("Fitting the rescoring weights"))
        rescorer = _rescorer(_sentence_model(data, model, cache), model, recipe, folder)
        translator = PhraseTranslator(maker, weights, _search(recipe))
        fitted = _fit_rescoring(rescorer, translator, dev, recipe, part(progress, tuned, 1))
        stored = {"weights": fitted["weights"], "sentences": rescorer.sentences.to_json()}
        write_json(folder / "rescoring.json", stored)
        report["rescoring"] = fitted
    if recipe.filter_table:
        table = phrase_table_lines(maker, data.to_translate or [line for line, _target in data.dev])
        with (folder / _TABLE).open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(f"{line}\n" for line in table)
        report["filtered_phrase_pairs"] = len(table)
    return report


def load(folder: Path, recipe: Recipe) -> PhraseTranslator:
    maker = ChartMaker(PhraseModel.load(folder, recipe.extended))
    named = read_json(folder / "weights.json")
    weights = np.array([named[name] for name in maker.starting_weights()], float)
    if not (np.abs(weights) < 1e6).all():
        raise ValueError("weights.json")
    if not recipe.rescoring.nbest:
        return PhraseTranslator(maker, weights, _search(recipe))
    stored = read_json(folder / "rescoring.json")
    rescorer = _rescorer(SentenceModel(**stored["sentences"]), maker.model, recipe, folder)
    choose = rescorer.chooser(stored["weights"])
    return PhraseTranslator(maker, weights, _search(recipe), recipe.rescoring.nbest, choose)


def _search(recipe: Recipe) -> Search:
    """The distortion limit counts tokens, and a morph is less than a word."""
    return Search(distortion=6 if recipe.source.segmentation == "none" else 8)


def _development(data: TrainingData, recipe: Recipe, maker: ChartMaker) -> _Development:
    sources, targets = zip(*data.dev, strict=True)
    pairs = [
        (words, " ".join(rejoin(tokens)))
        for words, tokens in zip(
            maker.model.source.words_of(sources),
            maker.model.target.encode_all(targets),
            strict=True,
        )
        if 0 < len(pieces_of(words)) <= MAX_TOKENS
    ]
    if len(pairs) < MIN_DEV_PAIRS:
        raise UserError(
            _(
                "Tuning needs at least {least} development pairs of up to {most} tokens. "
                "Split the long passages into sentences.",
                least=MIN_DEV_PAIRS,
                most=MAX_TOKENS,
            )
        )
    if len(pairs) > MAX_DEV_PAIRS:
        pairs = random.Random(recipe.seed).sample(pairs, MAX_DEV_PAIRS)
    sentences, references = zip(*pairs, strict=True)
    return _Development(list(maker.charts(sentences)), list(references))


def _sentence_model(data: TrainingData, model: PhraseModel, cache: Path | None) -> SentenceModel:
    forms: list[Sequence[Sequence[str]]] = []
    tags = []
    sides = ((data.source, model.source), (data.target, model.target))
    for lines, (language, side) in zip(zip(*data.pairs, strict=True), sides, strict=True):
        forms.append([[word.form for word in line] for line in side.words_of(lines)])
        given = {side.form(word): tag for word, tag in language.tags.items()}
        tags.append(given or word_classes(forms[-1], CLASSES, cache))
    return SentenceModel.fit(forms[0], forms[1], tags)


def _rescorer(
    sentences: SentenceModel, model: PhraseModel, recipe: Recipe, folder: Path
) -> Rescorer:
    score = neural.load(folder / "neural", recipe).score if recipe.rescoring.neural else None
    return Rescorer(recipe.rescoring, sentences, (model.source, model.target), score)


def _fit_rescoring(
    rescorer: Rescorer,
    translator: PhraseTranslator,
    dev: _Development,
    recipe: Recipe,
    progress: Progress,
) -> dict[str, Any]:
    def listed(sentence: int) -> tuple[dict[str, Any], np.ndarray]:
        found = translator.candidates(dev.charts[sentence], recipe.rescoring.nbest)
        return rescorer.features(found), objective.statistics(found.texts, dev.references[sentence])

    columns, counts = zip(*in_parallel(listed, range(len(dev.charts)), progress), strict=True)
    lists = optimisers.Lists.of([np.column_stack(list(one.values())) for one in columns], counts)
    start, metric = np.eye(len(columns[0]))[0], tuning.metric_of(recipe)
    weights, after = optimisers.powell(lists, start, metric, part(progress, 1, 1))
    named = dict(zip(columns[0], weights.tolist(), strict=True))
    return {"weights": named, "before": lists.quality(start, metric), "after": after}
