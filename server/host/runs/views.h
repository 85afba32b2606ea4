/* What each member of a run sees. A member's diff is worked out and written once, and that line
 * serves the player and the replay. */
#pragma once

#include "server/host/connections/connection.h"
#include "server/host/runs/run.h"

/* Tells the member's player, watchers and replay what `input` has just changed. */
void views_update(struct run *run, struct member *member, const struct character_info *info,
                  const struct input *input, const struct outcome *outcome);
/* For a world fresh from a snapshot: starts the member's view and recording from there. */
void views_restart(struct run *run, struct member *member);

/* Sends a seated connection a full view; with the last input's events, if they are for it. */
void views_send_full(struct connection *connection, bool with_events);
/* Acknowledges an action that changed nothing. */
void views_send_ack(struct connection *connection, int64_t ack);
/* Appends a view as a full `view` line. */
void views_write_full(struct buf *out, const struct view *view);
