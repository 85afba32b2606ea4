#include "server/sim/ai/ai.h"

#include "server/sim/actors/harm.h"
#include "server/sim/actors/stealth.h"
#include "server/sim/ai/mind.h"
#include "server/sim/building/contact.h"
#include "server/sim/building/reactions.h"
#include "server/sim/party/set_up.h"
#include "server/sim/time/clock.h"
#include "server/sim/time/reach.h"

enum {
    LAPSE_ROUNDS = 10,
    CONFUSED_PERCENT = 60,
};

/* In the units of work.h. */
enum { TURN_WORK = 100, SEARCH_WORK = 5000 };

struct behaviour_def {
    behaviour_score *score;
    behaviour_act *act;
    bool is_attack; /* All that it may do while it stands off. */
};

static const struct behaviour_def behaviour_defs[BEHAVIOUR_KIND_COUNT] = {
    [BEHAVIOUR_MELEE] = {melee_score, melee_act, true},
    [BEHAVIOUR_CHASE] = {chase_score, chase_act, false},
    [BEHAVIOUR_WANDER] = {wander_score, wander_act, false},
    [BEHAVIOUR_SHOOT] = {shoot_score, shoot_act, true},
    [BEHAVIOUR_KEEP_AWAY] = {keep_away_score, step_act, false},
    [BEHAVIOUR_FLEE] = {flee_score, flee_act, false},
    [BEHAVIOUR_ESCAPE] = {escape_score, flee_act, false},
    [BEHAVIOUR_CAST] = {cast_score, cast_act, true},
    [BEHAVIOUR_MEND] = {mend_score, mend_act, false},
    [BEHAVIOUR_SMASH] = {smash_score, smash_act, true},
    [BEHAVIOUR_SWARM] = {swarm_score, step_act, false},
    [BEHAVIOUR_GNAW] = {gnaw_score, gnaw_act, false},
    [BEHAVIOUR_FLIT] = {flit_score, step_act, false},
    [BEHAVIOUR_DART] = {dart_score, step_act, false},
    [BEHAVIOUR_ROLL] = {roll_score, roll_act, true},
    [BEHAVIOUR_QUENCH] = {quench_score, quench_act, false},
    [BEHAVIOUR_FETCH] = {fetch_score, fetch_act, false},
};

static void tick_body(struct world *world, struct floor *floor, struct monster *monster)
{
    harm_by_poison(world, floor, &monster->actor);
    if (!monster_is_alive(monster))
        return;
    actor_heal(&monster->actor, monster->def->regeneration);
    set_up_pass_round(world, monster);
    for (int i = 0; i < STATUS_COUNT; i++)
        monster->actor.status[i] -= monster->actor.status[i] > 0;
    for (size_t i = 0; i < monster->def->behaviours.count; i++)
        monster->cooldowns[i] -= monster->cooldowns[i] > 0;
}

static void look_for_quarry(struct mind *mind)
{
    struct monster *monster = mind->monster;
    mind->quarry = monster_quarry(mind->world, mind->floor, monster);
    mind->sees_quarry = mind->quarry && monster_sees(monster, mind->quarry);
    if (mind->sees_quarry)
        monster_hunt(monster, mind->quarry);
}

static void lose_interest(struct mind *mind)
{
    struct monster *monster = mind->monster;
    if (!mind->quarry || (!mind->sees_quarry && ++monster->unseen_rounds >= LAPSE_ROUNDS)) {
        monster_calm(monster, MOOD_WANDERING);
        mind->quarry = NULL;
    } else if (monster->mood == MOOD_FLEEING && monster->fear_rounds-- <= 0) {
        monster->fear_rounds = 0;
        monster->mood = MOOD_HUNTING;
    }
}

static struct character *nearest_exposed(const struct mind *mind)
{
    struct pos pos = mind->monster->actor.pos;
    struct character *nearest = NULL;
    WORLD_EACH_CHARACTER (who, mind->world)
        if (who->exposed && monster_sees(mind->monster, who) &&
            (!nearest || pos_distance(pos, who->actor.pos) < pos_distance(pos, nearest->actor.pos)))
            nearest = who;
    return nearest;
}

static void notice_players(const struct mind *mind)
{
    struct monster *monster = mind->monster;
    const struct character *who = nearest_exposed(mind);
    if (!who)
        return;
    bool asleep = monster->mood == MOOD_ASLEEP;
    if (!rng_percent(&mind->world->rng, stealth_chance(mind->world, mind->floor, monster, who)))
        return;
    monster_hunt(monster, who);
    if (asleep)
        news_seen(
            mind->world, mind->floor,
            (struct report){.kind = "status", .by = &monster->actor, .text = "{By} {by:wake} up."});
    stealth_make_noise(mind->world, mind->floor, monster->actor.pos, NOISE_OF_A_CRY);
}

static bool stands_off(const struct mind *mind)
{
    const struct monster *monster = mind->monster;
    return monster->mood == MOOD_HUNTING && mind->sees_quarry &&
           (!mind->quarry->exposed || monster->blow.target == mind->quarry->actor.id) &&
           reach_covers(mind->floor, monster, mind->quarry->actor.pos);
}

