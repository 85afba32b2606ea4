/* Telling of a character's end: `over` to its player, and an announcement to everyone. */
#pragma once

#include "server/host/sessions/session.h"

/* Sends `over`, unless the session has had it. */
void game_over_tell(struct session *session, const struct score *score);
/* For a score that has just been ranked, which `account` made in `run`. */
void game_over_announce(struct online *online, int64_t run, int64_t account,
                        const struct score *score);
