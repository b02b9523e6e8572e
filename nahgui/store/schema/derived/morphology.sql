CREATE TABLE morph_proposals (
    side INTEGER,
    form TEXT,
    morphs TEXT NOT NULL,  -- Joined by spaces.
    confidence REAL NOT NULL DEFAULT 0,
    rank INTEGER NOT NULL DEFAULT 0,  -- In the order that teaches the model most.
    key TEXT NOT NULL DEFAULT '',  -- The spelling key, to find other spellings.
    candidates TEXT NOT NULL DEFAULT '[]',  -- JSON rows of [start, end, chance of being a morph].
    PRIMARY KEY (side, form)
) WITHOUT ROWID;
CREATE INDEX morph_proposals_by_rank ON morph_proposals (side, rank, morphs, confidence);
CREATE INDEX morph_proposals_by_key ON morph_proposals (side, key);
