"""Sample projects, built from the recipes in `sample_projects`."""

import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from nahgui.bundled import SAMPLE_PROJECTS
from nahgui.errors import check_choice
from nahgui.formats.plain import clean
from nahgui.i18n import N_, _, in_every_language
from nahgui.project import corpus
from nahgui.project.core import Project
from nahgui.project.folder import is_project
from nahgui.project.tasks import Task
from nahgui.store.texts import TextDetails

Rows = list[tuple[str, str]]


def names() -> list[str]:
    return sorted(recipe.parent.name for recipe in SAMPLE_PROJECTS.glob("*/recipe.toml"))


def _recipe(name: str) -> dict[str, Any]:
    check_choice(name, names())
    return tomllib.loads((SAMPLE_PROJECTS / name / "recipe.toml").read_text(encoding="utf-8"))


def messages() -> Iterator[str]:
    """What the recipes say that follows the interface's language."""
    for recipe in map(_recipe, names()):
        yield from (recipe[key] for key in ("title", "source", "licence", "credits"))
        yield from recipe.get("dialects", ())
        yield from (text[key] for text in recipe.get("texts", ()) for key in ("title", "dialect"))


def folder_for(name: str, parent: Path) -> Path:
    """Where the sample was left, in whichever language, or else where to make it."""
    title = _recipe(name)["title"]
    known = (parent / each for each in (_(title), *in_every_language(title)))
    return next(filter(is_project, known), parent / _(title))


def create_empty(name: str, folder: Path) -> None:
    """A project that knows which sample it is to be; `filling` gives it its texts."""
    with Project.create(folder, tuple(_recipe(name)["languages"])) as project:
        project.remember("unfilled_sample", name)


def create(name: str, folder: Path, author: str = "") -> Project:
    create_empty(name, folder)
    project = Project.open(folder, author)
    _fill(project, name)
    return project


def filling(project: Project) -> Task[None] | None:
    name = project.remembered("unfilled_sample")
    return Task.of_edit(_("Loading the sample's texts"), _fill, name) if name else None


def take_next_proposal(project: Project) -> None:
    project.remember("proposals_due", project.remembered("proposals_due")[1:])


def next_proposal(project: Project) -> Task[Any] | None:
    """The next thing that the machine should propose for a new sample, until it is taken."""
    due = project.remembered("proposals_due")
    if not due:
        return None
    from nahgui.project import alignment, cleaning, morphology, variants
    from nahgui.project.lexicon import dictionary

    tasks: dict[str, Callable[[], Task[Any]]] = {
        "alignment": alignment.propose,
        "variants": variants.propose,
        "morphology": morphology.propose,
        "dictionary": dictionary.propose,
        "cleaning": cleaning.propose,
    }
    return tasks[due[0]]() if due[0] in tasks else None


def _fill(project: Project, name: str) -> None:
    recipe = _recipe(name)
    with project.edit(N_("Add the sample's texts"), _(recipe["title"]), "bulk"):
        for details, rows in _texts(recipe):
            corpus.add_text(project, details, corpus.passages(project, rows))
        project.remember("credits", recipe["credits"])
        project.remember("unfilled_sample", None)
        project.remember("proposals_due", recipe.get("proposals", []))


def _texts(recipe: dict[str, Any]) -> Iterator[tuple[TextDetails, Rows]]:
    origin: dict[str, Any] = {"source": _(recipe["source"]), "licence": _(recipe["licence"])}
    for text in recipe.get("texts", ()):
        yield TextDetails(_(text["title"]), _(text["dialect"]), **origin), text["passages"]
    if "elotl" in recipe:
        from elotl.corpus import load

        documents: dict[tuple[str, str], Rows] = {}
        for target, source, dialect, title, *_more in load(recipe["elotl"]):
            documents.setdefault((" ".join(title.split()), dialect), []).append(
                (clean(source), clean(target))
            )
        for title, dialect in sorted(documents, key=lambda key: (not key[0], key)):
            details = TextDetails(title or _("Untitled"), _(dialect), **origin)
            yield details, documents[title, dialect]
