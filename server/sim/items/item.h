/* Stacks of items, and piles of gold. Items begin in item_create() and end in item_consume() or
 * item_destroy(), so that the world's ledger can show that none is copied or lost. */
#pragma once

#include "server/sim/definitions/campaign.h"

struct world;

struct item {
    int id;
    const struct item_def *def; /* Null for gold. */
    int count;
    int plus;       /* From scrolls. */
    text_id name;   /* What a level's rules call it. */
    struct pos pos; /* While on the floor. */
    bool equipped;
    bool bound;    /* A recruit's starting gear, which cannot be passed on. */
    bool loot;     /* To be dealt round, or split, by whoever first picks it up. */
    bool seen;     /* By the party, where it lies. */
    bool dropped;  /* On purpose, so that exploring leaves it alone. */
    int dropper;   /* The id of whoever did so, who passes over it without picking it up. */
    int issued_to; /* While starting gear on loan is out of its pack: that character's id. */
    int owner;     /* Of a ticket's prize, which nobody else may ever have. Else 0. */
};

typedef VEC(struct item) item_list;

enum { ITEM_PLUS_MAX = 99 };

struct item item_create(struct world *world, const struct item_def *def, int count);
/* Ends a stack that is in no list. */
void item_destroy(struct world *world, const struct item *item);
/* Uses up `count` of a stack in `list`, and removes the stack once it is empty. */
void item_consume(struct world *world, item_list *list, struct item *item, int count);
/* Removes `count` of a stack from `list`, and returns them. */
struct item item_take(struct world *world, item_list *list, struct item *item, int count);

bool item_is_gear(const struct item_def *def);
/* How many are found, sold or issued together. Gear never stacks. */
int item_bundle(const struct item_def *def);
bool item_is_usable(const struct item_def *def);
bool items_stack(const struct item *a, const struct item *b);

bool item_is_known(const struct world *world, const struct item_def *def);
/* Teaches the party what it is, and tells them if that is news. */
void item_identify(struct world *world, const struct item_def *def);

/* As the party knows it, without a count: "Spanner +2", "Fizzy Potion", "gold". */
void item_name(const struct world *world, const struct item *item, char name[NAME_BYTES]);
/* For a sentence: "a Spanner", "Ball Bearing (5)", "12 gold". */
void item_phrase(const struct world *world, const struct item *item, char phrase[LINE_BYTES]);
