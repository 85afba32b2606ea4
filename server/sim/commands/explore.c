/* `explore`: toward the nearest unseen place or thing worth picking up. It spends no keys. */
#include "server/sim/commands/route.h"
#include "server/sim/legend.h"
#include "server/sim/pack.h"
#include "server/sim/sight.h"

static bool has_wanted_item(const struct action *action, struct pos pos)
{
    enum code code = action->floor->memory[size_index(action->floor->size, pos)];
    if (code < CODE_GOLD || code > CODE_KEEPSAKE)
        return false;
    VEC_EACH (const struct item, item, &action->floor->items)
        if (pos_equal(item->pos, pos) && !item->dropped &&
            pack_recipient(action->world, action->who, item))
            return true;
    return false;
}

static bool borders_unknown(const struct floor *floor, struct pos pos)
{
    int west = pos.x > 0 ? -1 : 0;
    int east = pos.x + 1 < floor->size.width ? 1 : 0;
    for (int y = int_max(pos.y - 1, 0); y <= int_min(pos.y + 1, floor->size.height - 1); y++) {
        const uint8_t *code = &floor->memory[size_index(floor->size, (struct pos){pos.x, y})];
        if (code[west] == CODE_UNKNOWN || code[0] == CODE_UNKNOWN || code[east] == CODE_UNKNOWN)
            return true;
    }
    return false;
}

static bool is_worth_a_visit(const struct action *action, struct pos pos)
{
    return borders_unknown(action->floor, pos) || has_wanted_item(action, pos);
}

static const char *what_is_left(const struct floor *floor)
{
    if (floor->codes_seen >> CODE_STAIRS_NEXT & 1)
        return "Take the stairs when you are ready.";
    return "Try keys and levers, search by the walls, or brave a trap.";
}

static bool explore_check(struct action *action)
{
    if (route_to_enemy(action) != DIR_NONE)
        return action_refuse(action, "danger", "Not with the %s in sight.",
                             sight_nearest_monster(action->floor, action->who)->def->name);
    enum dir dir = route_toward(action, is_worth_a_visit);
    if (dir == DIR_NONE)
        return action_refuse(action, "explored", "There is nothing left to explore. %s",
                             what_is_left(action->floor));
    if (action->who->alerted)
        action->stop = "friend_fight";
    return route_step_check(action, dir);
}

const struct command_def command_explore = {
    .check = explore_check, .apply = step_apply, .is_chore = true};
