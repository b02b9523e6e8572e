"""The Team workspace, and a package in the window."""

import shutil

import pytest

from nahgui.project import corpus, morphology, team, variants
from nahgui.project.alignment import edits
from nahgui.project.team import assignments, conflicts, packages
from nahgui.project.testsets import splits
from tests.transfer.test_window import drop


def cells(view):
    return [
        [view.rows.cell(row, at).text for at in range(len(view.columns))]
        for row in range(len(view.keys))
    ]


def test_a_dropped_file_is_previewed_merged_and_adjudicated(user, primer, copies, tmp_path):
    (other,) = copies("Colega")
    first = corpus.bead_ids(primer)[0]
    edits.confirm(primer, first)
    edits.reject(other, first)
    morphology.confirm(primer, {"nocal": ("no", "cal")})
    morphology.confirm(other, {"nocal": ("noc", "al")})
    team.export_changes(other, path := tmp_path / "work.nahgui-changes")
    user.open(primer)
    drop(user, path)
    assert cells(user.dialog.rows) == [
        ["Colega", "alignments", "1"],
        ["Colega", "segmentations", "1"],
    ]
    assert conflicts.waiting(user.project) == []
    user.press("Return")
    user.settle()
    page = user.go("team").tab("conflicts")
    assert [card.who.text() for card in page.cards] == ["Colega", "tester"]
    marked = (card.text.cell for card in page.cards)
    assert [[c.text[a:b] for a, b, _tone in c.marks] for c in marked] == [
        ["Rejected"],
        ["Confirmed"],
    ]
    user.press("C")
    user.type("1 es fiel")
    user.press("Return", "2", "E", "Ctrl+A")
    user.type("n-ocal")
    user.press("Return")
    user.settle()
    assert corpus.bead(user.project, first).status == "confirmed"
    assert morphology.annotations(user.project) == {"nocal": ("n", "ocal")}
    user.press("V", "Down")
    assert page.ruling.text().endswith("1 es fiel")
    user.press("V", "Ctrl+Z")
    assert page.shown.answers == ["noc-al", "no-cal"]
    page = user.go("team").tab("agreement")
    user.settle()
    assert cells(page.works)[0] == ["alignments", "2", "1", "0", "0", "1", "0"]
    assert cells(page.figures)[0][:3] == ["Colega, tester", "1", "needs 20 items"]


def test_a_conflicted_copy_is_offered_on_opening(user, primer, copies):
    (other,) = copies("Colega")
    edits.confirm(other, first := corpus.bead_ids(other)[0])
    shutil.copy(other.db.path, primer.folder / "project (copia en conflicto).sqlite")
    user.open(primer)
    assert "copia en conflicto" in user.dialog.windowTitle()
    user.press("Return")
    user.settle()
    assert corpus.bead(user.project, first).stamp.author == "Colega"


def test_a_package_is_made_opened_worked_and_sent_back(user, primer, tmp_path):
    user.open(primer, "team").tab("assignments")
    user.settle()
    user.press("N")
    user.choose(tmp_path / "out")
    user.click("Make the packages…")
    assert user.dialog.problem.text() == "Name the people who will do the work."
    user.dialog.people.setText("A, B")
    assert user.dialog.problem.isHidden()
    assert user.dialog.shares.text() == (
        "Each gets up to 21 items, of which 10 go to all. "
        "To measure agreement, at least 20 must go to all."
    )
    user.dialog.size_.setValue(4)
    user.dialog.overlap.setValue(0)
    user.dialog.guidelines.setPlainText("<b>Léelo</b>")
    user.click("Make the packages…")
    user.settle()
    drop(user, tmp_path / "out" / "B - A sample of beads.nahgui-assignment")
    user.qtbot.waitUntil(lambda: user.project.author == "B", timeout=60_000)
    user.settle()
    assert user.dialog.findChild(type(user.dialog.ok)).text() == "Close"
    own = assignments.waiting_beads(user.project, assignments.own(user.project))
    user.press("Return", "Return", "X")
    user.settle()
    assert [corpus.bead(user.project, key).status for key in own] == ["confirmed", "rejected"]
    assert user.window.workbench.assignment.meter.caption.text() == "2 of 2 reviewed"
    user.click("Send it back…")
    assert not user.dialog.texts.isVisible()
    user.choose(path := tmp_path / "back.nahgui-changes")
    user.press("Return")
    user.settle()
    user.window.open_project(primer.folder)
    team.merge(user.project, path)
    page = user.go("team").tab("assignments")
    user.settle()
    assert [row[-1] for row in cells(page.rows)] == ["0 of 2 reviewed", "✓ 2 of 2 reviewed"]


@pytest.mark.parametrize(
    ("work", "keys"), [("words", "Space Return Return"), ("variants", "X X"), ("pairs", "Return X")]
)
def test_each_kind_opens_into_its_queue(user, primer, tmp_path, work, keys):
    splits.create(primer, "Main", splits.Plan("count", 2, 6))
    variants.draw_sample(9).run(primer)
    (one,) = assignments.assign(primer, assignments.Plan(work, "A", 3, side=1, machine=False))
    packages.write(primer, one.id, tmp_path / "package")
    packages.unpack(tmp_path / "package", tmp_path / "own")
    user.window.open_project(tmp_path / "own")
    for key in keys.split():
        user.settle()
        user.press(key)
    user.settle()
    assert assignments.unread(user.project, one) == one.items[2:] or work != "words"
    assert user.window.workbench.assignment.meter.caption.text() == "2 of 3 reviewed"
