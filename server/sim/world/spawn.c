#include "server/sim/world/spawn.h"

#include "server/sim/gen/squads.h"
#include "server/sim/map/free_cell.h"
#include "server/sim/party/crew.h"
#include "server/sim/time/clock.h"

enum { NEAR_CELLS = 60, EXTRAS_MAX = 10, GROUP_MAX = 12, INSPECTOR_STEPS = 7 };

/* Picks one of the candidates offered, each with a chance in line with its weight. */
struct draw {
    int depth;
    int total;
    int chosen;
    int deepest; /* The last floor of any candidate. */
    enum item_grade grade;
    const index_list *except; /* Items that are no candidates. May be null. */
};

static void offer(struct draw *draw, struct rng *rng, size_t index, const struct rarity *rarity)
{
    if (rarity->weight <= 0)
        return;
    draw->deepest = int_max(draw->deepest, rarity->max_floor);
    if (draw->depth < rarity->min_floor || draw->depth > rarity->max_floor)
        return;
    draw->total = capped_sum(draw->total, rarity->weight);
    if (rng_below(rng, draw->total) < rarity->weight)
        draw->chosen = (int)index;
}

typedef void offer_all(struct draw *draw, struct rng *rng, const struct campaign *campaign);

/* A depth beyond every candidate's range draws on the deepest that has any. */
static int roll(offer_all *offers, const struct campaign *campaign, struct rng *rng,
                struct draw draw)
{
    draw.depth = int_max(draw.depth, 1);
    draw.chosen = DEF_NONE;
    offers(&draw, rng, campaign);
    if (draw.chosen == DEF_NONE && draw.deepest < draw.depth) {
        draw.depth = draw.deepest;
        offers(&draw, rng, campaign);
    }
    return draw.chosen;
}

static void offer_monsters(struct draw *draw, struct rng *rng, const struct campaign *campaign)
{
    for (size_t i = 0; i < campaign->monsters.count; i++)
        offer(draw, rng, i, &campaign->monsters.at[i].rarity);
}

static bool is_excepted(const struct draw *draw, size_t index)
{
    for (size_t i = 0; draw->except && i < draw->except->count; i++)
        if (draw->except->at[i] == (int)index)
            return true;
    return false;
}

static void offer_items(struct draw *draw, struct rng *rng, const struct campaign *campaign)
{
    for (size_t i = 0; i < campaign->items.count; i++)
        if (campaign->items.at[i].grade == draw->grade && !is_excepted(draw, i))
            offer(draw, rng, i, &campaign->items.at[i].rarity);
}

static void offer_gear(struct draw *draw, struct rng *rng, const struct campaign *campaign)
{
    for (size_t i = 0; i < campaign->items.count; i++)
        if (campaign->items.at[i].grade == GRADE_COMMON && item_is_gear(&campaign->items.at[i]))
            offer(draw, rng, i, &campaign->items.at[i].rarity);
}

static void offer_wares(struct draw *draw, struct rng *rng, const struct campaign *campaign)
{
    for (size_t i = 0; i < campaign->items.count; i++)
        if (campaign->items.at[i].price > 0 && campaign->items.at[i].grade >= draw->grade)
            offer(draw, rng, i, &campaign->items.at[i].rarity);
}

static void offer_traps(struct draw *draw, struct rng *rng, const struct campaign *campaign)
{
    for (size_t i = 0; i < campaign->traps.count; i++)
        offer(draw, rng, i, &campaign->traps.at[i].rarity);
}

int spawn_roll_monster(const struct campaign *campaign, struct rng *rng, int depth)
{
    return roll(offer_monsters, campaign, rng, (struct draw){.depth = depth});
}

int spawn_roll_item(const struct campaign *campaign, struct rng *rng, int depth)
{
    return spawn_roll_graded(campaign, rng, depth, GRADE_COMMON, NULL);
}

int spawn_roll_gear(const struct campaign *campaign, struct rng *rng, int depth)
{
    return roll(offer_gear, campaign, rng, (struct draw){.depth = depth});
}

int spawn_roll_graded(const struct campaign *campaign, struct rng *rng, int depth,
                      enum item_grade grade, const index_list *except)
{
    return roll(offer_items, campaign, rng,
                (struct draw){.depth = depth, .grade = grade, .except = except});
}

int spawn_roll_wares(const struct campaign *campaign, struct rng *rng, int depth,
                     enum item_grade grade)
{
    return roll(offer_wares, campaign, rng, (struct draw){.depth = depth, .grade = grade});
}

int spawn_roll_trap(const struct campaign *campaign, struct rng *rng, int depth)
{
    return roll(offer_traps, campaign, rng, (struct draw){.depth = depth});
}

static void grow(struct actor *actor, int max_hp)
{
    if (max_hp <= actor->max_hp)
        return;
    actor->hp = (int)((int64_t)actor->hp * max_hp / actor->max_hp);
    actor->max_hp = max_hp;
}

static void grow_boss(const struct world *world, const struct floor *floor, struct monster *boss)
{
    if (crew_applies(world->campaign) && !crew_counts_players(world))
        grow(&boss->actor, crew_scale(world, floor, monster_base_stats(boss).hp,
                                      world->campaign->tuning.boss_hp_per_friend_percent));
}

void spawn_toughen(const struct world *world, const struct floor *floor, struct monster *monster)
{
    if (monster->origin == ORIGIN_GENERATED && !monster->def->boss)
        grow(&monster->actor, crew_scale(world, floor, int_max(monster_base_stats(monster).hp, 1),
                                         world->campaign->tuning.monster_hp_per_friend_percent));
}

