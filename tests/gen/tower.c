#include "tests/gen/tower.h"

#include "server/sim/party/arrival.h"
#include "server/sim/world/populate.h"

struct world *tower_begin(const struct campaign *campaign, int seed)
{
    struct world *world =
        sim_create(campaign, &(struct world_setup){.run = 1, .seed = (uint64_t)seed});
    struct input join = {.kind = INPUT_JOIN, .account = VISITOR, .name = "Ada"};
    if (sim_apply(world, &join).refused)
        ck_abort_msg("cannot join");
    return world;
}

struct world *tower_visit(const struct campaign *campaign, int department, int seed)
{
    int numbers[CAMPAIGN_LEVELS_MAX];
    int count = 0;
    for (size_t number = 0; number < campaign->levels.count; number++)
        VEC_EACH (const int, index, &campaign->levels.at[number].departments)
            if (*index == department)
                numbers[count++] = (int)number;
    if (count == 0)
        ck_abort_msg("no floor is %s", campaign->departments.at[department].name);
    struct world *world = tower_begin(campaign, seed);
    populate_floor(world, numbers[seed % count], &campaign->departments.at[department]);
    arrival_change_floor(world, world_account(world, VISITOR), numbers[seed % count], false);
    return world;
}

struct floor *tower_floor(const struct world *world)
{
    return world_floor_of(world, world_account(world, VISITOR));
}
