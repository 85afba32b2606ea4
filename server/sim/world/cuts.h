/* What a run's Budget Cuts do. The other rules ask here at the moment that each handicap bites, and
 * in a run without that handicap the answer is the usual one. */
#pragma once

#include "server/sim/world/world.h"

/* Works out a new world's `handicaps` from its rung. */
void cuts_take_effect(struct world *world);
/* Tells a new character what is in force. */
void cuts_brief(struct world *world, const struct character *who);

/* For a character who has reached a floor that is new to them. */
void cuts_claw_back_gold(struct world *world, struct character *who);
bool cuts_bar_way_back(const struct world *world, const struct character *who);
bool cuts_darken(const struct world *world, const struct floor *floor);

int cuts_pack_room(const struct world *world);
/* Whether this turn counts toward the character's ability. */
bool cuts_allow_recharge(const struct world *world, const struct character *who);
/* The health past which time heals the character no more. */
int cuts_rested_hp(const struct world *world, const struct character *who);
/* The health that so many levels add to a character of level 1. */
int cuts_hp_for_levels(const struct world *world, int levels);
