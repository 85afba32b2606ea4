#include "server/sim/time/turn.h"

#include "common/base/str.h"
#include "server/sim/actors/death.h"
#include "server/sim/actors/wounds.h"
#include "server/sim/building/contact.h"
#include "server/sim/building/patches.h"
#include "server/sim/building/reactions.h"
#include "server/sim/commands/commands.h"
#include "server/sim/map/features.h"
#include "server/sim/map/hazard.h"
#include "server/sim/map/sight.h"
#include "server/sim/party/cover.h"
#include "server/sim/party/crew.h"
#include "server/sim/party/following.h"
#include "server/sim/party/party.h"
#include "server/sim/party/rescue.h"
#include "server/sim/tickets/tickets.h"
#include "server/sim/time/clock.h"
#include "server/sim/time/interruption.h"
#include "server/sim/time/upkeep.h"
#include "server/sim/training/hooks.h"
#include "server/sim/world/populate.h"
#include "server/sim/world/script.h"
#include "server/sim/world/spawn.h"

enum { IDLE_MAX = 10000, VISIT_TURNS = 100 };

static const struct command waiting = {.kind = COMMAND_WAIT};

static bool check(struct action *action)
{
    const struct command_def *def = action->def ? action->def : command_def_for(action);
    const struct character *who = action->who;
    *action = (struct action){.world = action->world,
                              .who = action->who,
                              .floor = world_floor_of(action->world, who),
                              .command = action->command,
                              .def = def};
    if (!def)
        return action_refuse(action, "unknown_action", "This server does not know that action.");
    if (!character_is_alive(who))
        return action_refuse(action, "ended", "This character's story is over.");
    if (who->life == LIFE_DOWN && !def->while_down)
        return action_refuse(
            action, "down", "You are down. You can crawl, pass something to a friend, or give up.");
    return def->check(action);
}

/* Monsters that owe this player a turn take it first. */
static bool survives_catch_up(struct action *action)
{
    if (!clock_is_owed(action->world, action->who))
        return true;
    struct premise premise = interruption_premise(action);
    clock_catch_up(action->world, action->who);
    bool allowed = check(action);
    return action->command->kind == COMMAND_WAIT ? allowed : interruption_check(action, &premise);
}

static bool sees_hunter(const struct floor *floor, const struct character *who)
{
    for (size_t i = 0; i < floor->monsters.count; i++)
        if (floor->monsters.at[i]->mood == MOOD_HUNTING &&
            sight_has_monster(who, floor->monsters.at[i]))
            return true;
    return false;
}

static void tell_friends(const struct action *action)
{
    struct character *who = action->who;
    struct floor *floor = world_floor_of(action->world, who);
    bool fighting = who->life == LIFE_UP && (action->foe || sees_hunter(floor, who));
    bool begins = fighting && !who->fighting;
    who->fighting = fighting;
    who->idle = 0;
    WORLD_EACH_CHARACTER (friend, action->world) {
        if (friend == who)
            continue;
        friend->idle = int_min(friend->idle + 1, IDLE_MAX);
        if (!begins || friend->fighting || friend->alerted ||
            !character_stands_on(friend, who->floor))
            continue;
        friend->alerted = true;
        news_to(action->world, friend,
                (struct report){.kind = "party",
                                .by = &who->actor,
                                .what = dir_bearings[dir_toward(friend->actor.pos, who->actor.pos)],
                                .text = "{By} {by:are} in a fight, to the {what}."});
    }
}

/* Looking round and going again is a visit. Fighting, helping or staying is playing. */
static void note_part(const struct action *action)
{
    struct world *world = action->world;
    struct character *who = action->who;
    enum command_kind kind = action->command->kind;
    if (who->struck && character_is_alive(who) && crew_note_fight(world, who))
        populate_for_new_member(world, world_floor_of(world, who));
    if (who->struck || who->fighting || who->turn >= VISIT_TURNS || kind == COMMAND_ABILITY ||
        kind == COMMAND_GIVE)
        party_note_part(world, who);
}

static void settle(struct world *world, struct floor *floor, struct character *who)
{
    reactions_settle(&(struct cause){.world = world, .floor = floor, .source = &who->actor});
}

