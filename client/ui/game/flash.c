#include "client/ui/game/flash.h"

#include "client/ui/draw/style.h"
#include "common/base/str.h"

enum {
    BLOW_MS = 140,
    BLAST_MS = 220,
    POINT_MS = 900,
    MISSILE_CELL_MS = 14,
    MISSILE_CELLS_MAX = 24
};

static void add(struct flashes *flashes, struct flash flash)
{
    flashes->at[flashes->next] = flash;
    flashes->next = (flashes->next + 1) % FLASHES_MAX;
}

static void add_missile(struct flashes *flashes, const struct event *event, int64_t now_ms)
{
    int cells = int_min(pos_distance(event->from, event->at), MISSILE_CELLS_MAX);
    for (int step = 1; step <= cells; step++) {
        int64_t from_ms = now_ms + (int64_t)(step - 1) * MISSILE_CELL_MS;
        add(flashes, (struct flash){line_at(event->from, event->at, step), STYLE_KEY, '*', from_ms,
                                    from_ms + (int64_t)4 * MISSILE_CELL_MS});
    }
}

/* It only tints the cells, which are the very ones that a player must read to dodge. */
static void add_blast(struct flashes *flashes, struct pos centre, int64_t now_ms)
{
    for (enum dir dir = 0; dir <= DIR_NONE; dir++)
        add(flashes, (struct flash){pos_step(centre, dir), STYLE_TITLE | WASH_ALERT, 0, now_ms,
                                    now_ms + BLAST_MS});
}

static void add_on_target(struct flashes *flashes, const struct view *view,
                          const struct event *event, unsigned wash, int64_t now_ms)
{
    const struct thing *thing = thing_find(&view->things, event->on);
    struct flash flash = {event->at, STYLE_TITLE | wash, 0, now_ms, now_ms + BLOW_MS};
    if (!event->has_at && thing)
        flash.pos = (struct pos){thing->x, thing->y};
    else if (!event->has_at && event->on == view->you.id)
        flash.pos = (struct pos){view->you.x, view->you.y};
    else if (!event->has_at)
        return;
    add(flashes, flash);
}

void flashes_add(struct flashes *flashes, const struct view *view, const struct event *event,
                 int64_t now_ms)
{
    if ((event->has_at && !size_holds(view->size, event->at)) ||
        (event->has_from && !size_holds(view->size, event->from)))
        return;

    if (str_equal(event->kind, "missile") && event->has_at && event->has_from)
        add_missile(flashes, event, now_ms);
    else if (str_equal(event->kind, "blast") && event->has_at)
        add_blast(flashes, event->at, now_ms);
    else if (str_equal(event->kind, "point") && event->has_at)
        add(flashes,
            (struct flash){event->at, STYLE_TITLE | WASH_SELECTED, 0, now_ms, now_ms + POINT_MS});
    else if (str_equal(event->kind, "heal") || str_equal(event->kind, "revive"))
        add_on_target(flashes, view, event, WASH_HEALTH, now_ms);
    else if (event->damage > 0)
        add_on_target(flashes, view, event, event->on == view->you.id ? WASH_HARM : WASH_ALERT,
                      now_ms);
}

int64_t flashes_next_change_ms(const struct flashes *flashes, int64_t now_ms)
{
    int64_t next_ms = 0;
    for (size_t i = 0; i < FLASHES_MAX; i++) {
        const struct flash *flash = &flashes->at[i];
        int64_t change_ms = flash->from_ms > now_ms ? flash->from_ms : flash->until_ms;
        if (change_ms > now_ms && (next_ms == 0 || change_ms < next_ms))
            next_ms = change_ms;
    }
    return next_ms;
}
