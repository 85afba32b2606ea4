/* What a player needs to pick up where they left off: how far each of their characters has got,
 * what it was last told, and what their finished runs have opened. */
#pragma once

#include "common/model/limits.h"
#include "server/store/runs/runs.h"

/* How the lobby tells an account's saved runs apart. */
struct store_progress {
    int64_t run;
    int64_t account;
    char kit[WORD_BYTES];
    int level;
    int64_t played; /* Unix seconds. 0 keeps the stored time. */
};

void store_put_progress(struct store *store, const struct store_progress *progress);
/* The character's last messages. Queue them with a snapshot: its journal brings back the rest. */
void store_put_messages(struct store *store, int64_t run, int64_t account, const char *lines);

/* What an account's scores add up to, whichever release made them. */
struct store_career {
    bool has_scored;
    int cuts_open; /* One more than the highest rung on which it has won, or 0 without a win. */
};

/* Ordered. Only wins of `campaign` count. */
typedef void store_career_fn(void *context, struct store_career career);
void store_find_career(struct store *store, int64_t account, const char *campaign,
                       store_career_fn *done, void *context);
