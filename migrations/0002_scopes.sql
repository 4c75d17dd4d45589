-- Records keep their format, so the journal's before-images stay good for undo.

-- `changed`: a private entry that changed something, which game masters may read.
ALTER TABLE journal ADD COLUMN changed INTEGER NOT NULL DEFAULT 0;
UPDATE journal SET changed = 1 WHERE private_to IS NOT NULL AND instr(reply, '"undo:');

-- `channel` is empty for a document that serves the whole server.
ALTER TABLE house_tables RENAME TO house_tables_1;
CREATE TABLE house_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server TEXT NOT NULL,
    channel TEXT NOT NULL DEFAULT '',
    name TEXT NOT NULL,
    replaces TEXT,
    digest TEXT NOT NULL,
    size INTEGER NOT NULL DEFAULT 0,
    body TEXT NOT NULL,
    UNIQUE (server, channel, name)
);
INSERT INTO house_tables
SELECT id, server, '', name, replaces, digest, length(body), body FROM house_tables_1;
DROP TABLE house_tables_1;

-- Stat blocks kept for later. `channel` is as for house tables, and `key` is the name's slug.
CREATE TABLE bestiary (
    server TEXT NOT NULL,
    channel TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    system TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (server, channel, system, key)
);
