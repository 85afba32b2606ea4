/* A member's end. It calls its league at the start, when a run ends, and OUTBOX_RETRY_MS after its
 * last call, however that went. A call learns the daily towers, brings the copy of the board up to
 * date, sends what is in the outbox, and hangs up. */
#pragma once

#include <uv.h>

#include "server/league/wire.h"

struct membership_options {
    uv_loop_t *loop;
    struct store *store;
    struct invite invite;
    const char *name; /* It outlives the membership. */
    /* Called once, when membership_is_settled() becomes true. */
    void (*on_settled)(void *context);
    void *context;
};

struct membership_status {
    char address[ADDRESS_TEXT_BYTES_MAX];
    char name[NAME_BYTES];         /* What the league calls this server, or "". */
    int64_t synced;                /* When the copy was last up to date, or 0 since the start. */
    char problem[WIRE_TEXT_BYTES]; /* With the last call, or "". */
};

/* Null on failure. */
struct membership *membership_start(const struct membership_options *options,
                                    struct failure *failure);
/* Hangs up, and starts nothing more. Free it once the store is closed. */
void membership_stop(struct membership *membership);
void membership_free(struct membership *membership);

/* Queues a new secret, from which a server's key in any league is made. Once that is on the disk,
 * the second has a member call with its new key, which ends the old one. */
void membership_replace_secret(struct store *store);
void membership_take_new_key(struct membership *membership);
/* From the next call on. */
void membership_rename(struct membership *membership, const char *name);

/* The outbox may have a new run. */
void membership_wake(struct membership *membership);
/* Whether the first call has ended, or has taken too long to keep a player waiting for. */
bool membership_is_settled(const struct membership *membership);
bool membership_is_calling(const struct membership *membership);
const struct membership_status *membership_status(const struct membership *membership);
