/* News that a player must not miss by being away. It waits in the store for their next login. */
#pragma once

#include "server/host/sessions/session.h"

/* Tells the account, now or at its next login. If it is in the lobby, that is brought up to date.
 */
__attribute__((format(printf, 3, 4))) void notices_post(const struct services *services,
                                                        int64_t account, const char *format, ...);
/* After `welcome`. */
void notices_greet(const struct session *session);
