#include "client/ui/game/flash.h"

#include "client/ui/draw/style.h"
#include "common/base/str.h"

enum {
    BLOW_MS = 140,
    BLAST_MS = 220,
    POINT_MS = 900,
    MISSILE_CELL_MS = 14,
    MISSILE_CELLS_MAX = 24,
    FLICKER_MS = BLOW_MS, /* So that both end in one painting. */
    FLICKER_FRAMES = 3,
    WAVE_RADIUS_MAX = 12,
    WAVE_SIDE = 2 * WAVE_RADIUS_MAX + 1,
};

enum wave_kind { WAVE_NOISE, WAVE_ARC };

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

static bool carries(const struct view *view, enum wave_kind kind, struct pos pos)
{
    const struct legend_entry *entry = view_legend(view, view_cell(view, pos));
    if (!entry || !(view_cell(view, pos) & CELL_IN_SIGHT))
        return false;
    return kind == WAVE_ARC ? str_equal(entry->motion, "ripple")
                            : !words_hold("wall,door,lockedDoor", entry->type);
}

/* Spreads step by step, so that a noise goes round a wall and an arc keeps to its own pool. */
static void add_wave(struct flashes *flashes, const struct view *view, enum wave_kind kind,
                     const struct event *event, int64_t now_ms)
{
    struct wave *wave = &flashes->waves[kind];
    wave->count = 0;
    wave->wash = kind == WAVE_ARC ? WASH_ARC : WASH_NOISE;
    wave->until_ms = now_ms + (kind == WAVE_ARC ? BLAST_MS : BLOW_MS);

    int radius = int_clamp(event->radius, 0, WAVE_RADIUS_MAX);
    struct pos corner = {event->at.x - WAVE_RADIUS_MAX, event->at.y - WAVE_RADIUS_MAX};
    bool reached[WAVE_SIDE][WAVE_SIDE] = {[WAVE_RADIUS_MAX][WAVE_RADIUS_MAX] = true};
    struct pos queue[WAVE_SIDE * WAVE_SIDE] = {event->at};
    int head = 0;
    int tail = 1;
    for (int steps = 0; steps <= radius; steps++) {
        for (int end = tail; head < end; head++) {
            if ((kind == WAVE_ARC || steps == radius) && wave->count < WAVE_CELLS_MAX)
                wave->cells[wave->count++] = queue[head];
            for (enum dir dir = 0; steps < radius && dir < DIR_NONE; dir++) {
                struct pos next = pos_step(queue[head], dir);
                bool *is_reached = &reached[next.y - corner.y][next.x - corner.x];
                if (!*is_reached && carries(view, kind, next))
                    queue[tail++] = next;
                *is_reached = true;
            }
        }
    }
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
    else if (str_equal(event->kind, "noise") && event->has_at)
        add_wave(flashes, view, WAVE_NOISE, event, now_ms);
    else if (str_equal(event->kind, "arc") && event->has_at)
        add_wave(flashes, view, WAVE_ARC, event, now_ms);
    else if (str_equal(event->kind, "point") && event->has_at)
        add(flashes,
            (struct flash){event->at, STYLE_TITLE | WASH_SELECTED, 0, now_ms, now_ms + POINT_MS});
    else if (str_equal(event->kind, "heal") || str_equal(event->kind, "revive"))
        add_on_target(flashes, view, event, WASH_HEALTH, now_ms);
    else if (event->damage > 0)
        add_on_target(flashes, view, event, event->on == view->you.id ? WASH_HARM : WASH_ALERT,
                      now_ms);
}

void flashes_beat(struct flashes *flashes, const struct view *view, int64_t now_ms)
{
    flashes->beat++;
    flashes->flicker_from_ms = 0;
    VEC_EACH (const struct legend_entry, entry, &view->legend) {
        if (str_equal(entry->motion, "flicker") &&
            memchr(view->cells, entry->code | CELL_IN_SIGHT, size_area(view->size)))
            flashes->flicker_from_ms = now_ms;
    }
}

static int flickers_done(const struct flashes *flashes, int64_t now_ms)
{
    int64_t done = (now_ms - flashes->flicker_from_ms) / FLICKER_MS;
    return flashes->flicker_from_ms == 0 || done < 0 || done > FLICKER_FRAMES ? FLICKER_FRAMES
                                                                              : (int)done;
}

unsigned flashes_flicker_frame(const struct flashes *flashes, int64_t now_ms)
{
    return flashes->beat * (FLICKER_FRAMES + 1) + (unsigned)flickers_done(flashes, now_ms);
}

static void keep_sooner(int64_t *next_ms, int64_t change_ms, int64_t now_ms)
{
    if (change_ms > now_ms && (*next_ms == 0 || change_ms < *next_ms))
        *next_ms = change_ms;
}

int64_t flashes_next_change_ms(const struct flashes *flashes, int64_t now_ms)
{
    int64_t next_ms = 0;
    for (size_t i = 0; i < FLASHES_MAX; i++) {
        const struct flash *flash = &flashes->at[i];
        keep_sooner(&next_ms, flash->from_ms > now_ms ? flash->from_ms : flash->until_ms, now_ms);
    }
    for (size_t i = 0; i < WAVES_MAX; i++)
        keep_sooner(&next_ms, flashes->waves[i].until_ms, now_ms);
    int done = flickers_done(flashes, now_ms);
    if (done < FLICKER_FRAMES)
        keep_sooner(&next_ms, flashes->flicker_from_ms + (int64_t)(done + 1) * FLICKER_MS, now_ms);
    return next_ms;
}
