#include "server/sim/commands/commands.h"

#include "common/base/str.h"
#include "server/sim/items/pack.h"
#include "server/sim/training/courses.h"

static const struct command_def *const command_defs[COMMAND_KIND_COUNT] = {
    [COMMAND_MOVE] = &command_move,       [COMMAND_WAIT] = &command_wait,
    [COMMAND_SEARCH] = &command_search,   [COMMAND_GIVE_UP] = &command_give_up,
    [COMMAND_USE] = &command_use,         [COMMAND_EQUIP] = &command_equip,
    [COMMAND_UNEQUIP] = &command_unequip, [COMMAND_DROP] = &command_drop,
    [COMMAND_GIVE] = &command_give,       [COMMAND_THROW] = &command_throw,
    [COMMAND_SHOOT] = &command_shoot,     [COMMAND_ABILITY] = &command_ability,
    [COMMAND_EXPLORE] = &command_explore, [COMMAND_FIGHT] = &command_fight,
    [COMMAND_STAIRS] = &command_stairs,   [COMMAND_TRAVEL] = &command_travel,
    [COMMAND_RUN] = &command_run,         [COMMAND_REST] = &command_rest,
    [COMMAND_FOLLOW] = &command_follow,   [COMMAND_POINT] = &command_point,
    [COMMAND_CLOSE] = &command_close,     [COMMAND_SHOVE] = &command_shove,
};

const struct command_def *command_def_of(enum command_kind kind)
{
    return (unsigned)kind < COMMAND_KIND_COUNT ? command_defs[kind] : NULL;
}

const struct command_def *command_def_for(const struct action *action)
{
    enum command_kind kind = action->command->kind;
    bool can_stir = action->who->life == LIFE_DOWN && !world_rules_before(action->world, 2);
    if (can_stir && (kind == COMMAND_MOVE || kind == COMMAND_GIVE))
        return kind == COMMAND_MOVE ? &command_crawl : &command_pass;
    return command_def_of(kind);
}

bool action_refuse(struct action *action, const char *code, const char *format, ...)
{
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    STR_COPY(action->world->refusal, buf_text(&text));
    buf_free(&text);
    action->refused = code;
    return false;
}

bool action_find_item(struct action *action)
{
    if (courses_find_offer(action->who, action->command->item))
        return action_refuse(action, "not_an_item", "That is a course. Use it to take it.");
    action->item = pack_find(action->who, action->command->item);
    return action->item || action_refuse(action, "no_item", "That is not in your pack.");
}

bool action_find_friend(struct action *action)
{
    struct character *friend = world_character(action->world, action->command->player);
    if (!friend || friend == action->who || !friend->present || !character_is_alive(friend))
        return action_refuse(action, "no_friend", "No such friend is in the run now.");
    action->friend = friend;
    return true;
}

bool action_refuse_bound(struct action *action)
{
    return action_refuse(action, "bound",
                         "A recruit's starting gear is signed for, and cannot be passed on.");
}

bool action_refuse_standoff(struct action *action, const struct character *friend)
{
    if (friend->life == LIFE_DOWN)
        return action_refuse(action, "stand_off",
                             "%s is down, and is not a barricade. Step in and help them up.",
                             friend->name);
    if (!friend->connected)
        return action_refuse(action, "stand_off",
                             "%s is away, and is not a barricade. Step in and take their place.",
                             friend->name);
    return action_refuse(action, "stand_off",
                         "It is squaring up to %s. Wait for their move, or step in yourself.",
                         friend->name);
}

void action_report(const struct action *action, const char *text, const struct item *item)
{
    char phrase[LINE_BYTES] = "";
    if (item)
        item_phrase(action->world, item, phrase);
    news_heard(action->world, action->floor,
               (struct report){.kind = item ? "item" : "message",
                               .by = &action->who->actor,
                               .on = action->friend ? &action->friend->actor : NULL,
                               .text = text,
                               .what = phrase});
}
