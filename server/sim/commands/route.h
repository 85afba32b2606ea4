/* Paths for chores. They use only the party's map, and keep away from hazards and out of fights. */
#pragma once

#include "server/sim/commands/commands.h"

typedef bool route_goal(const struct action *action, struct pos pos);

struct route {
    enum dir dir; /* The first step, or DIR_NONE where there is no way. */
    struct pos goal;
    /* Every way crosses a hazard that the map does not show, such as a trigger or a coming blow.
     * This one leads up to it, and the step onto it will be refused. */
    bool is_barred;
    bool wakes; /* Every way passes close to a sleeper. */
};

/* Whether a chore would walk on this cell, by the map alone. */
bool route_is_safe(const struct floor *floor, struct pos pos);

/* To the nearest goal other than the player's own cell. */
struct route route_toward(const struct action *action, route_goal *is_goal);
/* To the nearest monster that the player sees, and can get at through cells in their line of
 * sight. */
struct route route_to_enemy(const struct action *action);
/* Likewise, leaving out sleepers, which chores go round. */
struct route route_to_threat(const struct action *action);
/* Likewise by any way that is not too long, even out of sight and over unexplored ground. The
 * monster may be the one that the last action pursued, where it was last seen, or else a
 * hunter that only a friend can see. */
struct route route_pursue(const struct action *action);
/* Any hunter that the party sees and that route_pursue() would make for, or null. */
const struct monster *route_shown_hunter(const struct action *action);
/* The nearest trigger that the player could walk up to. */
struct route route_to_trigger(const struct action *action);

/* Checks a chore's step, which never attacks and never leads into a hazard. */
bool route_step_check(struct action *action, enum dir dir);
