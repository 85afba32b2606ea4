CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO settings VALUES ('dailySecret', hex(randomblob(32)));

-- One row.
CREATE TABLE counters (
    syncs INTEGER NOT NULL,
    imports INTEGER NOT NULL -- Scores with a greater `import` are staged, and nobody sees them.
);
INSERT INTO counters VALUES (0, 0);

-- A name on the leaderboard. One that was imported or released has no account, and is free.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE
);

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL,
    released INTEGER NOT NULL DEFAULT 0,
    banned INTEGER NOT NULL DEFAULT 0,
    link_hash BLOB,
    link_expires INTEGER NOT NULL DEFAULT 0,
    last_run INTEGER NOT NULL DEFAULT 0,
    daily_day INTEGER NOT NULL DEFAULT 0,
    daily_finished INTEGER NOT NULL DEFAULT 0,
    over_score INTEGER NOT NULL DEFAULT 0,
    over_rank INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX accounts_by_player ON accounts (player) WHERE NOT released;
CREATE INDEX accounts_by_last_run ON accounts (last_run);

CREATE TABLE keys (
    account INTEGER NOT NULL,
    hash BLOB NOT NULL,
    PRIMARY KEY (account, hash)
) WITHOUT ROWID;

-- Who was in the run where an account last scored.
CREATE TABLE last_parties (
    account INTEGER NOT NULL,
    friend INTEGER NOT NULL,
    run INTEGER NOT NULL,
    PRIMARY KEY (account, friend)
) WITHOUT ROWID;

CREATE TABLE contents (
    hash TEXT PRIMARY KEY,
    deflated BLOB NOT NULL
);

CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign TEXT NOT NULL,
    content TEXT NOT NULL,
    mode TEXT NOT NULL,
    board TEXT NOT NULL,
    daily_day INTEGER NOT NULL,
    private INTEGER NOT NULL,
    founder INTEGER NOT NULL,
    floor INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL DEFAULT 0,
    set_aside TEXT -- Why.
);
CREATE INDEX runs_by_content ON runs (content);
CREATE INDEX runs_by_founder ON runs (founder);

CREATE TABLE characters (
    run INTEGER NOT NULL,
    account INTEGER NOT NULL,
    id INTEGER NOT NULL,
    board TEXT NOT NULL,
    ended INTEGER NOT NULL,
    PRIMARY KEY (run, account)
) WITHOUT ROWID;
CREATE INDEX characters_by_account ON characters (account, ended);

CREATE TABLE admissions (
    run INTEGER NOT NULL,
    account INTEGER NOT NULL,
    PRIMARY KEY (run, account)
) WITHOUT ROWID;

CREATE TABLE snapshots (
    run INTEGER PRIMARY KEY,
    deflated BLOB NOT NULL
);

-- It has no other index, so that an action dirties one page.
CREATE TABLE journal (
    run INTEGER NOT NULL,
    position INTEGER NOT NULL, -- Rises within a run, with gaps.
    entry BLOB NOT NULL,
    PRIMARY KEY (run, position)
) WITHOUT ROWID;

CREATE TABLE scores (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    board TEXT NOT NULL,
    player INTEGER NOT NULL,
    place INTEGER NOT NULL, -- won, xp and kills as one number, the best lowest.
    datetime INTEGER NOT NULL,
    won INTEGER NOT NULL,
    xp INTEGER NOT NULL,
    kills INTEGER NOT NULL,
    floor INTEGER NOT NULL,
    killed_by TEXT NOT NULL,
    party_size INTEGER NOT NULL DEFAULT 1,
    rules_version INTEGER NOT NULL DEFAULT 0,
    kit TEXT NOT NULL DEFAULT '',
    campaign TEXT NOT NULL DEFAULT '',
    turns INTEGER NOT NULL DEFAULT 0,
    level INTEGER NOT NULL DEFAULT 0,
    run INTEGER,
    character INTEGER,
    daily_day INTEGER NOT NULL DEFAULT 0,
    private INTEGER NOT NULL DEFAULT 0,
    import INTEGER NOT NULL DEFAULT 0
);
-- It carries every column that a query filters by, so that a scan never visits the table.
CREATE INDEX scores_ranked ON scores
    (board, place, datetime, id, import, player, party_size, daily_day, kit, campaign);
CREATE INDEX scores_by_player ON scores (player, board, place, datetime, id, import);
CREATE UNIQUE INDEX scores_by_character ON scores (run, character) WHERE run IS NOT NULL;
CREATE INDEX scores_by_import ON scores (import) WHERE import > 0;
CREATE UNIQUE INDEX scores_imported ON scores (place, datetime, floor, killed_by) WHERE import > 0;

-- Counting a board takes as long as reading it.
CREATE TABLE board_totals (
    board TEXT PRIMARY KEY,
    total INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE stories (
    score INTEGER PRIMARY KEY,
    party TEXT NOT NULL,
    gear TEXT NOT NULL,
    milestones TEXT NOT NULL,
    messages TEXT NOT NULL,
    deflated_view BLOB NOT NULL
);

-- The scores whose replays are kept.
CREATE TABLE replays (
    score INTEGER PRIMARY KEY,
    run INTEGER NOT NULL,
    character INTEGER NOT NULL,
    UNIQUE (run, character)
);

CREATE TABLE replay_chunks (
    run INTEGER NOT NULL,
    character INTEGER NOT NULL,
    number INTEGER NOT NULL,
    floor INTEGER NOT NULL,
    deflated BLOB NOT NULL,
    PRIMARY KEY (run, character, number)
);

-- The first lines of chunks that are still being recorded.
CREATE TABLE replay_pieces (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL,
    character INTEGER NOT NULL,
    lines BLOB NOT NULL
);
CREATE INDEX replay_pieces_by_character ON replay_pieces (run, character);

-- Triggers clean up where foreign keys might, since a write that broke one could never commit.
CREATE TRIGGER run_deleted AFTER DELETE ON runs BEGIN
    DELETE FROM characters WHERE run = old.id;
    DELETE FROM admissions WHERE run = old.id;
    DELETE FROM snapshots WHERE run = old.id;
    DELETE FROM journal WHERE run = old.id;
    DELETE FROM replay_pieces WHERE run = old.id;
    DELETE FROM replay_chunks WHERE run = old.id
        AND character NOT IN (SELECT character FROM replays WHERE run = old.id);
END;

CREATE TRIGGER run_left AFTER UPDATE OF last_run ON accounts BEGIN
    DELETE FROM runs WHERE id = old.last_run AND finished AND set_aside IS NULL
        AND NOT EXISTS (SELECT 1 FROM accounts WHERE last_run = old.last_run);
END;

CREATE TRIGGER score_deleted AFTER DELETE ON scores BEGIN
    DELETE FROM stories WHERE score = old.id;
    DELETE FROM replays WHERE score = old.id;
    UPDATE board_totals SET total = total - 1
        WHERE board = old.board AND old.import <= (SELECT imports FROM counters);
END;

CREATE TRIGGER replay_deleted AFTER DELETE ON replays BEGIN
    DELETE FROM replay_chunks WHERE run = old.run AND character = old.character;
END;
