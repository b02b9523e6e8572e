-- What the last search of a split kept out of training or development, and why.
CREATE TABLE leaks (
    split_id INTEGER,
    bead_id INTEGER,
    part TEXT NOT NULL,  -- Where it would have been.
    held_id INTEGER NOT NULL,
    held_part TEXT NOT NULL,
    held_source TEXT NOT NULL,
    held_target TEXT NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    kind TEXT NOT NULL,
    side INTEGER NOT NULL,
    similarity REAL NOT NULL,
    PRIMARY KEY (split_id, bead_id)
);
