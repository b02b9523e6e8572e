import pytest
from typer.testing import CliRunner

from nahgui.cli import application
from nahgui.project import Bead, Sentence, TextDetails, corpus
from nahgui.project.alignment import edits, outlining, review, sections

CHAPTERS = "Cemi = Alfa", "Omi = Beta", "Yeyi = Gama", "Nahui = Delta"


@pytest.fixture
def book(project, make):
    """Four chapters of ten pairs. The second heading is paired with the third."""
    made, sides = make([(1, 1)] * 40), [[], []]
    for side, lines in enumerate((made.source, made.target)):
        for n, titles in enumerate(CHAPTERS):
            sides[side] += [Sentence(titles.split(" = ")[side], heading=1)]
            sides[side] += map(Sentence, lines[10 * n : 10 * n + 10])
    source, target = ([(sentence,) for sentence in side] for side in sides)
    source[11:11], target[33:33] = [()] * 11, [()] * 11
    beads = [Bead(*pair, confidence=0.8) for pair in zip(source, target, strict=True)]
    return corpus.add_text(project, TextDetails("Libro"), beads)


def rows(entries):
    return [(" = ".join(side.title for side in e.sides), e.state) for e in entries]


def test_people_s_links_come_before_proposals_that_cross_them(project, book):
    edits.confirm(project, corpus.bead_ids(project)[0])
    outline = outlining.outline(project, book)
    assert rows(outlining.entries(project, outline)) == [
        ("Cemi = Alfa", "paired"),
        ("Beta", "alone"),
        ("Omi = Gama", "proposed"),
        ("Yeyi", "alone"),
        ("Nahui = Delta", "proposed"),
    ]
    sections.link(project, (outline.sides[0][2].id, outline.sides[1][2].id))
    for shown in outline, outlining.outline(project, book):
        assert rows(outlining.entries(project, shown))[3] == ("Yeyi = Gama", "linked")
        assert len(outlining.entries(project, shown)) == 5


def test_a_linked_sentence_is_listed_though_it_is_no_heading(project, book):
    bead = corpus.bead(project, corpus.bead_ids(project)[3])
    sections.link(project, (bead.source[0].id, bead.target[0].id))
    listed = outlining.entries(project, outlining.outline(project, book))
    assert rows(listed)[1] == (f"{bead.text(0)} = {bead.text(1)}", "linked")


def test_link_sections_by_keys_and_read_them(user, project, book):
    workspace = user.open(project, "alignment")
    view = workspace.tab("outline").view
    user.settle()
    user.press("C", "Down", "X")
    assert [state for _titles, state in rows(view.entries.values())][:4] == [
        *("linked", "alone", "unlinked", "unlinked")
    ]
    user.press("U", "P", "Up", "P")
    assert rows([view.entry()]) == [("Omi = Beta", "linked")]
    user.settle()
    assert [titles for titles, _state in rows(view.entries.values())] == list(CHAPTERS)
    assert not review.needs_aligning(user.project)
    user.press("Down", "Left", "P", "Home", "P")
    assert "linked already" in user.message
    user.press("End", "Right", "Return")
    assert workspace.review.editor.sentence().text == "Delta"
    assert workspace.review.editor.hasFocus()


def test_the_commands(project, book):
    def run(command, *arguments):
        line = ["beads", command, str(project.folder), *arguments]
        printed = CliRunner().invoke(application(), line, catch_exceptions=False).stdout
        return [row.split("\t") for row in printed.splitlines()]

    project.close()
    before = run("outline", "Libro")
    assert before[2][2:] == ["proposed", "0.800", "Omi", "Gama"]
    run("link", before[2][0], before[1][1])
    assert [" = ".join(row[4:]) for row in run("outline", "Libro")] == list(CHAPTERS)


def test_numbered_clauses_rank_below_the_headings_though_one_heading_is_numbered(project):
    lines = []
    for title in "1. DERECHOS", "DEBERES", "GARANTÍAS":
        lines += [Sentence(title, heading=1)]
        lines += (Sentence(f"{n}. Toda persona vive.") for n in range(2, 8))
    text = corpus.add_text(project, TextDetails("Ley"), [Bead((s,), (s,)) for s in lines])
    listed = outlining.entries(project, outlining.outline(project, text))
    assert [entry.depth for entry in listed] == [0, 1, 1, 1, 1, 1, 1] * 3
