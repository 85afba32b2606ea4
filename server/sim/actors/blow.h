/* A telegraphed blow: which cells it marks while it hangs. ai/attacks.c winds it up and lands it.
 */
#pragma once

#include <stdint.h>

#include "server/sim/definitions/defs.h"

struct floor;
struct monster;

struct blow {
    int target; /* A player's id, or 0 while none hangs. */
    int behaviour;
    struct pos origin; /* Where the monster stood. */
    struct pos centre; /* Where the target stood. */
    int64_t tick;
    int first_id; /* Of the marks that show it, one for each cell of its square. */
};

enum { BLOW_RADIUS_MAX = 3 };

/* Of the square round its centre that holds all its cells. */
int blow_radius(const struct behaviour *behaviour);
/* Whether a blow of that behaviour would mark the cell. */
bool blow_marks(const struct floor *floor, const struct behaviour *behaviour,
                const struct blow *blow, struct pos pos);

/* The same two, for the blow that a monster has hanging. Without one it covers nothing. */
int monster_blow_radius(const struct monster *monster);
bool monster_blow_covers(const struct floor *floor, const struct monster *monster, struct pos pos);
