/* The requests that anyone may make of the leaderboard: `scores` and `replay`. */
#pragma once

#include "server/host/sessions/session.h"

struct boards *boards_new(void);
void boards_free(struct boards *boards);

void boards_handle_query(struct session *session);
/* For a session that is about to be freed. */
void boards_forget(struct session *session);
