-- A row of a results table. Its model and its training data are in runs/<id>/.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,  -- '' while it goes by the name of its recipe.
    setup TEXT NOT NULL,  -- JSON: the split, direction, dialect and test set.
    recipe TEXT NOT NULL,  -- JSON; null for an outside system.
    checksums TEXT NOT NULL,  -- JSON: one for each kind of data that it saw.
    facts TEXT NOT NULL,  -- JSON: sizes, coverage and the training report.
    author TEXT NOT NULL,
    time TEXT NOT NULL
);

CREATE TABLE run_scores (
    run_id INTEGER,
    style TEXT,
    metric TEXT,
    value REAL NOT NULL,
    signature TEXT NOT NULL,
    samples BLOB NOT NULL,  -- Bootstrap scores, as little-endian 64-bit floats.
    PRIMARY KEY (run_id, style, metric)
);

CREATE TABLE run_sentences (
    run_id INTEGER,
    place INTEGER,
    bead_id INTEGER NOT NULL,
    text_id INTEGER NOT NULL,
    source TEXT NOT NULL,
    reference TEXT NOT NULL,
    output TEXT NOT NULL,
    chrf REAL NOT NULL,
    PRIMARY KEY (run_id, place)
);
