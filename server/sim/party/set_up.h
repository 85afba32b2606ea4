/* Set-ups and pay-offs. A player who soaks, oils, glues, staggers or marks a monster has set it up,
 * and the next blow of any other player cashes that in: it cannot miss, lands harder, and does
 * something more that depends on the status.
 *
 * A set-up outlasts its status by a few of the monster's rounds, and counts only those in which a
 * friend had a turn. So however fast the one who made it plays, a slow friend gets their part. */
#pragma once

#include "server/sim/effects/effects.h"

/* Whether anybody is on the floor to cash in what this player sets up. */
bool set_up_has_taker(const struct world *world, const struct character *who);
/* The monster has just come by that status. Returns whether that sets it up, and was reported. */
bool set_up_begin(const struct cause *cause, struct monster *monster, enum status status);
/* One of the monster's rounds has closed, and its players are exposed. */
void set_up_pass_round(const struct world *world, struct monster *monster);

/* The friend whose set-up this player's next blow would cash in, or null. */
struct character *set_up_partner(const struct world *world, const struct monster *monster,
                                 const struct character *who);
/* What becomes of that blow's power, in percent. */
int set_up_power(const struct world *world, const struct monster *monster, int power);
/* Uses the set-up up, for a blow that is about to do so much damage. */
void set_up_cash_in(struct world *world, struct floor *floor, struct monster *monster,
                    struct character *who, int damage);

/* Appends a sentence on what the pay-off does besides its damage, if anything. */
void set_up_describe_extra(const struct world *world, const struct monster *monster,
                           struct buf *text);
