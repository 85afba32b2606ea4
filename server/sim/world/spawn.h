/* Choosing what suits a depth, and bringing monsters onto generated floors. */
#pragma once

#include "server/sim/world/world.h"

/* Each returns an index by weight, or DEF_NONE where nothing suits the depth. */
int spawn_roll_monster(const struct campaign *campaign, struct rng *rng, int depth);
int spawn_roll_item(const struct campaign *campaign, struct rng *rng, int depth);
int spawn_roll_gear(const struct campaign *campaign, struct rng *rng, int depth);
/* An item of that grade. `except` may be null. */
int spawn_roll_graded(const struct campaign *campaign, struct rng *rng, int depth,
                      enum item_grade grade, const index_list *except);
/* An item with a price, of that grade or a higher. */
int spawn_roll_wares(const struct campaign *campaign, struct rng *rng, int depth,
                     enum item_grade grade);
int spawn_roll_trap(const struct campaign *campaign, struct rng *rng, int depth);

/* The first rules sized bosses by the party, whenever it grew. For today's, see wounds.h. */
void spawn_grow_bosses(struct world *world);
/* Makes a monster of a generated floor as tough as the floor's crew calls for. */
void spawn_toughen(const struct world *world, const struct floor *floor, struct monster *monster);

/* One monster at or close to `pos`. Null where there is no room. */
struct monster *spawn_monster(struct world *world, struct floor *floor,
                              const struct monster_def *def, struct pos pos, enum origin origin);
/* As many as go together. */
void spawn_group(struct world *world, struct floor *floor, const struct monster_def *def,
                 struct pos pos, enum origin origin, enum mood mood);
/* A group that suits the floor, out of the party's sight. */
void spawn_unseen(struct world *world, struct floor *floor, enum origin origin, enum mood mood);
/* Sleeping squads of the floor's department, worth as much as so many groups. False where it has
 * none. */
bool spawn_unseen_squads(struct world *world, struct floor *floor, int groups);

/* After a kill, while the floor's budget lasts. */
void spawn_replacement(struct world *world, struct floor *floor);
/* Lets time pass toward the next monster that a long stay brings. */
void spawn_with_time(struct world *world, const struct character *timekeeper, int time);
/* Whether the floor can take another summoned, split or timed monster. */
bool spawn_has_room_for_extra(const struct floor *floor);
