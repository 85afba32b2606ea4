/* The cells that a cursor cycles through: whoever is in sight, and then the parts of the building
 * that are worth a look or a shot. Each group has its nearest first. */
#pragma once

#include "client/ui/game/game.h"

enum { TARGETS_MAX = 2 * GAME_NEAREST_MAX };

struct targets {
    struct pos at[TARGETS_MAX];
    int count;
};

/* Every object counts, but a pool or a drift of paper only by its nearest cell. While `aiming`, the
 * only things are monsters, and the only terrain is what reacts, first that which is nearest to a
 * monster. */
struct targets targets_list(const struct game *game, bool aiming);
/* The whole floor's landmarks, in sight or not. */
struct targets targets_landmarks(const struct game *game);
/* Whether an object is in sight there that something would happen to. */
bool targets_is_object(const struct game *game, struct pos cell);
