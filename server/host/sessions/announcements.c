#include "server/host/sessions/announcements.h"

#include "common/base/mem.h"
#include "common/os/log.h"
#include "server/host/connections/output.h"

static void tell(struct rota *rota, struct rota_place *place)
{
    const struct news *news = CONTAINER_OF(rota, struct news, rota);
    struct connection *connection = CONTAINER_OF(place, struct connection, news_place);
    uint64_t missed = rota->changes - place->heard;
    for (uint64_t back = missed < NEWS_KEPT ? missed : NEWS_KEPT; back > 0; back--)
        output_notice(connection, "%s", news->notices[(rota->changes - back) % NEWS_KEPT]);
}

void news_init(struct news *news, uv_loop_t *loop)
{
    static const struct rota_kind kind = {.turn_size = 32, .rest_us = 2000, .serve = tell};
    rota_init(&news->rota, loop, &kind);
}

void news_free(struct news *news)
{
    for (size_t i = 0; i < NEWS_KEPT; i++)
        free(news->notices[i]);
}

void news_announce(struct news *news, const struct score *score)
{
    char fate[LINE_BYTES];
    score_fate(score, fate, sizeof fate);
    struct buf text = {0};
    if (score->won)
        buf_format(&text, "%s has won, with %d XP!", score->player, score->xp);
    else
        buf_format(&text, "%s ended on floor %d with %d XP. %s.", score->player, score->floor,
                   score->xp, fate);
    if (score->rank == 1 && (score->won || score->xp > 0))
        buf_format(&text, " That is a record on the %s board.", score->board);
    log_info("%s", buf_text(&text));

    char **slot = &news->notices[news->rota.changes % NEWS_KEPT];
    free(*slot);
    *slot = buf_take(&text);
    rota_changed(&news->rota);
}
