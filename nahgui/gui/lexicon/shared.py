"""What the three pages have in common."""

from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from nahgui.gui.page import Page
from nahgui.gui.widgets.basic import Choice
from nahgui.gui.widgets.dialogs import Dialog, choose_destination, form
from nahgui.i18n import _
from nahgui.project import Project
from nahgui.project.lexicon import dictionary

LOOK_UP = "C"


def language_choice(project: Project) -> Choice:
    return Choice(_("Language"), {side: p.name for side, p in enumerate(project.profiles)})


def table_destination(page: Page, title: str, name: str) -> Path | None:
    return choose_destination(
        page, title, f"{name}.xlsx", "Excel (*.xlsx);;TSV (*.tsv);;CSV (*.csv)"
    )


def text_field(text: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.setProperty("role", "text")
    return field


def ask_entry(
    page: Page, words: tuple[str, str] = ("", ""), correcting: dictionary.Entry | None = None
) -> None:
    """Let the user write a dictionary entry, starting from these words."""
    source, target = map(text_field, words)
    note = QLineEdit(correcting.note if correcting else "")

    def save() -> None:
        typed = source.text(), target.text(), note.text()
        entry = dictionary.write_entry(page.project, *typed, instead_of=correcting)
        page.session.notify(_("Confirmed: {entry}", entry=" = ".join(entry.words)), "good")

    names = [profile.name for profile in page.project.profiles]
    Dialog(
        page,
        _("Correct the entry") if correcting else _("Add to the dictionary"),
        form((names[0], source), (names[1], target), (_("Note"), note)),
        text=_("If you change its words, the old entry is rejected.") if correcting else "",
        verb=_("Confirm"),
        agree=save,
    ).open()
    (target if words[0] else source).setFocus()
