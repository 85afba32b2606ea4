/* A character's best moment, for the recap at the end. The rules tell of each deed as it is done,
 * it is given a worth, and the character keeps the words for the worthiest. None of it touches
 * play. */
#pragma once

#include "common/model/limits.h"

struct character;
struct floor;
struct monster;
struct world;

struct moments {
    char best[LINE_BYTES]; /* A sentence without its subject: "Felled the Mouse King." */
    int worth;
    /* Kills that have each come within a few turns of the last. */
    int streak;
    int streak_by_building;
    int streak_turn;
};

void moments_note_kill(struct character *killer, const struct floor *floor,
                       const struct monster *monster);
/* Before the fallen is back on their feet. */
void moments_note_rescue(const struct world *world, struct character *rescuer,
                         const struct character *fallen);
/* `who` has cashed in the partner's set-up. */
void moments_note_pay_off(struct character *partner, struct character *who,
                          const struct monster *monster, int damage);
/* Before they have left the floor. */
void moments_note_stairs(struct character *who);
void moments_note_ticket(struct character *who, const char *title);
