#include "server/sim/world/forks.h"

#include <limits.h>

#include "common/base/mem.h"
#include "server/sim/world/populate.h"

/* One of the level's departments that have been offered least often, other than `other`. */
static int draw(const struct level_def *level, struct rng *rng, int *times_offered, int other)
{
    int chosen = DEF_NONE;
    int least = INT_MAX;
    int ties = 0;
    VEC_EACH (const int, index, &level->departments) {
        if (*index == other || times_offered[*index] > least)
            continue;
        ties = times_offered[*index] == least ? ties + 1 : 1;
        least = times_offered[*index];
        if (rng_below(rng, ties) == 0)
            chosen = *index;
    }
    if (chosen != DEF_NONE)
        times_offered[chosen]++;
    return chosen;
}

void forks_offer(const struct world *world, int number, const struct department_def *ways[2])
{
    const struct campaign *campaign = world->campaign;
    ways[0] = ways[1] = NULL;
    if (number >= (int)campaign->levels.count || !campaign->levels.at[number].departments.count)
        return;
    struct rng rng = rng_stream(world->setup.seed, STREAM_DEPARTMENTS);
    int *times_offered = mem_alloc(campaign->departments.count, sizeof *times_offered);
    int drawn[2] = {DEF_NONE, DEF_NONE};
    for (const struct level_def *level = campaign->levels.at; level <= &campaign->levels.at[number];
         level++) {
        drawn[0] = draw(level, &rng, times_offered, DEF_NONE);
        drawn[1] = level->is_choice ? draw(level, &rng, times_offered, drawn[0]) : DEF_NONE;
    }
    free(times_offered);
    for (int i = 0; i < 2; i++)
        ways[i] = drawn[i] == DEF_NONE ? NULL : &campaign->departments.at[drawn[i]];
}

/* Null for a feature that is not one of the fork's signs. */
static const struct department_def *destination(const struct department_def *const ways[2],
                                                const struct feature *feature)
{
    for (int i = 0; ways[1] && feature->kind == FEATURE_SIGNPOST && i < 2; i++)
        if (ways[i] && feature->text == ways[i]->sign)
            return ways[i];
    return NULL;
}

const struct feature *forks_open_sign(const struct world *world, const struct floor *floor,
                                      struct pos stairs)
{
    const struct department_def *ways[2];
    forks_offer(world, floor->number + 1, ways);
    if (!ways[1] || world->floors[floor->number + 1])
        return NULL;
    VEC_EACH (const struct feature, feature, &floor->features)
        if (pos_distance(feature->pos, stairs) == 1 && destination(ways, feature))
            return feature;
    return NULL;
}

void forks_explain(struct world *world, const struct character *who, const struct feature *sign)
{
    const struct floor *floor = world_floor_of(world, who);
    const struct department_def *ways[2];
    forks_offer(world, floor->number + 1, ways);
    const struct department_def *other = ways[destination(ways, sign) == ways[0]];
    news_to(world, who,
            (struct report){.kind = "sign",
                            .text = "The other stairs: {what}",
                            .what = world_text(world, other->sign)});
    news_to(world, who,
            (struct report){.kind = "sign",
                            .tone = TONE_WARNING,
                            .text = "These stairs: {what} Take them again to choose.",
                            .what = world_text(world, sign->text)});
}

void forks_choose(struct world *world, const struct character *who, const struct feature *sign)
{
    struct floor *floor = world_floor_of(world, who);
    const struct department_def *ways[2];
    forks_offer(world, floor->number + 1, ways);
    const struct department_def *chosen = destination(ways, sign);
    VEC_EACH (struct feature, feature, &floor->features)
        if (destination(ways, feature))
            feature->text = chosen->sign;
    news_to_party(world,
                  (struct report){.kind = "party",
                                  .by = &who->actor,
                                  .what = chosen->name,
                                  .text = "{By} {by:choose} {what}. Both stairs lead there."});
    populate_floor(world, floor->number + 1, chosen);
}
