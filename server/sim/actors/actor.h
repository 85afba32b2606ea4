/* What characters and monsters have in common. Each of those begins with one of these. */
#pragma once

#include "server/sim/definitions/defs.h"
#include "server/sim/definitions/status.h"

enum { HP_MAX = 100 * DEF_NUMBER_MAX };

struct actor {
    int id;
    bool is_monster;
    struct pos pos;
    int hp;
    int max_hp;
    int status[STATUS_COUNT]; /* Turns left. */
};

/* Each returns null for the other kind of actor, and for none. */
struct character *actor_character(struct actor *actor);
struct monster *actor_monster(struct actor *actor);

const char *actor_name(const struct actor *actor);
/* As they are now, with levels, gear and statuses. */
struct stats actor_stats(const struct actor *actor);
/* As its statuses change them. An action's time falls as speed rises. */
int actor_speed(const struct actor *actor, int speed);
int actor_action_time(const struct actor *actor, int time);
int actor_blow_power(const struct actor *victim, int power);
bool actor_needs_cure(const struct actor *actor);
int actor_health_percent(const struct actor *actor);
/* Returns the health regained. */
int actor_heal(struct actor *actor, int amount);
/* What poison takes from this actor each turn. */
int actor_poison_damage(const struct actor *actor);

/* `percent` of `value`, rounded down, and at most HP_MAX. */
int percent_of(int value, int percent);
/* A sum that stops growing well short of overflow. */
int capped_sum(int a, int b);
