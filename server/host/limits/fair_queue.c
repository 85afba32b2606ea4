#include "server/host/limits/fair_queue.h"

void fair_queue_init(struct fair_queue *queue, uint64_t credit)
{
    *queue = (struct fair_queue){.clock = credit, .credit = credit};
    TAILQ_INIT(&queue->places);
}

void fair_queue_add(struct fair_queue *queue, struct fair_place *place)
{
    if (place->due < queue->clock - queue->credit)
        place->due = queue->clock - queue->credit;
    struct fair_place *ahead = TAILQ_LAST(&queue->places, fair_places);
    while (ahead && ahead->due > place->due)
        ahead = TAILQ_PREV(ahead, fair_places, link);
    if (ahead)
        TAILQ_INSERT_AFTER(&queue->places, ahead, place, link);
    else
        TAILQ_INSERT_HEAD(&queue->places, place, link);
    queue->count++;
}

static struct fair_place *take(struct fair_queue *queue, struct fair_place *place)
{
    TAILQ_REMOVE(&queue->places, place, link);
    queue->count--;
    return place;
}

struct fair_place *fair_queue_take_first(struct fair_queue *queue)
{
    struct fair_place *first = TAILQ_FIRST(&queue->places);
    if (queue->clock < first->due)
        queue->clock = first->due;
    return take(queue, first);
}

struct fair_place *fair_queue_take_last(struct fair_queue *queue)
{
    return take(queue, TAILQ_LAST(&queue->places, fair_places));
}
