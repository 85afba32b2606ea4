/* The client core's native driver: a link and the terminal, until the player quits. */
#pragma once

#include <uv.h>

#include "client/link/link.h"
#include "client/ui/settings.h"
#include "client/ui/ui.h"

/* Reads the settings and checks the terminal, before anything is started that would be wasted. */
bool play_prepare(struct settings *settings, struct failure *failure);

/* Returns the exit status, having printed any failure. The screen opens only once connected. */
int play_run(uv_loop_t *loop, const struct link_options *options, const struct ui_plan *plan,
             const struct settings *settings);
