/* Start-time fair queueing: those who wait share a worker by the time that they have had of it.
 * Someone who asks once goes ahead of any number who ask without pause, and those take turns. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <sys/queue.h>

/* One asker, who waits for one thing at a time. A zeroed one has had nothing. */
struct fair_place {
    uint64_t due; /* On the queue's clock. */
    TAILQ_ENTRY(fair_place) link;
};

struct fair_queue {
    TAILQ_HEAD(fair_places, fair_place) places; /* The soonest due first. */
    size_t count;
    uint64_t clock; /* The latest at which anyone who has been served was due. */
    uint64_t credit;
};

/* Being idle, or new, earns up to `credit`. Without it, one small request would put its asker
 * behind all those who are due now. */
void fair_queue_init(struct fair_queue *queue, uint64_t credit);
void fair_queue_add(struct fair_queue *queue, struct fair_place *place);
/* These two take the next to be served, and the last. The queue must not be empty. */
struct fair_place *fair_queue_take_first(struct fair_queue *queue);
struct fair_place *fair_queue_take_last(struct fair_queue *queue);

/* Once it has been served. Any unit of cost will do. */
static inline void fair_queue_charge(struct fair_place *place, uint64_t cost)
{
    place->due += cost;
}
