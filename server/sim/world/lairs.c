#include "server/sim/world/lairs.h"

#include <limits.h>

#include "common/base/mem.h"

/* By weight, among those that suit the depth and have been drawn least often. */
static int draw(const struct campaign *campaign, int depth, struct rng *rng, int *times_drawn)
{
    int chosen = DEF_NONE;
    int least = INT_MAX;
    int total = 0;
    for (size_t i = 0; i < campaign->lairs.count; i++) {
        const struct rarity *rarity = &campaign->lairs.at[i].rarity;
        if (!rarity_suits(rarity, depth) || times_drawn[i] > least)
            continue;
        total = (times_drawn[i] == least ? total : 0) + rarity->weight;
        least = times_drawn[i];
        if (rng_below(rng, total) < rarity->weight)
            chosen = (int)i;
    }
    if (chosen != DEF_NONE)
        times_drawn[chosen]++;
    return chosen;
}

const struct vault_def *lairs_draw(const struct world *world, int number)
{
    const struct campaign *campaign = world->campaign;
    if (!campaign->levels.at[number].has_boss)
        return NULL;
    struct rng rng = rng_stream(world->setup.seed, STREAM_LAIRS);
    int *times_drawn = mem_alloc(campaign->lairs.count, sizeof *times_drawn);
    int drawn = DEF_NONE;
    for (int i = 0; i <= number; i++)
        if (campaign->levels.at[i].has_boss)
            drawn = draw(campaign, campaign->levels.at[i].depth, &rng, times_drawn);
    free(times_drawn);
    return drawn == DEF_NONE ? NULL : &campaign->lairs.at[drawn];
}

const struct monster *lairs_holder(const struct floor *floor)
{
    for (size_t i = 0; i < floor->monsters.count; i++)
        if (floor->monsters.at[i]->def->holds_floor && monster_is_alive(floor->monsters.at[i]))
            return floor->monsters.at[i];
    return NULL;
}

const struct monster *lairs_known_last_boss(const struct floor *floor)
{
    for (size_t i = 0; i < floor->monsters.count; i++) {
        const struct monster *monster = floor->monsters.at[i];
        if (monster->def->boss && !monster->def->holds_floor && monster->is_known_asleep)
            return monster;
    }
    return NULL;
}

bool lairs_cover(const struct floor *floor, struct pos pos)
{
    return size_holds(floor->lair.size,
                      (struct pos){pos.x - floor->lair.corner.x, pos.y - floor->lair.corner.y});
}

void lairs_brief(struct world *world, const struct character *who)
{
    const struct monster *holder = lairs_holder(world_floor_of(world, who));
    if (!holder)
        return;
    const struct vault_def *lair = lairs_draw(world, who->floor);
    struct buf words = {0};
    buf_format(&words, "The %s holds this floor, and the stairs onward.", holder->def->name);
    if (lair && *lair->text)
        buf_format(&words, " %s", lair->text);
    news_say(world, who, "warning", buf_text(&words));
    buf_free(&words);
}

void lairs_note_fall(struct world *world, const struct floor *floor, const struct monster *holder)
{
    WORLD_EACH_CHARACTER (who, world)
        if (character_is_on(who, floor->number))
            character_note(who, "The %s fell", holder->def->name);
    if (!lairs_holder(floor))
        news_to_party(world, (struct report){
                                 .kind = "party",
                                 .tone = TONE_GOOD,
                                 .number = floor->number,
                                 .what = holder->def->name,
                                 .text = "The {what} has been let go. Floor {number} is open.",
                             });
}
