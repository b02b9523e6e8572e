CREATE TABLE texts (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    dialect TEXT NOT NULL,
    source TEXT NOT NULL,
    licence TEXT NOT NULL,
    private INTEGER NOT NULL,
    monolingual INTEGER NOT NULL
);

CREATE TABLE beads (
    id INTEGER PRIMARY KEY,
    text_id INTEGER NOT NULL,
    position INTEGER NOT NULL,  -- Orders the beads of a text, with gaps.
    passage INTEGER NOT NULL,
    source TEXT NOT NULL,  -- The sentences as corrected, one to a line.
    target TEXT NOT NULL,
    marks TEXT,  -- JSON rows of [side, sentence, original if corrected, starts a paragraph].
    shape TEXT NOT NULL,  -- Sentences on each side, as '2:1'.
    status TEXT NOT NULL,
    confidence REAL,
    reason TEXT NOT NULL,
    note TEXT NOT NULL,
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    manner TEXT NOT NULL
);
CREATE INDEX beads_in_order ON beads (text_id, position, status, shape);

CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
