/* Tells many listeners that something has changed, without ever stalling the loop. A few are told
 * at once. Many are told in turns, with a rest after each that grows with its work, and whoever is
 * reached late hears of several changes together. A rota with no news sets no timer. */
#pragma once

#include <stdbool.h>
#include <sys/queue.h>
#include <uv.h>

/* Part of a listener. A zeroed one is in no rota. */
struct rota_place {
    bool joined;
    uint64_t heard; /* The rota's `changes` when this was last served. */
    TAILQ_ENTRY(rota_place) link;
};

struct rota;

struct rota_kind {
    int turn_size; /* Listeners served in one go. */
    int rest_us;   /* After a turn, for each of them. */
    /* `heard` still has its old value. It may make the place leave. */
    void (*serve)(struct rota *rota, struct rota_place *place);
};

struct rota {
    const struct rota_kind *kind;
    uint64_t changes;
    TAILQ_HEAD(, rota_place) places; /* Those who have heard least come first. */
    uv_timer_t timer;                /* For the owner to close. */
    uint64_t rested_at_ms;
};

void rota_init(struct rota *rota, uv_loop_t *loop, const struct rota_kind *kind);
/* Whoever joins, or joins again, is taken to be up to date. */
void rota_join(struct rota *rota, struct rota_place *place);
void rota_leave(struct rota *rota, struct rota_place *place);
void rota_changed(struct rota *rota);
