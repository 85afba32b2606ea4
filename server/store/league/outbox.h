/* The runs that await a league's verdict, those that it has refused, and who wants no part in it.
 * The trigger league_run_finished fills the outbox. */
#pragma once

#include "server/store/runs/input_log.h"

/* Finds the oldest run that waits, as an ordered call does, and then has a reader's thread hand its
 * log to `use`. `run` is 0 where none waits. The status is that of store_read_input_log(), and
 * `use` is called only if that is good. */
typedef void store_log_fn(void *context, const struct store_input_log *log);
typedef void store_unsent_fn(void *context, int64_t run, const struct store_status *status);
void store_next_unsent(struct store *store, store_log_fn *use, store_unsent_fn *done,
                       void *context);
/* Takes the run out, or with a `refusal` keeps it as refused for that reason. */
void store_settle_unsent(struct store *store, int64_t run, const char *refusal);
/* Has every refused run wait again. */
void store_retry_refused(struct store *store);

enum { STORE_REFUSALS_LISTED = 20, STORE_REASON_BYTES = 512 };

struct store_refusal {
    int64_t run;
    int64_t score; /* Its first, or 0 where they have been removed. */
    int64_t when;
    char reason[STORE_REASON_BYTES];
};

struct store_outbox {
    int64_t waiting;
    int64_t refused;
    VEC(struct store_refusal) latest; /* Newest first. */
};

/* Ordered. */
typedef void store_outbox_fn(void *context, const struct store_outbox *outbox);
void store_describe_outbox(struct store *store, store_outbox_fn *done, void *context);

/* Synced. It holds for every run that has yet to be sent. */
void store_set_opt_out(struct store *store, int64_t account, bool opts_out);
/* Ordered. */
typedef void store_opt_out_fn(void *context, bool opts_out);
void store_find_opt_out(struct store *store, int64_t account, store_opt_out_fn *done,
                        void *context);