static void pass_time(struct action *action, struct pos from, int time)
{
    struct world *world = action->world;
    struct character *who = action->who;
    if (who->life == LIFE_UP && who->floor == action->floor->number)
        contact_end_turn(world, action->floor, &who->actor, !pos_equal(who->actor.pos, from));
    settle(world, action->floor, who);
    struct floor *floor = world_floor_of(world, who);
    who->turn = capped_sum(who->turn, 1);
    who->offered = 0;
    who->alerted = who->displaced = false;
    if (action->command->kind != COMMAND_RUN)
        who->heading = DIR_NONE;
    if (who->life == LIFE_UP && floor == action->floor && pos_equal(who->actor.pos, from))
        features_linger(world, who);
    if (who->life == LIFE_UP)
        upkeep_character(world, who, time);
    wounds_heal(world, floor);
    clock_spend(world, who, time);
    patches_spend(world, who, time);
    settle(world, floor, who);
    features_pass_time(world, who, time);
    if (world_timekeeper(world, floor, floor->start) == who)
        spawn_with_time(world, who, time);
    tell_friends(action);
    rescue_remind(world, who);
    note_part(action);
    tickets_update(world, action->floor, who, from);
}

static void resolve(struct action *action, bool is_own)
{
    struct world *world = action->world;
    struct character *who = action->who;
    struct pos from = who->actor.pos;
    int time = clock_action_time(who);
    int64_t last_acted = who->acted_tick;
    if (!action->free) {
        who->acted_tick = world->tick;
        who->stun_spent &= !is_own;
        clock_begin(world, who);
    }
    if (!action->free && !action->covered)
        cover_drop(world, who);
    if (action->covered)
        cover_ready(action);
    else
        action->def->apply(action);
    hooks_run(world);
    script_answer_deeds(world);
    if (!who->eyes_valid)
        sight_update(world, world_floor_of(world, who));
    if (action->free || action->refused) {
        who->acted_tick = last_acted;
        clock_spend(world, who, 0);
    } else {
        cover_fire(world, who);
        pass_time(action, from, time);
    }
}

/* `is_own` is false for a turn that is lost to being stunned. */
static struct action play(struct action action, bool is_own)
{
    struct world *world = action.world;
    struct character *who = action.who;
    who->harmed = who->struck = false;
    if (!check(&action))
        return action;
    if (action.free || survives_catch_up(&action))
        resolve(&action, is_own);
    if (hooks_run(world)) { /* Those that the monsters' answer set off. */
        settle(world, world_floor_of(world, who), who);
        clock_spend(world, who, 0);
    }
    script_answer_deeds(world);
    death_settle(world);
    struct floor *floor = world_floor_of(world, who);
    sight_remember(world, floor);
    floor_sweep_dead(floor);
    if (floor != action.floor)
        floor_sweep_dead(action.floor);
    action.foe = NULL;
    return action;
}

static struct action act(struct world *world, struct character *who, const struct command *command,
                         bool is_own)
{
    return play((struct action){.world = world, .who = who, .command = command}, is_own);
}

static void play_lost_turns(struct world *world)
{
    for (bool more = true; more;) {
        more = false;
        WORLD_EACH_CHARACTER (who, world) {
            if (who->actor.status[STATUS_STUNNED] == 0)
                continue;
            who->actor.status[STATUS_STUNNED]--;
            if (who->present)
                act(world, who, &waiting, false);
            who->harmed = more = true;
        }
    }
}

/* Under the first rules a follower took one step, and gave up at the sight of a monster. */
static void step_after(struct world *world, struct character *who)
{
    struct command travel = {.kind = COMMAND_TRAVEL, .player = who->following};
    if (!hazard_threat(world, who, MOODS_ALL)) {
        struct action action = act(world, who, &travel, true);
        if (action.refused && str_equal(action.refused, "arrived"))
            action = act(world, who, &waiting, true);
        if (action.refused || who->harmed) {
            following_stop(world, who, action.refused ? world->refusal : "That hurt.");
            return;
        }
    }
    if (hazard_threat(world, who, MOODS_ALL))
        following_stop(world, who, "There is a monster in sight.");
}

