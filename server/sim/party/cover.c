#include "server/sim/party/cover.h"

#include "server/sim/training/hooks.h"

static struct cover cover_of(const struct action *action)
{
    return (struct cover){.friend = action->covered->actor.id,
                          .kind = action->command->kind,
                          .item = action->item ? action->item->id : 0,
                          .foe = action->foe ? action->foe->actor.id : 0,
                          .target = action->target};
}

static bool is_same_shot(struct cover a, struct cover b)
{
    return a.friend == b.friend && a.kind == b.kind && a.item == b.item && a.foe == b.foe &&
           (a.foe || pos_equal(a.target, b.target));
}

bool cover_check(struct action *action, const struct character *friend)
{
    if (world_rules_before(action->world, 2) || friend->life != LIFE_UP || !friend->connected)
        return action_refuse_standoff(action, friend);
    action->covered = friend;
    return !is_same_shot(action->who->cover, cover_of(action)) ||
           action_refuse(action, "stand_off", "You are covering %s, and strike when they next act.",
                         friend->name);
}

void cover_ready(const struct action *action)
{
    action->who->cover = cover_of(action);
    news_heard(
        action->world, action->floor,
        (struct report){.kind = "cover",
                        .by = &action->who->actor,
                        .on = &action->covered->actor,
                        .text = "{By} {by:cover} {on}, and will strike when {on} {on:act}."});
}

static struct monster *foe_in_sight(const struct floor *floor, int id)
{
    for (size_t i = 0; i < floor->monsters.count; i++) {
        struct monster *monster = floor->monsters.at[i];
        if (monster->actor.id == id && monster_is_alive(monster) &&
            floor_marked(floor, monster->actor.pos, MARK_IN_SIGHT))
            return monster;
    }
    return NULL;
}

static bool still_stands(const struct world *world, const struct character *who)
{
    const struct floor *floor = world_floor_of(world, who);
    const struct character *friend = world_standing(world, floor, who->cover.friend);
    return character_stands_on(who, who->floor) && friend && friend->connected &&
           (!who->cover.foe || foe_in_sight(floor, who->cover.foe));
}

/* Returns whether it flew, or now waits for another friend. */
static bool fire(struct world *world, struct character *who)
{
    struct cover cover = who->cover;
    struct floor *floor = world_floor_of(world, who);
    const struct monster *foe = foe_in_sight(floor, cover.foe);
    const struct command_def *def =
        cover.kind == COMMAND_FIGHT ? &command_jab : command_def_of(cover.kind);
    struct command command = {.kind = cover.kind,
                              .item = cover.item,
                              .has_target = true,
                              .target = foe ? foe->actor.pos : cover.target};
    struct action action = {.world = world, .who = who, .floor = floor, .command = &command};
    if (!def || !def->can_cover || !def->check(&action) || (foe && !action.foe))
        return false;
    if (action.covered) {
        who->cover = cover_of(&action);
        return true;
    }
    who->cover = (struct cover){0};
    who->teamwork.covering_shots = capped_sum(who->teamwork.covering_shots, 1);
    who->is_firing_cover = true;
    def->apply(&action);
    hooks_run(world);
    who->is_firing_cover = false;
    return true;
}

void cover_fire(struct world *world, const struct character *friend)
{
    WORLD_EACH_CHARACTER (who, world)
        if (who->cover.friend == friend->actor.id &&
            !(still_stands(world, who) && fire(world, who)))
            cover_drop(world, who);
}

void cover_drop(struct world *world, struct character *who)
{
    if (who->cover.friend && who->life == LIFE_UP)
        news_say(world, who, "cover", "You lower your aim.");
    who->cover = (struct cover){0};
}

void cover_settle(struct world *world)
{
    WORLD_EACH_CHARACTER (who, world)
        if (who->cover.friend && !still_stands(world, who))
            cover_drop(world, who);
}
