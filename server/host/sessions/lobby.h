/* Who is playing where. A session that has been sent the lobby outside a run is sent it again when
 * it changes. However busy the server, a lobby lists only the newest runs and players. */
#pragma once

#include "server/host/sessions/session.h"

struct campaign;

struct lobby_feed *lobby_feed_new(const struct services *services);
/* Once nobody is online. */
void lobby_feed_free(struct lobby_feed *feed);
void lobby_changed(struct lobby_feed *feed);
/* Has `publish` told who is playing, whenever that changes. Null ends that. */
void lobby_publish_to(struct lobby_feed *feed, host_publish_fn *publish, void *context);
/* Sends whole lines to everyone in the lobby. */
void lobby_tell_all(struct lobby_feed *feed, const struct buf *lines);

/* For a session that is logged in: it is outside any run from here on, or it is not. */
void lobby_enter(struct session *session);
void lobby_exit(struct session *session);
bool lobby_has(const struct session *session);

/* The `lobby` request. */
void lobby_handle(struct session *session);
/* Sends it unasked, to a session that has been put out of its run. */
void lobby_send(struct session *session);

/* Appends the campaign's Budget Cuts, up to that rung. */
void lobby_list_cuts(choice_list *list, const struct campaign *campaign, int rung);
/* What a session that is logged in is doing, as others may know it. */
struct lobby_player lobby_describe_player(const struct session *session);
