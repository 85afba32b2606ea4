/* The sessions that are logged in, one to an account, and announcements to all of them. On a busy
 * server those go round in turns, and each player hears the latest few. */
#pragma once

#include "server/host/sessions/session.h"

struct online *online_new(uv_loop_t *loop);
/* Once nobody is online. */
void online_free(struct online *online);

/* It has an account, which is not online already. */
void online_add(struct session *session);
void online_remove(struct session *session);

/* `welcome` is the first that a client hears after its login, so notices wait for it. */
void online_set_welcomed(struct session *session);
bool online_is_welcomed(const struct session *session);

size_t online_count(const struct online *online);
/* These three return null where there is none. */
struct session *online_find(const struct online *online, int64_t account);
struct session *online_newest(const struct online *online);
struct session *online_next(const struct session *session);

/* Takes the text. */
void online_announce(struct online *online, struct buf *text);
