/* The one path of all harm: blows, missiles, spikes, traps and poison. */
#pragma once

#include "server/sim/world/world.h"

struct cause;

struct harm {
    int amount;
    struct actor *by; /* Or null. A player gets the kill, and a monster the blame. */
    const char *name; /* For "killed by", where there is no monster to name. */
    bool is_blow;     /* It leaves blood, and exposes whoever dealt it to what it sets off. */
};

/* The caller has reported it. A monster may harm only the exposed, and a player no friend. */
void harm_deal(struct world *world, struct floor *floor, struct actor *victim, struct harm harm);
/* Harm from a material or a trap. A monster's goes to the credit of the cause's player. */
void harm_by_building(const struct cause *cause, struct actor *victim, int amount);
/* A turn of poison, if the actor has any. */
void harm_by_poison(struct world *world, struct floor *floor, struct actor *victim);

/* As a score tells it: "fumes" becomes "Fumes". */
void harm_name_cause(const char *cause, char name[NAME_BYTES]);
