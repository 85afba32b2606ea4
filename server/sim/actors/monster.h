/* A monster's state. clock.h gives it turns, and ai/ spends them. */
#pragma once

#include "server/sim/actors/actor.h"
#include "server/sim/actors/blow.h"
#include "server/sim/items/item.h"

struct character;
struct floor;
struct world;

enum mood { MOOD_ASLEEP, MOOD_WANDERING, MOOD_HUNTING, MOOD_FLEEING, MOOD_COUNT };

/* What a kill is worth. Extras were summoned, split or risen, or came of a long stay. */
enum origin { ORIGIN_DESIGNED, ORIGIN_GENERATED, ORIGIN_EXTRA, ORIGIN_COUNT };

/* How things stood between a monster and a player when the player left the run. */
struct absence {
    bool noted;
    bool hunted;
    struct pos monster_pos;
    struct pos player_pos;
    struct blow blow;
};

/* One player's part in a monster's round. */
struct engagement {
    int player;
    int spent;
    bool awaited;
    bool engaged;      /* As of the player's last action. */
    int64_t shot_tick; /* When they last harmed it from beyond its reach. */
    bool involved;     /* In the action under way. Never saved. */
    struct absence absence;
};

/* A player who has struck at a monster. */
struct attacker {
    int player;
    bool wounded_it;  /* And it has not fully healed since. */
    int64_t regained; /* The player's own `regained` that its healing has answered. */
    int turn;         /* The player's, at their last blow. */
};

/* An opening that one player has made for the others: see party/set_up.h. */
struct set_up {
    int player; /* Or 0 while there is none. */
    enum status status;
    int grace; /* Rounds that it outlasts the status by. */
};

struct monster {
    struct actor actor; /* Dead at 0 health, and swept away when the input is done. */
    const struct monster_def *def;
    enum origin origin;
    text_id name;
    int64_t born_tick; /* It does not act during that input. */

    enum mood mood;
    int quarry; /* A player's id, while hunting or fleeing. */
    struct pos last_seen;
    int unseen_rounds;
    int fear_rounds;
    enum dir heading;
    bool queued; /* Other monsters stand between it and its quarry. */
    bool struck; /* Its last act was an attack. */
    bool has_fled;
    bool is_fetching;
    bool met_building;    /* A material or a trap has harmed or hindered it. */
    bool is_known_asleep; /* The party has seen it sleeping where it is. */
    int looking_rounds;   /* Left for finding out what it heard at `last_seen`. */
    int cooldowns[BEHAVIOURS_MAX];
    struct blow blow;
    item_list stolen;

    int floors_grown; /* How far beyond its first floor it was made. */
    struct pos post;  /* Where it was made. */
    int phases_begun;
    bool was_fought; /* Since it last regrouped. */

    int energy;
    int idle_time;
    VEC(struct engagement) engagements;
    int poisoner;   /* A player's id. */
    int instigator; /* Who shoved it or set something on it, until it walks on of its own will. */
    VEC(struct attacker) attackers;
    struct set_up set_up;
};

extern const char *const mood_names[MOOD_COUNT];
/* As players are told it: the mood, but "on watch" for one that does not roam, and "off" for one
 * that lacks the power that it needs. */
const char *monster_state_name(const struct floor *floor, const struct monster *monster);

/* The floor owns it. It starts out wandering. */
struct monster *monster_create(struct world *world, struct floor *floor,
                               const struct monster_def *def, struct pos pos, enum origin origin);
void monster_free(struct monster *monster);

bool monster_is_alive(const struct monster *monster);
/* Its definition's, grown for the floor on which it was made. */
struct stats monster_base_stats(const struct monster *monster);
/* The XP of its kill, unless it is an extra. */
int monster_worth(const struct monster *monster);
/* Null where the player has never had one. */
struct engagement *monster_find_engagement(const struct monster *monster, int player);
struct engagement *monster_engagement(struct monster *monster, int player);

/* The player whom it hunts or flees, while they stand on its floor. */
struct character *monster_quarry(const struct world *world, const struct floor *floor,
                                 const struct monster *monster);
bool monster_sees(const struct monster *monster, const struct character *who);
void monster_hunt(struct monster *monster, const struct character *who);
void monster_frighten(struct monster *monster, const struct character *who, int rounds);
void monster_calm(struct monster *monster, enum mood mood);
/* A player has harmed or affected it: it wakes, knows where they are, and is engaged with them. */
void monster_disturb(struct world *world, const struct floor *floor, struct monster *monster,
                     struct character *who);
