#include "server/sim/world/populate.h"

#include "common/base/mem.h"
#include "server/sim/building/layers.h"
#include "server/sim/building/reactions.h"
#include "server/sim/gen/gen.h"
#include "server/sim/items/cases.h"
#include "server/sim/map/compress.h"
#include "server/sim/map/free_cell.h"
#include "server/sim/party/crew.h"
#include "server/sim/tickets/tickets.h"
#include "server/sim/world/cuts.h"
#include "server/sim/world/forks.h"
#include "server/sim/world/lairs.h"
#include "server/sim/world/spawn.h"

enum {
    TORCH_RADIUS = 3,
    VENDING_STOCK = 2,
    VENDING_PER_FRIEND_PERCENT = 50,
    PARTY_EXTRAS_MAX = 200
};

/* `rng` is the floor's own stream, so that a seed gives the same things however it is played. */
struct stocking {
    struct world *world;
    struct floor *floor;
    struct rng *rng;
};

typedef int roller(const struct campaign *campaign, struct rng *rng, int depth);

static int depth_of(const struct stocking *stocking, const struct placement *placement)
{
    return stocking->floor->level->depth + placement->depth_bonus;
}

static int def_of(const struct stocking *stocking, const struct placement *placement, roller *roll)
{
    if (placement->def != DEF_ROLL)
        return placement->def;
    return roll(stocking->world->campaign, stocking->rng, depth_of(stocking, placement));
}

static void place_monster(const struct stocking *stocking, const struct placement *placement)
{
    int index = def_of(stocking, placement, spawn_roll_monster);
    if (index == DEF_NONE)
        return;
    const struct monster_def *def = &stocking->world->campaign->monsters.at[index];
    enum origin origin = stocking->floor->level->generated ? ORIGIN_GENERATED : ORIGIN_DESIGNED;
    enum mood mood = placement->asleep ? MOOD_ASLEEP : MOOD_WANDERING;
    if (placement->def == DEF_ROLL) {
        spawn_group(stocking->world, stocking->floor, def, placement->pos, origin, mood);
        return;
    }
    struct monster *monster =
        spawn_monster(stocking->world, stocking->floor, def, placement->pos, origin);
    if (monster) {
        monster->mood = mood;
        monster->name = placement->name;
    }
}

static void place_item(const struct stocking *stocking, const struct placement *placement)
{
    int index = def_of(stocking, placement, spawn_roll_item);
    if (index == DEF_NONE)
        return;
    const struct item_def *def = &stocking->world->campaign->items.at[index];
    int count = placement->amount > 0 && !item_is_gear(def) ? placement->amount : item_bundle(def);
    struct item item = item_create(stocking->world, def, count);
    item.name = placement->name;
    item.loot = stocking->floor->level->generated || placement->def == DEF_ROLL;
    floor_add_item(stocking->floor, item, placement->pos);
}

static void place_gold(const struct stocking *stocking, const struct placement *placement)
{
    int amount = placement->amount;
    if (amount == 0 && placement->def == DEF_ROLL)
        amount = rng_range(stocking->rng, 1, 14 + 3 * int_max(depth_of(stocking, placement), 0));
    if (amount <= 0)
        return;
    if (stocking->floor->level->generated)
        amount = crew_scale(stocking->world, stocking->floor, amount,
                            stocking->world->campaign->tuning.items_per_friend_percent);
    struct item pile = item_create(stocking->world, NULL, amount);
    pile.name = placement->name;
    pile.loot = true;
    floor_add_item(stocking->floor, pile, placement->pos);
}

static void light_around(struct floor *floor, struct pos torch)
{
    struct fov lit;
    fov_cast(&lit, floor->tiles, floor->size, torch, TORCH_RADIUS);
    FOV_EACH (pos, &lit)
        floor->tiles[size_index(floor->size, pos)] &= (uint8_t)~TILE_DARK;
}

