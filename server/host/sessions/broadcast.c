#include "server/host/sessions/broadcast.h"

#include "common/base/mem.h"

static void take_turn(uv_timer_t *timer);

void rota_init(struct rota *rota, uv_loop_t *loop, const struct rota_kind *kind)
{
    *rota = (struct rota){.kind = kind};
    TAILQ_INIT(&rota->places);
    uv_timer_init(loop, &rota->timer);
}

static struct rota_place *next_due(const struct rota *rota)
{
    struct rota_place *place = TAILQ_FIRST(&rota->places);
    return place && place->heard < rota->changes ? place : NULL;
}

static void plan_turn(struct rota *rota)
{
    if (!next_due(rota) || uv_is_active((uv_handle_t *)&rota->timer))
        return;
    uint64_t now_ms = uv_now(rota->timer.loop);
    uint64_t delay_ms = rota->rested_at_ms > now_ms ? rota->rested_at_ms - now_ms : 0;
    uv_timer_start(&rota->timer, take_turn, delay_ms, 0);
}

static void take_turn(uv_timer_t *timer)
{
    struct rota *rota = CONTAINER_OF(timer, struct rota, timer);
    int served = 0;
    for (struct rota_place *place; served < rota->kind->turn_size && (place = next_due(rota));) {
        rota->kind->serve(rota, place);
        if (place->joined)
            rota_join(rota, place);
        served++;
    }
    rota->rested_at_ms = uv_now(timer->loop) + (uint64_t)(served * rota->kind->rest_us / 1000);
    plan_turn(rota);
}

void rota_join(struct rota *rota, struct rota_place *place)
{
    rota_leave(rota, place);
    place->joined = true;
    place->heard = rota->changes;
    TAILQ_INSERT_TAIL(&rota->places, place, link);
}

void rota_leave(struct rota *rota, struct rota_place *place)
{
    if (place->joined)
        TAILQ_REMOVE(&rota->places, place, link);
    place->joined = false;
}

void rota_changed(struct rota *rota)
{
    rota->changes++;
    plan_turn(rota);
}
