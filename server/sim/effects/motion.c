/* Effects that move somebody. A player is never moved into danger, a monster often is, and nothing
 * moves a boss but itself. */
#include "server/sim/building/reactions.h"
#include "server/sim/building/shoving.h"
#include "server/sim/effects/kinds.h"
#include "server/sim/map/free_cell.h"
#include "server/sim/map/sight.h"

static bool is_rooted(const struct impact *impact)
{
    return impact->cause->source != impact->on &&
           !shoving_can_heave(impact->cause->source, impact->on);
}

static void move_to(const struct impact *impact, struct pos to, const char *text)
{
    if (pos_equal(to, impact->on->pos) || is_rooted(impact))
        return;
    impact_report(impact, "status", TONE_PLAIN, text, NULL, 0);
    floor_move(impact->floor, impact->on, to);
    if (impact->on->is_monster)
        actor_monster(impact->on)->queued = false;
    else
        sight_update(impact->world, impact->floor);
}

void effect_teleport(const struct impact *impact)
{
    struct pos spot;
    if (free_cell_random(impact->floor, &impact->world->rng, impact->on->pos, &spot))
        move_to(impact, spot, "{On} {on:vanish}, and {on:turn} up elsewhere.");
}

static bool meets_building(const struct impact *impact)
{
    return impact->on->is_monster && building_exists(impact->world);
}

static void throw_to(const struct impact *impact, struct pos to, const char *text)
{
    struct pos from = impact->on->pos;
    move_to(impact, to, text);
    if (meets_building(impact) && !pos_equal(impact->on->pos, from))
        shoving_land(impact->cause, actor_monster(impact->on), dir_toward(from, to));
}

/* Where one would end up, going along the line from `from` through `toward`. */
static struct pos slide(const struct impact *impact, struct pos from, struct pos toward, int cells)
{
    struct pos end = impact->on->pos;
    int first = pos_distance(from, end) + 1;
    for (int step = first; step < first + int_min(cells, MAP_SIDE_MAX); step++) {
        struct pos next = line_at(from, toward, step);
        bool is_trapped = floor_is_trapped(impact->floor, next);
        if (!floor_is_free(impact->floor, next) || (is_trapped && !meets_building(impact)))
            break;
        end = next;
        if (is_trapped)
            break;
    }
    return end;
}

static struct pos source_pos(const struct impact *impact)
{
    if (impact->cause->has_origin)
        return impact->cause->origin;
    bool from_centre = !impact->cause->source || impact->effect->aim == AIM_FOES ||
                       impact->effect->aim == AIM_OTHERS;
    return from_centre ? impact->cause->centre : impact->cause->source->pos;
}

void effect_push(const struct impact *impact)
{
    throw_to(impact, slide(impact, source_pos(impact), impact->on->pos, impact->amount),
             "{On} {on:are} knocked back.");
}

void effect_pull(const struct impact *impact)
{
    struct pos to = source_pos(impact);
    throw_to(impact, slide(impact, impact->on->pos, to, pos_distance(impact->on->pos, to) - 1),
             "{On} {on:are} reeled in.");
}
