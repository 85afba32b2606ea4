/* Who a session is: `hello`, its deadline, and taking over from an earlier login. */
#pragma once

#include "server/host/sessions/session.h"

struct logins *logins_new(uv_loop_t *loop);
/* Once every session has closed. */
void logins_free(struct logins *logins);

/* Starts the clock on a new session's `hello`. */
void login_expect(struct session *session);
/* Stops that clock, for one that is not a player's. */
void login_excuse(struct session *session);
/* For a session that is closing, logged in or not. */
void login_end(struct session *session);

void login_handle_hello(struct session *session);
