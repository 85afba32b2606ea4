/* Who works in a department, its items and notices, and the prize that its sign promised. A squad
 * is meant to be a decision: it sleeps where the furniture can be turned on it, round an item. */
#include "server/sim/actors/actor.h"
#include "server/sim/gen/blueprint.h"
#include "server/sim/gen/squads.h"

/* Of a floor's monsters, those that are rolled as on any floor. The rest come as squads. */
enum { STRAYS_PERCENT = 10, SQUAD_ASLEEP_PERCENT = 80 };
enum { GUARDED_ITEMS_PERCENT = 60 };
enum { NOTICES = 2, HUDDLE_CELLS = 40, SQUAD_SPACING = 7 };

static bool has_object_close_by(const struct blueprint *blueprint, struct pos centre)
{
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        struct pos next = pos_step(centre, dir);
        if (blueprint_is_open(blueprint, next) &&
            blueprint->laid[LAYER_OBJECT][blueprint_index(pos_step(next, dir))])
            return true;
    }
    return false;
}

static bool has_room_for_squad(const struct blueprint *blueprint, struct pos pos)
{
    if (!blueprint_suits_monster(blueprint, pos) || !blueprint_marked(blueprint, pos, MARK_ROOM))
        return false;
    VEC_EACH (const struct placement, other, &blueprint->plan->placements)
        if (other->kind == PLACE_MONSTER && pos_distance(other->pos, pos) < SQUAD_SPACING)
            return false;
    return true;
}

static bool is_free_bed(const struct blueprint *blueprint, struct pos pos)
{
    return blueprint_marked(blueprint, pos, MARK_BED) && has_room_for_squad(blueprint, pos);
}

static bool suits_squad(const struct blueprint *blueprint, struct pos pos)
{
    return has_room_for_squad(blueprint, pos) && has_object_close_by(blueprint, pos);
}

/* The nearest cell to `centre` by walking, within a short way, where a monster may start. */
static bool find_beside(const struct blueprint *blueprint, struct pos centre, struct pos *found)
{
    struct pos queue[HUDDLE_CELLS] = {centre};
    for (int done = 0, count = 1; done < count; done++) {
        *found = queue[done];
        if (blueprint_suits_monster(blueprint, *found))
            return true;
        for (enum dir dir = DIR_N; dir < DIR_NONE && count < HUDDLE_CELLS; dir++) {
            struct pos next = pos_step(*found, dir);
            bool is_new = blueprint_is_open(blueprint, next) &&
                          !blueprint_marked(blueprint, next, MARK_DOORWAY);
            for (int i = 0; is_new && i < count; i++)
                is_new = !pos_equal(queue[i], next);
            if (is_new)
                queue[count++] = next;
        }
    }
    return false;
}

static void place_squad(struct blueprint *blueprint, const index_list *squad, struct pos centre,
                        bool asleep)
{
    VEC_EACH (const int, member, squad) {
        struct pos pos;
        if (!find_beside(blueprint, centre, &pos))
            return;
        struct placement *placement = blueprint_place(blueprint, PLACE_MONSTER, pos);
        placement->def = *member;
        placement->asleep = asleep;
    }
}

/* Far from the start, with the first squad asleep round it. */
static void place_prize(struct blueprint *blueprint, struct squad_budget *budget)
{
    struct pos centre = blueprint->plan->start;
    size_t placed = 0;
    const index_list *prize = &blueprint->department->prize;
    for (int i = blueprint->reached_count - 1; i > 0 && placed < prize->count; i--) {
        struct pos pos = blueprint_pos(blueprint->reached[i]);
        if (!blueprint_suits_loot(blueprint, pos))
            continue;
        centre = pos;
        do
            blueprint_place(blueprint, PLACE_ITEM, pos)->def = prize->at[placed++];
        while (placed < prize->count && find_beside(blueprint, centre, &pos));
    }
    const index_list *guard = placed ? squads_draw(budget, blueprint->rng) : NULL;
    if (guard)
        place_squad(blueprint, guard, centre, true);
}

/* Returns how many of `items` it gave to sleepers to guard. */
static int place_squads(struct blueprint *blueprint, struct squad_budget *budget, int items)
{
    int guarded = 0;
    struct pos pos;
    for (const index_list *squad; (squad = squads_draw(budget, blueprint->rng));) {
        if (!blueprint_find(blueprint, is_free_bed, &pos) &&
            !blueprint_find(blueprint, suits_squad, &pos) &&
            !blueprint_find(blueprint, blueprint_suits_monster, &pos))
            break;
        bool asleep = rng_percent(blueprint->rng, SQUAD_ASLEEP_PERCENT);
        place_squad(blueprint, squad, pos, asleep);
        struct pos beside;
        if (asleep && guarded < items && find_beside(blueprint, pos, &beside)) {
            blueprint_place(blueprint, PLACE_ITEM, beside);
            guarded++;
        }
    }
    return guarded;
}

static void place_notices(struct blueprint *blueprint)
{
    int count = (int)blueprint->department->notices.count;
    int first = count ? rng_below(blueprint->rng, count) : 0;
    struct pos pos;
    for (int i = 0;
         i < int_min(count, NOTICES) && blueprint_find(blueprint, blueprint_suits_furniture, &pos);
         i++) {
        struct placement *notice = blueprint_place_furniture(blueprint, PLACE_SIGNPOST, pos);
        notice->def = DEF_NONE;
        notice->text = blueprint->department->notices.at[(first + i) % count];
    }
}

void staff_floor(struct blueprint *blueprint, bool has_prize)
{
    int rolls = blueprint->campaign->tuning.monsters_per_floor;
    int strays = percent_of(rolls, STRAYS_PERCENT);
    struct squad_budget budget =
        squads_budget(blueprint->campaign, blueprint->department, blueprint->depth, rolls - strays);
    if (budget.xp == 0)
        strays = rolls;
    place_notices(blueprint);
    if (has_prize)
        place_prize(blueprint, &budget);
    int items = blueprint->campaign->tuning.items_per_floor;
    items -= place_squads(blueprint, &budget, percent_of(items, GUARDED_ITEMS_PERCENT));
    furnish_with_items(blueprint, items);
    furnish_with_monsters(blueprint, strays);
}
