/* What a floor's features do by themselves, or when trodden on: gates, traps, spikes, remains.
 * What a bump does to the solid ones is in commands/bump.c. */
#pragma once

#include "server/sim/world/world.h"

enum gate_move { GATES_OPEN, GATES_SHUT, GATES_TOGGLE };

/* Every door and wall with that name. One stays open while somebody stands in it. */
void features_move_gates(struct world *world, struct floor *floor, text_id name,
                         enum gate_move move);
/* Ask first wherever one step could move gates any number of times: see work.h. */
bool features_afford_gates(struct world *world, const struct floor *floor);

/* The character has stepped onto their cell. */
void features_tread(struct world *world, struct character *who);
/* Traps and spikes work on a monster too, where the party is there to see it. */
void features_tread_monster(struct world *world, struct floor *floor, struct monster *monster);
bool features_has_gate_at(const struct floor *floor, struct pos pos);
/* The character has spent a turn on the cell where they were. */
void features_linger(struct world *world, struct character *who);
/* For those that keep time with this character. */
void features_pass_time(struct world *world, const struct character *who, int time);

/* Uncovers the traps and hidden doors within `radius`: those that `searcher` sees, or all of them
 * without one. Returns how many. */
int features_reveal(struct world *world, struct floor *floor, struct pos centre, int radius,
                    const struct character *searcher);
