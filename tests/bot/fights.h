/* Counts a player's fights from their views, by the method of docs/developers/balance.md. */
#pragma once

#include "common/model/command.h"
#include "common/model/view.h"
#include "server/sim/definitions/campaign.h"

struct fight_tally {
    int fights;
    int furnished; /* Those that were joined with something usable at hand. */
    int crowded;   /* Those against two or more monsters at once. */
    int actions;   /* That took time in them, with a hunter near. */
    int plain_attacks;
};

/* A zeroed one has seen nothing. */
struct fights {
    struct fight_tally tally;
    int hunted_turn; /* The last on which a hunter was near. */
    bool is_joined;
    bool is_crowded;
};

/* Takes the view before each of the player's actions. */
void fights_watch(struct fights *fights, const struct campaign *campaign, const struct view *view);
/* Takes an action that took time, with the view that it was chosen from. */
void fights_note_action(struct fights *fights, const struct view *view,
                        const struct command *command);
