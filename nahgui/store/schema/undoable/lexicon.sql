-- Each side is lower-cased words, joined by spaces.
CREATE TABLE dictionary_decisions (
    source TEXT,
    target TEXT,
    status TEXT NOT NULL,  -- 'confirmed' or 'rejected'.
    note TEXT NOT NULL,
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    manner TEXT NOT NULL,
    PRIMARY KEY (source, target)
) WITHOUT ROWID;
CREATE INDEX dictionary_decisions_by_target ON dictionary_decisions (target);

-- A word has a class name, or else goes wherever the machine puts the word it was moved beside.
CREATE TABLE class_decisions (
    side INTEGER,
    form TEXT,
    name TEXT NOT NULL,
    beside TEXT NOT NULL,
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    manner TEXT NOT NULL,
    PRIMARY KEY (side, form)
) WITHOUT ROWID;
