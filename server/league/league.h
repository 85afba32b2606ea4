/* One leaderboard across servers (docs/hosts/league.md), as the host sees it. A server is a league,
 * or a member of one, or neither; and then nothing here wakes its loop. */
#pragma once

#include "server/league/hub/call.h"
#include "server/league/hub/hub.h"
#include "server/league/membership.h"

struct league_options {
    uv_loop_t *loop;
    struct store *store;
    const char *name;   /* The server's. These two outlive the league. */
    const char *invite; /* Of the league to be a member of, or null. */
    struct digest fingerprint;
    /* Called when league_is_settled() becomes true. */
    void (*on_settled)(void *context);
    void *context;
};

struct league;

/* Null on failure. Flush the store before the loop runs. */
struct league *league_start(const struct league_options *options, struct failure *failure);
/* Stop it before the store is closed, and free it afterwards, once every call has ended. */
void league_stop(struct league *league);
void league_free(struct league *league);

/* The outbox may have a new run. */
void league_wake(struct league *league);
/* False only for a member's first moments, when its board and its daily tower may be out of date.
 */
bool league_is_settled(const struct league *league);
/* Whether a call to the league is under way, which a local server should stay up for. */
bool league_is_calling(const struct league *league);

/* Makes this server a league if it is not one yet, and gives the code that members join by. */
bool league_invite(struct league *league, bool rotate, struct invite_code *code,
                   struct failure *failure);

/* After a leak: queues new secrets, for a server that now has this fingerprint. Call the second
 * once they are on the disk. */
void league_replace_secrets(struct league *league, struct digest fingerprint);
void league_take_new_keys(struct league *league);
/* The name lasts until the next one, or the league's end. */
void league_rename(struct league *league, const char *name);

struct hub *league_hub(const struct league *league);
/* Null unless this server is a member. */
const struct membership_status *league_membership(const struct league *league);
