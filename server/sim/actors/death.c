#include "server/sim/actors/death.h"

#include "common/base/str.h"
#include "common/model/score.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/free_cell.h"
#include "server/sim/map/sight.h"
#include "server/sim/party/crew.h"
#include "server/sim/party/party.h"
#include "server/sim/party/rescue.h"
#include "server/sim/time/clock.h"

enum { REVIVED_HEALTH_PERCENT = 35, KNOCKOUT_GOLD_PERCENT = 25 };

static void collapse(const struct world *world, struct character *who)
{
    clock_withdraw(world, who);
    memset(who->actor.status, 0, sizeof who->actor.status);
    who->exposed = who->fighting = false;
    who->following = who->pointer_turns = 0;
}

/* A friend who is there at the end was of the party, however little they did. */
static void count_company(const struct world *world, struct character *who)
{
    int size = 0;
    WORLD_EACH_CHARACTER (member, world)
        size +=
            member == who || member->connected || (character_is_alive(member) && member->took_part);
    who->party_size = int_max(who->party_size, size);
}

/* The first rules forgot friends who had left the run for now. */
static bool has_survivors(const struct world *world)
{
    WORLD_EACH_CHARACTER (who, world)
        if (character_is_alive(who) && (who->present || !world_rules_before(world, 2)))
            return true;
    return false;
}

void death_end_character(struct world *world, struct character *who, enum life life)
{
    struct floor *floor = world_floor_of(world, who);
    collapse(world, who);
    count_company(world, who);
    crew_forfeit_loot(world, who);
    if (who->present)
        floor_vacate(floor, who->actor.pos);
    who->life = life;
    who->ended_tick = world->tick;
    who->party_floor_at_end = world->highest_floor;
    if (life != LIFE_DEAD)
        who->killed_by[0] = '\0';
    /* Friends may need these to go on. */
    for (size_t i = who->pack.count; i-- > 0;) {
        struct item *item = &who->pack.at[i];
        bool needed = item->def->type == ITEM_KEY || item->def->type == ITEM_KEEPSAKE;
        if (needed && !item->bound && has_survivors(world))
            floor_add_item(floor, pack_take(world, who, item, item->count), who->actor.pos);
    }
    sight_update(world, floor);
}

void death_kill(struct world *world, struct character *who, const char *cause)
{
    STR_COPY(who->killed_by, cause);
    const char *text = str_equal(who->killed_by, SCORE_GAVE_UP) ? "{On} {on:give} up."
                       : str_equal(who->killed_by, SCORE_EXPELLED)
                           ? "{On} {on:are} removed from the party."
                           : "{On} {on:die} ({what}).";
    character_note(who, "Died on floor %d: %s", who->floor, who->killed_by);
    news_to_party(world, (struct report){.kind = "death",
                                         .tone = TONE_WARNING,
                                         .on = &who->actor,
                                         .text = text,
                                         .what = who->killed_by});
    who->actor.hp = 0;
    death_end_character(world, who, LIFE_DEAD);
}

void death_give_up(struct world *world, struct character *who)
{
    death_kill(world, who, who->life == LIFE_DOWN ? who->killed_by : SCORE_GAVE_UP);
}

static void scatter_belongings(struct world *world, struct floor *floor, struct character *who)
{
    int gold = (percent_of(who->gold, 100 * KNOCKOUT_GOLD_PERCENT) + 99) / 100;
    if (gold > 0) {
        who->gold -= gold;
        floor_add_item(floor, item_create(world, NULL, gold), who->actor.pos);
    }
    struct item *item = pack_random_loose(world, who);
    if (!item)
        item = pack_find_type(who, ITEM_KEY);
    if (item && !item->bound)
        floor_add_item(floor, pack_take(world, who, item, 1), who->actor.pos);
}

