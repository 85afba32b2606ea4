#include "server/host/sessions/broadcast.h"

#include "common/base/mem.h"

static void take_turn(uv_timer_t *timer);

void broadcast_init(struct broadcast *broadcast, uv_loop_t *loop, const struct broadcast_kind *kind)
{
    *broadcast = (struct broadcast){.kind = kind};
    TAILQ_INIT(&broadcast->subscribers);
    uv_timer_init(loop, &broadcast->timer);
}

static struct subscriber *next_due(const struct broadcast *broadcast)
{
    struct subscriber *subscriber = TAILQ_FIRST(&broadcast->subscribers);
    return subscriber && subscriber->heard < broadcast->changes ? subscriber : NULL;
}

static void plan_turn(struct broadcast *broadcast)
{
    if (!next_due(broadcast) || uv_is_active((uv_handle_t *)&broadcast->timer))
        return;
    uint64_t now_ms = uv_now(broadcast->timer.loop);
    uint64_t delay_ms = broadcast->rested_at_ms > now_ms ? broadcast->rested_at_ms - now_ms : 0;
    uv_timer_start(&broadcast->timer, take_turn, delay_ms, 0);
}

static void take_turn(uv_timer_t *timer)
{
    struct broadcast *broadcast = CONTAINER_OF(timer, struct broadcast, timer);
    int served = 0;
    for (struct subscriber *subscriber;
         served < broadcast->kind->turn_size && (subscriber = next_due(broadcast));) {
        broadcast->kind->serve(broadcast, subscriber);
        if (subscriber->joined)
            broadcast_subscribe(broadcast, subscriber);
        served++;
    }
    broadcast->rested_at_ms =
        uv_now(timer->loop) + (uint64_t)(served * broadcast->kind->rest_us / 1000);
    plan_turn(broadcast);
}

void broadcast_subscribe(struct broadcast *broadcast, struct subscriber *subscriber)
{
    broadcast_unsubscribe(broadcast, subscriber);
    subscriber->joined = true;
    subscriber->heard = broadcast->changes;
    TAILQ_INSERT_TAIL(&broadcast->subscribers, subscriber, link);
}

void broadcast_unsubscribe(struct broadcast *broadcast, struct subscriber *subscriber)
{
    if (subscriber->joined)
        TAILQ_REMOVE(&broadcast->subscribers, subscriber, link);
    subscriber->joined = false;
}

void broadcast_changed(struct broadcast *broadcast)
{
    broadcast->changes++;
    plan_turn(broadcast);
}
