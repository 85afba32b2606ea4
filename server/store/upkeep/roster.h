/* The accounts as their host sees them, with their devices; and taking devices away. */
#pragma once

#include "common/base/vec.h"
#include "common/model/limits.h"
#include "server/store/key_kind.h"
#include "server/store/status.h"

struct store;

/* Times are Unix seconds, or 0 for what happened before they were recorded. */
struct store_device {
    int64_t id; /* Its key's. */
    enum store_key_kind kind;
    int64_t made;
    int64_t used;
};

struct store_roster_entry {
    int64_t id;
    char name[NAME_BYTES];
    bool banned;
    int64_t banned_at;
    int64_t visited;      /* Its last login. */
    int64_t link_expires; /* 0 unless it has a link that still works. */
    int64_t unfinished_runs;
    int64_t scores;
    VEC(struct store_device) devices; /* The pass is among them. */
};

typedef VEC(struct store_roster_entry) store_roster;

/* A query, for the account of that name, or with "" for all in the order of their names. */
typedef void store_roster_fn(void *context, const struct store_status *status,
                             const store_roster *roster);
void store_query_roster(struct store *store, const char *name, store_roster_fn *done,
                        void *context);

struct store_revocation {
    int64_t account; /* 0 where the name has no such device. */
    int64_t pass;    /* The id of the pass that the account still has, or 0. */
};

/* Ordered and synced. Any link to the name ends too, since that device may have made it. */
typedef void store_revocation_fn(void *context, struct store_revocation revocation);
void store_revoke_device(struct store *store, const char *name, int64_t device,
                         store_revocation_fn *done, void *context);

/* Synced. Ends every key, pass and link of every account, and the keys of a league's members. */
void store_revoke_all(struct store *store);
