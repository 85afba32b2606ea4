/* The server's recap of the player's run. It is asked for on coming back to a character, at its
 * end, and when the player wants it; never for a mere reconnection, which forgets nothing. */
#pragma once

#include "common/model/recap.h"

struct ui;

struct run_recap {
    bool is_offered; /* By this server. */
    bool is_due;     /* Asked for, and not yet answered. */
    bool is_return;  /* The answer is to remind the player where they were. */
    struct recap latest;
};

void run_recap_ask(struct ui *ui);
/* For each full view of a run. `is_resumed` is for the one that follows a login. */
void run_recap_take_arrival(struct ui *ui, bool is_new_character, bool is_resumed);
void run_recap_take(struct ui *ui, const struct recap *recap);
/* Whether the player has just won a tutorial, and so is to go on to the real thing. */
bool run_recap_ends_tutorial(const struct ui *ui);