static void switch_lights_off(struct floor *floor)
{
    for (size_t i = 0; i < size_area(floor->size); i++)
        floor->tiles[i] |= TILE_DARK;
    VEC_EACH (const struct feature, feature, &floor->features)
        if (feature->kind == FEATURE_TORCH)
            light_around(floor, feature->pos);
}

static void place_feature(const struct stocking *stocking, const struct placement *placement)
{
    static const enum feature_kind kinds[PLACE_KIND_COUNT] = {
        [PLACE_CHEST] = FEATURE_CHEST,       [PLACE_VENDING] = FEATURE_VENDING,
        [PLACE_SIGNPOST] = FEATURE_SIGNPOST, [PLACE_TRIGGER] = FEATURE_TRIGGER,
        [PLACE_TORCH] = FEATURE_TORCH,       [PLACE_SPIKES] = FEATURE_SPIKES,
        [PLACE_TRAP] = FEATURE_TRAP,         [PLACE_LEVER] = FEATURE_LEVER,
        [PLACE_NPC] = FEATURE_NPC,           [PLACE_GATE] = FEATURE_GATE,
        [PLACE_CASE] = FEATURE_CASE,
    };
    struct feature feature = {.kind = kinds[placement->kind],
                              .pos = placement->pos,
                              .def = DEF_NONE,
                              .name = placement->name,
                              .text = placement->text};
    switch (feature.kind) {
    case FEATURE_CHEST:
        feature.def = def_of(stocking, placement, spawn_roll_item);
        feature.loot = stocking->floor->level->generated;
        break;
    case FEATURE_VENDING:
        feature.def = placement->def != DEF_ROLL
                          ? placement->def
                          : spawn_roll_wares(stocking->world->campaign, stocking->rng,
                                             depth_of(stocking, placement), placement->grade);
        feature.amount =
            crew_scale(stocking->world, stocking->floor, VENDING_STOCK, VENDING_PER_FRIEND_PERCENT);
        break;
    case FEATURE_CASE:
        cases_stock(stocking->floor, stocking->rng, placement, &feature);
        break;
    case FEATURE_TRAP:
        feature.def = def_of(stocking, placement, spawn_roll_trap);
        feature.hidden = !placement->in_plain_sight;
        break;
    case FEATURE_TORCH:
        light_around(stocking->floor, feature.pos);
        break;
    case FEATURE_GATE:
        feature.amount = placement->amount;
        break;
    default:
        break;
    }
    if (feature.def == DEF_NONE && (feature.kind == FEATURE_VENDING ||
                                    feature.kind == FEATURE_CASE || feature.kind == FEATURE_TRAP))
        return;
    feature.id = world_new_id(stocking->world);
    floor_add_feature(stocking->floor, feature);
}

/* Features go first, so that no monster is moved onto the place of one. */
static void place_all(const struct stocking *stocking, const struct plan *plan)
{
    VEC_EACH (const struct placement, placement, &plan->placements) {
        if (placement->kind == PLACE_ITEM)
            place_item(stocking, placement);
        else if (placement->kind == PLACE_GOLD)
            place_gold(stocking, placement);
        else if (placement->kind != PLACE_MONSTER)
            place_feature(stocking, placement);
    }
    VEC_EACH (const struct placement, placement, &plan->placements)
        if (placement->kind == PLACE_MONSTER)
            place_monster(stocking, placement);
}

/* These depend on who is playing, so they come from the stream of play. */
static void add_extras(struct world *world, struct floor *floor, int items, int monster_groups)
{
    struct stocking stocking = {world, floor, &world->rng};
    for (int left = int_min(items, PARTY_EXTRAS_MAX); left > 0; left--) {
        struct placement find = {.kind = PLACE_ITEM, .def = DEF_ROLL};
        if (free_cell_random(floor, &world->rng, floor->start, &find.pos))
            place_item(&stocking, &find);
    }
    monster_groups = int_min(monster_groups, PARTY_EXTRAS_MAX);
    if (spawn_unseen_squads(world, floor, monster_groups))
        return;
    for (int left = monster_groups; left > 0; left--)
        spawn_unseen(world, floor, ORIGIN_GENERATED, left % 3 ? MOOD_ASLEEP : MOOD_WANDERING);
}

