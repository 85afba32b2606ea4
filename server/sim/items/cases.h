/* Display cases: a choice of items, made on the map. Several cases form one choice. Each player may
 * take from one of them, and they never run out, so nobody gains by getting there first. */
#pragma once

#include "server/sim/world/world.h"

enum { CASES_IN_A_CHOICE_MAX = 5 };

/* Completes the case of a placement. It joins the choice of any case close by, and a rolled item
 * differs from the rest of that choice. Its `def` is DEF_NONE where nothing suits the depth. */
void cases_stock(const struct floor *floor, struct rng *rng, const struct placement *placement,
                 struct feature *display_case);
/* Puts up a free choice of prototypes that nobody in the party has, as near to `centre` as it can
 * without blocking any way. */
void cases_offer_prototypes(struct world *world, struct floor *floor, struct pos centre, int count);

bool cases_has_chosen(const struct floor *floor, const struct feature *display_case,
                      const struct character *who);
/* How many keys they carry. */
int cases_keys_of(const struct character *who);
/* Takes the keys, and hands over the item. What was free cannot be passed on. */
void cases_take(struct world *world, struct character *who, const struct feature *display_case);
