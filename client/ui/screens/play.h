/* The map screen, for a player who is alive, dead or only watching. */
#pragma once

#include "client/ui/state/screen.h"

extern const struct screen play_screen;

/* Opens the screen that the action names, if it is one that only looks. Replays share these. */
bool play_open_viewer(struct ui *ui, const struct key *key, enum action action);
/* Once dead: back to living friends, as a recruit if that is allowed; else a new run. */
void play_on_after_death(struct ui *ui);
