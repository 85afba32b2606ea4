/* Players coming into a run and going out of it. */
#pragma once

#include "server/sim/world/world.h"

/* Why this join cannot be, as the outcome's refusal; or an outcome without one. */
struct outcome party_check_join(const struct world *world, const struct input *input);
void party_join(struct world *world, const struct input *input);

/* They have fought, helped or stayed a good while, and so count in the size of the party. */
void party_note_part(const struct world *world, struct character *who);

void party_leave(struct world *world, struct character *who);
void party_drop(struct world *world, struct character *who);
void party_connect(struct world *world, struct character *who, const char *name);
void party_abandon(struct world *world, struct character *who);
void party_expel(struct world *world, struct character *who);

/* Whether an ended character's player could join again, as a recruit. */
bool party_takes_back(const struct world *world, const struct character *who);