static struct choice consider(const struct mind *mind, size_t index, bool standing_off)
{
    const struct monster *monster = mind->monster;
    const struct behaviour *behaviour = &monster->def->behaviours.at[index];
    const struct behaviour_def *def = &behaviour_defs[behaviour->kind];
    struct choice choice = {.behaviour = behaviour, .dir = DIR_NONE};
    int health = actor_health_percent(&monster->actor);
    if (monster->cooldowns[index] == 0 && health > behaviour->above && health <= behaviour->below &&
        (def->is_attack || !standing_off))
        choice.score = percent_of(def->score(mind, &choice), behaviour->weight);
    return choice;
}

static struct choice choose(const struct mind *mind)
{
    const struct world *world = mind->world;
    const struct monster *monster = mind->monster;
    bool standing_off = stands_off(mind);
    struct choice best = {0};
    struct buf line = {0};
    if (world->trace)
        buf_format(&line, "%s %d, %s%s:", monster->def->name, monster->actor.id,
                   mood_names[monster->mood], standing_off ? ", standing off" : "");
    for (size_t i = 0; i < monster->def->behaviours.count; i++) {
        struct choice choice = consider(mind, i, standing_off);
        if (world->trace)
            buf_format(&line, " %s=%d", behaviour_names[choice.behaviour->kind], choice.score);
        if (choice.score > best.score)
            best = choice;
    }
    if (world->trace) {
        buf_format(&line, " -> %s",
                   best.behaviour ? behaviour_names[best.behaviour->kind] : "nothing");
        world->trace(world->trace_context, buf_text(&line));
        buf_free(&line);
    }
    return best;
}

/* It then does not even stagger, or a friend could wait for it to stagger into a fire. */
static bool awaits_thinker(const struct mind *mind)
{
    return !world_rules_before(mind->world, 2) && stands_off(mind) && !mind->quarry->exposed;
}

static void act(struct mind *mind)
{
    struct monster *monster = mind->monster;
    struct choice bolt = {0};
    if (smash_land(mind) || phase_begin(mind))
        return;
    if (monster->actor.status[STATUS_CONFUSED] && !awaits_thinker(mind) &&
        rng_percent(&mind->world->rng, CONFUSED_PERCENT)) {
        step_take(mind, step_at_random(mind));
        return;
    }
    /* Any kind can be frightened, so this is no part of its data. One that is cornered fights. */
    if (bolt_score(mind, &bolt) > 0) {
        bolt_act(mind, &bolt);
        return;
    }
    if (!stands_off(mind) && instinct_act(mind))
        return;
    struct choice best = choose(mind);
    monster->struck = false;
    if (!best.behaviour)
        return;
    monster->cooldowns[best.behaviour - monster->def->behaviours.at] = best.behaviour->cooldown;
    if (best.victim)
        monster_hunt(monster, best.victim);
    behaviour_defs[best.behaviour->kind].act(mind, &best);
}

/* A hunter may search for a way, and each of its behaviours may look through the other monsters.
 * One that is beside its quarry always gets its turn, so that a crowd is never harmless. */
static bool affords_turn(const struct mind *mind)
{
    const struct monster *monster = mind->monster;
    if (mind->quarry && pos_distance(monster->actor.pos, mind->quarry->actor.pos) <= 1)
        return true;
    size_t scans = 0;
    VEC_EACH (const struct behaviour, behaviour, &monster->def->behaviours)
        scans += mind->sees_quarry || behaviour->kind == BEHAVIOUR_MEND;
    return work_afford(mind->world, WORK_MONSTERS,
                       mind->quarry ? SEARCH_WORK + scans * mind->floor->monsters.count
                                    : TURN_WORK);
}

static void take_turns(struct mind *mind, int speed)
{
    struct monster *monster = mind->monster;
    for (monster->energy += speed; monster->energy >= ROUND_TIME; monster->energy -= ROUND_TIME) {
        look_for_quarry(mind);
        if (monster_is_alive(monster) && affords_turn(mind))
            act(mind);
    }
    if (monster_is_alive(monster))
        look_for_quarry(mind);
}

/* While it holds its ground for a thinking friend, nothing wears it down. */
static void meet_building(const struct mind *mind, struct pos from)
{
    struct monster *monster = mind->monster;
    if (mind->floor->palette.count == 0 && !monster->actor.status[STATUS_BURNING])
        return;
    const struct character *holder = reach_holder(mind->world, mind->floor, monster);
    if (monster_is_alive(monster) && (!holder || holder->exposed))
        contact_end_turn(mind->world, mind->floor, &monster->actor,
                         !pos_equal(monster->actor.pos, from));
    reactions_settle(&(struct cause){.world = mind->world, .floor = mind->floor});
}

void ai_round(struct world *world, struct floor *floor, struct monster *monster)
{
    if (monster->born_tick == world->tick)
        return;
    struct mind mind = {.world = world, .floor = floor, .monster = monster};
    struct pos from = monster->actor.pos;
    bool idle = monster->mood == MOOD_ASLEEP || monster->actor.status[STATUS_STUNNED] ||
                (monster->def->needs_power && floor->power_is_off);
    int speed = idle ? 0 : actor_speed(&monster->actor, monster->def->speed);
    tick_body(world, floor, monster);
    if (!monster_is_alive(monster))
        return;
    look_for_quarry(&mind);
    if (monster->quarry)
        lose_interest(&mind);
    if (!mind.quarry)
        notice_players(&mind);
    regroup(&mind);
    if (!idle)
        take_turns(&mind, speed);
    meet_building(&mind, from);
}
