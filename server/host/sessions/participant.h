/* A session's place in a run, as a player or a spectator. Each way of entering one ends with a
 * full view. */
#pragma once

#include "server/host/runs/run.h"
#include "server/host/sessions/session.h"

/* Makes a character or brings one back, and leaves any other run. A refusal changes nothing. */
struct outcome participant_join(struct session *session, struct run *run, const char *kit,
                                int64_t beside);
/* After a login: back to the character that stayed. */
void participant_return(struct session *session, struct run *run, struct member *member);
/* Leaves any run, and watches the member. */
void participant_watch(struct session *session, struct run *run, struct member *member);

/* Takes the character off the map, or stops watching. Outside a run it does nothing. */
void participant_leave(struct session *session);
/* The session is closing, and its character stays. */
void participant_drop(struct session *session);
/* Sends the member's spectators to the lobby. */
void participant_dismiss_watchers(struct run *run, struct member *member);