void spawn_grow_bosses(struct world *world)
{
    for (size_t number = 0; number < world->campaign->levels.count; number++) {
        const struct floor *floor = world->floors[number];
        for (size_t i = 0; floor && i < floor->monsters.count; i++) {
            struct monster *monster = floor->monsters.at[i];
            if (monster->def->boss)
                grow_boss(world, floor, monster);
        }
    }
}

struct monster *spawn_monster(struct world *world, struct floor *floor,
                              const struct monster_def *def, struct pos pos, enum origin origin)
{
    bool as_placed = origin == ORIGIN_DESIGNED &&
                     !floor_marked(floor, pos, MARK_ACTOR | MARK_SOLID | MARK_OBJECT);
    if (!as_placed && !free_cell_near(floor, pos, NEAR_CELLS, &pos))
        return NULL;
    struct monster *monster = monster_create(world, floor, def, pos, origin);
    if (def->boss)
        grow_boss(world, floor, monster);
    spawn_toughen(world, floor, monster);
    return monster;
}

/* Returns whether there was a place for it out of the party's sight. */
static bool spawn_hidden(struct world *world, struct floor *floor, const struct monster_def *def,
                         struct pos pos, enum origin origin, enum mood mood)
{
    struct pos spot;
    if (!free_cell_near(floor, pos, NEAR_CELLS, &spot) || floor_marked(floor, spot, MARK_IN_SIGHT))
        return false;
    struct monster *monster = spawn_monster(world, floor, def, spot, origin);
    if (monster)
        monster->mood = mood;
    return true;
}

void spawn_group(struct world *world, struct floor *floor, const struct monster_def *def,
                 struct pos pos, enum origin origin, enum mood mood)
{
    for (int i = 0; i < int_clamp(def->group, 1, GROUP_MAX); i++)
        if (!spawn_hidden(world, floor, def, pos, origin, mood))
            return;
}

bool spawn_unseen_squads(struct world *world, struct floor *floor, int groups)
{
    struct squad_budget budget =
        squads_budget(world->campaign, floor->department, floor->level->depth, groups);
    if (budget.xp <= 0)
        return false;
    struct pos pos;
    for (const index_list *squad; (squad = squads_draw(&budget, &world->rng)) &&
                                  free_cell_random(floor, &world->rng, floor->start, &pos);)
        VEC_EACH (const int, member, squad)
            spawn_hidden(world, floor, &world->campaign->monsters.at[*member], pos,
                         ORIGIN_GENERATED, MOOD_ASLEEP);
    return true;
}

void spawn_unseen(struct world *world, struct floor *floor, enum origin origin, enum mood mood)
{
    int def = spawn_roll_monster(world->campaign, &world->rng, floor->level->depth);
    struct pos pos;
    if (def != DEF_NONE && free_cell_random(floor, &world->rng, floor->start, &pos))
        spawn_group(world, floor, &world->campaign->monsters.at[def], pos, origin, mood);
}

void spawn_replacement(struct world *world, struct floor *floor)
{
    if (floor->replacements == 0)
        return;
    floor->replacements--;
    spawn_unseen(world, floor, ORIGIN_GENERATED, MOOD_WANDERING);
}

bool spawn_has_room_for_extra(const struct floor *floor)
{
    int extras = 0;
    for (size_t i = 0; i < floor->monsters.count; i++)
        extras += floor->monsters.at[i]->origin == ORIGIN_EXTRA &&
                  monster_is_alive(floor->monsters.at[i]);
    return extras < EXTRAS_MAX;
}

/* It appears round the corner, since a monster loses a trail that is much longer. */
static void send_inspector(struct world *world, struct floor *floor, const struct character *who)
{
    int def = spawn_roll_monster(world->campaign, &world->rng, floor->level->depth);
    size_t first = floor->monsters.count;
    struct pos pos;
    if (def != DEF_NONE && free_cell_out_of_sight(floor, who->actor.pos, INSPECTOR_STEPS, &pos))
        spawn_group(world, floor, &world->campaign->monsters.at[def], pos, ORIGIN_EXTRA,
                    MOOD_WANDERING);
    for (size_t i = first; i < floor->monsters.count; i++)
        monster_hunt(floor->monsters.at[i], who);
    if (first < floor->monsters.count)
        news_heard(world, floor,
                   (struct report){.kind = "warning",
                                   .tone = TONE_WARNING,
                                   .on = &who->actor,
                                   .text = "Somebody is sent to see what is keeping {on}."});
}

void spawn_with_time(struct world *world, const struct character *timekeeper, int time)
{
    struct floor *floor = world_floor_of(world, timekeeper);
    int inspection_turns = world->handicaps[HANDICAP_INSPECTION_TURNS];
    int turns = inspection_turns ? inspection_turns : world->campaign->tuning.timed_spawn_turns;
    if (!floor->level->generated || floor->level->depth == 0)
        return;
    floor->spawn_time += time;
    if (floor->spawn_time / ROUND_TIME < turns)
        return;
    floor->spawn_time = 0;
    if (!spawn_has_room_for_extra(floor))
        return;
    if (inspection_turns)
        send_inspector(world, floor, timekeeper);
    else
        spawn_unseen(world, floor, ORIGIN_EXTRA, MOOD_WANDERING);
}