static void keep_up(struct world *world, struct character *who)
{
    struct command travel = {.kind = COMMAND_TRAVEL, .player = who->following};
    struct action step = {.world = world, .who = who, .command = &travel, .def = &command_keep_up};
    if (following_is_busy(world, who))
        return;
    for (int steps = 0; steps < FOLLOWING_STEPS_MAX; steps++) {
        int hp = who->actor.hp;
        struct action taken = play(step, true);
        if (!following_note_step(&taken, hp))
            return;
    }
}

/* Followers may have followers. Each has one go, even if they follow in a ring. */
static void play_followers(struct world *world, const struct character *leader)
{
    int leaders[ROSTER_MAX] = {leader->actor.id};
    for (size_t count = 1, next = 0; next < count; next++) {
        WORLD_EACH_CHARACTER (who, world) {
            if (who->following != leaders[next] || who == leader)
                continue;
            leaders[count++] = who->actor.id;
            (world_rules_before(world, 2) ? step_after : keep_up)(world, who);
            play_lost_turns(world);
        }
    }
}

static int count_in_sight(const struct world *world, const struct character *who)
{
    const struct floor *floor = world_floor_of(world, who);
    int count = 0;
    for (size_t i = 0; i < floor->monsters.count; i++)
        count += sight_has_monster(who, floor->monsters.at[i]) &&
                 !floor->monsters.at[i]->is_known_asleep;
    return count;
}

/* A hunter that cannot get at the player stops nothing. One that can stops every step, and so the
 * player is told why. */
static bool stops_for_fight(const struct action *action)
{
    const struct character *who = action->who;
    if (!who->fighting || !sees_hunter(world_floor_of(action->world, who), who))
        return who->fighting;
    const struct monster *threat = hazard_threat(action->world, who, MOODS_HUNTING);
    if (threat)
        news_to(action->world, who,
                (struct report){.kind = "refusal",
                                .on = &threat->actor,
                                .text = "With {on} on the hunt, you go a step at a time."});
    return threat != NULL;
}

static const char *reason_to_stop(const struct action *action, int seen_before,
                                  int discoveries_before)
{
    const struct character *who = action->who;
    if (who->harmed || who->life != LIFE_UP)
        return "hurt";
    if (count_in_sight(action->world, who) > seen_before || stops_for_fight(action))
        return "danger";
    if (action->stop)
        return action->stop;
    return action->world->discoveries > discoveries_before ? "discovery" : NULL;
}

/* Returns whether a chore may go on. */
static bool play_step(struct world *world, struct character *who, const struct command *command,
                      struct outcome *outcome)
{
    const struct command_def *def = command_def_of(command->kind);
    int seen = count_in_sight(world, who);
    int discoveries = world->discoveries;
    struct action action = act(world, who, command, true);
    outcome->refused = action.refused;
    play_lost_turns(world);
    if (action.refused)
        return false;
    if (def->is_chore)
        outcome->stop = reason_to_stop(&action, seen, discoveries);
    if (!action.free) {
        following_note_own_action(&action);
        play_followers(world, who);
    }
    return def->is_chore && !outcome->stop;
}

/* What happens between two inputs, so that how steps are batched changes nothing. */
static void begin_next_step(struct world *world)
{
    if (world_rules_before(world, 2))
        return;
    following_release(world);
    cover_settle(world);
    world->tick++;
}

void turn_play(struct world *world, struct character *who, const struct command *command,
               struct outcome *outcome)
{
    struct command step = *command;
    int taken = 0;
    if (command->kind != COMMAND_POINT && world_rules_before(world, 2))
        who->following = 0;
    while (play_step(world, who, &step, outcome) &&
           ++taken < int_clamp(command->steps, 1, STEPS_MAX) && work_next_step(world)) {
        step.has_dir = false; /* A run goes on by its heading. */
        begin_next_step(world);
    }
    if (!outcome->refused)
        return;
    news_say(world, who, "refusal", world->refusal);
    /* A refusal means that no time has passed, so one that ends a chore midway is a stop. */
    if (taken > 0) {
        outcome->stop = outcome->refused;
        outcome->refused = NULL;
    }
}
