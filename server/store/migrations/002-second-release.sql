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
