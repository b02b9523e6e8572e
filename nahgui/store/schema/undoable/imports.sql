-- Where each imported text came from.
CREATE TABLE imports (
    text_id INTEGER PRIMARY KEY,
    checksum TEXT NOT NULL,  -- Of its words, to notice it when it comes again.
    files TEXT NOT NULL,  -- JSON list of the untouched copies, as paths under sources/.
    time TEXT NOT NULL
);
