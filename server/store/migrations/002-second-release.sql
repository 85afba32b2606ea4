-- The floor on which each chunk starts, with spaces between. Every chunk is sent with this list.
ALTER TABLE replays ADD COLUMN floors TEXT NOT NULL DEFAULT '';
UPDATE replays SET floors = ifnull((SELECT group_concat(floor, ' ') FROM (
    SELECT floor FROM replay_chunks AS c
    WHERE c.run = replays.run AND c.character = replays.character ORDER BY number)), '');

-- Changed rules undid moves of its run, and its player has yet to be told.
ALTER TABLE characters ADD COLUMN rewound INTEGER NOT NULL DEFAULT 0;

CREATE INDEX runs_set_aside ON runs (id) WHERE set_aside IS NOT NULL;

-- One row for each time that an account was renamed.
CREATE TABLE former_names (
    id INTEGER PRIMARY KEY,
    folded TEXT NOT NULL,
    account INTEGER NOT NULL,
    last_score INTEGER NOT NULL -- The server's newest score at that moment.
);
CREATE INDEX former_names_by_name ON former_names (folded);

CREATE INDEX accounts_by_link ON accounts (link_hash) WHERE link_hash IS NOT NULL;

-- How to play a run again from its start. Runs that began under version 1 have no row.
CREATE TABLE input_logs (
    run INTEGER PRIMARY KEY,
    content TEXT, -- Null once the log is abandoned.
    seed INTEGER NOT NULL,
    casual INTEGER NOT NULL,
    cuts INTEGER NOT NULL DEFAULT 0,
    rules_version INTEGER NOT NULL,
    inputs INTEGER NOT NULL DEFAULT 0, -- In its chunks.
    bytes INTEGER NOT NULL DEFAULT 0, -- As counted against STORE_INPUT_LOG_BYTES_MAX.
    closed INTEGER NOT NULL DEFAULT 0, -- The run is over, and the chunks hold all of it.
    abandoned INTEGER NOT NULL DEFAULT 0 -- Why, as an `enum store_log_fault`.
);
CREATE INDEX input_logs_by_content ON input_logs (content);

-- The journal entries that one snapshot replaced.
CREATE TABLE input_chunks (
    run INTEGER NOT NULL,
    first INTEGER NOT NULL, -- How many inputs come before it.
    version INTEGER NOT NULL,
    deflated BLOB NOT NULL,
    PRIMARY KEY (run, first)
);

CREATE TRIGGER input_log_run_deleted AFTER DELETE ON runs BEGIN
    DELETE FROM input_logs WHERE run = old.id
        AND NOT EXISTS (SELECT 1 FROM scores WHERE run = old.id);
END;

-- A run that goes on may yet make another score.
CREATE TRIGGER input_log_score_deleted AFTER DELETE ON scores WHEN old.run IS NOT NULL BEGIN
    DELETE FROM input_logs WHERE run = old.run
        AND NOT EXISTS (SELECT 1 FROM scores WHERE run = old.run)
        AND NOT EXISTS (SELECT 1 FROM runs WHERE id = old.run AND NOT finished);
END;

CREATE TRIGGER input_log_deleted AFTER DELETE ON input_logs BEGIN
    DELETE FROM input_chunks WHERE run = old.run;
END;

CREATE TRIGGER input_log_abandoned AFTER UPDATE OF abandoned ON input_logs BEGIN
    DELETE FROM input_chunks WHERE run = old.run;
    UPDATE input_logs SET content = NULL WHERE run = old.run;
END;

-- Keys gain an id, a kind, and their times in Unix seconds. The first release recorded no times,
-- so its keys have 0 for both.
ALTER TABLE keys RENAME TO first_keys;
CREATE TABLE keys (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER NOT NULL,
    hash BLOB NOT NULL,
    kind INTEGER NOT NULL DEFAULT 0, -- An `enum store_key_kind`.
    made INTEGER NOT NULL DEFAULT 0,
    used INTEGER NOT NULL DEFAULT 0,
    dropped INTEGER NOT NULL DEFAULT 0, -- When it made room for another device, and ceased to work.
    UNIQUE (hash, account)
);
CREATE INDEX keys_by_account ON keys (account);
INSERT INTO keys (account, hash) SELECT account, hash FROM first_keys;
DROP TABLE first_keys;

