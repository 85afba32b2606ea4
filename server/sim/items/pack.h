/* What a character carries, and how things found are shared out. */
#pragma once

#include "server/sim/world/world.h"

/* Each of these returns null where there is none. A change to the pack may move its items. */
struct item *pack_find(const struct character *who, int id);
struct item *pack_find_def(const struct character *who, const struct item_def *def);
struct item *pack_find_type(const struct character *who, enum item_type type);
struct item *pack_equipped(const struct character *who, enum item_type slot);
/* One that is not equipped, bound or a key. */
struct item *pack_random_loose(struct world *world, const struct character *who);
/* What `shoot` would send flying. */
struct item *pack_ammunition(const struct character *who);

/* Removes `count` of a stack, and returns them. */
struct item pack_take(struct world *world, struct character *who, struct item *item, int count);

bool pack_has_room(const struct character *who, const struct item *item);
/* Into the pack, whether or not it has room. */
void pack_stow(struct character *who, struct item item);
/* Into the pack, or at their feet if it is full. */
void pack_receive(struct world *world, struct character *who, struct item item);
/* Puts on a piece of gear, and takes off what was in its slot. */
void pack_equip(struct character *who, struct item *gear);

/* Who would get the item if `finder` came by it. Null where nobody has room. */
struct character *pack_recipient(const struct world *world, struct character *finder,
                                 const struct item *item);
/* Gives a find to its recipient, or leaves it at the finder's feet. */
void pack_share_out(struct world *world, struct character *finder, struct item item);
/* Picks up what lies underfoot, as far as there is room, and returns how many stacks lay there.
 * What they dropped themselves they take only `on_purpose`. */
int pack_pick_up(struct world *world, struct character *who, bool on_purpose);