static int monsters_left(const struct floor *floor)
{
    int count = 0;
    for (size_t i = 0; i < floor->monsters.count; i++)
        count += floor->monsters.at[i]->origin == ORIGIN_GENERATED &&
                 monster_is_alive(floor->monsters.at[i]);
    return count;
}

static int items_left(const struct floor *floor)
{
    int count = 0;
    VEC_EACH (const struct item, item, &floor->items)
        count += item->loot && item->def;
    return count;
}

static void stock_for_crew(struct world *world, struct floor *floor)
{
    const struct tuning *tuning = &world->campaign->tuning;
    int items = tuning->items_per_floor;
    int groups = tuning->monsters_per_floor;
    add_extras(world, floor,
               crew_scale(world, floor, items, tuning->items_per_friend_percent) - items,
               crew_scale(world, floor, groups, tuning->monsters_per_friend_percent) - groups);
    floor->replacements = crew_scale(world, floor, tuning->replacements_per_floor,
                                     tuning->monsters_per_friend_percent);
    if (!crew_counts_players(world))
        return;
    floor->monsters_stocked = monsters_left(floor) + floor->replacements;
    floor->items_stocked = items_left(floor);
}

static int percent_left(int left, int stocked)
{
    return stocked > 0 ? (int)(100 * (int64_t)int_min(left, stocked) / stocked) : 0;
}

/* What a floor that has `left` percent of its stock gains for one more member. */
static int friends_part(int count, int percent_per_friend, int left)
{
    return (percent_of(percent_of(count, 100 * percent_per_friend), left) + 50) / 100;
}

static void grow_takings(struct floor *floor, int percent_per_friend)
{
    int friends = (int)floor->crew.count - 1;
    int percent =
        100 * (100 + friends * percent_per_friend) / (100 + (friends - 1) * percent_per_friend);
    VEC_EACH (struct item, pile, &floor->items)
        if (pile->loot && !pile->def)
            pile->count = percent_of(pile->count, percent);
    VEC_EACH (struct feature, feature, &floor->features)
        if (feature->kind == FEATURE_VENDING && feature->amount > 0)
            feature->amount++;
}

/* Only what is left of the floor grows, so that a late name brings no second helping. */
void populate_for_new_member(struct world *world, struct floor *floor)
{
    if (!floor->monsters_stocked || floor->crew.count < 2 || floor->crew.count > PARTY_MAX)
        return;
    const struct tuning *tuning = &world->campaign->tuning;
    int monsters = monsters_left(floor) + floor->replacements;
    int items = items_left(floor);
    int monsters_percent = percent_left(monsters, floor->monsters_stocked);
    int items_percent = percent_left(items, floor->items_stocked);
    for (size_t i = 0; i < floor->monsters.count; i++) {
        struct monster *monster = floor->monsters.at[i];
        if (monster_is_alive(monster) && !floor_marked(floor, monster->actor.pos, MARK_IN_SIGHT))
            spawn_toughen(world, floor, monster);
    }
    grow_takings(floor, tuning->items_per_friend_percent);
    int more = tuning->monsters_per_friend_percent;
    add_extras(
        world, floor,
        friends_part(tuning->items_per_floor, tuning->items_per_friend_percent, items_percent),
        friends_part(tuning->monsters_per_floor, more, monsters_percent));
    floor->replacements = capped_sum(
        floor->replacements, friends_part(tuning->replacements_per_floor, more, monsters_percent));
    monsters = monsters_left(floor) + floor->replacements - monsters;
    items = items_left(floor) - items;
    floor->monsters_stocked = capped_sum(
        floor->monsters_stocked, percent_of(monsters, 10000 / int_max(monsters_percent, 1)));
    floor->items_stocked =
        capped_sum(floor->items_stocked, percent_of(items, 10000 / int_max(items_percent, 1)));
}

