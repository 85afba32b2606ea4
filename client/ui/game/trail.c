#include "client/ui/game/trail.h"

#include <string.h>

/* One slow answer must not hold back the rest of a long walk. */
enum { DELAY_DECAY_MS = 1 };

static void drop_oldest(struct trail *trail)
{
    memmove(trail->steps, trail->steps + 1, --trail->count * sizeof *trail->steps);
}

void trail_add(struct trail *trail, struct pos from, int64_t sent_ms, int64_t now_ms)
{
    trail->delay_ms -= DELAY_DECAY_MS;
    if (trail->delay_ms < now_ms - sent_ms)
        trail->delay_ms = now_ms - sent_ms;
    if (trail->count == TRAIL_STEPS_MAX)
        drop_oldest(trail);
    trail->steps[trail->count++] = (struct trail_step){from, sent_ms + trail->delay_ms};
}

const struct trail_step *trail_advance(struct trail *trail, int64_t now_ms)
{
    while (trail->count > 0 && trail->steps[0].until_ms <= now_ms)
        drop_oldest(trail);
    return trail->count > 0 ? trail->steps : NULL;
}
