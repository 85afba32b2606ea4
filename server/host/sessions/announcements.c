#include "server/host/sessions/announcements.h"

#include "common/base/mem.h"
#include "common/os/log.h"
#include "server/host/connections/output.h"

static void tell(struct broadcast *broadcast, struct subscriber *place)
{
    const struct announcements *announcements =
        CONTAINER_OF(broadcast, struct announcements, broadcast);
    struct connection *connection = CONTAINER_OF(place, struct connection, announcements_place);
    uint64_t missed = broadcast->changes - place->heard;
    for (uint64_t back = missed < ANNOUNCEMENTS_KEPT ? missed : ANNOUNCEMENTS_KEPT; back > 0;
         back--)
        output_notice(connection, "%s",
                      announcements->notices[(broadcast->changes - back) % ANNOUNCEMENTS_KEPT]);
}

void announcements_init(struct announcements *announcements, uv_loop_t *loop)
{
    static const struct broadcast_kind kind = {.turn_size = 32, .rest_us = 2000, .serve = tell};
    broadcast_init(&announcements->broadcast, loop, &kind);
}

void announcements_free(struct announcements *announcements)
{
    for (size_t i = 0; i < ANNOUNCEMENTS_KEPT; i++)
        free(announcements->notices[i]);
}

void announcements_add(struct announcements *announcements, const struct score *score)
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

    char **slot = &announcements->notices[announcements->broadcast.changes % ANNOUNCEMENTS_KEPT];
    free(*slot);
    *slot = buf_take(&text);
    broadcast_changed(&announcements->broadcast);
}
