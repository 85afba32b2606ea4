/* Paths for chores. They use only the party's map, and keep off known traps and out of fights. */
#pragma once

#include "server/sim/commands/commands.h"

typedef bool route_goal(const struct action *action, struct pos pos);

/* Whether a chore would walk on this cell, by the map alone. */
bool route_is_safe(const struct floor *floor, struct pos pos);

/* The first step toward the nearest goal other than the player's own cell; or DIR_NONE. */
enum dir route_toward(const struct action *action, route_goal *is_goal);
/* The first step toward the nearest monster that the player sees, and can get at through cells
 * in their line of sight; or DIR_NONE. */
enum dir route_to_enemy(const struct action *action);

/* Checks a chore's step, which never attacks. */
bool route_step_check(struct action *action, enum dir dir);
