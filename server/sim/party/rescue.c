#include "server/sim/party/rescue.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/sim/actors/death.h"
#include "server/sim/map/flood.h"
#include "server/sim/map/hazard.h"
#include "server/sim/map/legend.h"
#include "server/sim/training/hooks.h"

enum { REMINDER_TURNS = 10, LAST_REMINDER_TURNS = 5 };

static bool lies_on(const struct character *who, int floor)
{
    return who->life == LIFE_DOWN && character_is_on(who, floor);
}

bool rescue_may_stir(const struct world *world, const struct character *fallen)
{
    WORLD_EACH_CHARACTER (friend, world)
        if (character_stands_on(friend, fallen->floor) && friend->acted_tick > fallen->fell_tick &&
            friend->acted_tick > fallen->stirred_tick)
            return true;
    return false;
}

static void tell(struct world *world, const struct character *who, const struct character *fallen,
                 int turns)
{
    char way[WORDS_BYTES];
    rescue_find_way(world_floor_of(world, who), who, fallen, way);
    int count = *way ? (int)strlen(way) : pos_distance(who->actor.pos, fallen->actor.pos);
    char place[LINE_BYTES];
    STR_FORMAT(place, "%d %s%s to the %s", count, *way ? "step" : "cell", count == 1 ? "" : "s",
               dir_bearings[dir_toward(who->actor.pos, fallen->actor.pos)]);
    news_to(world, who,
            (struct report){.kind = "down",
                            .tone = TONE_WARNING,
                            .on = &fallen->actor,
                            .number = turns,
                            .what = place,
                            .text = "You have {number} turns to walk into {on}, {what}."});
}

void rescue_call(struct world *world, const struct character *fallen)
{
    WORLD_EACH_CHARACTER (who, world)
        if (character_stands_on(who, fallen->floor))
            tell(world, who, fallen, death_rescue_turns(world, fallen));
}

void rescue_remind(struct world *world, const struct character *who)
{
    WORLD_EACH_CHARACTER (fallen, world) {
        if (who->life != LIFE_UP || !lies_on(fallen, who->floor))
            continue;
        int turns = death_rescue_turns(world, fallen);
        if (turns > 0 && turns < RESCUE_TURNS && turns == death_turns_left(fallen, who) &&
            (turns % REMINDER_TURNS == 0 || turns == LAST_REMINDER_TURNS))
            tell(world, who, fallen, turns);
    }
}

struct way_search {
    const struct floor *floor;
    struct pos rescuer;
};

static bool is_known_safe(const void *context, struct pos pos)
{
    const struct way_search *search = context;
    const struct floor *floor = search->floor;
    return pos_equal(pos, search->rescuer) ||
           (floor->memory[size_index(floor->size, pos)] != CODE_UNKNOWN &&
            !code_def_known(floor, pos)->entry.solid && !hazard_on_map(floor, pos));
}

/* Of the steps that lead one nearer, the one that points straightest at the goal. */
static enum dir step_nearer(struct size size, const int *ranks, struct pos from, struct pos goal)
{
    enum dir best = DIR_NONE;
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        struct pos next = pos_step(from, dir);
        if (size_holds(size, next) &&
            ranks[size_index(size, next)] == ranks[size_index(size, from)] - 1 &&
            (best == DIR_NONE ||
             pos_distance_squared(next, goal) < pos_distance_squared(pos_step(from, best), goal)))
            best = dir;
    }
    return best;
}

void rescue_find_way(const struct floor *floor, const struct character *rescuer,
                     const struct character *fallen, char way[WORDS_BYTES])
{
    struct pos at = rescuer->actor.pos;
    /* By cell: one more than the steps to the fallen, or 0 where unreached. */
    int *ranks = mem_alloc(size_area(floor->size), sizeof *ranks);
    struct way_search search = {floor, at};
    struct flood flood;
    flood_begin(&flood, floor->size, fallen->actor.pos, is_known_safe, &search);
    for (struct pos pos; !ranks[size_index(floor->size, at)] && flood_next(&flood, &pos);)
        ranks[size_index(floor->size, pos)] = flood.steps + 1;
    flood_end(&flood);

    size_t steps = 0;
    while (steps < WORDS_BYTES - 1 && ranks[size_index(floor->size, at)] > 1) {
        enum dir dir = step_nearer(floor->size, ranks, at, fallen->actor.pos);
        way[steps++] = (char)('0' + dir);
        at = pos_step(at, dir);
    }
    way[steps] = '\0';
    free(ranks);
}

/* 0 where the effects heal no friends. */
static int healing_radius(const effect_list *effects, const struct cause *cause)
{
    VEC_EACH (const struct effect, effect, effects)
        if (effect->kind == EFFECT_HEAL && effect->aim == AIM_FRIENDS)
            return world_rules_before(cause->world, 2) ? 0 : effect->radius;
    return 0;
}

static int distance_from_user(const struct cause *cause, const struct character *who)
{
    return pos_distance(cause->source->pos, who->actor.pos);
}

void rescue_by_healing(const effect_list *effects, const struct cause *cause)
{
    WORLD_EACH_CHARACTER (who, cause->world)
        if (lies_on(who, cause->floor->number) && distance_from_user(cause, who) == 1 &&
            healing_radius(effects, cause) > 0)
            death_revive(cause->world, actor_character(cause->source), who);
}

const struct character *rescue_out_of_reach(const effect_list *effects, const struct cause *cause)
{
    if (healing_radius(effects, cause) <= 0 ||
        hooks_would(actor_character(cause->source), HOOK_ABILITY, EFFECT_REVIVE))
        return NULL;
    WORLD_EACH_CHARACTER (who, cause->world)
        if (lies_on(who, cause->floor->number) && distance_from_user(cause, who) > 1)
            return who;
    return NULL;
}

bool rescue_heals_nobody(const effect_list *effects, const struct cause *cause)
{
    VEC_EACH (const struct effect, effect, effects)
        if (effect->kind != EFFECT_HEAL && effect->kind != EFFECT_CURE)
            return false;
    WORLD_EACH_CHARACTER (who, cause->world) {
        int reach = who->life == LIFE_UP ? healing_radius(effects, cause) : 1;
        if (character_is_on(who, cause->floor->number) && distance_from_user(cause, who) <= reach &&
            (who->actor.hp < who->actor.max_hp || actor_needs_cure(&who->actor)))
            return false;
    }
    return true;
}
