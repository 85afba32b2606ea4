/* What each member of a run sees. A member's diff is worked out once, and serves the player, the
 * watchers and the replay. */
#pragma once

#include "server/host/runs/run.h"

/* Room that every view is worked out in. */
struct view_scratch *view_scratch_new(void);
void view_scratch_free(struct view_scratch *scratch);

/* What the member sees now. It holds until the next call to any of these functions. */
const struct view *views_current(const struct run *run, const struct member *member);

/* sim_apply(), having first noted what the members see, for views_update() to compare with. */
struct outcome views_apply_input(struct run *run, const struct input *input);
/* Tells the member's player, watchers and replay what `input` has just changed. */
void views_update(struct run *run, struct member *member, const struct character_info *info,
                  const struct input *input, const struct outcome *outcome);
/* For a world fresh from a snapshot: starts the member's view and recording from there. */
void views_restart(struct run *run, struct member *member);

/* To the member's player or one of its watchers; with the last input's events, if asked. */
void views_send_full(struct run *run, struct member *member, struct connection *to,
                     bool with_events);
/* Acknowledges an action that changed nothing, to the member's player. */
void views_send_ack(struct run *run, const struct member *member, int64_t ack);
