-- Flags that a person found harmless. No later scan raises them again.
CREATE TABLE dismissed_flags (
    bead_id INTEGER,
    kind TEXT,
    author TEXT NOT NULL,
    time TEXT NOT NULL,
    manner TEXT NOT NULL,
    PRIMARY KEY (bead_id, kind)
) WITHOUT ROWID;
