/* Effects that move somebody. Being moved springs no trap, and nothing moves a boss but itself. */
#include "server/sim/effects/kinds.h"
#include "server/sim/map/free_cell.h"
#include "server/sim/map/sight.h"

static bool is_rooted(const struct impact *impact)
{
    const struct monster *monster = actor_monster(impact->on);
    return monster && monster->def->boss && impact->cause->source != impact->on;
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

/* Where one would end up, going along the line from `from` through `toward`. */
static struct pos slide(const struct impact *impact, struct pos from, struct pos toward, int cells)
{
    struct pos end = impact->on->pos;
    int first = pos_distance(from, end) + 1;
    for (int step = first; step < first + int_min(cells, MAP_SIDE_MAX); step++) {
        struct pos next = line_at(from, toward, step);
        if (!floor_is_free(impact->floor, next) || floor_is_trapped(impact->floor, next))
            break;
        end = next;
    }
    return end;
}

static struct pos source_pos(const struct impact *impact)
{
    bool from_centre = !impact->cause->source || impact->effect->aim == AIM_FOES;
    return from_centre ? impact->cause->centre : impact->cause->source->pos;
}

void effect_push(const struct impact *impact)
{
    move_to(impact, slide(impact, source_pos(impact), impact->on->pos, impact->amount),
            "{On} {on:are} knocked back.");
}

void effect_pull(const struct impact *impact)
{
    struct pos to = source_pos(impact);
    move_to(impact, slide(impact, impact->on->pos, to, pos_distance(impact->on->pos, to) - 1),
            "{On} {on:are} reeled in.");
}
