"""What a project holds, in forms that can be compared."""

import hashlib
from collections import Counter

from nahgui.project import corpus, words
from nahgui.store.beads import EVERYTHING
from nahgui.text.tokens import forms


def undoable(db):
    """The rows of every table that has a history."""
    names = db.column("SELECT substr(name, 6) FROM sqlite_schema WHERE name GLOB 'undo_*'")
    return {name: sorted(db.rows(f"SELECT * FROM {name}"), key=repr) for name in sorted(names)}


def digest(db):
    return hashlib.sha256(repr(undoable(db)).encode()).hexdigest()[:16]


def decisions(project):
    """What the machine may not change: all of that but proposed beads' grouping."""
    beads = list(corpus.beads(project, EVERYTHING))
    decided = [
        (bead.id, bead.source, bead.target, bead.status, bead.note, bead.stamp)
        for bead in beads
        if bead.status != "proposed"
    ]
    corrections = [s for side in (0, 1) for b in beads for s in b.sentences(side) if s.original]
    noted = {word for bead in beads for word in bead.note.split()}
    return undoable(project.db) | {"beads": decided, "corrections": corrections, "notes": noted}


def imported_letters(project):
    """For each text and side, its letters as they were imported, in order."""
    letters = {}
    for bead in corpus.beads(project, EVERYTHING):
        for side in (0, 1):
            found = "".join(s.imported for s in bead.sentences(side)).replace(" ", "")
            letters[bead.text_id, side] = letters.get((bead.text_id, side), "") + found
    return letters


def check_derived(project):
    """The counts and the word index are those that the beads give."""
    db, beads = project.db, list(corpus.beads(project, EVERYTHING))
    counted = Counter((b.text_id, b.status, bool(b.text(0) and b.text(1))) for b in beads)
    assert {row[:3]: row[3] for row in db.rows("SELECT * FROM bead_counts")} == counted
    assert len({(bead.text_id, bead.position) for bead in beads}) == len(beads)
    assert db.value("SELECT count(*) FROM beads") == len(beads), "a bead has no text"
    tokens = [
        (form, bead.id, column, offset)
        for side, column in enumerate(("source", "target"))
        for bead in beads
        for offset, form in enumerate(forms(bead.text(side), project.profiles[side]))
    ]
    for side, column in enumerate(("source", "target")):
        assert words.form_counts(project, side) == Counter(t[0] for t in tokens if t[2] == column)
    db.execute(
        "CREATE VIRTUAL TABLE IF NOT EXISTS temp.tokens USING fts5vocab(main, bead_words, instance)"
    )
    assert sorted(db.rows("SELECT * FROM temp.tokens")) == sorted(tokens)