-- The rung of Budget Cuts that a run is played on, or 0.
ALTER TABLE runs ADD COLUMN cuts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN cuts INTEGER NOT NULL DEFAULT 0;
CREATE INDEX scores_won ON scores (player, campaign, cuts) WHERE won;

-- How far each character has got. One from the first release has no row until its run is loaded.
CREATE TABLE progress (
    run INTEGER NOT NULL,
    account INTEGER NOT NULL,
    kit TEXT NOT NULL,
    level INTEGER NOT NULL,
    played INTEGER NOT NULL, -- Unix seconds, or 0 where that is not known.
    messages TEXT NOT NULL DEFAULT '', -- Its last few as of the run's snapshot, a line each.
    PRIMARY KEY (run, account)
);

CREATE TRIGGER progress_run_deleted AFTER DELETE ON runs BEGIN
    DELETE FROM progress WHERE run = old.id;
END;

-- All that the first release began is of season 1, but for imports, which are of none.
ALTER TABLE runs ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
ALTER TABLE scores ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
UPDATE scores SET season = 0 WHERE import > 0;

-- Where a character ended, while `floor` is its highest. The first release did not record it.
ALTER TABLE scores ADD COLUMN last_floor INTEGER NOT NULL DEFAULT 0;

ALTER TABLE accounts ADD COLUMN over_place INTEGER NOT NULL DEFAULT 0;

-- A board, a season of it and a campaign of that each have an index in their order, which carries
-- every column that a query filters by. A day has few scores, so its index need not.
DROP INDEX scores_ranked;
CREATE INDEX scores_ranked ON scores
    (board, place, datetime, id, import, player, party_size, kit, campaign, cuts);
CREATE INDEX scores_by_season ON scores
    (board, season, place, datetime, id, player, party_size, kit, campaign, cuts) WHERE season != 0;
CREATE INDEX scores_by_campaign ON scores
    (board, season, campaign COLLATE NOCASE, place, datetime, id, player, party_size, kit, cuts)
    WHERE board = 'custom';
CREATE INDEX scores_by_day ON scores (board, daily_day, place, datetime, id) WHERE daily_day != 0;

-- How many scores each part of a board has, imports aside. It also lists what has been played.
CREATE TABLE contest_totals (
    board TEXT NOT NULL,
    daily_day INTEGER NOT NULL,
    season INTEGER NOT NULL,
    campaign TEXT NOT NULL,
    cuts INTEGER NOT NULL,
    total INTEGER NOT NULL,
    PRIMARY KEY (board, daily_day, season, campaign, cuts)
) WITHOUT ROWID;
INSERT INTO contest_totals SELECT board, daily_day, season, campaign, cuts, count(*) FROM scores
    WHERE import = 0 GROUP BY 1, 2, 3, 4, 5;

CREATE TRIGGER contest_score_added AFTER INSERT ON scores WHEN new.import = 0 BEGIN
    INSERT INTO contest_totals
        VALUES (new.board, new.daily_day, new.season, new.campaign, new.cuts, 1)
        ON CONFLICT DO UPDATE SET total = total + 1;
END;

CREATE TRIGGER contest_score_deleted AFTER DELETE ON scores WHEN old.import = 0 BEGIN
    UPDATE contest_totals SET total = total - 1 WHERE (board, daily_day, season, campaign, cuts)
        = (old.board, old.daily_day, old.season, old.campaign, old.cuts);
END;

-- The name that players see, for every kit and campaign that has been on offer.
CREATE TABLE titles (
    kind TEXT NOT NULL, -- 'kit' or 'campaign'.
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    position INTEGER, -- Among those on offer now, or null.
    PRIMARY KEY (kind, id)
) WITHOUT ROWID;
INSERT INTO titles (kind, id, name)
    SELECT 'kit', kit, kit FROM scores WHERE kit != ''
    UNION SELECT 'campaign', campaign, campaign FROM contest_totals WHERE campaign != ''
    UNION SELECT 'campaign', campaign, campaign FROM runs;

