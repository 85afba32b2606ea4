#include "common/model/command.h"

#include "common/base/str.h"

const char *const command_names[COMMAND_KIND_COUNT] = {
    [COMMAND_UNKNOWN] = "unknown", [COMMAND_MOVE] = "move",       [COMMAND_WAIT] = "wait",
    [COMMAND_SEARCH] = "search",   [COMMAND_GIVE_UP] = "giveUp",  [COMMAND_USE] = "use",
    [COMMAND_EQUIP] = "equip",     [COMMAND_UNEQUIP] = "unequip", [COMMAND_DROP] = "drop",
    [COMMAND_GIVE] = "give",       [COMMAND_THROW] = "throw",     [COMMAND_SHOOT] = "shoot",
    [COMMAND_ABILITY] = "ability", [COMMAND_EXPLORE] = "explore", [COMMAND_FIGHT] = "fight",
    [COMMAND_STAIRS] = "stairs",   [COMMAND_TRAVEL] = "travel",   [COMMAND_RUN] = "run",
    [COMMAND_REST] = "rest",       [COMMAND_FOLLOW] = "follow",   [COMMAND_POINT] = "point",
    [COMMAND_CLOSE] = "close",     [COMMAND_SHOVE] = "shove",
};

enum command_kind command_kind_named(const char *name)
{
    int kind = str_find(command_names, COMMAND_KIND_COUNT, name);
    return kind < 0 ? COMMAND_UNKNOWN : (enum command_kind)kind;
}
