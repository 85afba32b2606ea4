#include "server/sim/party/arrival.h"

#include "server/sim/actors/wounds.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/compress.h"
#include "server/sim/map/free_cell.h"
#include "server/sim/map/sight.h"
#include "server/sim/party/crew.h"
#include "server/sim/tickets/tickets.h"
#include "server/sim/time/clock.h"
#include "server/sim/training/hooks.h"
#include "server/sim/world/cuts.h"
#include "server/sim/world/lairs.h"
#include "server/sim/world/populate.h"
#include "server/sim/world/script.h"

enum { PURSUIT_DISTANCE = 2, PURSUIT_CELLS = 25 };

struct floor *arrival_prepare_floor(struct world *world, int number)
{
    if (!world->floors[number])
        return populate_floor(world, number, NULL);
    decompress_floor(world->floors[number]);
    return world->floors[number];
}

void arrival_put(struct world *world, struct character *who, struct floor *floor, struct pos spot)
{
    who->present = true;
    who->floor = floor->number;
    who->actor.pos = spot;
    who->eyes_valid = false;
    who->pointer_turns = 0;
    floor_occupy(floor, spot);
    sight_update(world, floor);
}

static void find_supply(struct world *world, struct character *who, const struct level_def *level)
{
    if (level->supply_item == DEF_NONE || who->supplies_found >= level->supply_times)
        return;
    const struct item_def *def = &world->campaign->items.at[level->supply_item];
    if (pack_find_def(who, def))
        return;
    who->supplies_found++;
    struct item item = item_create(world, def, 1);
    item.bound = who->recruit;
    item.issued_to = crew_gear_is_on_loan(world, who, def) ? who->actor.id : 0;
    if (pack_has_room(who, &item) || !item.bound)
        pack_share_out(world, who, item);
    else
        item_destroy(world, &item);
}

void arrival_greet(struct world *world, struct character *who)
{
    struct floor *floor = world_floor_of(world, who);
    who->arrived_tick = world->tick;
    world->changed_floor = true;
    world->highest_floor = int_max(world->highest_floor, who->floor);
    if (who->floor > who->highest_floor) {
        who->highest_floor = who->floor;
        character_note(who, "Reached floor %d", who->floor);
        cuts_claw_back_gold(world, who);
        hooks_raise(world, who, HOOK_ARRIVE, NULL, who->actor.pos);
        if (floor->department && *floor->department->text)
            news_say(world, who, "sign", floor->department->text);
    }
    if (crew_note_arrival(world, who))
        populate_for_new_member(world, floor);
    find_supply(world, who, floor->level);
    script_enter(world, who);
    tickets_brief(world, who, false);
    lairs_brief(world, who);
}

/* Hunters close behind come too. */
static void bring_pursuers(struct floor *from, struct floor *to, const struct character *who,
                           struct pos stairs)
{
    for (size_t i = 0; i < from->monsters.count; i++) {
        struct monster *monster = from->monsters.at[i];
        struct pos spot;
        if (monster->mood != MOOD_HUNTING || monster->quarry != who->actor.id ||
            monster->def->boss || monster->actor.status[STATUS_STUNNED] ||
            pos_distance(monster->actor.pos, stairs) > PURSUIT_DISTANCE ||
            !free_cell_near(to, who->actor.pos, PURSUIT_CELLS, &spot))
            continue;
        floor_vacate(from, monster->actor.pos);
        VEC_REMOVE(&from->monsters, i);
        i--;
        monster->actor.pos = spot;
        monster->engagements.count = 0;
        monster->blow.target = 0;
        monster->name = TEXT_NONE;
        monster_hunt(monster, who);
        floor_add_monster(to, monster);
    }
}

bool arrival_change_floor(struct world *world, struct character *who, int number, bool back)
{
    struct floor *from = world_floor_of(world, who);
    struct floor *to = arrival_prepare_floor(world, number);
    struct pos spot = to->start;
    if (back)
        floor_find_terrain(to, TERRAIN_STAIRS_NEXT, &spot);
    if (!free_cell_near(to, spot, FREE_CELL_ANYWHERE, &spot))
        return false;

    struct pos stairs = who->actor.pos;
    sight_remember(world, from);
    floor_vacate(from, stairs);
    floor_occupy(to, spot);
    who->actor.pos = spot;
    if (to != from && to->level->supply_item == DEF_NONE) /* A workshop is safe. */
        bring_pursuers(from, to, who, stairs);
    clock_withdraw(world, who);
    wounds_heal_for_time_away(world, to, who);
    arrival_put(world, who, to, spot);
    sight_update(world, from);

    const char *name = floor_name(to);
    news_to_party(world, (struct report){.kind = "floor",
                                         .by = &who->actor,
                                         .number = number,
                                         .what = name,
                                         .text = *name ? "{By} {by:reach} floor {number}: {what}."
                                                       : "{By} {by:reach} floor {number}."});
    arrival_greet(world, who);
    return true;
}
