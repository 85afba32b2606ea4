/* A run's input log: its setup and every input since, from which a score can be checked by playing
 * the run again. The store fills it by itself, from the journal. It outlives the run for as long as
 * any of the run's scores exists, and so does the content that it names. */
#pragma once

#include "server/store/runs/runs.h"
#include "server/store/status.h"

/* For one run, before compression. A log that would pass it is abandoned, and the run goes on. */
enum { STORE_INPUT_LOG_BYTES_MAX = 8 << 20 };

struct store_run_setup {
    int64_t run;
    uint64_t seed;
    bool casual;
    int cuts;
    int rules_version;
};

/* Queue it after store_put_run(), and before the run's first entry. */
void store_begin_input_log(struct store *store, const struct store_run_setup *setup);
/* For a run that was loaded. Abandons its log if it began under other rules and is not over. */
void store_resume_input_log(struct store *store, int64_t run, int rules_version);

/* Why a log was abandoned. The database holds these numbers: add new ones at the end. */
enum store_log_fault {
    STORE_LOG_RULES_CHANGED = 1,
    STORE_LOG_REWOUND,
    STORE_LOG_TOO_LONG,
    STORE_LOG_INPUT_LOST, /* An input was applied that could not be journalled. */
};

/* Deletes the inputs, and keeps the first reason given. The log of a finished run stays whole. */
void store_abandon_input_log(struct store *store, int64_t run, enum store_log_fault fault);

/* An account that has a score from the run. */
struct store_log_player {
    int64_t account;
    char name[NAME_BYTES]; /* As it is today. */
    bool owns_score;       /* The one that was asked for. */
    bool is_ranked;        /* It has one on `global` or `daily`. */
    bool opts_out;         /* Of the league. */
};

struct store_input_log {
    struct store_run_setup setup;
    char content_hash[STORE_HASH_BYTES]; /* For store_load_content(). */
    VEC(struct buf) inputs;              /* Journal entries, in order. */
    int character;                       /* The score's, by its id in the world. */
    VEC(struct store_log_player) players;
    int daily_day;
    bool is_private;
    bool is_finished; /* If not, others play on, and the seed would show them what lies ahead. */
};

struct store_reader;

/* Reads all that has been played of a score's run, and waits for the disk. The code is "not_found"
 * where there is no such score, and "uncheckable", with the reason, where its run has no whole log.
 * It withholds nothing, so do not serve it to players. Fills a zeroed log, which the caller frees
 * whatever the status. */
struct store_status store_read_input_log(struct store_reader *reader, int64_t score,
                                         struct store_input_log *log);
void store_input_log_free(struct store_input_log *log);

struct db;
/* store_read_input_log() on any connection, within a transaction. */
struct store_status input_log_read(struct db *db, int64_t score, struct store_input_log *log);

/* For runs.c, on the writer. */
/* Copies the run's journal to its log. In the same transaction, the caller must then empty the
 * journal or close the log, or those entries would be there twice. */
void input_log_add_journal(struct db *db, int64_t run);
/* Adds the journal, and takes nothing after it. */
void input_log_close(struct db *db, int64_t run);
