/* Being noticed, by eye and by ear. A monster's range is a plain number that `look` shows, so that
 * sneaking past is a plan and not a gamble. */
#pragma once

#include "server/sim/world/world.h"

/* In steps, which a closed door stops. */
enum { NOISE_OF_A_CRY = 3, NOISE_OF_A_BLOW = 4, NOISE_OF_A_CLATTER = 5 };

/* From how many cells off it could notice this player, if they stood on `pos` in its sight. */
int stealth_range(const struct floor *floor, const struct monster *monster,
                  const struct character *who, struct pos pos);
/* The chance, in percent, that it notices them in one of its rounds, where they stand in its sight.
 */
int stealth_chance(const struct world *world, const struct floor *floor,
                   const struct monster *monster, const struct character *who);
/* Fills `zone` with the cells on which it could notice them. */
void stealth_zone(const struct floor *floor, const struct monster *monster,
                  const struct character *who, struct fov *zone);

/* Monsters within earshot that hunt nobody wake, and come to look. Noise alone exposes nobody. */
void stealth_make_noise(struct world *world, struct floor *floor, struct pos pos, int steps);
/* A noise of the player's own, which quiet gear muffles. */
void stealth_make_own_noise(struct world *world, const struct character *who, struct pos pos,
                            int steps);
void stealth_send_to_look(struct monster *monster, struct pos pos);
