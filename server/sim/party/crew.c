#include "server/sim/party/crew.h"

/* Of friends' actions: more than a slow reader lets pass, and fewer than a floor takes. */
enum { AWAY_AFTER_ACTIONS = 150 };

bool crew_applies(const struct campaign *campaign)
{
    VEC_EACH (const struct level_def, level, &campaign->levels)
        if (level->generated)
            return true;
    return false;
}

bool crew_counts_players(const struct world *world)
{
    return !world_rules_before(world, 2) && crew_applies(world->campaign);
}

bool crew_has(const struct floor *floor, const struct character *who)
{
    VEC_EACH (const int, id, &floor->crew)
        if (*id == who->actor.id)
            return true;
    return false;
}

int crew_scale(const struct world *world, const struct floor *floor, int count,
               int percent_per_friend)
{
    int size = crew_counts_players(world) ? (int)floor->crew.count : world_party_size(world);
    return percent_of(count, 100 + (int_clamp(size, 1, PARTY_MAX) - 1) * percent_per_friend);
}

static bool enlist(const struct world *world, struct floor *floor, const struct character *who)
{
    if (!crew_counts_players(world) || crew_has(floor, who) || floor->crew.count == ROSTER_MAX)
        return false;
    *VEC_PUSH(&floor->crew) = who->actor.id;
    return true;
}

static bool fought_before(const struct character *who, const struct floor *floor)
{
    return who->floors_fought >= int_max(floor->number, 1);
}

void crew_muster(const struct world *world, struct floor *floor)
{
    int patience = AWAY_AFTER_ACTIONS * int_max(world_party_size(world) - 1, 1);
    WORLD_EACH_CHARACTER (who, world)
        if (character_is_alive(who) && who->connected && who->idle < patience &&
            fought_before(who, floor))
            enlist(world, floor, who);
}

bool crew_note_arrival(const struct world *world, struct character *who)
{
    struct floor *floor = world_floor_of(world, who);
    return fought_before(who, floor) && enlist(world, floor, who);
}

bool crew_note_fight(const struct world *world, struct character *who)
{
    who->floors_fought = int_max(who->floors_fought, who->floor + 1);
    return enlist(world, world_floor_of(world, who), who);
}

/* One in so many goes, of what has a stand-in elsewhere: a key or a rule's item stays. */
static void thin_loot(struct world *world, struct floor *floor, int one_in)
{
    size_t kept = 0;
    int passed = 0;
    VEC_EACH (struct item, item, &floor->items) {
        bool spare = item->loot && !item->seen && item->name == TEXT_NONE &&
                     !(item->def && item->def->type == ITEM_KEY);
        if (spare && ++passed % one_in == 0)
            item_destroy(world, item);
        else
            floor->items.at[kept++] = *item;
    }
    floor->items.count = kept;
}

void crew_forfeit_loot(struct world *world, const struct character *who)
{
    for (size_t number = 0; number < world->campaign->levels.count; number++) {
        struct floor *floor = world->floors[number];
        if (!floor || !floor->level->generated || !crew_has(floor, who))
            continue;
        int sharers = 1;
        WORLD_EACH_CHARACTER (friend, world)
            sharers += friend != who && character_is_alive(friend) && crew_has(floor, friend);
        if (sharers > 1)
            thin_loot(world, floor, sharers);
    }
}

bool crew_gear_is_on_loan(const struct world *world, const struct character *who,
                          const struct item_def *def)
{
    if (!crew_counts_players(world) || !def || who->kills >= CREW_KILLS_TO_OWN_GEAR)
        return false;
    const struct campaign *campaign = world->campaign;
    int index = (int)(def - campaign->items.at);
    VEC_EACH (const struct level_def, level, &campaign->levels)
        if (level->supply_item == index)
            return true;
    for (size_t i = 0; who->kit && i < who->kit->items.count; i++)
        if (who->kit->items.at[i] == index)
            return true;
    return false;
}
