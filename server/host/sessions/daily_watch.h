/* What players are told of the daily tower: what entering it costs them, and who has won it, at the
 * moment that it closes. */
#pragma once

#include "server/host/sessions/session.h"

struct daily_watch *daily_watch_new(const struct services *services);
/* Once the store is closed. */
void daily_watch_free(struct daily_watch *watch);

/* For a player who has just entered their run, or come back to it. It says nothing of other runs
 * than daily ones. */
void daily_watch_greet(struct session *session, bool is_new);
/* Says so if the score missed its daily tower. */
void daily_watch_explain(struct session *session, const struct score *score);
/* How long from now until that time, such as "5 hours". Returns `text`. */
char *daily_watch_write_wait(int64_t until, char text[static WORD_BYTES]);