-- The league's board is rows of `scores`, on the league and in each member's copy. `server` is the
-- name of the member that sent one. Its player is apart from any of this server's: that row's
-- `folded` ends in a line feed and the server's name.
ALTER TABLE scores ADD COLUMN server TEXT NOT NULL DEFAULT '';
CREATE INDEX scores_by_server ON scores (server) WHERE server != '';

-- On a league: its members. One that was removed keeps its row until the invite is replaced.
CREATE TABLE league_members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key_hash BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE,
    asked_name TEXT NOT NULL, -- `name` has a number too, where this one was taken.
    joined INTEGER NOT NULL,
    seen INTEGER NOT NULL,
    removed INTEGER NOT NULL DEFAULT 0,
    revoked INTEGER NOT NULL DEFAULT 0 -- Its key no longer works, and it has yet to bring another.
);

-- On a league: every run that it has counted, even if the scores have since been removed.
CREATE TABLE league_runs (
    seed INTEGER NOT NULL,
    mark INTEGER NOT NULL, -- Tells apart the runs of one daily tower.
    PRIMARY KEY (seed, mark)
) WITHOUT ROWID;

-- On a league: each time that a row of its board came, changed or went. Members follow this list.
CREATE TABLE league_changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- An id alone could mean another change in another league, or after a backup is restored.
    tag INTEGER NOT NULL DEFAULT (abs(random() % 9007199254740991)),
    score INTEGER NOT NULL
);

-- On a member: which row of `scores` is the copy of which of the league's.
CREATE TABLE league_copies (
    score INTEGER PRIMARY KEY,
    original INTEGER NOT NULL UNIQUE
);

-- Finished runs that the league has yet to answer for, and those that it has refused.
CREATE TABLE league_outbox (
    run INTEGER PRIMARY KEY,
    refused INTEGER NOT NULL DEFAULT 0, -- When.
    reason TEXT NOT NULL DEFAULT ''
);

-- The accounts that keep their scores out of the league.
CREATE TABLE league_opt_outs (
    account INTEGER PRIMARY KEY
);

CREATE TRIGGER league_run_finished AFTER UPDATE OF finished ON runs
WHEN new.finished AND NOT old.finished AND NOT new.private AND new.board IN ('global', 'daily')
    AND EXISTS (SELECT 1 FROM settings WHERE key = 'leagueRole' AND value != '') BEGIN
    INSERT OR IGNORE INTO league_outbox (run) VALUES (new.id);
END;

CREATE TRIGGER league_score_deleted AFTER DELETE ON scores WHEN old.server != '' BEGIN
    INSERT INTO league_changes (score) SELECT old.id
        WHERE NOT EXISTS (SELECT 1 FROM league_copies WHERE score = old.id);
    DELETE FROM league_copies WHERE score = old.id;
    DELETE FROM players WHERE id = old.player
        AND NOT EXISTS (SELECT 1 FROM scores WHERE player = old.player);
END;

-- Unix seconds, or 0 for what happened under the first release.
ALTER TABLE accounts ADD COLUMN visited INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN banned_at INTEGER NOT NULL DEFAULT 0;

-- What a player is to be told at their next login.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX notices_by_account ON notices (account);

-- What `admin load` has put on offer.
CREATE TABLE loaded_campaigns (
    id TEXT PRIMARY KEY,
    content TEXT NOT NULL,
    displaced TEXT NOT NULL, -- The content that the settings gave this id at the time, or ''.
    path TEXT NOT NULL,
    loaded INTEGER NOT NULL
);

-- An import is known again by the name that its file gave, folded, which no renaming changes. So
-- the index is no longer unique: a party's scores may differ in nothing else.
ALTER TABLE scores ADD COLUMN imported_as TEXT NOT NULL DEFAULT '';
ALTER TABLE scores ADD COLUMN to_the_minute INTEGER NOT NULL DEFAULT 0; -- Its seconds are unknown.
DROP INDEX scores_imported;
CREATE INDEX scores_imported ON scores (place, datetime) WHERE import > 0;
