/* What materials do to each other. Everything that changes a floor's layers in play comes through
 * here, so this is where the clock's promise is kept: nothing dangerous, and no gas, appears on or
 * next to a player who is not acting. */
#pragma once

#include "server/sim/effects/effects.h"

/* Whether the campaign has any materials. One that was stored before they existed plays without the
 * building's rules. */
static inline bool building_exists(const struct world *world)
{
    return world->campaign->materials.count > 0;
}

/* The player to credit for what follows from a cause, or 0. */
int reactions_instigator(const struct cause *cause);
/* Whether the promise lets that material appear on the cell now. */
bool reactions_may_place(const struct cause *cause, struct pos pos, const struct material_def *def);
/* Takes the work of changing one cell from the step's allowance, if any is left. */
bool reactions_afford_change(const struct cause *cause);

/* Puts a material on a cell, to last so many rounds or with 0 its usual time, and lets it meet what
 * is there. Returns whether it could. */
bool reactions_place(const struct cause *cause, struct pos pos, const struct material_def *def,
                     int rounds);
/* Puts it on the nearest so many cells that it can flow to. */
void reactions_spill(const struct cause *cause, struct pos centre, const struct material_def *def,
                     int cells);
/* Likewise round the cause's centre, but never under or past its source. */
void reactions_splash(const struct cause *cause, const struct material_def *def, int cells);

/* Each returns whether anything reacted. */
bool reactions_stimulate(const struct cause *cause, struct pos pos, enum stimulus stimulus);
bool reactions_stimulate_layer(const struct cause *cause, struct pos pos, enum layer layer,
                               enum stimulus stimulus);
/* Every cell within `radius` that a blast from `centre` would get to. */
void reactions_stimulate_area(const struct cause *cause, struct pos centre, int radius,
                              enum stimulus stimulus);

/* Brings sight and current up to date. Call it when an action or a round is done. */
void reactions_settle(const struct cause *cause);
