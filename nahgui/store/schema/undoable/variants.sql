-- The normalised layer: every form of an accepted cluster, the standard one included.
CREATE TABLE standard_forms (
    side INTEGER,
    form TEXT,
    standard TEXT NOT NULL,
    PRIMARY KEY (side, form)
) WITHOUT ROWID;
CREATE INDEX standard_forms_by_standard ON standard_forms (side, standard);

-- Occurrences that keep their spelling, such as homographs: the nth of a form in a bead's side.
CREATE TABLE variant_exceptions (
    bead_id INTEGER,
    side INTEGER,
    form TEXT,
    occurrence INTEGER,
    PRIMARY KEY (bead_id, side, form, occurrence)
) WITHOUT ROWID;
