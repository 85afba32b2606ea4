/* Tells many subscribers that something has changed, without ever stalling the loop. A few are told
 * at once. Many are told in turns, with a rest after each that grows with its work, and whoever is
 * reached late hears of several changes together. A broadcast with nothing to tell sets no timer.
 */
#pragma once

#include <stdbool.h>
#include <sys/queue.h>
#include <uv.h>

/* A zeroed one is in no broadcast. */
struct subscriber {
    bool joined;
    uint64_t heard; /* The broadcast's `changes` when this was last served. */
    TAILQ_ENTRY(subscriber) link;
};

struct broadcast;

struct broadcast_kind {
    int turn_size; /* Subscribers served in one go. */
    int rest_us;   /* After a turn, for each of them. */
    /* `heard` still has its old value. It may unsubscribe it, but not free it. */
    void (*serve)(struct broadcast *broadcast, struct subscriber *subscriber);
};

struct broadcast {
    const struct broadcast_kind *kind;
    uint64_t changes;
    TAILQ_HEAD(, subscriber) subscribers; /* Those who have heard least come first. */
    uv_timer_t timer;                     /* For the owner to close. */
    uint64_t rested_at_ms;
};

void broadcast_init(struct broadcast *broadcast, uv_loop_t *loop,
                    const struct broadcast_kind *kind);
/* Whoever subscribes, even again, is taken to be up to date. */
void broadcast_subscribe(struct broadcast *broadcast, struct subscriber *subscriber);
void broadcast_unsubscribe(struct broadcast *broadcast, struct subscriber *subscriber);
void broadcast_changed(struct broadcast *broadcast);
