#include "server/sim/world/work.h"

#include <string.h>

#include "server/sim/world/world.h"

enum { STEP_WORK_MAX = 10000000, BATCH_WORK_MAX = 5000000 };

/* Every step goes over a floor's lists several times. */
enum { WORK_PER_THING = 50 };

bool work_afford(struct world *world, enum work_kind kind, size_t units)
{
    struct work *work = &world->work;
    if (work->in_step[kind] < STEP_WORK_MAX || world_rules_before(world, 2)) {
        work->in_step[kind] += units;
        work->in_input += units;
        return true;
    }
    if (!work->ran_out)
        news_to_party(world, (struct report){.kind = "warning",
                                             .text = "This campaign does more in one step than the "
                                                     "server allows, so some of it was skipped."});
    work->ran_out = true;
    return false;
}

void work_limit(struct world *world, size_t units)
{
    for (int kind = 0; kind < WORK_KIND_COUNT; kind++)
        world->work.in_step[kind] = STEP_WORK_MAX - units;
}

void work_note(struct world *world, size_t units)
{
    world->work.in_input += units;
}

bool work_next_step(struct world *world)
{
    WORLD_EACH_CHARACTER (who, world) {
        const struct floor *floor = world_floor_of(world, who);
        if (who->acted_tick == world->tick)
            work_note(world, WORK_PER_THING * (floor->monsters.count + floor->items.count +
                                               floor->features.count));
    }
    memset(world->work.in_step, 0, sizeof world->work.in_step);
    return world->work.in_input < BATCH_WORK_MAX || world_rules_before(world, 2);
}
