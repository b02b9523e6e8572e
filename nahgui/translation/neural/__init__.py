"""Neural translation, an optional extra. Its libraries are imported only when it is used."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from nahgui.progress import Progress
from nahgui.translation.neural.settings import require
from nahgui.translation.recipe import Recipe, TrainingData

if TYPE_CHECKING:
    from nahgui.translation.neural.system import NeuralTranslator


def train(
    data: TrainingData,
    recipe: Recipe,
    folder: Path,
    progress: Progress,
    cache: Path | None,
    subfolder: str = "",
) -> dict[str, Any]:
    """Give a `subfolder` if the network is only a part of the model in `folder`."""
    require()
    from nahgui.translation.neural import system

    return system.train(data, recipe, folder, progress, cache, subfolder)


def load(folder: Path, recipe: Recipe) -> "NeuralTranslator":
    require()
    from nahgui.translation.neural import system

    return system.load(folder)
