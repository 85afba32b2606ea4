/* How characters, monsters, items and features appear in a view. */
#pragma once

#include "server/sim/world/world.h"

/* Everything in the party's sight on the floor but the viewer, in order of id. */
void things_list(const struct world *world, const struct floor *floor,
                 const struct character *viewer, thing_list *things);
/* The other members of the run, in order of id. */
void things_list_party(const struct world *world, const struct character *viewer,
                       thing_list *party);

const char *things_colour_of(const struct character *who);
/* An item that the party has not identified looks like any other of its type. */
struct appearance things_item_look(const struct world *world, const struct item_def *def);
void things_feature_name(const struct world *world, const struct feature *feature,
                         char name[NAME_BYTES]);
void things_statuses(const struct actor *actor, bool with_turns, char words[WORDS_BYTES]);
/* Whether it has a turn to come that the player need mind. A sleeper's is none. */
bool things_owes(const struct monster *monster, const struct character *who);
