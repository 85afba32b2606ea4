/* Unfinished runs: what they are, who is in them, their snapshots and journals, and the content
 * that they began with. Snapshots, entries and content are opaque bytes, compressed on the writer.
 * Every call with a callback is ordered. */
#pragma once

#include "common/base/buf.h"
#include "common/model/lobby.h"

struct store;

enum { STORE_HASH_BYTES = 65 };

struct store_run {
    int64_t id;
    char campaign[NAME_BYTES];
    char content_hash[STORE_HASH_BYTES]; /* Text, such as SHA-256 in hex. */
    char mode[WORD_BYTES];
    char board[WORD_BYTES]; /* Of its characters who are no recruits. */
    int daily_day;          /* 0 but for a daily tower. */
    int cuts;               /* Its rung of Budget Cuts, or 0. */
    bool is_private;
    int64_t founder;
};

/* An account's latest character in a run. */
struct store_character {
    int64_t account;
    int id; /* In the world. */
    char board[WORD_BYTES];
    bool ended;   /* store_add_score() sets it. */
    bool rewound; /* Changed rules undid moves of its run, and its player has yet to be told. */
};

/* Stores a bundle unless it is there. Call it at start-up for each campaign on offer: opening the
 * store deletes the bundles that no run, input log or loaded campaign uses. */
void store_put_content(struct store *store, const char *hash, struct buf *bundle);
/* `bundle` is null where it is missing or damaged. */
typedef void store_content_fn(void *context, const struct buf *bundle);
void store_load_content(struct store *store, const char *hash, store_content_fn *done,
                        void *context);

/* An id that no stored run has ever had. */
int64_t store_new_run_id(struct store *store);
/* Adds a run. Queue its first snapshot with it. */
void store_put_run(struct store *store, const struct store_run *run);
/* In a daily run, this also counts as the account's attempt at that day. */
void store_put_character(struct store *store, int64_t run, const struct store_character *character);
/* Lets an account into a private run, or no longer. */
void store_admit(struct store *store, int64_t run, int64_t account, bool admitted);

/* The run must have been put or loaded since the store was opened. */
void store_append(struct store *store, int64_t run, const void *entry, size_t size);
/* Rewinds the run: deletes all but the first `count` entries, and abandons its input log. */
void store_cut_journal(struct store *store, int64_t run, size_t count);
/* Replaces the snapshot and moves the journal to the input log. `floor` is for the lobby. */
void store_snapshot(struct store *store, int64_t run, int floor, struct buf *snapshot);

/* Keeps all of a run that will not load, but lists it no more, and takes it from those whose last
 * run it was. Logs `why`. */
void store_set_run_aside(struct store *store, int64_t run, const char *why);
/* Lists it again. */
void store_bring_run_back(struct store *store, int64_t run);
/* Makes it the account's last run again, unless that has another by now. */
void store_restore_last_run(struct store *store, int64_t account, int64_t run);
/* For a run that is over. It is deleted once it is nobody's last run, and loads until then, so that
 * the dead who reconnect see where they fell. Its scores, their replays and its input log stay. */
void store_finish_run(struct store *store, int64_t run);

enum store_run_state {
    STORE_RUN_LOADED,
    STORE_RUN_MISSING, /* Never there, deleted, or set aside earlier. */
    STORE_RUN_DAMAGED, /* The store has logged why, and set it aside. */
};

/* A character's last, as of the snapshot. */
struct store_messages {
    int64_t account;
    struct buf lines;
};

struct store_loaded_run {
    enum store_run_state state;
    struct store_run run; /* Its id is set in every state. */
    VEC(struct store_character) characters;
    VEC(struct store_messages) messages;
    VEC(int64_t) admitted;
    struct buf snapshot;
    VEC(struct buf) journal; /* The entries since the snapshot, in order. */
};

/* The callback may take parts of `loaded`, or all of it, by leaving them zeroed. */
typedef void store_run_fn(void *context, struct store_loaded_run *loaded);
void store_load_run(struct store *store, int64_t run, store_run_fn *done, void *context);
/* The same for the first run past the id `after` that is set aside, which it stays. MISSING where
 * there is none. */
void store_load_run_set_aside(struct store *store, int64_t after, store_run_fn *done,
                              void *context);
void store_loaded_run_free(struct store_loaded_run *loaded);

struct store_run_list {
    /* Where the account has a character that has not ended, newest first. `live` is false. */
    VEC(struct lobby_run) unfinished;
    /* For `again`: the newest run that someone from the party of the account's last score has
     * founded since, or 0. */
    int64_t again;
};

typedef void store_run_list_fn(void *context, const struct store_run_list *list);
void store_list_runs(struct store *store, int64_t account, store_run_list_fn *done, void *context);
