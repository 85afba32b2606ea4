#include "server/sim/world/cuts.h"

#include "common/base/str.h"

static int rung_count(const struct world *world)
{
    return int_min(world->setup.cuts, (int)world->campaign->cuts.count);
}

void cuts_take_effect(struct world *world)
{
    for (int rung = 0; rung < rung_count(world); rung++) {
        const int *handicaps = world->campaign->cuts.at[rung].handicaps;
        for (int i = 0; i < HANDICAP_COUNT; i++)
            if (handicaps[i])
                world->handicaps[i] = handicaps[i];
    }
}

void cuts_brief(struct world *world, const struct character *who)
{
    for (int rung = 0; rung < rung_count(world); rung++) {
        const struct cut_def *cut = &world->campaign->cuts.at[rung];
        char words[NAME_BYTES + LINE_BYTES];
        STR_FORMAT(words, "%s. %s", cut->name, cut->text);
        news_to(world, who,
                (struct report){.kind = "sign",
                                .text = "Budget Cut {number}: {what}",
                                .what = words,
                                .number = rung + 1});
    }
}

void cuts_claw_back_gold(struct world *world, struct character *who)
{
    int lost = percent_of(who->gold, world->handicaps[HANDICAP_GOLD_LOST_PERCENT]);
    if (lost == 0)
        return;
    who->gold -= lost;
    news_to(world, who,
            (struct report){.kind = "item",
                            .tone = TONE_WARNING,
                            .text = "Finance claws back {number} of your gold.",
                            .number = lost});
}

bool cuts_bar_way_back(const struct world *world, const struct character *who)
{
    if (!world->handicaps[HANDICAP_ONE_WAY])
        return false;
    WORLD_EACH_CHARACTER (friend, world)
        if (friend->floor < who->floor && character_is_on(friend, friend->floor))
            return false;
    return true;
}

static bool has_boss(const struct floor *floor)
{
    for (size_t i = 0; i < floor->monsters.count; i++)
        if (floor->monsters.at[i]->def->boss)
            return true;
    return false;
}

/* A floor that starts without power keeps the lights that restoring it brings back. A boss keeps
 * its lights too, since it has to be found, and is fought with its room. */
bool cuts_darken(const struct world *world, const struct floor *floor)
{
    int period = world->handicaps[HANDICAP_DARK_EVERY_FLOORS];
    return period && floor->number % period == 0 && !floor->power_is_off && !has_boss(floor);
}

int cuts_pack_room(const struct world *world)
{
    return int_max(world->campaign->tuning.pack_room - world->handicaps[HANDICAP_PACK_ROOM_LOST],
                   1);
}

bool cuts_allow_recharge(const struct world *world, const struct character *who)
{
    return who->fighting || !world->handicaps[HANDICAP_RECHARGE_IN_FIGHTS];
}

int cuts_rested_hp(const struct world *world, const struct character *who)
{
    int percent = world->handicaps[HANDICAP_REST_PERCENT];
    return percent ? percent_of(who->actor.max_hp, percent) : who->actor.max_hp;
}

int cuts_hp_for_levels(const struct world *world, int levels)
{
    int hp = levels * world->campaign->tuning.hp_per_level;
    return hp - percent_of(hp, world->handicaps[HANDICAP_LEVEL_HP_LOST_PERCENT]);
}
