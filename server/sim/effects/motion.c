/* Effects that move somebody. Being moved springs no trap, and nothing moves a boss but itself. */
#include "server/sim/effects/kinds.h"
#include "server/sim/map/sight.h"
#include "server/sim/map/spot.h"

static bool is_rooted(const struct touch *touch)
{
    const struct monster *monster = actor_monster(touch->on);
    return monster && monster->def->boss && touch->cause->source != touch->on;
}

static void move_to(const struct touch *touch, struct pos to, const char *text)
{
    if (pos_equal(to, touch->on->pos) || is_rooted(touch))
        return;
    touch_report(touch, "status", TONE_PLAIN, text, NULL, 0);
    floor_move(touch->floor, touch->on, to);
    if (touch->on->is_monster)
        actor_monster(touch->on)->queued = false;
    else
        sight_update(touch->world, touch->floor);
}

void effect_teleport(const struct touch *touch)
{
    struct pos spot;
    if (spot_random(touch->floor, &touch->world->rng, touch->on->pos, &spot))
        move_to(touch, spot, "{On} {on:vanish}, and {on:turn} up elsewhere.");
}

/* Where one would end up, going along the line from `from` through `toward`. */
static struct pos slide(const struct touch *touch, struct pos from, struct pos toward, int cells)
{
    struct pos end = touch->on->pos;
    int first = pos_distance(from, end) + 1;
    for (int step = first; step < first + int_min(cells, MAP_SIDE_MAX); step++) {
        struct pos next = line_at(from, toward, step);
        if (!floor_is_free(touch->floor, next) || floor_is_trapped(touch->floor, next))
            break;
        end = next;
    }
    return end;
}

static struct pos source_pos(const struct touch *touch)
{
    bool from_centre = !touch->cause->source || touch->effect->aim == AIM_FOES;
    return from_centre ? touch->cause->centre : touch->cause->source->pos;
}

void effect_push(const struct touch *touch)
{
    move_to(touch, slide(touch, source_pos(touch), touch->on->pos, touch->amount),
            "{On} {on:are} knocked back.");
}

void effect_pull(const struct touch *touch)
{
    struct pos to = source_pos(touch);
    move_to(touch, slide(touch, touch->on->pos, to, pos_distance(touch->on->pos, to) - 1),
            "{On} {on:are} reeled in.");
}
