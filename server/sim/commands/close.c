/* `close`: shut an open door, which hides you, holds gas, and costs a monster a turn. */
#include "server/sim/building/layers.h"
#include "server/sim/commands/commands.h"
#include "server/sim/map/features.h"
#include "server/sim/map/sight.h"
#include "server/sim/training/hooks.h"

static bool is_open_door(const struct action *action, enum dir dir)
{
    return floor_terrain(action->floor, pos_step(action->who->actor.pos, dir)) == TERRAIN_DOOR_OPEN;
}

static bool find_door(struct action *action)
{
    const struct command *command = action->command;
    int doors = 0;
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        if (is_open_door(action, dir) && (!command->has_dir || command->dir == dir)) {
            action->target = pos_step(action->who->actor.pos, dir);
            doors++;
        }
    }
    if (doors > 1)
        return action_refuse(action, "no_direction", "Say which door: there are %d.", doors);
    return doors == 1 || action_refuse(action, "no_door", "There is no open door %s.",
                                       command->has_dir ? "that way" : "beside you");
}

static bool is_obstructed(const struct world *world, const struct floor *floor, struct pos pos)
{
    VEC_EACH (const struct item, item, &floor->items)
        if (pos_equal(item->pos, pos))
            return true;
    WORLD_EACH_CHARACTER (leaver, world)
        if (leaver->floor == floor->number && character_is_alive(leaver) &&
            pos_equal(leaver->actor.pos, pos))
            return true;
    return !floor_is_free(floor, pos);
}

static bool close_check(struct action *action)
{
    return find_door(action) && (!is_obstructed(action->world, action->floor, action->target) ||
                                 action_refuse(action, "blocked", "Something is in the doorway."));
}

static void close_apply(struct action *action)
{
    for (enum layer layer = LAYER_SURFACE; layer < LAYER_COUNT; layer++)
        layers_remove(action->floor, action->target, layer);
    action_report(action, "{By} {by:close} the door.", NULL);
    sight_set_terrain(action->world, action->floor, action->target, TERRAIN_DOOR_CLOSED);
    struct pos beyond =
        pos_step(action->target, dir_toward(action->who->actor.pos, action->target));
    hooks_raise(action->world, action->who, HOOK_CLOSE, NULL,
                floor_is_clear(action->floor, beyond) ? beyond : action->target);
}

const struct command_def command_close = {.check = close_check, .apply = close_apply};
