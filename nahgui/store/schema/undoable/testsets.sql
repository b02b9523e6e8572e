CREATE TABLE splits (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    plan TEXT NOT NULL,  -- JSON.
    dev INTEGER NOT NULL,  -- This and the next: the size aimed at.
    test INTEGER NOT NULL
);

-- The pairs drawn for a split. Every pair that is not in 'dev' or 'test' is for training.
CREATE TABLE split_pairs (
    split_id INTEGER,
    bead_id INTEGER,
    part TEXT NOT NULL,  -- Also 'reserve', for replacements, and 'passed', never drawn again.
    place INTEGER NOT NULL,
    text_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    band INTEGER NOT NULL,  -- Its band of lengths.
    source TEXT NOT NULL,  -- A copy, one sentence to a line, that outlasts realigning.
    target TEXT NOT NULL,
    imported TEXT NOT NULL,  -- JSON: each side's sentences as imported, to trace them by.
    extra TEXT NOT NULL,  -- JSON: each side's further references.
    verified TEXT NOT NULL,  -- '', or what a person verified: the 'bead', or the 'copy' alone.
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    PRIMARY KEY (split_id, bead_id)
);
CREATE INDEX split_pairs_in_order ON split_pairs (split_id, part, place, bead_id);
CREATE INDEX split_pairs_verified ON split_pairs (split_id) WHERE verified != '';

CREATE TABLE frozen_sets (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    checksum TEXT NOT NULL,
    size INTEGER NOT NULL,
    verified INTEGER NOT NULL,
    author TEXT NOT NULL,
    time TEXT NOT NULL
);

CREATE TABLE frozen_pairs (
    set_id INTEGER,
    place INTEGER,
    bead_id INTEGER NOT NULL,
    text_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    imported TEXT NOT NULL,
    extra TEXT NOT NULL,
    verified INTEGER NOT NULL,
    private INTEGER NOT NULL,  -- As its text was then, should that be removed.
    PRIMARY KEY (set_id, place)
);
