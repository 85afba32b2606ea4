/* What a refused `hello` is told: the cause, and the cures that are open to that client. */
#pragma once

#include "server/host/sessions/session.h"

/* `is_invited`: the server is open, or the `hello` has its invite. A ban closes the connection. */
void login_refusal_send(struct session *session, enum store_verdict verdict, bool is_invited);
