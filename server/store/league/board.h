/* The league's board. On the league it grows by counted runs, and every change to it is listed. A
 * member keeps a copy by following that list. On both, its rows are scores like any other. */
#pragma once

#include "common/model/score.h"

struct db;
struct store;

/* Which runs can have one seed. */
enum store_seed_kind {
    STORE_SEED_OF_ONE_RUN, /* A random one. Whatever else comes with it is a copy, or a retry. */
    STORE_SEED_OF_A_DAY,   /* A member's own daily tower, or so it says. */
    STORE_SEED_OF_LEAGUE,  /* One of this league's daily towers. */
};

struct store_league_run {
    int64_t member;
    uint64_t seed;
    enum store_seed_kind seed_kind;
    uint64_t mark;            /* Tells apart the runs of a day. It is not 0. */
    VEC(struct score) scores; /* Without id, board and server. */
};

enum store_count { STORE_RUN_COUNTED, STORE_RUN_KNOWN, STORE_RUN_OF_NO_MEMBER };

/* Ordered and synced. Takes the scores, and adds them unless the run has ever been counted. */
typedef void store_count_fn(void *context, enum store_count result);
void store_count_run(struct store *store, struct store_league_run *run, store_count_fn *done,
                     void *context);

enum { STORE_CHANGES_MAX = 500 };

/* A place in the list of changes. Zeroed, it is before the first. */
struct store_cursor {
    int64_t change;
    int64_t tag;
};

struct store_changes {
    bool starts_over;       /* They are from the list's start, so a copy must be emptied first. */
    VEC(int64_t) gone;      /* These two have the league's ids. */
    VEC(struct score) rows; /* New or changed. */
    struct store_cursor last;
    bool has_more;
};

void store_changes_free(struct store_changes *changes);

/* A query. It starts over where the cursor is from another list. Null where it cannot be read. */
typedef void store_changes_fn(void *context, const struct store_changes *changes);
void store_query_changes(struct store *store, struct store_cursor after, store_changes_fn *done,
                         void *context);

/* How far a member's copy has got. */
struct store_cursor store_copy_cursor(const struct store *store);
/* Takes the changes, and moves the copy and its cursor on together. */
void store_apply_changes(struct store *store, struct store_changes *changes);

/* For members.c, on the writer. */
void board_rename_server(struct db *db, const char *name, const char *new_name);
