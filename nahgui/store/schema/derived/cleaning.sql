-- The last scan's scores, from the lowest threshold that each check allows.
CREATE TABLE flags (
    kind TEXT,
    bead_id INTEGER,
    score INTEGER NOT NULL,  -- From 0 to 100.
    detail INTEGER NOT NULL,  -- For a duplicate, the bead that it repeats.
    PRIMARY KEY (kind, bead_id)
) WITHOUT ROWID;
CREATE INDEX flags_by_bead ON flags (bead_id);
CREATE INDEX flags_by_twin ON flags (detail) WHERE kind = 'duplicate';

-- The text that those scores are about. A flag holds only while its bead still reads so.
CREATE TABLE scanned (bead_id INTEGER PRIMARY KEY, source TEXT NOT NULL, target TEXT NOT NULL);
