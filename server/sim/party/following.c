#include "server/sim/party/following.h"

#include "server/sim/map/hazard.h"

enum { CLOSE_BEHIND_CELLS = 2, HANDS_OFF_ACTIONS = 8, WARY_HEALTH_PERCENT = 50 };

static const struct character *leader_of(const struct world *world, const struct character *who)
{
    return world_character(world, who->following);
}

void following_stop(struct world *world, struct character *who, const char *why)
{
    who->following = 0;
    news_to(world, who,
            (struct report){.kind = "party",
                            .tone = TONE_WARNING,
                            .text = "You stop following. {what}",
                            .what = why});
}

/* The leader is looking the other way, and would walk into the next fight alone. */
static void drop_out(struct world *world, struct character *who, const char *why)
{
    news_to(world, leader_of(world, who),
            (struct report){.kind = "party",
                            .tone = TONE_WARNING,
                            .by = &who->actor,
                            .text = "{By} {by:stop} following you."});
    following_stop(world, who, why);
}

/* A leader who is down may yet be helped up. */
void following_release(struct world *world)
{
    WORLD_EACH_CHARACTER (who, world) {
        const struct character *leader = world_character(world, who->following);
        bool leads = leader && character_is_on(leader, leader->floor) &&
                     (leader->life == LIFE_UP || !world_rules_before(world, 2));
        if (who->following && !leads)
            following_stop(world, who, "Your friend is going nowhere.");
    }
}

static bool is_in_a_fight(const struct world *world, const struct character *who)
{
    return leader_of(world, who)->fighting || hazard_threat(world, who, MOODS_AWAKE);
}

static bool goes_elsewhere(const struct action *action, const struct character *leader)
{
    const struct command *command = action->command;
    switch (command->kind) {
    case COMMAND_EXPLORE:
    case COMMAND_RUN:
        return true;
    case COMMAND_TRAVEL:
        return command->player != leader->actor.id;
    case COMMAND_STAIRS:
        return command->back ? leader->floor >= action->floor->number
                             : leader->floor <= action->floor->number;
    case COMMAND_MOVE:
        return action->step == STEP_WALK && action->who->follow_state == FOLLOW_KEEPING_UP &&
               leader->life == LIFE_UP && !is_in_a_fight(action->world, action->who);
    default:
        return false;
    }
}

void following_note_own_action(const struct action *action)
{
    struct character *who = action->who;
    const struct character *leader = leader_of(action->world, who);
    if (!leader)
        return;
    if (goes_elsewhere(action, leader))
        drop_out(action->world, who, "You have your own ideas.");
    else if (who->fighting || is_in_a_fight(action->world, who))
        who->follow_state = FOLLOW_BY_HAND;
}

/* One who has since let the others act a good many times is brought along again, unless they are
 * covering somebody or may have backed off to save their skin. */
bool following_is_busy(const struct world *world, const struct character *who)
{
    bool has_let_go = who->idle > HANDS_OFF_ACTIONS * (world_party_size(world) - 1) &&
                      !who->cover.friend && actor_health_percent(&who->actor) > WARY_HEALTH_PERCENT;
    return who->follow_state == FOLLOW_BY_HAND && !has_let_go && is_in_a_fight(world, who);
}

/* `fighting` lasts until a player's next action, so it would outlast the fight. */
bool following_is_paused(const struct world *world, const struct character *who)
{
    const struct character *leader = leader_of(world, who);
    if (!leader || who->follow_state != FOLLOW_BY_HAND)
        return leader && who->follow_state == FOLLOW_HOLDING_BACK;
    return hazard_threat(world, who, MOODS_AWAKE) ||
           (character_stands_on(leader, who->floor) && hazard_threat(world, leader, MOODS_AWAKE));
}

static bool is_behind(const struct world *world, const struct character *who)
{
    const struct character *leader = leader_of(world, who);
    return leader->floor != who->floor ||
           pos_distance(leader->actor.pos, who->actor.pos) > CLOSE_BEHIND_CELLS;
}

/* With a monster in sight there is no catching up, which would hurry its rounds along. Harm from
 * something unseen would go on for as long as the leader did. A mere warning ends nothing. */
bool following_note_step(const struct action *step, int hp_before)
{
    struct world *world = step->world;
    struct character *who = step->who;
    if (!who->following)
        return false;
    if (step->refused && who->follow_state == FOLLOW_KEEPING_UP)
        news_to(world, who,
                (struct report){
                    .kind = "party", .text = "You hold back. {what}", .what = world->refusal});
    who->follow_state = step->refused ? FOLLOW_HOLDING_BACK : FOLLOW_KEEPING_UP;
    if (step->refused || hazard_threat(world, who, MOODS_AWAKE))
        return false;
    if (who->actor.hp < hp_before && !who->actor.status[STATUS_POISONED])
        drop_out(world, who, "That hurt.");
    return !who->harmed && is_behind(world, who);
}
