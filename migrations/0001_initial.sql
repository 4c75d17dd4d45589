-- `managed`: someone who can manage the channel has played in it, so nobody may claim it.
-- `touched`: when it was made or partly erased, since its journal may then be empty.
CREATE TABLE channels (
    id TEXT PRIMARY KEY,
    server TEXT NOT NULL,
    managed INTEGER NOT NULL DEFAULT 0,
    touched INTEGER NOT NULL DEFAULT 0,
    status_channel TEXT,
    status_message TEXT
) WITHOUT ROWID;
CREATE INDEX channels_by_server ON channels (server);

-- A channel's board, sheets and open questions, each one JSON document.
CREATE TABLE records (
    channel TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('board', 'sheet', 'question')),
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (channel, kind, key)
) WITHOUT ROWID;

-- One entry for each command that rolled or changed something.
--   stamp    the interaction's id, so that one delivered twice applies once
--   owners   the players whose sheets it read, between spaces, for erasure
--   answers  the offer that it took up
--   before   the records as they were, while it can still be undone
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    channel TEXT NOT NULL,
    seq INTEGER NOT NULL,
    stamp TEXT NOT NULL,
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    actor_name TEXT NOT NULL,
    owners TEXT NOT NULL,
    private_to TEXT,
    round INTEGER NOT NULL,
    undone INTEGER NOT NULL,
    answers TEXT,
    command TEXT NOT NULL,
    line TEXT NOT NULL,
    reply TEXT NOT NULL,
    offers TEXT,
    before TEXT
);
CREATE UNIQUE INDEX journal_in_order ON journal (channel, seq);
CREATE UNIQUE INDEX journal_by_stamp ON journal (stamp, channel);
CREATE INDEX journal_by_answer ON journal (answers, channel) WHERE answers IS NOT NULL;
CREATE INDEX journal_undoable ON journal (channel, seq) WHERE before IS NOT NULL;

-- A channel keeps its last 5,000 entries, and can undo its last 100.
CREATE TRIGGER journal_is_bounded AFTER INSERT ON journal BEGIN
    DELETE FROM journal WHERE channel = new.channel AND seq <= new.seq - 5000;
    UPDATE journal SET before = NULL WHERE id = (
        SELECT id FROM journal INDEXED BY journal_undoable
        WHERE channel = new.channel AND before IS NOT NULL
        ORDER BY seq DESC LIMIT 1 OFFSET 100
    );
END;

-- Later ids lie over earlier ones where two replace the same rows.
CREATE TABLE house_tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server TEXT NOT NULL,
    name TEXT NOT NULL,
    replaces TEXT,
    digest TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (server, name)
);

-- An import that waits for its author's confirmation.
CREATE TABLE drafts (
    server TEXT NOT NULL,
    author TEXT NOT NULL,
    at INTEGER NOT NULL,
    digest TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (server, author)
);

-- Servers that the bot is in, or has been removed from.
CREATE TABLE servers (
    id TEXT PRIMARY KEY,
    removed_at INTEGER
) WITHOUT ROWID;
