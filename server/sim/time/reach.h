/* Whom a monster can get at, and the rules that keep a thinking friend from being used as a tool.
 */
#pragma once

#include "server/sim/world/world.h"

/* Whether a missile would get from one cell to the other. It passes through players, and through
 * no monster. */
bool reach_has_line(const struct floor *floor, struct pos from, struct pos to);

/* Whether one of a monster's behaviours could touch a player on that cell. */
bool reach_of_behaviour(const struct floor *floor, const struct monster *monster,
                        const struct behaviour *behaviour, struct pos pos);
/* Whether it could attack a player on that cell without moving. */
bool reach_covers(const struct floor *floor, const struct monster *monster, struct pos pos);
/* Whether any hunting monster could. */
bool reach_threatens(const struct floor *floor, struct pos pos);

/* Its quarry, if it has them in reach or is queued up to get at them; else null. */
struct character *reach_holder(const struct world *world, const struct floor *floor,
                               const struct monster *monster);
/* Whether the player has disconnected, so that no monster waits for them. */
bool reach_is_away(const struct world *world, const struct character *who);
/* Who keeps it from turning on `who`: its holder, or a friend who is away and bars its way to them;
 * else null. */
struct character *reach_keeper(const struct world *world, const struct floor *floor,
                               const struct monster *monster, const struct character *who);
/* The stand-off: the friend who must act before `who` may harm it again from afar; else null.
 * A fallen friend who bars its way counts too. */
struct character *reach_standoff(const struct world *world, const struct floor *floor,
                                 const struct monster *monster, const struct character *who);
/* Counts a harm toward the stand-off, if it came from beyond the monster's reach. */
void reach_note_harm(const struct world *world, const struct floor *floor, struct monster *monster,
                     const struct character *who);