static void knock_out(struct world *world, struct character *who, const char *cause)
{
    struct floor *floor = world_floor_of(world, who);
    character_note(who, "Knocked out on floor %d: %s", who->floor, cause);
    news_to_party(
        world,
        (struct report){
            .kind = "down",
            .tone = TONE_WARNING,
            .on = &who->actor,
            .text = "{On} {on:are} knocked out ({what}), and {on:wake} where the floor began.",
            .what = cause});
    scatter_belongings(world, floor, who);
    sight_remember(world, floor);
    collapse(world, who);
    who->actor.hp = who->actor.max_hp;
    struct pos bed = who->actor.pos;
    floor_vacate(floor, bed);
    free_cell_near(floor, floor->start, FREE_CELL_ANYWHERE, &bed);
    floor_move(floor, &who->actor, bed);
    sight_update(world, floor);
}

void death_fall(struct world *world, struct character *who, const char *cause)
{
    if (world->setup.casual) {
        knock_out(world, who, cause);
        return;
    }
    who->life = LIFE_DOWN;
    who->fell_tick = world->tick;
    who->rescuers.count = 0;
    WORLD_EACH_CHARACTER (friend, world)
        *VEC_PUSH(&who->rescuers) = (struct rescuer){friend->actor.id, friend->turn};
    if (who->base.hp <= 0 || death_rescue_turns(world, who) == 0) {
        death_kill(world, who, cause);
        return;
    }
    STR_COPY(who->killed_by, cause);
    character_note(who, "Went down on floor %d: %s", who->floor, who->killed_by);
    news_to_party(
        world,
        (struct report){.kind = "down",
                        .tone = TONE_WARNING,
                        .on = &who->actor,
                        .text = "{On} {on:are} down!",
                        .advice = "A friend can help you up. Each time one acts, you can crawl."});
    rescue_call(world, who);
    collapse(world, who);
    sight_update(world, world_floor_of(world, who));
}

void death_revive(struct world *world, struct character *rescuer, struct character *fallen)
{
    moments_note_rescue(world, rescuer, fallen);
    int cost = percent_of(fallen->base.hp, world->campaign->tuning.revival_cost_percent);
    fallen->base.hp -= int_max(cost, 1);
    character_refresh(fallen);
    int percent = REVIVED_HEALTH_PERCENT + character_perk(rescuer, PERK_MEDIC);
    actor_heal(&fallen->actor, int_max(percent_of(fallen->actor.max_hp, percent), 1));
    fallen->life = LIFE_UP;
    fallen->killed_by[0] = '\0';
    party_note_part(world, rescuer);
    rescuer->teamwork.revivals = capped_sum(rescuer->teamwork.revivals, 1);
    character_note(fallen, "Revived by %s", rescuer->name);
    character_note(rescuer, "Revived %s", fallen->name);
    news_to_party(world, (struct report){.kind = "revive",
                                         .tone = TONE_GOOD,
                                         .by = &rescuer->actor,
                                         .on = &fallen->actor,
                                         .text = "{By} {by:revive} {on}."});
    if (fallen->base.hp <= 0)
        news_say(world, fallen, "warning", "You have nothing left. Your next fall is your last.");
}

/* One who joined after the fall has taken all their turns since. */
int death_turns_left(const struct character *fallen, const struct character *friend)
{
    VEC_EACH (const struct rescuer, rescuer, &fallen->rescuers)
        if (rescuer->id == friend->actor.id)
            return RESCUE_TURNS - (friend->turn - rescuer->turn);
    return RESCUE_TURNS - friend->turn;
}

int death_rescue_turns(const struct world *world, const struct character *fallen)
{
    int most = 0;
    WORLD_EACH_CHARACTER (friend, world)
        if (friend->life == LIFE_UP && friend->floor == fallen->floor &&
            (friend->present || friend->left_tick > fallen->fell_tick))
            most = int_max(most, death_turns_left(fallen, friend));
    return most;
}

void death_settle(struct world *world)
{
    WORLD_EACH_CHARACTER (who, world)
        if (who->life == LIFE_DOWN && death_rescue_turns(world, who) == 0)
            death_kill(world, who, who->killed_by);
}
