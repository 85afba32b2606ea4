/* The handlers of requests that keep no state of their own. Each finds its request in the session,
 * and dispatch.c has already checked what its row there says that it needs. */
#pragma once

#include "server/host/sessions/session.h"

#define KEY_ENDED_TEXT "This device no longer has a key to your name. Ask the host for a link."

void abandon_handle(struct session *session);

void chat_handle_say(struct session *session);

/* Also for a `hello` that asks for a link. That session has not logged in, and is then closed. */
void device_link_handle(struct session *session);
void device_link_handle_whose(struct session *session);

void league_handle_choice(struct session *session);
/* Null where it is refused. */
struct league_call *league_handle_member(struct session *session);

void new_run_handle(struct session *session);

void party_handle_join(struct session *session);
void party_handle_leave(struct session *session);
void party_handle_admit(struct session *session);
void party_handle_remove(struct session *session);

void pass_handle(struct session *session);

void play_handle_act(struct session *session);
void play_handle_sync(struct session *session);
void play_handle_look(struct session *session);

void recap_handle(struct session *session);

void watch_handle(struct session *session);
