CREATE TABLE morph_decisions (
    side INTEGER,
    form TEXT,
    morphs TEXT NOT NULL,  -- Joined by spaces.
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    manner TEXT NOT NULL,
    -- 0 if only a change across words made it, so that its other boundaries are the model's.
    whole INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (side, form)
) WITHOUT ROWID;

CREATE TABLE morph_glosses (
    side INTEGER,
    morph TEXT,
    gloss TEXT NOT NULL,
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    manner TEXT NOT NULL,
    PRIMARY KEY (side, morph)
) WITHOUT ROWID;
