CREATE TABLE dictionary_proposals (
    rank INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    folded_source TEXT NOT NULL,
    folded_target TEXT NOT NULL,
    count INTEGER NOT NULL,
    strength REAL NOT NULL,
    UNIQUE (source, target)
);
CREATE INDEX dictionary_proposals_by_target ON dictionary_proposals (target);

-- The latest word classes of each side, as JSON.
CREATE TABLE class_runs (
    side INTEGER PRIMARY KEY,
    settings TEXT NOT NULL,
    words TEXT NOT NULL,  -- Rows of [form, count, class, x, y, typical before, typical after].
    sweep TEXT NOT NULL  -- For each K, the class of each word.
);

-- Tags from a file, to score the classes against.
CREATE TABLE reference_tags (
    side INTEGER,
    form TEXT,
    tag TEXT NOT NULL,
    PRIMARY KEY (side, form)
) WITHOUT ROWID;
