"""Describing and removing several texts at once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nahgui.errors import UserError
from nahgui.formats.plain import clean
from nahgui.i18n import N_, _
from nahgui.project import corpus
from nahgui.project.core import Change, Project
from nahgui.project.tasks import Task
from nahgui.store.texts import TextDetails


def changed(details: TextDetails, **changes: Any) -> TextDetails:
    tidied: dict[str, Any] = {
        k: clean(value) if isinstance(value, str) else value for k, value in changes.items()
    }
    return replace(details, **tidied)


def describe(project: Project, ids: Sequence[int], **changes: str | bool) -> Change:
    """Set some details of these texts, such as `licence="CC BY 4.0"`, as one step of undo."""
    texts = [corpus.text(project, text_id) for text_id in ids]
    subject = ", ".join(text.title for text in texts)
    with project.edit(N_("Change a text's details"), subject) as change:
        for text in texts:
            details = changed(text.details, **changes)
            if not details.title:
                raise UserError(_("A text needs a title."))
            corpus.describe_text(project, text.id, details)
    return change


def remove(project: Project, ids: Sequence[int]) -> Change:
    subject = ", ".join(corpus.text(project, text_id).title for text_id in ids)
    with project.edit(N_("Remove a text"), subject, "bulk") as change:
        for text_id in ids:
            corpus.remove_text(project, text_id)
    return change


def removing(ids: Sequence[int]) -> Task[Change]:
    return Task.of_edit(_("Removing texts"), remove, ids)
