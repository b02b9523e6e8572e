"""Make the pictures of the guide to teams. Run `python docs/screenshots_team.py`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication
from screenshots import begin

from nahgui import i18n
from nahgui.gui.preferences import preferences
from nahgui.gui.team.new_assignment import NewAssignmentDialog
from nahgui.project import Project, corpus, team
from nahgui.project.alignment import edits
from nahgui.project.team import assignments, packages

PEOPLE = {"en": ["Reviewer A", "Reviewer B"], "es": ["Revisora A", "Revisora B"]}
GUIDELINES = {
    "en": "Confirm a bead if both sides say the same. Reject it if one leaves something out.",
    "es": "Confirma el bloque si los dos lados dicen lo mismo. Recházalo si a uno le falta algo.",
}
REJECTED = [{6}, {2, 6, 11, 17}]  # Each person's, by their places in the primer.


def follow_the_team_guide(language: str, folder: Path) -> None:
    tour = begin(language, folder)
    preferences().setValue("author", PEOPLE[language][0])
    tour.window.open_sample("primer")
    tour.settle()
    session = tour.window.session
    assert session
    session.go("team", tab="assignments")
    tour.settle()
    tour.press("N")
    dialog = tour.front
    assert isinstance(dialog, NewAssignmentDialog)
    dialog.people.setText(", ".join(PEOPLE[language]))
    dialog.overlap.setValue(100)
    dialog.guidelines.setPlainText(GUIDELINES[language])
    tour.step("assignment")
    tour.press("Escape")

    project = session.project
    made = assignments.assign(project, assignments.Plan("beads", PEOPLE[language]))
    for written, rejected in zip(packages.write_all(project, made, folder), REJECTED, strict=True):
        with Project.open(own := packages.unpack_once(written.path, folder)) as copy:
            for at, key in enumerate(corpus.bead_ids(copy)):
                (edits.reject if at in rejected else edits.confirm)(copy, key)
        team.merge(project, own)
    session.go("team", tab="conflicts")
    tour.step("conflicts")
    tour.close()


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = QApplication([])
    for code in i18n.LANGUAGES:
        with TemporaryDirectory() as scratch:
            follow_the_team_guide(code, Path(scratch))
