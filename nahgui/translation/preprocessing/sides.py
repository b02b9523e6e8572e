"""The preprocessors of a system's source and target, which are fitted and stored together."""

from pathlib import Path
from typing import NamedTuple

from nahgui.i18n import _
from nahgui.progress import Progress, part
from nahgui.translation.preprocessing.preprocessor import Preprocessor
from nahgui.translation.recipe import Recipe, TrainingData


class Sides(NamedTuple):
    source: Preprocessor
    target: Preprocessor

    @classmethod
    def fit(
        cls, data: TrainingData, recipe: Recipe, cache: Path | None, progress: Progress
    ) -> "Sides":
        progress(0, _("Preparing the text"))
        sources, targets = zip(*data.pairs, strict=True)
        return cls(
            Preprocessor.fit(sources, data.source, recipe.source, cache, part(progress, 0, 0.5)),
            Preprocessor.fit(targets, data.target, recipe.target, cache, part(progress, 0.5, 1)),
        )

    def save(self, folder: Path) -> None:
        self.source.save(folder / "source.json")
        self.target.save(folder / "target.json")

    @classmethod
    def load(cls, folder: Path) -> "Sides":
        return cls(*(Preprocessor.load(folder / f"{name}.json") for name in cls._fields))