/* As they are drawn: nothing reacts until time passes. */
static void lay_materials(struct world *world, struct floor *floor, const struct plan *plan)
{
    VEC_EACH (const struct material_placement, placement, &plan->materials) {
        const struct material_def *def = &world->campaign->materials.at[placement->def];
        if (layers_have_room(floor, placement->pos, def))
            layers_put(floor, placement->pos, def, def->lasts, 0);
    }
    reactions_settle(&(struct cause){.world = world, .floor = floor});
}

/* Stairs go both ways, and there is nothing before the first floor. */
static void settle_stairs_back(const struct world *world, struct floor *floor)
{
    struct floor *before = floor->number > 0 ? world->floors[floor->number - 1] : NULL;
    if (before)
        decompress_floor(before);
    uint8_t *start = &floor->tiles[size_index(floor->size, floor->start)];
    struct pos stairs;
    if (floor->number == 0 && tile_terrain(*start) == TERRAIN_STAIRS_BACK)
        *start = (*start & TILE_DARK) | TERRAIN_FLOOR;
    else if (before && tile_terrain(*start) == TERRAIN_FLOOR &&
             floor_find_terrain(before, TERRAIN_STAIRS_NEXT, &stairs) &&
             !floor_find_terrain(floor, TERRAIN_STAIRS_BACK, &stairs))
        *start = (*start & TILE_DARK) | TERRAIN_STAIRS_BACK;
}

static struct gen_brief brief_for(const struct world *world, int number,
                                  const struct department_def *chosen)
{
    const struct department_def *ways[2];
    forks_offer(world, number, ways);
    struct gen_brief brief = {.level = &world->campaign->levels.at[number],
                              .department = chosen ? chosen : ways[0],
                              .lair = lairs_draw(world, number)};
    forks_offer(world, number + 1, brief.fork);
    if (!brief.fork[1])
        brief.fork[0] = NULL;
    return brief;
}

/* The sign named the prize, so it is not left for the party to guess which potion that is. */
static void identify_prize(struct world *world, const struct floor *floor)
{
    if (floor->level->is_choice)
        VEC_EACH (const int, item, &floor->department->prize)
            world->knowledge[*item].known = true;
}

struct floor *populate_floor(struct world *world, int number, const struct department_def *chosen)
{
    const struct level_def *level = &world->campaign->levels.at[number];
    struct rng rng = rng_stream(world->setup.seed, STREAM_FLOORS + (uint64_t)number);
    struct gen_brief brief = brief_for(world, number, chosen);
    struct plan generated = {0};
    if (level->generated)
        gen_plan(&generated, world->campaign, &brief, &rng);
    const struct plan *plan = level->generated ? &generated : &level->plan;

    struct floor *floor = floor_create(world->campaign, number, plan->size,
                                       mem_clone(plan->tiles, size_area(plan->size)));
    world->floors[number] = floor;
    floor->start = plan->start;
    floor->lair = plan->lair;
    floor->department = brief.department;
    identify_prize(world, floor);
    settle_stairs_back(world, floor);
    crew_muster(world, floor);
    floor_occupy(floor, floor->start); /* Kept for whoever is arriving. */
    lay_materials(world, floor, plan);
    place_all(&(struct stocking){world, floor, &rng}, plan);
    if (level->generated && level->depth > 0) {
        tickets_set_up(world, floor, &rng);
        if (cuts_darken(world, floor))
            switch_lights_off(floor);
        stock_for_crew(world, floor);
    }
    floor_vacate(floor, floor->start);

    gen_free_plan(&generated);
    return floor;
}
