-- The clusters that the latest run proposed, each named by its most frequent form.
CREATE TABLE variant_proposals (
    side INTEGER,
    head TEXT,
    size INTEGER NOT NULL,
    tokens INTEGER NOT NULL,  -- Those that accepting it would respell.
    confidence REAL NOT NULL,
    pattern TEXT NOT NULL,  -- The letters in which its forms differ.
    PRIMARY KEY (side, head)
) WITHOUT ROWID;
CREATE INDEX variant_proposals_by_tokens ON variant_proposals (side, tokens DESC);
CREATE INDEX variant_proposals_by_doubt ON variant_proposals (side, confidence);
CREATE INDEX variant_proposals_by_pattern ON variant_proposals (side, pattern);

CREATE TABLE variant_members (
    side INTEGER,
    form TEXT,
    head TEXT NOT NULL,
    alike TEXT NOT NULL,  -- The member that it is most strongly linked to; the rest says how.
    similarity REAL NOT NULL,
    context REAL NOT NULL,
    translation REAL NOT NULL,
    PRIMARY KEY (side, form)
) WITHOUT ROWID;
CREATE INDEX variant_members_by_head ON variant_members (side, head);
