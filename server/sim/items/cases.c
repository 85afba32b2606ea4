#include "server/sim/items/cases.h"

#include "server/sim/items/pack.h"
#include "server/sim/map/flood.h"
#include "server/sim/world/script.h"
#include "server/sim/world/spawn.h"

/* A mod could offer a choice with every blow. */
enum { CHOICES_MAX = 32, SAME_CHOICE_CELLS = 3, SITE_CELLS_MAX = 600, SITE_WORK = 20 };

static int new_choice(const struct floor *floor)
{
    int last = 0;
    VEC_EACH (const struct feature, feature, &floor->features)
        last = int_max(last, feature->choice);
    return last + 1;
}

static int choice_near(const struct floor *floor, struct pos pos)
{
    VEC_EACH (const struct feature, feature, &floor->features)
        if (feature->choice && pos_distance(feature->pos, pos) <= SAME_CHOICE_CELLS)
            return feature->choice;
    return new_choice(floor);
}

void cases_stock(const struct floor *floor, struct rng *rng, const struct placement *placement,
                 struct feature *display_case)
{
    const struct campaign *campaign = floor->campaign;
    display_case->choice = choice_near(floor, placement->pos);
    display_case->amount = placement->amount;
    display_case->def = placement->def;
    if (placement->def != DEF_ROLL)
        return;
    index_list except = {0};
    VEC_EACH (const struct feature, other, &floor->features)
        if (other->choice == display_case->choice)
            *VEC_PUSH(&except) = other->def;
    for (size_t i = 0; i < campaign->items.count; i++)
        if (campaign->items.at[i].type == ITEM_KEY)
            *VEC_PUSH(&except) = (int)i;
    display_case->def = spawn_roll_graded(
        campaign, rng, floor->level->depth + placement->depth_bonus, placement->grade, &except);
    VEC_FREE(&except);
}

/* Where only walls and one arc of open cells lie around, any way through can follow that arc. */
static bool can_block(const struct floor *floor, struct pos pos)
{
    int arcs = 0;
    int open = 0;
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        bool is_open = floor_is_open(floor, pos_step(pos, dir));
        if (!is_open && floor_terrain(floor, pos_step(pos, dir)) != TERRAIN_WALL)
            return false;
        open += is_open;
        arcs += is_open && !floor_is_open(floor, pos_step(pos, dir_turn(dir, 1)));
    }
    return open > 0 && arcs <= 1;
}

/* One who has left the run will come back to the same cell. */
static bool is_site(const struct world *world, const struct floor *floor, struct pos pos)
{
    if (floor_terrain(floor, pos) != TERRAIN_FLOOR || !floor_is_free(floor, pos) ||
        floor_is_trapped(floor, pos) || !can_block(floor, pos))
        return false;
    VEC_EACH (const struct feature, feature, &floor->features)
        if (pos_equal(feature->pos, pos))
            return false;
    VEC_EACH (const struct item, item, &floor->items)
        if (pos_equal(item->pos, pos))
            return false;
    WORLD_EACH_CHARACTER (who, world)
        if (who->floor == floor->number && pos_equal(who->actor.pos, pos))
            return false;
    return true;
}

static bool is_way(const void *floor, struct pos pos)
{
    return floor_is_open(floor, pos) || floor_terrain(floor, pos) == TERRAIN_DOOR_CLOSED;
}

static bool find_site(struct world *world, const struct floor *floor, struct pos centre,
                      struct pos *site)
{
    struct flood flood;
    flood_begin(&flood, floor->size, centre, is_way, floor);
    bool found = false;
    while (!found && flood.done < SITE_CELLS_MAX && flood_next(&flood, site))
        found = is_site(world, floor, *site);
    work_note(world, flood.done * (SITE_WORK + floor->features.count + floor->items.count));
    flood_end(&flood);
    return found;
}

void cases_offer_prototypes(struct world *world, struct floor *floor, struct pos centre, int count)
{
    const struct campaign *campaign = world->campaign;
    int choice = new_choice(floor);
    if (choice > CHOICES_MAX)
        return;
    index_list except = {0};
    WORLD_EACH_CHARACTER (who, world)
        VEC_EACH (const struct item, item, &who->pack)
            if (item->def->grade == GRADE_PROTOTYPE && character_is_alive(who))
                *VEC_PUSH(&except) = (int)(item->def - campaign->items.at);
    for (int i = 0; i < int_min(count, CASES_IN_A_CHOICE_MAX); i++) {
        struct feature display_case = {.kind = FEATURE_CASE, .choice = choice};
        display_case.def =
            spawn_roll_graded(campaign, &world->rng, floor->level->depth, GRADE_PROTOTYPE, &except);
        if (display_case.def == DEF_NONE || !find_site(world, floor, centre, &display_case.pos))
            break;
        *VEC_PUSH(&except) = display_case.def;
        display_case.id = world_new_id(world);
        floor_add_feature(floor, display_case);
    }
    VEC_FREE(&except);
    if (new_choice(floor) == choice)
        return;
    world->discoveries++;
    news_heard(world, floor,
               (struct report){.kind = "discovery",
                               .at = &centre,
                               .text = "Display cases rise from the floor. Each of you may take "
                                       "one prototype, in your own time."});
}

bool cases_has_chosen(const struct floor *floor, const struct feature *display_case,
                      const struct character *who)
{
    VEC_EACH (const struct pick, pick, &floor->picks)
        if (pick->choice == display_case->choice && pick->player == who->actor.id)
            return true;
    return false;
}

int cases_keys_of(const struct character *who)
{
    int keys = 0;
    VEC_EACH (const struct item, item, &who->pack)
        if (item->def->type == ITEM_KEY)
            keys = capped_sum(keys, item->count);
    return keys;
}

void cases_take(struct world *world, struct character *who, const struct feature *display_case)
{
    struct floor *floor = world_floor_of(world, who);
    const struct item_def *def = &world->campaign->items.at[display_case->def];
    for (int i = 0; i < display_case->amount; i++)
        item_consume(world, &who->pack, pack_find_type(who, ITEM_KEY), 1);
    *VEC_PUSH(&floor->picks) = (struct pick){display_case->choice, who->actor.id};
    item_identify(world, def);
    struct item item = item_create(world, def, item_bundle(def));
    item.owner = display_case->amount ? 0 : who->actor.id;
    char phrase[LINE_BYTES];
    item_phrase(world, &item, phrase);
    news_heard(world, floor,
               (struct report){.kind = "item",
                               .tone = TONE_GOOD,
                               .by = &who->actor,
                               .on = &who->actor,
                               .what = phrase,
                               .text = "{By} {by:sign} for {what}."});
    if (def->grade == GRADE_PROTOTYPE)
        character_note(who, "Signed for %s on floor %d", phrase, floor->number);
    script_note_pick_up(world, who, def, display_case->pos);
    pack_receive(world, who, item);
}
